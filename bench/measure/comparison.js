import { fclContestant } from '../peers/fcl/client.js';
import { STANDARD_SCENES } from '../scenes/catalogue.js';
import { runHeat, runWebHeat } from './heat.js';
import {
  figure,
  geometricMean,
  markdownTable,
  printAside,
  printTable,
  printTarget,
  recordSpeedup,
  times,
  whole,
} from './report.js';

/** @import { Contestant, Outcome, Query, Referee, Run, Workload } from '../types.js' */

/** The least ratios to FCL, for a workload that has no target of its own. */
const FCL_TARGET = { mean: 10, each: 6 };
const MEAN = 'Geometric mean';

/**
 * @param {Outcome[]} outcomes
 * @returns {Map<string, number>} By scene, the peer's time over ours.
 */
const ratiosOf = (outcomes) =>
  new Map(
    outcomes.flatMap(({ scene, ours, theirs }) => (theirs ? [[scene, theirs.time / ours]] : [])),
  );

/**
 * @param {string} peer
 * @param {Outcome[]} outcomes
 */
function rowsOf(peer, outcomes) {
  /** @type {Record<string, string>[]} */
  const rows = outcomes.map(({ scene, query, poses, found, ours, theirs }) => ({
    Scene: scene,
    Poses: whole(poses),
    [query === 'pairs' ? 'Pairs' : 'Hits']: whole(found),
    'solidhit, µs': figure(ours),
    ...(theirs && {
      [`${peer}, µs`]: figure(theirs.time),
      Ratio: times(theirs.time / ours),
      Disagreements: whole(theirs.disagreements),
      ...(theirs.lost !== undefined && { 'solidhit wrong': whole(theirs.lost) }),
      ...(theirs.setup && { 'Fastest setup': theirs.setup }),
    }),
  }));
  const ratios = [...ratiosOf(outcomes).values()];
  if (ratios.length > 1) rows.push({ Scene: MEAN, Ratio: times(geometricMean(ratios)) });
  return rows;
}

/** @param {Outcome[]} outcomes */
function printDisagreements(outcomes) {
  const lines = outcomes.flatMap(({ scene, theirs }) =>
    theirs?.disagreements ? [`- ${scene}: ${theirs.summary}`] : [],
  );
  if (lines.length > 0) printAside(lines.join('\n'));
}

/**
 * Prints a row for each workload. Without FCL, the rows hold solidhit's times alone.
 * @param {Run} run
 * @param {Query} query
 * @param {Workload[]} workloads
 * @param {(workload: Workload) => Referee} [refereeOf]
 * @param {(workload: Workload) => Contestant} [oursOf] Default: single calls.
 */
export async function compareWithFcl({ fcl, seconds }, query, workloads, refereeOf, oursOf) {
  const outcomes = [];
  for (const workload of workloads) {
    const contestant = fcl && (await fclContestant(fcl, query, workload));
    const peer = contestant
      ? { name: 'FCL', contestant, referee: refereeOf?.(workload) }
      : undefined;
    outcomes.push(await runHeat(query, workload, seconds, peer, oursOf?.(workload)));
  }
  printTable(rowsOf('FCL', outcomes));
  printDisagreements(outcomes);
  return ratiosOf(outcomes);
}

/**
 * A row for each scene, and the peers side by side.
 * @param {Map<string, Outcome[]>} byPeer
 * @param {string[]} scenes
 */
function summaryOf(byPeer, scenes) {
  const peers = [...byPeer];
  /** @type {Record<string, string>[]} */
  const rows = scenes.map((name) => {
    const heats = peers.map(([, outcomes]) => outcomes.find(({ scene }) => scene === name));
    /** @param {(heat: Outcome) => number} countOf */
    const each = (countOf) => heats.map((heat) => (heat ? whole(countOf(heat)) : '-')).join(' / ');
    const ratios = heats.map((heat, i) => [
      `Over ${peers[i][0]}`,
      heat?.theirs ? times(heat.theirs.time / heat.ours) : '',
    ]);
    return {
      Scene: name,
      ...Object.fromEntries(ratios),
      Poses: each(({ poses }) => poses),
      Disagreements: each(({ theirs }) => theirs?.disagreements ?? 0),
    };
  });
  const means = peers.map(([peer, outcomes]) => [
    `Over ${peer}`,
    times(geometricMean([...ratiosOf(outcomes).values()])),
  ]);
  return scenes.length > 1 ? [...rows, { Scene: MEAN, ...Object.fromEntries(means) }] : rows;
}

/**
 * Prints each peer's details as asides, then one table of them all.
 * @param {string[]} peers
 * @param {string[]} scenes
 * @param {(peer: string, sceneIndex: number) => Promise<Outcome | null>} heatOf
 */
export async function compareWithWebPeers(peers, scenes, heatOf) {
  /** @type {Map<string, Outcome[]>} */
  const byPeer = new Map();
  for (const peer of peers) {
    const outcomes = [];
    for (const index of scenes.keys()) {
      const outcome = await heatOf(peer, index);
      if (outcome) outcomes.push(outcome);
    }
    if (outcomes.length === 0) continue;
    byPeer.set(peer, outcomes);
    printAside(markdownTable(rowsOf(peer, outcomes)));
    printDisagreements(outcomes);
  }
  if (byPeer.size > 0) printTable(summaryOf(byPeer, scenes));
  return byPeer;
}

/**
 * Compares one of the headline workloads with every chosen peer.
 * @param {Run} run
 * @param {import('../scenes/headline.js').Headline} headline
 */
export async function compareHeadline(run, { name, query, workloadOf }, target = FCL_TARGET) {
  const workloads = run.scenes().map((scene) => workloadOf(scene, run.poses));
  const ratios = await compareWithFcl(run, query, workloads);
  recordSpeedup(name, 'FCL', ratios);
  const { mean, each } = target;
  printTarget(
    `${mean} times FCL's speed by the mean, no scene under ${each}`,
    STANDARD_SCENES,
    ratios,
    {
      mean: (ratio) => ratio >= mean,
      each: (ratio) => ratio >= each,
    },
  );
  const byPeer = await compareWithWebPeers(
    run.webPeers,
    workloads.map(({ scene }) => scene.name),
    (peer, index) => runWebHeat(peer, query, workloads[index], run.seconds / 2),
  );
  for (const [peer, outcomes] of byPeer) recordSpeedup(name, peer, ratiosOf(outcomes));
}
