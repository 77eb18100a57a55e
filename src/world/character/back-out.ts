// Depenetration. The mover is cast, for each obstacle, from a place where it is free of that one to
// the place that it would like. Each stop is a plane, and it takes the nearest place that all allow.
import { hasCode } from '../../math/errors.js';
import {
  add,
  addScaled,
  distance,
  dot,
  length,
  midpoint,
  subtract,
  times,
} from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { castRay } from '../../query/cast-ray.js';
import { containsPoint } from '../../query/contains-point.js';
import { type Penetration, penetration } from '../../query/penetration.js';
import type { ColliderNode } from '../scene-node.js';
import { type Mover, NORMAL_ERROR, type Stop, ZERO } from './mover.js';
import { nearestAllowed, type Plane } from './planes.js';
import type { Neighbour } from './surroundings.js';

/**
 * A clear mover touches nothing, and a flush one fits exactly. A squeezed one can still slide along
 * what holds it, and a jammed one knows no way that is safe.
 */
export type Room = 'clear' | 'flush' | 'squeezed' | 'jammed';

/** Each overlap gives a plane or, in a corner of a mesh, a few. */
const MOST_PLANES = 16;

/** A wedge that would throw it out further than this many times the overlap holds it instead. */
const MOST_LEVERAGE = 16;

/** A wedge drives it out no more than this many times as fast as the wedge closes. */
const MOST_GEARING = 4;

/** Once there is room, an overlap that it has been left with shrinks by this share of its width a move. */
const EASING = 1 / 32;

/**
 * Leaves whichever of the suspects it overlaps, and sets the mover's `exits` from those that it cannot
 * yet. `known` is what its last move left it among, or null if it has been put here.
 */
export function backOut(
  mover: Mover,
  suspects: readonly ColliderNode[],
  known: readonly Neighbour[] | null,
): Room {
  const { exits, jams } = mover;
  const brushed: ColliderNode[] = [];
  exits.clear();
  jams.clear();
  // How far anything has come in since the last move.
  let advance = known ? 0 : Infinity;
  const touched = suspects.filter((other) => mover.touches(other));
  for (const other of touched) {
    const isSunk = mover.isSunkIn(other);
    // What has moved into it pushes from the side that it came from, however deep it is by now.
    const before = isSunk ? known?.find(({ collider }) => collider === other) : undefined;
    const free = freePosition(mover, other, before?.carry(before.freePosition) ?? mover.position);
    const exit = free && subtract(free, mover.position);
    if (isSunk && !exit) jams.add(other);
    if (!exit || (!isSunk && length(exit) > mover.probe)) continue;
    exits.set(other, exit);
    if (!isSunk) brushed.push(other);
    else if (!before?.hasJammed) advance = Math.max(advance, distance(exit, before?.exit ?? ZERO));
  }
  if (jams.size > 0) return 'jammed';
  const isInSlot = exits.size < touched.length;
  if (leave(mover, advance)) return exits.size > 0 ? 'squeezed' : isInSlot ? 'flush' : 'clear';
  // It fits some of them exactly, and can do without its skin there.
  for (const other of brushed) exits.delete(other);
  return brushed.length > 0 && leave(mover, advance) && exits.size === 0 ? 'flush' : 'squeezed';
}

/** Sets out on the shortest straight move that takes all of the exits and meets nothing. False if there is none. */
function leave(mover: Mover, advance: number): boolean {
  const { exits } = mover;
  if (exits.size === 0) return true;
  const deepest = Math.max(...[...exits.values()].map(length));
  const longest = Math.min(MOST_LEVERAGE * deepest, 2 * deepest + mover.radius);
  const planes: Plane[] = [];
  const stops: Stop[] = [];
  let move: Vec3 | null = ZERO;
  let hasRoom = false;
  while (move && length(move) <= longest && planes.length < MOST_PLANES) {
    const stop = mover.cast(move, 0);
    if (!stop) {
      const gearing = Math.min(length(move) / deepest, MOST_GEARING);
      takeWayOut(mover, move, EASING * mover.width + (gearing > 1 ? gearing : 1) * advance);
      hasRoom = true;
      break;
    }
    const start = exits.get(stop.collider) ?? ZERO;
    const reached = addScaled(start, subtract(move, start), stop.time);
    planes.push({ normal: stop.normal, offset: dot(stop.normal, reached) });
    stops.push(stop);
    move = nearestAllowed(ZERO, planes, NORMAL_ERROR * mover.skin);
  }
  for (const stop of stops) mover.record(stop);
  return hasRoom;
}

/** Goes no further than `most`. Each exit then leads to a point of the cast that was found to be free. */
function takeWayOut(mover: Mover, move: Vec3, most: number): void {
  const { position: start, exits } = mover;
  const held = [...exits];
  mover.position = add(start, move);
  exits.clear();
  // A plane goes on past the edge of its obstacle, so that may be further than it has to go.
  mover.advance(times(move, -1));
  if (distance(mover.position, start) <= most) return;
  const share = most / length(move);
  mover.position = addScaled(start, move, share);
  for (const [other, exit] of held) exits.set(other, times(exit, 1 - share));
}

/** The nearest place to `from` that is free of one obstacle. Null if that is far off, or through it. */
function freePosition(mover: Mover, other: ColliderNode, from: Vec3): Vec3 | null {
  const [shape, pose] = [other.use.handle, mover.queries.poseOf(other)];
  let overlap: Penetration | null;
  try {
    overlap = penetration(shape, pose, mover.collider.use.handle, mover.poseAt(from));
  } catch (error) {
    if (hasCode(error, 'UNSUPPORTED')) return null;
    throw error;
  }
  if (!overlap) return from;
  const { depth, normal } = overlap;
  const centre = add(from, midpoint(mover.low, mover.high));
  if (!containsPoint(shape, pose, centre)) {
    if (depth > distance(mover.low, mover.high) / 2) return null;
    const origin = addScaled(centre, normal, mover.skin);
    if (castRay(shape, pose, { origin, direction: normal, maxDistance: depth })) return null;
  }
  return addScaled(from, normal, depth + mover.skin / 2);
}
