import type { Mesh, Object3D } from 'three';
import type { Collider, Update, UpdateOptions, World, WorldOptions } from '../index.js';

/** The `data` of a tracked collider. */
export interface TrackedObject {
  /** Your own mesh, or the first of those that are joined. */
  readonly object: Mesh;
  /** Which instance of an InstancedMesh or a BatchedMesh; otherwise undefined. */
  readonly instanceId: number | undefined;
  /** Only if several meshes are joined into this collider: all of them. */
  readonly meshes?: readonly Mesh[];
}

/** How one mesh takes part. */
export interface ObjectSettings {
  /** Two fixed colliders are never tested against each other. Default: false. */
  fixed?: boolean;
  /** The groups that it is in, as 32 bits. Default: 1. */
  group?: number;
  /** The groups that it collides with, as 32 bits. Default: all. */
  mask?: number;
  /** As for `triangleMesh`. Default: if it is closed and faces outward, unless only its back is drawn. */
  solid?: boolean;
  /**
   * Joined meshes that have one parent, the same settings and no transform of their own are one
   * collider. Default: if GLTFLoader made it as one of the primitives of a mesh.
   */
  joined?: boolean;
}

/** The options of the tracker's world, and a choice for each mesh. */
export interface TrackOptions extends WorldOptions {
  /** Asked once for each mesh, when it is first seen. false leaves it out. */
  settings?: (object: Mesh) => ObjectSettings | boolean | undefined;
}

/** A world that follows a tree of three.js objects. */
export interface ObjectTracker extends Disposable {
  /** For queries and `ignorePair`. Leave adding, removing and posing its colliders to the tracker. */
  readonly world: World<TrackedObject>;
  /** Brings the world into step with the objects: their number, poses and vertices. */
  sync(): void;
  /** `sync`, then the world's `update`. */
  update(options?: UpdateOptions<TrackedObject>): Update<TrackedObject>;
  /** The collider of a mesh, of an instance, or of a glTF object's group, as of the last `sync`. */
  colliderOf(object: Object3D, instanceId?: number): Collider<TrackedObject> | undefined;
  /** Frees the world and its shapes. Idempotent. */
  dispose(): void;
}
