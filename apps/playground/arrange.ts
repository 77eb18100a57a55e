// Brings two models to one unit, and to sizes at which both can be seen.
import type { Body } from './body.js';
import type { Model } from './model.js';
import { conventionsOf } from './units.js';

/** A model with no unit is scaled to fit if it is this many times larger or smaller than the other. */
const MOST_RATIO = 10;

const round = (value: number): number => Number(value.toPrecision(2));
const hasUnit = ({ model }: Body): boolean => Boolean(model?.file?.metersPerUnit);

/** Call when a model has changed. */
export function shareConventions(bodies: Body[]): void {
  const conventions = conventionsOf(bodies.flatMap(({ model }) => model?.file ?? []));
  for (const body of bodies) body.adopt(conventions);
}

function isOutOfScale(radius: number, { radius: other }: Body): boolean {
  const [less, more] = [Math.min(radius, other), Math.max(radius, other)];
  return less > 0 && more > MOST_RATIO * less;
}

function placeBeside(body: Body, other: Body): void {
  const side = body.label === 'A' ? -1 : 1;
  body.object.position.copy(other.object.position).x += side * round(body.radius + other.radius);
  body.moved();
}

/**
 * Gives a body a model, upright and beside the other body, which stays as it is if it can. A file
 * with a unit is never scaled. Nor is the only file, so that the answers are true of it.
 */
export function introduce(model: Model, newcomer: Body, bodies: Body[]): void {
  const [other] = bodies.filter((body) => body !== newcomer);
  const upBefore = other.up;
  newcomer.setModel(model);
  shareConventions(bodies);
  newcomer.standUp();
  if (!other.model) return;

  const reference = bodies.find(hasUnit) ?? bodies.find((body) => body.model?.file) ?? other;
  const needsFitting = (body: Body): boolean =>
    !hasUnit(body) && isOutOfScale(body.radius, reference);
  const isTurned = other.conventions.up !== null && other.up !== upBefore;
  const stays = !other.isFitted && !isTurned && !needsFitting(other);
  if (!stays) other.standUp();
  for (const body of bodies.filter(needsFitting)) body.fit(round(reference.radius / body.radius));
  if (stays) placeBeside(newcomer, other);
  else placeBeside(bodies[1], bodies[0]);
}
