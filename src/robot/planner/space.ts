// The configurations that a plan may use, and the two ways to check an edge between them.
import type { CheckOptions, Robot, RobotJoint } from '../types.js';

/** The longest edge of a tree, as a share of the diagonal of the joints' ranges. */
const STRIDE_SHARE = 0.1;

const SAMPLES_PER_STRIDE = 8;

/** At first, a slide is drawn from within this many metres of its ends, or the longest travel. */
const FIRST_ROOM = 2;

/** A room twice as wide is added after this many draws, and another each time that they double. */
const DRAWS_TO_WIDEN = 50;

export function distanceBetween(a: readonly number[], b: readonly number[]): number {
  let squared = 0;
  for (let i = 0; i < a.length; i++) squared += (b[i] - a[i]) * (b[i] - a[i]);
  return Math.sqrt(squared);
}

/** For a share under 1, each value stays between its ends, and so within its limits. */
export function between(a: readonly number[], b: readonly number[], share: number): number[] {
  return a.map((value, i) => value + (b[i] - value) * share);
}

/** Numbers from 0 up to 1: a Weyl sequence through MurmurHash3's finaliser. */
function seededRandom(seed: number): () => number {
  let state = seed | 0;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

export interface Problem {
  readonly robot: Robot;
  readonly start: number[];
  readonly goal: number[];
  /** Indices of the joints that may move. */
  readonly moving: readonly number[];
  readonly checks: CheckOptions;
  readonly seed: number;
}

export class Space {
  readonly random: () => number;
  /** That of the last draw's room. */
  stride = 0;
  private readonly firstRoom: number;
  private readonly strides: number[] = [];
  private room = 0;
  private readonly probe: Float64Array;
  private draws = 0;

  constructor(private readonly problem: Problem) {
    this.random = seededRandom(problem.seed);
    this.probe = new Float64Array(problem.start.length);
    const { robot, start, goal } = problem;
    const travels = robot.joints.map(({ type }, i) =>
      type === 'prismatic' ? Math.abs(goal[i] - start[i]) : 0,
    );
    this.firstRoom = Math.max(FIRST_ROOM, ...travels);
    this.enter(0);
  }

  /** Half the draws stay in the first room, for a narrow door. The rest go round all, for a detour. */
  draw(): number[] {
    const rooms = 1 + Math.floor(Math.log2(1 + ++this.draws / DRAWS_TO_WIDEN));
    this.enter(this.draws % 2 === 0 ? 0 : (this.draws >> 1) % rooms);
    return this.pointAt(this.random);
  }

  /** Most are about a stride away, and some much nearer, for narrow passages. */
  drawNear(q: readonly number[]): number[] {
    const { robot, moving } = this.problem;
    const reach = this.stride * Math.min(1, 4 * this.random());
    const point = q.slice();
    for (const i of moving) {
      const { type, lower, upper } = robot.joints[i];
      point[i] += reach * (2 * this.random() - 1);
      if (type !== 'continuous') point[i] = Math.min(Math.max(point[i], lower), upper);
    }
    return point;
  }

  /** A quick guess from samples: `to` first, then ever finer between the two. */
  seemsFree(from: readonly number[], to: readonly number[]): boolean {
    const count = Math.ceil((SAMPLES_PER_STRIDE * distanceBetween(from, to)) / this.stride);
    if (this.collidesAt(to, from, 0)) return false;
    for (let gap = 1 << (31 - Math.clz32(count)); gap >= 1; gap >>= 1) {
      for (let back = gap; back < count; back += 2 * gap) {
        if (this.collidesAt(to, from, back / count)) return false;
      }
    }
    return true;
  }

  isProvedFree(from: readonly number[], to: readonly number[]): boolean {
    return this.problem.robot.castMotion(from, to, this.problem.checks) === null;
  }

  private collidesAt(a: readonly number[], b: readonly number[], share: number): boolean {
    for (let i = 0; i < a.length; i++) this.probe[i] = a[i] + (b[i] - a[i]) * share;
    return this.problem.robot.collides(this.probe, this.problem.checks);
  }

  private enter(doublings: number): void {
    this.room = this.firstRoom * 2 ** doublings;
    const corner = (share: number): number[] => this.pointAt(() => share);
    this.stride = this.strides[doublings] ??= STRIDE_SHARE * distanceBetween(corner(0), corner(1));
  }

  /** Each moving joint is at the next share of its range. */
  private pointAt(nextShare: () => number): number[] {
    const { robot, start, goal, moving } = this.problem;
    const { room } = this;
    const point = start.slice();
    for (const i of moving) {
      const joint = robot.joints[i];
      const low = endOfRange(joint, Math.min(start[i], goal[i]), -1, room);
      const high = endOfRange(joint, Math.max(start[i], goal[i]), 1, room);
      point[i] = Math.min(low + (high - low) * nextShare(), high);
    }
    return point;
  }
}

/** How far to draw on one side of the start and goal, of which `outer` is the further that way. */
function endOfRange(joint: RobotJoint, outer: number, side: 1 | -1, room: number): number {
  const limit = side > 0 ? joint.upper : joint.lower;
  const left = side * (limit - outer);
  // Files write "no limit" as a huge number too, so far limits are not trusted to be a scale.
  if (joint.type === 'prismatic') return left <= room ? limit : outer + side * room;
  if (joint.type === 'continuous') return outer + side * Math.PI;
  return left <= 2 * Math.PI ? limit : outer + side * 2 * Math.PI;
}
