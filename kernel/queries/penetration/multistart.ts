// A short move that separates any two shapes. The shortest takes time of the order of n^6 to find,
// so this searches locally from the likely starts, and then from an even spread of shorter moves.
import { greater, ORIGIN, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { pushOutFrom, shortenFrom } from './local-search';
import { MoveSearch } from './move-search';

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
