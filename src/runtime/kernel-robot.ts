import { POSE_LENGTH } from '../math/pose.js';
import { vectorAt } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import type { Address } from './address.js';
import type { Block } from './allocator.js';
import * as abi from './generated/robot.js';
import { idOfSolid, kernel, type SolidData, writeSolid } from './kernel-solid.js';

/** As RobotBody in kernel/kinematics/robot.ts. */
export interface BodyData {
  readonly parent: number;
  readonly origin: Float64Array;
  readonly slides: boolean;
  readonly joint: number;
  readonly multiplier: number;
  readonly offset: number;
}

/** As Part there. Its pose is in its body's frame. */
export interface PartData extends SolidData {
  readonly link: number;
  readonly body: number;
  readonly padding: number;
  readonly margin: number;
  readonly allowed: readonly number[];
}

export interface RobotData {
  readonly serial: number;
  readonly jointCount: number;
  /** Body 0 is the base, so the first of these is body 1. */
  readonly bodies: readonly BodyData[];
  readonly parts: readonly PartData[];
  readonly pairs: readonly (readonly [number, number])[];
}

/** `a` is a link's index. `b` is another, or an obstacle's slot with its bits inverted. */
export interface IdPair {
  a: number;
  b: number;
}

export interface NearestIds extends IdPair {
  distance: number;
  pointA: Vec3;
  pointB: Vec3;
  gradient: number[];
}

/** Of one call: its margin, its mask, and then a configuration. */
export const MARGIN_AT = 0;
export const MASK_AT = 1;
export const CONFIGURATION_AT = 2;

const FIRST_HIT_CAPACITY = 256;

const aligned = (bytes: number): number => 16 * Math.ceil(bytes / 16);

/** A robot's records. Any change to the robot but a move of its base takes new ones. */
export class KernelRobot {
  readonly address: Address;
  readonly jointCount: number;
  private readonly block: Block;
  private readonly qAt: number;
  private readonly bodiesAt: number;
  private readonly partsAt: number;

  constructor(readonly data: RobotData) {
    const { jointCount, bodies, parts, pairs } = data;
    const tagCount = parts.reduce((sum, { allowed }) => sum + allowed.length, 0);
    const sizes = [
      abi.ROBOT_BYTES,
      8 * jointCount,
      (bodies.length + 1) * abi.ROBOT_BODY_BYTES,
      parts.length * abi.PART_BYTES,
      pairs.length * abi.PART_PAIR_BYTES,
      8 * (pairs.length + parts.length + 1),
      4 * tagCount,
    ].map(aligned);
    // What may fail comes before there is anything to free.
    for (const { shape } of parts) shape.ready();
    this.block = kernel().allocate(sizes.reduce((sum, size) => sum + size));
    let end = this.block.address;
    const [at, qAt, bodiesAt, partsAt, pairsAt, scratchAt, tagsAt] = sizes.map(
      (size) => (end += size) - size,
    );
    this.address = at | 0;
    this.jointCount = jointCount;
    this.qAt = qAt;
    this.bodiesAt = bodiesAt;
    this.partsAt = partsAt;

    const { u32 } = kernel();
    const words = u32.fill(0, at / 4, end / 4).subarray(at / 4);
    words[abi.ROBOT_SERIAL_WORD] = data.serial;
    words[abi.ROBOT_JOINT_COUNT_WORD] = jointCount;
    words[abi.ROBOT_Q_WORD] = qAt;
    words[abi.ROBOT_BODIES_WORD] = bodiesAt;
    words[abi.ROBOT_BODY_COUNT_WORD] = bodies.length + 1;
    words[abi.ROBOT_PARTS_WORD] = partsAt;
    words[abi.ROBOT_PART_COUNT_WORD] = parts.length;
    words[abi.ROBOT_PAIRS_WORD] = pairsAt;
    words[abi.ROBOT_PAIR_COUNT_WORD] = pairs.length;
    words[abi.ROBOT_SCRATCH_WORD] = scratchAt;
    pairs.forEach(([a, b], i) => {
      const pair = (pairsAt + i * abi.PART_PAIR_BYTES) / 4;
      u32[pair + abi.PART_PAIR_A_WORD] = this.partAt(a);
      u32[pair + abi.PART_PAIR_B_WORD] = this.partAt(b);
    });
    bodies.forEach((body, i) => this.writeBody(i + 1, body));
    let allowedAt = tagsAt;
    parts.forEach((part, i) => {
      this.writePart(i, part, allowedAt);
      allowedAt += 4 * part.allowed.length;
    });
  }

  setBase(pose: Float64Array): void {
    kernel().f64.set(pose, this.bodiesAt / 8);
  }

  /** Sets the margin, the mask, the configuration and the obstacles, or 0, of the calls that follow. */
  send(input: Float64Array, obstacles: Address): void {
    const { f64, u32 } = kernel();
    const at = this.qAt >>> 3;
    for (let i = 0; i < this.jointCount; i++) f64[at + i] = input[CONFIGURATION_AT + i];
    f64[(this.address >>> 3) + abi.ROBOT_MARGIN] = input[MARGIN_AT];
    u32[(this.address >>> 2) + abi.ROBOT_MASK_WORD] = input[MASK_AT];
    u32[(this.address >>> 2) + abi.ROBOT_OBSTACLES_WORD] = obstacles;
  }

  /** Each body's pose in the world. */
  bodyPoses(): (body: number) => Float64Array {
    kernel().exports.poseRobotBodies(this.address);
    return (body) => {
      const at = this.bodyAt(body) / 8;
      return kernel().f64.slice(at, at + POSE_LENGTH);
    };
  }

  collides(): boolean {
    return kernel().exports.robotCollides(this.address) !== 0;
  }

  collidesEach(qs: Float64Array, out: Uint8Array): void {
    const core = kernel();
    const block = core.allocate(qs.byteLength + out.length);
    const outAt = block.address + qs.byteLength;
    try {
      core.f64.set(qs, block.address / 8);
      core.exports.robotCollidesEach(this.address, block.address, out.length, outAt);
      out.set(new Uint8Array(core.u32.buffer, outAt, out.length));
    } finally {
      core.free(block);
    }
  }

  /** One for each pair of shapes, so a pair of links may come more than once. */
  listHits(): IdPair[] {
    const core = kernel();
    for (let capacity = FIRST_HIT_CAPACITY; ; capacity *= 4) {
      const block = core.allocate(capacity * abi.HIT_BYTES);
      try {
        const count = core.exports.listRobotHits(this.address, block.address, capacity);
        if (count === capacity) continue;
        const hits: IdPair[] = [];
        for (let i = 0; i < count; i++) {
          const at = (block.address + i * abi.HIT_BYTES) / 4;
          const a = idOfSolid(core.u32[at + abi.HIT_PART_WORD]);
          hits.push({ a, b: idOfSolid(core.u32[at + abi.HIT_OTHER_WORD]) });
        }
        return hits;
      } finally {
        core.free(block);
      }
    }
  }

  /** Null if there is no pair. */
  nearest(): NearestIds | null {
    const { exports, f64, u32 } = kernel();
    exports.measureRobot(this.address);
    const at = abi.NEAREST_PAIR_ADDRESS >>> 3;
    const distance = f64[at + abi.NEAREST_PAIR_DISTANCE];
    if (distance === Infinity) return null;
    const gradient: number[] = [];
    for (let i = 0; i < this.jointCount; i++) gradient.push(f64[this.qAt / 8 + i]);
    return {
      a: idOfSolid(u32[2 * at + abi.NEAREST_PAIR_PART_WORD]),
      b: idOfSolid(u32[2 * at + abi.NEAREST_PAIR_OTHER_WORD]),
      distance,
      pointA: vectorAt(f64, at + abi.NEAREST_PAIR_POINT_A),
      pointB: vectorAt(f64, at + abi.NEAREST_PAIR_POINT_B),
      gradient,
    };
  }

  free(): void {
    kernel().free(this.block);
  }

  private bodyAt(index: number): number {
    return this.bodiesAt + index * abi.ROBOT_BODY_BYTES;
  }

  private partAt(index: number): number {
    return this.partsAt + index * abi.PART_BYTES;
  }

  private writeBody(index: number, body: BodyData): void {
    const { f64, u32 } = kernel();
    const at = this.bodyAt(index);
    f64.set(body.origin, at / 8 + abi.ROBOT_BODY_ORIGIN);
    f64[at / 8 + abi.ROBOT_BODY_MULTIPLIER] = body.multiplier;
    f64[at / 8 + abi.ROBOT_BODY_OFFSET] = body.offset;
    u32[at / 4 + abi.ROBOT_BODY_PARENT_WORD] = this.bodyAt(body.parent);
    u32[at / 4 + abi.ROBOT_BODY_JOINT_WORD] = body.joint;
    u32[at / 4 + abi.ROBOT_BODY_SLIDES_WORD] = Number(body.slides);
    u32[at / 4 + abi.ROBOT_BODY_INDEX_WORD] = index;
  }

  private writePart(index: number, part: PartData, allowedAt: number): void {
    const at = this.partAt(index);
    writeSolid(at + 8 * abi.PART_LOCAL, part);
    const { exports, f64, u32 } = kernel();
    exports.measurePart(at);
    f64[at / 8 + abi.PART_PADDING] = part.padding;
    f64[at / 8 + abi.PART_MARGIN] = part.margin;
    u32[at / 4 + abi.PART_ID_WORD] = part.link;
    u32[at / 4 + abi.PART_BODY_WORD] = this.bodyAt(part.body);
    u32[at / 4 + abi.PART_ALLOWED_WORD] = allowedAt;
    u32[at / 4 + abi.PART_ALLOWED_COUNT_WORD] = part.allowed.length;
    u32.set(part.allowed, allowedAt / 4);
  }
}
