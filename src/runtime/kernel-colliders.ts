import { POSE_LENGTH } from '../math/pose.js';
import type { Address } from './address.js';
import type { Block } from './allocator.js';
import * as abi from './generated/colliders.js';
import type { HierarchyKind } from './hierarchy.js';
import { KernelMesh } from './kernel-mesh.js';
import type { KernelShape } from './kernel-shape.js';
import { link } from './kernel.js';

const kernel = link(abi.CODE);

const LEAST_SLOTS = 16;

/** Records start on a cache line, so that each takes no more of them than it must. */
const LINE_BYTES = 64;

export const SCREENED_PAIRS = abi.SCREENED_PAIRS;
export const MEETING = abi.VERDICT_MEETING;
export const UNSURE = abi.VERDICT_UNSURE;

/** Only a backstop: engines may never collect a small object, however much it holds. */
let finaliser: FinalizationRegistry<Block> | undefined;

/** A world's colliders by slot, each as a record that starts with a PosedShape in world space. */
export class KernelColliders {
  /** Of slot 0. It changes when more are reserved. */
  address: Address = 0;
  private block: Block | null = null;
  private capacity = 0;
  private readonly shapes: (KernelShape | null)[] = [];
  /** 1 where the shape is convex, and so is always ready and never moves in memory. */
  private readonly isConvex: number[] = [];

  constructor(private readonly hierarchy: HierarchyKind) {}

  /** If it throws, nothing has changed. */
  reserve(slotCount: number): void {
    if (slotCount <= this.capacity) return;
    const capacity = Math.max(LEAST_SLOTS, 2 * slotCount);
    const core = kernel();
    const block = core.allocate(capacity * abi.ROUNDED_BOX_BYTES + LINE_BYTES);
    const address = LINE_BYTES * Math.ceil(block.address / LINE_BYTES);
    const from = this.address >>> 2;
    core.u32.copyWithin(address / 4, from, from + (this.capacity * abi.ROUNDED_BOX_BYTES) / 4);
    this.free();
    this.block = block;
    this.address = address | 0;
    this.capacity = capacity;
    finaliser ??= new FinalizationRegistry((lost) => kernel().free(lost));
    finaliser.register(this, block, this);
  }

  /** The caller keeps the shape alive. null empties the slot. */
  setShape(slot: number, shape: KernelShape | null): void {
    this.shapes[slot] = shape;
    this.isConvex[slot] = shape?.isConvex ? 1 : 0;
    this.point(slot, shape?.isConvex ? shape.ready() : 0);
  }

  setPose(slot: number, pose: readonly number[]): void {
    const { f64 } = kernel();
    const at = (this.address >>> 3) + slot * (abi.ROUNDED_BOX_BYTES >>> 3);
    for (let i = 0; i < POSE_LENGTH; i += 3) {
      f64[at + i] = pose[i];
      f64[at + i + 1] = pose[i + 1];
      f64[at + i + 2] = pose[i + 2];
    }
  }

  /** Lets the kernel use a slot, until its shape is deformed or given to another query. Not when empty. */
  ready(slot: number): void {
    if (!this.isConvex[slot]) this.point(slot, (this.shapes[slot] as KernelShape).ready());
  }

  /**
   * Takes two slots for each of up to SCREENED_PAIRS pairs, and replaces the first by a verdict. Only
   * where that is UNSURE is `meet` needed.
   */
  screen(pairs: Int32Array, count: number): void {
    const { exports, u32 } = kernel();
    const at = abi.SCREENED_ADDRESS >>> 2;
    u32.set(pairs, at);
    exports.screenColliders(this.address, count);
    for (let i = 0; i < 2 * count; i += 2) pairs[i] = u32[at + i];
  }

  /** As `intersects`. Neither shape may be empty. */
  meet(slotA: number, slotB: number): boolean {
    if (!(this.isConvex[slotA] & this.isConvex[slotB])) this.readyPair(slotA, slotB);
    return kernel().exports.collidersMeet(this.address, slotA, slotB) !== 0;
  }

  free(): void {
    if (!this.block) return;
    finaliser?.unregister(this);
    kernel().free(this.block);
    this.block = null;
    this.capacity = 0;
  }

  private readyPair(slotA: number, slotB: number): void {
    const a = this.shapes[slotA];
    const b = this.shapes[slotB];
    if (a instanceof KernelMesh && b instanceof KernelMesh) {
      this.point(slotA, a.readyWith(this.hierarchy));
      this.point(slotB, b.readyWith(this.hierarchy));
    } else {
      this.ready(slotA);
      this.ready(slotB);
    }
  }

  private point(slot: number, shape: Address): void {
    kernel().exports.setColliderShape(this.address, slot, shape);
  }
}
