import { compareWithFcl } from '../measure/comparison.js';
import { coherentPath } from '../scenes/workloads.js';

/** @import { Run } from '../types.js' */

const POSES = 4000;

export const title = 'A coherent path';

/** @param {Run} run */
export async function measure(run) {
  const workloads = run.scenes().map((scene) => coherentPath(scene, run.poses ?? POSES));
  await compareWithFcl(run, 'intersects', workloads);
}
