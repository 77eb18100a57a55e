// Moving shapes. None is empty, each has been readied, and neither motion changes its handedness.
import { Static } from '../memory/pointers';
import { Proximity } from '../narrowphase/proximity';
import {
  findImpact,
  findImpactOnceFreed,
  findImpactWithSkin,
  Outcome,
} from '../queries/cast-shape/cast-shape';
import { Shape } from '../shapes/shape';
import { bodyA, bodyB } from '../queries/cast-shape/body';
import { numbers, poses } from './core/input';

export { Outcome, Proximity };

/** Its distance is the time, and its first point the contact. */
export const impact = Static.of<Proximity>();

function startBodies(a: Shape, b: Shape): void {
  bodyA.start(a, poses.at(0), poses.at(2));
  bodyB.start(b, poses.at(1), poses.at(3));
}

/** The limit is the tolerance. */
export function castShapes(a: Shape, b: Shape): Outcome {
  startBodies(a, b);
  return findImpact(numbers.limit, impact);
}

/** The limit is the skin. */
export function castShapesWithSkin(a: Shape, b: Shape): Outcome {
  startBodies(a, b);
  return findImpactWithSkin(numbers.limit, impact);
}

/** The direction is the normal of the starting overlap. */
export function castShapesOnceFreed(a: Shape, b: Shape, depth: f64): Outcome {
  startBodies(a, b);
  return findImpactOnceFreed(numbers.limit, numbers.direction, depth, impact);
}
