import { Group, type Vector3 } from 'three';
import type { RigidBody } from '../dynamics/body.js';
import type { Simulation } from '../dynamics/simulation.js';
import { World } from '../index.js';
import { DISPOSE } from '../math/dispose.js';
import { SolidhitError } from '../math/errors.js';
import { badOption, readFlag, readLength, readOptions } from '../math/options.js';
import type { ColliderNode } from '../world/scene-node.js';
import { sceneOf } from '../world/world.js';
import { boxEnds, findTouches, jointEnds } from './debug-marks.js';
import { DebugShapes } from './debug-shapes.js';
import { contactEnds, linesThrough, overlayThrough, setEnds } from './lines.js';

const COLORS = {
  fixed: 0x8a939e,
  moving: 0x3ecf6e,
  colliding: 0xff3f5f,
  kinematic: 0xff9a3c,
  sleeping: 0x4a6cf0,
  sensor: 0xc56cf0,
  boxes: 0x3fb6ff,
  contacts: 0xffd23f,
  joints: 0x2ee6d6,
};

/** Bodies at rest on each other may be apart by this share of the smaller one's size. */
const RESTING_GAP = 0.005;

const WORLD_OPTIONS = ['shapes', 'boxes', 'contacts', 'length', 'planeSize'] as const;

/** What is drawn of a world. */
export interface WorldDrawingOptions {
  /** The wireframe of each collider. Default: true. */
  shapes?: boolean;
  /** The box that the broad phase has for each. Default: false. */
  boxes?: boolean;
  /** The points and normals of the pairs that touch. Default: true. */
  contacts?: boolean;
  /** Of each normal, and of each half of a joint's axis, in world units. Default: 0.25. */
  length?: number;
  /** The width of the square that stands for a half-space, in its own units. Default: 20. */
  planeSize?: number;
}

/** What is drawn of a simulation. */
export interface SimulationDrawingOptions extends WorldDrawingOptions {
  /** Their anchors and axes. Default: true. */
  joints?: boolean;
}

/** Lines in world space, in children named 'shapes', 'boxes', 'contacts' and 'joints'. */
export interface DebugDrawing extends Group, Disposable {
  /** Draws things as they are now. A child that is not `visible` is passed over. */
  update(): void;
  /** Leaves its parent, and frees its geometries and materials. Idempotent. */
  dispose(): void;
}

/** How a world's drawing and a simulation's differ. */
interface Subject {
  readonly world: World;
  readonly gapShare: number;
  colorOf(collider: ColliderNode, isTouching: boolean): number;
  canTouch(a: ColliderNode, b: ColliderNode): boolean;
  jointEnds(colliders: ColliderNode[], length: number): Vector3[];
}

/** A ray hits lines from a whole unit away, so these would take every pick from the scene. */
class Unpickable extends Group {
  /** False keeps a `Raycaster` from the children. */
  override raycast(): boolean {
    return false;
  }
}

function draw(subject: Subject, options: SimulationDrawingOptions): DebugDrawing {
  const { world } = subject;
  const length = readLength(options.length, 'length', 0.25);
  const shapes = new DebugShapes(readLength(options.planeSize, 'planeSize', 20));
  const boxes = linesThrough([], COLORS.boxes);
  const contacts = overlayThrough([], COLORS.contacts);
  const joints = overlayThrough([], COLORS.joints);
  const layers = { shapes: shapes.group, boxes, contacts, joints };
  const group = new Unpickable();
  for (const name of ['shapes', 'boxes', 'contacts', 'joints'] as const) {
    const visible = readFlag(options[name], name) ?? name !== 'boxes';
    group.add(Object.assign(layers[name], { name, visible }));
  }
  let isDisposed = false;

  function update(): void {
    if (isDisposed)
      throw new SolidhitError('DISPOSED', 'This drawing has been disposed of; make a new one.');
    const scene = sceneOf(world);
    scene.bringUpToDate();
    const colliders = scene.colliders.filter((collider) => collider !== null);
    const touches = contacts.visible
      ? findTouches(world, colliders, subject.gapShare, subject.canTouch)
      : [];
    const touching = new Set(touches.flatMap(({ pair }) => pair));
    if (shapes.group.visible)
      shapes.show(colliders, (collider) => subject.colorOf(collider, touching.has(collider)));
    if (boxes.visible) setEnds(boxes, boxEnds(colliders, scene.boxes.values));
    if (joints.visible) setEnds(joints, subject.jointEnds(colliders, length));
    setEnds(
      contacts,
      touches.flatMap((touch) => contactEnds(touch.contacts, length)),
    );
  }

  function dispose(): void {
    isDisposed = true;
    group.removeFromParent();
    shapes.dispose();
    for (const { geometry, material } of [boxes, contacts, joints]) {
      geometry.dispose();
      material.dispose();
    }
  }

  update();
  return Object.assign(group, { update, dispose, [DISPOSE]: dispose }) as DebugDrawing;
}

/** Draws a world's colliders, to be added to the scene. It changes nothing that the world reports. */
export function drawWorld(world: World, options?: WorldDrawingOptions): DebugDrawing {
  if (!(world instanceof World)) throw badOption('world', world, 'a World, such as tracker.world');
  const subject: Subject = {
    world,
    gapShare: 0,
    colorOf({ sensor, fixed }, isTouching) {
      if (sensor) return COLORS.sensor;
      if (fixed) return COLORS.fixed;
      return isTouching ? COLORS.colliding : COLORS.moving;
    },
    canTouch: () => true,
    jointEnds: () => [],
  };
  return draw(subject, readOptions(options, 'drawWorld', WORLD_OPTIONS));
}

/** null for a collider that was added to the simulation's world, and not as a body. */
function bodyOf(collider: ColliderNode): RigidBody | null {
  const body = collider.data as RigidBody | undefined;
  return body?.collider === collider && body.joints ? body : null;
}

/** Draws a simulation's bodies and joints, to be added to the scene. It changes no step's result. */
export function drawSimulation(
  simulation: Simulation,
  options?: SimulationDrawingOptions,
): DebugDrawing {
  // Not `instanceof`, which would load the solver with every import of this entry.
  if (!(simulation?.world instanceof World && 'addBody' in simulation))
    throw badOption('simulation', simulation, 'a Simulation from solidhit/dynamics');
  const subject: Subject = {
    world: simulation.world,
    gapShare: RESTING_GAP,
    colorOf(collider) {
      const body = bodyOf(collider);
      if (collider.sensor) return COLORS.sensor;
      if (!body || body.type === 'fixed') return COLORS.fixed;
      if (body.type === 'kinematic') return COLORS.kinematic;
      return body.sleeping ? COLORS.sleeping : COLORS.moving;
    },
    canTouch(first, second) {
      const [a, b] = [bodyOf(first), bodyOf(second)];
      if (!a || !b || !(a.isDynamic || b.isDynamic)) return false;
      return a.joints.every((joint) => joint.collides || (joint.a !== b && joint.b !== b));
    },
    jointEnds: (colliders, length) =>
      jointEnds(
        colliders.flatMap((collider) => bodyOf(collider) ?? []),
        length,
      ),
  };
  return draw(subject, readOptions(options, 'drawSimulation', [...WORLD_OPTIONS, 'joints']));
}
