// Shortens a path. The work is counted and not timed, so that a seed always gives the same path.
import { between, distanceBetween, type Space } from './space.js';

const SHORTCUT_TRIES = 16;

/** A shortcut that saves less than this share of the path is not worth its proof. */
const LEAST_SAVING = 0.03;

const isFree = (space: Space, from: number[], to: number[]): boolean =>
  space.seemsFree(from, to) && space.isProvedFree(from, to);

/**
 * Goes from each waypoint to the last that it is proved to reach. It stops short of the end at one that
 * reaches none, which cannot happen if the edges `areProved` already.
 */
export function skipWaypoints(space: Space, waypoints: number[][], areProved = false): number[][] {
  const path = [waypoints[0]];
  for (let at = 0; at < waypoints.length - 1;) {
    let next = waypoints.length - 1;
    while (next > at + 1 && !isFree(space, waypoints[at], waypoints[next])) next--;
    if (next === at + 1 && !areProved && !space.isProvedFree(waypoints[at], waypoints[next])) break;
    path.push(waypoints[next]);
    at = next;
  }
  return path;
}

/** The edge, and the point on it, at a distance along the path. */
function locate(path: number[][], lengths: number[], along: number): [number, number[]] {
  let edge = 0;
  while (edge < lengths.length - 1 && along >= lengths[edge]) along -= lengths[edge++];
  return [edge, between(path[edge], path[edge + 1], along / lengths[edge])];
}

function tryShortcut(space: Space, path: number[][]): void {
  const lengths = path.slice(1).map((q, i) => distanceBetween(path[i], q));
  const total = lengths.reduce((sum, length) => sum + length);
  const [near, far] = [total * space.random(), total * space.random()].sort((a, b) => a - b);
  const [first, from] = locate(path, lengths, near);
  const [last, to] = locate(path, lengths, far);
  if (!(far - near - distanceBetween(from, to) > LEAST_SAVING * total)) return;
  if (!isFree(space, from, to)) return;
  // What is left of the two edges is rounded, so it is proved afresh.
  if (!space.isProvedFree(path[first], from) || !space.isProvedFree(to, path[last + 1])) return;
  path.splice(first + 1, last - first, from, to);
}

/** Takes a path whose edges are proved free, and gives another. */
export function shorten(space: Space, proved: number[][]): number[][] {
  const path = proved.slice();
  for (let i = 0; i < SHORTCUT_TRIES; i++) tryShortcut(space, path);
  return skipWaypoints(space, path, true);
}
