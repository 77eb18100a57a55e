import { race, timerOf } from '../measure/race.js';
import {
  figure,
  geometricMean,
  printTable,
  printTarget,
  recordSpeedup,
  times,
  whole,
} from '../measure/report.js';
import { surfaceOf } from '../peers/solidhit.js';
import { STANDARD_SCENES } from '../scenes/catalogue.js';
import { freePoses } from '../scenes/workloads.js';
import { distance } from '../solidhit.js';

/** @import { Run, Workload } from '../types.js' */

const POSES = 300;
const TARGET = 8;
const LEAST_RATIO = 3;
/** Distances agree when they are this close, as a share of their size. */
const AGREEMENT = 1e-9;

export const title = 'Mesh distance';

/** @param {Workload} workload */
function solidhitDistances({ scene, posesA, posesB }) {
  const [a, b] = [surfaceOf(scene.a), surfaceOf(scene.b)];
  const out = distance(a, posesA[0], b, posesB[0]);
  /** @param {number} i */
  const query = (i) => distance(a, posesA[i], b, posesB[i], undefined, out).distance;
  return {
    answers: posesA.map((_, i) => query(i)),
    time: timerOf(() => {
      for (let i = 0; i < posesA.length; i++) query(i);
    }),
  };
}

/** @param {Run} run */
export async function measure({ fcl, poses = POSES, scenes, seconds }) {
  /** @type {Record<string, string>[]} */
  const rows = [];
  /** @type {Map<string, number>} */
  const ratios = new Map();
  for (const scene of scenes()) {
    const workload = freePoses(scene, poses);
    const ours = solidhitDistances(workload);
    const timers = [ours.time];
    if (fcl) {
      await fcl.setWorkload(workload);
      timers.push(async (passes) => (await fcl.send('time-distance', [passes]))[0]);
    }
    const [ourMs, theirMs] = await race(timers, seconds);
    const row = {
      Scene: scene.name,
      Poses: whole(poses),
      'solidhit, µs': figure((1000 * ourMs) / poses),
    };
    if (!fcl) {
      rows.push(row);
      continue;
    }
    const theirs = await fcl.send('list-distance');
    const differing = ours.answers.filter(
      (own, i) => !(Math.abs(own - theirs[i]) <= AGREEMENT * own),
    );
    ratios.set(scene.name, theirMs / ourMs);
    rows.push({
      ...row,
      'FCL, µs': figure((1000 * theirMs) / poses),
      Ratio: times(theirMs / ourMs),
      Disagreements: whole(differing.length),
    });
  }
  if (ratios.size > 1)
    rows.push({ Scene: 'Geometric mean', Ratio: times(geometricMean([...ratios.values()])) });
  printTable(rows);
  recordSpeedup('Distance', 'FCL', ratios);
  if (fcl) {
    printTarget(
      `${TARGET} times FCL's speed by the mean, no scene under ${LEAST_RATIO}`,
      STANDARD_SCENES,
      ratios,
      {
        each: (ratio) => ratio >= LEAST_RATIO,
        mean: (ratio) => ratio >= TARGET,
      },
    );
  }
}
