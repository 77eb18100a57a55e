import type { Robot } from '../robot/index.js';

export type LinkPair = readonly [string, string];

/** The same in either order. XML cannot hold a NUL, so no name has one. */
export const keyOf = (a: string, b: string): string => (a < b ? `${a}\0${b}` : `${b}\0${a}`);

export const keysOf = (pairs: readonly LinkPair[]): Set<string> =>
  new Set(pairs.map(([a, b]) => keyOf(a, b)));

export const collidingAt = (robot: Robot, q: readonly number[]): Set<string> =>
  new Set(robot.collisions(q).map(({ a, b }) => keyOf(a, b as string)));

/** Every pair of links that have geometry. */
export function allPairs(robot: Robot): LinkPair[] {
  const links = robot.links.filter((link) => robot.linkShapes(link).length > 0);
  return links.flatMap((a, i) => links.slice(i + 1).map((b) => [a, b] as const));
}

/** As in MoveIt: joined by one joint, or by several through links that have no geometry. */
export function areAdjacent(robot: Robot, a: string, b: string): boolean {
  const reach = (link: string): string[] => {
    const reached = [link];
    for (let up = robot.parents.get(link); up !== undefined; up = robot.parents.get(up)) {
      reached.push(up);
      if (robot.linkShapes(up).length > 0) break;
    }
    return reached;
  };
  const fromB = reach(b);
  return reach(a).some(
    (link) =>
      fromB.includes(link) && (link === a || link === b || robot.linkShapes(link).length === 0),
  );
}
