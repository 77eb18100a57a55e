/** @import { Answer, Referee } from '../types.js' */

const EXAMPLES = 3;
/** Packs two triangle numbers below 2^26 into one exact double. */
const PAIR_BASE = 2 ** 26;

/** @param {ArrayLike<number>} pairs */
function sortedKeys(pairs) {
  const keys = new Float64Array(pairs.length / 2);
  for (let i = 0; i < keys.length; i++) keys[i] = pairs[2 * i] * PAIR_BASE + pairs[2 * i + 1];
  return keys.sort();
}

/**
 * Calls `report` for each hit or pair that only one side found. A repeated pair counts.
 * @param {Answer} ours
 * @param {Answer} theirs
 * @param {(isOurs: boolean, pair?: [number, number]) => void} report
 */
function forEachDifference(ours, theirs, report) {
  if (typeof ours === 'boolean' || typeof theirs === 'boolean') {
    if (ours !== theirs) report(ours === true);
    return;
  }
  const [left, right] = [sortedKeys(ours), sortedKeys(theirs)];
  for (let i = 0, j = 0; i < left.length || j < right.length;) {
    if (left[i] === right[j]) {
      i++;
      j++;
      continue;
    }
    const isOurs = j === right.length || left[i] < right[j];
    const key = isOurs ? left[i++] : right[j++];
    report(isOurs, [Math.floor(key / PAIR_BASE), key % PAIR_BASE]);
  }
}

/**
 * @param {Answer[]} ours
 * @param {Answer[]} theirs
 * @param {string} peer
 * @param {Referee} [referee] Settles each pair that only one side found.
 * @returns {{ count: number, lost: number, summary: string }} `lost` went against solidhit.
 */
export function compareAnswers(ours, theirs, peer, referee) {
  if (ours.length !== theirs.length) {
    throw new Error(`${peer} gave ${theirs.length} answers for ${ours.length} poses.`);
  }
  let [onlyOurs, onlyTheirs, lost] = [0, 0, 0];
  /** @type {string[]} */
  const examples = [];
  ours.forEach((answer, pose) =>
    forEachDifference(answer, theirs[pose], (isOurs, pair) => {
      if (referee && pair && referee(pose, ...pair) !== isOurs) lost++;
      if (isOurs) onlyOurs++;
      else onlyTheirs++;
      if (examples.length < EXAMPLES) {
        const what = pair ? `triangles ${pair.join(' and ')}` : 'a hit';
        examples.push(`${what} at pose ${pose} (${isOurs ? 'solidhit' : peer})`);
      }
    }),
  );
  return {
    count: onlyOurs + onlyTheirs,
    lost,
    summary: `${onlyOurs} found only by solidhit and ${onlyTheirs} only by ${peer}. First: ${examples.join('; ')}.`,
  };
}

/**
 * How many hits or pairs there are in all.
 * @param {Answer[]} answers
 */
export const countFound = (answers) =>
  answers.reduce(
    (sum, answer) => sum + (typeof answer === 'boolean' ? +answer : answer.length / 2),
    0,
  );
