// Questions about all of a world's colliders at once. Each finds candidates in a tree of its own,
// whatever the broad phase, and asks the pair query about them, nearest first.
import { toMatrix, writeMatrix } from '../math/affine.js';
import { type Motion, motionPlace, readMotion } from '../math/motion.js';
import { copyPose, type Pose, POSE_LENGTH } from '../math/pose.js';
import { castRay, type Ray, type RayHit, readRayOnce } from '../query/cast-ray.js';
import { castShape, type Impact } from '../query/cast-shape.js';
import { distance, type Separation } from '../query/distance.js';
import { intersects } from '../query/intersects.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { BoxTree } from './finders/box-tree.js';
import type { IndexSet } from './finders/pair-finder.js';
import type { ColliderNode } from './scene-node.js';
import type { Scene } from './scene.js';
import { extentOf } from './shape-extent.js';

export type Filter = (collider: ColliderNode) => boolean;
export type Found<Result> = Result & { collider: ColliderNode };

const MOTION = /* @__PURE__ */ motionPlace('motion');
const AT_REST = [0, 0, 0];

/** Of equally good answers, the collider added first wins, whatever order the tree visits them in. */
export function isBetter(
  value: number,
  collider: ColliderNode,
  best: number,
  holder?: ColliderNode,
): boolean {
  return value < best || (value === best && (!holder || collider.serial < holder.serial));
}

export class WorldQueries {
  private readonly tree = new BoxTree();
  private readonly changed: IndexSet;
  private readonly box = new Float64Array(6);
  private readonly matrix = new Float64Array(16);

  constructor(private readonly scene: Scene) {
    this.changed = scene.watch();
  }

  castRay(given: Ray, accepts: Filter): Found<RayHit> | null {
    const ray = readRayOnce(given);
    const { box } = this;
    const size = Math.max(...ray.direction.map(Math.abs));
    const scaled = ray.direction.map((value) => value / size);
    const length = Math.hypot(...scaled);
    box.set(ray.origin);
    box.set(ray.origin, 3);
    let best: Found<RayHit> | null = null;
    const unit = scaled.map((value) => value / length);
    this.currentTree().visitAlong(box, unit, ray.maxDistance, (slot) => {
      const collider = this.colliderAt(slot);
      const hit = accepts(collider) && castRay(collider.use.handle, this.poseOf(collider), ray);
      if (hit && isBetter(hit.distance, collider, ray.maxDistance, best?.collider)) {
        best = Object.assign(hit, { collider });
        ray.maxDistance = hit.distance;
      }
      return ray.maxDistance;
    });
    return best;
  }

  castShape(shape: Shape, given: Motion, accepts: Filter): Found<Impact> | null {
    const poses = new Float64Array(2 * POSE_LENGTH);
    readMotion(given, MOTION, poses, 0, POSE_LENGTH);
    const [from, to] = [poses.subarray(0, POSE_LENGTH), poses.subarray(POSE_LENGTH)];
    const motion = { from: toMatrix(from), to: toMatrix(to) };
    const displacement = [9, 10, 11].map((i) => to[i] - from[i]);
    extentOf(shapeBody(shape, 'shape')).writeTurningBox(from, to, this.box);
    const atRest = { from: this.matrix };
    let best: Found<Impact> | null = null;
    this.currentTree().visitAlong(this.box, displacement, 1, (slot) => {
      const collider = this.colliderAt(slot);
      this.poseOf(collider);
      const hit = accepts(collider) && castShape(shape, motion, collider.use.handle, atRest);
      if (hit && isBetter(hit.time, collider, best?.time ?? 1, best?.collider))
        best = Object.assign(hit, { collider });
      return best?.time ?? 1;
    });
    return best;
  }

  overlaps(shape: Shape, given: Pose, margin: number, accepts: Filter): ColliderNode[] {
    const pose = this.placeProbe(shape, given);
    this.growBox(margin);
    const options = { margin };
    const found: ColliderNode[] = [];
    this.currentTree().visitAlong(this.box, AT_REST, 0, (slot) => {
      const collider = this.colliderAt(slot);
      if (
        accepts(collider) &&
        intersects(shape, pose, collider.use.handle, this.poseOf(collider), options)
      ) {
        found.push(collider);
      }
      return 0;
    });
    return found.sort((a, b) => a.serial - b.serial);
  }

  nearest(
    shape: Shape,
    given: Pose,
    maxDistance: number,
    accepts: Filter,
  ): Found<Separation> | null {
    const pose = this.placeProbe(shape, given);
    const options = { maxDistance };
    let best: Found<Separation> | null = null;
    this.currentTree().visitNear(this.box, maxDistance, (slot) => {
      const collider = this.colliderAt(slot);
      const gap =
        accepts(collider) &&
        distance(shape, pose, collider.use.handle, this.poseOf(collider), options);
      if (
        gap &&
        gap.distance < Infinity &&
        isBetter(gap.distance, collider, best?.distance ?? Infinity, best?.collider)
      ) {
        best = Object.assign(gap, { collider });
        options.maxDistance = gap.distance;
      }
      return options.maxDistance;
    });
    return best;
  }

  /** Visits the colliders whose boxes a moving box meets, earliest first, up to the time that `visit` returns. */
  visitAlong(
    box: Float64Array,
    move: ArrayLike<number>,
    visit: (collider: ColliderNode) => number,
  ): void {
    this.currentTree().visitAlong(box, move, 1, (slot) => visit(this.colliderAt(slot)));
  }

  /** A collider's world pose, which lasts until the next call. */
  poseOf(collider: ColliderNode): Float64Array {
    return writeMatrix(collider.world, this.matrix);
  }

  dispose(): void {
    this.tree.dispose();
  }

  private colliderAt(slot: number): ColliderNode {
    return this.scene.colliders[slot] as ColliderNode;
  }

  /** Reads the caller's pose once, and puts `box` around the shape there. */
  private placeProbe(shape: Shape, pose: Pose): number[] {
    const numbers = copyPose(pose);
    extentOf(shapeBody(shape, 'shape')).writeBox(numbers, this.box, 0);
    return toMatrix(numbers);
  }

  private growBox(margin: number): void {
    for (let i = 0; i < 6; i++) this.box[i] += i < 3 ? -margin : margin;
  }

  private currentTree(): BoxTree {
    this.scene.bringUpToDate();
    if (this.changed.count > 0) this.tree.sync(this.scene.boxes, this.changed);
    this.changed.clear();
    return this.tree;
  }
}
