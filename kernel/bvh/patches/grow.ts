// Groups a mesh's triangles into convex patches. A patch looks at no more than its own edges, so
// the work for each is bounded.
import { FLOAT64_UNDERFLOW, NORMALS_DOT_ROUNDING } from '../../math/bounds';
import { Vec3 } from '../../math/vec3';
import { Static, Values } from '../../memory/pointers';
import { side } from '../../predicates/orientation';
import { LEAF_CAPACITY, NO_TRIANGLE } from '../leaf';
import { Mesh } from '../mesh';
import { NO_EDGE } from './adjacency';

/** A patch is one leaf, so that two patches are compared in one pass over SIMD rows. */
const PATCH_CAPACITY = LEAF_CAPACITY;

const UNCLAIMED = -2;

/** Unclaimed neighbours of the growing patch that have not been tried. */
const candidates = changetype<Values<i32>>(memory.data(4 * 3 * PATCH_CAPACITY, 4));
let candidateCount = 0;

const middle = Static.of<Vec3>();
const centroid = Static.of<Vec3>();

function findCentroid(out: Vec3, mesh: Mesh, triangle: i32): Vec3 {
  out.add(mesh.corner(triangle, 0), mesh.corner(triangle, 1));
  return out.scale(out.add(out, mesh.corner(triangle, 2)), 1.0 / 3);
}

function addCandidates(links: Values<i32>, twins: Values<i32>, triangle: i32): void {
  for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
    const twin = twins.get(edge);
    if (twin != NO_EDGE && links.get(twin / 3) == UNCLAIMED) {
      candidates.set(candidateCount++, twin / 3);
    }
  }
}

/** Taking the nearest to the patch's middle keeps it compact. */
function takeNearestCandidate(mesh: Mesh): i32 {
  let nearest = 0;
  let least: f64 = Infinity;
  for (let i = 0; i < candidateCount; i++) {
    const distance = middle.squaredDistanceTo(findCentroid(centroid, mesh, candidates.get(i)));
    if (distance >= least) continue;
    least = distance;
    nearest = i;
  }
  const triangle = candidates.get(nearest);
  candidates.set(nearest, candidates.get(--candidateCount));
  return triangle;
}

function mayJoin(links: Values<i32>, mesh: Mesh, first: i32, newcomer: i32): bool {
  for (let member = first; member != NO_TRIANGLE; member = links.get(member)) {
    if (!maySharePatch(mesh, member, newcomer)) return false;
  }
  return true;
}

function growPatch(links: Values<i32>, mesh: Mesh, twins: Values<i32>, first: i32): void {
  links.set(first, NO_TRIANGLE);
  findCentroid(middle, mesh, first);
  candidateCount = 0;
  addCandidates(links, twins, first);
  for (let last = first, size = 1; size < PATCH_CAPACITY && candidateCount > 0;) {
    const newcomer = takeNearestCandidate(mesh);
    // A triangle that borders two members is a candidate twice.
    if (links.get(newcomer) != UNCLAIMED || !mayJoin(links, mesh, first, newcomer)) continue;
    links.set(last, newcomer);
    links.set(newcomer, NO_TRIANGLE);
    last = newcomer;
    middle.lerp(middle, findCentroid(centroid, mesh, newcomer), 1 / <f64>++size);
    addCandidates(links, twins, newcomer);
  }
}

/**
 * Writes each patch's first triangle to `firsts`, and for each triangle the next in its patch, or
 * NO_TRIANGLE, to `links`. Returns how many patches there are.
 */
export function growPatches(
  firsts: Values<i32>,
  links: Values<i32>,
  mesh: Mesh,
  twins: Values<i32>,
): i32 {
  for (let triangle = 0; triangle < mesh.triangleCount; triangle++) links.set(triangle, UNCLAIMED);
  let patchCount = 0;
  for (let triangle = 0; triangle < mesh.triangleCount; triangle++) {
    if (links.get(triangle) != UNCLAIMED) continue;
    firsts.set(patchCount++, triangle);
    growPatch(links, mesh, twins, triangle);
  }
  return patchCount;
}

// Whether two triangles may share a convex patch. A yes is exact; a doubt is a no.

const u = Static.of<Vec3>();
const v = Static.of<Vec3>();
const firstNormal = Static.of<Vec3>();
const firstMagnitudes = Static.of<Vec3>();
const secondNormal = Static.of<Vec3>();
const secondMagnitudes = Static.of<Vec3>();

/** In tree units, so that nothing overflows. `magnitudes` sums each component's two products. */
function findNormal(normal: Vec3, magnitudes: Vec3, mesh: Mesh, triangle: i32): void {
  const a = mesh.corner(triangle, 0);
  u.scale(u.subtract(mesh.corner(triangle, 1), a), mesh.perUnit);
  v.scale(v.subtract(mesh.corner(triangle, 2), a), mesh.perUnit);
  normal.cross(u, v);
  magnitudes.set(
    abs(u.y * v.z) + abs(u.z * v.y),
    abs(u.z * v.x) + abs(u.x * v.z),
    abs(u.x * v.y) + abs(u.y * v.x),
  );
}

/** Never true of a zero-area triangle, whose normal is zero. */
function surelyFaceSameWay(mesh: Mesh, first: i32, second: i32): bool {
  findNormal(firstNormal, firstMagnitudes, mesh, first);
  findNormal(secondNormal, secondMagnitudes, mesh, second);
  const error = NORMALS_DOT_ROUNDING * firstMagnitudes.dot(secondMagnitudes) + FLOAT64_UNDERFLOW;
  return firstNormal.dot(secondNormal) > error;
}

function seesFrontOf(mesh: Mesh, viewer: i32, triangle: i32): bool {
  const a = mesh.corner(triangle, 0);
  const b = mesh.corner(triangle, 1);
  const c = mesh.corner(triangle, 2);
  for (let corner = 0; corner < 3; corner++) {
    if (side(a, b, c, mesh.corner(viewer, corner)) > 0) return true;
  }
  return false;
}

/** The third rule needs no test: with no corner in front of a plane, a triangle cannot cross it. */
export function maySharePatch(mesh: Mesh, first: i32, second: i32): bool {
  return (
    !seesFrontOf(mesh, first, second) &&
    !seesFrontOf(mesh, second, first) &&
    surelyFaceSameWay(mesh, first, second)
  );
}
