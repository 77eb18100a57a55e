import { allocate } from '../../geometry/allocate.js';
import { faceOf, following } from '../../geometry/half-edges.js';
import { type Faces, findRings } from './faces.js';
import { TriangleMeasure } from './triangles.js';

/** Faces joined across edges that have exactly two, turned to agree with one another. */
export interface Patch {
  faces: Uint32Array;
  area: number;
  /** The area that was given facing the patch's way, less the area given facing the other. */
  agreement: number;
  /** No wider than a seam, so it has no sides to speak of. */
  isHairline: boolean;
}

/** How often to repeat a face of a patch, reversed if negative. */
export type WeightOf = (patch: number, face: number) => number;

/** A mesh cut into patches, with its points measured in diagonals. */
export class Patchwork {
  readonly patches: Patch[] = [];
  readonly rings: Uint32Array;
  readonly patchOf: Uint32Array;
  /** -1 for a face that its patch reverses, and otherwise 1. */
  readonly turns: Int8Array;

  constructor(
    readonly points: Float64Array,
    readonly faces: Faces,
  ) {
    const count = faces.copies.length;
    this.rings = findRings(faces.corners);
    this.patchOf = allocate(Uint32Array, count);
    this.turns = allocate(Int8Array, count);
    const queue = allocate(Uint32Array, count);
    for (let seed = 0, start = 0; seed < count; seed++) {
      if (this.turns[seed] !== 0) continue;
      const end = this.flood(seed, queue, start);
      this.patches.push(this.measure(queue.subarray(start, end)));
      start = end;
    }
  }

  /** Where a half-edge starts once its face is turned. */
  from(halfEdge: number): number {
    return this.faces.corners[this.turns[faceOf(halfEdge)] > 0 ? halfEdge : following(halfEdge)];
  }

  to(halfEdge: number): number {
    return this.faces.corners[this.turns[faceOf(halfEdge)] > 0 ? following(halfEdge) : halfEdge];
  }

  /** The faces of these patches, as triangles. */
  indicesOf(patches: number[], weightOf: WeightOf): Uint32Array {
    const { corners } = this.faces;
    let count = 0;
    for (const patch of patches) {
      for (const face of this.patches[patch].faces) count += Math.abs(weightOf(patch, face));
    }
    const indices = allocate(Uint32Array, 3 * count);
    let at = 0;
    for (const patch of patches) {
      for (const face of this.patches[patch].faces) {
        const weight = weightOf(patch, face) * this.turns[face];
        for (let left = Math.abs(weight); left > 0; left--) {
          indices[at++] = corners[3 * face];
          indices[at++] = corners[3 * face + (weight > 0 ? 1 : 2)];
          indices[at++] = corners[3 * face + (weight > 0 ? 2 : 1)];
        }
      }
    }
    return indices;
  }

  /** Queues a patch's faces from `start`, and returns where they end. */
  private flood(seed: number, queue: Uint32Array, start: number): number {
    const { rings, turns, patchOf } = this;
    const { corners } = this.faces;
    let end = start;
    queue[end++] = seed;
    turns[seed] = 1;
    for (let i = start; i < end; i++) {
      const face = queue[i];
      patchOf[face] = this.patches.length;
      for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
        const twin = rings[edge];
        const neighbour = faceOf(twin);
        if (rings[twin] !== edge || turns[neighbour] !== 0) continue;
        turns[neighbour] = corners[twin] === corners[edge] ? -turns[face] : turns[face];
        queue[end++] = neighbour;
      }
    }
    return end;
  }

  private measure(faces: Uint32Array): Patch {
    const triangle = new TriangleMeasure(this.points);
    let area = 0;
    let agreement = 0;
    let isHairline = true;
    for (const face of faces) {
      triangle.of(this.faces.corners, 3 * face);
      area += triangle.area;
      agreement += triangle.area * Math.sign(this.faces.copies[face]) * this.turns[face];
      isHairline &&= triangle.isNeedle;
    }
    return { faces, area, agreement, isHairline };
  }
}
