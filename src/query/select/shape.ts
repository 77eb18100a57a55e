// Whether a region takes a whole shape, of any kind. A pose is twelve numbers.
import { columnsOf, compose, IDENTITY, mapPoint, translationOf } from '../../math/affine.js';
import { toFrame } from '../../math/frames.js';
import { heightOver } from '../../math/plane.js';
import { POSE_LENGTH } from '../../math/pose.js';
import {
  add,
  distance,
  greatest,
  least,
  length,
  midpoint,
  times,
  vec3,
  vectorAt,
} from '../../math/vec3.js';
import { MAX_MAGNITUDE, type Vec3 } from '../../math/vectors.js';
import { OBB } from '../../runtime/hierarchy.js';
import type { KernelCloud } from '../../runtime/kernel-cloud.js';
import type { KernelMesh } from '../../runtime/kernel-mesh.js';
import { KernelPrimitive } from '../../runtime/kernel-primitive.js';
import type { KernelShape } from '../../runtime/kernel-shape.js';
import { shapeContainsPoint, shapesAreWithin } from '../../runtime/proximity.js';
import { LIMIT_AT, POINT_AT, takeInput } from '../../runtime/query-input.js';
import type { KernelRegion } from '../../runtime/selection.js';
import { byKind } from '../../shapes/kinds.js';
import { MeshStorage } from '../../shapes/mesh-storage.js';
import { ellipsoidsOf, reachFrom, supportOf } from './ellipsoids.js';
import { clip, wallsNear } from './walls.js';

/** A primitive that fits a ball or a lasso exactly may seem to stick out by this share, from rounding. */
const SNUG = 1 + 1e-12;

/** A half-space has no end, so walls are made for this many times the region's distance from it. */
const OPEN_REACH = 1e6;

const ORIGIN = /* @__PURE__ */ vec3(0, 0, 0);

export function takesShape(region: KernelRegion, shape: KernelShape, pose: Float64Array): boolean {
  if (shape.isEmpty) return false;
  const body = byKind(shape);
  switch (body.kind) {
    case 'triangleMesh':
      return takesMesh(region, body, pose, body.solid);
    case 'convexHull':
      return takesMesh(region, body.surface as KernelMesh, pose, body.surface?.isSealed === true);
    case 'heightField':
      return region.takesSurface(body, pose);
    case 'compound': {
      const takesLeaf = (leaf: (typeof body.leaves)[number]): boolean =>
        takesShape(region, leaf.shape, compose(pose, leaf.pose));
      return region.wantsContained ? body.leaves.every(takesLeaf) : body.leaves.some(takesLeaf);
    }
    case 'pointCloud':
      return takesCloud(region, body, pose);
    case 'halfSpace':
      return takesHalfSpace(region, body, pose);
    case 'sphere':
    case 'box':
    case 'capsule':
    case 'cylinder':
    case 'cone':
      return takesPrimitive(region, body, pose);
  }
}

/** Where no triangle touches, the region is all inside a solid or all outside. */
function takesMesh(
  region: KernelRegion,
  mesh: KernelMesh,
  pose: Float64Array,
  isSolid: boolean,
): boolean {
  if (region.takesSurface(mesh, pose)) return true;
  if (region.wantsContained || !isSolid) return false;
  const centre = region.data.ball?.center;
  const point = centre ? [centre.x, centre.y, centre.z] : wallsAround(region, mesh, pose);
  if (point.length === 0) return false;
  const input = takeInput();
  input.set(pose);
  input.set(point.slice(0, 3), POINT_AT);
  return shapeContainsPoint(mesh, input);
}

function takesCloud(region: KernelRegion, cloud: KernelCloud, pose: Float64Array): boolean {
  const moved = pose.slice();
  let positions = cloud.viewPositions();
  for (let at = 0, end = positions.length; at < end; at += 3) {
    // Testing a ball may move the kernel's memory, which empties the view.
    if (positions.length === 0) positions = cloud.viewPositions();
    if (Number.isNaN(positions[at])) continue;
    const { x, y, z } = mapPoint(pose, vectorAt(positions, at));
    moved.set([x, y, z], 9);
    if (takesPrimitive(region, cloud.ball, moved) !== region.wantsContained)
      return !region.wantsContained;
  }
  return region.wantsContained;
}

function takesPrimitive(region: KernelRegion, body: KernelPrimitive, pose: Float64Array): boolean {
  const [x, y, z] = body.halves;
  const isCapped = body.kind === 'sphere' || body.kind === 'capsule';
  const place = region.placeOfBox(pose, ORIGIN, vec3(x, isCapped ? x + y : y, z));
  if (place !== 'unsure') return place === 'inside';

  const { planes, ball, lasso } = region.data;
  const parts = ellipsoidsOf(body, pose);
  const meetsWalls = (scale = 1): boolean =>
    meetsTriangles(
      body,
      pose.map((value, i) => (i < 9 ? scale * value : value)),
      wallsAround(region, body, pose),
    );
  if (region.wantsContained) {
    if (ball) return parts.every((part) => reachFrom(part, ball.center) <= SNUG * ball.radius);
    const isBetween = planes.every(
      (plane) => heightOver(plane, supportOf(parts, times(plane.normal, -1))) >= 0,
    );
    return isBetween && (!lasso || (region.holds(translationOf(pose)) && !meetsWalls(1 / SNUG)));
  }
  if (ball) return meetsBall(body, pose, ball.center, ball.radius);
  if (!lasso) return region.holds(translationOf(pose)) || meetsWalls();
  // Only what is between the near and far planes can speak for the rest.
  const deepest = planes.map(({ normal }) => supportOf(parts, normal));
  const visible = clip(deepest, planes);
  if (visible.length === 0) return false;
  return region.holds(times(visible.reduce(add), 1 / visible.length)) || meetsWalls();
}

function takesHalfSpace(region: KernelRegion, body: KernelPrimitive, pose: Float64Array): boolean {
  const { planes, ball, lasso } = region.data;
  const origin = translationOf(pose);
  if (region.wantsContained) {
    const slopes = planes.map(({ normal }) => toFrame(columnsOf(pose), normal));
    const isLevel = slopes.every(({ x, y, z }) => x === 0 && y < 0 && z === 0);
    return !ball && !lasso && isLevel && region.holds(origin);
  }
  if (ball) return meetsBall(body, pose, ball.center, ball.radius);
  if (region.holds(origin)) return true;
  const distances = [...planes, ...(lasso?.rows ?? [])]
    .map((plane) => Math.abs(heightOver(plane, origin)) / length(plane.normal))
    .filter(Number.isFinite);
  const reach = Math.min(OPEN_REACH * Math.max(...distances), MAX_MAGNITUDE);
  return meetsTriangles(body, pose, wallsNear(region.data, origin, reach));
}

function wallsAround(region: KernelRegion, body: KernelShape, pose: Float64Array): number[] {
  const outline = body.outline() as Float64Array;
  const corners = Array.from({ length: outline.length / 3 }, (_, i) =>
    mapPoint(pose, vectorAt(outline, 3 * i)),
  );
  const [low, high] = [corners.reduce(least), corners.reduce(greatest)];
  return wallsNear(region.data, midpoint(low, high), distance(low, high));
}

function meetsBall(body: KernelShape, pose: Float64Array, centre: Vec3, radius: number): boolean {
  const at = IDENTITY.slice();
  at.set([centre.x, centre.y, centre.z], 9);
  return meetsOnce(body, pose, new KernelPrimitive('sphere', [radius, 0, radius]), at);
}

function meetsTriangles(body: KernelShape, pose: Float64Array, corners: number[]): boolean {
  if (corners.length === 0) return false;
  const mesh = MeshStorage.fromArrays(Float64Array.from(corners), undefined, false);
  return meetsOnce(body, pose, mesh, IDENTITY);
}

/** Frees the probe. */
function meetsOnce(
  body: KernelShape,
  pose: Float64Array,
  probe: KernelShape,
  probePose: Float64Array,
): boolean {
  try {
    const input = takeInput();
    input.set(pose);
    input.set(probePose, POSE_LENGTH);
    input[LIMIT_AT] = 0;
    return shapesAreWithin(body, probe, OBB, null, input);
  } finally {
    probe.free();
  }
}
