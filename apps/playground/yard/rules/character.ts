import type { Body } from 'solidhit/dynamics';
import { Vector3 } from 'three';
import type { Triple } from '../../model.js';
import { LOOSE, type Props } from './props.js';

export const GRAVITY = 9.81;
export const RADIUS = 0.3;
const HALF_HEIGHT = 0.5;
const WALKING_SPEED = 2.2;
const STEP_HEIGHT = 0.18;
/** In newtons: more than the friction under a light crate, and less than under the heavy one. */
const STRENGTH = 450;

/** A level direction, whose length up to 1 is the share of the walking speed. */
export interface Heading {
  x: number;
  z: number;
}

/** A kinematic capsule that `moveAndSlide` steers, and that pushes what it walks into. */
export class Character {
  readonly body: Body;
  /** What it stands on. */
  ground: Body | null = null;
  pushed = new Set<Body>();
  private fallSpeed = 0;

  constructor(
    private readonly props: Props,
    [x, y, z]: Triple,
  ) {
    this.body = props.add(
      'character',
      [{ kind: 'capsule', radius: RADIUS, halfHeight: HALF_HEIGHT }],
      {
        pose: { position: [x, y + HALF_HEIGHT + RADIUS, z] },
        type: 'kinematic',
        pushForce: 0,
      },
    );
  }

  walk({ x, z }: Heading, seconds: number): void {
    const velocity = new Vector3(x, 0, z).clampLength(0, 1).multiplyScalar(WALKING_SPEED);
    const stride = velocity.clone().multiplyScalar(seconds);
    this.fallSpeed += GRAVITY * seconds;
    const { position, ground, hits } = this.props.simulation.world.moveAndSlide(
      this.body.collider,
      stride.clone().setY(-this.fallSpeed * seconds),
      // It would sooner push a thing than step on it.
      { stepHeight: this.meetsLoose(stride) ? 0 : STEP_HEIGHT, snapDistance: STEP_HEIGHT },
    );
    this.body.setPose({ position });
    this.ground = ground?.collider.data ?? null;
    if (ground) this.fallSpeed = 0;

    this.pushed.clear();
    for (const { collider, normal } of hits) {
      const body = collider.data;
      if (body.type !== 'dynamic' || body === this.ground || this.pushed.has(body)) continue;
      const into = new Vector3(-normal.x, 0, -normal.z).normalize();
      const speed = velocity.dot(into);
      if (speed <= 0) continue;
      body.push({ velocity: into.multiplyScalar(speed), maxForce: STRENGTH });
      this.pushed.add(body);
    }
  }

  /** Forgets what a snapshot does not hold. */
  reset(): void {
    this.ground = null;
    this.pushed.clear();
    this.fallSpeed = 0;
  }

  private meetsLoose(stride: Vector3): boolean {
    const { collider, position } = this.body;
    const motion = { from: { position }, to: { position: stride.clone().add(position) } };
    return this.props.simulation.world.castShape(collider.shape, motion, { mask: LOOSE }) !== null;
  }
}
