import { race, timerOf } from '../measure/race.js';
import { figure, printAside, printTable, printTarget, times, whole } from '../measure/report.js';
import { readProblems } from '../scenes/planning.js';
import { hasRobot, randomConfigurations, readRobotFiles } from '../scenes/robots.js';
import { loadRobot, planPath } from '../solidhit.js';

/** @import { Robot, World } from '../solidhit.js' */
/** @import { Run } from '../types.js' */
/** @typedef {{ from: number[], to: number[], world: World }} Edge */
/** @typedef {ReturnType<typeof readProblems>} Problems */

const SEEDS = 5;
const STEPS_A_RADIAN = 32;
const DRAWS_A_SCENE = 10;
const SHORT_EDGE = 0.25;

export const title = 'Planning';

/** @param {Edge} edge */
const lengthOf = ({ from, to }) => Math.hypot(...from.map((value, i) => to[i] - value));

/**
 * @param {Edge} edge
 * @param {number} time
 */
const along = ({ from, to }, time) => from.map((value, i) => value + (to[i] - value) * time);

/** @param {number[]} values */
const medianOf = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * @param {Robot} robot
 * @param {Problems} problems
 */
function planAll(robot, problems) {
  return problems.flatMap(({ scenario, start, goal, world }) =>
    Array.from({ length: SEEDS }, (_, seed) => {
      const began = performance.now();
      const path = planPath(robot, start, goal, { world, seed });
      return { scenario, seed, world, path, ms: performance.now() - began };
    }),
  );
}

/**
 * Free edges between random configurations, cut down to a length.
 * @param {Robot} robot
 * @param {Problems} problems
 * @param {number} longest
 */
function randomEdges(robot, problems, longest) {
  const qs = randomConfigurations(robot.joints, 2 * DRAWS_A_SCENE * problems.length);
  return Array.from({ length: qs.length / 2 }, (_, i) => {
    const edge = {
      from: [...qs[2 * i]],
      to: [...qs[2 * i + 1]],
      world: problems[i % problems.length].world,
    };
    return { ...edge, to: along(edge, Math.min(1, longest / lengthOf(edge))) };
  }).filter(({ from, to, world }) => robot.castMotion(from, to, { world }) === null);
}

/**
 * @param {Robot} robot
 * @param {Edge[]} edges
 * @param {number} seconds
 */
async function raceEdges(robot, edges, seconds) {
  const samples = edges.map((edge) => {
    const count = Math.ceil(STEPS_A_RADIAN * lengthOf(edge));
    return Array.from({ length: count }, (_, i) => Float64Array.from(along(edge, (i + 1) / count)));
  });
  const batches = samples.map((qs) => Float64Array.from(qs.flatMap((q) => [...q])));
  const options = edges.map(({ world }) => ({ world }));
  const ways = [
    () => edges.filter(({ from, to }, i) => robot.castMotion(from, to, options[i])),
    () => samples.filter((qs, i) => qs.some((q) => robot.collides(q, options[i]))),
    () => batches.filter((qs, i) => robot.collidesMany(qs, options[i]).includes(1)),
  ];
  const ms = await race(ways.map(timerOf), seconds);
  const disagreements = ways.reduce((sum, hits) => sum + hits().length, 0);
  return { micros: ms.map((time) => (1000 * time) / edges.length), disagreements };
}

/** @param {ReturnType<typeof planAll>} plans */
function printPlans(plans) {
  const scenarios = [...new Set(plans.map(({ scenario }) => scenario)), 'All'];
  printTable(
    scenarios.map((name) => {
      const own = plans.filter(({ scenario }) => name === 'All' || name === scenario);
      const ms = own.map((plan) => plan.ms);
      return {
        Scenario: name,
        Solved: `${own.filter(({ path }) => path).length} of ${own.length}`,
        'Median, ms': figure(medianOf(ms)),
        'Worst, ms': figure(Math.max(...ms)),
      };
    }),
  );
  const median = plans.every(({ path }) => path) ? medianOf(plans.map(({ ms }) => ms)) : Infinity;
  printTarget(
    'every problem solved, in a median of 1 ms',
    ['Panda'],
    new Map([['Panda', median]]),
    {
      each: (ms) => ms <= 1,
      format: (ms) => `${figure(ms)} ms`,
    },
  );
}

/** @param {Run} run */
export async function measure({ seconds }) {
  if (!hasRobot('panda_mbm')) {
    printAside('The planning problems were not found (SOLIDHIT_DATA names their folder).');
    return;
  }
  const { urdf, srdf, readFile } = readRobotFiles('panda_mbm');
  const robot = await loadRobot(urdf, { srdf, readFile });
  const problems = readProblems();
  // The first pass warms the compiler.
  planAll(robot, problems);
  const plans = planAll(robot, problems);
  printPlans(plans);

  const kinds = {
    'Of planned paths': plans.flatMap(({ path, seed, world }) =>
      path && seed === 0 ? path.slice(1).map((to, i) => ({ from: path[i], to, world })) : [],
    ),
    Random: randomEdges(robot, problems, Infinity),
    'Random and short': randomEdges(robot, problems, SHORT_EDGE),
  };
  const rows = [];
  const ratios = new Map();
  for (const [kind, edges] of Object.entries(kinds)) {
    const { micros, disagreements } = await raceEdges(robot, edges, seconds);
    ratios.set(kind, micros[0] / Math.min(micros[1], micros[2]));
    rows.push({
      'Free edges': kind,
      'Median length, rad': figure(medianOf(edges.map(lengthOf))),
      '`castMotion`, µs': figure(micros[0]),
      '`collides`, µs': figure(micros[1]),
      '`collidesMany`, µs': figure(micros[2]),
      'Over the quicker': times(ratios.get(kind)),
      Disagreements: whole(disagreements),
    });
  }
  printTable(rows);
  const target = `\`castMotion\` in at most the time of ${STEPS_A_RADIAN} samples a radian`;
  printTarget(target, Object.keys(kinds), ratios, { each: (ratio) => ratio <= 1 });
  for (const { world } of problems) world.dispose();
  robot.dispose();
}
