import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { race, timerOf } from '../measure/race.js';
import { figure, printAside, printTable, printTarget, times, whole } from '../measure/report.js';
import { buildRelease } from '../peers/release.js';

/** @import { Run } from '../types.js' */

const DIST = fileURLToPath(new URL('../../dist', import.meta.url));
const BUILDER = fileURLToPath(new URL('../measure/compound-build.js', import.meta.url));
const MOST_CHILDREN = 100_000;
const POSES = 100;
const MOST_SLOWDOWN = 1.05;
/** Children are about 1 across. */
const AGREEMENT = 1e-6;
const QUERIED = /** @type {const} */ ([
  ['ball', 4],
  ['ball', 50],
  ['ball', 3000],
  ['ramp', 50],
  ['ramp', 3000],
]);

export const title = 'Compounds';

/** @param {string[]} builds The folders of the working tree's, and of the release's. */
function compareBuilds(builds) {
  const [speedups, shares] = [new Map(), new Map()];
  const rows = ['ball', 'floor'].map((layout) => {
    const [ours, theirs] = builds.map((dist) => {
      const args = [BUILDER, dist, layout, String(MOST_CHILDREN)];
      return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
    });
    speedups.set(layout, theirs.ms / ours.ms);
    shares.set(layout, ours.bytes / theirs.bytes);
    return {
      [`${whole(MOST_CHILDREN)} children`]: layout,
      'Processor ms': figure(ours.ms),
      "The release's ms": figure(theirs.ms),
      'Added peak MB': figure(ours.bytes / 1e6),
      "The release's MB": figure(theirs.bytes / 1e6),
    };
  });
  printTable(rows);
  const layouts = [...speedups.keys()];
  printTarget('`compound`, 10 times as fast as the release', layouts, speedups, {
    each: (ratio) => ratio >= 10,
  });
  printTarget("`compound`, in a quarter of the release's memory", layouts, shares, {
    each: (share) => share <= 0.25,
  });
}

/**
 * @param {string[]} builds
 * @param {Run} run
 */
async function compareQueries(builds, { poses = POSES, seconds }) {
  const rows = [];
  const ratios = new Map();
  for (const [layout, count] of QUERIED) {
    const sides = [];
    for (const [i, dist] of builds.entries()) {
      // A copy for each build, so that V8 optimises it for that build alone.
      /** @type {typeof import('../scenes/compounds.js')} */
      const { compoundQueries } = await import(`../scenes/compounds.js?${i}`);
      const library = await import(pathToFileURL(join(dist, 'index.js')).href);
      sides.push(compoundQueries(library, layout, count, poses));
    }
    /** @type {Record<string, string>} */
    const row = { "Time over the release's": `${layout} of ${whole(count)}` };
    let disagreements = 0;
    for (const query of Object.keys(sides[0].passes)) {
      const passes = sides.map((side) => side.passes[query]);
      const [ms, releaseMs] = await race(passes.map(timerOf), seconds);
      const [ours, theirs] = passes.map((pass) => pass());
      disagreements += ours.filter((own, i) => !(Math.abs(own - theirs[i]) <= AGREEMENT)).length;
      row[`\`${query}\``] = times(ms / releaseMs);
      ratios.set(`\`${query}\` at a ${layout} of ${whole(count)}`, ms / releaseMs);
    }
    rows.push({ ...row, Disagreements: whole(disagreements) });
    for (const side of sides) side.dispose();
  }
  printTable(rows);
  printTarget(
    "a compound's queries, within 1.05 times the release's time",
    [...ratios.keys()],
    ratios,
    {
      each: (ratio) => ratio <= MOST_SLOWDOWN,
    },
  );
}

/** @param {Run} run */
export async function measure(run) {
  const built = buildRelease();
  if ('missing' in built) return printAside(`The release is left out: ${built.missing}.`);
  await compareQueries([DIST, built.dist], run);
  compareBuilds([DIST, built.dist]);
}
