// The true curves and surfaces of ISO 10303-42, as distances, in the file's own units.
import { addScaled, cross, dot, length, subtract, vec3 } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import type { Entity, ExchangeFile } from '../cad/exchange-file.js';
import type { Value } from '../cad/parameters.js';
import { readBSpline } from './b-spline.js';
import {
  type Frame,
  listOf,
  numberOf,
  readDirection,
  readFrame,
  readVector,
  typesOf,
  type Units,
} from './entities.js';
import { type Parametric, type Projector, projectorOf } from './nearest.js';

/** These only trim or annotate what their first attribute names. */
const WRAPPER =
  /^((SURFACE|SEAM|INTERSECTION|TRIMMED)_CURVE|(RECTANGULAR_TRIMMED|CURVE_BOUNDED)_SURFACE)$/;

export interface Geometry extends Projector {
  /** A plane or a line. */
  isLinear: boolean;
}

export const closedForm = (distance: (point: Vec3) => number, isLinear = false): Geometry => ({
  distance,
  localDistance: distance,
  isLinear,
});

function unwrapped(file: ExchangeFile, value: Value | undefined): Entity | undefined {
  const seen = new Set<number>();
  let entity = file.follow(value);
  while (entity && !seen.has(entity.id)) {
    seen.add(entity.id);
    const inner = entity.type
      ? WRAPPER.test(entity.type) && entity.parameters[1]
      : typesOf(file, entity).get('SURFACE_CURVE')?.[0];
    if (!inner) break;
    entity = file.follow(inner);
  }
  return entity;
}

/** A point's distance from a frame's z axis and its height along it, as x and y. */
function meridian({ origin, z }: Frame, point: Vec3): Vec3 {
  const offset = subtract(point, origin);
  return vec3(length(cross(offset, z)), dot(offset, z), 0);
}

function readParametricCurve(file: ExchangeFile, entity: Entity | undefined): Parametric | null {
  const [, first, second, third] = entity?.parameters ?? [];
  const [a, b] = [numberOf(second), numberOf(third)];
  const conic = (x: (t: number) => number, y: (t: number) => number): Parametric => {
    const frame = readFrame(file, first);
    return {
      at: (t) => addScaled(addScaled(frame.origin, frame.x, x(t)), frame.y, y(t)),
      u: [-1, -0.5, 0, 0.5, 1].map((turn) => turn * Math.PI),
      isEndless: true,
    };
  };
  switch (entity?.type) {
    case 'LINE': {
      const origin = readVector(file, first);
      const along = readDirection(file, file.follow(second)?.parameters[1]);
      return along && { at: (t) => addScaled(origin, along, t), u: [-1, 1], isEndless: true };
    }
    case 'CIRCLE':
    case 'ELLIPSE':
      return conic(
        (t) => a * Math.cos(t),
        (t) => (entity.type === 'CIRCLE' ? a : b) * Math.sin(t),
      );
    case 'HYPERBOLA':
      return conic(
        (t) => a * Math.cosh(t),
        (t) => b * Math.sinh(t),
      );
    case 'PARABOLA':
      return conic(
        (t) => a * t * t,
        (t) => 2 * a * t,
      );
    case 'POLYLINE': {
      const points = listOf(first).map((point) => readVector(file, point));
      const at = (t: number): Vec3 => {
        const i = Math.min(Math.floor(t) || 0, points.length - 2);
        return addScaled(points[i], subtract(points[i + 1], points[i]), t - i);
      };
      return points.length > 1 ? { at, u: [...points.keys()] } : null;
    }
    default:
      return readBSpline(file, typesOf(file, entity), 'CURVE');
  }
}

/** Null for a kind that is not known here. */
export function readCurve(file: ExchangeFile, value: Value | undefined): Geometry | null {
  const entity = unwrapped(file, value);
  if (entity?.type === 'CIRCLE') {
    const frame = readFrame(file, entity.parameters[1]);
    const centre = vec3(numberOf(entity.parameters[2]), 0, 0);
    return closedForm((point) => length(subtract(meridian(frame, point), centre)));
  }
  const curve = readParametricCurve(file, entity);
  if (!curve) return null;
  if (entity?.type !== 'LINE') return { ...projectorOf(curve), isLinear: false };
  const origin = curve.at(0, 0);
  const along = subtract(curve.at(1, 0), origin);
  return closedForm((point) => length(cross(subtract(point, origin), along)), true);
}

/** Null for a kind that is not known here. */
export function readSurface(
  file: ExchangeFile,
  value: Value | undefined,
  units: Units,
): Geometry | null {
  let entity = unwrapped(file, value);
  let offset = 0;
  const seen = new Set<number>();
  while (entity?.type === 'OFFSET_SURFACE' && !seen.has(entity.id)) {
    seen.add(entity.id);
    offset += numberOf(entity.parameters[2]);
    entity = unwrapped(file, entity.parameters[1]);
  }
  const basis = readBasisSurface(file, entity, units);
  if (!basis || offset === 0) return basis;
  return closedForm(
    (point) => Math.abs(basis.distance(point, 0) - Math.abs(offset)),
    basis.isLinear,
  );
}

function readBasisSurface(
  file: ExchangeFile,
  entity: Entity | undefined,
  units: Units,
): Geometry | null {
  const [, first, second, third] = entity?.parameters ?? [];
  const [a, b] = [numberOf(second), numberOf(third)];
  // A profile that crosses the axis also sweeps the far side of it.
  const revolved = (profile: (r: number, z: number) => number): Geometry => {
    const frame = readFrame(file, first);
    return closedForm((point) => {
      const { x, y } = meridian(frame, point);
      return Math.min(Math.abs(profile(x, y)), Math.abs(profile(-x, y)));
    });
  };
  // A sweep keeps distances in the view in which it looks like its curve.
  const swept = (view: (point: Vec3) => Vec3): Geometry | null => {
    const curve = readParametricCurve(file, unwrapped(file, first));
    if (!curve) return null;
    const { distance, localDistance } = projectorOf({ ...curve, at: (t) => view(curve.at(t, 0)) });
    return {
      distance: (point, enough) => distance(view(point), enough),
      localDistance: (point, range) => localDistance(view(point), range),
      isLinear: false,
    };
  };
  switch (entity?.type) {
    case 'PLANE': {
      const { origin, z } = readFrame(file, first);
      return closedForm((point) => Math.abs(dot(subtract(point, origin), z)), true);
    }
    case 'CYLINDRICAL_SURFACE':
      return revolved((r) => r - a);
    case 'CONICAL_SURFACE':
      return revolved(
        (r, z) => (r - a) * Math.cos(b * units.angle) - z * Math.sin(b * units.angle),
      );
    case 'SPHERICAL_SURFACE':
      return revolved((r, z) => Math.hypot(r, z) - a);
    case 'TOROIDAL_SURFACE':
    case 'DEGENERATE_TOROIDAL_SURFACE':
      return revolved((r, z) => Math.hypot(r - a, z) - Math.abs(b));
    case 'SURFACE_OF_LINEAR_EXTRUSION': {
      const along = readDirection(file, file.follow(second)?.parameters[1]);
      return along && swept((point) => addScaled(point, along, -dot(point, along)));
    }
    case 'SURFACE_OF_REVOLUTION': {
      const frame = readFrame(file, second);
      return swept((point) => meridian(frame, point));
    }
    default: {
      const surface = readBSpline(file, typesOf(file, entity), 'SURFACE');
      return surface && { ...projectorOf(surface), isLinear: false };
    }
  }
}
