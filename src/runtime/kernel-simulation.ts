// The memory of one simulation, which is a State of kernel/dynamics/state.ts and its arrays.
import type { Block } from './allocator.js';
import { BODY_LENGTH, HINGE_LENGTH, POSE } from './body-record.js';
import { CODE } from './generated/kernel-simulation.js';
import type { Address } from './kernel-exports.js';
import { kernel, link } from './kernel.js';

link(CODE);

const STATE_BYTES = 112;
const DURATION = 3;

/** Indices of the state's words: the arrays' addresses, and then the counts. */
const BODIES = 8;
const HINGES = 9;
const CANDIDATES = 10;
const PAIRS = 11;
const OLD_PAIRS = 12;
const POINTS = 13;
const OLD_POINTS = 14;
const ROWS = 15;
const EVENTS = 16;
const BODY_COUNT = 17;
const HINGE_COUNT = 18;
const CANDIDATE_COUNT = 19;
const PAIR_COUNT = 20;
const OLD_PAIR_COUNT = 21;
const POINT_COUNT = 22;
const POINT_CAPACITY = 23;
const EVENT_COUNT = 24;

const PAIR_BYTES = 144;
const POINT_BYTES = 128;
const ROW_BYTES = 336;

/** The point, both offsets, the normal, the impulse, and two words for the bodies. */
const EVENT_LENGTH = 14;

/** Progress, in kernel/dynamics/collide.ts. */
const DONE = 0;
const NEEDS_ROOM = 1;

const LEAST_POINTS = 256;

/** Finds the penetration of two bodies, whose poses have been sent. */
export type MoveFinder = (a: number, b: number) => Address;

export class KernelSimulation {
  private readonly state = kernel().allocate(STATE_BYTES);
  /** By the word that holds their address. */
  private readonly blocks: (Block | undefined)[] = [];
  private readonly words = this.state.address / 4;
  private readonly address = this.state.address | 0;
  private pointCapacity = LEAST_POINTS;

  constructor(gravity: Float64Array) {
    const { f64 } = kernel();
    const at = this.state.address / 8;
    f64.fill(0, at, at + STATE_BYTES / 8).set(gravity, at);
  }

  /** The index of a body's first float64, until the next body is added. */
  bodyAt(slot: number): number {
    return (this.read(BODIES) >>> 3) + BODY_LENGTH * slot;
  }

  hingeAt(slot: number): number {
    return (this.read(HINGES) >>> 3) + HINGE_LENGTH * slot;
  }

  eventAt(index: number): number {
    return (this.read(EVENTS) >>> 3) + EVENT_LENGTH * index;
  }

  get eventCount(): number {
    return this.read(EVENT_COUNT);
  }

  /** Makes a slot blank, and adds it if it is one past the last. */
  clearBody(slot: number): void {
    this.clear(BODIES, BODY_COUNT, BODY_LENGTH, slot);
  }

  clearHinge(slot: number): void {
    this.clear(HINGES, HINGE_COUNT, HINGE_LENGTH, slot);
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
    f64[(this.words >>> 1) + DURATION] = seconds;
    return exports.beginStep(this.address) !== 0;
  }

  /** Returns the index of the words where the caller writes this many pairs of slots, in order. */
  reserveCandidates(count: number): number {
    this.reserve(CANDIDATES, 8 * count);
    this.write(CANDIDATE_COUNT, count);
    return this.read(CANDIDATES) >>> 2;
  }

  /** How many equal parts the step that was begun should be taken in. */
  countParts(): number {
    return kernel().exports.countStepParts(this.address);
  }

  collide(findMove: MoveFinder): void {
    const count = this.read(CANDIDATE_COUNT);
    this.reserve(OLD_PAIRS, PAIR_BYTES * count);
    this.reserve(EVENTS, 8 * EVENT_LENGTH * count);
    this.swap(PAIRS, OLD_PAIRS);
    this.swap(POINTS, OLD_POINTS);
    this.write(OLD_PAIR_COUNT, this.read(PAIR_COUNT));
    this.write(PAIR_COUNT, 0);
    this.write(POINT_COUNT, 0);
    for (let move = 0; ;) {
      this.reserve(POINTS, POINT_BYTES * this.pointCapacity);
      this.write(POINT_CAPACITY, this.pointCapacity);
      const progress = kernel().exports.collideCandidates(this.address, move);
      if (progress === DONE) break;
      if (progress === NEEDS_ROOM) this.pointCapacity *= 2;
      move = progress === NEEDS_ROOM ? 0 : this.moveOfNextPair(findMove);
    }
    this.reserve(ROWS, ROW_BYTES * this.read(POINT_COUNT));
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

  private moveOfNextPair(findMove: MoveFinder): Address {
    const { f64, u32, inputIndex } = kernel();
    const at = (this.read(CANDIDATES) >>> 2) + 2 * this.read(PAIR_COUNT);
    for (let side = 0; side < 2; side++) {
      const pose = this.bodyAt(u32[at + side]) + POSE;
      f64.copyWithin(inputIndex + 12 * side, pose, pose + 12);
    }
    return findMove(u32[at], u32[at + 1]);
  }

  private clear(array: number, count: number, length: number, slot: number): void {
    this.reserve(array, 8 * length * (slot + 1));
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
