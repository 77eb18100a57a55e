import { race, timerOf } from '../measure/race.js';
import { figure, printParagraph, printTable, printTarget, times } from '../measure/report.js';
import { joltHullContestant } from '../peers/jolt-hulls.js';
import { hullPath, randomHullPoses } from '../scenes/hulls.js';
import { convexHull, distance, PairCache, penetration } from '../solidhit.js';

/** @import { HullQuery, HullWorkload } from '../scenes/hulls.js' */
/** @import { Run } from '../types.js' */

const POSES = 1000;
/** @type {HullQuery[]} */
const QUERIES = ['distance', 'penetration'];
const PEER_SIZES = [32, 256];
const PATH_SIZES = [32, 256, 1024];

/** Jolt works in float32 and stops at a tolerance of 1e-4. The hulls' radius is about 1. */
const AGREEMENT = 1e-3;

export const title = 'Hull against hull';

/**
 * @param {HullWorkload} workload
 * @param {{ cache?: PairCache }} options
 */
function solidhitContestant({ query, points, posesA, posesB }, options) {
  const hull = convexHull({ points });
  const separation = distance(hull, null, hull, null);
  const move = penetration(hull, null, hull, null) ?? undefined;
  const lengths = new Float64Array(posesA.length);
  const measureDistances = () => {
    for (let i = 0; i < lengths.length; i++) {
      lengths[i] = distance(hull, posesA[i], hull, posesB[i], options, separation).distance;
    }
  };
  const measureDepths = () => {
    for (let i = 0; i < lengths.length; i++) {
      lengths[i] = penetration(hull, posesA[i], hull, posesB[i], options, move)?.depth ?? NaN;
    }
  };
  return { time: timerOf(query === 'distance' ? measureDistances : measureDepths), lengths };
}

/**
 * @param {Float64Array} ours
 * @param {Float64Array} theirs
 */
function compare(ours, theirs) {
  const errors = ours.map((length, i) => Math.abs(length - theirs[i]));
  return {
    disagreements: errors.filter((error) => !(error <= AGREEMENT)).length,
    largest: Math.max(...errors).toExponential(1),
  };
}

/**
 * @param {Run} run
 * @param {number} poses
 */
async function raceJolt(run, poses) {
  const rows = [];
  /** @type {Map<string, number>} */
  const ratios = new Map();
  for (const query of QUERIES) {
    for (const size of PEER_SIZES) {
      const workload = randomHullPoses(query, size, poses);
      const ours = solidhitContestant(workload, {});
      const jolt = run.jolt ? await joltHullContestant(workload) : null;
      const [ms, joltMs] = await race(jolt ? [ours.time, jolt.time] : [ours.time], run.seconds);
      /** @type {Record<string, string>} */
      const row = {
        Query: query,
        Vertices: `${size}`,
        'solidhit, µs': figure((1000 * ms) / poses),
      };
      rows.push(row);
      if (!jolt) continue;
      const { disagreements, largest } = compare(ours.lengths, jolt.lengths);
      ratios.set(`${query} at ${size}`, joltMs / ms);
      row['Jolt, µs'] = figure((1000 * joltMs) / poses);
      row.Ratio = times(joltMs / ms);
      row.Disagreements = `${disagreements}`;
      row['Largest difference'] = largest;
    }
  }
  printParagraph('Random poses, without a cache:');
  printTable(rows);
  const casesAt = (/** @type {number} */ size) => QUERIES.map((query) => `${query} at ${size}`);
  printTarget('1.3 times the speed of Jolt at 32 vertices', casesAt(32), ratios, {
    each: (ratio) => ratio >= 1.3,
  });
  printTarget('no slower than Jolt at 256', casesAt(256), ratios, { each: (ratio) => ratio >= 1 });
}

/**
 * @param {Run} run
 * @param {number} poses
 */
async function raceSizes(run, poses) {
  const rows = [];
  /** @type {Map<string, number>} */
  const growths = new Map();
  for (const query of QUERIES) {
    const paths = PATH_SIZES.map((size) => hullPath(query, size, poses));
    const cached = paths.map((path) => solidhitContestant(path, { cache: new PairCache() }));
    const cold = paths.map((path) => solidhitContestant(path, {}));
    const ms = await race(
      [...cached, ...cold].map(({ time }) => time),
      run.seconds,
    );
    growths.set(query, ms[PATH_SIZES.length - 1] / ms[0]);
    rows.push(
      ...PATH_SIZES.map((size, i) => ({
        Query: query,
        Vertices: `${size}`,
        'No cache, µs': figure((1000 * ms[PATH_SIZES.length + i]) / poses),
        'Cache, µs': figure((1000 * ms[i]) / poses),
        'Against 32': times(ms[i] / ms[0]),
        'Largest difference': compare(cached[i].lengths, cold[i].lengths).largest,
      })),
    );
  }
  printParagraph('A coherent path:');
  printTable(rows);
  printTarget('with a cache, 1,024 vertices cost under twice what 32 do', QUERIES, growths, {
    each: (growth) => growth < 2,
  });
}

/** @param {Run} run */
export async function measure(run) {
  await raceJolt(run, run.poses ?? POSES);
  await raceSizes(run, run.poses ?? POSES);
}
