// The state of a search among the moves of B, which tries each with the tests that `intersects` uses.
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { trianglePiece } from '../../midphase/bounds';
import { forEachChildPair } from '../../midphase/child-pairs';
import { solidHoldsConvex } from '../../midphase/containment';
import { cutoff } from '../../midphase/cutoff';
import { findMeeting, Meeting } from '../../midphase/mesh-mesh/mesh-pair';
import { foundPairs } from '../../midphase/mesh-mesh/pair-search';
import { forEachPiecePair } from '../../midphase/piece-pairs';
import { Penetration, Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { Convex } from '../../shapes/convex';
import { Pairing, pairingOf, PosedShape } from '../../shapes/posed-shape';
import { Obstacle, OBSTACLE_BYTES } from './configuration-obstacle';

/** What bounds the time of a whole search. */
const MOST_TRIALS = 3000;

const moved = Static.of<PosedShape>();
const unwanted = changetype<Obstacle>(memory.data(OBSTACLE_BYTES, 16));
const unused = Static.of<Proximity>();

let meeting = Meeting.Apart;
let obstacle = unwanted;

function testPieces(a: Convex, b: Convex): void {
  if (!separate(a, b, 0, 0, NO_CACHE, unused)) return;
  obstacle.a.assign(a);
  obstacle.b.assign(b);
  meeting = Meeting.Crossing;
  cutoff.stop();
}

function testMeshes(a: PosedShape, b: PosedShape): void {
  meeting = findMeeting(a.mesh, a, b.mesh, b);
  if (meeting != Meeting.Crossing) return;
  trianglePiece(obstacle.a, a, foundPairs.get(0));
  trianglePiece(obstacle.b, b, foundPairs.get(1));
}

function testChildren(a: PosedShape, b: PosedShape): void {
  switch (pairingOf(a, b)) {
    case Pairing.Meshes:
      testMeshes(a, b);
      break;
    case Pairing.MeshAndConvex:
      forEachPiecePair(a, b, testPieces);
      if (meeting == Meeting.Apart && solidHoldsConvex(a, b)) meeting = Meeting.Contained;
      break;
    case Pairing.Convex:
      forEachPiecePair(a, b, testPieces);
  }
  if (meeting == Meeting.Apart) return;
  obstacle.setOwners(a, b);
  cutoff.stop();
}

/** It is itself the shortest move so far that is known to separate the shapes. */
@unmanaged
export class MoveSearch extends Penetration {
  trialsLeft: i32;
  /** No shorter move separates the shapes; -1 if no pieces meet. */
  lowerBound: f64;
  /** The gap that a move leaves, so that the shapes are apart and not touching. */
  skin: f64;
  private a: PosedShape;
  private b: PosedShape;

  start(a: PosedShape, b: PosedShape, lowerBound: f64, skin: f64): void {
    this.a = a;
    this.b = b;
    this.lowerBound = lowerBound;
    this.skin = skin;
    this.trialsLeft = MOST_TRIALS;
    this.depth = Infinity;
  }

  /** For `Meeting.Crossing`, writes two pieces that still meet after the move. */
  tryMove(move: Vec3, out: Obstacle): Meeting {
    this.trialsLeft--;
    moved.place(this.b.shape, this.b).translation.add(this.b.translation, move);
    obstacle = out;
    out.copy(move);
    out.skin = this.skin;
    meeting = Meeting.Apart;
    cutoff.distance = 0;
    forEachChildPair(this.a, moved, testChildren);
    return meeting;
  }

  isFree(move: Vec3): bool {
    return this.tryMove(move, unwanted) == Meeting.Apart;
  }
}
