// The first triangle of a mesh that a ray touches, by a nearest-first descent of any of its trees.
import { RATIO_ACCURACY } from '../../predicates/orientation';
import { Affine } from '../../math/affine';
import { lanesWhere, splat } from '../../math/simd';
import { Triangle } from '../../math/triangle';
import { lesser, SMALLEST_LENGTH, Vec3 } from '../../math/vec3';
import { addressOf, Static, Values } from '../../memory/pointers';
import { Mesh } from '../../bvh/mesh';
import { PosedMesh } from '../../bvh/posed-mesh';
import { isHeldInverted, meshHolds } from './winding';
import { branchesOf, sortKeys } from '../../bvh/lane-order';
import { Leaf, NO_TRIANGLE } from '../../bvh/leaf';
import { Branch, Hierarchy, MAX_DEPTH, Node } from '../../bvh/tree';
import { TreeRay } from '../../bvh/tree-ray';
import { AabbNode } from '../../bvh/nodes/aabb-node';
import { entryTimesOf } from '../../bvh/nodes/dispatch';
import { LeafShadow } from './ray-filter';
import { Ray, RayHit } from '../ray';
import { passage, timeToTriangle } from './triangle-ray';

/** Where a ray meets one triangle edge-on and pierces another, the second has the better normal. */
const EDGE_ON_HANDICAP: f64 = 1 + 4 * RATIO_ACCURACY;

/** How far in front of a triangle, in radii and in rounding steps, to ask which side is solid. */
const PROBE_RADII: f64 = 1e-9;
const PROBE_NOISES: f64 = 4;

/** Each level leaves three waiting, and a push writes four. */
const STACK_BYTES = 4 * (3 * (MAX_DEPTH + 2) + 4);

const waiting = changetype<Values<Branch>>(memory.data(STACK_BYTES, 16));
const entryTimes = changetype<Values<f32>>(memory.data(STACK_BYTES, 16));
const unusedWord = memory.data(4, 4);

const posed = Static.of<PosedMesh>();
const treeRay = Static.of<TreeRay>();
const shadow = Static.of<LeafShadow>();
const triangle = Static.of<Triangle>();
const offset = Static.of<Vec3>();

/** The best hit so far. Ties go to the lower index, so that every tree gives the same answer. */
let bestTriangle = NO_TRIANGLE;
let bestPassage = 0;
let bestDistance: f64 = 0;
let bestRank: f64 = 0;

/** Returns the time in the tree past which nothing can be better. */
function testTriangles(leaf: Leaf, lanes: i32, ray: Ray, limit: f64): f32 {
  for (; lanes != 0; lanes &= lanes - 1) {
    const index = leaf.triangles.get(ctz(lanes));
    const distance = timeToTriangle(posed.worldTriangle(triangle, index), ray) * ray.speed;
    if (distance < 0 || distance > limit) continue;
    const rank = passage == 0 ? distance * EDGE_ON_HANDICAP + f64.MIN_VALUE : distance;
    if (rank > bestRank || (rank == bestRank && index > bestTriangle)) continue;
    bestTriangle = index;
    bestPassage = passage;
    bestDistance = distance;
    bestRank = rank;
  }
  return horizonAt(lesser(bestRank, limit), ray);
}

/** A distance may be a little short of the true one, by which the boxes are placed. */
function horizonAt(distance: f64, ray: Ray): f32 {
  return treeRay.timeOf((distance * EDGE_ON_HANDICAP) / ray.speed);
}

/** A word from each cache line of a node, or of a leaf's start. An empty lane reads its own node. */
function sampleChild(node: Node, lane: i32): i32 {
  const child = node.branch(lane).child<usize>();
  return load<i32>(child) ^ load<i32>(child, 64) ^ load<i32>(child, offsetof<AabbNode>('halfZ'));
}

/**
 * A ray mostly waits for memory. WebAssembly cannot prefetch, so the children are read while their
 * boxes are tested, and the result is stored to keep the reads. On large meshes that saves a seventh.
 */
function prefetchChildren(node: Node): void {
  const firstTwo = sampleChild(node, 0) ^ sampleChild(node, 1);
  store<i32>(unusedWord, firstTwo ^ sampleChild(node, 2) ^ sampleChild(node, 3));
}

function descend(ray: Ray, limit: f64): void {
  const kind = posed.tree.kind;
  let horizon = horizonAt(limit, ray);
  let count = 0;
  let branch = posed.tree.root;
  for (;;) {
    if (branch.isLeaf) {
      const leaf = branch.child<Leaf>();
      const lanes = shadow.mayHit(leaf);
      if (lanes != 0) horizon = testTriangles(leaf, lanes, ray, limit);
    } else {
      const node = branch.child<AabbNode>();
      let times: v128;
      if (kind == Hierarchy.Aabb) {
        prefetchChildren(node);
        times = treeRay.enterBoxes(node.centres, node.halfX, node.halfY, node.halfZ);
      } else times = entryTimesOf(kind, node, treeRay);
      const entered = v128.and(node.inUse, f32x4.le(times, splat(horizon)));
      const lanes = lanesWhere(entered);
      if (lanes != 0) {
        if ((lanes & (lanes - 1)) == 0) branch = node.branch(ctz(lanes));
        else {
          push(node, sortKeys(times, entered), count);
          count += popcnt(lanes) - 1;
          branch = waiting.get(count);
        }
        continue;
      }
    }
    do if (--count < 0) return;
    while (entryTimes.get(count) > horizon);
    branch = waiting.get(count);
  }
}

function push(node: Node, sortedTimes: v128, count: i32): void {
  v128.store(addressOf(waiting.from(count)), branchesOf(node, sortedTimes));
  v128.store(addressOf(entryTimes.from(count)), sortedTimes);
}

/** Whether the side of `triangle` that this unit normal points to is within an inverted shell. */
function facesInvertedSolid(normal: Vec3): bool {
  offset.lerp(offset.lerp(triangle.a, triangle.b, 0.5), triangle.c, 1.0 / 3.0);
  offset.addScaled(offset, normal, PROBE_RADII * posed.radius + PROBE_NOISES * posed.noise);
  return meshHolds(posed, offset) && isHeldInverted;
}

function describe(ray: Ray, mayBeInverted: bool, hit: RayHit): void {
  hit.distance = bestDistance;
  hit.part = bestTriangle;
  hit.isExit = false;
  const point = ray.pointAt(hit.point, bestDistance);
  posed.worldTriangle(triangle, bestTriangle);
  const normal = hit.normal.subtract(triangle.b, triangle.a);
  const length = normal.cross(normal, offset.subtract(triangle.c, triangle.a)).length();
  if (!(length > SMALLEST_LENGTH)) {
    ray.backward(normal);
    return;
  }
  normal.set(normal.x / length, normal.y / length, normal.z / length);
  // A point is rounded in proportion to the ray's length, but can still be put in the plane.
  if (bestDistance > 0)
    point.addScaled(point, normal, offset.subtract(triangle.a, point).dot(normal));

  if (!posed.mesh.solid) {
    normal.scale(normal, bestPassage > 0 ? -1 : 1);
    return;
  }
  let outward = posed.pose.determinant() > 0 ? 1 : -1;
  normal.scale(normal, <f64>outward);
  if (mayBeInverted && facesInvertedSolid(normal)) {
    normal.scale(normal, -1);
    outward = -outward;
  }
  hit.isExit = bestPassage == outward;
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
  shadow.aim(treeRay);
  bestTriangle = NO_TRIANGLE;
  bestRank = Infinity;
  descend(ray, limit);
  if (bestTriangle == NO_TRIANGLE) return false;
  describe(ray, mayBeInverted, hit);
  return true;
}
