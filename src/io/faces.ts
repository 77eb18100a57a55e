import { concatenate } from '../geometry/allocate.js';
import type { Place, ReadContext } from './context.js';
import { NumberList } from './number-list.js';
import { isFanQuad, triangulate, triangulateWithHoles } from './polygon.js';
import type { ModelMesh } from './types.js';

/** Turns a file's faces into triangles, one face at a time, and holds them to the limits. */
export class FaceSplitter {
  /** The reader puts the vertex numbers of a face here. */
  readonly corners = new NumberList(Uint32Array);
  private triangles = 0;

  constructor(
    private readonly context: ReadContext,
    private readonly place: Place,
  ) {}

  /** Moves the face in `corners` to `indices`. A point or a line adds nothing. */
  split(positions: ModelMesh['positions'], indices: NumberList<Uint32Array>): void {
    const { corners, context, place } = this;
    const { items, length } = corners;
    this.triangles += Math.max(length - 2, 0);
    context.checkTriangles(this.triangles, place);
    if (length >= 3) for (let i = 0; i < length; i++) this.checkVertex(positions, 3 * items[i]);
    if (length <= 3 || (length === 4 && isFanQuad(positions, items))) {
      for (let i = 2; i < length; i++) {
        indices.push(items[0]);
        indices.push(items[i - 1]);
        indices.push(items[i]);
      }
    } else {
      const checkConcave = (): void => context.checkCorners(length, place);
      for (const vertex of triangulate(positions, corners.view(), checkConcave)) {
        indices.push(vertex);
      }
    }
    corners.length = 0;
  }

  /** Adds a face to `indices`, given as its outline and then its holes. */
  splitWithHoles(
    [outline, ...others]: Uint32Array[],
    positions: ModelMesh['positions'],
    indices: NumberList<Uint32Array>,
  ): void {
    if (outline.length < 3) return;
    const holes = others.filter(({ length }) => length >= 3);
    const corners = concatenate<Uint32Array>(Uint32Array, [outline, ...holes]);
    this.context.checkCorners(corners.length, this.place);
    for (const vertex of corners) this.checkVertex(positions, 3 * vertex);
    const sizes = [outline, ...holes].map(({ length }) => length);
    const triangles = triangulateWithHoles(positions, corners, sizes);
    this.triangles += triangles.length / 3;
    this.context.checkTriangles(this.triangles, this.place);
    for (const vertex of triangles) indices.push(vertex);
  }

  /** Scanners write NaN for the points that they missed, which is harmless until a face uses one. */
  private checkVertex(positions: ModelMesh['positions'], at: number): void {
    // Zero times anything finite is zero.
    if (0 * positions[at] + 0 * positions[at + 1] + 0 * positions[at + 2] === 0) return;
    throw this.context.error(
      'expected a finite coordinate, but a corner of this face is at ' +
        `${positions.subarray(at, at + 3).join(' ')}. Correct it, or export the model again.`,
      this.place,
    );
  }
}

/** For the formats whose vertices count from 0. */
export const missingVertex = (vertex: number, count: number): string =>
  `a face uses vertex ${vertex}, but there are ${count}, counted from 0. ` +
  'Correct it, or export the model again.';

/** Drops the vertices that no triangle uses, which would stretch a part's box. Reuses both arrays. */
export function withoutLooseVertices({ positions, indices }: ModelMesh): ModelMesh {
  const numbers = new Uint32Array(positions.length / 3);
  for (let i = 0; i < indices.length; i++) numbers[indices[i]] = 1;
  if (!numbers.includes(0)) return { positions, indices };

  let kept = 0;
  for (let vertex = 0; vertex < numbers.length; vertex++) {
    if (numbers[vertex] === 0) continue;
    for (let axis = 0; axis < 3; axis++) positions[3 * kept + axis] = positions[3 * vertex + axis];
    numbers[vertex] = kept++;
  }
  for (let i = 0; i < indices.length; i++) indices[i] = numbers[indices[i]];
  return { positions: positions.slice(0, 3 * kept), indices };
}
