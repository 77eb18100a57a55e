import { buildHull, findNeighbours } from '../geometry/hull.js';
import { type Positions, readPositions } from '../geometry/positions.js';
import { AS_GIVEN } from '../geometry/windings.js';
import { SolidhitError } from '../math/errors.js';
import { KernelHull } from '../runtime/kernel-hull.js';
import { KernelMesh } from '../runtime/kernel-mesh.js';
import { checkArgument, checkFields, PlainHandle } from './shape-handle.js';
import type { Shape } from './shape.js';

/** The smallest convex solid around some points. They may repeat, or lie in a plane or on a line. */
export function convexHull(options: {
  /** In any form that a mesh's positions take. */
  points: Positions;
}): Shape {
  checkArgument(options, 'convexHull', '{ points }');
  checkFields(options, 'convexHull', ['points']);
  const points = readPositions(options.points, 'points');
  if (points.length === 0) {
    throw new SolidhitError(
      'INVALID_GEOMETRY',
      'points is empty; a hull needs at least one point.',
    );
  }
  return new PlainHandle('convexHull', hullBody(points));
}

export function hullBody(points: Float64Array): KernelHull {
  let hull = buildHull(points);
  // Inner points sway how faces are split. Without them, a saved hull comes back the same.
  if (hull.positions.length < points.length) hull = buildHull(hull.positions);
  const surface = new KernelMesh({
    ...hull,
    shells: Uint32Array.of(0),
    boundary: new Uint32Array(),
    solid: hull.dimension === 3,
    fillsInverted: true,
    leaky: false,
    windings: AS_GIVEN,
    rayLead: 1,
  });
  try {
    return new KernelHull({ ...hull, ...findNeighbours(hull) }, surface);
  } finally {
    surface.free();
  }
}

/** A hull that only bounds other shapes, and so needs no surface. */
export function boundingHull(points: Float64Array): KernelHull {
  const hull = buildHull(points);
  return new KernelHull({ ...hull, ...findNeighbours(hull) }, null);
}
