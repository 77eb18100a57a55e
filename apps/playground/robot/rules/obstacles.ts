import { box, type Collider, cylinder, halfSpace, type Shape, sphere, World } from 'solidhit';
import type { LinkGeometry } from 'solidhit/robot';
import { Box3, Quaternion, type Ray, Vector3, type Vector3Like } from 'three';
import { boundsOf } from './survey.js';

/** The library's cylinders and half-space have y up, and a robot's world has z. */
export const UPRIGHT = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), Math.PI / 2);

type Form = Exclude<LinkGeometry, { kind: 'triangleMesh' }>;

/** With y up, for a robot that reaches this far. */
const FORMS = {
  wall: (reach) => ({
    kind: 'box',
    halfExtents: new Vector3(0.16, 0.19, 0.02).multiplyScalar(reach),
  }),
  post: (reach) => ({ kind: 'cylinder', radius: 0.035 * reach, halfHeight: 0.3 * reach }),
  ball: (reach) => ({ kind: 'sphere', radius: 0.075 * reach }),
} satisfies Record<string, (reach: number) => Form>;

export type ObstacleKind = keyof typeof FORMS;
export const OBSTACLE_KINDS = Object.keys(FORMS) as ObstacleKind[];

export interface Obstacle {
  readonly form: Form;
  readonly position: Vector3;
  /** Its data is its name. */
  readonly collider: Collider<string>;
}

function shapeOf(form: Form): Shape {
  if (form.kind === 'box') return box({ halfExtents: form.halfExtents });
  if (form.kind === 'sphere') return sphere({ radius: form.radius });
  return cylinder({ radius: form.radius, halfHeight: form.halfHeight });
}

/** A floor, and the things on and above it. */
export class Obstacles {
  readonly world = new World<string>();
  readonly floor: Collider<string>;
  readonly all: Obstacle[] = [];
  selected: Obstacle | undefined;
  private readonly counts = new Map<ObstacleKind, number>();

  constructor(
    readonly reach: number,
    readonly floorHeight: number,
  ) {
    using shape = halfSpace();
    const pose = { position: [0, 0, floorHeight], rotation: UPRIGHT };
    this.floor = this.world.add({ shape, pose, data: 'floor' });
  }

  /** `at` is in reaches, from the middle of the floor. */
  add(kind: ObstacleKind, at: Vector3Like): Obstacle {
    const count = (this.counts.get(kind) ?? 0) + 1;
    this.counts.set(kind, count);
    const form = FORMS[kind](this.reach);
    using shape = shapeOf(form);
    const collider = this.world.add({ shape, data: count > 1 ? `${kind} ${count}` : kind });
    const position = new Vector3().copy(at).multiplyScalar(this.reach);
    position.z += this.floorHeight;
    this.selected = { form, position, collider };
    this.all.push(this.selected);
    this.move(this.selected, position);
    return this.selected;
  }

  /** It stays above the floor, and near enough to be found again. */
  move({ form, position, collider }: Obstacle, to: Vector3Like): void {
    const room = new Box3().expandByPoint(new Vector3()).expandByScalar(1.5 * this.reach);
    room.min.z = this.floorHeight + boundsOf(form).max.y;
    room.clampPoint(position.copy(to), position);
    collider.setPose({ position, rotation: UPRIGHT });
  }

  remove(obstacle: Obstacle): void {
    this.world.remove(obstacle.collider);
    this.all.splice(this.all.indexOf(obstacle), 1);
    if (this.selected === obstacle) this.selected = this.all.at(-1);
  }

  selectNext(): void {
    this.selected =
      this.all[(this.all.findIndex((one) => one === this.selected) + 1) % this.all.length];
  }

  pick(ray: Ray): { obstacle: Obstacle; point: Vector3 } | null {
    const hit = this.world.castRay(ray, { exclude: this.floor });
    const obstacle = this.all.find(({ collider }) => collider === hit?.collider);
    return hit && obstacle ? { obstacle, point: ray.at(hit.distance, new Vector3()) } : null;
  }
}
