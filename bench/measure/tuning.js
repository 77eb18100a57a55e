import { timerOf } from './race.js';

/** @import { Contestant, Query, Scene, Setup } from '../types.js' */

/** The first setup's trial lasts this long, and the others run the same poses. */
const TRIAL_MS = 50;
/** The poses that the best setup gets through in this time are the ones measured. */
const PREFIX_MS = 150;
const MIN_TRIAL_POSES = 6;
const MIN_POSES = 16;

/**
 * Whether to hand a peer B before A. That matters only if they differ.
 * @param {Scene} scene
 */
export const ordersOf = ({ a, b }) => (a === b ? [false] : [false, true]);

/**
 * Asks about poses in order, until they or the time run out.
 * @param {Setup} setup
 * @param {number} count
 * @param {number} limitMs
 */
function trial({ ask }, count, limitMs) {
  const start = performance.now();
  let done = 0;
  while (done < count && performance.now() - start < limitMs) ask(done++);
  return { done, ms: done < count ? Infinity : performance.now() - start };
}

/**
 * An even count, so that half of the random poses still collide.
 * @param {Setup} setup
 * @param {number} total
 * @param {number} ms
 * @param {number} least
 */
function posesWithin(setup, total, ms, least) {
  const { done } = trial(setup, total, ms);
  return Math.min(total, Math.max(least, done + (done % 2)));
}

/**
 * @param {Setup[]} setups
 * @param {number} total
 */
function fastestOf(setups, total) {
  let best = { setup: setups[0], ms: Infinity };
  if (setups.length === 1) return best.setup;
  const poses = posesWithin(setups[0], total, TRIAL_MS, MIN_TRIAL_POSES);
  // The first lap also warms up the compiler, so it alone would be unfair to the early setups.
  for (const setup of [...setups, ...setups]) {
    const { ms } = trial(setup, poses, best.ms);
    if (ms < best.ms) best = { setup, ms };
  }
  return best.setup;
}

/**
 * Tries each of a peer's setups on the first poses, and sizes the prefix to measure the fastest on.
 * @param {Query} query
 * @param {Setup[]} setups
 * @param {number} total The workload's poses.
 * @returns {{ contestant: Contestant, description: string, poses: number }}
 */
export function tune(query, setups, total) {
  const best = fastestOf(setups, total);
  const { ask, lastPairs, description } = best;
  const poses = posesWithin(best, total, PREFIX_MS, MIN_POSES);
  const contestant = {
    time: timerOf(() => {
      for (let pose = 0; pose < poses; pose++) ask(pose);
    }),
    answers: () =>
      Array.from({ length: poses }, (_, pose) => {
        const isHit = ask(pose);
        return query === 'pairs' && lastPairs ? lastPairs() : isHit;
      }),
  };
  return { contestant, description, poses };
}
