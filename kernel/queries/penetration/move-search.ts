// The state of a search among the moves of B, which tries each with the tests that `intersects` uses.
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { trianglePiece } from '../../midphase/bounds';
import { forEachChildPair } from '../../midphase/child-pairs';
import { solidHoldsConvex, UNUSED_POINT } from '../../midphase/containment';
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

/** A trial that searches a leaky solid's holes counts as this many. */
const HOLE_TRIALS = 8;

const moved = Static.of<PosedShape>();
const unwanted = changetype<Obstacle>(memory.data(OBSTACLE_BYTES, 16));
const unused = Static.of<Proximity>();

let meeting = Meeting.Apart;
let obstacle = unwanted;
let throughHoles = true;
let metLeaky = false;

function testPieces(a: Convex, b: Convex): void {
  if (!separate(a, b, 0, 0, NO_CACHE, unused)) return;
  obstacle.a.assign(a);
  obstacle.b.assign(b);
  meeting = Meeting.Crossing;
  cutoff.stop();
}

function testMeshes(a: PosedShape, b: PosedShape): void {
  meeting = findMeeting(a.mesh, a, b.mesh, b, UNUSED_POINT, NO_CACHE, throughHoles);
  if (meeting != Meeting.Crossing) return;
  trianglePiece(obstacle.a, a, foundPairs.get(0));
  trianglePiece(obstacle.b, b, foundPairs.get(1));
}

function isLeaky(posed: PosedShape): bool {
  return posed.isMesh && posed.mesh.leaky;
}

function testChildren(a: PosedShape, b: PosedShape): void {
  if (isLeaky(a) || isLeaky(b)) metLeaky = true;
  switch (pairingOf(a, b)) {
    case Pairing.Meshes:
      testMeshes(a, b);
      break;
    case Pairing.MeshAndConvex:
      forEachPiecePair(a, b, testPieces);
      if (meeting == Meeting.Apart && solidHoldsConvex(a, b, UNUSED_POINT, throughHoles))
        meeting = Meeting.Contained;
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
  /** Whether trials leave out the search of holes, so that a free move is only likely to be so. */
  skipsHoles: bool;
  private a: PosedShape;
  private b: PosedShape;

  start(a: PosedShape, b: PosedShape, lowerBound: f64, skin: f64): void {
    this.a = a;
    this.b = b;
    this.lowerBound = lowerBound;
    this.skin = skin;
    this.trialsLeft = MOST_TRIALS;
    this.depth = Infinity;
    this.skipsHoles = true;
    metLeaky = false;
  }

  /** Whether a move that a trial found free stays so when holes are searched. */
  confirms(move: Vec3): bool {
    if (!metLeaky) return true;
    this.skipsHoles = false;
    const isFree = this.isFree(move);
    this.skipsHoles = true;
    return isFree;
  }

  /** For `Meeting.Crossing`, writes two pieces that still meet after the move. */
  tryMove(move: Vec3, out: Obstacle): Meeting {
    throughHoles = !this.skipsHoles;
    this.trialsLeft -= throughHoles && metLeaky ? HOLE_TRIALS : 1;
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
