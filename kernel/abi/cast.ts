// Moving shapes. None is empty, each has been readied, and neither motion changes its handedness.
import { addressOf, Static } from '../memory/pointers';
import { findImpact, findImpactOnceFreed, Outcome } from '../queries/cast-shape/cast-shape';
import { Shape } from '../shapes/shape';
import { bodyA, bodyB } from '../queries/cast-shape/body';
import { numbers, poses, vectors } from './input';
import { Proximity } from '../narrowphase/proximity';

const impact = Static.of<Proximity>();

function startBodies(a: Shape, b: Shape): void {
  bodyA.start(a, poses.at(0), poses.at(2));
  bodyB.start(b, poses.at(1), poses.at(3));
}

/** The first number is the tolerance. */
export function castShapes(a: Shape, b: Shape): Outcome {
  startBodies(a, b);
  return findImpact(numbers.get(0), impact);
}

/** The second number and the second vector are the depth and normal of the starting overlap. */
export function castShapesOnceFreed(a: Shape, b: Shape): Outcome {
  startBodies(a, b);
  return findImpactOnceFreed(numbers.get(0), vectors.at(1), numbers.get(1), impact);
}

/** A Proximity, whose distance is the time and whose first point is the contact. */
export function impactAddress(): usize {
  return addressOf(impact);
}
