// The first triangle of a mesh that a ray touches, by a nearest-first traversal of any of its trees.
import { Leaf, NO_TRIANGLE } from '../../bvh/leaf';
import { Mesh } from '../../bvh/mesh';
import { PosedMesh } from '../../bvh/posed-mesh';
import { RayTest } from '../../bvh/ray-test';
import { Traversal } from '../../bvh/traversal';
import { Affine } from '../../math/affine';
import { Triangle } from '../../math/triangle';
import { lesser, SMALLEST_LENGTH, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Ray, RayHit } from '../ray';
import { ShearedRay } from './ray-filter';
import { Crossing, lineCrossing, timeToTriangle } from './triangle-ray';
import { locatePoint, Location } from './winding';
import { RATIO_ACCURACY, SIDE_PROBE_NOISES, SIDE_PROBE_RADII } from '../../math/tolerances';

/** Where a ray meets one triangle edge-on and pierces another, the second has the better normal. */
const EDGE_ON_HANDICAP: f64 = 1 + 4 * RATIO_ACCURACY;

const posed = Static.of<PosedMesh>();
const treeRay = Static.of<RayTest>();
const traversal = Traversal.reserve();
const sheared = Static.of<ShearedRay>();
const triangle = Static.of<Triangle>();
const offset = Static.of<Vec3>();

/** The best hit so far. Ties go to the lower index, so that every tree gives the same answer. */
@unmanaged
class TriangleHit {
  distance: f64;
  rank: f64;
  triangle: i32;
  crossing: Crossing;
}

const best = Static.of<TriangleHit>();

function testTriangles(leaf: Leaf, lanes: i32, ray: Ray, limit: f64): void {
  for (; lanes != 0; lanes &= lanes - 1) {
    const index = leaf.triangles.get(ctz(lanes));
    const crossing = lineCrossing(posed.worldTriangle(triangle, index), ray);
    if (crossing == Crossing.Miss) continue;
    const distance = timeToTriangle(triangle, ray, crossing) * ray.speed;
    if (distance < 0 || distance > limit) continue;
    const isEdgeOn = crossing == Crossing.EdgeOn;
    const rank = isEdgeOn ? distance * EDGE_ON_HANDICAP + f64.MIN_VALUE : distance;
    if (rank > best.rank || (rank == best.rank && index > best.triangle)) continue;
    best.triangle = index;
    best.crossing = crossing;
    best.distance = distance;
    best.rank = rank;
  }
}

/** A distance may be a little short of the true one, by which the boxes are placed. */
function maxTimeFor(distance: f64, ray: Ray): f32 {
  return treeRay.timeOf((distance * EDGE_ON_HANDICAP) / ray.speed);
}

/** Whether the side of `triangle` that this unit normal points to is within an inverted shell. */
function facesInvertedSolid(normal: Vec3): bool {
  offset.lerp(offset.lerp(triangle.a, triangle.b, 0.5), triangle.c, 1.0 / 3.0);
  offset.addScaled(
    offset,
    normal,
    SIDE_PROBE_RADII * posed.radius + SIDE_PROBE_NOISES * posed.noise,
  );
  return locatePoint(posed, offset) == Location.InsideInverted;
}

function describe(ray: Ray, mayBeInverted: bool, hit: RayHit): void {
  hit.distance = best.distance;
  hit.part = best.triangle;
  hit.isExit = false;
  const point = ray.pointAt(hit.point, best.distance);
  posed.worldTriangle(triangle, best.triangle);
  const normal = hit.normal.subtract(triangle.b, triangle.a);
  const length = normal.cross(normal, offset.subtract(triangle.c, triangle.a)).length();
  if (!(length > SMALLEST_LENGTH)) {
    ray.backward(normal);
    return;
  }
  normal.set(normal.x / length, normal.y / length, normal.z / length);
  // A point is rounded in proportion to the ray's length, but can still be put in the plane.
  if (best.distance > 0)
    point.addScaled(point, normal, offset.subtract(triangle.a, point).dot(normal));

  if (!posed.mesh.solid) {
    normal.scale(normal, best.crossing == Crossing.BackToFront ? -1 : 1);
    return;
  }
  let outward = posed.pose.determinant() > 0 ? 1 : -1;
  normal.scale(normal, <f64>outward);
  if (mayBeInverted && facesInvertedSolid(normal)) {
    normal.scale(normal, -1);
    outward = -outward;
  }
  hit.isExit = best.crossing == outward;
}

/** `mayBeInverted` is false where the triangles of a solid are known to face outward. */
export function castAtMesh(
  mesh: Mesh,
  pose: Affine,
  mayBeInverted: bool,
  ray: Ray,
  limit: f64,
  hit: RayHit,
): bool {
  if (!treeRay.aim(posed.place(mesh, pose).invert(), ray.origin, ray.direction)) return false;
  sheared.aim(treeRay);
  best.triangle = NO_TRIANGLE;
  best.rank = Infinity;
  let maxTime = maxTimeFor(limit, ray);
  for (traversal.start(posed.tree.root); traversal.nearestLeaf(treeRay, maxTime);) {
    const lanes = sheared.mayHit(traversal.leaf);
    if (lanes == 0) continue;
    testTriangles(traversal.leaf, lanes, ray, limit);
    maxTime = maxTimeFor(lesser(best.rank, limit), ray);
  }
  if (best.triangle == NO_TRIANGLE) return false;
  describe(ray, mayBeInverted, hit);
  return true;
}
