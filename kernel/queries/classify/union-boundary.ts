// The boundary of a solid mesh's union. A face with material on both sides is buried, and no part of it.
import { PosedMesh } from '../../bvh/posed-mesh';
import { Affine } from '../../math/affine';
import { Triangle } from '../../math/triangle';
import { Vec3 } from '../../math/vec3';
import { addressOf, Static, Structs } from '../../memory/pointers';
import { trianglePiece } from '../../midphase/bounds';
import { leastGap } from '../../narrowphase/separation';
import { Convex } from '../../shapes/convex';
import { Hull } from '../../shapes/hull/hull';
import { meshHolds } from '../../shapes/mesh/winding';
import { PosedShape } from '../../shapes/posed-shape';
import { Shape } from '../../shapes/shape';
import { Cell, CELL_BYTES, CellStack } from './cell';
import { findNormal } from './parts';
import { TRIANGLE_CURSOR_BYTES, TriangleCursor } from './triangle-cursor';

/** As a share of the mesh's radius: a narrower gap between shells is float32 rounding, not air. */
const SEAM: f64 = 1e-6;

/** Tests stay this share of a face clear of its rim, where its neighbours would answer for it. */
const INSET: f64 = 1e-4;

/** The count of a face that has only been tested at one point. */
const NOT_SPLIT = -1;

const CACHE_SLOTS = 2048;
const PART_ROOM = 4096;
const STACK_ROOM = 32;

/** The triangles that make up what of one face is on the boundary. */
@unmanaged
export class BoundaryParts {
  triangles: Structs<Triangle>;
  count: i32;
  face: i32;
  /** The entry is valid while this is the cache's own. */
  epoch: u32;
}

const cache = changetype<Structs<BoundaryParts>>(
  memory.data(CACHE_SLOTS * <i32>offsetof<BoundaryParts>(), 16),
);
const parts = changetype<Structs<Triangle>>(memory.data(PART_ROOM * <i32>offsetof<Triangle>(), 16));
const stack = changetype<CellStack>(memory.data(8 + STACK_ROOM * CELL_BYTES, 16));
const cell = changetype<Cell>(memory.data(CELL_BYTES, 16));
const inset = changetype<Cell>(memory.data(CELL_BYTES, 16));
const neighbours = changetype<TriangleCursor>(memory.data(TRIANGLE_CURSOR_BYTES, 16));
const solid = Static.of<PosedShape>();
const posed = Static.of<PosedMesh>();
const hull = Static.of<Hull>();
const region = Static.of<Convex>();
const neighbour = Static.of<Convex>();
const normal = Static.of<Vec3>();
const middle = Static.of<Vec3>();
const beside = Static.of<Vec3>();

let epoch: u32 = 0;
let partCount = 0;

function clearCache(): void {
  epoch++;
  partCount = 0;
}

/** Between queries a mesh may be deformed, or its address reused. */
export function forgetUnionBoundary(): void {
  solid.shape = changetype<Shape>(0);
}

/** Chooses the mesh that the other functions are about. */
export function startUnionBoundary(mesh: PosedShape): void {
  const isSamePose = memory.compare(addressOf(mesh), addressOf(solid), offsetof<Affine>()) == 0;
  if (mesh.shape == solid.shape && isSamePose) return;
  posed.place(mesh.mesh, solid.place(mesh.shape, mesh)).invert();
  clearCache();
}

export function seamWidth(): f64 {
  return SEAM * posed.radius + 4 * posed.noise;
}

function isBuriedAt(face: Convex, point: Vec3): bool {
  // The outer side is tried first, since it is the one that is likely to be empty.
  const step = copysign(seamWidth(), solid.determinant());
  findNormal(normal, face);
  if (!meshHolds(posed, beside.addScaled(point, normal, step))) return false;
  return meshHolds(posed, beside.addScaled(point, normal, -step));
}

/** For any point of a face, its rim included. Each face is tested once, and then taken as boundary. */
export function isBuriedNear(face: Convex, point: Vec3): bool {
  const entry = cache.at(face.triangle % CACHE_SLOTS);
  if (entry.epoch == epoch && entry.face == face.triangle && entry.count == NOT_SPLIT) return false;
  entry.epoch = epoch;
  entry.face = face.triangle;
  entry.count = NOT_SPLIT;
  middle.addScaled(face.anchor, middle.add(face.column(0), face.column(1)), 1.0 / 3);
  return isBuriedAt(face, middle.lerp(point, middle, INSET));
}

/** Splits `cell` along the plane of a face that runs into it, if there is one. */
function splitAtNeighbour(): bool {
  const seam = seamWidth();
  cell.findMiddle(middle);
  const corners = inset.copy(cell).corners;
  for (let i = 0; i < inset.count; i++) corners.at(i).lerp(corners.at(i), middle, INSET);
  inset.toConvex(region, hull);
  neighbours.start(solid, inset, seam);
  while (neighbours.next()) {
    findNormal(normal, trianglePiece(neighbour, solid, neighbours.index));
    if (inset.extentAlong(neighbour.anchor, normal) <= seam) continue;
    if (inset.extentAlong(neighbour.anchor, normal.scale(normal, -1)) <= seam) continue;
    if (leastGap(neighbour, region, seam) == Infinity) continue;
    cell.cut(neighbour.anchor, normal, 0, stack.push());
    stack.push().copy(cell);
    return true;
  }
  return false;
}

function addFan(): void {
  for (let i = 1; i < cell.count; i++) {
    for (let j = i + 1; j < cell.count && partCount < PART_ROOM; j++) {
      if (!cell.hasEdge(i, j)) continue;
      const part = parts.at(partCount++);
      part.a.copy(cell.corners.at(0));
      part.b.copy(cell.corners.at(i));
      part.c.copy(cell.corners.at(j));
    }
  }
}

/** Adds the boundary parts. False if the face is better kept whole: none is buried, or room ran out. */
function addParts(face: Convex): bool {
  stack.push().setTriangle(solid, face.triangle);
  let isAnyBuried = false;
  while (stack.count > 0 && stack.count < STACK_ROOM && partCount < PART_ROOM) {
    if (!stack.pop(cell).canBeCut) {
      cell.simplify(stack.push());
      stack.push().copy(cell);
    } else if (cell.count == 0 || splitAtNeighbour()) continue;
    else if (isBuriedAt(face, cell.findMiddle(middle))) isAnyBuried = true;
    else addFan();
  }
  const isComplete = stack.count == 0 && partCount < PART_ROOM;
  stack.count = 0;
  return isAnyBuried && isComplete;
}

/** The result lasts until the next call. */
export function boundaryPartsOf(face: Convex): BoundaryParts {
  const entry = cache.at(face.triangle % CACHE_SLOTS);
  if (entry.epoch == epoch && entry.face == face.triangle && entry.count != NOT_SPLIT) return entry;
  if (4 * partCount > 3 * PART_ROOM) clearCache();
  const first = partCount;
  if (!addParts(face)) {
    partCount = first;
    posed.worldTriangle(parts.at(partCount++), face.triangle);
  }
  entry.triangles = parts.from(first);
  entry.count = partCount - first;
  entry.face = face.triangle;
  entry.epoch = epoch;
  return entry;
}
