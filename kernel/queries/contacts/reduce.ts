// Chooses at most four of a region's points: the deepest, and those that support most widely.
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Contact, ContactList } from '../../narrowphase/contact';

export const MOST_PER_REGION = 4;

/** A later point must be this much better, so that rounding does not choose among equals. */
const CLEARLY: f64 = 1 + 1e-6;

const side = Static.of<Vec3>();
const offset = Static.of<Vec3>();

function firstAsDeepAs(points: ContactList, depth: f64): Contact {
  let index = 0;
  while (index < points.count - 1 && points.at(index).depth < depth) index++;
  return points.at(index);
}

/** Twice the signed area of a triangle, seen along the first point's normal. */
function areaOf(from: Contact, to: Vec3, point: Vec3): f64 {
  return side.cross(side.subtract(to, from), offset.subtract(point, from)).dot(from.normal);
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

  let third = first;
  let area = (spacing * span) / 2;
  for (let i = 0; i < points.count; i++) {
    const candidate = abs(areaOf(first, second, points.at(i)));
    if (candidate <= area * CLEARLY) continue;
    area = candidate;
    third = points.at(i);
  }
  if (third == first) return;
  out.append().assign(third);

  const outward = -copysign(1.0, areaOf(first, second, third));
  let fourth = first;
  let gain = (spacing * span) / 2;
  for (let i = 0; i < points.count; i++) {
    const point = points.at(i);
    const candidate = max(
      max(outward * areaOf(first, second, point), outward * areaOf(second, third, point)),
      outward * areaOf(third, first, point),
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
