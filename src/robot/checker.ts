// Keeps a robot's records in the kernel up to date, and hands them each call's arguments.
import { IDENTITY } from '../math/affine.js';
import { SolidhitError } from '../math/errors.js';
import { readLength } from '../math/options.js';
import { MAX_MAGNITUDE } from '../math/vectors.js';
import { KernelMesh } from '../runtime/kernel-mesh.js';
import {
  type BodyData,
  CONFIGURATION_AT,
  type IdPair,
  KernelRobot,
  MARGIN_AT,
  MASK_AT,
  type PartData,
} from '../runtime/kernel-robot.js';
import { readyHulls } from '../shapes/mesh-hull.js';
import { ALL_GROUPS, readGroups } from '../world/groups.js';
import { extentOf } from '../world/shape-extent.js';
import { foldFrames } from './bodies.js';
import { readConfiguration } from './configuration.js';
import { type Link, Links } from './links.js';
import type { RobotModel } from './model.js';
import { Obstacles } from './obstacles.js';
import type { CheckOptions, Configuration, RobotJoint, RobotPair } from './types.js';

export const CHECK_OPTIONS = ['world', 'margin', 'mask'] as const;

/** Only a backstop: engines may never collect a small object, however much it holds. */
let finaliser: FinalizationRegistry<KernelRobot> | undefined;

let lastSerial = 0;

export class Checker {
  readonly serial = ++lastSerial;
  readonly joints: readonly RobotJoint[];
  private readonly bodies: readonly BodyData[];
  private liveLinks: Links | null;
  private base = IDENTITY;
  private record: KernelRobot | null = null;
  /** The sum of its shapes' revisions when the record was made. */
  private revision = 0;
  private meshChangesSeen = 0;
  /** Null while a call is reading into it, so that a getter which starts another gets its own. */
  private spareInput: Float64Array | null = null;

  constructor(model: RobotModel) {
    const { bodies, mounts } = foldFrames(model.frames);
    this.joints = [...model.joints];
    this.bodies = bodies;
    this.liveLinks = new Links(model, mounts);
  }

  get links(): Links {
    if (this.liveLinks) return this.liveLinks;
    throw disposed();
  }

  /**
   * The record, with a call's options and configuration in it. Read all else of the caller's first:
   * it lasts until their code next runs. With no `name` for it, there is no configuration.
   */
  prepare(options: CheckOptions, q?: Configuration, name?: string): KernelRobot {
    const { joints } = this;
    const input = this.spareInput ?? new Float64Array(CONFIGURATION_AT + joints.length);
    this.spareInput = null;
    const { world } = options;
    // Asking first keeps a number from being merged with undefined, which would box it.
    if ('margin' in options) readMargin(options, input);
    else input[MARGIN_AT] = 0;
    input[MASK_AT] = readGroups(options.mask, 'mask', ALL_GROUPS);
    if (name) readConfiguration(q as Configuration, name, joints, input, CONFIGURATION_AT);
    this.spareInput = input;
    const record = this.currentRecord();
    record.send(input, world === undefined ? 0 : Obstacles.ofWorld(world).ready());
    return record;
  }

  /** Names a pair that the kernel has just found, in the world that it was given. */
  pairOf({ a, b }: IdPair, world: CheckOptions['world']): RobotPair {
    const { all } = this.links;
    return {
      a: all[a].name,
      b: b < 0 && world ? Obstacles.ofWorld(world).colliderAt(~b) : all[b].name,
    };
  }

  setBase(pose: Float64Array): void {
    if (!this.liveLinks) throw disposed();
    this.base = pose;
    this.record?.setBase(pose);
  }

  /** Call it after any change to the links. */
  outdate(): void {
    if (!this.record) return;
    finaliser?.unregister(this);
    this.record.free();
    this.record = null;
  }

  dispose(): void {
    this.outdate();
    for (const link of this.liveLinks?.all ?? []) link.release();
    this.liveLinks = null;
  }

  private currentRecord(): KernelRobot {
    const meshChanges = KernelMesh.deformations + KernelMesh.treeSwitches;
    if (this.meshChangesSeen !== meshChanges) this.followMeshes();
    this.meshChangesSeen = meshChanges;
    return this.record ?? this.makeRecord();
  }

  private followMeshes(): void {
    if (!this.record) return;
    const { parts } = this.record.data;
    if (revisionOf(parts) !== this.revision) return this.outdate();
    for (const { shape } of parts) shape.ready();
  }

  private makeRecord(): KernelRobot {
    const { links, serial, bodies } = this;
    const parts: PartData[] = [];
    const indices = new Map(
      links.all.map((link, i) => [link, partsOf(link, i).map((part) => parts.push(part) - 1)]),
    );
    const indicesOf = (link: Link): number[] => indices.get(link) ?? [];
    const pairs = links.pairs.flatMap(([a, b]) =>
      indicesOf(a).flatMap((i) => indicesOf(b).map((j) => [i, j] as const)),
    );
    for (const { shape } of parts) readyHulls(shape, shape);
    const record = new KernelRobot({
      serial,
      jointCount: this.joints.length,
      bodies,
      parts,
      pairs,
    });
    record.setBase(this.base);
    finaliser ??= new FinalizationRegistry((lost) => lost.free());
    finaliser.register(this, record, this);
    this.revision = revisionOf(parts);
    return (this.record = record);
  }
}

function disposed(): SolidhitError {
  return new SolidhitError('DISPOSED', 'This robot has been disposed of; load it again.');
}

function readMargin({ margin }: CheckOptions, input: Float64Array): void {
  if (typeof margin === 'number' && margin >= 0 && margin <= MAX_MAGNITUDE)
    input[MARGIN_AT] = margin;
  else input[MARGIN_AT] = readLength(margin, 'margin', 0);
}

function revisionOf(parts: readonly PartData[]): number {
  return parts.reduce((sum, { shape }) => sum + shape.revision, 0);
}

function partsOf(link: Link, index: number): PartData[] {
  const { mount, padding, margin } = link;
  const allowed = [...link.allowed].sort((a, b) => a - b);
  const common = { link: index, body: mount.body, padding, margin, allowed };
  return link.held
    .filter(({ shape }) => !shape.isEmpty)
    .map(({ shape, pose }) => ({ ...common, shape, pose, extent: extentOf(shape).numbers }));
}
