// Local searches among the moves of B. Each obstacle that a probe meets adds a plane to the fence,
// and the fence proposes the next move.
import { Meeting } from '../../midphase/mesh-mesh/mesh-pair';
import { greater, lesser, ORIGIN, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { fence, Plane } from './fence';
import { obstacle } from './obstacle';
import { isFree, probe, probesLeft } from './probe';

/** A move must stay free when it is longer by this share, or it would end in a crack. */
const OVERSHOOT: f64 = 1.0 / 1024;

/** A descent ends when a round shortens the move by less than this share. */
const LEAST_GAIN: f64 = 1e-5;

/** One that is still behind the best ends once this many rounds like its last would not catch up. */
const PATIENCE: f64 = 8;

const MOST_DESCENT_PROBES = 400;

/** The share of the way that a round first tries: short, to meet the obstacles that are nearest. */
const FIRST_STRIDE: f64 = 1.0 / 16;

const free = Static.of<Vec3>();
const trial = Static.of<Vec3>();
const plane = Static.of<Plane>();

/** The shortest move so far that is known to separate the shapes. */
@unmanaged
class BestMove extends Vec3 {
  /** Infinity while there is none. Its own coordinates are the unit direction. */
  depth: f64;
}

export const bestMove = Static.of<BestMove>();

function offer(move: Vec3): void {
  const depth = move.length();
  if (depth >= bestMove.depth || !isFree(trial.scale(move, 1 + OVERSHOOT))) return;
  bestMove.depth = depth;
  bestMove.normalise(move);
}

/** Fences off the last obstacle, leaving `free` admitted. False when that cannot be done. */
function fenceOffObstacle(): bool {
  obstacle.findPlaneAdmitting(plane, free);
  // A longer move nears a plane that faces back, so stay further from it.
  if (plane.offset < 0) plane.offset *= 1 - 2 * OVERSHOOT;
  plane.offset = lesser(plane.offset, plane.dot(free));
  return plane.clearance(fence) < 0 && fence.addPlane(plane);
}

/** Takes `free` to the nearest move that the planes around it admit, or as far as it gets. */
function advance(lastProbe: i32): void {
  fence.start(ORIGIN);
  for (let stride = FIRST_STRIDE; probesLeft > lastProbe;) {
    const meeting = probe(trial.lerp(free, fence, stride));
    if (meeting == Meeting.Apart) {
      free.copy(trial);
      if (stride == 1) return;
      stride = lesser(4 * stride, 1);
    } else if (meeting == Meeting.Buried) {
      stride /= 4;
      if (stride < LEAST_GAIN) return;
    } else {
      if (!fenceOffObstacle()) return;
      stride = greater(stride / 2, lesser(stride, FIRST_STRIDE));
    }
  }
}

/** Slides a free move along the obstacles until it is locally shortest. Every step stays free. */
export function descendFrom(start: Vec3): void {
  offer(free.copy(start));
  const lastProbe = max(probesLeft - MOST_DESCENT_PROBES, 0);
  while (probesLeft > lastProbe) {
    const before = free.length();
    advance(lastProbe);
    offer(free);
    const gain = before - free.length();
    if (gain <= LEAST_GAIN * before + obstacle.skin) return;
    if (free.length() - PATIENCE * gain > bestMove.depth) return;
  }
}

/**
 * Pushes a move out of each obstacle in turn, which finds pockets too small to hit by chance, and
 * descends from there. It gives up on moves longer than `limit`. Returns whether it got free.
 */
export function pushOutFrom(start: Vec3, pushes: i32, alongFaces: bool, limit: f64): bool {
  fence.start(start);
  for (let meeting = probe(fence); meeting != Meeting.Apart; meeting = probe(fence)) {
    if (meeting == Meeting.Buried || pushes-- == 0) return false;
    if (alongFaces) obstacle.findFacePlane(plane);
    else obstacle.findNearestPlane(plane);
    if (!fence.addPlane(plane) || !(fence.length() < limit)) return false;
  }
  descendFrom(fence);
  return true;
}
