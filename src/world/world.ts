import { DISPOSE } from '../math/dispose.js';
import { isArrayLike, SolidhitError } from '../math/errors.js';
import {
  badOption,
  checkCallback,
  readCountLimit,
  readFlag,
  readLength,
  readLimit,
  readOptions,
} from '../math/options.js';
import { copyPose, type Pose, POSE_LENGTH } from '../math/pose.js';
import type { Vec3Like } from '../math/vectors.js';
import type { Ray, RayHit } from '../query/cast-ray.js';
import type { Impact, Motion } from '../query/cast-shape.js';
import type { Separation } from '../query/distance.js';
import { readHierarchy } from '../runtime/hierarchy.js';
import { checkArgument, checkFields, unwrapped } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { type Budget, Collisions } from './collisions.js';
import { ALL_GROUPS, readGroups } from './groups.js';
import { createFinder } from './finders/kinds.js';
import { moveAndSlide, readWalk } from './character/move-and-slide.js';
import { PoseBatch } from './pose-batch.js';
import { type Filter, WorldQueries } from './queries.js';
import { NodeList, type SceneNode } from './scene-node.js';
import { Scene } from './scene.js';
import type {
  Collider,
  ColliderOptions,
  Frame,
  QueryFilter,
  SlideOptions,
  SlideResult,
  Update,
  UpdateOptions,
  WorldOptions,
} from './types.js';

export const WORLD_OPTIONS = ['broadPhase', 'cellSize', 'hierarchy'] as const;
const COLLIDER_OPTIONS = [
  'shape',
  'pose',
  'parent',
  'fixed',
  'sensor',
  'group',
  'mask',
  'data',
] as const;
const UPDATE_OPTIONS = ['timeoutMs', 'maxTests', 'viewer', 'priority'] as const;
const CAST_OPTIONS = ['mask', 'exclude'] as const;
const OVERLAP_OPTIONS = ['mask', 'exclude', 'margin'] as const;
const NEAREST_OPTIONS = ['mask', 'exclude', 'maxDistance'] as const;

/**
 * Many colliders in a scene graph, and the collisions among them. Its queries see the latest poses,
 * with or without an update. In their results the given shape is A, and the collider B.
 */
export class World<T = unknown> implements Disposable {
  /** The world itself, even when called on a reactive framework's proxy of it. */
  private readonly self = (): this => this;
  private readonly scene: Scene;
  private readonly collisions: Collisions;
  private readonly batch = new PoseBatch();
  private readonly listed = new NodeList();
  private readonly budget: Budget = {
    deadline: Infinity,
    timeoutMs: Infinity,
    maxTests: Infinity,
    hasViewer: false,
    priority: undefined,
  };
  private queries: WorldQueries | undefined;
  private state: 'idle' | 'busy' | 'disposed' = 'idle';

  constructor(options?: WorldOptions) {
    const given = readOptions(options, 'World', WORLD_OPTIONS);
    const hierarchy = readHierarchy(given.hierarchy);
    this.scene = new Scene(hierarchy);
    const finder = createFinder(given.broadPhase, 'broadPhase', given.cellSize);
    this.collisions = new Collisions(this.scene, finder, hierarchy);
  }

  /** Adds a collider, and builds its tree if need be. */
  add(options: ColliderOptions<T>): Collider<T> {
    checkArgument(options, 'add', '{ shape, pose }');
    checkFields(options, 'world.add', COLLIDER_OPTIONS);
    const { parent, data } = options;
    const shape = unwrapped(options.shape);
    const fixed = readFlag(options.fixed, 'fixed') ?? false;
    const sensor = readFlag(options.sensor, 'sensor') ?? false;
    const group = readGroups(options.group, 'group', 1);
    const mask = readGroups(options.mask, 'mask', ALL_GROUPS);
    const pose = copyPose(options.pose ?? null);
    this.checkIdle();
    const collider = this.scene.addCollider(
      this.parentOf(parent),
      pose,
      { shape, fixed, sensor, group, mask },
      data as T,
    );
    this.collisions.perception.forget(collider.slot);
    return collider;
  }

  /** A node with no shape, which moves its children. */
  addFrame(options?: {
    /** Relative to the parent. Default: the identity. */
    pose?: Pose;
    /** Default: none. */
    parent?: Frame;
  }): Frame {
    const { pose, parent } = readOptions(options, 'world.addFrame', ['pose', 'parent']);
    const numbers = copyPose(pose ?? null);
    this.checkIdle();
    return this.scene.addFrame(this.parentOf(parent), numbers);
  }

  /** Removes its children too. The next update ends their pairs. */
  remove(node: Frame): void {
    this.checkIdle();
    this.scene.remove(this.scene.nodeOf(node, 'node'), (collider) =>
      this.collisions.dropPairsOf(collider),
    );
  }

  /**
   * Sets many poses from one array, with 7 numbers for each node (position, then quaternion) or 16
   * (a matrix). If any is refused, none is set.
   */
  setPoses(nodes: ArrayLike<Frame>, poses: ArrayLike<number>): void {
    if (!isArrayLike(nodes)) throw badOption('nodes', nodes, 'an array of colliders or frames');
    const { scene, batch, listed } = this;
    const { length } = nodes;
    this.checkIdle();
    this.state = 'busy';
    try {
      batch.read(poses, length);
      for (let i = 0; i < length; i++) {
        const node = nodes[i];
        listed.push(scene.owns(node) ? node.self : scene.nodeOf(node, `nodes[${i}]`));
      }
      for (let i = 0; i < length; i++) listed.items[i]?.setLocal(batch.numbers, POSE_LENGTH * i);
    } finally {
      while (listed.count > 0) listed.pop();
      this.state = 'idle';
    }
  }

  /** Stops testing one pair or, with `ignore` false, starts again. */
  ignorePair(a: Collider<T>, b: Collider<T>, ignore = true): void {
    this.checkIdle();
    const first = this.scene.colliderOf(a, 'a');
    const second = this.scene.colliderOf(b, 'b');
    this.collisions.setIgnored(first, second, readFlag(ignore, 'ignore') ?? true);
  }

  /** Tests the pairs that have moved, within a budget if one is given, and reports what changed. */
  update(options?: UpdateOptions<T>): Update<T> {
    this.checkIdle();
    this.state = 'busy';
    try {
      return this.collisions.update(this.readBudget(options)) as Update<T>;
    } finally {
      this.state = 'idle';
    }
  }

  /** The first collider that a ray hits, or null. */
  castRay(ray: Ray, options?: QueryFilter): (RayHit & { collider: Collider<T> }) | null {
    const given = readOptions(options, 'world.castRay', CAST_OPTIONS);
    return this.ask((queries) => queries.castRay(ray, this.obstacleFilterOf(given)));
  }

  /** The first collider that a moving shape hits, or null. */
  castShape(
    shape: Shape,
    motion: Motion,
    options?: QueryFilter,
  ): (Impact & { collider: Collider<T> }) | null {
    const given = readOptions(options, 'world.castShape', CAST_OPTIONS);
    return this.ask((queries) => queries.castShape(shape, motion, this.obstacleFilterOf(given)));
  }

  /** The colliders that a shape meets, in the order that they were added. */
  overlaps(
    shape: Shape,
    pose: Pose,
    options?: QueryFilter & {
      /** A length: gaps up to this count too. Default: 0. */
      margin?: number;
    },
  ): Collider<T>[] {
    const given = readOptions(options, 'world.overlaps', OVERLAP_OPTIONS);
    const margin = readLength(given.margin, 'margin', 0);
    return this.ask((queries) => queries.overlaps(shape, pose, margin, this.filterOf(given)));
  }

  /** The collider nearest to a shape, or null. */
  nearest(
    shape: Shape,
    pose: Pose,
    options?: QueryFilter & {
      /** A length: look no further than this. Default: no limit. */
      maxDistance?: number;
    },
  ): (Separation & { collider: Collider<T> }) | null {
    const given = readOptions(options, 'world.nearest', NEAREST_OPTIONS);
    const maxDistance = readLimit(given.maxDistance, 'maxDistance');
    return this.ask((queries) =>
      queries.nearest(shape, pose, maxDistance, this.obstacleFilterOf(given)),
    );
  }

  /** Moves a collider by a world displacement, as far as it can go, sliding along what it meets. */
  moveAndSlide(
    collider: Collider<T>,
    displacement: Vec3Like,
    options?: SlideOptions,
  ): SlideResult<T> {
    const request = readWalk(displacement, options);
    return this.ask((queries) => {
      this.scene.bringUpToDate();
      return moveAndSlide(queries, this.scene.colliderOf(collider, 'collider'), request);
    });
  }

  /** Removes every node and lets go of their shapes. Idempotent. */
  dispose(): void {
    if (this.state === 'disposed') return;
    this.checkIdle();
    this.state = 'disposed';
    this.scene.dispose();
    this.collisions.dispose();
    this.queries?.dispose();
  }

  /** `Symbol.dispose`, for `using`. */
  [DISPOSE](): void {
    this.dispose();
  }

  /** Every collider here was added with data of type T, which the queries do not track. */
  private ask<Answer>(question: (queries: WorldQueries) => unknown): Answer {
    this.checkIdle();
    this.state = 'busy';
    try {
      return question((this.queries ??= new WorldQueries(this.scene))) as Answer;
    } finally {
      this.state = 'idle';
    }
  }

  private filterOf({ mask, exclude }: QueryFilter): Filter {
    const groups = readGroups(mask, 'mask', ALL_GROUPS);
    const excluded = [exclude ?? []].flat().map((one) => this.scene.colliderOf(one, 'exclude'));
    return (collider) => (collider.group & groups) !== 0 && !excluded.includes(collider);
  }

  private obstacleFilterOf(options: QueryFilter): Filter {
    const accepts = this.filterOf(options);
    return (collider) => !collider.sensor && accepts(collider);
  }

  private readBudget(options: UpdateOptions<T> | undefined): Budget {
    const { budget } = this;
    const { timeoutMs, maxTests, viewer, priority } = readOptions(
      options,
      'update',
      UPDATE_OPTIONS,
    );
    budget.timeoutMs = readLimit(timeoutMs, 'timeoutMs');
    budget.deadline =
      budget.timeoutMs === Infinity ? Infinity : performance.now() + budget.timeoutMs;
    budget.maxTests = readCountLimit(maxTests, 'maxTests');
    budget.hasViewer = viewer !== undefined;
    if (viewer !== undefined) this.collisions.perception.look(viewer);
    checkCallback(priority, 'priority', 'a function of two colliders');
    budget.priority = priority as Budget['priority'];
    return budget;
  }

  private parentOf(parent: Frame | undefined): SceneNode | null {
    return parent === undefined || parent === null ? null : this.scene.nodeOf(parent, 'parent');
  }

  private checkIdle(): void {
    if (this.state === 'idle') return;
    if (this.state === 'disposed') {
      throw new SolidhitError('DISPOSED', 'This world has been disposed of; make a new one.');
    }
    throw new SolidhitError(
      'UNSUPPORTED',
      'The world was called from inside one of its own calls, such as from a priority function; wait until that returns.',
    );
  }
}

/** For a query that is no method, so that a bundler can drop it. */
export function askWorld<Answer>(
  given: World,
  filter: QueryFilter,
  question: (scene: Scene, queries: WorldQueries, accepts: Filter) => Answer,
): Answer {
  const world = given['self']();
  return world['ask']((queries) => question(world['scene'], queries, world['filterOf'](filter)));
}

/** For the library's other parts that query a world. It throws if the world is busy or disposed of. */
export function sceneOf(world: World): Scene {
  world['checkIdle']();
  return world['scene'];
}
