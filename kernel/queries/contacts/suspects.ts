// The pairs of pieces that gathering could not show to be apart. For a mesh and a convex shape they
// are listed, so that asking which do meet takes no second search of the tree.
import { Static, Values } from '../../memory/pointers';
import { PieceVisitor, trianglePiece } from '../../midphase/bounds';
import { solidHoldsConvex } from '../../midphase/containment';
import { cutoff } from '../../midphase/cutoff';
import { forEachPiecePair } from '../../midphase/piece-pairs';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { Convex, Core } from '../../shapes/convex';
import { PosedShape } from '../../shapes/posed-shape';
import { hasTimedOut } from './clock';
import { scene } from './scene';

const MOST_SUSPECTS = 1024;

const triangles = changetype<Values<i32>>(memory.data(4 * MOST_SUSPECTS, 16));
const triangle = Static.of<Convex>();
const convex = Static.of<Convex>();
const unused = Static.of<Proximity>();

let count = 0;

export function isMeshAndConvex(a: PosedShape, b: PosedShape): bool {
  return a.isMesh ? b.isConvex : b.isMesh && a.isConvex;
}

export function clearSuspects(): void {
  count = 0;
}

/** Unless a gap this wide, along any direction, clears them. */
export function suspect(a: Convex, b: Convex, gap: f64): void {
  if (gap > 2 * scene.tie) return;
  if (count < MOST_SUSPECTS) triangles.set(count, (a.core == Core.Triangle ? a : b).triangle);
  count++;
}

/** As `forEachPiecePair`, for two children of the scene and a cutoff within a tie. */
export function forEachSuspect(a: PosedShape, b: PosedShape, visit: PieceVisitor): void {
  if (!isMeshAndConvex(scene.a, scene.b) || count > MOST_SUSPECTS || hasTimedOut()) {
    return forEachPiecePair(a, b, visit);
  }
  convex.setShape(a.isMesh ? b : a);
  for (let i = 0; i < count && !cutoff.isStopped; i++) {
    trianglePiece(triangle, a.isMesh ? a : b, triangles.get(i));
    visit(a.isMesh ? triangle : convex, a.isMesh ? convex : triangle);
  }
}

function stopIfMeeting(a: Convex, b: Convex): void {
  if (separate(a, b, 0, 0, NO_CACHE, unused)) cutoff.stop();
}

/** What `intersects` would say of a mesh and a convex shape that have been gathered. */
export function doSuspectsMeet(): bool {
  cutoff.distance = 0;
  forEachSuspect(scene.a, scene.b, stopIfMeeting);
  return cutoff.isStopped || solidHoldsConvex(scene.a, scene.b);
}
