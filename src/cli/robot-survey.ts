// Which pairs of a robot's links collide, and how often.
import type { Robot } from '../robot/index.js';
import type { Progress } from './progress.js';
import { nearestApproach } from './robot-approach.js';
import { allPairs, areAdjacent, collidingAt, keyOf, keysOf } from './robot-pairs.js';
import { defaultPose, Sampler } from './robot-sampler.js';

export type Reason = 'Adjacent' | 'Always' | 'Never';

export interface SurveyedPair {
  a: string;
  b: string;
  collides: 'always' | 'sometimes' | 'never';
  /** Of the uniform samples. 0 for a collision that only the search found. */
  share: number;
  /** The least gap found, in metres. */
  distance: number;
  /** A configuration that has that gap. */
  q: readonly number[];
  /** Whether only fixed joints are between them. */
  rigid: boolean;
  /** Whether they collide in the default pose. */
  inDefaultPose: boolean;
  /** Why it need not be checked. */
  reason: Reason | null;
}

export interface Sampling {
  samples: number;
  seed: number;
}

/** MoveIt's threshold. */
export const ALWAYS_SHARE = 0.95;
/** In metres. A pair that comes this near stays checked: the search could have just missed it. */
export const NEAR_MISS = 0.005;
/** The progress bar moves after this many samples. */
const SAMPLES_PER_REPORT = 256;

/** The robot must have been loaded with no SRDF. It is left checking no pair. */
export function survey(
  robot: Robot,
  { samples, seed }: Sampling,
  onProgress: (progress: Progress) => void,
): SurveyedPair[] {
  const moving = keysOf(robot.pairs);
  const home = defaultPose(robot.joints);
  const pairs = new Map<string, SurveyedPair>();
  for (const [a, b] of allPairs(robot)) {
    const rigid = !moving.has(keyOf(a, b));
    const unknown = { collides: 'never', share: 0, distance: Infinity, reason: null } as const;
    pairs.set(keyOf(a, b), { a, b, ...unknown, q: home, rigid, inDefaultPose: false });
    if (rigid) robot.allow(a, b, false);
  }
  /** Records the pairs that collide at `q`. */
  const observe = (q: readonly number[]): SurveyedPair[] =>
    [...collidingAt(robot, q)].flatMap((key) => {
      const pair = pairs.get(key);
      if (pair && pair.distance > 0) Object.assign(pair, { distance: 0, q });
      return pair ?? [];
    });
  const retire = (done: Iterable<SurveyedPair>): void => {
    for (const { a, b } of done) robot.allow(a, b);
  };
  const all = [...pairs.values()];

  for (const pair of observe(home)) pair.inDefaultPose = true;
  retire(all.filter(({ rigid }) => rigid));

  const sampler = new Sampler(robot.joints, seed);
  const hits = new Map<SurveyedPair, number>();
  for (let done = 0; done < 2 * samples; done++) {
    if (done % SAMPLES_PER_REPORT === 0)
      onProgress({ stage: 'sampling', done, total: 2 * samples });
    if (done === samples) retire(all.filter(({ distance }) => distance === 0));
    if (done >= samples) retire(observe(sampler.extreme()));
    else for (const pair of observe(sampler.uniform())) hits.set(pair, (hits.get(pair) ?? 0) + 1);
  }

  const unseen = all.filter(({ distance }) => distance > 0);
  retire(unseen);
  for (const [done, pair] of unseen.entries()) {
    onProgress({ stage: 'searching', done, total: unseen.length });
    robot.allow(pair.a, pair.b, false);
    if (pair.rigid) pair.distance = robot.distance(home).distance;
    // Each has the same starts, so that no other pair has a say in its verdict.
    else Object.assign(pair, nearestApproach(robot, new Sampler(robot.joints, ~seed)));
    robot.allow(pair.a, pair.b);
  }

  for (const pair of all) {
    pair.share = pair.rigid ? Number(pair.inDefaultPose) : (hits.get(pair) ?? 0) / samples;
    if (pair.distance === 0) pair.collides = pair.share >= ALWAYS_SHARE ? 'always' : 'sometimes';
    pair.reason = reasonFor(pair, areAdjacent(robot, pair.a, pair.b));
  }
  return all;
}

/** MoveIt also disables what collides in the default pose, which hides a Panda's hand hitting its arm. */
function reasonFor(pair: SurveyedPair, isAdjacent: boolean): Reason | null {
  if (isAdjacent) return 'Adjacent';
  if (pair.collides === 'always') return 'Always';
  return pair.rigid || pair.distance > NEAR_MISS ? 'Never' : null;
}
