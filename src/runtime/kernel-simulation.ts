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

const LEAST_CAPACITY = 256;

/** An array's word, its count's word, and the size of an item. */
type Table = readonly [array: number, count: number, bytes: number];

const BODIES: Table = [abi.STATE_BODIES_WORD, abi.STATE_BODY_COUNT_WORD, abi.BODY_BYTES];
const JOINTS: Table = [abi.STATE_JOINTS_WORD, abi.STATE_JOINT_COUNT_WORD, abi.JOINT_BYTES];
const PAIRS: Table = [abi.STATE_PAIRS_WORD, abi.STATE_PAIR_COUNT_WORD, abi.PAIR_BYTES];

/** All that lasts from step to step. */
const LASTING: readonly Table[] = [
  BODIES,
  JOINTS,
  PAIRS,
  [abi.STATE_POINTS_WORD, abi.STATE_POINT_COUNT_WORD, abi.POINT_BYTES],
];

/** A copy of each array that lasts. */
export type SavedMemory = readonly Uint32Array[];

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

/** The bodies in two slots began, or ceased, to touch. */
export interface TouchEvent {
  a: number;
  b: number;
  began: boolean;
}

export class KernelSimulation {
  private readonly state = kernel().allocate(abi.STATE_BYTES);
  /** By the word that holds their address. */
  private readonly blocks: (Block | undefined)[] = [];
  private readonly words = this.state.address / 4;
  private readonly address = this.state.address | 0;
  private capacity = LEAST_CAPACITY;
  private bodiesAt = 0;

  constructor(gravity: Float64Array) {
    const { f64 } = kernel();
    const at = this.state.address / 8;
    f64.fill(0, at, at + this.state.size / 8).set(gravity, at + abi.STATE_GRAVITY);
  }

  /** Whether the last step loaded some joint past its `breakForce`. */
  get hasBrokenJoints(): boolean {
    return this.read(abi.STATE_BROKEN_COUNT_WORD) > 0;
  }

  /** False once a step has overflowed. */
  get isInRange(): boolean {
    return kernel().exports.areBodiesInRange(this.address) !== 0;
  }

  /** For a BodyRecord: the index of its first float64, until the next body is added. */
  bodyAt(slot: number): number {
    return this.bodiesAt + (abi.BODY_BYTES >>> 3) * slot;
  }

  /** Likewise for a JointRecord. */
  jointAt(slot: number): number {
    return (this.read(abi.STATE_JOINTS_WORD) >>> 3) + (abi.JOINT_BYTES >>> 3) * slot;
  }

  /** Those of the last step. */
  copyImpacts(): ImpactEvent[] {
    const { f64, u32 } = kernel();
    return Array.from({ length: this.read(abi.STATE_IMPACT_COUNT_WORD) }, (_, index) => {
      const at = (this.read(abi.STATE_IMPACTS_WORD) + abi.IMPACT_BYTES * index) >>> 3;
      return {
        a: u32[2 * at + abi.IMPACT_A_WORD],
        b: u32[2 * at + abi.IMPACT_B_WORD],
        point: vectorAt(f64, at + abi.IMPACT_POINT),
        offsetA: vectorAt(f64, at + abi.IMPACT_OFFSET_A),
        offsetB: vectorAt(f64, at + abi.IMPACT_OFFSET_B),
        normal: vectorAt(f64, at + abi.IMPACT_NORMAL),
        impulse: f64[at + abi.IMPACT_IMPULSE],
      };
    });
  }

  /** Those of the last step, or of `endTouches`. */
  copyTouches(): TouchEvent[] {
    const { u32 } = kernel();
    return Array.from({ length: this.read(abi.STATE_TOUCH_COUNT_WORD) }, (_, index) => {
      const at = (this.read(abi.STATE_TOUCHES_WORD) + abi.TOUCH_BYTES * index) >>> 2;
      const began = u32[at + abi.TOUCH_BEGAN_WORD] !== 0;
      return { a: u32[at + abi.TOUCH_A_WORD], b: u32[at + abi.TOUCH_B_WORD], began };
    });
  }

  /** Makes a slot blank, and adds it if it is one past the last. */
  clearBody(slot: number): void {
    this.clear(BODIES, slot);
  }

  clearJoint(slot: number): void {
    this.clear(JOINTS, slot);
  }

  /** Takes the new slot of each body, in the same order, or -1 for one that is gone. */
  renumberBodies(slots: readonly number[]): void {
    const { u32 } = kernel();
    const renumber = (at: number, a: number, b: number): void => {
      u32[at + a] = slots[u32[at + a]];
      u32[at + b] = slots[u32[at + b]];
    };
    this.keep(BODIES, (_, slot) => slots[slot] >= 0);
    this.keep(
      PAIRS,
      (at) => slots[u32[at + abi.PAIR_A_WORD]] >= 0 && slots[u32[at + abi.PAIR_B_WORD]] >= 0,
    );
    this.visit(PAIRS, (at) => renumber(at, abi.PAIR_A_WORD, abi.PAIR_B_WORD));
    this.visit(JOINTS, (at) => renumber(at, abi.JOINT_A_WORD, abi.JOINT_B_WORD));
  }

  renumberJoints(slots: readonly number[]): void {
    this.keep(JOINTS, (_, slot) => slots[slot] >= 0);
  }

  layGround(): void {
    this.clearBody(GROUND);
    const { f64 } = kernel();
    f64.set(IDENTITY, this.bodyAt(GROUND) + abi.BODY_FRAME);
    f64[this.bodyAt(GROUND) + abi.BODY_SIZE] = Infinity;
  }

  placeBody(slot: number): void {
    kernel().exports.placeBody(this.address, slot);
  }

  placeJoint(slot: number): void {
    kernel().exports.placeJoint(this.address, slot);
  }

  forgetContacts(slot: number): void {
    kernel().exports.forgetBodyContacts(this.address, slot);
  }

  /** After a step that failed. */
  forgetPairs(): void {
    this.write(abi.STATE_PAIR_COUNT_WORD, 0);
    this.write(abi.STATE_POINT_COUNT_WORD, 0);
  }

  /** For a body that is being removed. */
  endTouches(slot: number): TouchEvent[] {
    kernel().exports.endBodyTouches(this.address, slot);
    return this.copyTouches();
  }

  /** False if nothing moves. */
  begin(seconds: number): boolean {
    const { exports, f64 } = kernel();
    f64[(this.words >>> 1) + abi.STATE_STEP_DURATION] = seconds;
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

  /**
   * Moves every island, and returns false if that overflowed. The kernel stops for memory: more
   * room, or the hulls of the shapes in two slots.
   */
  solve(readyHulls: (a: number, b: number) => void): boolean {
    this.groupCandidates();
    for (;;) {
      this.reserve(abi.STATE_POINTS_WORD, abi.POINT_BYTES * this.capacity);
      this.reserve(abi.STATE_IMPACTS_WORD, abi.IMPACT_BYTES * this.capacity);
      this.reserve(abi.STATE_CONSTRAINTS_WORD, abi.CONSTRAINT_BYTES * this.capacity);
      this.write(abi.STATE_CAPACITY_WORD, this.capacity);
      const progress = kernel().exports.solveIslands();
      if (progress === abi.PROGRESS_NEEDS_ROOM) this.capacity *= 2;
      else if (progress === abi.PROGRESS_NEEDS_HULLS) readyHulls(...this.waitingPair());
      else return progress === abi.PROGRESS_DONE;
    }
  }

  /** True if the candidates must be found again. */
  growStrayBoxes(): boolean {
    return kernel().exports.growStrayBoxes(this.address) !== 0;
  }

  /** True if some paths have been laid anew. */
  sweep(): boolean {
    return kernel().exports.sweepPaths(this.address) !== 0;
  }

  /** True if the next step must run even if nothing moves. */
  finish(): boolean {
    return kernel().exports.finishStep(this.address) !== 0;
  }

  save(): SavedMemory {
    return LASTING.map(([array, count, bytes]) => {
      const at = this.read(array) >>> 2;
      return kernel().u32.slice(at, at + (this.read(count) * bytes) / 4);
    });
  }

  /** Finds all the memory that `restore` needs. */
  reserveFor(saved: SavedMemory): void {
    LASTING.forEach(([array], i) => this.reserve(array, saved[i].byteLength));
  }

  restore(saved: SavedMemory): void {
    LASTING.forEach(([array, count, bytes], i) => {
      kernel().u32.set(saved[i], this.read(array) >>> 2);
      this.write(count, saved[i].byteLength / bytes);
    });
  }

  free(): void {
    for (const block of [this.state, ...this.blocks]) if (block) kernel().free(block);
  }

  private groupCandidates(): void {
    const pairs = this.read(abi.STATE_CANDIDATE_COUNT_WORD);
    const oldPairs = this.read(abi.STATE_PAIR_COUNT_WORD);
    const joints = this.read(abi.STATE_JOINT_COUNT_WORD);
    const members = this.read(abi.STATE_BODY_COUNT_WORD) + pairs + joints;
    this.reserve(abi.STATE_OLD_PAIRS_WORD, abi.PAIR_BYTES * pairs);
    this.reserve(abi.STATE_OLD_POINTS_WORD, abi.POINT_BYTES * this.capacity);
    this.reserve(abi.STATE_TOUCHES_WORD, abi.TOUCH_BYTES * (pairs + oldPairs));
    this.reserve(abi.STATE_INDICES_WORD, 4 * abi.GROUP_LEVELS * members);
    this.reserve(abi.STATE_NODES_WORD, 2 * abi.NODE_BYTES * joints);
    this.swap(abi.STATE_PAIRS_WORD, abi.STATE_OLD_PAIRS_WORD);
    this.swap(abi.STATE_POINTS_WORD, abi.STATE_OLD_POINTS_WORD);
    this.write(abi.STATE_OLD_PAIR_COUNT_WORD, oldPairs);
    kernel().exports.groupCandidates(this.address);
  }

  private waitingPair(): [number, number] {
    const index = this.read(abi.STATE_WAITING_PAIR_WORD);
    const at = (this.read(abi.STATE_PAIRS_WORD) + abi.PAIR_BYTES * index) >>> 2;
    return [kernel().u32[at + abi.PAIR_A_WORD], kernel().u32[at + abi.PAIR_B_WORD]];
  }

  /** The visitor is given the index of each item's first word. */
  private visit([array, count, bytes]: Table, visitor: (at: number, index: number) => void): void {
    for (let i = 0; i < this.read(count); i++) visitor((this.read(array) + bytes * i) >>> 2, i);
  }

  /** Drops the other items, and closes the gaps. */
  private keep(table: Table, isKept: (at: number, index: number) => boolean): void {
    const [array, count, bytes] = table;
    const { u32 } = kernel();
    let kept = 0;
    this.visit(table, (at, index) => {
      if (isKept(at, index))
        u32.copyWithin((this.read(array) + bytes * kept++) >>> 2, at, at + bytes / 4);
    });
    this.write(count, kept);
  }

  private clear([array, count, bytes]: Table, slot: number): void {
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
    if (array === abi.STATE_BODIES_WORD) this.bodiesAt = (block?.address ?? 0) >>> 3;
    this.write(array, block?.address ?? 0);
  }

  private read(word: number): number {
    return kernel().u32[this.words + word];
  }

  private write(word: number, value: number): void {
    kernel().u32[this.words + word] = value;
  }
}
