// The first triangle of a mesh that a ray touches, by a nearest-first traversal of any of its trees.
import { NO_TRIANGLE } from '../../bvh/leaf';
import { Mesh } from '../../bvh/mesh';
import { PosedMesh } from '../../bvh/posed-mesh';
import { Affine } from '../../math/affine';
import { Triangle } from '../../math/triangle';
import { SMALLEST_LENGTH, Vec3 } from '../../math/vec3';
import { addressOf, Static } from '../../memory/pointers';
import { Ray, RayHit } from '../ray';
import { RAY_SEARCH_BYTES, RaySearch } from './ray-search';
import { Crossing } from './triangle-ray';
import { locatePoint, Location } from './winding';
import { SIDE_PROBE_NOISES, SIDE_PROBE_RADII } from '../../math/tolerances';

const posed = Static.of<PosedMesh>();
const search = changetype<RaySearch>(memory.data(RAY_SEARCH_BYTES, 16));
const triangle = Static.of<Triangle>();
const offset = Static.of<Vec3>();

/** All that `posed` was derived from. No mesh has a radius of 0. */
const lastPose = Static.of<Affine>();
const lastCentre = Static.of<Vec3>();
let lastRadius: f64 = 0;

/** Rays tend to come in runs at one posed mesh, whose pose is inverted once for all of them. */
export function placeAgain(mesh: Mesh, pose: Affine): PosedMesh {
  if (mesh.radius == lastRadius && mesh.centre.equals(lastCentre) && isLastPose(pose)) {
    posed.mesh = mesh;
    posed.tree = mesh.tree;
    return posed;
  }
  lastPose.copy(pose);
  lastCentre.copy(mesh.centre);
  lastRadius = mesh.radius;
  return posed.place(mesh, lastPose).invert();
}

/** Bit for bit. */
function isLastPose(pose: Affine): bool {
  let changes = i32x4.splat(0);
  for (let at: usize = 0; at < offsetof<Affine>(); at += 16) {
    const row = v128.load(addressOf(pose) + at);
    changes = v128.or(changes, v128.xor(row, v128.load(addressOf(lastPose) + at)));
  }
  return !v128.any_true(changes);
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

/** Completes a hit that has its distance and its triangle, on the mesh that was last placed. */
export function describeHit(ray: Ray, crossing: Crossing, mayBeInverted: bool, hit: RayHit): void {
  hit.isExit = false;
  const point = ray.pointAt(hit.point, hit.distance);
  posed.worldTriangle(triangle, hit.part);
  const normal = hit.normal.subtract(triangle.b, triangle.a);
  const length = normal.cross(normal, offset.subtract(triangle.c, triangle.a)).length();
  if (!(length > SMALLEST_LENGTH)) {
    ray.backward(normal);
    return;
  }
  normal.set(normal.x / length, normal.y / length, normal.z / length);
  // A point is rounded in proportion to the ray's length, but can still be put in the plane.
  if (hit.distance > 0)
    point.addScaled(point, normal, offset.subtract(triangle.a, point).dot(normal));

  if (!posed.mesh.solid) {
    normal.scale(normal, crossing == Crossing.BackToFront ? -1 : 1);
    return;
  }
  let outward = posed.pose.determinant() > 0 ? 1 : -1;
  normal.scale(normal, <f64>outward);
  if (mayBeInverted && facesInvertedSolid(normal)) {
    normal.scale(normal, -1);
    outward = -outward;
  }
  hit.isExit = crossing == outward;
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
  if (!search.begin(placeAgain(mesh, pose), ray, limit)) return false;
  while (search.stack.descend(search, search.maxTime)) {
    const leaf = search.stack.popLeaf();
    const lanes = search.sheared.mayHit(leaf);
    if (lanes != 0) search.confirm(posed, leaf, lanes, ray, limit);
  }
  if (search.triangle == NO_TRIANGLE) return false;
  hit.distance = search.distance;
  hit.part = search.triangle;
  describeHit(ray, search.crossing, mayBeInverted, hit);
  return true;
}
