// One pair of shapes at many poses. Neither is empty, and each has been readied.
import { Mesh } from '../bvh/mesh';
import { Hierarchy } from '../bvh/tree';
import { PosePairs } from '../math/pose-pairs';
import { Static, Structs, Values } from '../memory/pointers';
import { findEachMeeting } from '../midphase/mesh-mesh/interleaved-search';
import { findMeeting, Meeting } from '../midphase/mesh-mesh/mesh-pair';
import { Proximity } from '../narrowphase/proximity';
import { NO_CACHE } from '../narrowphase/separation';
import { findNearest } from '../queries/distance/distance';
import { PosedShape } from '../shapes/posed-shape';
import { Shape } from '../shapes/shape';

export { unpackMatrices } from '../math/matrices';

/** A run of queries. The runtime writes it, and then their poses, in one block. */
@unmanaged
export class Chunk extends PosePairs {
  answers: usize;
  /** A length: the margin, or the greatest distance. */
  limit: f64;
}

/** Padded, so that each of a list is aligned. */
@unmanaged
export class Nearest extends Proximity {
  private padding: f64;
}

const posedA = Static.of<PosedShape>();
const posedB = Static.of<PosedShape>();
const unused = Static.of<Proximity>();

function measure(a: Shape, b: Shape, chunk: Chunk, i: i32, goodEnough: f64, out: Proximity): bool {
  posedA.place(a, chunk.poseA(i));
  posedB.place(b, chunk.poseB(i));
  return findNearest(posedA, posedB, chunk.limit, goodEnough, NO_CACHE, out);
}

/** With trees of any one kind. An answer is a byte. */
export function meshesIntersectEach(a: Mesh, b: Mesh, chunk: Chunk): void {
  const hits = changetype<Values<bool>>(chunk.answers);
  if (a.tree.kind == Hierarchy.Obb) return findEachMeeting(a, b, chunk, hits);
  for (let i = 0; i < chunk.count; i++) {
    hits.set(i, findMeeting(a, chunk.poseA(i), b, chunk.poseB(i)) != Meeting.Apart);
  }
}

/** An answer is a byte. */
export function shapesAreWithinEach(a: Shape, b: Shape, chunk: Chunk): void {
  const hits = changetype<Values<bool>>(chunk.answers);
  for (let i = 0; i < chunk.count; i++) hits.set(i, measure(a, b, chunk, i, chunk.limit, unused));
}

/** An answer is a Nearest, whose distance is Infinity beyond the limit. */
export function shapesDistanceEach(a: Shape, b: Shape, chunk: Chunk): void {
  for (let i = 0; i < chunk.count; i++) {
    const nearest = changetype<Structs<Nearest>>(chunk.answers).at(i);
    if (!measure(a, b, chunk, i, 0, nearest)) nearest.distance = Infinity;
  }
}
