import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as current from '../../dist/index.js';
import { race, timerOf } from '../measure/race.js';
import {
  geometricMean,
  printAside,
  printTable,
  printVerdict,
  rangeOf,
  times,
  whole,
} from '../measure/report.js';
import { buildRelease, RELEASE } from '../peers/release.js';
import { freePoses, nearMisses, randomPoses } from '../scenes/workloads.js';

/** @import { Job } from '../measure/core-jobs.js' */
/** @import { Run } from '../types.js' */

const POSES = 300;
const MOST_SLOWDOWN = 1.05;
/** As a share of the answer. A cast's time is the least accurate of them. */
const AGREEMENT = 1e-6;

export const title = 'Beside the release';

/**
 * Each build gets its own copy of the jobs, so that V8 optimises them for that build alone.
 * @param {string} name
 * @returns {Promise<typeof import('../measure/core-jobs.js')>}
 */
const importJobs = (name) => import(`../measure/core-jobs.js?${name}`);

/**
 * @param {Job[]} jobs The working tree's, and the release's.
 * @param {number} seconds
 */
async function compare(jobs, seconds) {
  const [ours, theirs] = jobs.map(({ count }) => new Float64Array(count));
  const [ourMs, theirMs] = await race(
    [timerOf(() => jobs[0].pass(ours)), timerOf(() => jobs[1].pass(theirs))],
    seconds,
  );
  const differing = ours.filter(
    (own, i) => !(Math.abs(own - theirs[i]) <= AGREEMENT * Math.abs(own)),
  );
  return { ratio: ourMs / theirMs, disagreements: differing.length };
}

/** @param {Run} run */
export async function measure({ poses = POSES, scenes, seconds }) {
  const built = buildRelease();
  if ('missing' in built) return printAside(`The release is left out: ${built.missing}.`);
  const release = await import(pathToFileURL(join(built.dist, 'index.js')).href);
  const [ourJobs, theirJobs] = [await importJobs('current'), await importJobs('release')];

  /** @type {Map<string, { ratio: number, disagreements: number }[]>} */
  const results = new Map();
  /** @type {(ours: Record<string, Job>, theirs: Record<string, Job>) => Promise<void>} */
  const compareAll = async (ours, theirs) => {
    for (const [name, job] of Object.entries(ours)) {
      const result = await compare([job, theirs[name]], seconds);
      results.set(name, [...(results.get(name) ?? []), result]);
    }
  };
  for (const scene of scenes()) {
    const workloads = {
      random: randomPoses(scene, poses),
      near: nearMisses(scene, poses),
      free: freePoses(scene, POSES),
    };
    await compareAll(
      ourJobs.meshJobs(current, scene, workloads),
      theirJobs.meshJobs(release, scene, workloads),
    );
  }
  await compareAll(ourJobs.otherJobs(current), theirJobs.otherJobs(release));

  const rows = [...results].map(([name, all]) => {
    const ratios = all.map(({ ratio }) => ratio);
    const disagreements = all.reduce((sum, each) => sum + each.disagreements, 0);
    return { name, ratios, mean: geometricMean(ratios), disagreements };
  });
  printTable(
    rows.map(({ name, ratios, mean, disagreements }) => ({
      Workload: name,
      [`Time over ${RELEASE}'s`]: times(mean),
      Scenes: ratios.length > 1 ? rangeOf(ratios, times) : '',
      Disagreements: whole(disagreements),
    })),
  );
  const means = rows.map(({ mean }) => mean);
  printVerdict(
    "no workload takes over 1.05 times the release's time",
    rangeOf(means, times),
    Math.max(...means) <= MOST_SLOWDOWN,
  );
}
