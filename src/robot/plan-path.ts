import { describe, isArrayLike, SolidhitError } from '../math/errors.js';
import { badOption, checkWholeNumber, readLimit, readOptions } from '../math/options.js';
import type { Collider } from '../world/types.js';
import { searchPath } from './planner/rrt-connect.js';
import { shorten } from './planner/shortcut.js';
import { Space } from './planner/space.js';
import type { CheckOptions, Configuration, Robot } from './types.js';

/** How `planPath` searches. */
export interface PlanOptions extends CheckOptions {
  /** A whole number. The same seed gives the same path. Default: 0. */
  seed?: number;
  /** How long to search. Default: 5000. */
  timeoutMs?: number;
  /** The joints that may move: an SRDF group's name, or a list of joints' names. Default: all. */
  group?: string | readonly string[];
}

const DEFAULT_TIMEOUT_MS = 5000;

const refusal = (message: string): SolidhitError =>
  new SolidhitError('INVALID_OPTION', `planPath: ${message}`);

function readEnd(robot: Robot, given: Configuration, name: string): number[] {
  const { joints } = robot;
  if (!isArrayLike(given) || given.length !== joints.length) {
    throw badOption(`planPath: ${name}`, given, `${joints.length} numbers, one for each joint`);
  }
  return joints.map((joint, i) => {
    const value = given[i];
    const place = (): string => `planPath: ${name}[${i}], for joint ${describe(joint.name)},`;
    if (typeof value !== 'number') throw badOption(place(), value, 'a number');
    // A joint at its limit may be just past it once rounded to float32.
    const slack = 2 ** -23 * Math.abs(value);
    const isInside =
      joint.type === 'continuous' || (value + slack >= joint.lower && value - slack <= joint.upper);
    if (Number.isFinite(value) && isInside) return value;
    const expected = isInside
      ? 'a finite number'
      : `a number from ${joint.lower} to ${joint.upper}`;
    throw badOption(place(), value, expected);
  });
}

function readGroup(robot: Robot, group: PlanOptions['group']): number[] {
  const all = robot.joints.map((joint) => joint.name);
  const names: unknown = typeof group === 'string' ? robot.groups.get(group) : (group ?? all);
  if (!Array.isArray(names)) {
    const known = [...robot.groups.keys()].map(describe).join(', ');
    throw badOption('planPath: group', group, `a list of joints${known && `, or one of ${known}`}`);
  }
  for (const name of names as string[]) {
    if (!all.includes(name))
      throw refusal(`group has ${describe(name)}, which is not in robot.joints.`);
  }
  return all.flatMap((name, i) => (names.includes(name) ? [i] : []));
}

/** A collider has no name but what its `data` may give it. */
function nameOfObstacle({ data, shape }: Collider): string {
  const name = typeof data === 'object' && data !== null && 'name' in data ? data.name : data;
  const isNamed = typeof name === 'string' || typeof name === 'number';
  return isNamed ? `the obstacle ${describe(name)}` : `an obstacle, a ${shape.kind}`;
}

function checkFree(robot: Robot, q: number[], name: string, checks: CheckOptions): void {
  if (!robot.collides(q, checks)) return;
  const [{ a, b }] = robot.collisions(q, checks);
  const other = typeof b === 'string' ? describe(b) : nameOfObstacle(b);
  throw refusal(`the ${name} is in collision: ${describe(a)} meets ${other}.`);
}

/**
 * Waypoints from start to goal within the joints' limits, each edge passed by `castMotion`; `null` if
 * none was found in time. It throws if either end is in collision or out of limits.
 */
export function planPath(
  robot: Robot,
  start: Configuration,
  goal: Configuration,
  options?: PlanOptions,
): number[][] | null {
  const began = performance.now();
  if (typeof robot?.castMotion !== 'function') {
    throw badOption('planPath: robot', robot, 'what loadRobot resolves to');
  }
  const keys = ['world', 'margin', 'mask', 'seed', 'timeoutMs', 'group'] as const;
  const {
    world,
    margin,
    mask,
    seed = 0,
    timeoutMs = DEFAULT_TIMEOUT_MS,
    group,
  } = readOptions(options, 'planPath', keys);
  checkWholeNumber(seed, 'planPath: seed', -Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  const deadline = began + readLimit(timeoutMs, 'planPath: timeoutMs');
  const from = readEnd(robot, start, 'start');
  const to = readEnd(robot, goal, 'goal');
  const moving = readGroup(robot, group);
  robot.joints.forEach(({ name }, i) => {
    if (from[i] === to[i] || moving.includes(i)) return;
    throw refusal(
      `joint ${describe(name)} is not in the group, but goes from ${from[i]} to ${to[i]}.`,
    );
  });
  const checks = { world, margin, mask };
  checkFree(robot, from, 'start', checks);
  checkFree(robot, to, 'goal', checks);

  const space = new Space({ robot, start: from, goal: to, moving, checks, seed });
  if (space.seemsFree(from, to) && space.isProvedFree(from, to)) return [from, to];
  const path = searchPath(space, from, to, deadline);
  return path && shorten(space, path);
}
