import { compareHeadline, compareWithFcl } from '../measure/comparison.js';
import { printParagraph, printTarget } from '../measure/report.js';
import { batchContestant } from '../peers/solidhit.js';
import { STANDARD_SCENES } from '../scenes/catalogue.js';
import { HEADLINES } from '../scenes/headline.js';

/** The least ratios to FCL. */
const SINGLE_TARGET = { mean: 8, each: 6 };
const BATCH_TARGET = 12;

export const title = HEADLINES.random.name;

/** @param {import('../types.js').Run} run */
export async function measure(run) {
  const { query, workloadOf } = HEADLINES.random;
  await compareHeadline(run, HEADLINES.random, SINGLE_TARGET);

  printParagraph('As one call of `intersectsMany`, with packed matrices:');
  const workloads = run.scenes().map((scene) => workloadOf(scene, run.poses));
  const ratios = await compareWithFcl(run, query, workloads, undefined, batchContestant);
  printTarget(
    `as a batch, ${BATCH_TARGET} times FCL's speed by the mean`,
    STANDARD_SCENES,
    ratios,
    {
      mean: (ratio) => ratio >= BATCH_TARGET,
    },
  );
}
