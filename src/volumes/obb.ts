import { columnsOf, mapPoint } from '../math/affine.js';
import { type Axes, axesOf, frameAround, fromFrame, rotationOf, toFrame } from '../math/frames.js';
import {
  absolute,
  add,
  cross,
  dot,
  greatest,
  isAtMost,
  subtract,
  sumOfSizes,
  times,
  unit,
  vec3,
} from '../math/vec3.js';
import type { Quat, Vec3 } from '../math/vectors.js';
import { placeObb } from './obb-fit.js';
import { type Obb, ROUNDING, sizeOfMove } from './volume.js';

/** Frames that differ by rounding give boxes this alike, and the first is kept. */
const REAL_GAIN = 1 - 1e-12;

/** From a box's centre to the middles of three faces, given its axes. */
function armsOf([u, v, w]: Axes, { x, y, z }: Vec3): Axes {
  return [times(u, x), times(v, y), times(w, z)];
}

const armsOfBox = (box: Obb): Axes => armsOf(axesOf(box.rotation), box.halfExtents);

/** The half-extents in a frame of the box with these arms, which may be skewed. */
function reachIn(frame: Axes, arms: Vec3[]): Vec3 {
  return arms.map((arm) => absolute(toFrame(frame, arm))).reduce(add);
}

/** The half-extents that a box at this place needs to hold `inner`. */
function reachFrom(center: Vec3, rotation: Quat, inner: Obb): Vec3 {
  const frame = axesOf(rotation);
  const offset = absolute(toFrame(frame, subtract(inner.center, center)));
  // Without this, rounding would keep a box from containing itself.
  const isParallel = (['x', 'y', 'z', 'w'] as const).every(
    (i) => rotation[i] === inner.rotation[i],
  );
  return add(offset, isParallel ? inner.halfExtents : reachIn(frame, armsOfBox(inner)));
}

const padded = (half: Vec3, padding: number): Vec3 => add(half, vec3(padding, padding, padding));

export function transformObb(box: Obb, pose: Float64Array): Obb {
  const axes = axesOf(box.rotation).map((axis) => fromFrame(columnsOf(pose), axis)) as Axes;
  const arms = armsOf(axes, box.halfExtents);
  const padding = ROUNDING * sizeOfMove(pose, box.center, sumOfSizes(box.halfExtents));
  const center = mapPoint(pose, box.center);
  // A skewed box has no frame of its own: try each that keeps one edge and one face.
  const boxes = axes.flatMap((edge, i) =>
    [1, 2].map((step): Obb => {
      const along = unit(edge) ?? vec3(1, 0, 0);
      const rotation = rotationOf(frameAround(along, axes[(i + step) % 3]));
      const halfExtents = padded(reachIn(axesOf(rotation), arms), padding);
      return { kind: 'obb', center, halfExtents, rotation };
    }),
  );
  // Area, unlike volume, also ranks flat boxes.
  const area = ({ halfExtents: { x, y, z } }: Obb): number => x * y + y * z + z * x;
  return boxes.reduce((best, next) => (area(next) < area(best) * REAL_GAIN ? next : best));
}

export function mergeObbs(a: Obb, b: Obb): Obb {
  if (obbContains(a, b)) return a;
  if (obbContains(b, a)) return b;
  const corners = [a, b].flatMap(cornersOf).flatMap(({ x, y, z }) => [x, y, z]);
  const { center, rotation } = placeObb(Float64Array.from(corners));
  const reach = greatest(reachFrom(center, rotation, a), reachFrom(center, rotation, b));
  return {
    kind: 'obb',
    center,
    halfExtents: padded(reach, ROUNDING * sumOfSizes(reach)),
    rotation,
  };
}

function cornersOf(box: Obb): Vec3[] {
  return armsOfBox(box).reduce(
    (corners, arm) => corners.flatMap((corner) => [subtract(corner, arm), add(corner, arm)]),
    [box.center],
  );
}

export function obbContainsPoint(box: Obb, point: Vec3): boolean {
  const offset = toFrame(axesOf(box.rotation), subtract(point, box.center));
  return isAtMost(absolute(offset), box.halfExtents);
}

export function obbContains(outer: Obb, inner: Obb): boolean {
  return isAtMost(reachFrom(outer.center, outer.rotation, inner), outer.halfExtents);
}

/** The 15 separating axes. Each is projected on as computed, so parallel edges need no care. */
export function obbsOverlap(a: Obb, b: Obb): boolean {
  const axesA = axesOf(a.rotation);
  const axesB = axesOf(b.rotation);
  const arms = [...armsOf(axesA, a.halfExtents), ...armsOf(axesB, b.halfExtents)];
  const offset = subtract(b.center, a.center);
  const slack = ROUNDING * (sumOfSizes(a.halfExtents) + sumOfSizes(b.halfExtents));
  const separates = (axis: Vec3): boolean =>
    Math.abs(dot(axis, offset)) >
    arms.reduce((sum, arm) => sum + Math.abs(dot(axis, arm)), slack * sumOfSizes(axis));
  if (axesA.some(separates) || axesB.some(separates)) return false;
  return !axesA.some((u) => axesB.some((v) => separates(cross(u, v))));
}
