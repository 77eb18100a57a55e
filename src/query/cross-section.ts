import { copyOf } from '../geometry/allocate.js';
import { columnsOf, isMirror, mapPoint } from '../math/affine.js';
import { type Plane, type PlaneLike, readPlane } from '../math/plane.js';
import { copyPose, type Pose } from '../math/pose.js';
import { absolute, greatest, least, length, subtract, times, vertexAt } from '../math/vec3.js';
import type { KernelField } from '../runtime/kernel-field.js';
import type { KernelMesh } from '../runtime/kernel-mesh.js';
import { withRegion } from '../runtime/selection.js';
import { viewCorners } from '../runtime/triangles.js';
import type { HeightField } from '../shapes/height-field.js';
import type { TriangleMesh } from '../shapes/triangle-mesh.js';
import { triangleSurfaceBody } from '../shapes/triangle-surface.js';
import { chain } from './section/chain.js';
import { Cut } from './section/cut.js';
import { closeGaps } from './section/gaps.js';
import { nest, type Polyline } from './section/nest.js';
import { unite } from './section/union.js';

export type { Polyline };

/** A vertex is on the plane if it is within this share of the numbers that make up its height. */
const ON_PLANE = 16 * Number.EPSILON;

/**
 * Where a plane cuts a mesh, as joined polylines in no particular order. Those of a solid are all
 * closed, and bound the area that it shares with the plane, faces that lie in the plane included. A
 * height field is cut as a surface.
 */
export function crossSection(
  shape: TriangleMesh | HeightField,
  pose: Pose,
  plane: PlaneLike,
): Polyline[] {
  const numbers = copyPose(pose);
  const given = readPlane(plane, 'plane');
  const body = triangleSurfaceBody(shape, 'shape');
  if (body.isEmpty) return [];

  const { diagonal, tolerance } = measure(body, numbers, given);
  const triangles = trianglesNear(body, numbers, given, 2 * tolerance);
  const corners = viewCorners(body, numbers, triangles);
  const isMesh = body.kind === 'triangleMesh';
  const windings = isMesh ? body.viewData().windings : [];
  const cut = new Cut(given, tolerance, isMesh && body.solid, isMirror(numbers));
  triangles.forEach((triangle, i) => {
    const copies = windings.length > 0 ? windings[triangle] >> 1 : 1;
    for (let copy = 0; copy < copies; copy++) cut.add(corners, 9 * i);
  });
  const joined = closeGaps(cut.toGraph(diagonal));
  // The side of a segment that is as short as rounding may be misjudged, which leaves such a gap.
  const graph = joined.isSolid ? closeGaps(unite(joined)) : joined;
  return nest(graph, chain(graph));
}

function measure(
  body: KernelMesh | KernelField,
  pose: Float64Array,
  { normal, constant }: Plane,
): { diagonal: number; tolerance: number } {
  const outline = body.outline();
  const corners = Array.from({ length: outline.length / 3 }, (_, i) => vertexAt(outline, i));
  const [low, high] = [corners.reduce(least), corners.reduce(greatest)];
  // Only a field's surface is cut.
  if (body.kind === 'heightField') low.y += body.grid.depth;
  const sizes = mapPoint(pose.map(Math.abs), greatest(absolute(low), absolute(high)));
  // A normal that was turned has noise in every component, however small that is.
  const size = length(normal) * length(sizes) + Math.abs(constant);
  const [x, y, z] = columnsOf(pose).map(length);
  const { x: width, y: height, z: depth } = subtract(high, low);
  return { diagonal: Math.hypot(x * width, y * height, z * depth), tolerance: ON_PLANE * size };
}

/** In ascending order, so that the result does not depend on the tree. */
function trianglesNear(
  body: KernelMesh | KernelField,
  pose: Float64Array,
  { normal, constant }: Plane,
  reach: number,
): Uint32Array {
  const planes = [
    { normal, constant: reach + constant },
    { normal: times(normal, -1), constant: reach - constant },
  ];
  return withRegion({ planes }, false, (slab) =>
    copyOf(Uint32Array, slab.viewTriangles(body, pose)).sort(),
  );
}
