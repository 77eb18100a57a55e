// Local searches among the moves of B. Each obstacle that a trial meets adds a plane to a quadratic
// programme, whose solution is the next move to try.
import { Meeting } from '../../midphase/mesh-mesh/mesh-pair';
import { greater, lesser, ORIGIN, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Plane, QuadraticProgram } from './quadratic-program';
import { LEAST_MOVE_GAIN } from '../../math/tolerances';
import { MoveSearch } from './move-search';
import { Obstacle, OBSTACLE_BYTES } from './configuration-obstacle';

/** A move must stay free when it is longer by this share, or it would end in a crack. */
const OVERSHOOT: f64 = 1.0 / 1024;

/** One that is still behind the best ends once this many rounds like its last would not catch up. */
const PATIENCE: f64 = 8;

const MOST_LOCAL_TRIALS = 400;

/** The share of the way that a round first tries: short, to meet the obstacles that are nearest. */
const FIRST_STRIDE: f64 = 1.0 / 16;

const free = Static.of<Vec3>();
const trial = Static.of<Vec3>();
const plane = Static.of<Plane>();
const program = Static.of<QuadraticProgram>();
const obstacle = changetype<Obstacle>(memory.data(OBSTACLE_BYTES, 16));

function offer(search: MoveSearch, move: Vec3): void {
  const depth = move.length();
  if (depth >= search.depth || !search.isFree(trial.scale(move, 1 + OVERSHOOT))) return;
  search.depth = depth;
  search.normalise(move);
}

/** Excludes the last obstacle, leaving `free` admitted. False when that cannot be done. */
function excludeObstacle(): bool {
  obstacle.findPlaneAdmitting(plane, free);
  // A longer move nears a plane that faces back, so stay further from it.
  if (plane.offset < 0) plane.offset *= 1 - 2 * OVERSHOOT;
  plane.offset = lesser(plane.offset, plane.dot(free));
  return plane.clearance(program) < 0 && program.addPlane(plane);
}

/** Takes `free` to the nearest move that the planes around it admit, or as far as it gets. */
function advance(search: MoveSearch, lastTrial: i32): void {
  program.start(ORIGIN);
  for (let stride = FIRST_STRIDE; search.trialsLeft > lastTrial;) {
    const meeting = search.tryMove(trial.lerp(free, program, stride), obstacle);
    if (meeting == Meeting.Apart) {
      free.copy(trial);
      if (stride == 1) return;
      stride = lesser(4 * stride, 1);
    } else if (meeting == Meeting.Contained) {
      stride /= 4;
      if (stride < LEAST_MOVE_GAIN) return;
    } else {
      if (!excludeObstacle()) return;
      stride = greater(stride / 2, lesser(stride, FIRST_STRIDE));
    }
  }
}

/** Slides a free move along the obstacles until it is locally shortest. Every step stays free. */
export function shortenFrom(search: MoveSearch, start: Vec3): void {
  offer(search, free.copy(start));
  const lastTrial = max(search.trialsLeft - MOST_LOCAL_TRIALS, 0);
  while (search.trialsLeft > lastTrial) {
    const before = free.length();
    advance(search, lastTrial);
    offer(search, free);
    const gain = before - free.length();
    if (gain <= LEAST_MOVE_GAIN * before + search.skin) return;
    if (free.length() - PATIENCE * gain > search.depth) return;
  }
}

/**
 * Pushes a move out of each obstacle in turn, which finds pockets too small to hit by chance, and
 * shortens it from there. It gives up on moves longer than `limit`. Returns whether it got free.
 */
export function pushOutFrom(
  search: MoveSearch,
  start: Vec3,
  pushes: i32,
  alongFaces: bool,
  limit: f64,
): bool {
  program.start(start);
  while (true) {
    const meeting = search.tryMove(program, obstacle);
    if (meeting == Meeting.Apart) break;
    if (meeting == Meeting.Contained || pushes-- == 0) return false;
    if (alongFaces) obstacle.findFacePlane(plane);
    else obstacle.findNearestPlane(plane);
    if (!program.addPlane(plane) || !(program.length() < limit)) return false;
  }
  shortenFrom(search, program);
  return true;
}
