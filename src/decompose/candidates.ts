// The planes from which the search for a cut starts.
import type { Hull } from '../geometry/hull.js';
import { add, addScaled, distance, dot, length, unit, vec3 } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { AXES } from './cell.js';
import type { Concavity } from './concavity.js';
import { depthBehind, planeOf, wallsOf } from './convex.js';
import {
  areaVector,
  heightsOver,
  type Plane,
  planeThrough,
  rangeAlong,
  type Surface,
  triangleAt,
} from './plane.js';
import { sampleSurface, thinOut } from './sampling.js';
import type { Solid } from './solid.js';
import { FACE_CLEARANCE, LEAST_TOLERANCE } from './tolerances.js';

/** A small cavity has few samples, so those within this many gaps of the widest gap are added. */
export const NEAR_GAPS = 2;
const DENSE_SAMPLES = 2000;
const FACE_SAMPLES = 150;
const MOST_FACES = 10;

/** Triangles are one face when they are this near one plane, and their normals agree this well. */
const FACE_THICKNESS = 3e-4;
const FACE_COSINE = 0.9999;

/** Where, across a part, evenly spaced cuts are tried. */
const SHARES = [0.2, 0.35, 0.5, 0.65, 0.8];

export interface Candidate {
  plane: Plane;
  /** The area of the face that it continues. */
  faceArea?: number;
}

export function planeAcross(positions: ArrayLike<number>, normal: Vec3, share: number): Plane {
  const [low, high] = rangeAlong(normal, positions);
  return { normal, offset: low + share * (high - low) };
}

/** Cuts at even steps along each axis, and through the widest gap in several directions. */
export function listSweepingPlanes(hull: Hull, axes: Vec3[], gapPoint: Vec3): Plane[] {
  const diagonals = axes.flatMap((axis, i) =>
    [-1, 1].map((sign) => unit(addScaled(axis, axes[(i + 1) % 3], sign)) ?? axis),
  );
  const normals = [...axes, ...AXES];
  return [
    ...normals.flatMap((normal) =>
      SHARES.map((share) => planeAcross(hull.positions, normal, share)),
    ),
    ...[...normals, ...diagonals].map((normal) => planeThrough(gapPoint, normal)),
  ];
}

/** Cuts that continue the faces in a part's hollows. They part a machined shape exactly. */
export function listFacePlanes(
  surface: Surface,
  hull: Hull,
  widest: Concavity,
  solid: Solid,
): Candidate[] {
  const walls = wallsOf(hull);
  const dense = sampleSurface(surface, DENSE_SAMPLES);
  const near = dense.filter(({ point }) => distance(point, widest.point) < NEAR_GAPS * widest.gap);
  const faces: { plane: Plane; point: Vec3; weight: number }[] = [];
  for (const { point, triangle } of [dense, near].flatMap((some) => thinOut(some, FACE_SAMPLES))) {
    const plane = planeOf(triangle);
    const depth = depthBehind(walls, point);
    if (!plane || depth < LEAST_TOLERANCE) continue;
    const known = faces.find(
      (face) =>
        dot(face.plane.normal, plane.normal) > FACE_COSINE &&
        Math.abs(dot(face.plane.normal, point) - face.plane.offset) < FACE_THICKNESS,
    );
    if (known) known.weight += depth;
    else faces.push({ plane, point, weight: depth });
  }
  faces.sort((a, b) => b.weight - a.weight);
  return faces.slice(0, MOST_FACES).flatMap(({ plane, point }) => {
    // The face must stay with the solid that it bounds, so the cut goes on its empty side.
    const isEmpty = [1, -1].map(
      (sign) => !solid.holds(addScaled(point, plane.normal, sign * LEAST_TOLERANCE)),
    );
    return planesBeside(surface, plane).filter((_, side) => isEmpty[side] || !isEmpty[1 - side]);
  });
}

/** Just before and behind the whole face, whose normal is surer than that of one small triangle. */
function planesBeside(surface: Surface, rough: Plane): Candidate[] {
  const { indices, positions } = surface;
  const isNear = heightsOver(rough, positions).map((height) => Math.abs(height) < FACE_THICKNESS);
  const corners: number[] = [];
  let sum = vec3(0, 0, 0);
  for (let i = 0; i < indices.length; i += 3) {
    if (!isNear[indices[i]] || !isNear[indices[i + 1]] || !isNear[indices[i + 2]]) continue;
    const triangle = triangleAt(surface, i / 3);
    const area = areaVector(triangle);
    if (dot(area, rough.normal) <= FACE_COSINE * length(area)) continue;
    sum = add(sum, area);
    for (const { x, y, z } of triangle) corners.push(x, y, z);
  }
  const normal = unit(sum);
  if (!normal) return [];
  const [low, high] = rangeAlong(normal, corners);
  return [high + FACE_CLEARANCE, low - FACE_CLEARANCE].map((offset) => ({
    plane: { normal, offset },
    faceArea: length(sum) / 2,
  }));
}
