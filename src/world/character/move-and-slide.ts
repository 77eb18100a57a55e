// One move of a character: the ground carries it, it backs out of what has run into it, and it walks.
import { SolidhitError } from '../../math/errors.js';
import { badOption, readFlag, readLength, readOptions } from '../../math/options.js';
import {
  add,
  addScaled,
  distance,
  length,
  subtract,
  unit,
  vec3,
  vectorAt,
} from '../../math/vec3.js';
import { type Place, readVec3, type Vec3, type Vec3Like } from '../../math/vectors.js';
import { ALL_GROUPS, readGroups } from '../groups.js';
import type { WorldQueries } from '../queries.js';
import type { ColliderNode } from '../scene-node.js';
import type { SlideOptions, SlideResult } from '../types.js';
import { backOut } from './back-out.js';
import { type LastMove, lastMoves } from './last-move.js';
import { Mover, ZERO } from './mover.js';
import { Neighbour, survey } from './surroundings.js';
import { type Gait, Walk } from './walk.js';

export interface WalkRequest extends Gait {
  displacement: Vec3;
  ride: boolean;
  mask: number;
}

const OPTIONS = ['up', 'maxSlope', 'stepHeight', 'snapDistance', 'ride', 'mask'] as const;
const DISPLACEMENT: Place = { name: 'displacement', code: 'INVALID_GEOMETRY' };
const UP: Place = { name: 'up', code: 'INVALID_OPTION' };
const END: Place = { name: 'The position after the displacement', code: 'INVALID_POSE' };

/** So that a slope of exactly `maxSlope` is ground, and an upright wall never is. */
const LEVEL_ROUNDING = 1e-6;

/**
 * It follows its ground once that has gone this share of a skin. Following the last stir of a body that
 * has gone to sleep would wake that body again.
 */
const LEAST_RIDE = 1 / 4;

export function readWalk(displacement: Vec3Like, options: SlideOptions | undefined): WalkRequest {
  const given = readOptions(options, 'world.moveAndSlide', OPTIONS);
  const { up = [0, 1, 0], maxSlope = Math.PI / 4 } = given;
  const numbers = new Float64Array(6);
  readVec3(displacement, DISPLACEMENT, numbers, 0);
  readVec3(up, UP, numbers, 3);
  const upward = unit(vectorAt(numbers, 3));
  if (!upward) throw badOption('up', up, 'a vector that is not zero');
  if (typeof maxSlope !== 'number' || !(maxSlope >= 0 && maxSlope <= Math.PI / 2)) {
    throw badOption('maxSlope', maxSlope, 'an angle in radians, from 0 to π / 2');
  }
  const stepHeight = readLength(given.stepHeight, 'stepHeight', 0);
  return {
    displacement: vectorAt(numbers, 0),
    up: upward,
    leastLevel: Math.max(Math.cos(maxSlope) - LEVEL_ROUNDING, LEVEL_ROUNDING),
    stepHeight,
    snapDistance: readLength(given.snapDistance, 'snapDistance', stepHeight),
    ride: readFlag(given.ride, 'ride') ?? true,
    mask: readGroups(given.mask, 'mask', ALL_GROUPS),
  };
}

/** The scene must be up to date. */
export function moveAndSlide(
  queries: WorldQueries,
  collider: ColliderNode,
  request: WalkRequest,
): SlideResult {
  const mover = new Mover(queries, collider, request.mask, length(request.displacement));
  if (mover.radius === Infinity) {
    throw new SolidhitError(
      'UNSUPPORTED',
      'collider has a half-space, which cannot slide; use setPose to move it.',
    );
  }
  readVec3(add(mover.position, request.displacement), END, new Float64Array(3), 0);
  const last = recall(mover);
  const drift = last && request.ride ? driftOfGround(mover, last, request.up) : ZERO;
  const carried = length(drift) > LEAST_RIDE * mover.skin ? length(drift) : 0;
  if (last && carried > 0) ride(mover, drift, last.neighbours);
  let room = backOut(
    mover,
    suspectsOf(mover, carried === 0 ? last : undefined),
    last?.neighbours ?? null,
  );
  const walk = new Walk(mover, request);
  const ground =
    room === 'jammed'
      ? walk.groundByRay()
      : walk.run(request.displacement, last ? last.ground : walk.groundBelow());
  // It may have brushed past something, and takes its skin back if the fit is not exact.
  if (room === 'clear') room = backOut(mover, mover.neighbours(0), null);

  const { position, hits } = mover;
  const neighbours = survey(mover, mover.radius + 2 * carried);
  collider.setWorldPosition(position);
  lastMoves.set(collider, {
    self: new Neighbour(collider, position),
    room,
    ground,
    neighbours,
    lag: carried > 0 ? ZERO : drift,
  });
  return {
    position: copyOf(position),
    grounded: ground !== null,
    ground: ground && { collider: ground.collider, normal: copyOf(ground.normal) },
    hits: hits.map(({ collider, point, normal }) => ({
      collider,
      point: copyOf(point),
      normal: copyOf(normal),
    })),
    squeezed: room === 'jammed' || [...mover.exits.keys()].some((other) => mover.isSunkIn(other)),
  };
}

/** Adding zero turns -0, which would surprise an equality test, into 0. */
const copyOf = ({ x, y, z }: Vec3): Vec3 => vec3(x + 0, y + 0, z + 0);

/** Nothing is known of a mover that the caller, or its parent, has put somewhere else. */
function recall(mover: Mover): LastMove | undefined {
  const last = lastMoves.get(mover.collider);
  if (!last || distance(last.self.freePosition, mover.position) > mover.probe) return undefined;
  return last.ground && !mover.isObstacle(last.ground.collider) ? { ...last, ground: null } : last;
}

/** The obstacles that it may overlap: all that are near, but for those it was clear of and still is. */
function suspectsOf(mover: Mover, last: LastMove | undefined): ColliderNode[] {
  const near = mover.neighbours(0);
  if (last?.room !== 'clear' || last.self.hasChanged) return near;
  return near.filter(
    (other) => last.neighbours.find(({ collider }) => collider === other)?.hasChanged ?? true,
  );
}

/** How far the point of the ground that was under its origin has gone ahead of it. */
function driftOfGround(mover: Mover, { ground, neighbours, lag }: LastMove, up: Vec3): Vec3 {
  const platform = neighbours.find(({ collider }) => collider === ground?.collider);
  if (!ground || !platform?.hasMoved) return lag;
  const sole = platform.carry(addScaled(platform.freePosition, up, ground.height));
  return add(subtract(addScaled(sole, up, -ground.height), mover.position), lag);
}

function ride(mover: Mover, move: Vec3, neighbours: readonly Neighbour[]): void {
  // What has moved too, such as the wall of a carriage, is no longer where the ride began. It will
  // push the mover afterwards if it is in the way.
  mover.passed = neighbours.filter(({ hasMoved }) => hasMoved).map(({ collider }) => collider);
  for (const { collider, hasMoved, exit } of neighbours) {
    if (exit && !hasMoved && mover.isObstacle(collider)) mover.exits.set(collider, exit);
  }
  mover.slideFreely(move);
  mover.passed = [];
}
