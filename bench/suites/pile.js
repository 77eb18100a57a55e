import { race } from '../measure/race.js';
import {
  figure,
  printParagraph,
  printTable,
  printTarget,
  times,
  whole,
} from '../measure/report.js';
import { joltPile } from '../peers/jolt-pile.js';
import { rapierStage, solidhitStage } from '../peers/rigid-bodies.js';
import { PILE, surveyPile } from '../scenes/pile.js';
import { pileScene } from '../scenes/rigid-bodies.js';

/** @import { Placement } from '../scenes/pile.js' */
/** @import { Run } from '../types.js' */

/** Piles are chaotic, so only their statistics can agree. */
const HEIGHT_TOLERANCE = 0.1;
/** An overlap of a twentieth of a box can be seen. */
const VISIBLE_DEPTH = 0.05;

export const title = 'A pile of boxes';

/**
 * Only the steps are timed.
 * @param {typeof rapierStage} create
 */
function contestant(create) {
  const scene = pileScene();
  /** @type {Placement[]} */
  let last = [];
  /** @param {number} passes */
  const time = (passes) => {
    let spent = 0;
    for (let pass = 0; pass < passes; pass++) {
      const pile = create(scene);
      const start = performance.now();
      for (let i = 0; i < PILE.steps; i++) pile.step();
      spent += performance.now() - start;
      last = pile.placements().filter((_, i) => !scene.pieces[i].fixed);
      pile.dispose();
    }
    return spent;
  };
  return { time, outcome: () => surveyPile(last) };
}

/** @param {Run} run */
export async function measure({ seconds }) {
  const contestants = [solidhitStage, rapierStage].map(contestant);
  const ms = await race(
    contestants.map(({ time }) => time),
    seconds,
  );
  const outcomes = contestants.map(({ outcome }) => outcome());
  outcomes.push(surveyPile(await joltPile()));
  printTable(
    outcomes.map((outcome, i) => ({
      Library: ['solidhit', 'Rapier, SIMD', 'Jolt at 240 Hz'][i],
      [`${PILE.steps} steps, ms`]: i < ms.length ? figure(ms[i]) : 'not timed',
      'Through the floor': whole(outcome.lost),
      'Mean height': figure(outcome.meanHeight),
      'Highest box': figure(outcome.topHeight),
      'Mean overlap': outcome.meanDepth.toFixed(4),
      'Deepest overlap': outcome.greatestDepth.toFixed(4),
    })),
  );
  const [ours, theirs, referee] = outcomes;
  const ratio = ms[0] / ms[1];
  const isAlike =
    ours.lost === 0 &&
    Math.abs(ours.meanHeight / referee.meanHeight - 1) <= HEIGHT_TOLERANCE &&
    ours.greatestDepth <= Math.max(VISIBLE_DEPTH, 2 * theirs.greatestDepth);
  printParagraph(
    `solidhit takes ${times(ratio)} Rapier's time. Its pile ${isAlike ? 'is like' : '**differs** from'} Jolt's.`,
  );
  printTarget("no more than Rapier's time for a sound pile", ['pile'], new Map([['pile', ratio]]), {
    each: (value) => isAlike && value <= 1,
  });
}
