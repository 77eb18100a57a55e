// The scene graph, and the world box of each of its colliders.
import { grown } from '../geometry/allocate.js';
import { SolidhitError } from '../math/errors.js';
import { badOption } from '../math/options.js';
import { checkPoseProduct, POSE_LENGTH } from '../math/pose.js';
import type { HierarchyKind } from '../runtime/hierarchy.js';
import { KernelColliders } from '../runtime/kernel-colliders.js';
import { KernelMesh } from '../runtime/kernel-mesh.js';
import type { KernelShape } from '../runtime/kernel-shape.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { type BoxList, IndexSet } from './finders/pair-finder.js';
import {
  ColliderNode,
  type ColliderSettings,
  NodeList,
  type NodeOwner,
  removedNode,
  SceneNode,
} from './scene-node.js';
import { writeEmptyBox } from './shape-extent.js';
import { ShapeUse } from './shape-use.js';

const PRODUCT = {
  name: "A node's pose, times those of its parents,",
  code: 'INVALID_POSE',
} as const;

export class Scene implements NodeOwner {
  readonly posed = new NodeList();
  readonly boxes: BoxList = { values: new Float64Array(96), count: 0 };
  /** By slot; null where a collider has been removed. */
  readonly colliders: (ColliderNode | null)[] = [];
  /** Their shapes and world poses, where the kernel can read them. */
  readonly posedShapes: KernelColliders;
  /** Each of these gains the slot of every box that changes. Their owners clear them. */
  readonly watchers: IndexSet[] = [];
  /** What others keep about this scene in the kernel, and is freed with it. */
  readonly dependants: { free(): void }[] = [];
  private readonly roots = new Set<SceneNode>();
  private readonly uses = new Map<KernelShape, ShapeUse>();
  private readonly freeSlots: number[] = [];
  private readonly below = new NodeList();
  private readonly product = new Float64Array(POSE_LENGTH);
  private nextSerial = 0;
  private deformationsSeen = KernelMesh.deformations;

  constructor(private readonly hierarchy: HierarchyKind) {
    this.posedShapes = new KernelColliders(hierarchy);
  }

  get colliderCount(): number {
    return this.boxes.count - this.freeSlots.length;
  }

  /** Each once, however many colliders have it. */
  get shapes(): Iterable<KernelShape> {
    return this.uses.keys();
  }

  /** A new set that will hold the slots whose boxes change. It starts with all of them. */
  watch(): IndexSet {
    const changed = new IndexSet();
    for (let slot = 0; slot < this.boxes.count; slot++) changed.add(slot);
    this.watchers.push(changed);
    return changed;
  }

  owns(handle: unknown): handle is SceneNode {
    return handle instanceof SceneNode && handle.owner === this;
  }

  /** The node behind a caller's handle, which must be one of this scene's. */
  nodeOf(handle: unknown, name: string): SceneNode {
    if (!(handle instanceof SceneNode))
      throw badOption(name, handle, 'a collider or frame of this world');
    const node = handle.self;
    if (!node.owner) throw removedNode(name);
    if (node.owner === this) return node;
    throw new SolidhitError(
      'INVALID_OPTION',
      `${name} belongs to another world; pass one of this world's.`,
    );
  }

  colliderOf(handle: unknown, name: string): ColliderNode {
    const node = this.nodeOf(handle, name);
    if (node instanceof ColliderNode) return node;
    throw new SolidhitError(
      'INVALID_OPTION',
      `${name} is a frame, which has no shape; pass a collider.`,
    );
  }

  addFrame(parent: SceneNode | null, pose: Float64Array): SceneNode {
    return this.attach(new SceneNode(this, parent, pose));
  }

  addCollider<T>(
    parent: SceneNode | null,
    pose: Float64Array,
    filter: Pick<ColliderSettings, 'shape' | 'fixed' | 'sensor' | 'group' | 'mask'>,
    data: T,
  ): ColliderNode<T> {
    const { boxes } = this;
    boxes.values = grown(Float64Array, boxes.values, 6 * (boxes.count + 1));
    this.posedShapes.reserve(boxes.count + 1);
    const use = this.useOf(filter.shape);
    const slot = this.freeSlots.pop() ?? boxes.count++;
    const settings = { ...filter, use, slot, serial: this.nextSerial++ };
    const collider = new ColliderNode(this, parent, pose, settings, data);
    use.colliders.add(collider);
    this.colliders[slot] = collider;
    this.posedShapes.setShape(slot, use.body);
    writeEmptyBox(boxes.values, 6 * slot);
    return this.attach(collider);
  }

  /** Removes a node and all below it, calling back with each collider. */
  remove(top: SceneNode, onCollider: (collider: ColliderNode) => void): void {
    (top.parent?.children ?? this.roots).delete(top);
    const waiting = [top];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      node.owner = null;
      node.children?.forEach((child) => waiting.push(child));
      if (!(node instanceof ColliderNode)) continue;
      onCollider(node);
      this.release(node);
    }
  }

  dispose(): void {
    for (const root of this.roots) this.remove(root, () => {});
    this.posedShapes.free();
    for (const dependant of this.dependants) dependant.free();
  }

  /** Finds the world poses and boxes that are out of date. If it throws, they stay so. */
  bringUpToDate(): void {
    if (this.deformationsSeen !== KernelMesh.deformations) this.followDeformations();
    const { posed } = this;
    while (posed.count > 0) {
      const node = posed.items[posed.count - 1] as SceneNode;
      if (node.isStale && node.owner) this.refreshFrom(highestStale(node));
      posed.pop();
    }
  }

  markChanged(collider: ColliderNode): void {
    for (let i = 0; i < this.watchers.length; i++) this.watchers[i].add(collider.slot);
  }

  private attach<Node extends SceneNode>(node: Node): Node {
    (node.parent ? (node.parent.children ??= new Set()) : this.roots).add(node);
    node.markStale();
    return node;
  }

  private useOf(shape: Shape): ShapeUse {
    const body = shapeBody(shape, 'shape');
    const use = this.uses.get(body) ?? new ShapeUse(body, shape.kind, this.hierarchy);
    this.uses.set(body, use);
    return use;
  }

  private release(collider: ColliderNode): void {
    const { slot, use } = collider;
    collider.ignored?.forEach((other) => other.ignored?.delete(collider));
    writeEmptyBox(this.boxes.values, 6 * slot);
    this.markChanged(collider);
    this.colliders[slot] = null;
    this.posedShapes.setShape(slot, null);
    this.freeSlots.push(slot);
    use.colliders.delete(collider);
    if (use.colliders.size > 0) return;
    this.uses.delete(use.body);
    use.handle.dispose();
  }

  private followDeformations(): void {
    for (const use of this.uses.values()) {
      if (use.followDeformation()) for (const collider of use.colliders) collider.markStale();
    }
    this.deformationsSeen = KernelMesh.deformations;
  }

  /** Without recursion, since a chain may be longer than the call stack is deep. */
  private refreshFrom(top: SceneNode): void {
    const { below } = this;
    while (below.count > 0) below.pop();
    below.push(top);
    while (below.count > 0) {
      const node = below.pop();
      this.refresh(node);
      // The top stays stale until all below it are done, in case one of them throws.
      if (node !== top) node.isStale = false;
      node.children?.forEach(this.queueBelow);
    }
    top.isStale = false;
  }

  private readonly queueBelow = (node: SceneNode): void => this.below.push(node);

  refresh(node: SceneNode): void {
    const { parent, local, world } = node;
    if (parent) {
      const { product } = this;
      const outer = parent.world;
      for (let column = 0; column < POSE_LENGTH; column += 3) {
        for (let row = 0; row < 3; row++) {
          const turned =
            outer[row] * local[column] +
            outer[3 + row] * local[column + 1] +
            outer[6 + row] * local[column + 2];
          product[column + row] = column === 9 ? turned + outer[9 + row] : turned;
        }
      }
      checkPoseProduct(PRODUCT, product);
      for (let i = 0; i < POSE_LENGTH; i++) world[i] = product[i];
    }
    if (!(node instanceof ColliderNode)) return;
    node.use.extent.writeBox(world, this.boxes.values, 6 * node.slot);
    this.posedShapes.setPose(node.slot, world);
    this.markChanged(node);
  }
}

function highestStale(node: SceneNode): SceneNode {
  let highest = node;
  for (let above = node.parent; above; above = above.parent) if (above.isStale) highest = above;
  return highest;
}
