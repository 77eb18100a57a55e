// The rules of walking: what is ground, what is a wall, and when to step up.
import { SolidhitError } from '../math/errors.js';
import { badOption, readLength, readOptions } from '../math/options.js';
import {
  addScaled,
  cross,
  dot,
  length,
  subtract,
  times,
  unit,
  vec3,
  vectorAt,
} from '../math/vec3.js';
import { type Place, readVec3, type Vec3, type Vec3Like } from '../math/vectors.js';
import { distance } from '../query/distance.js';
import { halfSpace } from '../shapes/primitives.js';
import { ALL_GROUPS, readGroups } from './groups.js';
import { Mover, type Stop } from './mover.js';
import type { WorldQueries } from './queries.js';
import type { ColliderNode } from './scene-node.js';
import type { SlideOptions, SlideResult } from './types.js';

export interface WalkRequest {
  displacement: Vec3;
  up: Vec3;
  /** The least upward part of the normal of ground. */
  leastLevel: number;
  stepHeight: number;
  mask: number;
}

const DISPLACEMENT: Place = { name: 'displacement', code: 'INVALID_GEOMETRY' };
const UP: Place = { name: 'up', code: 'INVALID_OPTION' };

/** So that a slope of exactly `maxSlope` is ground, and an upright wall never is. */
const LEVEL_ROUNDING = 1e-6;

/** Ground is looked for this many skins below the shape, and a ledge's top this many past its edge. */
const PROBE_SKINS = 16;

/** Bounds the work of one move, which can then take up to 32 stairs. */
const MOST_HALVINGS = 5;

/** As a share of the step height. A shorter move cannot span two stairs, so it is not halved. */
const SHORTEST_TREAD = 1 / 2;

export function readWalk(displacement: Vec3Like, options: SlideOptions | undefined): WalkRequest {
  const {
    up = [0, 1, 0],
    maxSlope = Math.PI / 4,
    stepHeight,
    mask,
  } = readOptions(options, 'world.moveAndSlide', ['up', 'maxSlope', 'stepHeight', 'mask']);
  const numbers = new Float64Array(6);
  readVec3(displacement, DISPLACEMENT, numbers, 0);
  readVec3(up, UP, numbers, 3);
  const upward = unit(vectorAt(numbers, 3));
  if (!upward) throw badOption('up', up, 'a vector that is not zero');
  if (typeof maxSlope !== 'number' || !(maxSlope >= 0 && maxSlope <= Math.PI / 2)) {
    throw badOption('maxSlope', maxSlope, 'an angle in radians, from 0 to π / 2');
  }
  return {
    displacement: vectorAt(numbers, 0),
    up: upward,
    leastLevel: Math.max(Math.cos(maxSlope) - LEVEL_ROUNDING, LEVEL_ROUNDING),
    stepHeight: readLength(stepHeight, 'stepHeight', 0),
    mask: readGroups(mask, 'mask', ALL_GROUPS),
  };
}

class Walk {
  private readonly up: Vec3;
  private readonly probe: number;
  private readonly stepReach: number;
  readonly hits: Stop[] = [];
  isSqueezed = false;
  private measuredFoot: number | undefined;

  constructor(
    private readonly mover: Mover,
    private readonly request: WalkRequest,
  ) {
    this.up = request.up;
    this.probe = PROBE_SKINS * mover.skin;
    this.stepReach = request.stepHeight + this.probe;
  }

  /** Returns the ground that it ends on. */
  run(): Stop | null {
    const { mover, up } = this;
    const { displacement } = this.request;
    // Each cast from an overlap costs a search for the way out, so a wedged move is never halved.
    this.isSqueezed = !mover.escape();
    const mostHalvings = this.isSqueezed ? 0 : MOST_HALVINGS;
    const stop = mover.advance(displacement);
    if (stop) {
      this.hits.push(stop);
      // Taken apart, gravity neither drags it down a gentle slope nor slows its climb.
      const rest = times(displacement, 1 - stop.time);
      const rise = dot(rest, up);
      if (rise > 0) mover.slide(times(up, rise), ({ outward }) => [outward]);
      this.goAcross(addScaled(rest, up, -rise), Math.max(-rise, 0), mostHalvings);
      const ground = rise < 0 && this.descend(-rise);
      if (ground) return ground;
    }
    return this.groundWithin(this.probe);
  }

  private goAcross(move: Vec3, fall: number, halvingsLeft: number): void {
    const { mover, up } = this;
    const start = mover.position;
    if (!this.slideAcross(move) || this.request.stepHeight === 0) return;

    const blocked = mover.position;
    const isPast = (other: Vec3): boolean =>
      dot(subtract(mover.position, other), move) > mover.skin * length(move);
    mover.position = start;
    const ground = this.groundWithin(fall + this.probe);
    if (ground) mover.advance(times(up, this.stepReach));
    const isBlockedAbove = ground !== null && this.slideAcross(move);
    if (!ground || !isPast(blocked)) {
      mover.position = blocked;
      return;
    }
    const hasLanded = this.landAfterStep(start, ground);
    if (hasLanded && !isBlockedAbove) return;
    if (halvingsLeft === 0 || length(move) < SHORTEST_TREAD * this.stepReach) {
      if (!hasLanded) mover.position = blocked;
      return;
    }
    // The move may span several stairs, which must be taken one at a time.
    const half = times(move, 1 / 2);
    mover.position = start;
    this.goAcross(half, fall, halvingsLeft - 1);
    if (isPast(start)) this.goAcross(half, fall, halvingsLeft - 1);
  }

  /** Returns whether a wall or a steep slope was in the way. */
  private slideAcross(move: Vec3): boolean {
    const { mover, up } = this;
    const start = mover.position;
    let isBlocked = false;
    mover.slide(move, (stop) => {
      const { outward } = stop;
      const level = dot(outward, up);
      if (level >= this.request.leastLevel) return [outward];
      isBlocked = true;
      this.hits.push(stop);
      // A slope too steep to stand on must not lift it, so it also counts as an upright wall.
      const wall = level > 0 && unit(addScaled(outward, up, -level));
      return wall ? [outward, wall] : [outward];
    });
    // The end of a ramp, or an edge under a round foot, must not throw it into the air.
    const lift = dot(subtract(mover.position, start), up);
    if (lift > this.probe) mover.advance(times(up, -lift));
    return isBlocked;
  }

  /** Comes down, no lower than it started. Returns whether it may stand there. */
  private landAfterStep(start: Vec3, ground: Stop): boolean {
    const { mover, up } = this;
    const landing = mover.advance(times(up, Math.min(dot(subtract(start, mover.position), up), 0)));
    if (!landing) return true;
    // A round foot hangs below the edge that it stands on, so the next stair is measured from that edge.
    const rise = this.heightOver(start, landing) - Math.max(this.heightOver(start, ground), 0);
    return rise <= this.stepReach && this.isGround(landing);
  }

  /** Slides down steep faces. Returns the ground that stopped it, if any did. */
  private descend(depth: number): Stop | null {
    let ground: Stop | null = null;
    this.mover.slide(times(this.up, -depth), (stop) => {
      if (!this.isGround(stop)) return [stop.outward];
      ground = stop;
      return null;
    });
    return ground;
  }

  private groundWithin(depth: number): Stop | null {
    const { position } = this.mover;
    const ground = this.descend(depth);
    this.mover.position = position;
    return ground;
  }

  /** A round foot meets a low ledge's edge at a steep angle, yet stands on it if its top is level. */
  private isGround(stop: Stop): boolean {
    const { mover, up, probe } = this;
    const { leastLevel, stepHeight } = this.request;
    const level = dot(stop.outward, up);
    if (level >= leastLevel) return true;
    if (level <= 0 || stepHeight === 0 || this.heightOver(mover.position, stop) > this.stepReach)
      return false;
    const away = unit(addScaled(stop.outward, up, -level)) ?? up;
    const above = addScaled(addScaled(stop.point, away, -probe), up, 4 * probe);
    const top = mover.surfaceNormal(stop, above, times(up, -1), 8 * probe);
    return top !== undefined && dot(top, up) >= leastLevel;
  }

  /** How far a stop's point is above the shape's lowest, were the shape at `position`. */
  private heightOver(position: Vec3, stop: Stop): number {
    this.measuredFoot ??= this.measureFoot();
    return dot(subtract(stop.point, position), this.up) - this.measuredFoot;
  }

  /** The height of the shape's lowest point over its origin. */
  private measureFoot(): number {
    const { mover, up } = this;
    const depth = mover.collider.use.extent.reachUnder(mover.collider.world);
    const across = unit(cross(up, Math.abs(up.x) < 0.5 ? vec3(1, 0, 0) : vec3(0, 1, 0))) ?? up;
    const columns = [across, up, cross(across, up), times(up, -depth)];
    const floorPose = columns.flatMap(({ x, y, z }, i) => [x, y, z, i === 3 ? 1 : 0]);
    const floor = halfSpace();
    try {
      return (
        distance(floor, floorPose, mover.collider.use.handle, mover.poseAt(vec3(0, 0, 0)))
          .distance - depth
      );
    } finally {
      floor.dispose();
    }
  }
}

/** The scene must be up to date. */
export function moveAndSlide(
  queries: WorldQueries,
  collider: ColliderNode,
  request: WalkRequest,
): SlideResult {
  const mover = new Mover(queries, collider, length(request.displacement), request.mask);
  if (mover.radius === Infinity) {
    throw new SolidhitError(
      'UNSUPPORTED',
      'collider has a half-space, which cannot slide; use setPose to move it.',
    );
  }
  const walk = new Walk(mover, request);
  const ground = walk.run();
  const { x, y, z } = mover.position;
  collider.setWorldPosition(mover.position);
  return {
    position: vec3(x + 0, y + 0, z + 0),
    grounded: ground !== null,
    ground: ground && { collider: ground.collider, normal: ground.outward },
    hits: walk.hits
      .filter(
        (hit, i) =>
          walk.hits.findIndex(
            (other) =>
              other.collider === hit.collider &&
              dot(other.outward, hit.outward) > 1 - LEVEL_ROUNDING,
          ) === i,
      )
      .map((hit) => ({ collider: hit.collider, point: hit.point, normal: hit.outward })),
    squeezed: walk.isSqueezed,
  };
}
