import {
  add,
  addScaled,
  cross,
  greatest,
  least,
  length,
  subtract,
  times,
  unit,
  vec3,
} from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import type { Operator } from './peer.js';
import { type Box, boxOf, cornersOf, joined, type Solid } from './solid.js';
import { ORIGIN, X, Y, Z } from './transforms.js';

/** In working units, ten times web-ifc's tolerance: nearer to a face, either answer is right. */
const CLEARANCE = 1e-3;
/** A winding number that is this far from a whole one shows a hole in the surface. */
const WINDING_SLACK = 0.05;
/** Of the whole area: the faces of a closed surface cancel to within rounding. */
const OPEN_AREA = 1e-5;
const PROBES_IN_BOX = 8;
const PROBED_FACES = 8;
/** Steps by which points fill a cube evenly: the powers of the root of x⁴ = x + 1. */
const SPREAD = [0.8191725134, 0.6710436067, 0.5497004779];

/**
 * Whether a Boolean result is closed, and holds just the points that it should among some that are
 * spread through its operands and beside their faces. web-ifc does not say when it has failed.
 */
export function agrees(operator: Operator, first: Solid, others: Solid[], result: Solid): boolean {
  const second = joined(others);
  const isFromClosed = isClosed(first) && isClosed(second);
  if (isFromClosed && !isClosed(result)) return false;

  /** Undefined where an operand is not a sound solid. */
  const expected = (point: Vec3): boolean | undefined => {
    const windings = [first, second].map((solid) => windingNumber(solid, point));
    if (!windings.every(isWhole)) return undefined;
    const [a, b] = windings.map((winding) => Math.abs(winding) > 0.5);
    return operator === 'UNION' ? a || b : a && b === (operator === 'INTERSECTION');
  };
  const isWrong = (point: Vec3): boolean => {
    const [inside, winding] = [expected(point), windingNumber(result, point)];
    if (inside === undefined || inside === Math.abs(winding) > 0.5) return false;
    const nearby = [X, Y, Z].flatMap((axis) =>
      [-1, 1].map((s) => addScaled(point, axis, s * CLEARANCE)),
    );
    return nearby.every((other) => expected(other) === inside);
  };
  const box = boxOf(first);
  const shared = others.map(boxOf).map(({ min, max }) => ({
    min: greatest(min, box.min),
    max: least(max, box.max),
  }));
  const probes = [
    ...[box, ...shared].flatMap(spreadIn),
    ...[first, second, result].flatMap(besideFaces),
  ];
  if (probes.some(isWrong)) return false;
  // A surface has no inside to probe, but none of it may be left within a cutter.
  const isCutAway = (point: Vec3): boolean => windingNumber(second, point) > 1 - WINDING_SLACK;
  const sides = isFromClosed || operator !== 'DIFFERENCE' ? [] : besideFaces(result);
  return !sides.some((point, i) => i % 2 === 0 && isCutAway(point) && isCutAway(sides[i + 1]));
}

const isWhole = (winding: number): boolean =>
  Math.abs(winding - Math.round(winding)) < WINDING_SLACK;

function isClosed(solid: Solid): boolean {
  let [sum, area] = [ORIGIN, 0];
  for (let i = 0; i < solid.indices.length / 3; i++) {
    const [a, b, c] = cornersOf(solid, i);
    const normal = cross(subtract(b, a), subtract(c, a));
    [sum, area] = [add(sum, normal), area + length(normal)];
  }
  return length(sum) <= OPEN_AREA * area;
}

function spreadIn({ min, max }: Box): Vec3[] {
  const size = subtract(max, min);
  return Array.from({ length: PROBES_IN_BOX }, (_, i) => {
    const [x, y, z] = SPREAD.map((step) => (step * (i + 1)) % 1);
    return add(min, vec3(x * size.x, y * size.y, z * size.z));
  });
}

/** Pairs of points, one on each side of a face. */
function besideFaces(solid: Solid): Vec3[] {
  const count = solid.indices.length / 3;
  return Array.from({ length: Math.min(count, PROBED_FACES) }, (_, i) => {
    const [a, b, c] = cornersOf(solid, Math.floor(count * ((SPREAD[1] * i) % 1)));
    const normal = unit(cross(subtract(b, a), subtract(c, a))) ?? ORIGIN;
    const centre = times(add(add(a, b), c), 1 / 3);
    return [-2, 2].map((side) => addScaled(centre, normal, side * CLEARANCE));
  }).flat();
}

/** The solid angle of the triangles, in whole spheres, by Van Oosterom and Strackee's formula. */
function windingNumber({ positions: p, indices }: Solid, { x, y, z }: Vec3): number {
  let sum = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]];
    const [ax, ay, az] = [p[a] - x, p[a + 1] - y, p[a + 2] - z];
    const [bx, by, bz] = [p[b] - x, p[b + 1] - y, p[b + 2] - z];
    const [cx, cy, cz] = [p[c] - x, p[c + 1] - y, p[c + 2] - z];
    const la = Math.sqrt(ax * ax + ay * ay + az * az);
    const lb = Math.sqrt(bx * bx + by * by + bz * bz);
    const lc = Math.sqrt(cx * cx + cy * cy + cz * cz);
    sum += Math.atan2(
      ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx),
      la * (lb * lc + bx * cx + by * cy + bz * cz) +
        lb * (cx * ax + cy * ay + cz * az) +
        lc * (ax * bx + ay * by + az * bz),
    );
  }
  return sum / (2 * Math.PI);
}
