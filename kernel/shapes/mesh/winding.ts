// Whether a point belongs to a mesh, from the signed crossings of a ray, counted exactly.
import { PosedMesh } from '../../bvh/posed-mesh';
import { RayTest } from '../../bvh/ray-test';
import { Traversal } from '../../bvh/traversal';
import { Triangle } from '../../math/triangle';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { isInLine, side } from '../../predicates/orientation';
import { triangleHolds } from '../../predicates/triangles';
import { boundaryTurns } from './boundary-angle';
import { RimView } from './rim-view';
import { INSIDE_WINDING } from '../../math/tolerances';

/**
 * A ray that meets an edge exactly is cast again another way. The far end is this many radii and
 * rounding steps away, so that different directions give different rays even for a speck.
 */
const RAY_RADII: f64 = 4;
const RAY_NOISES: f64 = 1e9;

/** Up to this many, summing the seams' solid angles is quicker than a second ray. */
const FEW_SEAM_EDGES = 16;

/** Only within a crack can a vote stay this close, and there either answer will do. */
const MOST_RAYS_PER_LEAD = 8;

/** What one patch of a hole may add to the error of a winding number: at first, and before it may add none. */
export const FIRST_TOLERANCE: f64 = 1.0 / 64;
const LAST_TOLERANCE: f64 = 1e-5;

export enum Location {
  Outside,
  /** Or on the surface. */
  Inside,
  /** Within an inward-facing shell that counts as solid. */
  InsideInverted,
}

const ray = Static.of<RayTest>();
const traversal = Traversal.reserve();
const direction = Static.of<Vec3>();
const far = Static.of<Vec3>();
const local = Static.of<Vec3>();
const rims = Static.of<RimView>();
const triangle = Static.of<Triangle>();

let attempt = 0;
let crossings = 0;
let isOnSurface = false;
let grazedAnEdge = false;

function crossTriangle(point: Vec3, weight: i32): void {
  const pointSide = side(triangle.a, triangle.b, triangle.c, point);
  if (pointSide == 0) {
    if (triangleHolds(triangle, point)) isOnSurface = true;
    // Otherwise the ray leaves this plane, or runs in it and then meets only edges.
    if (side(triangle.a, triangle.b, triangle.c, far) != 0) return;
  }
  // A ray leaving through the front passes every edge with a positive sign.
  const ab = side(point, triangle.a, triangle.b, far);
  const bc = side(point, triangle.b, triangle.c, far);
  if (ab * bc < 0 || ab * pointSide > 0 || bc * pointSide > 0) return;
  const ca = side(point, triangle.c, triangle.a, far);
  if (ab * ca < 0 || bc * ca < 0 || ca * pointSide > 0) return;
  if (ab != 0 && bc != 0 && ca != 0) crossings += weight * ab;
  else if (!isNeedleInLine(point)) grazedAnEdge = true;
}

/** A zero-area triangle that points at the point is coplanar with every ray, and crosses none. */
function isNeedleInLine(point: Vec3): bool {
  return isInLine(point, triangle.a, triangle.b) && isInLine(point, triangle.b, triangle.c);
}

function crossMesh(posed: PosedMesh, point: Vec3): void {
  crossings = 0;
  grazedAnEdge = false;
  for (traversal.start(posed.tree.root); traversal.nextLeaf(ray);) {
    for (let lane = traversal.leaf.count - 1; lane >= 0; lane--) {
      const index = traversal.leaf.triangles.get(lane);
      posed.worldTriangle(triangle, index);
      crossTriangle(point, posed.mesh.weightOf(index));
    }
  }
}

/** Spreads directions evenly and without pattern, by the fractions of irrational multiples. */
function chooseDirection(): void {
  direction.set(0.8191725133961645, 0.6710436067037893, 0.5497004779019703);
  direction.scale(direction, <f64>attempt);
  direction.set(
    direction.x - nearest(direction.x),
    direction.y - nearest(direction.y),
    direction.z - nearest(direction.z),
  );
  direction.scale(direction, 1 / direction.length());
}

/** By the mesh's bounding ball and box. The pose must have been inverted. */
export function mayHoldPartOfBall(posed: PosedMesh, point: Vec3, radius: f64): bool {
  if (point.distanceTo(posed.centre) > posed.radius + radius) return false;
  const mesh = posed.mesh;
  const slack = (posed.treeNoise + radius * posed.inverseStretch) * mesh.unit;
  posed.inverse.mapVector(local, local.subtract(point, posed.centre));
  for (let axis = 0; axis < 3; axis++) {
    const centre = mesh.centre.get(axis);
    if (local.get(axis) < mesh.low.get(axis) - centre - slack) return false;
    if (local.get(axis) > mesh.high.get(axis) - centre + slack) return false;
  }
  return true;
}

/** Counts along the next ray that meets no edge. False when float32 cannot aim at the tree. */
function castNextRay(posed: PosedMesh, point: Vec3): bool {
  const length = RAY_RADII * posed.radius + RAY_NOISES * posed.noise;
  do {
    attempt++;
    chooseDirection();
    far.addScaled(point, direction, length);
    if (!ray.aim(posed, point, direction.normalise(direction.subtract(far, point)))) return false;
    crossMesh(posed, point);
  } while (grazedAnEdge && !isOnSurface && posed.mesh.solid);
  return true;
}

/** A seam is too narrow for two rays to slip through alike, so their count is the winding number. */
function secondRayAgrees(posed: PosedMesh, point: Vec3): bool {
  if (posed.mesh.boundaryEdgeCount <= FEW_SEAM_EDGES) return false;
  const first = crossings;
  return castNextRay(posed, point) && crossings == first;
}

/** Only as precise as it takes to tell which side of a half it is on. */
function windingByLastRay(posed: PosedMesh, point: Vec3): f64 {
  if (!posed.mesh.leaky) {
    const fromSeams = secondRayAgrees(posed, point) ? 0 : boundaryTurns(posed, point, far);
    return <f64>crossings + fromSeams;
  }
  rims.set(posed, point);
  let tolerance = FIRST_TOLERANCE;
  let turns: f64;
  do {
    turns = <f64>crossings + rims.sumTurns(far, tolerance);
    tolerance = tolerance > LAST_TOLERANCE ? tolerance / 64 : 0;
  } while (abs(abs(turns) - INSIDE_WINDING) < rims.error);
  return turns;
}

function locateByLastRay(posed: PosedMesh, point: Vec3): Location {
  const turns = windingByLastRay(posed, point);
  if (!(abs(turns) > INSIDE_WINDING)) return Location.Outside;
  if (turns * posed.pose.determinant() > 0) return Location.Inside;
  return posed.mesh.fillsInverted ? Location.InsideInverted : Location.Outside;
}

/** The pose must have been inverted. */
export function locatePoint(posed: PosedMesh, point: Vec3): Location {
  if (!mayHoldPartOfBall(posed, point, 0)) return Location.Outside;
  isOnSurface = false;
  attempt = 0;
  if (!castNextRay(posed, point)) return Location.Outside;
  if (isOnSurface || !posed.mesh.solid) return isOnSurface ? Location.Inside : Location.Outside;
  const lead = posed.mesh.rayLead;
  let inside = Location.Inside;
  let votes = 0;
  let rays = 0;
  do {
    const location = locateByLastRay(posed, point);
    if (location != Location.Outside) inside = location;
    votes += location == Location.Outside ? -1 : 1;
  } while (abs(votes) < lead && ++rays < MOST_RAYS_PER_LEAD * lead && castNextRay(posed, point));
  return votes > 0 ? inside : Location.Outside;
}

export function meshHolds(posed: PosedMesh, point: Vec3): bool {
  return locatePoint(posed, point) != Location.Outside;
}
