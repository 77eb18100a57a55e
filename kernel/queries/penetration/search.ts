// A short move that separates any two shapes. The shortest takes time of the order of n^6 to find,
// so this descends from the likely starts, and then from an even spread of shorter moves.
import { greater, ORIGIN, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { deepest } from './deepest-pieces';
import { bestMove, descendFrom, pushOutFrom } from './descent';
import { obstacle } from './obstacle';
import { isFree, probesLeft } from './probe';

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

/** A sample may end this much longer than the best move, and still descend to a shorter one. */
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

function isSettled(): bool {
  return probesLeft <= 0 || bestMove.depth <= NEAR_ENOUGH * deepest.depth + 4 * obstacle.skin;
}

/** Tries ever longer moves, so that a pocket nearby is found before the open space outside. */
function widen(size: f64): void {
  let radius = greater(2 * deepest.depth, FIRST_RADIUS * size);
  for (let doubling = 0; doubling < MOST_DOUBLINGS; doubling++, radius *= 2) {
    for (let i = 0; i < SAMPLES_PER_RADIUS; i++) {
      if (radius >= bestMove.depth || isSettled()) return;
      sample.scale(sample.normalise(nextSample()), radius);
      pushOutFrom(sample, SAMPLE_PUSHES, (i & 1) == 0, PROMISING * bestMove.depth);
    }
  }
}

/** Tries moves shorter than the best: in turn almost as long, and of any length. */
function scatter(): void {
  let record = bestMove.depth;
  for (let idle = 0; idle < IDLE_SAMPLES && !isSettled(); idle++) {
    if (idle & 1) {
      sample.scale(nextSample(), bestMove.depth);
      pushOutFrom(sample, SAMPLE_PUSHES, (idle & 2) == 0, bestMove.depth);
    } else if (isFree(sample.scale(sample.normalise(nextSample()), bestMove.depth))) {
      descendFrom(sample);
    }
    if (NEAR_ENOUGH * bestMove.depth > record) continue;
    record = bestMove.depth;
    idle = 0;
  }
}

/**
 * Improves `bestMove`, given `deepest` and the size of the smaller shape. If pushing out of the
 * nearest obstacles takes no more than `enough`, it looks no further.
 */
export function searchMoves(size: f64, enough: f64): void {
  sampleCount = 0;
  const outerDepth = bestMove.depth;
  pushOutFrom(ORIGIN, FIRST_PUSHES, true, 2 * outerDepth);
  if (!isSettled()) pushOutFrom(ORIGIN, FIRST_PUSHES, false, 2 * bestMove.depth);
  if (bestMove.depth <= enough && bestMove.depth < outerDepth) return;
  widen(size);
  if (bestMove.depth == Infinity || isSettled()) return;
  // Nothing has beaten the move out of the hulls, so see how far that slides back in.
  if (bestMove.depth == outerDepth && isFree(sample.scale(bestMove, PROMISING * outerDepth))) {
    descendFrom(sample);
  }
  scatter();
}
