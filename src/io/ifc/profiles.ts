import { transformOf, stretchOf } from '../../math/affine.js';
import { cross, times } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { readCurve } from './curves.js';
import type { Instance } from './instance.js';
import { readParameterised } from './parameterised-profiles.js';
import { type Curve, isClosed, mitred, polyline, stationsOf, transformed } from './spans.js';
import type { Tessellation } from './tessellation.js';
import { ORIGIN, readAxes, readOperator, type Transform, X, Y, Z } from './transforms.js';

/** A connected piece of a profile, in the plane z = 0. */
export interface Region {
  /** The outer loop, then the voids. Each may run either way. */
  loops: Curve[];
  /** An area sweeps out a solid, and a curve only a surface. */
  kind: 'area' | 'curve';
}

const MIRROR = transformOf(times(X, -1), Y, Z, ORIGIN);

export function readProfile(profile: Instance, tessellation: Tessellation): Region[] {
  // ProfileType is not read: exporters mark the profiles of solids as .CURVE. by mistake.
  const area = (loops: Curve[]): Region[] => [{ loops, kind: 'area' }];
  switch (profile.type) {
    case 'IFCARBITRARYCLOSEDPROFILEDEF':
      return area([readCurve(profile.child(2))]);
    case 'IFCARBITRARYPROFILEDEFWITHVOIDS':
      return area([profile.child(2), ...profile.children(3)].map(readCurve));
    case 'IFCARBITRARYOPENPROFILEDEF':
      return [{ loops: [readCurve(profile.child(2))], kind: 'curve' }];
    case 'IFCCENTERLINEPROFILEDEF':
      return area(thickened(readCurve(profile.child(2)), profile.positive(3) / 2, tessellation));
    case 'IFCCOMPOSITEPROFILEDEF':
      return profile.children(2).flatMap((part) => readProfile(part, tessellation));
    case 'IFCDERIVEDPROFILEDEF':
      return derived(profile.child(2), readOperator(profile.child(3)), tessellation);
    case 'IFCMIRROREDPROFILEDEF':
      return derived(profile.child(2), MIRROR, tessellation);
    default: {
      const loops = readParameterised(profile);
      const position = readAxes(profile.optional(2));
      return area(loops.map((loop) => transformed(loop, position)));
    }
  }
}

function derived(parent: Instance, transform: Transform, tessellation: Tessellation): Region[] {
  const stretch = stretchOf(transform);
  const own = tessellation.share(1 / stretch);
  const regions = readProfile(parent, own);
  tessellation.include(own, stretch);
  return regions.map(({ loops, kind }) => ({
    loops: loops.map((loop) => transformed(loop, transform)),
    kind,
  }));
}

function thickened(centre: Curve, half: number, tessellation: Tessellation): Curve[] {
  const stations = stationsOf(centre, half, tessellation);
  const side = (offset: number): Vec3[] =>
    stations.map((at) => mitred(at, at.after, times(cross(Z, at.after), offset)));
  const [left, right] = [side(half), side(-half)];
  if (!isClosed(centre)) return [polyline([...right, ...left.reverse()])];
  const turning = stations
    .slice(1)
    .reduce((sum, { point }, i) => sum + cross(stations[i].point, point).z, 0);
  return (turning > 0 ? [right, left] : [left, right]).map(polyline);
}
