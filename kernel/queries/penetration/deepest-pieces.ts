// The deepest overlap of a convex piece of A with one of B. No shorter move can separate the shapes.
import { lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { forEachChildPair } from '../../midphase/child-pairs';
import { cutoff } from '../../midphase/cutoff';
import { forEachPiecePair } from '../../midphase/piece-pairs';
import { measureOverlap } from '../../narrowphase/epa';
import { heightAbove } from '../../narrowphase/half-space';
import { Penetration, Proximity } from '../../narrowphase/proximity';
import { NO_CACHE } from '../../narrowphase/separation';
import { Convex } from '../../shapes/convex';
import { Pairing, pairingOf, PosedShape } from '../../shapes/posed-shape';
import { Trait } from '../../shapes/shape';

/** Any pairs give a valid bound, and dense meshes may have millions. Half-spaces are never skipped. */
const MOST_TRIANGLE_PAIRS = 256;

const trial = Static.of<Proximity>();
const halfSpace = Static.of<Convex>();
const corner = Static.of<Vec3>();

let pairsLeft = 0;
let deepest = changetype<Penetration>(0);

function keep(depth: f64, normal: Vec3, sign: f64): void {
  if (depth <= deepest.depth) return;
  deepest.depth = depth;
  deepest.scale(normal, sign);
}

function measurePieces(a: Convex, b: Convex): void {
  const distance = measureOverlap(a, b, 0, NO_CACHE, trial);
  if (distance != Infinity && trial.isMinimal) keep(max(-distance, 0), trial.normal, 1);
}

function measureTriangles(a: Convex, b: Convex): void {
  measurePieces(a, b);
  if (--pairsLeft == 0) cutoff.stop();
}

function measureSunkMesh(ground: PosedShape, posed: PosedShape, sign: f64): void {
  halfSpace.setShape(ground);
  let lowest = Infinity;
  for (let i = 0; i < 3 * posed.mesh.triangleCount; i++) {
    posed.mapPoint(corner, posed.mesh.vertex(posed.mesh.corners.get(i)));
    lowest = lesser(lowest, heightAbove(halfSpace, corner));
  }
  if (lowest <= 0) keep(-lowest, halfSpace.normal, sign);
}

function measureChildren(a: PosedShape, b: PosedShape): void {
  switch (pairingOf(a, b)) {
    case Pairing.Convex:
      return forEachPiecePair(a, b, measurePieces);
    case Pairing.MeshAndConvex:
      if (a.shape.is(Trait.Unbounded)) return measureSunkMesh(a, b, 1);
      if (b.shape.is(Trait.Unbounded)) return measureSunkMesh(b, a, -1);
      break;
    case Pairing.Meshes:
  }
  if (pairsLeft > 0) forEachPiecePair(a, b, measureTriangles);
  cutoff.distance = 0;
}

/** The depth is -1 when no pieces meet, and Infinity for two half-spaces that no move separates. */
export function findDeepestPieces(a: PosedShape, b: PosedShape, out: Penetration): void {
  deepest = out;
  out.depth = -1;
  out.set(0, 1, 0);
  pairsLeft = MOST_TRIANGLE_PAIRS;
  cutoff.distance = 0;
  forEachChildPair(a, b, measureChildren);
}
