// A shell can enter a leaky solid through a hole without meeting a triangle. It then crosses the
// hole's mouth, where the winding number is a whole number and a half. This searches the shell
// for such a place, discarding every ball over which the winding number cannot get there.
// It samples coarsely first, and more finely for as long as its budget lasts.
import { Leaf } from '../bvh/leaf';
import { PosedMesh } from '../bvh/posed-mesh';
import { Traversal } from '../bvh/traversal';
import { Branch, Node } from '../bvh/tree';
import { Triangle } from '../math/triangle';
import { greater, lesser, next3, Vec3 } from '../math/vec3';
import { Static, Structs } from '../memory/pointers';
import { boundaryTurns } from '../shapes/mesh/boundary-angle';
import { meshHolds } from '../shapes/mesh/winding';

/** Sampling steps, as shares of the solid's radius. */
const COARSEST_SAMPLING: f64 = 1.0 / 2;
const FINEST_SAMPLING: f64 = 1.0 / 128;

/** A ball costs a visit to every boundary edge, and about ten more. This is some milliseconds. */
const MOST_EDGE_VISITS = 1 << 17;
const VISITS_PER_BALL = 10;
const FEWEST_BALLS = 64;

/** Two halvings shrink a triangle, so this covers one 2^60 times the size of the solid. */
const MOST_HALVINGS = 160;

const pieces = changetype<Structs<Triangle>>(
  memory.data((MOST_HALVINGS + 1) * offsetof<Triangle>(), 8),
);
const traversal = Traversal.reserve();
const centre = Static.of<Vec3>();
const far = Static.of<Vec3>();
const from = Static.of<Vec3>();
const edge = Static.of<Vec3>();

/** In world units. */
let step: f64 = 0;
let ballsLeft = 0;
let sample = changetype<Vec3>(0);
/** Whether some ball was too small to split, and could not be discarded. */
let needsFinerStep = false;

/** Bounds the change of the winding number over a ball, by the law of Biot and Savart. */
function mostChange(solid: PosedMesh, radius: f64): f64 {
  const mesh = solid.mesh;
  let gradient: f64 = 0;
  for (let i = 0; i < mesh.boundaryEdgeCount; i++) {
    solid.worldVertex(from, mesh.boundary.get(2 * i));
    edge.subtract(solid.worldVertex(edge, mesh.boundary.get(2 * i + 1)), from);
    const length = edge.length();
    if (length == 0) continue;
    from.subtract(centre, from);
    const along = lesser(greater(from.dot(edge) / (length * length), 0), 1);
    const gap = from.addScaled(from, edge, -along).length() - radius;
    if (gap <= 0) return Infinity;
    // No edge pulls harder than the whole line that it lies on.
    gradient += lesser(length / gap, Math.PI) / gap;
  }
  return (gradient * radius) / (4 * Math.PI);
}

function ballMayReachMouth(solid: PosedMesh, radius: f64): bool {
  if (centre.distanceTo(solid.centre) > solid.radius + radius) return false;
  if (ballsLeft-- <= 0) return false;
  const change = mostChange(solid, radius);
  if (change >= 0.5) return true;
  // The fraction of the winding number is the boundary's alone, whichever way the ray goes.
  far.set(0.37, 0.53, 0.76).addScaled(centre, far, solid.radius + centre.taxicab());
  const turns = boundaryTurns(solid, centre, far);
  return abs(turns - nearest(turns)) + change >= 0.5;
}

function longestEdge(triangle: Triangle): i32 {
  const ab = triangle.a.squaredDistanceTo(triangle.b);
  const bc = triangle.b.squaredDistanceTo(triangle.c);
  const ca = triangle.c.squaredDistanceTo(triangle.a);
  if (ab >= bc && ab >= ca) return 0;
  return bc >= ca ? 1 : 2;
}

function holds(solid: PosedMesh, point: Vec3): bool {
  return meshHolds(solid, sample.copy(point));
}

function searchPiece(solid: PosedMesh, depth: i32): bool {
  const piece = pieces.at(depth);
  const longest = longestEdge(piece);
  const start = piece.corner(longest);
  const end = piece.corner(next3(longest));
  const apex = piece.corner(next3(next3(longest)));
  centre.lerp(start, end, 0.5);
  const radius = greater(centre.distanceTo(start), centre.distanceTo(apex));
  if (!ballMayReachMouth(solid, radius)) return false;

  if (depth == 0 && (holds(solid, start) || holds(solid, end) || holds(solid, apex))) return true;
  if (radius <= step || depth == MOST_HALVINGS) {
    needsFinerStep = true;
    return holds(solid, centre);
  }

  // Both halves of a sliver would keep its whole length, so it is split as its longest edge.
  const twiceArea = edge.cross(edge.subtract(end, start), from.subtract(apex, start)).length();
  const isSliver = twiceArea <= step * start.distanceTo(end);
  pieces.at(depth + 1).set(start, centre, isSliver ? centre : apex);
  if (searchPiece(solid, depth + 1)) return true;
  pieces.at(depth + 1).set(centre.lerp(start, end, 0.5), end, isSliver ? end : apex);
  return searchPiece(solid, depth + 1);
}

/** One vertex speaks for a branch that is smaller than a step. */
function holdsVertexOf(solid: PosedMesh, other: PosedMesh, branch: Branch): bool {
  while (!branch.isLeaf) branch = branch.child<Node>().branch(0);
  needsFinerStep = true;
  const triangle = branch.child<Leaf>().triangles.get(0);
  return holds(solid, other.worldTriangle(pieces.at(0), triangle).a);
}

function searchLeaf(solid: PosedMesh, other: PosedMesh, leaf: Leaf): bool {
  for (let lane = leaf.count - 1; lane >= 0; lane--) {
    other.worldTriangle(pieces.at(0), leaf.triangles.get(lane));
    if (searchPiece(solid, 0)) return true;
  }
  return false;
}

function searchMesh(solid: PosedMesh, other: PosedMesh): bool {
  for (traversal.start(other.tree.root); traversal.count > 0;) {
    const branch = traversal.pop();
    const radius = <f64>branch.radius * other.mesh.unit * other.stretch;
    other.worldCentre(centre, branch);
    if (!ballMayReachMouth(solid, radius)) continue;
    if (radius <= step) {
      if (holdsVertexOf(solid, other, branch)) return true;
    } else if (!branch.isLeaf) traversal.push(branch.child<Node>());
    else if (searchLeaf(solid, other, branch.child<Leaf>())) return true;
  }
  return false;
}

/** If so, `point` is on the other mesh and in the solid. */
export function reachesThroughHole(solid: PosedMesh, other: PosedMesh, point: Vec3): bool {
  sample = point;
  ballsLeft = max(
    MOST_EDGE_VISITS / (solid.mesh.boundaryEdgeCount + VISITS_PER_BALL),
    FEWEST_BALLS,
  );
  for (let share = COARSEST_SAMPLING; share >= FINEST_SAMPLING && ballsLeft > 0; share /= 4) {
    step = share * solid.radius + solid.noise;
    needsFinerStep = false;
    if (searchMesh(solid, other)) return true;
    if (!needsFinerStep) break;
  }
  return false;
}
