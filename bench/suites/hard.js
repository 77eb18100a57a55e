import { compareWithFcl } from '../measure/comparison.js';
import { exactReferee } from '../measure/referee.js';
import { printParagraph, printTarget } from '../measure/report.js';
import { triangleCount } from '../scenes/catalogue.js';
import { coincident, nestedSpheres, twistedRods, woundCoils } from '../scenes/hard.js';
import { prefixOf } from '../scenes/workloads.js';

/** @import { Query, Run, Workload } from '../types.js' */

const SPHERE_POSES = 4;
const WOUND_POSES = 8;
const COINCIDENT_POSES = 100;
/** On itself, a mesh has about 13 pairs for each triangle. */
const MAX_COINCIDENT_TRIANGLES = 100_000;

export const title = 'Hard scenes';

/**
 * @param {Run} run
 * @param {Query} query
 * @param {string} caption
 * @param {Workload[]} workloads
 */
async function compare(run, query, caption, workloads) {
  printParagraph(`${caption}:`);
  const refereeOf = query === 'pairs' ? exactReferee : undefined;
  const ratios = await compareWithFcl(run, query, workloads, refereeOf);
  const names = workloads.map(({ scene }) => scene.name);
  printTarget(`${caption.toLowerCase()}: no slower than FCL`, names, ratios, {
    each: (ratio) => ratio >= 1,
  });
}

/** @param {Run} run */
export async function measure(run) {
  /** @param {number} count */
  const atMost = (count) => Math.min(count, run.poses ?? count);
  const generated = [
    nestedSpheres(16, 0, atMost(SPHERE_POSES)),
    nestedSpheres(64, 0, atMost(SPHERE_POSES)),
    nestedSpheres(64, 1.1, atMost(SPHERE_POSES)),
    woundCoils(atMost(WOUND_POSES)),
    twistedRods(atMost(WOUND_POSES)),
  ];
  const doubled = run
    .scenes()
    .filter(({ a }) => triangleCount(a) <= MAX_COINCIDENT_TRIANGLES)
    .flatMap((scene) => [
      coincident(scene, 'identity', atMost(COINCIDENT_POSES)),
      coincident(scene, 'shared pose', atMost(COINCIDENT_POSES)),
    ]);
  await compare(run, 'intersects', 'Whether they meet', [...generated, ...doubled]);
  await compare(run, 'pairs', 'All triangle pairs', [
    ...generated,
    ...doubled.map((workload) => prefixOf(workload, 1)),
  ]);
}
