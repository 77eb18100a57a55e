import { BackSide, type BatchedMesh, type InstancedMesh, Matrix4, type Mesh } from 'three';
import type { Collider, Shape, World } from '../index.js';
import { FLATTEST_VOLUME, SMALLEST_SCALE } from '../math/pose.js';
import { type BatchInstance, BatchShapes, instancesOf } from './batch.js';
import { hasInstanceMorphs } from './deformer.js';
import type { GeometryShape, GeometryShapes } from './geometry-shape.js';
import { hasKnownTriangles } from './omissions.js';
import type { ObjectSettings, TrackedObject } from './tracker-types.js';

const instanceMatrix = /* @__PURE__ */ new Matrix4();

/** The colliders of a mesh, or of several that are joined: one for each instance. */
export class MeshColliders {
  /** The tracker's count of syncs when it last followed them. */
  followedAt = 0;
  private readonly solid: boolean | undefined;
  /** By instance; none for one that is hidden. */
  private readonly colliders: (Collider<TrackedObject> | undefined)[] = [];
  /** One for all instances or, if each has its own morphs, by instance. */
  private readonly sources: (GeometryShape | undefined)[] = [];
  private readonly batch: { shapes: BatchShapes; seen: BatchInstance[] } | null;

  constructor(
    readonly meshes: readonly Mesh[],
    private readonly settings: ObjectSettings,
    private readonly world: World<TrackedObject>,
    private readonly shapes: GeometryShapes,
  ) {
    this.solid = settings.solid ?? (meshes.every(isSeenFromInside) ? false : undefined);
    const first = meshes[0] as BatchedMesh;
    this.batch = first.isBatchedMesh
      ? { shapes: new BatchShapes(first, this.solid), seen: [] }
      : null;
  }

  at(instanceId: number): Collider<TrackedObject> | undefined {
    return this.colliders[instanceId];
  }

  follow(): void {
    const mesh = this.meshes[0];
    if (!hasKnownTriangles(mesh)) this.clear();
    else if (this.batch) this.followBatch(mesh as BatchedMesh, this.batch.shapes, this.batch.seen);
    else if ((mesh as InstancedMesh).isInstancedMesh) this.followInstances(mesh as InstancedMesh);
    else if (isFlat(mesh.matrixWorld)) this.drop(0);
    else this.place(undefined, this.shapeOf(0), mesh.matrixWorld);
  }

  clear(): void {
    this.trim(0);
    this.releaseShapes();
  }

  releaseShapes(): void {
    this.trimSources(0);
    this.batch?.shapes.clear();
  }

  private followInstances(mesh: InstancedMesh): void {
    const count = Math.min(mesh.count, mesh.instanceMatrix.count);
    const shared = this.meshes.some(hasInstanceMorphs) ? null : this.shapeOf(0);
    this.trim(count);
    this.trimSources(shared ? 1 : count);
    for (let i = 0; i < count; i++) {
      const pose = poseOf(mesh, i);
      if (pose) this.place(i, shared ?? this.shapeOf(i), pose);
      else this.drop(i);
    }
  }

  private followBatch(mesh: BatchedMesh, shapes: BatchShapes, seen: BatchInstance[]): void {
    const instances = instancesOf(mesh);
    shapes.start(instances);
    this.trim(instances.length);
    for (let i = 0; i < instances.length; i++) {
      const instance = instances[i];
      const pose = instance.active && instance.visible ? poseOf(mesh, i) : null;
      if (!pose || seen[i] !== instance) this.drop(i);
      seen[i] = instance;
      if (pose) this.place(i, shapes.shapeOf(instance.geometryIndex), pose);
    }
  }

  private shapeOf(instanceId: number): Shape {
    const { meshes, shapes, sources } = this;
    const known = sources[instanceId];
    if (known?.follow(meshes)) return known.shape;
    const source = (sources[instanceId] = shapes.acquire(meshes, this.solid, instanceId));
    if (known) shapes.release(known);
    source.follow(meshes);
    return source.shape;
  }

  private place(instanceId: number | undefined, shape: Shape, pose: Matrix4): void {
    const { meshes, colliders } = this;
    const slot = instanceId ?? 0;
    const known = colliders[slot];
    if (known?.shape === shape) return known.setPose(pose);
    this.drop(slot);
    const { fixed, group, mask } = this.settings;
    const data = { object: meshes[0], instanceId, ...(meshes.length > 1 && { meshes }) };
    colliders[slot] = this.world.add({ shape, pose, fixed, group, mask, data });
  }

  private drop(slot: number): void {
    const collider = this.colliders[slot];
    if (collider) this.world.remove(collider);
    this.colliders[slot] = undefined;
  }

  private trim(count: number): void {
    while (this.colliders.length > Math.max(count, 0)) {
      const collider = this.colliders.pop();
      if (collider) this.world.remove(collider);
    }
  }

  private trimSources(count: number): void {
    while (this.sources.length > Math.max(count, 0)) {
      const source = this.sources.pop();
      if (source) this.shapes.release(source);
    }
  }
}

/** A room or a sky, which holds the scene and does not fill it. */
function isSeenFromInside({ material }: Mesh): boolean {
  return [material].flat().every((one) => one?.side === BackSide);
}

/** In the world, until the next call; null for an instance that is scaled to nothing. */
function poseOf(mesh: InstancedMesh | BatchedMesh, instanceId: number): Matrix4 | null {
  mesh.getMatrixAt(instanceId, instanceMatrix);
  return isFlat(instanceMatrix.premultiply(mesh.matrixWorld)) ? null : instanceMatrix;
}

/**
 * A scale of zero is how objects and instances are commonly hidden, and one that decays passes every
 * size on its way there. A parent's may flatten any axis.
 */
function isFlat(pose: Matrix4): boolean {
  const m = pose.elements;
  let squaredBox = 1;
  for (let at = 0; at < 12; at += 4) {
    const squared = m[at] ** 2 + m[at + 1] ** 2 + m[at + 2] ** 2;
    if (squared <= SMALLEST_SCALE ** 2) return true;
    squaredBox *= squared;
  }
  const limit = FLATTEST_VOLUME ** 2 * squaredBox;
  return limit < Infinity && pose.determinant() ** 2 <= limit;
}
