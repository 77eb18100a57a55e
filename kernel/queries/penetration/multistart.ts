// A short move that separates any two shapes. The shortest takes time of the order of n^6 to find,
// so this searches locally from the likely starts, and then from an even spread of shorter moves.
import { LEAST_MOVE_GAIN } from '../../math/tolerances';
import { greater, lesser, ORIGIN, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Meeting } from '../../midphase/mesh-mesh/mesh-pair';
import { Penetration } from '../../narrowphase/proximity';
import { Obstacle, OBSTACLE_BYTES } from './configuration-obstacle';
import { MoveSearch } from './move-search';
import { Plane, QuadraticProgram } from './quadratic-program';

/** A move within this factor of the lower bound is not worth a wider search. */
const NEAR_ENOUGH: f64 = 1.05;

const FIRST_PUSHES = 32;
const SAMPLE_PUSHES = 3;

/** Widening starts from this share of the smaller shape, and tries so many moves at each doubling. */
const FIRST_RADIUS: f64 = 1.0 / 256;
const SAMPLES_PER_RADIUS = 8;
/** Only half-spaces leave a search with no move to beat. It then looks a trillion times further. */
const MOST_DOUBLINGS = 48;

/** The search ends after this many samples in a row that gained less than NEAR_ENOUGH. */
const IDLE_SAMPLES = 160;

/** A sample may end this much longer than the best move, and still lead to a shorter one. */
const PROMISING: f64 = 1.1;

/** Powers of the root of x^4 = x + 1, whose multiples fill a cube evenly (Roberts, 2018). */
const STEP_X: f64 = 0.8191725133961645;
const STEP_Y: f64 = 0.6710436067037893;
const STEP_Z: f64 = 0.5497004779019703;

const sample = Static.of<Vec3>();

let sampleCount: f64 = 0;

function centred(value: f64): f64 {
  return 2 * (value - floor(value)) - 1;
}

/** The next of an even spread of points in the unit ball. */
function nextSample(): Vec3 {
  do {
    const n = ++sampleCount;
    sample.set(centred(n * STEP_X), centred(n * STEP_Y), centred(n * STEP_Z));
  } while (sample.dot(sample) > 1);
  return sample;
}

function isSettled(search: MoveSearch): bool {
  return (
    search.trialsLeft <= 0 || search.depth <= NEAR_ENOUGH * search.lowerBound + 4 * search.skin
  );
}

/** Tries ever longer moves, so that a pocket nearby is found before the open space outside. */
function widen(search: MoveSearch, size: f64): void {
  let radius = greater(2 * search.lowerBound, FIRST_RADIUS * size);
  for (let doubling = 0; doubling < MOST_DOUBLINGS; doubling++, radius *= 2) {
    for (let i = 0; i < SAMPLES_PER_RADIUS; i++) {
      if (radius >= search.depth || isSettled(search)) return;
      sample.scale(sample.normalise(nextSample()), radius);
      pushOutFrom(search, sample, SAMPLE_PUSHES, (i & 1) == 0, PROMISING * search.depth);
    }
  }
}

/** Tries moves shorter than the best: in turn almost as long, and of any length. */
function scatter(search: MoveSearch): void {
  let record = search.depth;
  for (let idle = 0; idle < IDLE_SAMPLES && !isSettled(search); idle++) {
    if (idle & 1) {
      sample.scale(nextSample(), search.depth);
      pushOutFrom(search, sample, SAMPLE_PUSHES, (idle & 2) == 0, search.depth);
    } else if (search.isFree(sample.scale(sample.normalise(nextSample()), search.depth))) {
      shortenFrom(search, sample);
    }
    if (NEAR_ENOUGH * search.depth > record) continue;
    record = search.depth;
    idle = 0;
  }
}

/**
 * Improves the search's move, given the size of the smaller shape. If pushing out of the
 * nearest obstacles takes no more than `enough`, it looks no further.
 */
export function searchMoves(search: MoveSearch, size: f64, enough: f64): void {
  sampleCount = 0;
  const outerDepth = search.depth;
  pushOutFrom(search, ORIGIN, FIRST_PUSHES, true, 2 * outerDepth);
  if (!isSettled(search)) pushOutFrom(search, ORIGIN, FIRST_PUSHES, false, 2 * search.depth);
  if (search.depth <= enough && search.depth < outerDepth) return;
  widen(search, size);
  if (search.depth == Infinity || isSettled(search)) return;
  // Nothing has beaten the move out of the hulls, so see how far that slides back in.
  if (search.depth == outerDepth && search.isFree(sample.scale(search, PROMISING * outerDepth))) {
    shortenFrom(search, sample);
  }
  scatter(search);
}

// Local searches among the moves of B. Each obstacle that a trial meets adds a plane to a quadratic
// programme, whose solution is the next move to try.

/** A move must stay free when it is longer by this share, or it would end in a crack. */
const OVERSHOOT: f64 = 1.0 / 1024;

/** One that is still behind the best ends once this many rounds like its last would not catch up. */
const PATIENCE: f64 = 8;

const MOST_LOCAL_TRIALS = 400;

/** The share of the way that a round first tries: short, to meet the obstacles that are nearest. */
const FIRST_STRIDE: f64 = 1.0 / 16;

const free = Static.of<Vec3>();
const trial = Static.of<Vec3>();
const origin = Static.of<Vec3>();
const earlier = Static.of<Penetration>();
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
function slideFrom(search: MoveSearch, start: Vec3): void {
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
 * As `slideFrom`. Searching a leaky solid's holes costs many trials and seldom finds anything, so it
 * is done only for the move that would be kept. If that fails, the slide is made again in full.
 */
function shortenFrom(search: MoveSearch, start: Vec3): void {
  earlier.report(search.depth, search, false);
  slideFrom(search, origin.copy(start));
  if (search.depth == earlier.depth || search.confirms(trial.scale(search, search.depth))) return;
  search.report(earlier.depth, earlier, false);
  search.skipsHoles = false;
  if (search.isFree(origin)) slideFrom(search, origin);
  search.skipsHoles = true;
}

/**
 * Pushes a move out of each obstacle in turn, which finds pockets too small to hit by chance, and
 * shortens it from there. It gives up on moves longer than `limit`. Returns whether it got free.
 */
function pushOutFrom(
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
