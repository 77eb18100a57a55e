// Tries a move of B with the tests that `intersects` uses, and keeps two pieces that still meet.
import { findMeeting, Meeting } from '../../midphase/mesh-mesh/mesh-pair';
import { foundPairs } from '../../midphase/mesh-mesh/pair-search';
import { Convex } from '../../shapes/convex';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { trianglePiece } from '../../midphase/bounds';
import { forEachChildPair } from '../../midphase/child-pairs';
import { horizon } from '../../midphase/horizon';
import { forEachPiecePair } from '../../midphase/piece-pairs';
import { PosedShape } from '../../shapes/posed-shape';
import { solidHoldsConvex } from '../../midphase/containment';
import { obstacle } from './obstacle';

/** What bounds the time of a whole search. */
const MOST_PROBES = 3000;

const fixed = Static.of<PosedShape>();
const moved = Static.of<PosedShape>();
const home = Static.of<Vec3>();
const unused = Static.of<Proximity>();

let meeting = Meeting.Apart;

export let probesLeft = 0;

export function startProbing(a: PosedShape, b: PosedShape): void {
  fixed.place(a.shape, a);
  moved.place(b.shape, b);
  home.copy(b.translation);
  probesLeft = MOST_PROBES;
}

function testPieces(a: Convex, b: Convex): void {
  if (!separate(a, b, 0, 0, NO_CACHE, unused)) return;
  obstacle.a.assign(a);
  obstacle.b.assign(b);
  meeting = Meeting.Crossing;
  horizon.close();
}

function testChildren(a: PosedShape, b: PosedShape): void {
  if (a.isMesh && b.isMesh) {
    const found = findMeeting(a.mesh, a, b.mesh, b);
    if (found != Meeting.Apart) meeting = found;
    if (found == Meeting.Crossing) {
      trianglePiece(obstacle.a, a, foundPairs.get(0));
      trianglePiece(obstacle.b, b, foundPairs.get(1));
    }
  } else {
    forEachPiecePair(a, b, testPieces);
    if (meeting == Meeting.Apart && a.isMesh != b.isMesh) {
      if (solidHoldsConvex(a, b)) meeting = Meeting.Buried;
    }
  }
  if (meeting == Meeting.Apart) return;
  obstacle.setOwners(a, b);
  horizon.close();
}

/** After `Meeting.Crossing`, `obstacle` has the pieces. */
export function probe(move: Vec3): Meeting {
  probesLeft--;
  moved.translation.add(home, move);
  obstacle.move.copy(move);
  meeting = Meeting.Apart;
  horizon.limit = 0;
  forEachChildPair(fixed, moved, testChildren);
  return meeting;
}

export function isFree(move: Vec3): bool {
  return probe(move) == Meeting.Apart;
}
