import { weld } from '../../geometry/weld.js';
import { compose, mapPoints } from '../../math/affine.js';
import {
  distance,
  greatest,
  isAtMost,
  least,
  midpoint,
  times,
  vec3,
  add,
  subtract,
} from '../../math/vec3.js';
import { agrees } from './boolean-check.js';
import { readCurve } from './curves.js';
import { type Instance, Unreadable } from './instance.js';
import type { Operator, Peer } from './peer.js';
import { block } from './primitives.js';
import type { Region } from './profiles.js';
import { type Box, boxOf, joined, moved, outwards, type Solid } from './solid.js';
import { extrude } from './sweeps.js';
import type { Tessellation } from './tessellation.js';
import { inverse, readAxes, type Transform, transformOf, X, Y, Z } from './transforms.js';

/**
 * web-ifc's tolerance is 1e-4 in any unit. Operands are scaled to about this size, so that it is a
 * few millionths of theirs: above a file's rounding, and below any real feature.
 */
const WORKING_SIZE = 32;
/** Of the working size: the spacing of the float32 numbers that web-ifc returns. */
const ROUNDING = 2 ** -23;

const overlap = (a: Box, b: Box): boolean => isAtMost(greatest(a.min, b.min), least(a.max, b.max));

const scaling = (scale: number, at = vec3(0, 0, 0)): Transform =>
  transformOf(times(X, scale), times(Y, scale), times(Z, scale), at);

/** Unions, intersections and differences. web-ifc works them out, and each result is checked. */
export class Booleans {
  constructor(
    private readonly peer: Peer,
    private readonly tessellation: Tessellation,
  ) {}

  /** A cut that fails is noted as a loss, and the others are still made. */
  subtract(solid: Solid, cutters: Solid[]): Solid[] {
    const box = boxOf(solid);
    // Cutters that are apart make one operand, so a slab with many holes is cut only once.
    const batches: { solid: Solid; box: Box }[][] = [];
    for (const cutter of cutters.map((each) => ({ solid: each, box: boxOf(each) }))) {
      if (!overlap(box, cutter.box)) continue;
      const batch = batches.find(
        (others) => !others.some((other) => overlap(other.box, cutter.box)),
      );
      if (batch) batch.push(cutter);
      else batches.push([cutter]);
    }
    let rest = solid;
    for (const batch of batches) {
      const operands = batch.map((cutter) => cutter.solid);
      [rest = rest] = this.tessellation.attempt(() => [this.combine('DIFFERENCE', rest, operands)]);
      if (rest.indices.length === 0) return [];
    }
    return [rest];
  }

  combine(operator: Operator, first: Solid, others: Solid[]): Solid {
    const { min, max } = boxOf(operator === 'UNION' ? joined([first, ...others]) : first);
    const size = 2 ** Math.round(Math.log2(distance(min, max)));
    const [centre, scale] = [midpoint(min, max), WORKING_SIZE / size];
    const toWorking = scaling(scale, times(centre, -scale));
    const [a, ...b] = [first, ...others].map((solid) => outwards(moved(solid, toWorking)));
    if (![a, ...b].every(({ positions }) => positions.every(Number.isFinite))) {
      throw new Unreadable('an operand has no finite size');
    }
    const soup = this.peer.combine(operator, soupOf(a), soupOf(joined(b)));
    const { positions, remap: indices } = weld(Float64Array.from(soup));
    if (!agrees(operator, a, b, { positions, indices })) {
      throw new Unreadable(`web-ifc failed to make a Boolean ${operator.toLowerCase()}`);
    }
    this.tessellation.precision = Math.max(this.tessellation.precision, ROUNDING * size);
    return { positions: mapPoints(scaling(1 / scale, centre), positions), indices };
  }

  /** As much of a half space as matters to a solid. */
  halfSpace(item: Instance, solid: Solid): Solid[] {
    const surface = item.child(0);
    if (surface.type !== 'IFCPLANE') throw surface.unsupported();
    const plane = readAxes(surface.child(0));
    // The flag says that the plane's normal points away from the material.
    const isBelow = item.flag(1);
    if (item.type !== 'IFCPOLYGONALBOUNDEDHALFSPACE') return sideOf(plane, isBelow, solid);

    const position = readAxes(item.child(2));
    const { min, max } = roomAround(solid, position);
    const outline: Region = { loops: [readCurve(item.child(3))], kind: 'area' };
    const upright = extrude([outline], times(Z, max.z - min.z), this.tessellation);
    const prism = moved(upright, compose(position, scaling(1, times(Z, min.z))));
    return this.subtract(prism, sideOf(plane, !isBelow, prism));
  }
}

/** A block on one side of a plane, which holds all of the solid that is on that side. */
function sideOf(plane: Transform, isBelow: boolean, solid: Solid): Solid[] {
  const { min, max } = roomAround(solid, plane);
  if (isBelow) max.z = Math.min(max.z, 0);
  else min.z = Math.max(min.z, 0);
  return min.z < max.z ? [moved(block({ min, max }), plane)] : [];
}

/** A box in the given frame, well clear of the solid on every side. */
function roomAround(solid: Solid, frame: Transform): Box {
  const { min, max } = boxOf(moved(solid, inverse(frame)));
  const margin = times(vec3(1, 1, 1), distance(min, max) / 8);
  return { min: subtract(min, margin), max: add(max, margin) };
}

function soupOf({ positions, indices }: Solid): Float64Array {
  return new Float64Array(3 * indices.length).map(
    (_, i) => positions[3 * indices[Math.floor(i / 3)] + (i % 3)],
  );
}
