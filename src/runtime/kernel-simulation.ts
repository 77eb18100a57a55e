// The memory of one simulation, which is a State of kernel/dynamics/state.ts and its arrays.
import { IDENTITY } from '../math/affine.js';
import { vectorAt } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import type { Block } from './allocator.js';
import * as abi from './generated/dynamics.js';
import { link } from './kernel.js';

const kernel = link(abi.CODE);

/** The slot of the body that stands for the world. */
export const GROUND = 0;

const LEAST_POINTS = 256;

/** A hinge measures the angle of its second body against its first. */
export interface HingeSettings {
  slots: number[];
  limits: number[];
  /** In the axes of each body in turn: the anchor from its centre, the axis, and a direction across it. */
  vectors: Vec3[];
}

/** An impact of the bodies in two slots. */
export interface ImpactEvent {
  a: number;
  b: number;
  point: Vec3;
  offsetA: Vec3;
  offsetB: Vec3;
  normal: Vec3;
  impulse: number;
}

export class KernelSimulation {
  private readonly state = kernel().allocate(abi.STATE_BYTES);
  /** By the word that holds their address. */
  private readonly blocks: (Block | undefined)[] = [];
  private readonly words = this.state.address / 4;
  private readonly address = this.state.address | 0;
  private bodiesAt = 0;
  private pointCapacity = LEAST_POINTS;

  constructor(gravity: Float64Array) {
    const { f64 } = kernel();
    const at = this.state.address / 8;
    f64.fill(0, at, at + this.state.size / 8).set(gravity, at + abi.STATE_GRAVITY);
  }

  /** For a BodyRecord: the index of its first float64, until the next body is added. */
  bodyAt(slot: number): number {
    return this.bodiesAt + (abi.BODY_BYTES >>> 3) * slot;
  }

  hingeAngle(slot: number): number {
    return kernel().f64[this.hingeAt(slot) + abi.HINGE_ANGLE];
  }

  copyEvent(index: number): ImpactEvent {
    const { f64, u32 } = kernel();
    const at = (this.read(abi.STATE_EVENTS_WORD) + abi.EVENT_BYTES * index) >>> 3;
    return {
      a: u32[2 * at + abi.EVENT_A_WORD],
      b: u32[2 * at + abi.EVENT_B_WORD],
      point: vectorAt(f64, at + abi.EVENT_POINT),
      offsetA: vectorAt(f64, at + abi.EVENT_OFFSET_A),
      offsetB: vectorAt(f64, at + abi.EVENT_OFFSET_B),
      normal: vectorAt(f64, at + abi.EVENT_NORMAL),
      impulse: f64[at + abi.EVENT_IMPULSE],
    };
  }

  get eventCount(): number {
    return this.read(abi.STATE_EVENT_COUNT_WORD);
  }

  /** Makes a slot blank, and adds it if it is one past the last. */
  clearBody(slot: number): void {
    this.clear(abi.STATE_BODIES_WORD, abi.STATE_BODY_COUNT_WORD, abi.BODY_BYTES, slot);
    this.bodiesAt = this.read(abi.STATE_BODIES_WORD) >>> 3;
  }

  clearHinge(slot: number): void {
    this.clear(abi.STATE_HINGES_WORD, abi.STATE_HINGE_COUNT_WORD, abi.HINGE_BYTES, slot);
  }

  layGround(): void {
    this.clearBody(GROUND);
    const { f64 } = kernel();
    f64.set(IDENTITY, this.bodyAt(GROUND) + abi.BODY_FRAME);
    f64[this.bodyAt(GROUND) + abi.BODY_SIZE] = Infinity;
  }

  /** Leaves it with no memory of any motion, apart from this angle. */
  setHinge(slot: number, { slots, limits, vectors }: HingeSettings, angle: number): void {
    this.clearHinge(slot);
    const { f64, u32 } = kernel();
    const at = this.hingeAt(slot);
    [u32[2 * at + abi.HINGE_A_WORD], u32[2 * at + abi.HINGE_B_WORD]] = slots;
    [f64[at + abi.HINGE_LOWER], f64[at + abi.HINGE_UPPER]] = limits;
    f64[at + abi.HINGE_ANGLE] = angle;
    f64.set(
      vectors.flatMap(({ x, y, z }) => [x, y, z]),
      at + abi.HINGE_VECTORS,
    );
  }

  placeBody(slot: number): void {
    kernel().exports.placeBody(this.address, slot);
  }

  forgetContacts(slot: number): void {
    kernel().exports.forgetBodyContacts(this.address, slot);
  }

  /** False if nothing moves. */
  begin(seconds: number): boolean {
    const { exports, f64 } = kernel();
    f64[(this.words >>> 1) + abi.STATE_DURATION] = seconds;
    return exports.beginStep(this.address) !== 0;
  }

  /** Pairs of slots, in order. */
  setCandidates(pairs: Uint32Array, count: number): void {
    this.reserve(abi.STATE_CANDIDATES_WORD, 8 * count);
    this.write(abi.STATE_CANDIDATE_COUNT_WORD, count);
    const { u32 } = kernel();
    const at = this.read(abi.STATE_CANDIDATES_WORD) >>> 2;
    for (let i = 0; i < 2 * count; i++) u32[at + i] = pairs[i];
  }

  /** How many equal parts the step that was begun should be taken in. */
  countParts(): number {
    return kernel().exports.countStepParts(this.address);
  }

  /** The kernel stops only for memory: more points, or the hulls of the shapes in two slots. */
  collide(readyHulls: (a: number, b: number) => void): void {
    const count = this.read(abi.STATE_CANDIDATE_COUNT_WORD);
    this.reserve(abi.STATE_OLD_PAIRS_WORD, abi.PAIR_BYTES * count);
    this.reserve(abi.STATE_EVENTS_WORD, abi.EVENT_BYTES * count);
    this.swap(abi.STATE_PAIRS_WORD, abi.STATE_OLD_PAIRS_WORD);
    this.swap(abi.STATE_POINTS_WORD, abi.STATE_OLD_POINTS_WORD);
    this.write(abi.STATE_OLD_PAIR_COUNT_WORD, this.read(abi.STATE_PAIR_COUNT_WORD));
    this.write(abi.STATE_PAIR_COUNT_WORD, 0);
    this.write(abi.STATE_POINT_COUNT_WORD, 0);
    for (;;) {
      this.reserve(abi.STATE_POINTS_WORD, abi.POINT_BYTES * this.pointCapacity);
      this.write(abi.STATE_POINT_CAPACITY_WORD, this.pointCapacity);
      const progress = kernel().exports.collideCandidates(this.address);
      if (progress === abi.PROGRESS_DONE) break;
      if (progress === abi.PROGRESS_NEEDS_ROOM) this.pointCapacity *= 2;
      else readyHulls(this.nextCandidate(0), this.nextCandidate(1));
    }
    this.reserve(abi.STATE_ROWS_WORD, abi.ROW_BYTES * this.read(abi.STATE_POINT_COUNT_WORD));
  }

  /** True if the candidates must be found again. */
  solve(): boolean {
    return kernel().exports.solveIslands(this.address) !== 0;
  }

  finish(): void {
    kernel().exports.finishStep(this.address);
  }

  free(): void {
    for (const block of [this.state, ...this.blocks]) if (block) kernel().free(block);
  }

  private hingeAt(slot: number): number {
    return (this.read(abi.STATE_HINGES_WORD) >>> 3) + (abi.HINGE_BYTES >>> 3) * slot;
  }

  private nextCandidate(side: number): number {
    const at = this.read(abi.STATE_CANDIDATES_WORD) >>> 2;
    return kernel().u32[at + 2 * this.read(abi.STATE_PAIR_COUNT_WORD) + side];
  }

  private clear(array: number, count: number, bytes: number, slot: number): void {
    const length = bytes / 8;
    this.reserve(array, bytes * (slot + 1));
    this.write(count, Math.max(this.read(count), slot + 1));
    const at = (this.read(array) >>> 3) + length * slot;
    kernel().f64.fill(0, at, at + length);
  }

  /** Keeps the array's contents. */
  private reserve(array: number, bytes: number): void {
    const old = this.blocks[array];
    if (old && old.size >= bytes) return;
    const core = kernel();
    const block = core.allocate(Math.max(bytes, 2 * (old?.size ?? 0)));
    if (old) {
      core.f64.copyWithin(block.address / 8, old.address / 8, (old.address + old.size) / 8);
      core.free(old);
    }
    this.attach(array, block);
  }

  private swap(one: number, other: number): void {
    const block = this.blocks[one];
    this.attach(one, this.blocks[other]);
    this.attach(other, block);
  }

  private attach(array: number, block: Block | undefined): void {
    this.blocks[array] = block;
    this.write(array, block?.address ?? 0);
  }

  private read(word: number): number {
    return kernel().u32[this.words + word];
  }

  private write(word: number, value: number): void {
    kernel().u32[this.words + word] = value;
  }
}
