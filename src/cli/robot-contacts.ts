// The first contact of each pair along a trajectory.
import type { Collider, World } from '../index.js';
import type { Robot, RobotPair } from '../robot/index.js';
import type { IgnoreRule } from './arguments.js';
import type { Progress } from './progress.js';
import type { Obstacles } from './robot-obstacles.js';
import { areAdjacent, collidingAt, keyOf, type LinkPair } from './robot-pairs.js';
import { defaultPose, Sampler } from './robot-sampler.js';
import type { Trajectory } from './trajectory.js';

export interface Contact extends RobotPair {
  /** The index of the waypoint that the motion starts from. */
  waypoint: number;
  /** From 0 there to 1 at the next. */
  fraction: number;
  time: number | null;
  q: number[];
}

/** A pair that collides in this many samples running is taken to be built so. */
const BUILT_IN_SAMPLES = 1000;

/** From the waypoint `start` on. Each pair that it finds is left unchecked, so that the next can be seen. */
export function firstContacts(
  robot: Robot,
  { waypoints }: Trajectory,
  world: World,
  start: number,
  onProgress?: (progress: Progress) => void,
): Contact[] {
  const contacts: Contact[] = [];
  const total = Math.max(1, waypoints.length - 1);
  for (let waypoint = start; waypoint < total; waypoint++) {
    onProgress?.({ stage: 'moving', done: waypoint, total });
    const from = waypoints[waypoint];
    const to = waypoints[waypoint + 1] ?? from;
    for (let hit; (hit = robot.castMotion(from.q, to.q, { world }));) {
      const { a, b, time: fraction } = hit;
      const between = (start: number, end: number): number => start + fraction * (end - start);
      const time = from.time === null || to.time === null ? null : between(from.time, to.time);
      const q = from.q.map((value, j) => between(value, to.q[j]));
      contacts.push({ a, b, waypoint, fraction, time, q });
      robot.allow(a, b);
    }
  }
  return contacts;
}

/**
 * With no SRDF to say so, stops checking the pairs that touch by design: neighbours that touch in
 * the default pose, and those that no motion of the trajectory's joints would part.
 */
export function allowBuiltIn(robot: Robot, { given }: Trajectory): LinkPair[] {
  const home = defaultPose(robot.joints);
  const atHome = collidingAt(robot, home);
  const touching = robot.pairs.filter(([a, b]) => atHome.has(keyOf(a, b)));
  const neighbours = touching.filter(([a, b]) => areAdjacent(robot, a, b));
  for (const [a, b] of neighbours) robot.allow(a, b);

  let stuck = touching.filter((pair) => !neighbours.includes(pair));
  const sampler = new Sampler(robot.joints, 0);
  for (let i = 0; i < BUILT_IN_SAMPLES && stuck.length > 0; i++) {
    const q = sampler.uniform().map((value, j) => (given[j] ? value : home[j]));
    const colliding = collidingAt(robot, q);
    stuck = stuck.filter(([a, b]) => colliding.has(keyOf(a, b)));
  }
  for (const [a, b] of stuck) robot.allow(a, b);
  return [...neighbours, ...stuck];
}

/** Stops checking the pairs that the rules name, and returns the patterns that match nothing. */
export function allowIgnored(
  robot: Robot,
  { colliders }: Obstacles,
  rules: readonly IgnoreRule[],
): string[] {
  const things: [string | Collider, string][] = [
    ...robot.links
      .filter((link) => robot.linkShapes(link).length > 0)
      .map((link): [string, string] => [link, link]),
    ...[...colliders].map(([collider, { part }]): [Collider, string] => [collider, part.name]),
  ];
  const matching = (pattern: string): (string | Collider)[] => {
    const source = pattern
      .normalize()
      .replace(/[$()+.[\\\]^{|}]/g, '\\$&')
      .replaceAll('?', '.')
      .replace(/\*+/g, '.*');
    const whole = new RegExp(`^${source}$`, 'su');
    return things.filter(([, name]) => whole.test(name.normalize())).map(([thing]) => thing);
  };
  for (const rule of rules) {
    const [firsts, seconds] = (typeof rule === 'string' ? [rule, '*'] : rule).map(matching);
    for (const first of firsts) {
      for (const second of seconds) {
        if (first === second) continue;
        if (typeof first === 'string') robot.allow(first, second);
        else if (typeof second === 'string') robot.allow(second, first);
      }
    }
  }
  return rules.flat().filter((pattern) => matching(pattern).length === 0);
}
