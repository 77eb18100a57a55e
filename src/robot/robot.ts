import { allocate } from '../geometry/allocate.js';
import { type Positions, readCloudPositions } from '../geometry/positions.js';
import { builtInType } from '../geometry/number-array.js';
import { columnsOf, compose, toMatrix, transformOf, translationOf } from '../math/affine.js';
import { DISPOSE } from '../math/dispose.js';
import { describe, SolidhitError } from '../math/errors.js';
import { axesOf, rotationOf } from '../math/frames.js';
import { badOption, readFlag, readLength, readOptions } from '../math/options.js';
import { copyPose, type Pose } from '../math/pose.js';
import { vec3 } from '../math/vec3.js';
import type { Quat, Vec3 } from '../math/vectors.js';
import { clearPoints } from '../runtime/robot-filter.js';
import { checkArgument, checkFields, unwrapped } from '../shapes/shape-handle.js';
import { ColliderNode, removedNode } from '../world/scene-node.js';
import type { Scene } from '../world/scene.js';
import type { Collider } from '../world/types.js';
import type { World } from '../world/world.js';
import { castMotion } from './cast-motion.js';
import { CHECK_OPTIONS, Checker } from './checker.js';
import { countConfigurations } from './configuration.js';
import type { Link } from './links.js';
import type { RobotModel } from './model.js';
import { Obstacles } from './obstacles.js';
import { Presence } from './presence.js';
import type {
  AttachOptions,
  CheckOptions,
  Configuration,
  LinkShape,
  Robot,
  RobotDistance,
  RobotImpact,
  RobotJoint,
  RobotPair,
  RobotPresence,
} from './types.js';

const ATTACH_OPTIONS = ['link', 'shape', 'pose', 'touches'] as const;

/** A rotation that has been through float32 a few times is this near to the one that it stands for. */
const RIGID_TOLERANCE = 1e-5;

/** The robot takes over the model's shapes. */
export function createRobot(model: RobotModel): Robot {
  return new CheckedRobot(model);
}

/** For the functions that take a robot. */
export function checkerOf(robot: Robot): Checker {
  if (robot instanceof CheckedRobot) return robot.checker();
  throw badOption('robot', robot, 'a robot from loadRobot');
}

class CheckedRobot implements Robot {
  readonly name: string;
  readonly joints: readonly RobotJoint[];
  readonly links: readonly string[];
  readonly parents: Robot['parents'];
  readonly groups: Robot['groups'];
  readonly states: Robot['states'];
  readonly warnings: readonly string[];
  /** A function, so that a reactive framework's proxy of the robot does not reach into it. */
  readonly checker: () => Checker;
  private readonly presences = new Set<Presence>();
  private listedPairs: Robot['pairs'] | null = null;

  constructor(private readonly model: RobotModel) {
    const checker = new Checker(model);
    this.checker = () => checker;
    this.name = model.name;
    this.joints = model.joints;
    this.links = checker.links.all.map(({ name }) => name);
    this.parents = parentsOf(model);
    this.groups = model.groups;
    this.states = model.states;
    this.warnings = model.warnings;
  }

  get pairs(): Robot['pairs'] {
    return (this.listedPairs ??= this.checker().links.pairs.map(([a, b]) => [a.name, b.name]));
  }

  linkPose(q: Configuration, link: string): { position: Vec3; rotation: Quat } {
    const poseOf = this.checker().prepare({}, q, 'q').bodyPoses();
    const { body, offset } = this.linkNamed(link).mount;
    const pose = compose(poseOf(body), offset).map((value) => value + 0);
    return { position: translationOf(pose), rotation: rotationOf(columnsOf(pose)) };
  }

  linkShapes(link: string): readonly LinkShape[] {
    return this.linkNamed(link).shapes;
  }

  collides(q: Configuration, options?: CheckOptions): boolean {
    const given = readOptions(options, 'robot.collides', CHECK_OPTIONS);
    return this.checker().prepare(given, q, 'q').collides();
  }

  collidesMany(qs: Float64Array, options?: CheckOptions): Uint8Array {
    const given = readOptions(options, 'robot.collidesMany', CHECK_OPTIONS);
    if (builtInType(qs) !== 'Float64Array') {
      throw badOption('qs', qs, 'a Float64Array of configurations, end to end');
    }
    const checker = this.checker();
    const record = checker.prepare(given);
    const hits = allocate(Uint8Array, countConfigurations(qs, checker.joints));
    if (hits.length > 0) record.collidesEach(qs, hits);
    return hits;
  }

  collisions(q: Configuration, options?: CheckOptions): RobotPair[] {
    const { world, margin, mask } = readOptions(options, 'robot.collisions', CHECK_OPTIONS);
    const checker = this.checker();
    const hits = checker.prepare({ world, margin, mask }, q, 'q').listHits();
    const linkCount = checker.links.all.length;
    const rankOf = (id: number): number =>
      id < 0 && world ? linkCount + Obstacles.ofWorld(world).colliderAt(~id).serial : id;
    return hits
      .sort((x, y) => x.a - y.a || rankOf(x.b) - rankOf(y.b))
      .filter(({ a, b }, i) => i === 0 || a !== hits[i - 1].a || b !== hits[i - 1].b)
      .map((hit) => checker.pairOf(hit, world));
  }

  distance(q: Configuration, options?: CheckOptions): RobotDistance {
    const { world, margin, mask } = readOptions(options, 'robot.distance', CHECK_OPTIONS);
    const checker = this.checker();
    const nearest = checker.prepare({ world, margin, mask }, q, 'q').nearest();
    if (!nearest) return noPair(checker.joints);
    const { a, b } = checker.pairOf(nearest, world);
    const { distance, pointA, pointB, gradient } = nearest;
    return { a, b, distance, pointA, pointB, gradient };
  }

  castMotion(from: Configuration, to: Configuration, options?: CheckOptions): RobotImpact | null {
    return castMotion(this.checker(), from, to, options);
  }

  filterPoints(q: Configuration, points: Positions, options?: { margin?: number }): Float64Array {
    const { margin } = readOptions(options, 'robot.filterPoints', ['margin']);
    const copy = readCloudPositions(points, 'points');
    return clearPoints(this.checker().prepare({ margin }, q, 'q'), copy);
  }

  setBase(pose: Pose): void {
    const base = readRigidPose(pose);
    this.checker().setBase(base);
    for (const presence of this.livePresences()) presence.followPose();
  }

  setPadding(link: string, padding: number): void {
    this.linkNamed(link).padding = readGivenLength(padding, 'padding');
    this.checker().outdate();
    for (const presence of this.livePresences()) presence.followPadding();
  }

  setMargin(link: string, margin: number): void {
    this.linkNamed(link).margin = readGivenLength(margin, 'margin');
    this.checker().outdate();
  }

  allow(a: string, b: string | Collider, allowed?: boolean): void {
    const isAllowed = readFlag(allowed, 'allowed') ?? true;
    const link = this.linkNamed(a, 'a');
    if (typeof b !== 'string') {
      link.allowed[isAllowed ? 'add' : 'delete'](tagOf(b));
      return this.checker().outdate();
    }
    if (a === b) throw badOption('b', b, 'another link than a');
    this.checker().links.setChecked(link, this.linkNamed(b, 'b'), !isAllowed);
    this.followLinks();
  }

  attach(name: string, options: AttachOptions): void {
    if (typeof name !== 'string') throw badOption('name', name, 'a name for the object');
    checkArgument(options, 'robot.attach', '{ link, shape }');
    checkFields(options, 'robot.attach', ATTACH_OPTIONS);
    const { link, shape, pose = null, touches = [] } = options;
    if (!Array.isArray(touches)) throw badOption('touches', touches, 'an array of names of links');
    const placed = { shape: unwrapped(shape), pose: Float64Array.from(toMatrix(copyPose(pose))) };
    const touched = Array.from(touches, (each: string, i) => this.linkNamed(each, `touches[${i}]`));
    this.checker().links.attach(name, this.linkNamed(link), placed, touched);
    this.followLinks();
  }

  detach(name: string): void {
    this.checker().links.detach(this.linkNamed(name, 'name'));
    this.followLinks();
  }

  addTo(world: World, q: Configuration): RobotPresence {
    return new Presence(this.checker(), this.presences, world, q);
  }

  dispose(): void {
    for (const presence of this.presences) presence.remove();
    this.checker().dispose();
    for (const { shapes } of this.model.frames) for (const { shape } of shapes) shape.dispose();
  }

  [DISPOSE](): void {
    this.dispose();
  }

  private linkNamed(name: string, place = 'link'): Link {
    return this.checker().links.named(name, place);
  }

  private livePresences(): Set<Presence> {
    for (const presence of this.presences) if (presence.isOrphaned) presence.remove();
    return this.presences;
  }

  private followLinks(): void {
    this.checker().outdate();
    this.listedPairs = null;
    for (const presence of this.livePresences()) presence.followLinks();
  }
}

function parentsOf({ frames }: RobotModel): Map<string, string> {
  const parents = new Map<string, string>();
  for (const { link, parent } of frames) {
    let above = parent;
    while (above >= 0 && frames[above].link === null) above = frames[above].parent;
    if (link !== null && above >= 0) parents.set(link, frames[above].link ?? '');
  }
  return parents;
}

function noPair(joints: readonly RobotJoint[]): RobotDistance {
  const [pointA, pointB] = [vec3(0, 0, 0), vec3(0, 0, 0)];
  return { a: '', b: '', distance: Infinity, pointA, pointB, gradient: joints.map(() => 0) };
}

/** Unlike an option, it has no default. */
function readGivenLength(value: number, name: string): number {
  if (value === undefined) throw badOption(name, value, 'a length in metres');
  return readLength(value, name, 0);
}

function tagOf(collider: Collider): number {
  if (!(collider instanceof ColliderNode)) {
    throw badOption('b', collider, 'the name of a link, or a collider');
  }
  const node = collider.self as ColliderNode;
  if (!node.owner) throw removedNode('b');
  return Obstacles.ofScene(node.owner as Scene).tagOf(node);
}

/** The bounds of links and of their travel take every frame to be rigid, to the last digits. */
function readRigidPose(pose: Pose): Float64Array {
  const given = copyPose(pose);
  const rigid = transformOf(...axesOf(rotationOf(columnsOf(given))), translationOf(given));
  if (rigid.every((value, i) => Math.abs(value - given[i]) <= RIGID_TOLERANCE)) return rigid;
  throw new SolidhitError(
    'INVALID_POSE',
    `pose is ${describe(pose)}, which scales, shears or mirrors; a robot's base only turns and moves.`,
  );
}
