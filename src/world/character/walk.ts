// The rules of walking: what is ground, what is a wall, and when to step up or snap down.
import { frameAround } from '../../math/frames.js';
import { add, addScaled, dot, length, midpoint, subtract, times, unit } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { distance } from '../../query/distance.js';
import { halfSpace } from '../../shapes/primitives.js';
import type { ColliderNode } from '../scene-node.js';
import { type Mover, NORMAL_ERROR, type Stop, ZERO } from './mover.js';

export interface Gait {
  up: Vec3;
  /** The least upward part of the normal of ground. */
  leastLevel: number;
  stepHeight: number;
  snapDistance: number;
}

export interface Ground {
  collider: ColliderNode;
  normal: Vec3;
  /** Over the mover's origin. A round foot hangs below the edge that it stands on. */
  height: number;
}

/** A long move is taken in strides of this share of the radius, so that it follows the ground. */
const STRIDE_SHARE = 1 / 2;
const MOST_STRIDES = 256;

/** No tread is shorter than this share of the radius. */
const SHORTEST_STRIDE_SHARE = 1 / 16;

/** A face is met head on if its normal has a cosine to the move below this. */
const HEAD_ON = -0.5;

export class Walk {
  private readonly up: Vec3;
  private readonly stepReach: number;
  private measuredFoot: number | undefined;

  constructor(
    private readonly mover: Mover,
    private readonly gait: Gait,
  ) {
    this.up = gait.up;
    this.stepReach = gait.stepHeight + mover.probe;
  }

  /** Moves from this ground, or from the air, and returns the ground that it ends on. */
  run(displacement: Vec3, start: Ground | null): Ground | null {
    const { mover, up } = this;
    const isRising = dot(displacement, up) > NORMAL_ERROR * length(displacement);
    let [rest, ground] = [displacement, start];
    if (!ground || isRising) {
      const stop = mover.advance(displacement);
      if (!stop) return this.groundBelow();
      rest = times(displacement, 1 - mover.record(stop).time);
      if (isRising) mover.slideFreely(times(up, dot(rest, up)));
      ground = this.groundBelow();
    }
    // Taken apart, gravity neither drags it down a gentle slope nor slows its climb.
    const across = addScaled(rest, up, -dot(rest, up));
    const fall = Math.max(-dot(rest, up), 0);
    const wanted = ground ? Math.ceil(length(across) / (STRIDE_SHARE * mover.radius)) : 1;
    const strides = wanted > 1 ? Math.min(wanted, MOST_STRIDES) : 1;
    const snap = isRising ? 0 : this.gait.snapDistance;
    for (let i = 0; i < strides; i++) {
      ground = this.follow(times(across, 1 / strides), fall / strides, snap, ground);
    }
    return ground;
  }

  /** The ground that it touches. It does not move. */
  groundBelow(): Ground | null {
    const { position } = this.mover;
    const ground = this.descend(this.mover.probe, -Infinity, []);
    this.mover.position = position;
    return ground;
  }

  /** The ground under its middle, for a mover that cannot be cast. */
  groundByRay(): Ground | null {
    const { mover, up } = this;
    const centre = midpoint(mover.low, mover.high);
    const reach = dot(centre, up) - this.foot + mover.probe;
    return this.groundUnder(add(mover.position, centre), reach);
  }

  /** A stride that loses the ground may have cleared several stairs, so it is taken again in halves. */
  private follow(move: Vec3, fall: number, snap: number, ground: Ground | null): Ground | null {
    const { mover } = this;
    const [start, hitCount] = [mover.position, mover.hits.length];
    const landing = this.stride(move, fall, ground ? snap : 0, ground);
    const shortest = SHORTEST_STRIDE_SHARE * mover.radius;
    if (landing || !ground || snap === 0 || length(move) <= shortest) return landing;
    const [inAir, hits] = [mover.position, mover.hits.splice(hitCount)];
    const half = times(move, 1 / 2);
    mover.position = start;
    const midway = this.follow(half, fall / 2, snap, ground);
    const end = midway && this.follow(half, fall / 2, snap, midway);
    if (end) return end;
    mover.position = inAir;
    mover.hits.splice(hitCount, Infinity, ...hits);
    return null;
  }

  /** Goes across, over any ledges, and then down. */
  private stride(move: Vec3, fall: number, snap: number, ground: Ground | null): Ground | null {
    const { mover, up } = this;
    const start = mover.position;
    const canStep = ground !== null && this.gait.stepHeight > 0;
    // The height of the last thing that it stood on or climbed, over `start`.
    let support = ground?.height ?? -Infinity;
    // Uphill, a slope would be the first stop, so the first leg is along it already.
    const slope = ground && dot(ground.normal, up) >= this.gait.leastLevel ? ground.normal : ZERO;
    const firstLeg = addScaled(move, slope, -Math.min(dot(move, slope), 0));
    let isTurned = false;
    const rule = (stop: Stop, leg: Vec3): Vec3[] => {
      const level = dot(stop.normal, up);
      const isSteep = level < this.gait.leastLevel;
      const lift = this.liftOver(start);
      if (!isSteep) support = Math.max(support, this.heightOf(stop.point) + lift);
      const isStep = canStep && (isSteep || this.topOfEdge(stop) !== null);
      const top = isStep ? this.climb(stop, Math.max(support - lift, this.foot)) : null;
      if (top !== null) {
        support = top + lift;
        return [];
      }
      const mayHold = isTurned || dot(stop.normal, move) < HEAD_ON * length(move);
      if (isSteep && mayHold && mover.slipPast(stop, leg)) return [];
      isTurned ||= isSteep;
      // A slope too steep to stand on must not lift it, so it also counts as an upright wall.
      const wall = isSteep && level > 0 && this.flattened(stop.normal);
      return wall ? [mover.record(stop).normal, wall] : [mover.record(stop).normal];
    };
    mover.slide(move, rule, NORMAL_ERROR, firstLeg);

    // A step, or the end of a ramp, must not leave it in the air.
    const raised = mover.position;
    const lift = this.liftOver(start);
    const drop = Math.max(lift, 0);
    let stops: Stop[] = [];
    let landing = this.descend(drop + Math.max(fall, snap) + mover.probe, support - lift, stops);
    if (!landing || (snap > fall && this.isCliff(ground, landing, start, snap))) {
      mover.position = raised;
      landing = this.descend(drop + fall, support - lift, (stops = []));
    }
    if (fall > 0) for (const stop of stops) mover.record(stop);
    return landing;
  }

  /** A round foot rolls some way down an edge, so a drop is measured from ground to ground. */
  private isCliff(ground: Ground | null, landing: Ground, start: Vec3, snap: number): boolean {
    if (!ground) return false;
    const { radius, probe } = this.mover;
    // On a slope it touches above its lowest point, by less than this.
    const offset = radius * (1 - dot(ground.normal, this.up));
    return ground.height - landing.height - this.liftOver(start) > snap + offset + probe;
  }

  /**
   * Rises to the top of the ledge that stopped it, if that is within a step of `support`. Returns the
   * top's height. Both are over where its origin was.
   */
  private climb(stop: Stop, support: number): number | null {
    const { mover, up } = this;
    const start = mover.position;
    const highest = support + this.stepReach;
    const top = this.ledgeAt(stop, highest)?.height ?? this.feelForTop(stop, highest);
    if (top === null || top < this.foot + mover.skin) return null;
    mover.advance(times(up, top + mover.skin - this.foot));
    return this.liftOver(start) > mover.skin ? top : null;
  }

  /** An upright side may touch a riser anywhere, so its top is found by setting the foot on it. */
  private feelForTop(stop: Stop, highest: number): number | null {
    const { mover, up } = this;
    const start = mover.position;
    const away = this.flattened(stop.normal);
    if (!away) return null;
    mover.advance(times(up, highest - this.foot));
    const isBlocked = mover.advance(times(away, -2 * mover.probe)) !== null;
    const landing = isBlocked ? null : mover.advance(times(up, -this.liftOver(start)));
    const lift = this.liftOver(start);
    const ground = landing && (this.levelGround(landing) ?? this.ledgeAt(landing, highest - lift));
    mover.position = start;
    return ground && ground.height + lift <= highest ? ground.height + lift : null;
  }

  /**
   * Goes down, sliding off steep faces, and lists its stops. It stands on a ledge that is within a
   * step of its foot, or no higher than `support`.
   */
  private descend(depth: number, support: number, stops: Stop[]): Ground | null {
    const { mover, up } = this;
    const start = mover.position;
    let ground: Ground | null = null;
    const rule = (stop: Stop): Vec3[] | null => {
      stops.push(stop);
      ground = this.levelGround(stop);
      const climbed = support - this.liftOver(start);
      if (!ground && this.gait.stepHeight > 0) {
        ground = this.ledgeAt(stop, Math.max(climbed + mover.probe, this.foot + this.stepReach));
      } else if (ground && Math.abs(ground.height - climbed) < mover.probe) {
        // It has stayed at one height, as it does while it rolls over an edge.
        ground = this.topOfEdge(stop) ?? ground;
      }
      return ground ? null : [stop.normal];
    };
    // Steep faces hold it up if the crease between them is no steeper than ground.
    const steepestSine = Math.sqrt(1 - this.gait.leastLevel ** 2);
    if (!mover.slide(times(up, -depth), rule, steepestSine)) return ground;
    const holder = stops
      .slice(-2)
      .reduce((a, b) => (dot(b.normal, up) > dot(a.normal, up) ? b : a));
    return { collider: holder.collider, normal: holder.normal, height: this.foot };
  }

  private levelGround({ collider, normal, point }: Stop): Ground | null {
    if (dot(normal, this.up) < this.gait.leastLevel) return null;
    return { collider, normal, height: this.heightOf(point) };
  }

  /** A steep stop is on a ledge if there is ground just past that edge, or at the top of that face. */
  private ledgeAt({ normal, point }: Stop, highest: number): Ground | null {
    const { up } = this;
    const { probe } = this.mover;
    const level = dot(normal, up);
    const away = this.flattened(normal);
    const room = Math.min(highest - this.heightOf(point), this.stepReach);
    if (!away || level < NORMAL_ERROR || room < 0) return null;
    const past = (rise: number, run: number): Vec3 =>
      addScaled(addScaled(point, up, rise), away, -run);
    const run = (room * level) / dot(normal, away) + probe;
    return (
      this.groundUnder(past(4 * probe, probe), 8 * probe) ??
      (room > probe ? this.groundUnder(past(room, run), room - probe) : null)
    );
  }

  /** A round foot meets an edge at a slant. This is the flatter ground past it, if it is one. */
  private topOfEdge(stop: Stop): Ground | null {
    const level = dot(stop.normal, this.up) + NORMAL_ERROR;
    const [height, { probe }] = [this.heightOf(stop.point), this.mover];
    const top = level < 1 && height > this.foot + probe && this.ledgeAt(stop, height + probe);
    return top && dot(top.normal, this.up) > level ? top : null;
  }

  private groundUnder(origin: Vec3, depth: number): Ground | null {
    const hit = this.mover.castRay(origin, times(this.up, -1), depth);
    return hit && this.levelGround({ ...hit, time: 0 });
  }

  private flattened(normal: Vec3): Vec3 | null {
    return unit(addScaled(normal, this.up, -dot(normal, this.up)));
  }

  private heightOf(point: Vec3): number {
    return dot(subtract(point, this.mover.position), this.up);
  }

  private liftOver(position: Vec3): number {
    return -this.heightOf(position);
  }

  /** The height of the shape's lowest point over its origin. */
  private get foot(): number {
    return (this.measuredFoot ??= measureFoot(this.mover, this.up));
  }
}

function measureFoot(mover: Mover, up: Vec3): number {
  const { use, world } = mover.collider;
  const depth = use.extent.reachUnder(world);
  const [, side, front] = frameAround(up);
  const columns = [front, up, side, times(up, -depth)];
  const floorPose = columns.flatMap(({ x, y, z }, i) => [x, y, z, i === 3 ? 1 : 0]);
  const floor = halfSpace();
  try {
    return distance(floor, floorPose, use.handle, mover.poseAt(ZERO)).distance - depth;
  } finally {
    floor.dispose();
  }
}
