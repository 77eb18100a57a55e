// The triangles that three.js draws of one geometry, with no vertex that they do not use.
import type { BufferGeometry, Mesh } from 'three';
import { SolidhitError } from '../math/errors.js';
import { type Attribute, positionsOf, versionOf } from './geometry.js';

/** The start and the end of each run of corners, in the index or, without one, in the vertices. */
export type Ranges = readonly number[];

export function areEqual(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** Groups apply only under an array of materials. Where they overlap, a triangle is listed once. */
export function drawnRanges({ geometry, material }: Mesh): Ranges {
  const { drawRange, index, attributes } = geometry;
  const first = Math.max(drawRange.start, 0);
  const last = Math.min(drawRange.start + drawRange.count, (index ?? attributes.position).count);
  const groups = Array.isArray(material)
    ? geometry.groups
        .filter(({ materialIndex = 0 }) => material[materialIndex])
        .sort((a, b) => a.start - b.start)
    : [drawRange];
  const ranges: number[] = [];
  let covered = first;
  for (const group of groups) {
    const start = Math.floor(Math.max(group.start, covered));
    const length = 3 * Math.floor((Math.min(group.start + group.count, last) - start) / 3);
    if (!(length > 0)) continue;
    if (ranges.at(-1) === start) ranges.pop();
    else ranges.push(start);
    ranges.push((covered = start + length));
  }
  return ranges;
}

function cornersIn({ index }: BufferGeometry, ranges: Ranges): Uint32Array {
  let length = 0;
  for (let i = 0; i < ranges.length; i += 2) length += ranges[i + 1] - ranges[i];
  const corners = new Uint32Array(length);
  for (let i = 0, next = 0; i < ranges.length; i += 2) {
    for (let at = ranges[i]; at < ranges[i + 1]; at++)
      corners[next++] = index ? index.getX(at) : at;
  }
  return corners;
}

/** Numbers the corners' vertices from 0, in place, and returns the number that each one had. */
function renumber(corners: Uint32Array, vertexCount: number): Uint32Array {
  let [low, high] = [vertexCount, -1];
  for (let i = 0; i < corners.length; i++) {
    low = Math.min(low, corners[i]);
    high = Math.max(high, corners[i]);
  }
  if (high >= vertexCount) {
    throw new SolidhitError(
      'INVALID_GEOMETRY',
      `Index ${high} is past the last vertex (${vertexCount - 1}); check the geometry's index.`,
    );
  }
  const numbers = new Uint32Array(Math.max(high + 1 - low, 0));
  for (let i = 0; i < corners.length; i++) numbers[corners[i] - low] = 1;
  const vertices = new Uint32Array(numbers.length);
  let count = 0;
  for (let i = 0; i < numbers.length; i++) {
    if (numbers[i] === 0) continue;
    vertices[count] = low + i;
    numbers[i] = count++;
  }
  for (let i = 0; i < corners.length; i++) corners[i] = numbers[corners[i] - low];
  return vertices.slice(0, count);
}

export class Patch {
  /** The geometry's number for each of the patch's vertices. */
  readonly vertices: Uint32Array;
  /** As in the attribute, before any bones or morphs. */
  readonly positions: Float64Array;
  /** Without the triangles that pad a buffer. */
  readonly indices: Uint32Array;
  private readonly corners: Uint32Array;
  private readonly index: BufferGeometry['index'];
  private readonly indexVersion: number | undefined;
  private readonly vertexCount: number;
  private attribute: Attribute;
  private version: number;

  /** `isDeformed`: bones or morphs may open out a triangle that is a point at rest. */
  constructor(
    readonly geometry: BufferGeometry,
    private readonly ranges: Ranges,
    private readonly isDeformed: boolean,
  ) {
    this.attribute = positionsOf(geometry);
    this.version = versionOf(this.attribute);
    this.vertexCount = this.attribute.count;
    this.index = geometry.index;
    this.indexVersion = geometry.index?.version;
    this.corners = cornersIn(geometry, ranges);
    this.vertices = renumber(this.corners, Math.floor(this.vertexCount));
    this.positions = new Float64Array(3 * this.vertices.length);
    this.indices = this.read();
  }

  get hasPadding(): boolean {
    return this.indices !== this.corners;
  }

  /** Whether the attribute has been replaced or marked `needsUpdate` since it was read. */
  get hasMoved(): boolean {
    const { attribute } = this;
    return this.geometry.attributes.position !== attribute || versionOf(attribute) !== this.version;
  }

  /** Whether these are still its corners, wherever their vertices now are. */
  covers(geometry: BufferGeometry, ranges: Ranges): boolean {
    return (
      geometry === this.geometry &&
      geometry.index === this.index &&
      geometry.index?.version === this.indexVersion &&
      geometry.attributes.position?.count === this.vertexCount &&
      areEqual(ranges, this.ranges)
    );
  }

  /** Reads the positions again. False if other triangles are padding now, which no refit follows. */
  refresh(): boolean {
    this.attribute = positionsOf(this.geometry);
    this.version = versionOf(this.attribute);
    return areEqual(this.read(), this.indices);
  }

  /** Spare room in a buffer is filled with NaN or with one point, and neither is drawn. */
  private read(): Uint32Array {
    const { attribute, vertices, positions: p, corners } = this;
    for (let i = 0; i < vertices.length; i++) {
      p[3 * i] = attribute.getX(vertices[i]);
      p[3 * i + 1] = attribute.getY(vertices[i]);
      p[3 * i + 2] = attribute.itemSize > 2 ? attribute.getZ(vertices[i]) : 0;
    }
    let drawn = corners;
    let length = 0;
    for (let at = 0; at < corners.length; at += 3) {
      let spread = 0;
      for (let axis = 0; axis < 3; axis++) {
        const first = p[3 * corners[at] + axis];
        spread += Math.abs(p[3 * corners[at + 1] + axis] - first);
        spread += Math.abs(p[3 * corners[at + 2] + axis] - first);
      }
      if (spread < Infinity && (spread > 0 || this.isDeformed)) {
        if (drawn !== corners) for (let i = 0; i < 3; i++) drawn[length + i] = corners[at + i];
        length += 3;
      } else if (drawn === corners) drawn = corners.slice();
    }
    if (drawn === corners) return corners;
    for (let i = 0; i < p.length; i++) if (!Number.isFinite(p[i])) p[i] = 0;
    return drawn.slice(0, length);
  }
}
