// One contest on one workload. This file and its imports also run in Chromium.
import { solidhitContestant } from '../peers/solidhit.js';
import { prefixOf } from '../scenes/workloads.js';
import { compareAnswers, countFound } from './answers.js';
import { race } from './race.js';
import { tune } from './tuning.js';

/** @import { Contestant, Outcome, Query, Referee, Setup, Workload } from '../types.js' */

/**
 * Each is loaded when first used. A peer has no setups for what it cannot do.
 * @type {Record<string, (query: Query, workload: Workload) => Promise<Setup[]>>}
 */
const WEB_PEERS = {
  'three-mesh-bvh': async (query, workload) =>
    (await import('../peers/three-mesh-bvh.js')).threeMeshBvhSetups(query, workload),
  Rapier: async (query, workload) =>
    query === 'pairs' ? [] : (await import('../peers/rapier-meshes.js')).rapierSetups(workload),
  'ammo.js': async (query, workload) =>
    (await import('../peers/ammo.js')).ammoSetups(query, workload),
};

export const WEB_PEER_NAMES = Object.keys(WEB_PEERS);

/**
 * Times solidhit beside a peer, if there is one, and compares their answers.
 * @param {Query} query
 * @param {Workload} workload
 * @param {number} seconds
 * @param {{ name: string, contestant: Contestant, setup?: string, referee?: Referee }} [peer]
 * @param {Contestant} [ours]
 * @returns {Promise<Outcome>}
 */
export async function runHeat(
  query,
  workload,
  seconds,
  peer,
  ours = solidhitContestant(query, workload),
) {
  const answers = await ours.answers();
  const poses = answers.length;
  const ms = await race(peer ? [ours.time, peer.contestant.time] : [ours.time], seconds);
  const [ourTime, time] = ms.map((each) => (1000 * each) / poses);
  const scene = workload.scene.name;
  const outcome = { scene, query, poses, found: countFound(answers), ours: ourTime };
  if (!peer) return outcome;

  const { name, contestant, setup, referee } = peer;
  const { count, lost, summary } = compareAnswers(
    answers,
    await contestant.answers(),
    name,
    referee,
  );
  const theirs = { time, disagreements: count, summary, setup, lost: referee && lost };
  return { ...outcome, theirs };
}

/**
 * The peer runs in its fastest setup, and both run as many poses as it gets through quickly.
 * @param {string} name
 * @param {Query} query
 * @param {Workload} workload
 * @param {number} seconds
 * @returns {Promise<Outcome | null>} Null if the peer cannot do this.
 */
export async function runWebHeat(name, query, workload, seconds) {
  const setups = await WEB_PEERS[name](query, workload);
  if (setups.length === 0) return null;
  const { contestant, description, poses } = tune(query, setups, workload.posesA.length);
  return runHeat(query, prefixOf(workload, poses), seconds, {
    name,
    contestant,
    setup: description,
  });
}
