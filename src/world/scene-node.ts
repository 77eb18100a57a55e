import { columnsOf, translationOf } from '../math/affine.js';
import { SolidhitError } from '../math/errors.js';
import { dualOf, toFrame } from '../math/frames.js';
import { POSE, type Pose, POSE_LENGTH, readPose } from '../math/pose.js';
import { subtract } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { returnInput, takeInput } from '../runtime/query-input.js';
import type { Shape } from '../shapes/shape.js';
import type { ShapeUse } from './shape-use.js';
import type { Collider, Frame } from './types.js';

/** What a node needs of its scene. */
export interface NodeOwner {
  /** Nodes whose own pose has been set since their world pose was found. */
  readonly posed: NodeList;
  /** Finds one node's world pose and box, from its parent's. */
  refresh(node: SceneNode): void;
}

/** A list that keeps its storage when emptied, so that a frame makes no garbage. */
export class NodeList {
  readonly items: (SceneNode | null)[] = [];
  count = 0;

  push(node: SceneNode): void {
    this.items[this.count++] = node;
  }

  pop(): SceneNode {
    const node = this.items[--this.count] as SceneNode;
    this.items[this.count] = null;
    return node;
  }
}

export class SceneNode implements Frame {
  /** Leads from a proxy of the node to the node, which is what the scene's sets hold. */
  readonly self: SceneNode = this;
  /** Twelve numbers, relative to the parent. */
  readonly local: number[];
  /** Twelve numbers, valid once the scene has been brought up to date. */
  readonly world: number[];
  children: Set<SceneNode> | null = null;
  /** Whether `world` is out of date here, and so below. */
  isStale = false;

  constructor(
    /** null once removed. */
    public owner: NodeOwner | null,
    readonly parent: SceneNode | null,
    pose: Float64Array,
  ) {
    // Starting from a fraction makes an engine store the numbers unboxed.
    this.local = new Array<number>(POSE_LENGTH).fill(0.5);
    for (let i = 0; i < POSE_LENGTH; i++) this.local[i] = pose[i];
    this.world = parent ? this.local.slice() : this.local;
  }

  setPose(pose: Pose): void {
    const input = takeInput();
    readPose(pose, POSE, input, 0);
    returnInput(input);
    if (!this.owner) throw removedNode('This node');
    this.setLocal(input, 0);
  }

  /** Takes twelve checked numbers. Setting the pose that it has already is not a move. */
  setLocal(numbers: Float64Array | number[], at: number): void {
    const { local } = this;
    let changes = 0;
    for (let i = 0; i < POSE_LENGTH; i += 3) {
      const x = numbers[at + i];
      const y = numbers[at + i + 1];
      const z = numbers[at + i + 2];
      changes |= +(local[i] !== x) | +(local[i + 1] !== y) | +(local[i + 2] !== z);
      local[i] = x;
      local[i + 1] = y;
      local[i + 2] = z;
    }
    if (changes) this.markStale();
  }

  /** Moves its origin to a world point. The parent's world pose must be up to date. */
  setWorldPosition(position: Vec3): void {
    const outer = this.parent?.world;
    const { x, y, z } = outer
      ? toFrame(dualOf(columnsOf(outer)), subtract(position, translationOf(outer)))
      : position;
    const numbers = this.local.slice();
    [numbers[9], numbers[10], numbers[11]] = [x, y, z];
    this.setLocal(numbers, 0);
  }

  markStale(): void {
    if (this.isStale) return;
    // A lone node is cheapest to refresh now, while it is in the processor's cache.
    if (!this.parent && !this.children) return this.owner?.refresh(this);
    this.isStale = true;
    this.owner?.posed.push(this);
  }
}

export interface ColliderSettings {
  readonly shape: Shape;
  readonly use: ShapeUse;
  /** Its box's index, which a later collider may inherit. */
  readonly slot: number;
  /** Counts up as colliders are added, and orders every result. */
  readonly serial: number;
  readonly fixed: boolean;
  readonly sensor: boolean;
  readonly group: number;
  readonly mask: number;
}

export class ColliderNode<T = unknown> extends SceneNode implements Collider<T>, ColliderSettings {
  readonly shape: Shape;
  readonly use: ShapeUse;
  readonly slot: number;
  /** One that takes the place of another may be given that one's, before it is first used. */
  serial: number;
  readonly fixed: boolean;
  readonly sensor: boolean;
  readonly group: number;
  readonly mask: number;
  ignored: Set<ColliderNode> | null = null;
  /** Whether `ignored` has changed since a simulation last looked. */
  isRefiltered = false;

  constructor(
    owner: NodeOwner,
    parent: SceneNode | null,
    pose: Float64Array,
    settings: ColliderSettings,
    public data: T,
  ) {
    super(owner, parent, pose);
    this.shape = settings.shape;
    this.use = settings.use;
    this.slot = settings.slot;
    this.serial = settings.serial;
    this.fixed = settings.fixed;
    this.sensor = settings.sensor;
    this.group = settings.group;
    this.mask = settings.mask;
  }

  isTestedWith(other: ColliderNode): boolean {
    return !(this.fixed && other.fixed) && this.passesFilters(other);
  }

  passesFilters(other: ColliderNode): boolean {
    return (
      (this.group & other.mask) !== 0 &&
      (other.group & this.mask) !== 0 &&
      !this.ignored?.has(other)
    );
  }
}

export function removedNode(name: string): SolidhitError {
  return new SolidhitError(
    'DISPOSED',
    `${name} has been removed from its world, or the world disposed of; add it again.`,
  );
}
