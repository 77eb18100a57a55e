import { race } from '../measure/race.js';
import {
  figure,
  printParagraph,
  printTable,
  printTarget,
  times,
  whole,
} from '../measure/report.js';
import { rapierPile } from '../peers/rapier-pile.js';
import { fallingBoxes, PILE, surveyPile } from '../scenes/pile.js';
import { box, Simulation } from '../solidhit.js';

/** @import { Placement } from '../scenes/pile.js' */
/** @import { Run } from '../types.js' */

/** Piles are chaotic, so only their statistics can agree. */
const HEIGHT_TOLERANCE = 0.15;
/** An overlap of a twentieth of a box can be seen. */
const VISIBLE_DEPTH = 0.05;

export const title = 'A pile of boxes';

/** @param {Placement[]} boxes */
function solidhitPile(boxes) {
  const { half, friction, floor } = PILE;
  const simulation = new Simulation();
  const shape = box({ halfExtents: [half, half, half] });
  const pose = { position: floor.position };
  simulation.addBody({
    shape: box({ halfExtents: floor.halfExtents }),
    pose,
    type: 'fixed',
    friction,
  });
  const bodies = boxes.map((pose) => simulation.addBody({ shape, pose, friction, restitution: 0 }));
  return {
    step: () => simulation.step(PILE.seconds),
    placements: () =>
      bodies.map(({ position, rotation }) => ({
        position: { ...position },
        rotation: { ...rotation },
      })),
    dispose: () => simulation.dispose(),
  };
}

/**
 * Only the steps are timed.
 * @param {typeof rapierPile} create
 */
function contestant(create) {
  const boxes = fallingBoxes();
  let last = boxes;
  /** @param {number} passes */
  const time = (passes) => {
    let spent = 0;
    for (let pass = 0; pass < passes; pass++) {
      const pile = create(boxes);
      const start = performance.now();
      for (let i = 0; i < PILE.steps; i++) pile.step();
      spent += performance.now() - start;
      last = pile.placements();
      pile.dispose();
    }
    return spent;
  };
  return { time, outcome: () => surveyPile(last) };
}

/** @param {Run} run */
export async function measure({ seconds }) {
  const contestants = [solidhitPile, rapierPile].map(contestant);
  const ms = await race(
    contestants.map(({ time }) => time),
    seconds,
  );
  const outcomes = contestants.map(({ outcome }) => outcome());
  printTable(
    outcomes.map((outcome, i) => ({
      Library: ['solidhit', 'Rapier, SIMD'][i],
      [`${PILE.steps} steps, ms`]: figure(ms[i]),
      'Through the floor': whole(outcome.lost),
      'Mean height': figure(outcome.meanHeight),
      'Highest box': figure(outcome.topHeight),
      'Mean overlap': outcome.meanDepth.toFixed(4),
      'Deepest overlap': outcome.greatestDepth.toFixed(4),
    })),
  );
  const [ours, theirs] = outcomes;
  const ratio = ms[0] / ms[1];
  const isAlike =
    ours.lost === 0 &&
    Math.abs(ours.meanHeight / theirs.meanHeight - 1) <= HEIGHT_TOLERANCE &&
    ours.greatestDepth <= Math.max(VISIBLE_DEPTH, 2 * theirs.greatestDepth);
  printParagraph(
    `solidhit takes ${times(ratio)} Rapier's time. The piles ${isAlike ? 'are alike' : '**differ**'}.`,
  );
  printTarget("at most twice Rapier's time for a like pile", ['pile'], new Map([['pile', ratio]]), {
    each: (value) => isAlike && value <= 2,
  });
}
