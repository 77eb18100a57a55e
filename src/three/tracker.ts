import { type InstancedMesh, Matrix4, type Mesh, type Object3D } from 'three';
import {
  type Collider,
  type Update,
  type UpdateOptions,
  World,
  type WorldOptions,
} from '../index.js';
import { DISPOSE } from '../math/dispose.js';
import { located, SolidhitError } from '../math/errors.js';
import { badOption, checkCallback, checkKeys, readOptions } from '../math/options.js';
import { FLATTEST_VOLUME } from '../math/pose.js';
import { WORLD_OPTIONS } from '../world/world.js';
import { type GeometryShape, GeometryShapes, isDeformed } from './geometry-shape.js';
import { VisitLog } from './visit-log.js';

const SETTINGS = ['solid', 'fixed', 'group', 'mask'] as const;

/** The `data` of a tracked collider. */
export interface TrackedObject {
  /** Your own mesh. */
  readonly object: Mesh;
  /** Which instance of an InstancedMesh; otherwise undefined. */
  readonly instanceId: number | undefined;
}

/** How one mesh takes part. */
export interface ObjectSettings {
  /** Two fixed colliders are never tested against each other. Default: false. */
  fixed?: boolean;
  /** The groups that it is in, as 32 bits. Default: 1. */
  group?: number;
  /** The groups that it collides with, as 32 bits. Default: all. */
  mask?: number;
  /** As for `triangleMesh`. Default: if it is closed and faces outward. */
  solid?: boolean;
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
  /** The collider of a mesh, or of one of its instances, as of the last `sync`. */
  colliderOf(object: Object3D, instanceId?: number): Collider<TrackedObject> | undefined;
  /** Frees the world and its shapes. Idempotent. */
  dispose(): void;
}

interface Entry {
  /** null for a mesh that is left out. */
  readonly settings: ObjectSettings | null;
  source: GeometryShape | null;
  /** By instance; none for one that is scaled to nothing. */
  readonly colliders: (Collider<TrackedObject> | undefined)[];
}

const instanceMatrix = /* @__PURE__ */ new Matrix4();

class Tracker implements ObjectTracker {
  readonly world: World<TrackedObject>;
  private readonly settingsOf: TrackOptions['settings'];
  private readonly entries = new Map<Mesh, Entry>();
  private readonly shapes = new GeometryShapes();
  private readonly log = new VisitLog();
  private isDisposed = false;

  constructor(
    private readonly root: Object3D,
    { settings, ...options }: TrackOptions,
  ) {
    this.settingsOf = settings;
    this.world = new World(options);
  }

  sync(): void {
    if (this.isDisposed)
      throw new SolidhitError('DISPOSED', 'This tracker has been disposed of; make a new one.');
    this.root.parent?.updateWorldMatrix(true, false);
    // Only this call also updates what a skinned mesh needs.
    this.root.updateMatrixWorld(true);
    this.log.start();
    this.visit(this.root);
    if (this.log.finish()) this.forgetGone();
  }

  update(options?: UpdateOptions<TrackedObject>): Update<TrackedObject> {
    this.sync();
    return this.world.update(options);
  }

  colliderOf(object: Object3D, instanceId = 0): Collider<TrackedObject> | undefined {
    return this.entries.get(object as Mesh)?.colliders[instanceId];
  }

  dispose(): void {
    this.world.dispose();
    for (const { source } of this.entries.values()) if (source) this.shapes.release(source);
    this.entries.clear();
    this.log.clear();
    this.isDisposed = true;
  }

  [DISPOSE](): void {
    this.dispose();
  }

  private visit(object: Object3D): void {
    if ((object as Mesh).isMesh && !this.log.skips(object as Mesh)) this.visitMesh(object as Mesh);
    const { children } = object;
    for (let i = 0; i < children.length; i++) this.visit(children[i]);
  }

  private visitMesh(mesh: Mesh): void {
    try {
      const entry = this.entries.get(mesh) ?? this.meet(mesh);
      if (entry.settings) this.follow(mesh, entry, entry.settings);
      this.log.note(mesh, (mesh as InstancedMesh).isInstancedMesh ? null : entry.source);
    } catch (error) {
      this.log.clear();
      throw located(error, `In the mesh "${mesh.name}" (id ${mesh.id})`);
    }
  }

  private forgetGone(): void {
    const present = new Set(this.log.meshes);
    for (const [mesh, entry] of this.entries) {
      if (present.has(mesh)) continue;
      this.clear(entry);
      this.entries.delete(mesh);
    }
  }

  private meet(mesh: Mesh): Entry {
    const answer = this.settingsOf?.(mesh) ?? true;
    if (
      answer !== false &&
      ('isBatchedMesh' in mesh || 'isInstancedBufferGeometry' in mesh.geometry)
    ) {
      throw new SolidhitError(
        'UNSUPPORTED',
        'Batched meshes and instanced geometries cannot be tracked; use an InstancedMesh, or return false for it from `settings`.',
      );
    }
    const settings = answer === false ? null : { ...(answer === true ? {} : answer) };
    if (settings) checkKeys(settings, "trackObjects' settings", SETTINGS);
    const entry = { settings, source: null, colliders: [] };
    this.entries.set(mesh, entry);
    return entry;
  }

  private follow(mesh: Mesh, entry: Entry, settings: ObjectSettings): void {
    // A placeholder, such as text that is still loading, draws nothing.
    if (mesh.geometry.attributes.position === undefined) return this.clear(entry);
    const known = entry.source;
    if (
      known &&
      !(
        known.geometry === mesh.geometry &&
        (known.owner !== null) === isDeformed(mesh) &&
        known.hasSameTriangles
      )
    ) {
      this.clear(entry);
    }
    const source = (entry.source ??= this.shapes.acquire(mesh, settings.solid));
    const instanced = (mesh as InstancedMesh).isInstancedMesh ? (mesh as InstancedMesh) : null;
    // A skinned mesh that is scaled to nothing has no vertices to speak of.
    if (!isFlat(mesh.matrixWorld)) source.follow();

    const count = instanced ? Math.min(instanced.count, instanced.instanceMatrix.count) : 1;
    this.trim(entry, count);
    for (let i = 0; i < count; i++) {
      instanced?.getMatrixAt(i, instanceMatrix);
      const pose = instanced ? instanceMatrix.premultiply(mesh.matrixWorld) : mesh.matrixWorld;
      const collider = entry.colliders[i];
      if (isFlat(pose)) {
        if (collider) this.world.remove(collider);
        entry.colliders[i] = undefined;
      } else if (collider) collider.setPose(pose);
      else {
        const { fixed, group, mask } = settings;
        const data = { object: mesh, instanceId: instanced ? i : undefined };
        entry.colliders[i] = this.world.add({
          shape: source.shape,
          pose,
          fixed,
          group,
          mask,
          data,
        });
      }
    }
  }

  private trim({ colliders }: Entry, count: number): void {
    while (colliders.length > count) {
      const collider = colliders.pop();
      if (collider) this.world.remove(collider);
    }
  }

  private clear(entry: Entry): void {
    this.trim(entry, 0);
    if (entry.source) this.shapes.release(entry.source);
    entry.source = null;
  }
}

/** A scale of zero is how objects and instances are commonly hidden. A parent's may flatten any axis. */
function isFlat(pose: Matrix4): boolean {
  const m = pose.elements;
  let squaredBox = 1;
  for (let at = 0; at < 12; at += 4) squaredBox *= m[at] ** 2 + m[at + 1] ** 2 + m[at + 2] ** 2;
  const limit = FLATTEST_VOLUME ** 2 * squaredBox;
  return limit < Infinity && pose.determinant() ** 2 <= limit;
}

/**
 * Keeps a world in step with every mesh at or below `root`, visible or not. Each collider's `data`
 * holds the caller's own object. No geometry or buffer is changed.
 */
export function trackObjects(root: Object3D, options?: TrackOptions): ObjectTracker {
  if (!root?.isObject3D) throw badOption('root', root, 'an Object3D, such as a scene');
  const given = { ...readOptions(options, 'trackObjects', [...WORLD_OPTIONS, 'settings']) };
  checkCallback(given.settings, 'settings', 'a function of a mesh');
  const tracker = new Tracker(root, given);
  try {
    tracker.sync();
  } catch (error) {
    tracker.dispose();
    throw error;
  }
  return tracker;
}
