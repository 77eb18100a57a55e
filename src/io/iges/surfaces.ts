// The surfaces of IGES, with the parameters that the standard gives them, in the file's own units.
import { IDENTITY, inverse, mapPoint } from '../../math/affine.js';
import { add, addScaled, cross, distance, dot, length, subtract } from '../../math/vec3.js';
import { times, unit, vec3, vectorAt } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { basisOf, rationalBSpline } from '../step/b-spline.js';
import { closedForm, type Geometry } from '../step/geometry.js';
import { type Parametric, projectorOf } from '../step/nearest.js';
import { clipped, cubic, partWay, placementOf, quarters, readCurve, spanOf } from './curves.js';
import type { Entity, IgesFile } from './file.js';
import { TYPE } from './layouts.js';

/** Of a net's size: control points this near a plane are on it, but for rounding. */
const FLAT = 1e-12;
/** Of a parameter's range, for a central difference. */
const DIFFERENCE_STEP = 1e-5;

export type Patch = Required<Pick<Parametric, 'at' | 'u' | 'v'>>;

export interface Surface {
  geometry: Geometry;
  /** Absent if it has no bounds of its own. */
  patch?: Patch;
}

/** Moved by `outer`. Null for a kind that is not known here. */
export function readSurface(
  file: IgesFile,
  entity: Entity | undefined,
  outer: Float64Array,
): Surface | null {
  const surface = entity ? readOwnSurface(file, entity) : null;
  const transform = entity ? placementOf(file, entity, outer) : outer;
  if (!surface || transform === IDENTITY) return surface;
  // The standard allows only matrices that keep distances.
  const back = inverse(transform);
  const { geometry, patch } = surface;
  const { lastNearest } = geometry;
  return {
    geometry: {
      distance: (point, enough, limit) => geometry.distance(mapPoint(back, point), enough, limit),
      localDistance: (point, range) => geometry.localDistance(mapPoint(back, point), range),
      lastNearest: lastNearest && (() => mapPoint(transform, lastNearest())),
      isLinear: geometry.isLinear,
    },
    patch: patch && { ...patch, at: (u, v) => mapPoint(transform, patch.at(u, v)) },
  };
}

const curved = (patch: Patch): Surface => ({
  geometry: { ...projectorOf(patch), isLinear: false },
  patch,
});

const plane = (normal: Vec3, origin: Vec3): Geometry =>
  closedForm((point) => Math.abs(dot(subtract(point, origin), normal)), true);

function readOwnSurface(file: IgesFile, entity: Entity): Surface | null {
  const { parameters: p } = entity;
  const curveAt = (place: number): ReturnType<typeof readCurve> =>
    readCurve(file, file.follow(entity, place));
  switch (entity.type) {
    case TYPE.plane: {
      const given = vectorAt(p, 1);
      const normal = unit(given);
      return normal && { geometry: plane(normal, times(normal, p[4] / length(given))) };
    }
    case TYPE.bSplineSurface:
      return bSpline(p);
    case TYPE.splineSurface:
      return bicubic(p);
    case TYPE.ruledSurface: {
      const [first, second] = [curveAt(1), curveAt(2)];
      if (!first || !second) return null;
      const at = (u: number, v: number): Vec3 => {
        const from = first.at(partWay(first.u, u));
        return addScaled(from, subtract(second.at(partWay(second.u, p[3] ? 1 - u : u)), from), v);
      };
      return curved({ at, u: evenly(Math.max(first.u.length, second.u.length)), v: [0, 1] });
    }
    case TYPE.tabulatedCylinder: {
      const curve = curveAt(1);
      if (!curve) return null;
      const along = subtract(vectorAt(p, 2), curve.at(curve.u[0]));
      const at = (u: number, v: number): Vec3 => addScaled(curve.at(partWay(curve.u, u)), along, v);
      return curved({ at, u: evenly(curve.u.length), v: [0, 1] });
    }
    case TYPE.revolution: {
      const [line, curve] = [curveAt(1), curveAt(2)];
      const axis = line && unit(subtract(line.at(1), line.at(0)));
      if (!axis || !curve) return null;
      const origin = line.at(0);
      const at = (u: number, v: number): Vec3 => {
        const offset = subtract(curve.at(u), origin);
        const height = dot(offset, axis);
        const radial = times(addScaled(offset, axis, -height), Math.cos(v));
        return add(
          addScaled(origin, axis, height),
          addScaled(radial, cross(axis, offset), Math.sin(v)),
        );
      };
      // In the half plane through the axis, the surface is its curve.
      const view = (point: Vec3): Vec3 => meridian(origin, axis, point);
      const profile = projectorOf({ at: (t) => view(curve.at(t)), u: curve.u });
      const geometry: Geometry = {
        distance: (point, enough) => profile.distance(view(point), enough),
        localDistance: (point, range) => profile.localDistance(view(point), range),
        isLinear: false,
      };
      return { geometry, patch: { at, u: curve.u, v: quarters(p[3], p[4]) } };
    }
    case TYPE.offsetSurface: {
      const base = readSurface(file, file.follow(entity, 5), IDENTITY);
      if (!base) return null;
      const { geometry, patch } = base;
      const gap = (point: Vec3): number => Math.abs(geometry.distance(point, 0) - Math.abs(p[4]));
      return { geometry: closedForm(gap, geometry.isLinear), patch: patch && offset(patch, p[4]) };
    }
    default:
      return readAnalytic(file, entity);
  }
}

const evenly = (count: number): number[] =>
  Array.from({ length: count }, (_, i) => i / (count - 1));

/** A point's distance from an axis and its height along it, as x and y. */
function meridian(origin: Vec3, axis: Vec3, point: Vec3): Vec3 {
  const offset = subtract(point, origin);
  return vec3(length(cross(offset, axis)), dot(offset, axis), 0);
}

function readAnalytic(file: IgesFile, entity: Entity): Surface | null {
  const { type, parameters: p } = entity;
  const [centre, direction] = [1, 2].map((place) => file.follow(entity, place));
  if (centre?.type !== TYPE.point) return null;
  const origin = mapPoint(placementOf(file, centre, IDENTITY), vectorAt(centre.parameters, 1));
  if (type === TYPE.sphere)
    return { geometry: closedForm((point) => Math.abs(distance(point, origin) - p[2])) };
  const axis = direction?.type === TYPE.direction && unit(vectorAt(direction.parameters, 1));
  if (!axis) return null;
  // A profile that crosses the axis also sweeps the far side of it.
  const revolved = (profile: (r: number, z: number) => number): Surface => ({
    geometry: closedForm((point) => {
      const { x, y } = meridian(origin, axis, point);
      return Math.min(Math.abs(profile(x, y)), Math.abs(profile(-x, y)));
    }),
  });
  const slope = (p[4] * Math.PI) / 180;
  switch (type) {
    case TYPE.planeSurface:
      return { geometry: plane(axis, origin) };
    case TYPE.cylinder:
      return revolved((r) => r - p[3]);
    case TYPE.cone:
      return revolved((r, z) => (r - p[3]) * Math.cos(slope) - z * Math.sin(slope));
    case TYPE.torus:
      return revolved((r, z) => Math.hypot(r - p[3], z) - p[4]);
    default:
      return null;
  }
}

function bSpline(p: number[]): Surface | null {
  const [rows, width] = [p[1] + 1, p[2] + 1];
  const knots = 11 + rows + p[3];
  const weights = knots + width + p[4] + 1;
  const [points, range] = [weights + rows * width, weights + 4 * rows * width];
  const u = basisOf(p[3], rows, p.slice(10, knots));
  const v = basisOf(p[4], width, p.slice(knots, weights));
  if (!u || !v) return null;
  // The file's first index runs fastest.
  const order = Array.from(
    { length: rows * width },
    (_, i) => (i % width) * rows + Math.floor(i / width),
  );
  const net = order.map((i) => vectorAt(p, points + 3 * i));
  const whole = rationalBSpline(
    u,
    v,
    net,
    order.map((i) => p[weights + i]),
  );
  const patch = {
    at: whole.at,
    u: clipped(u.breaks, p[range], p[range + 1]),
    v: clipped(v.breaks, p[range + 2], p[range + 3]),
  };
  const [first, last] = [net[0], net[net.length - 1]];
  const normal = unit(
    cross(subtract(last, first), subtract(net[width - 1], net[net.length - width])),
  );
  const flat = normal && plane(normal, first);
  const isFlat =
    flat && net.every((point) => flat.distance(point, 0) <= FLAT * distance(first, last));
  return { geometry: isFlat ? flat : { ...projectorOf(whole), isLinear: false }, patch };
}

function bicubic(p: number[]): Surface {
  const [, , , m, n] = p;
  const [u, v] = [p.slice(5, 6 + m), p.slice(6 + m, 7 + m + n)];
  const at = (s: number, t: number): Vec3 => {
    const [i, j] = [spanOf(u, s), spanOf(v, t)];
    const start = 7 + m + n + 48 * (i * (n + 1) + j);
    const [x, y, z] = [0, 16, 32].map((axis) => {
      const byPower = [0, 4, 8, 12].map((row) => cubic(p, start + axis + row, s - u[i]));
      return cubic(byPower, 0, t - v[j]);
    });
    return vec3(x, y, z);
  };
  return curved({ at, u, v });
}

function offset({ at, u, v }: Patch, gap: number): Patch {
  const [du, dv] = [u, v].map((breaks) => partWay(breaks, DIFFERENCE_STEP) - breaks[0]);
  const moved = (s: number, t: number): Vec3 => {
    const alongU = subtract(at(s + du, t), at(s - du, t));
    const normal = unit(cross(alongU, subtract(at(s, t + dv), at(s, t - dv))));
    return normal ? addScaled(at(s, t), normal, gap) : at(s, t);
  };
  return { at: moved, u, v };
}
