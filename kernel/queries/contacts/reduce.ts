// Chooses at most four of a region's points: the deepest, and those that support most widely.
import { greater, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Contact, ContactList } from '../../narrowphase/contact';

export const MOST_PER_REGION = 4;

/** A later point must be this much better, so that rounding does not choose among equals. */
const CLEARLY: f64 = 1 + 1e-6;

const side = Static.of<Vec3>();
const acrossFirst = Static.of<Vec3>();
const acrossSecond = Static.of<Vec3>();
const acrossThird = Static.of<Vec3>();

function firstAsDeepAs(points: ContactList, depth: f64): Contact {
  let index = 0;
  while (index < points.count - 1 && points.at(index).depth < depth) index++;
  return points.at(index);
}

/** Writes the vector along which a point's offset is twice the signed area that it makes with a side. */
function findAcross(out: Vec3, from: Contact, to: Vec3, way: f64): Vec3 {
  return out.scale(out.cross(from.normal, out.subtract(to, from)), way);
}

function areaOf(from: Vec3, across: Vec3, point: Vec3): f64 {
  return (
    (point.x - from.x) * across.x + (point.y - from.y) * across.y + (point.z - from.z) * across.z
  );
}

function spanOf(from: Contact, to: Vec3): f64 {
  return side.cross(side.subtract(to, from), from.normal).length();
}

/** Appends up to three points that widen the support of `first`. */
function widen(points: ContactList, first: Contact, spacing: f64, out: ContactList): void {
  let second = first;
  let span = spacing;
  for (let i = 0; i < points.count; i++) {
    const candidate = spanOf(first, points.at(i));
    if (candidate <= span * CLEARLY) continue;
    span = candidate;
    second = points.at(i);
  }
  if (second == first) return;
  out.append().assign(second);

  findAcross(acrossFirst, first, second, 1);
  let third = first;
  let area = (spacing * span) / 2;
  for (let i = 0; i < points.count; i++) {
    const candidate = abs(areaOf(first, acrossFirst, points.at(i)));
    if (candidate <= area * CLEARLY) continue;
    area = candidate;
    third = points.at(i);
  }
  if (third == first) return;
  out.append().assign(third);

  const outward = -copysign(1.0, areaOf(first, acrossFirst, third));
  acrossFirst.scale(acrossFirst, outward);
  findAcross(acrossSecond, second, third, outward);
  findAcross(acrossThird, third, first, outward);
  let fourth = first;
  let gain = (spacing * span) / 2;
  for (let i = 0; i < points.count; i++) {
    const point = points.at(i);
    const candidate = greater(
      greater(areaOf(first, acrossFirst, point), areaOf(second, acrossSecond, point)),
      areaOf(third, acrossThird, point),
    );
    if (candidate <= gain * CLEARLY) continue;
    gain = candidate;
    fourth = point;
  }
  if (fourth != first) out.append().assign(fourth);
}

/**
 * Appends the choice from one or more points to `out`. The earliest point within `tie` of the
 * deepest stands in for it, and the deepest one chosen is given the region's whole depth.
 */
export function reduce(points: ContactList, tie: f64, spacing: f64, out: ContactList): void {
  const depth = points.greatestDepth;
  const first = firstAsDeepAs(points, depth - tie);
  const start = out.count;
  let deepest = out.append().assign(first);
  widen(points, first, spacing, out);
  if (out.count == start + 1) deepest.assign(firstAsDeepAs(points, depth));
  for (let i = start + 1; i < out.count; i++) {
    if (out.at(i).depth > deepest.depth) deepest = out.at(i);
  }
  deepest.depth = depth;
}
