import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { runClashCommand } from '../measure/command.js';
import {
  figure,
  printParagraph,
  printTable,
  printVerdict,
  rangeOf,
  times,
  whole,
} from '../measure/report.js';
import { buildRelease, RELEASE } from '../peers/release.js';
import { DATA } from '../scenes/files.js';
import { pairName, plant, toGlb, TOLERANCE } from '../scenes/plant.js';
import { findClashes, loadModel, WorkerPool } from '../solidhit.js';

/** @import { ClashPart, ClashReport } from '../../dist/clash/index.js' */
/** @typedef {ReturnType<typeof runClashCommand>} CommandRun */

const MOST_SECONDS = 30;
const MOST_BYTES = 2e9;
const MOST_SECONDS_FOR_REAL = 3;
const LEAST_SPEEDUP = 1.6;
const LEAST_GAIN_ON_RELEASE = 2;

/** How much longer ten times the parts may take, and still count as near linear. */
const MOST_GROWTH = 12;

/** Finer curves and tolerances may cost this many times the release's time and memory. */
const MOST_COST = 2;

/** The last commit whose reports had no volumes, ids or groups, and what those may add to its time. */
const BEFORE_VOLUMES = '25b5b52';
const MOST_ADDED = 0.3;

/** A command is run this often, unless that would take over REPEAT_SECONDS. */
const ROUNDS = 3;
const REPEAT_SECONDS = 30;

export const title = 'Clash checks of whole assemblies';

/** @param {number[]} values */
const median = (values) => values.toSorted((x, y) => x - y)[values.length >> 1];

/**
 * The median time, and the highest peak.
 * @type {(runs: CommandRun[]) => CommandRun}
 */
const summarize = (runs) => ({
  seconds: median(runs.map(({ seconds }) => seconds)),
  bytes: Math.max(...runs.map(({ bytes }) => bytes)),
  report: runs[0].report,
});

/** @type {(file: string, tolerance: number) => CommandRun} */
function timeCommand(file, tolerance) {
  const run = () => runClashCommand([file, '--tolerance', String(tolerance)]);
  const runs = [run()];
  while (runs.length < ROUNDS && ROUNDS * runs[0].seconds < REPEAT_SECONDS) runs.push(run());
  return summarize(runs);
}

/** @type {(name: string, run: CommandRun) => Record<string, string>} */
const rowOf = (name, { seconds, bytes, report }) => ({
  Assembly: name,
  Parts: whole(report.parts.length),
  Triangles: whole(report.parts.reduce((sum, { triangles }) => sum + triangles, 0)),
  Pairs: whole(report.pairs.length),
  Seconds: figure(seconds),
  'Peak memory, MB': whole(bytes / 1e6),
});

/**
 * Pairs that are missed, invented or given another relation.
 * @type {(report: ClashReport, relations: Map<string, string>) => number}
 */
function countWrong({ parts, pairs }, relations) {
  const found = new Map(
    pairs.map(({ a, b, relation }) => [pairName(parts[a].name, parts[b].name), relation]),
  );
  const names = new Set([...found.keys(), ...relations.keys()]);
  return [...names].filter((name) => found.get(name) !== relations.get(name)).length;
}

/** @type {(file: string, floors: number) => Promise<CommandRun & { wrong: number, relations: Map<string, string> }>} */
async function checkPlant(file, floors) {
  const generated = plant(10, floors);
  writeFileSync(file, await toGlb(generated));
  const run = timeCommand(file, TOLERANCE);
  const { relations } = generated;
  return { ...run, wrong: countWrong(run.report, relations), relations };
}

/**
 * Each side's best time. The release may take its best number of threads, and this version its default.
 * @type {(file: string, relations: Map<string, string>) => void}
 */
function comparePlant(file, relations) {
  const release = buildRelease();
  if ('missing' in release) return printParagraph(`The release is left out: ${release.missing}.`);
  const args = [file, '--tolerance', String(TOLERANCE)];
  const cores = availableParallelism();
  const counts = [...new Set([1, Math.ceil(cores / 2), cores])];
  /** @type {(runs: CommandRun[]) => CommandRun} */
  const fastest = (runs) => runs.reduce((best, run) => (run.seconds < best.seconds ? run : best));
  /** @type {CommandRun[][]} */
  const [ours, theirs] = [[], []];
  /** @param {number} threads */
  const takeTurns = (threads) => {
    ours.push(runClashCommand(args));
    theirs.push(runClashCommand([...args, '--threads', String(threads)], release.dist));
  };
  for (const threads of counts) takeTurns(threads);
  const threads = counts[theirs.indexOf(fastest(theirs))];
  takeTurns(threads);
  const [now, before] = [fastest(ours), fastest(theirs)];
  const [wrong, wrongBefore] = [now, before].map(({ report }) => countWrong(report, relations));
  printTable([
    { ...rowOf('Ten floors', now), 'Wrong pairs': whole(wrong) },
    {
      ...rowOf(`The same, with release ${RELEASE} and --threads ${threads}`, before),
      'Wrong pairs': whole(wrongBefore),
    },
  ]);
  const gain = before.seconds / now.seconds;
  printVerdict(
    `10,000 parts ${LEAST_GAIN_ON_RELEASE} times as fast as release ${RELEASE}, with no wrong pair`,
    `${times(gain)}, ${whole(wrong)} wrong`,
    gain >= LEAST_GAIN_ON_RELEASE && wrong === 0,
  );
}

/**
 * Each stage lasts until the next begins. Without `threads`, there is no pool.
 * @type {(parts: ClashPart[], threads?: number) => Promise<{ seconds: number[], report: ClashReport }>}
 */
async function timeStages(parts, threads) {
  const pool = threads ? new WorkerPool({ threads }) : undefined;
  const starts = new Map([['reading', performance.now()]]);
  const report = await findClashes(parts, {
    pool,
    tolerance: TOLERANCE,
    onProgress: ({ stage }) => starts.has(stage) || starts.set(stage, performance.now()),
  });
  const marks = [...starts.values(), performance.now()];
  pool?.dispose();
  return { seconds: marks.slice(1).map((mark, i) => (mark - marks[i]) / 1000), report };
}

/** @param {ClashPart[]} parts */
async function compareWorkers(parts) {
  const runs = [];
  for (const threads of [0, 1, 2]) runs.push(await timeStages(parts, threads));
  const [alone, one, two] = runs;
  printTable(
    runs.map(({ seconds: [reading, preparing, testing] }, count) => ({
      Workers: count === 0 ? 'No pool' : String(count),
      'Reading parts, s': figure(reading),
      'Preparing meshes, s': figure(preparing),
      'Testing pairs, s': figure(testing),
    })),
  );
  const speedup = one.seconds[2] / two.seconds[2];
  const isSame = [one, two].every(({ report }) => isDeepStrictEqual(report, alone.report));
  printVerdict(
    `two workers ${LEAST_SPEEDUP} times as fast as one in the pair tests, with the same report`,
    `${times(speedup)}${isSame ? '' : ', and the reports differ'}`,
    speedup >= LEAST_SPEEDUP && isSame,
  );
}

/** @param {string} file */
async function measureGenerated(file) {
  const tenth = await checkPlant(file, 1);
  const full = await checkPlant(file, 10);
  printTable(
    Object.entries({ 'One floor': tenth, 'Ten floors': full }).map(([name, run]) => ({
      ...rowOf(name, run),
      'Wrong pairs': whole(run.wrong),
    })),
  );
  const wrong = tenth.wrong + full.wrong;
  printVerdict(
    `10,000 parts in under ${MOST_SECONDS} s and ${MOST_BYTES / 1e9} GB, with no wrong pair`,
    `${figure(full.seconds)} s, ${whole(full.bytes / 1e6)} MB, ${whole(wrong)} wrong`,
    full.seconds < MOST_SECONDS && full.bytes < MOST_BYTES && wrong === 0,
  );
  const growth = full.seconds / tenth.seconds;
  printVerdict(
    `ten times the parts take at most ${MOST_GROWTH} times as long`,
    times(growth),
    growth <= MOST_GROWTH,
  );
  comparePlant(file, full.relations);
  await compareWorkers((await loadModel(readFileSync(file))).parts);
}

function measureReal() {
  const list = join(DATA, 'models', 'clashes.json');
  if (!existsSync(list)) return printParagraph('The real assemblies were not found.');
  /** @type {{ models: Record<string, { epsilon: number }> }} */
  const { models } = JSON.parse(readFileSync(list, 'utf8'));
  const runs = Object.entries(models).map(([name, { epsilon }]) => ({
    name,
    ...timeCommand(join(DATA, 'models', name), epsilon),
  }));
  printTable(runs.map((run) => rowOf(run.name, run)));
  const seconds = runs.map((run) => run.seconds);
  printVerdict(
    `each real assembly in under ${MOST_SECONDS_FOR_REAL} s`,
    `${rangeOf(seconds, figure)} s`,
    Math.max(...seconds) < MOST_SECONDS_FOR_REAL,
  );
}

/**
 * The clashes, by the files and names of their parts. Parts that share both are told by their order.
 * @param {ClashReport} report
 */
function clashesOf({ parts, pairs }) {
  const uses = new Map();
  const keys = parts.map((part) => {
    const key = `${'file' in part && part.file} ${part.name}`;
    uses.set(key, (uses.get(key) ?? 0) + 1);
    return `${key} ${uses.get(key)}`;
  });
  const clashes = pairs.filter(({ relation }) => relation !== 'touching');
  return new Map(clashes.map((pair) => [pairName(keys[pair.a], keys[pair.b]), pair]));
}

/**
 * The release has one coarse tolerance for the whole model, so shallow clashes are expected to differ.
 * @type {(ours: ClashReport, theirs: ClashReport) => void}
 */
function compareClashes(ours, theirs) {
  const [now, before] = [clashesOf(ours), clashesOf(theirs)];
  const added = [...now].filter(([key]) => !before.has(key)).map(([, pair]) => pair);
  const shallow = added.filter(({ depth }) => depth <= theirs.tolerance).length;
  const shared = [...before].filter(([key]) => now.has(key));
  const changed = shared.filter(([key, { relation }]) => now.get(key)?.relation !== relation);
  printParagraph(
    `Both find ${whole(shared.length)} clashes, ${whole(changed.length)} of them with different ` +
      `relations. Only the release finds ${whole(before.size - shared.length)}. Only this version ` +
      `finds ${whole(added.length)}, of which ${whole(shallow)} are no deeper than the release's tolerance.`,
  );
}

function buildingFiles() {
  const folder = join(DATA, 'buildings');
  const names = existsSync(folder) ? readdirSync(folder).sort() : [];
  return names.filter((name) => name.endsWith('.ifc')).map((name) => join(folder, name));
}

/**
 * This version and another, in turns, so that the machine's changes of pace fall on both alike.
 * @type {(args: string[], dist: string) => CommandRun[]}
 */
function timeInTurns(args, dist) {
  const rounds = Array.from({ length: ROUNDS }, () => [
    runClashCommand(args),
    runClashCommand(args, dist),
  ]);
  return [0, 1].map((side) => summarize(rounds.map((round) => round[side])));
}

function measureBuilding() {
  const files = buildingFiles();
  if (files.length === 0) return printParagraph('The building was not found.');
  const release = buildRelease();
  if ('missing' in release) return printParagraph(`The building is left out: ${release.missing}.`);
  const [ours, theirs] = timeInTurns(files, release.dist);
  printTable([
    rowOf(`A building in ${files.length} IFC files`, ours),
    rowOf(`The same, with release ${RELEASE}`, theirs),
  ]);
  compareClashes(ours.report, theirs.report);
  const [time, memory] = [ours.seconds / theirs.seconds, ours.bytes / theirs.bytes];
  printVerdict(
    `the building in at most ${MOST_COST} times the time and memory of release ${RELEASE}`,
    `${times(time)} the time, ${times(memory)} the memory`,
    Math.max(time, memory) <= MOST_COST,
  );
}

/**
 * Whole runs of the command, so reading the ids and writing them count too.
 * @param {string} plantFile
 */
function measureCoordination(plantFile) {
  const earlier = buildRelease(BEFORE_VOLUMES);
  if ('missing' in earlier) return printParagraph(`Volumes are left out: ${earlier.missing}.`);
  const files = buildingFiles();
  const floors = files.filter((file) => file.endsWith('floors-before.ifc'));
  const walls = files.filter((file) => /(walls|partitions-\d)\.ifc$/.test(file));
  const jobs = {
    'Ten floors': [plantFile, '--tolerance', String(TOLERANCE)],
    ...(files.length > 0 && {
      'The building': files,
      'Its floors against its walls': [...floors, '--against', ...walls],
    }),
  };
  const runs = Object.entries(jobs).map(([name, args]) => {
    const [now, before] = timeInTurns(args, earlier.dist);
    const [ours, theirs] = [now, before].map(({ report }) => clashesOf(report));
    const changed = [...new Set([...ours.keys(), ...theirs.keys()])].filter(
      (key) => ours.get(key)?.relation !== theirs.get(key)?.relation,
    );
    return { name, now, before, clashes: [...ours.values()], changed: changed.length };
  });
  const ratios = runs.map(({ now, before }) => now.seconds / before.seconds);
  printTable(
    runs.map(({ name, now, before, clashes, changed }, i) => ({
      Assembly: name,
      Clashes: whole(clashes.length),
      'With a volume': whole(clashes.filter(({ volume }) => volume !== null).length),
      Groups: whole(now.report.groups.length),
      'Changed verdicts': whole(changed),
      Seconds: figure(now.seconds),
      [`At ${BEFORE_VOLUMES}, with none of these`]: figure(before.seconds),
      Ratio: times(ratios[i]),
    })),
  );
  printVerdict(
    `volumes, ids and groups add at most ${100 * MOST_ADDED}% to a run`,
    `${rangeOf(ratios, times)} the time`,
    Math.max(...ratios) <= 1 + MOST_ADDED && runs.every(({ changed }) => changed === 0),
  );
}

export async function measure() {
  const folder = mkdtempSync(join(tmpdir(), 'solidhit-bench-'));
  const plantFile = join(folder, 'plant.glb');
  try {
    await measureGenerated(plantFile);
    measureReal();
    measureBuilding();
    measureCoordination(plantFile);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
