import type { Address } from './address.js';
import type { Block } from './allocator.js';
import * as abi from './generated/robot.js';
import { KernelBoxTree } from './kernel-box-tree.js';
import { kernel, type SolidData, writeSolid } from './kernel-solid.js';

/** The fields of the kernel's Obstacle. */
interface ObstacleData {
  owner: number;
  tag: number;
  group: number;
  padding: number;
}

const LEAST_SLOTS = 16;

const bytesFor = (slots: number): number => abi.OBSTACLES_BYTES + slots * abi.OBSTACLE_BYTES;

/** A world's colliders by slot, as in kernel/kinematics/obstacles.ts, and a tree of their boxes. */
export class KernelObstacles {
  address: Address = 0;
  private readonly tree = new KernelBoxTree();
  private block: Block | null = null;
  private capacity = 0;
  private mostPadding = 0;

  /** Takes the boxes, and makes room for them. Each slot that is new must then be set or cleared. */
  update(...boxes: Parameters<KernelBoxTree['update']>): void {
    const [, count] = boxes;
    if (!this.block || count > this.capacity) this.grow(Math.max(LEAST_SLOTS, 2 * count));
    this.tree.update(...boxes);
    kernel().u32[(this.address >>> 2) + abi.OBSTACLES_TREE_WORD] = this.tree.address;
    this.coverPadding(0);
  }

  set(slot: number, solid: SolidData, { owner, tag, group, padding }: ObstacleData): void {
    const at = this.address + bytesFor(slot);
    writeSolid(at, solid);
    const { exports, f64, u32 } = kernel();
    f64[(at >>> 3) + abi.OBSTACLE_PADDING] = padding;
    this.coverPadding(padding);
    u32[(at >>> 2) + abi.OBSTACLE_ID_WORD] = ~slot;
    u32[(at >>> 2) + abi.OBSTACLE_OWNER_WORD] = owner;
    u32[(at >>> 2) + abi.OBSTACLE_TAG_WORD] = tag;
    u32[(at >>> 2) + abi.OBSTACLE_GROUP_WORD] = group;
    exports.measureObstacle(at);
  }

  clear(slot: number): void {
    kernel().u32[((this.address + bytesFor(slot)) >>> 2) + abi.OBSTACLE_SHAPE_WORD] = 0;
  }

  free(): void {
    this.tree.free();
    if (this.block) kernel().free(this.block);
    this.block = null;
  }

  private coverPadding(padding: number): void {
    this.mostPadding = Math.max(this.mostPadding, padding);
    kernel().f64[(this.address >>> 3) + abi.OBSTACLES_MOST_PADDING] = this.mostPadding;
  }

  private grow(capacity: number): void {
    const core = kernel();
    const block = core.allocate(bytesFor(capacity));
    if (this.block) {
      const from = this.address >>> 2;
      core.u32.copyWithin(block.address / 4, from, from + bytesFor(this.capacity) / 4);
      core.free(this.block);
    }
    this.block = block;
    this.address = block.address | 0;
    this.capacity = capacity;
  }
}
