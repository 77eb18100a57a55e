import { fclContestant } from '../peers/fcl/client.js';
import { solidhitContestant } from '../peers/solidhit.js';
import { threeMeshBvhContestant, tuneThreeMeshBvh } from '../peers/three-mesh-bvh.js';
import { STANDARD_SCENES } from '../scenes/catalogue.js';
import { prefixOf } from '../scenes/workloads.js';
import { compareAnswers, countFound } from './answers.js';
import { race } from './race.js';
import {
  figure,
  geometricMean,
  printParagraph,
  printTable,
  printTarget,
  times,
  whole,
} from './report.js';

/** @import { Contestant, Query, Referee, Run, Workload } from '../types.js' */

/**
 * @typedef {object} Heat Two libraries on the same poses.
 * @property {Workload} workload
 * @property {Contestant} ours
 * @property {Contestant} [theirs]
 * @property {string} [setup] How the peer was configured, if that varies.
 * @property {Referee} [referee]
 */

/**
 * Races solidhit against one peer, a table row for each heat.
 * @param {Run} run
 * @param {string} peer
 * @param {Workload[]} workloads
 * @param {(workload: Workload) => Heat | Promise<Heat>} heatOf
 * @returns {Promise<Map<string, number>>} By scene, the peer's time over ours.
 */
export async function compareWith(run, peer, workloads, heatOf) {
  /** @type {Record<string, string>[]} */
  const rows = [];
  const disagreements = [];
  /** @type {Map<string, number>} */
  const ratios = new Map();
  for (const offered of workloads) {
    const { workload, ours, theirs, setup, referee } = await heatOf(offered);
    const { name } = workload.scene;
    const poses = workload.posesA.length;
    const answers = await ours.answers();
    const [ourMs, theirMs] = await race(
      theirs ? [ours.time, theirs.time] : [ours.time],
      run.seconds,
    );
    /** @type {Record<string, string>} */
    const row = {
      Scene: name,
      Poses: whole(poses),
      [typeof answers[0] === 'boolean' ? 'Hits' : 'Pairs']: whole(countFound(answers)),
      'solidhit, µs': figure((1000 * ourMs) / poses),
    };
    rows.push(row);
    if (!theirs) continue;

    const { count, lost, summary } = compareAnswers(answers, await theirs.answers(), peer, referee);
    if (count > 0 && (!referee || lost > 0)) disagreements.push(`- ${name}: ${summary}`);
    ratios.set(name, theirMs / ourMs);
    row[`${peer}, µs`] = figure((1000 * theirMs) / poses);
    row.Ratio = times(theirMs / ourMs);
    row.Disagreements = whole(count);
    if (referee) row['solidhit wrong'] = whole(lost);
    if (setup) row['Fastest setup'] = setup;
  }
  if (ratios.size > 1) {
    rows.push({ Scene: 'Geometric mean', Ratio: times(geometricMean([...ratios.values()])) });
  }
  printTable(rows);
  if (disagreements.length > 0) printParagraph(disagreements.join('\n'));
  return ratios;
}

/**
 * Compares a collision query with each chosen peer.
 * @param {Run} run
 * @param {Query} query
 * @param {Workload[]} workloads
 * @param {{ mean: number, each: number }} [target] The least ratios to FCL.
 */
export async function compareCollisions(run, query, workloads, target) {
  const { fcl } = run;
  const ratios = await compareWith(run, 'FCL', workloads, async (workload) => ({
    workload,
    ours: solidhitContestant(query, workload),
    theirs: fcl ? await fclContestant(fcl, query, workload) : undefined,
  }));
  if (target && fcl) {
    printTarget(
      `${target.mean} times FCL's speed and no scene under ${target.each}`,
      STANDARD_SCENES,
      ratios,
      { mean: (ratio) => ratio >= target.mean, each: (ratio) => ratio >= target.each },
    );
  }
  if (!run.threeMeshBvh) return;
  await compareWith(run, 'three-mesh-bvh', workloads, (workload) => {
    const { setup, description, poses } = tuneThreeMeshBvh(query, workload);
    const prefix = prefixOf(workload, poses);
    return {
      workload: prefix,
      ours: solidhitContestant(query, prefix),
      theirs: threeMeshBvhContestant(query, prefix, setup),
      setup: description,
    };
  });
}

/** For random poses, near misses and all pairs alike. */
export const FCL_TARGET = { mean: 5, each: 3 };
