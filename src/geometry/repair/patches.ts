import { allocate } from '../allocate.js';
import { faceOf } from '../half-edges.js';
import { SEAM_WIDTH } from '../seams.js';
import type { Outlines } from './outlines.js';
import type { OpenEdge } from './rims.js';
import { findTears } from './tears.js';
import { foldCosine } from './triangles.js';

/** Faces at less than this angle, in radians, lie on one another but for float32 rounding. */
const COINCIDENT_ANGLE = 1e-3;

/** Cracks tilt a face, but none is taken to lie on another at more than this angle. */
const MOST_TILT = 0.1;

/** Patches whose areas differ by less than this share may be layers of one surface. */
const LAYER_MISMATCH = 0.05;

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

/** A mesh cut into patches. */
export class Patchwork {
  readonly patches: Patch[] = [];
  readonly patchOf: Uint32Array;
  /** -1 for a face that its patch reverses, and otherwise 1. */
  readonly turns: Int8Array;
  /** The heads of the rings that have lost a face. */
  readonly tears: Set<number>;
  /** A zero for each ring, between calls. */
  private readonly surplus: Int32Array;

  constructor(readonly outlines: Outlines) {
    const count = outlines.faces.firsts.length;
    this.patchOf = allocate(Uint32Array, count);
    this.turns = allocate(Int8Array, count);
    this.surplus = allocate(Int32Array, outlines.sides.length);
    const queue = allocate(Uint32Array, count);
    this.tears = findTears(outlines);
    for (let seed = 0, start = 0; seed < count; seed++) {
      if (this.turns[seed] !== 0) continue;
      const end = this.flood(seed, queue, start);
      this.patches.push(this.measure(queue.subarray(start, end)));
      start = end;
    }
  }

  faceAt(edge: number): number {
    return faceOf(this.outlines.sides[edge]);
  }

  /** 1 if two edges of a ring run the same way, and otherwise -1. */
  compareWays(edge: number, other: number): number {
    const { ends } = this.outlines;
    return ends[2 * edge] === ends[2 * other] ? 1 : -1;
  }

  /** Whether the faces at two edges of a ring lie on one another. */
  areCoincident(edge: number, other: number): boolean {
    const { normals, slacks, heights } = this.outlines;
    const a = this.faceAt(edge);
    const b = this.faceAt(other);
    const cosine = foldCosine(normals, a, b, this.compareWays(edge, other) > 0);
    if (cosine <= 0) return false;
    const tilt = (2 * (slacks[a] + slacks[b])) / Math.min(heights[a], heights[b]);
    return cosine > Math.cos(Math.min(COINCIDENT_ANGLE + tilt, MOST_TILT));
  }

  /** Layers that face opposite ways are a double-sided surface, though they share no triangle. */
  cancelOpposedLayers(stacks: number[][]): void {
    const patchAt = (side: number): Patch => this.patches[side >> 1];
    const wayOf = (side: number): number =>
      Math.sign(patchAt(side).agreement) * (side & 1 ? -1 : 1);
    const isAsLarge = (side: number, other: number): boolean =>
      Math.abs(patchAt(side).area / patchAt(other).area - 1) < LAYER_MISMATCH;
    const opposed = stacks.flatMap((stack) => {
      const layers = stack.filter((side) => isAsLarge(side, stack[0]));
      return layers.some((side) => wayOf(side) !== wayOf(stack[0])) ? layers : [];
    });
    for (const side of opposed) patchAt(side).agreement = 0;
  }

  /** The faces of these patches, as triangles. */
  indicesOf(patches: number[], weightOf: WeightOf): Uint32Array {
    const { corners } = this.outlines.faces;
    let count = 0;
    this.forEachFace(patches, weightOf, (_, weight) => (count += Math.abs(weight)));
    const indices = allocate(Uint32Array, 3 * count);
    let at = 0;
    this.forEachFace(patches, weightOf, (face, weight) => {
      for (let left = Math.abs(weight); left > 0; left--) {
        indices[at++] = corners[3 * face];
        indices[at++] = corners[3 * face + (weight > 0 ? 1 : 2)];
        indices[at++] = corners[3 * face + (weight > 0 ? 2 : 1)];
      }
    });
    return indices;
  }

  /** The rims of the holes in these patches. */
  boundaryOf(patches: number[], weightOf: WeightOf): OpenEdge[] {
    const { surplus } = this;
    const { starts, ends, rings } = this.outlines;
    let unevenCount = 0;
    this.forEachFace(patches, weightOf, (face, weight) => {
      for (let edge = starts[face]; edge < starts[face + 1]; edge++) {
        const head = rings.heads[edge];
        if (surplus[head] === 0) unevenCount++;
        surplus[head] += weight * this.compareWays(edge, head);
        if (surplus[head] === 0) unevenCount--;
      }
    });
    const open: OpenEdge[] = [];
    if (unevenCount === 0) return open;
    this.forEachFace(patches, weightOf, (face, weight) => {
      const way = Math.sign(weight);
      for (let edge = starts[face]; edge < starts[face + 1]; edge++) {
        const head = rings.heads[edge];
        const step = way * this.compareWays(edge, head);
        const start = way > 0 ? 2 * edge : 2 * edge + 1;
        for (; surplus[head] * step > 0; surplus[head] -= step) {
          open.push({ from: ends[start], to: ends[start ^ 1], face, way });
        }
      }
    });
    return open;
  }

  /** The weight that is passed on is negative where the face, as it is stored, must be reversed. */
  forEachFace(
    patches: number[],
    weightOf: WeightOf,
    visit: (face: number, weight: number) => unknown,
  ): void {
    for (const patch of patches) {
      const { faces } = this.patches[patch];
      for (let i = 0; i < faces.length; i++) {
        visit(faces[i], weightOf(patch, faces[i]) * this.turns[faces[i]]);
      }
    }
  }

  /** Queues a patch's faces from `start`, and returns where they end. */
  private flood(seed: number, queue: Uint32Array, start: number): number {
    const { turns, patchOf, tears } = this;
    const { starts, rings } = this.outlines;
    let end = start;
    queue[end++] = seed;
    turns[seed] = 1;
    for (let i = start; i < end; i++) {
      const face = queue[i];
      patchOf[face] = this.patches.length;
      for (let edge = starts[face]; edge < starts[face + 1]; edge++) {
        const twin = rings.next[edge];
        const neighbour = this.faceAt(twin);
        if (rings.next[twin] !== edge || turns[neighbour] !== 0) continue;
        // At the rim of a double-sided surface, joining its layers would enclose nothing.
        if (this.areCoincident(edge, twin)) continue;
        // A third face has been lost here, so the two may belong to different cells.
        if (tears.size > 0 && tears.has(rings.heads[edge])) continue;
        turns[neighbour] = -this.compareWays(edge, twin) * turns[face];
        queue[end++] = neighbour;
      }
    }
    return end;
  }

  private measure(faces: Uint32Array): Patch {
    const { areas, heights, starts } = this.outlines;
    const { copies } = this.outlines.faces;
    let area = 0;
    let agreement = 0;
    let isHairline = true;
    for (const face of faces) {
      area += areas[face];
      agreement += areas[face] * Math.sign(copies[face]) * this.turns[face];
      isHairline &&= heights[face] <= SEAM_WIDTH || starts[face] === starts[face + 1];
    }
    return { faces, area, agreement, isHairline };
  }
}
