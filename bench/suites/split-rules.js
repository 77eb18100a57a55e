// The choices behind the 18-DOP trees, measured through switches that the package does not have.
import { buildAblations } from '../../scripts/kernel/ablations.js';
import { race, timerOf } from '../measure/race.js';
import {
  figure,
  geometricMean,
  printParagraph,
  printTable,
  startRegion,
  whole,
} from '../measure/report.js';
import { nearMisses, randomPoses } from '../scenes/workloads.js';

/** @import { Geometry, Run, Scene, Workload } from '../types.js' */
/** @typedef {ReturnType<typeof triangleMesh>} TriangleMesh */
/** @typedef {'cd' | 'dop18'} DopHierarchy */
/** @typedef {{ a: TriangleMesh, b: TriangleMesh, hierarchy: DopHierarchy }} Trees */

const library = await buildAblations({ optimise: true });
const { countTestsDuring, intersects, triangleMesh, trianglePairs } = library;

const RULES = library.SPLIT_RULE_NAMES.map(
  (name) => name[0].toUpperCase() + name.slice(1).replaceAll('-', ' '),
);

const JOBS = [
  { name: 'Random', makeWorkload: randomPoses, poses: 2000, query: intersects },
  { name: 'Near', makeWorkload: nearMisses, poses: 300, query: intersects },
  { name: 'Pairs', makeWorkload: randomPoses, poses: 100, query: trianglePairs },
];

/** This suite has some fifty races, so each gets less than the usual time. */
const TIME_SHARE = 0.5;

export const title = 'Split rules and convex patches';

/**
 * @param {Geometry} geometry
 * @param {DopHierarchy} hierarchy
 * @param {number} [rule] The default, if left out.
 */
function build(geometry, hierarchy, rule) {
  const mesh = triangleMesh({ ...geometry, solid: false });
  if (rule === undefined) return mesh.prepare(hierarchy);
  const previous = library.swapSplitRule(rule);
  try {
    return mesh.prepare(hierarchy);
  } finally {
    library.swapSplitRule(previous);
  }
}

/**
 * @param {Scene} scene
 * @param {DopHierarchy} hierarchy
 * @param {number} [rule]
 * @returns {Trees}
 */
function treesOf(scene, hierarchy, rule) {
  const a = build(scene.a, hierarchy, rule);
  return { a, b: scene.b === scene.a ? a : build(scene.b, hierarchy, rule), hierarchy };
}

/** @param {Trees} trees */
function dispose({ a, b }) {
  for (const mesh of new Set([a, b])) mesh.dispose();
}

/**
 * @param {typeof intersects | typeof trianglePairs} query
 * @param {Trees} trees
 * @param {Workload} workload
 */
function passOf(query, { a, b, hierarchy }, { posesA, posesB }) {
  const options = { hierarchy };
  return () => {
    for (let i = 0; i < posesA.length; i++) query(a, posesA[i], b, posesB[i], options);
  };
}

/**
 * @param {Run} run
 * @param {DopHierarchy} hierarchy
 * @param {Workload[][]} workloads For each scene, one for each job.
 */
async function compareRules(run, hierarchy, workloads) {
  /** @type {Record<string, number[][]>} For each column and scene, a value for each rule. */
  const columns = {};
  /** @type {(heading: string, values: number[]) => void} */
  const record = (heading, values) => void (columns[heading] ??= []).push(values);

  for (const ofScene of workloads) {
    const { scene } = ofScene[0];
    const trees = RULES.map((_, rule) => treesOf(scene, hierarchy, rule));
    for (const [job, { name, query }] of JOBS.entries()) {
      const poses = ofScene[job].posesA.length;
      const passes = trees.map((pair) => passOf(query, pair, ofScene[job]));
      const passMs = await race(passes.map(timerOf), run.seconds * TIME_SHARE);
      record(
        `${name}, µs`,
        passMs.map((ms) => (1000 * ms) / poses),
      );
      record(
        `${name}, volume tests`,
        passes.map((pass) => countTestsDuring(pass).volumeTests / poses),
      );
    }
    trees.forEach(dispose);
    const builds = RULES.map((_, rule) => timerOf(() => build(scene.a, hierarchy, rule).dispose()));
    record('Build, ms', await race(builds, run.seconds * TIME_SHARE));
  }

  printParagraph(`\`'${hierarchy}'\`, geometric means over the scenes:`);
  printTable(
    RULES.map((name, rule) => {
      const cells = Object.entries(columns).map(([heading, byScene]) => [
        heading,
        figure(geometricMean(byScene.map((values) => values[rule]))),
      ]);
      return { Rule: name, ...Object.fromEntries(cells) };
    }),
  );
}

/** @param {() => void} pass */
const withoutConvexity = (pass) => () => {
  library.setUsesConvexity(0);
  try {
    pass();
  } finally {
    library.setUsesConvexity(1);
  }
};

/**
 * @param {Run} run
 * @param {Workload[][]} workloads
 */
async function compareConvexity(run, workloads) {
  const rows = [];
  for (const ofScene of workloads) {
    const { scene } = ofScene[0];
    const trees = treesOf(scene, 'cd');
    for (const [job, { name, query }] of JOBS.entries()) {
      const pass = passOf(query, trees, ofScene[job]);
      const passes = [withoutConvexity(pass), pass];
      const { triangleTests, edgeTests: convex, savedByConvexity } = countTestsDuring(pass);
      const plain = convex + savedByConvexity;
      const [plainMs, convexMs] = await race(passes.map(timerOf), run.seconds * TIME_SHARE);
      rows.push({
        Scene: scene.name,
        Workload: name,
        'Pairs in patches': whole(triangleTests),
        'Left by own planes': whole(plain),
        'Left by convexity': whole(convex),
        Saved: `${whole(plain && 100 * (1 - convex / plain))}%`,
        'Time ratio': figure(convexMs / plainMs),
      });
    }
    dispose(trees);
  }
  startRegion('convexity');
  printTable(rows);
}

/** @param {Run} run */
export async function measure(run) {
  const workloads = run
    .scenes()
    .map((scene) => JOBS.map(({ makeWorkload, poses }) => makeWorkload(scene, run.poses ?? poses)));
  await compareRules(run, 'cd', workloads);
  await compareRules(run, 'dop18', workloads);
  await compareConvexity(run, workloads);
}
