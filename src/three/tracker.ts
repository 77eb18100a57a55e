import { type LOD, type Mesh, Object3D } from 'three';
import { type Collider, type Update, type UpdateOptions, World } from '../index.js';
import { DISPOSE } from '../math/dispose.js';
import { located, SolidhitError } from '../math/errors.js';
import { badOption, checkCallback, checkKeys, readFlag, readOptions } from '../math/options.js';
import { WORLD_OPTIONS } from '../world/world.js';
import { GeometryShapes } from './geometry-shape.js';
import { canJoin, gltfPrimitivesOf } from './joining.js';
import { MeshColliders } from './mesh-colliders.js';
import { isCoarseLevel, isDecoration } from './omissions.js';
import { areEqual } from './patch.js';
import type {
  ObjectSettings,
  ObjectTracker,
  TrackedObject,
  TrackOptions,
} from './tracker-types.js';
import { VisitLog } from './visit-log.js';

const SETTINGS = ['solid', 'fixed', 'group', 'mask', 'joined'] as const;

interface Entry {
  /** null for a mesh that is left out. */
  readonly settings: ObjectSettings | null;
  /** Shared by meshes that are joined. */
  colliders: MeshColliders | null;
}

class Tracker implements ObjectTracker {
  readonly world: World<TrackedObject>;
  private readonly settingsOf: TrackOptions['settings'];
  private readonly entries = new Map<Mesh, Entry>();
  private readonly shapes = new GeometryShapes();
  private readonly log = new VisitLog();
  /** Those that this sync's walk could not pass over. */
  private readonly changed: Mesh[] = [];
  /** Meshes whose colliders went when one that they were joined to left them. */
  private readonly parted = new Set<Mesh>();
  /** By parent, for this sync. */
  private readonly primitives = new Map<Object3D, Set<Object3D>>();
  private syncCount = 0;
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
    this.syncCount++;
    this.log.start();
    try {
      this.visit(this.root, false);
      // Only now are all bones and siblings in place.
      for (const mesh of this.changed) this.follow(mesh);
      if (this.log.finish()) this.forgetGone();
      if (this.parted.size > 0) this.followParted();
    } catch (error) {
      this.log.clear();
      throw error;
    } finally {
      this.changed.length = 0;
      if (this.primitives.size > 0) this.primitives.clear();
    }
  }

  update(options?: UpdateOptions<TrackedObject>): Update<TrackedObject> {
    this.sync();
    return this.world.update(options);
  }

  colliderOf(object: Object3D, instanceId = 0): Collider<TrackedObject> | undefined {
    const entry = this.entries.get(object as Mesh);
    if (entry) return entry.colliders?.at(instanceId);
    return object?.children
      ?.map((child) => this.entries.get(child as Mesh)?.colliders)
      .find((colliders) => colliders && colliders.meshes.length > 1)
      ?.at(instanceId);
  }

  dispose(): void {
    this.world.dispose();
    for (const { colliders } of this.entries.values()) colliders?.releaseShapes();
    this.entries.clear();
    this.parted.clear();
    this.log.clear();
    this.isDisposed = true;
  }

  [DISPOSE](): void {
    this.dispose();
  }

  /** Updates each world matrix on the way, to look at it while it is in the processor's cache. */
  private visit(object: Object3D, isUpdated: boolean): void {
    const { children } = object;
    if (!isUpdated) {
      // A class may do more in this call, as a skinned mesh does, and it covers the children too.
      isUpdated =
        children.length === 0 || object.updateMatrixWorld !== Object3D.prototype.updateMatrixWorld;
      if (isUpdated) object.updateMatrixWorld(true);
      else {
        object.matrixWorldNeedsUpdate = true;
        object.updateWorldMatrix(false, false);
      }
    }
    const mesh = object as Mesh;
    if (mesh.isMesh && !this.log.skips(mesh)) {
      this.changed.push(mesh);
      this.log.note(mesh);
    }
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      if (!(object as LOD).isLOD || !isCoarseLevel(child, object as LOD))
        this.visit(child, isUpdated);
      else if (!isUpdated) child.updateMatrixWorld(true);
    }
  }

  private follow(mesh: Mesh): void {
    try {
      const entry = this.entryOf(mesh);
      const { settings } = entry;
      if (!settings || entry.colliders?.followedAt === this.syncCount) return;
      let { colliders } = entry;
      if (!colliders || settings.joined) {
        const meshes = this.joinedTo(mesh, settings);
        if (!colliders || !areEqual(colliders.meshes, meshes))
          colliders = this.join(meshes, settings);
      }
      colliders.follow();
      colliders.followedAt = this.syncCount;
    } catch (error) {
      throw located(error, `In the mesh "${mesh.name}" (id ${mesh.id})`);
    }
  }

  private followParted(): void {
    for (const mesh of this.parted) {
      if (this.entries.has(mesh)) this.follow(mesh);
      this.parted.delete(mesh);
    }
  }

  private forgetGone(): void {
    const present = new Set(this.log.meshes);
    for (const [mesh, entry] of this.entries) {
      if (present.has(mesh)) continue;
      this.part(entry);
      this.entries.delete(mesh);
    }
  }

  private entryOf(mesh: Mesh): Entry {
    let entry = this.entries.get(mesh);
    if (!entry) this.entries.set(mesh, (entry = { settings: this.ask(mesh), colliders: null }));
    return entry;
  }

  private ask(mesh: Mesh): ObjectSettings | null {
    const answer = !isDecoration(mesh, this.root) && (this.settingsOf?.(mesh) ?? true);
    if (answer === false) return null;
    const settings = { ...(answer === true ? {} : answer) };
    checkKeys(settings, "trackObjects' settings", SETTINGS);
    settings.joined = readFlag(settings.joined, 'joined') ?? this.isPrimitive(mesh);
    return settings;
  }

  private isPrimitive(mesh: Mesh): boolean {
    const { parent } = mesh;
    if (!parent) return false;
    const primitives = this.primitives.get(parent) ?? new Set(gltfPrimitivesOf(parent));
    this.primitives.set(parent, primitives);
    return primitives.has(mesh);
  }

  /** With the mesh itself, in the order of the tree. */
  private joinedTo(mesh: Mesh, settings: ObjectSettings): Mesh[] {
    const { parent } = mesh;
    if (!settings.joined || mesh === this.root || !parent || !canJoin(mesh, mesh)) return [mesh];
    return (parent.children as Mesh[]).filter((sibling) => {
      if (sibling === mesh) return true;
      const other = sibling.isMesh && canJoin(sibling, mesh) && this.entryOf(sibling).settings;
      return other && SETTINGS.every((name) => other[name] === settings[name]);
    });
  }

  private join(meshes: Mesh[], settings: ObjectSettings): MeshColliders {
    const colliders = new MeshColliders(meshes, settings, this.world, this.shapes);
    for (const mesh of meshes) this.part(this.entryOf(mesh));
    for (const mesh of meshes) this.entryOf(mesh).colliders = colliders;
    return colliders;
  }

  private part({ colliders }: Entry): void {
    if (!colliders) return;
    colliders.clear();
    for (const mesh of colliders.meshes) {
      this.entryOf(mesh).colliders = null;
      this.parted.add(mesh);
    }
  }
}

/**
 * Keeps a world in step with the meshes at or below `root`, visible or not, apart from lines,
 * helpers, gizmos and skies. Each collider's `data` holds the caller's own object. No geometry or
 * buffer is changed.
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
