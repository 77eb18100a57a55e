import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { WEB_PEER_NAMES } from './measure/heat.js';
import { collect, printAside, whole } from './measure/report.js';
import { Fcl } from './peers/fcl/client.js';
import { compileFcl } from './peers/fcl/compile.js';
import { targetsTable, updateDocs } from './publish/docs.js';
import {
  BUILT_IN_SCENES,
  hasScene,
  loadScene,
  STAND_IN_SCENES,
  STANDARD_SCENES,
} from './scenes/catalogue.js';

/** @import { Results } from './publish/docs.js' */
/** @import { Run, Suite } from './types.js' */

/**
 * Files in suites/, in running order. `release` is first, so that the compiler has seen the same poses
 * in both builds. The last two would disturb the others: `garbage` shows it every form of pose, and
 * `scaling` fills the memory.
 */
const SUITES = [
  'release',
  'random',
  'near',
  'pairs',
  'path',
  'hard',
  'chromium',
  'report',
  'solid',
  'rays',
  'picking',
  'selection',
  'distance',
  'hulls',
  'casts',
  'contacts',
  'robots',
  'planning',
  'build',
  'memory',
  'worst-shapes',
  'hierarchies',
  'refit',
  'self-intersections',
  'serialize',
  'broad-phase-kinds',
  'world',
  'characters',
  'cliffs',
  'compound',
  'clouds',
  'terrain',
  'tails',
  'pile',
  'rigid-bodies',
  'split-rules',
  'decompose',
  'assembly',
  'broad-phase',
  'garbage',
  'scaling',
];
const PEERS = ['fcl', 'three-mesh-bvh', 'rapier', 'ammo.js', 'jolt', 'embree', 'pinocchio'];
const PEER_PACKAGES = [
  'three-mesh-bvh',
  '@dimforge/rapier3d-simd-compat',
  'ammojs-typed',
  'jolt-physics',
  'box-intersect',
];
const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** @param {string} text */
function parsePoses(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(text);
}

/** @param {string} text */
function parseSeconds(text) {
  if (!/^\d*\.?\d+$/.test(text)) throw new InvalidArgumentError('Give a number, 0 or more.');
  return Number(text);
}

/**
 * @param {string} name
 * @param {string[]} earlier
 */
function parseScene(name, earlier = []) {
  if (hasScene(name)) return [...earlier, name];
  throw new InvalidArgumentError(
    `Name a mesh in the data folder (SOLIDHIT_DATA), or one of ${BUILT_IN_SCENES.join(', ')}.`,
  );
}

function defaultScenes() {
  if (STANDARD_SCENES.every(hasScene)) return STANDARD_SCENES;
  printAside(
    'The standard meshes were not found (SOLIDHIT_DATA names their folder), so stanford-dragon and generated scenes stand in.',
  );
  return STAND_IN_SCENES;
}

function startFcl() {
  const build = compileFcl();
  if ('missing' in build) {
    printAside(`FCL is left out: ${build.missing}.`);
    return null;
  }
  return { fcl: new Fcl(build.binary), version: build.version };
}

/** @param {string} [fclVersion] */
function describeConditions(fclVersion) {
  const command = ['npm run bench --', ...process.argv.slice(2)].join(' ');
  const machine = `${cpus().length} cores of ${cpus()[0]?.model}, ${process.platform} ${process.arch}`;
  const packages = PEER_PACKAGES.map((name) => {
    const manifest = new URL(`node_modules/${name}/package.json`, import.meta.url);
    return `${name} ${JSON.parse(readFileSync(manifest, 'utf8')).version}`;
  });
  const versions = [`Node ${process.versions.node}`, ...(fclVersion ? [`FCL ${fclVersion}`] : [])];
  return `\`${command}\` on ${machine}, with ${[...versions, ...packages].join(', ')}.`;
}

/**
 * A suite that fails is reported, and does not cost the others' figures.
 * @param {string} name
 * @param {Run} run
 */
async function runSuite(name, run) {
  const start = performance.now();
  try {
    /** @type {Suite} */
    const suite = await import(`./suites/${name}.js`);
    printAside(`### ${suite.title}`);
    const findings = await collect(name, () => suite.measure(run));
    console.error(`${name} took ${whole((performance.now() - start) / 1000)} s.\n`);
    return findings;
  } catch (error) {
    console.error(`${name} failed:`, error);
    process.exitCode = 1;
    return null;
  }
}

const program = new Command('npm run bench --')
  .description('Times solidhit beside its peers, compares their answers and prints Markdown.')
  .addArgument(new Argument('[suites...]', 'what to measure; all if none is named').choices(SUITES))
  .option('--scene <names...>', 'scenes in place of the standard ones', parseScene)
  .addOption(new Option('--peer <names...>', 'peers').choices([...PEERS, 'none']).default(PEERS))
  .option('--poses <count>', "poses in place of each workload's own number", parsePoses)
  .option('--seconds <time>', 'time to spend on each comparison', parseSeconds, 0.5)
  .option('--update-docs', 'write the figures into the README and the docs, and redraw the chart')
  .parse();

/** @type {{ scene?: string[], peer: string[], poses?: number, seconds: number, updateDocs?: true }} */
const { scene: named, peer: peers, poses, seconds, updateDocs: writesDocs } = program.opts();
const chosen = SUITES.filter((name) => program.args.length === 0 || program.args.includes(name));

const native = peers.includes('fcl') ? startFcl() : null;
const conditions = describeConditions(native?.version);
printAside(conditions);
const sceneNames = named ?? defaultScenes();
/** @type {Run} */
const run = {
  scenes: (extras = []) =>
    [...new Set(named ?? [...sceneNames, ...extras.filter(hasScene)])].map(loadScene),
  fcl: native?.fcl ?? null,
  webPeers: WEB_PEER_NAMES.filter((name) => peers.includes(name.toLowerCase())),
  threeMeshBvh: peers.includes('three-mesh-bvh'),
  jolt: peers.includes('jolt'),
  embree: peers.includes('embree'),
  pinocchio: peers.includes('pinocchio'),
  poses,
  seconds,
};
/** @type {Results} */
const results = { suites: SUITES, findings: new Map(), conditions };
try {
  for (const name of chosen) {
    const findings = await runSuite(name, run);
    if (!findings) continue;
    results.findings.set(name, findings);
    // After every suite, so that a run that is cut short keeps what it has.
    if (writesDocs) await updateDocs(ROOT, results);
  }
} finally {
  run.fcl?.close();
}
const targets = targetsTable(results);
if (chosen.length > 1 && targets) printAside(`### Targets\n\n${targets}`);
