import {
  add,
  addScaled,
  cross,
  distance,
  dot,
  length,
  subtract,
  times,
  unit,
} from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { FULL_TURN, readCurve, trim, WHOLE_TURN } from './curves.js';
import type { Instance } from './instance.js';
import { divided, loft, mapSection, type Section, sectionsOf, warpOf } from './loft.js';
import { ring } from './parameterised-profiles.js';
import { readProfile, type Region } from './profiles.js';
import { moved, type Solid } from './solid.js';
import {
  angleBetween,
  type Curve,
  filleted,
  fractions,
  isClosed,
  lengthOf,
  mitred,
  mix,
  pointsOf,
  SAME_POINT,
  type Station,
  stationsOf,
} from './spans.js';
import { normalAt, readSurface } from './surfaces.js';
import { MOST_POINTS, type Tessellation } from './tessellation.js';
import { across, anyAcross, PARALLEL, readAxes, rotate, Z } from './transforms.js';

/** The pieces of a twisted face are not all equally twisted. */
const WARP_MARGIN = 2;
/** Files round a path's parameters, and the length that some write instead. */
const SAME_PARAMETER = 2e-3;
/** Of a path's length: far enough from a corner to be on one side of it. */
const SIDE_STEP = 1e-4;

const reachOf = (points: Vec3[], measure: (point: Vec3) => number): number =>
  points.reduce((most, point) => Math.max(most, measure(point)), 0);

const blend = ([from, to = from]: Section[], t: number): Section =>
  from.map((loop, l) => loop.map((point, i) => mix(point, to[l][i], t)));

/** Each region of a solid's profile, with the region that it tapers to, if any. */
function regionsOf(item: Instance, tessellation: Tessellation): Region[][] {
  const starts = readProfile(item.child(0), tessellation);
  if (!item.type.endsWith('TAPERED')) return starts.map((start) => [start]);
  const ends = readProfile(item.child(4), tessellation);
  if (ends.length !== starts.length) throw item.fault('has profiles that do not correspond');
  return starts.map((start, i) => [start, ends[i]]);
}

const placed = (item: Instance, solids: Solid[]): Solid[] => {
  const position = readAxes(item.optional(1));
  return solids.map((solid) => moved(solid, position));
};

export function extrude(regions: Region[], offset: Vec3, tessellation: Tessellation): Solid {
  const [{ kind }] = regions;
  const isTapered = regions.length > 1;
  const own = tessellation.share(isTapered ? 0.5 : 1);
  const [start, end = start] = sectionsOf(regions, own);
  let sections = [start, mapSection(end, (point) => add(point, offset))];
  let warp = isTapered ? warpOf(sections, kind) : 0;
  if (warp > own.tolerance) {
    const wanted = (WARP_MARGIN * warp) / own.tolerance;
    const strips = Math.ceil(Math.sqrt(Math.min(wanted, MOST_POINTS / start.flat().length)));
    const ends = sections.map((section) => divided(section, strips, kind));
    sections = fractions(strips).map((t) => blend(ends, t));
    warp = warpOf(sections, kind);
  }
  tessellation.record(own.error + warp);
  return loft(sections, kind);
}

export function readExtrusion(item: Instance, tessellation: Tessellation): Solid[] {
  const offset = times(item.direction(2), item.number(3));
  if (Math.abs(offset.z) <= PARALLEL * length(offset)) throw item.fault('has no depth');
  const solids = regionsOf(item, tessellation).map((pair) => extrude(pair, offset, tessellation));
  return placed(item, solids);
}

export interface Revolution {
  origin: Vec3;
  axis: Vec3;
  angle: number;
}

export function revolve(
  regions: Region[],
  { origin, axis, angle }: Revolution,
  tessellation: Tessellation,
): Solid {
  const [{ kind }] = regions;
  const isWhole = Math.abs(angle) > FULL_TURN * (1 - WHOLE_TURN);
  const sweep = isWhole ? FULL_TURN * Math.sign(angle) : angle;
  const inProfile = tessellation.share(0.5);
  const ends = sectionsOf(regions, inProfile);
  const around = tessellation.carrying(ends[0].flat().length, inProfile.error > 0 ? 0.5 : 1);
  const radiusOf = (point: Vec3): number => length(cross(subtract(point, origin), axis));
  const reach = reachOf(ends.flat(2), radiusOf);
  const finish = blend(ends, 1).flat();
  const taper = ends[0].flat().reduce((most, p, i) => Math.max(most, distance(p, finish[i])), 0);
  const turn = Math.abs(sweep);
  const steps = around.steps(reach * turn * turn + 2 * taper * turn, turn);
  const sections = fractions(steps).map((t) =>
    // A corner on the axis stays one vertex.
    mapSection(taper > 0 ? blend(ends, t) : ends[0], (point) =>
      radiusOf(point) <= SAME_POINT * reach
        ? point
        : add(origin, rotate(subtract(point, origin), axis, sweep * t)),
    ),
  );
  if (isWhole && taper === 0) sections[steps] = sections[0];
  tessellation.record(inProfile.error + around.error + warpOf(sections, kind));
  return loft(sections, kind);
}

export function readRevolution(item: Instance, tessellation: Tessellation): Solid[] {
  const axis = item.child(2);
  const revolution = { origin: axis.point(0), axis: axis.direction(1, Z), angle: item.angle(3) };
  if (revolution.angle === 0) throw item.fault('has no angle');
  return placed(
    item,
    withProfile(tessellation, (inProfile, rest) =>
      regionsOf(item, inProfile).map((pair) => revolve(pair, revolution, rest)),
    ),
  );
}

/** Reading a centre line profile has a chord error of its own, which adds to the sweep's. */
function withProfile(
  tessellation: Tessellation,
  make: (inProfile: Tessellation, rest: Tessellation) => Solid[],
): Solid[] {
  const [inProfile, rest] = [tessellation.share(0.5), tessellation.share(1)];
  const solids = make(inProfile, rest);
  tessellation.record(inProfile.error + rest.error);
  return solids;
}

/** The curve at attribute `index`, between the parameters at `start` and the one after it. */
function readDirectrix(item: Instance, index: number, start: number): Curve {
  const curve = item.child(index);
  if (!item.has(start) && !item.has(start + 1)) return readCurve(curve);
  const from = item.number(start, 0);
  if (/^IFC(LINE|CIRCLE|ELLIPSE)$/.test(curve.type)) {
    return trim(curve, from, item.number(start + 1, 0), true);
  }
  const whole = readCurve(curve);
  const to = item.number(start + 1, Number.MAX_VALUE);
  // Exporters disagree on the parameter of a curve made of others. Each of these means all of it.
  const wholes =
    curve.type === 'IFCCOMPOSITECURVE' ? [1, curve.list(0).length, lengthOf(whole)] : [];
  if (from === 0 && wholes.some((end) => Math.abs(to - end) <= SAME_PARAMETER * end)) return whole;
  // Likewise, some count from a trimmed curve's start, and some give its own trims again.
  const trims = curve.type === 'IFCTRIMMEDCURVE' ? [curve.list(1), curve.list(2)] : undefined;
  if (trims?.[0].flat().includes(from) && trims[1].flat().includes(to)) return whole;
  const part = trim(curve, from, to, true);
  if (part.length === 0) throw item.fault('has a path of no length');
  return part;
}

/** Gives a profile's x axis at a point of a path, from the tangent and the x axis just before. */
type Guide = (point: Vec3, tangent: Vec3, carried: Vec3) => Vec3;

/** Turns a vector as little as it takes to go from one tangent to the next. */
function transport(v: Vec3, from: Vec3, to: Vec3): Vec3 {
  const axis = unit(cross(from, to));
  return across(to, axis ? rotate(v, axis, angleBetween(from, to)) : v) ?? anyAcross(to);
}

function sweep(region: Region, path: Curve, guide: Guide, tessellation: Tessellation): Solid {
  const isStraight = path.every(({ bend }) => bend === 0);
  const inProfile = tessellation.share(isStraight ? 1 : 0.5);
  const [profile] = sectionsOf([region], inProfile);
  const reach = reachOf(profile.flat(), length);
  const alongPath = tessellation.carrying(profile.flat().length, inProfile.error > 0 ? 0.5 : 1);
  const stations = stationsOf(path, reach, alongPath);

  const sectionAt = (station: Station, tangent: Vec3, x: Vec3): Section => {
    const y = cross(tangent, x);
    return mapSection(profile, (p) => mitred(station, tangent, addScaled(times(x, p.x), y, p.y)));
  };
  let [tangent, x] = [stations[0].after, anyAcross(stations[0].after)];
  const turnTo = (point: Vec3, next: Vec3): number => {
    const carried = transport(x, tangent, next);
    [tangent, x] = [next, guide(point, next, carried)];
    return distance(x, carried);
  };
  // Where the guide jumps at a corner, the sections on its two sides do not meet.
  let jump = 0;
  const sections = stations.map((station, i) => {
    turnTo(station.point, i === 0 ? station.after : station.before);
    const section = sectionAt(station, tangent, x);
    if (i < stations.length - 1)
      jump = Math.max(jump, reach * turnTo(station.point, station.after));
    return section;
  });
  if (jump > tessellation.tolerance) {
    tessellation.losses.add('a swept profile twists abruptly at a corner of its path');
  }

  const [first, last] = [sections[0].flat(), sections[sections.length - 1].flat()];
  const same = SAME_POINT * lengthOf(path);
  if (isClosed(path) && first.every((point, i) => distance(point, last[i]) <= same)) {
    sections[sections.length - 1] = sections[0];
  }
  const warp = warpOf(sections, region.kind) + (jump > same ? jump : 0);
  tessellation.record(inProfile.error + alongPath.error + warp);
  return loft(sections, region.kind);
}

export function readSweptDisk(item: Instance, tessellation: Tessellation): Solid[] {
  let path = readDirectrix(item, 0, 3);
  const fillet = item.number(5, 0);
  if (fillet > 0 && path.every(({ bend }) => bend === 0)) {
    const corners = pointsOf(path, tessellation).slice(0, isClosed(path) ? -1 : undefined);
    path = filleted(corners, Array<number>(corners.length).fill(fillet), isClosed(path));
  }
  const disk: Region = { loops: ring(item.positive(1), item.number(2, 0)), kind: 'area' };
  return [sweep(disk, path, (_point, _tangent, carried) => carried, tessellation)];
}

/** A profile whose x axis follows a fixed direction, or the normal of a surface. */
export function readGuidedSweep(item: Instance, tessellation: Tessellation): Solid[] {
  const path = readDirectrix(item, 2, 3);
  const surface = item.type === 'IFCSURFACECURVESWEPTAREASOLID' && readSurface(item.child(5));
  const fixed = surface ? Z : item.direction(5);
  const guide: Guide = (point, tangent) => {
    // At a corner of the surface, the normal is that of the side that the tangent lies in.
    const step = SIDE_STEP * lengthOf(path);
    const normals = surface
      ? [0, step, -step].map((by) =>
          normalAt(surface, surface.locate(addScaled(point, tangent, by))),
        )
      : [fixed];
    const normal = normals.find((n) => Math.abs(dot(n, tangent)) < SIDE_STEP) ?? normals[0];
    const x = across(tangent, normal);
    if (!x) throw item.fault('has a path that runs along its reference direction');
    return x;
  };
  return placed(
    item,
    withProfile(tessellation, (inProfile, rest) =>
      readProfile(item.child(0), inProfile).map((region) => sweep(region, path, guide, rest)),
    ),
  );
}
