import { compose, inverse, transformOf } from '../../math/affine.js';
import { add, distance, subtract, times, vec3 } from '../../math/vec3.js';
import { combine, type Operator } from './csg/combine.js';
import { Frame, type Polyhedron } from './csg/polyhedron.js';
import { readCurve } from './curves.js';
import type { Instance } from './instance.js';
import { block } from './primitives.js';
import type { Region } from './profiles.js';
import { type Box, boxOf, moved, overlap, type Solid } from './solid.js';
import { extrude } from './sweeps.js';
import type { Tessellation } from './tessellation.js';
import { readAxes, type Transform, X, Y, Z } from './transforms.js';

/** Of a frame's margin: an error below this is only the rounding of float64. */
const NEGLIGIBLE = 1e-4;

function finish({ triangles }: Polyhedron, frame: Frame, tessellation: Tessellation): Solid[] {
  const solid = frame.solidOf(triangles);
  if (frame.error > NEGLIGIBLE * frame.margin) {
    tessellation.precision = Math.max(tessellation.precision, frame.error);
  }
  return solid.indices.length > 0 ? [solid] : [];
}

/** What the cutters leave of a solid. A cut that fails is noted as a loss, and the rest are made. */
function cut(
  solid: Solid,
  cutters: Solid[],
  resolution: number,
  tessellation: Tessellation,
): Solid[] {
  if (cutters.length === 0) return [solid];
  const box = boxOf(solid);
  const frame = new Frame(box, resolution);
  const near = cutters
    .map((cutter) => ({ cutter, room: widened(boxOf(cutter), frame.reach) }))
    .filter(({ room }) => overlap(box, room));
  if (near.length === 0) return [solid];

  let rest = frame.polyhedronOf(solid);
  // Cutters that are apart make one operand, so a slab with many holes is cut only once.
  const batches: { operand: Polyhedron; room: Box }[][] = [];
  for (const { cutter, room } of near) {
    const operand = frame.polyhedronOf(cutter);
    const batch = batches.find((others) =>
      others.every(
        (other) => other.operand.isClosed === operand.isClosed && !overlap(other.room, room),
      ),
    );
    if (batch) batch.push({ operand, room });
    else batches.push([{ operand, room }]);
  }
  for (const batch of batches) {
    const all = {
      ...batch[0].operand,
      triangles: batch.flatMap(({ operand }) => operand.triangles),
    };
    [rest = rest] = tessellation.attempt(() => [combine('difference', rest, all, frame)]);
  }
  return finish(rest, frame, tessellation);
}

/** As `cut`, for operands that are yet to be read. The cutters may depend on the solid. */
export function readDifference(
  readSolids: (tessellation: Tessellation) => Solid[],
  readCutters: (tessellation: Tessellation, solid: Solid) => Solid[],
  resolution: number,
  tessellation: Tessellation,
): Solid[] {
  const first = tessellation.operand(readSolids);
  return first.solids.flatMap((solid) => {
    const second = tessellation.operand((own) => readCutters(own, solid));
    if (first.isCurved && second.isCurved) {
      const { margin } = new Frame(boxOf(solid), resolution);
      tessellation.flushError = Math.min(tessellation.flushError, margin);
    }
    return cut(solid, second.solids, resolution, tessellation);
  });
}

/** The union or the intersection of solids. */
export function merge(
  operator: Operator,
  solids: Solid[],
  resolution: number,
  tessellation: Tessellation,
): Solid[] {
  if (solids.length < 2) return solids;
  const frame = new Frame(boxOf(solids[0]), resolution);
  const result = solids
    .map((solid) => frame.polyhedronOf(solid))
    .reduce((first, second) => combine(operator, first, second, frame));
  return finish(result, frame, tessellation);
}

/** As much of a half space as matters to a solid. */
export function readHalfSpace(item: Instance, solid: Solid, tessellation: Tessellation): Solid[] {
  const surface = item.child(0);
  if (surface.type !== 'IFCPLANE') throw surface.unsupported();
  const plane = readAxes(surface.child(0));
  // The flag says that the plane's normal points away from the material.
  const isBelow = item.flag(1);
  if (item.type !== 'IFCPOLYGONALBOUNDEDHALFSPACE') return sideOf(plane, isBelow, solid);

  const position = readAxes(item.child(2));
  const { min, max } = roomAround(solid, position);
  const outline: Region = { loops: [readCurve(item.child(3))], kind: 'area' };
  const upright = extrude([outline], times(Z, max.z - min.z), tessellation);
  const prism = moved(upright, compose(position, transformOf(X, Y, Z, times(Z, min.z))));
  return cut(prism, sideOf(plane, !isBelow, prism), item.source.resolution, tessellation);
}

/** A block on one side of a plane, which holds all of the solid that is on that side. */
function sideOf(plane: Transform, isBelow: boolean, solid: Solid): Solid[] {
  const { min, max } = roomAround(solid, plane);
  if (isBelow) max.z = Math.min(max.z, 0);
  else min.z = Math.max(min.z, 0);
  return min.z < max.z ? [moved(block({ min, max }), plane)] : [];
}

/** A box along the given axes, well clear of the solid on every side. */
function roomAround(solid: Solid, axes: Transform): Box {
  const box = boxOf(moved(solid, inverse(axes)));
  return widened(box, distance(box.min, box.max) / 8);
}

const widened = ({ min, max }: Box, by: number): Box => ({
  min: subtract(min, vec3(by, by, by)),
  max: add(max, vec3(by, by, by)),
});
