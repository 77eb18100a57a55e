import type { Positions } from '../geometry/positions.js';
import { axesOf, fromFrame, rotationOf, toFrame } from '../math/frames.js';
import { absolute, addScaled, greatest, subtract, vec3, vectorAt } from '../math/vec3.js';
import type { Quat, Vec3 } from '../math/vectors.js';
import { localise } from './local-points.js';
import { findTightFrame } from './obb-frame.js';
import { readPoints } from './read.js';
import { measureSlab } from './slab.js';
import type { Obb } from './volume.js';

/** A tight oriented box around the points. When their convex hull is a box, it is that box. */
export function fitObb(points: Positions): Obb {
  const packed = readPoints(points);
  const { center, rotation } = placeObb(packed);
  const axes = axesOf(rotation);
  // Measured from the rounded centre and rotation, as a test of containment will measure them.
  let halfExtents = vec3(0, 0, 0);
  for (let at = 0; at < packed.length; at += 3) {
    const offset = toFrame(axes, subtract(vectorAt(packed, at), center));
    halfExtents = greatest(halfExtents, absolute(offset));
  }
  return { kind: 'obb', center, halfExtents, rotation };
}

export function placeObb(points: Float64Array): { center: Vec3; rotation: Quat } {
  const { local, origin, scale } = localise(points);
  const rotation = rotationOf(findTightFrame(local));
  const axes = axesOf(rotation);
  const slabs = axes.map((axis) => measureSlab(local, axis));
  const middle = slabs.map(({ min, max }) => (min + max) / 2);
  return { center: addScaled(origin, fromFrame(axes, vectorAt(middle, 0)), scale), rotation };
}
