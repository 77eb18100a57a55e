// A world as robots meet it. All robots share one copy, which follows the colliders that change.
import { badOption } from '../math/options.js';
import type { Address } from '../runtime/address.js';
import { KernelMesh } from '../runtime/kernel-mesh.js';
import { KernelObstacles } from '../runtime/kernel-obstacles.js';
import type { KernelShape } from '../runtime/kernel-shape.js';
import type { IndexSet } from '../world/finders/pair-finder.js';
import type { ColliderNode } from '../world/scene-node.js';
import type { Scene } from '../world/scene.js';
import { sceneOf, World } from '../world/world.js';

/** Only a backstop: engines may never collect a small object, however much it holds. */
let finaliser: FinalizationRegistry<KernelObstacles> | undefined;

const ofScenes = /* @__PURE__ */ new WeakMap<Scene, Obstacles>();

/** Tags are unique across worlds, and unlike slots are never inherited. */
let lastTag = 0;

/** Of a collider that is a link: its robot's serial, and its padding. */
interface Owner {
  readonly serial: number;
  readonly padding: number;
}

const NO_OWNER: Owner = { serial: 0, padding: 0 };

export class Obstacles {
  private readonly records = new KernelObstacles();
  private readonly changed: IndexSet;
  private readonly owners = new WeakMap<ColliderNode, Owner>();
  private readonly tags = new WeakMap<ColliderNode, number>();
  private treeSwitchesSeen = KernelMesh.treeSwitches;

  private constructor(private readonly scene: Scene) {
    this.changed = scene.watch();
    scene.dependants.push(this.records);
    finaliser ??= new FinalizationRegistry((records) => records.free());
    finaliser.register(this, this.records);
  }

  static ofScene(scene: Scene): Obstacles {
    let obstacles = ofScenes.get(scene);
    if (!obstacles) ofScenes.set(scene, (obstacles = new Obstacles(scene)));
    return obstacles;
  }

  static ofWorld(world: World): Obstacles {
    if (!(world instanceof World)) throw badOption('world', world, 'a World');
    return Obstacles.ofScene(sceneOf(world));
  }

  colliderAt(slot: number): ColliderNode {
    return this.scene.colliders[slot] as ColliderNode;
  }

  /** What the links that may touch a collider know it by. */
  tagOf(collider: ColliderNode): number {
    if (!this.tags.has(collider)) {
      this.tags.set(collider, ++lastTag);
      this.changed.add(collider.slot);
    }
    return this.tags.get(collider) as number;
  }

  /** Hides a collider from its own robot, and pads it for the others. */
  setOwner(collider: ColliderNode, owner: Owner): void {
    this.owners.set(collider, owner);
    this.changed.add(collider.slot);
  }

  /** Brings the kernel's records up to date, which may move its views. */
  ready(): Address {
    this.scene.bringUpToDate();
    if (this.changed.count > 0 || this.records.address === 0) this.followChanges();
    if (this.treeSwitchesSeen !== KernelMesh.treeSwitches) this.readyShapes(this.scene.shapes);
    return this.records.address;
  }

  private followChanges(): void {
    const { scene, changed, records } = this;
    records.update(scene.boxes.values, scene.boxes.count, changed);
    for (let i = 0; i < changed.count; i++) {
      const slot = changed.items[i];
      const collider = scene.colliders[slot];
      if (!collider || collider.sensor || collider.use.body.isEmpty) {
        records.clear(slot);
        continue;
      }
      const { use, world, group } = collider;
      const solid = { shape: use.body, pose: world, extent: use.extent.numbers };
      const { serial, padding } = this.owners.get(collider) ?? NO_OWNER;
      records.set(slot, solid, {
        owner: serial,
        tag: this.tags.get(collider) ?? 0,
        group,
        padding,
      });
    }
    changed.clear();
  }

  private readyShapes(shapes: Iterable<KernelShape>): void {
    for (const shape of shapes) if (!shape.isEmpty) shape.ready();
    this.treeSwitchesSeen = KernelMesh.treeSwitches;
  }
}
