/** @import { Timer } from '../types.js' */

/** Long enough for V8 to reach its top tier, in JavaScript and in WebAssembly. */
const WARM_UP_MS = 100;
/** A quick job is repeated to fill a turn, so that refilling the caches is a small part of it. */
const TURN_MS = 25;
const MIN_ROUNDS = 3;

/**
 * @param {() => void} pass
 * @returns {Timer}
 */
export function timerOf(pass) {
  return (passes) => {
    const start = performance.now();
    for (let i = 0; i < passes; i++) pass();
    return performance.now() - start;
  };
}

/** @param {number[]} values */
function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * @param {Timer} timer
 * @returns {Promise<number>} How many passes fill a turn.
 */
async function warmUp(timer) {
  let [passes, spent] = [1, 0];
  for (;;) {
    const ms = await timer(passes);
    spent += ms;
    // Only a whole turn is trusted: on a browser's coarse clock, one pass can read 0.
    if (ms < TURN_MS) passes *= 2;
    else if (spent >= WARM_UP_MS) return Math.ceil((passes * TURN_MS) / ms);
  }
}

/**
 * Gives the timers turns in rotation, so that the machine's changes of pace fall on all alike.
 * @param {Timer[]} timers
 * @param {number} seconds Rounds go on for this long.
 * @returns {Promise<number[]>} For each timer, the median over rounds of a pass's milliseconds.
 */
export async function race(timers, seconds) {
  const lanes = [];
  for (const timer of timers) {
    lanes.push({ timer, passes: await warmUp(timer), samples: /** @type {number[]} */ ([]) });
  }
  const end = performance.now() + 1000 * seconds;
  for (let round = 0; round < MIN_ROUNDS || performance.now() < end; round++) {
    for (const { timer, passes, samples } of lanes) samples.push((await timer(passes)) / passes);
  }
  return lanes.map(({ samples }) => median(samples));
}
