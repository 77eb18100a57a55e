// A shape can enter a leaky solid through a hole without meeting a triangle. It then crosses the
// hole's mouth, where the winding number is a whole number and a half. This searches the shape for
// such a place by branch and bound, discarding every ball over which the winding number cannot get
// there. No bound holds at a rim, so the search has a resolution, which follows the hole's size.
import { Leaf } from '../bvh/leaf';
import { PosedMesh } from '../bvh/posed-mesh';
import { Traversal } from '../bvh/traversal';
import { Node } from '../bvh/tree';
import { WORLD_ROUNDING } from '../math/bounds';
import { Triangle } from '../math/triangle';
import { greater, lesser, next3, Vec3 } from '../math/vec3';
import { Static, structAt, Structs } from '../memory/pointers';
import { Proximity } from '../narrowphase/proximity';
import { leastGap, NO_CACHE, separate } from '../narrowphase/separation';
import { Convex } from '../shapes/convex';
import { Hull } from '../shapes/hull/hull';
import { MeshShape } from '../shapes/mesh/mesh-shape';
import { RimView } from '../shapes/mesh/rim-view';
import { FIRST_TOLERANCE, mayHoldPartOfBall, meshHolds } from '../shapes/mesh/winding';

/** The resolution is this share of the solid's radius, but within these shares of the hole's. */
const OF_SOLID: f64 = 1.0 / 128;
const LEAST_OF_HOLE: f64 = 1.0 / 32;
const MOST_OF_HOLE: f64 = 1.0 / 2;

/** A volume has many more cells than a surface has pieces, so they stay this much larger. */
const CELL_COARSENESS: f64 = 4;

/** Two halvings shrink a triangle, so this covers one 2^60 times the size of the solid. */
const MOST_HALVINGS = 160;

/** A box along the world's axes, whose own coordinates are its centre. */
@unmanaged
class Cell extends Vec3 {
  private halfX: f64;
  private halfY: f64;
  private halfZ: f64;

  get halves(): Vec3 {
    return structAt<Vec3, Cell>(this, offsetof<Cell>('halfX'));
  }
}

const cells = changetype<Structs<Cell>>(memory.data((MOST_HALVINGS + 1) * offsetof<Cell>(), 8));
const pieces = changetype<Structs<Triangle>>(
  memory.data((MOST_HALVINGS + 1) * offsetof<Triangle>(), 8),
);
const traversal = Traversal.reserve();
const view = Static.of<RimView>();
const centre = Static.of<Vec3>();
const far = Static.of<Vec3>();
const base = Static.of<Vec3>();
const leg = Static.of<Vec3>();
const direction = Static.of<Vec3>();
const probe = Static.of<Convex>();
const hull = Static.of<Convex>();
const nearestPair = Static.of<Proximity>();

let solid = changetype<PosedMesh>(0);
let sample = changetype<Vec3>(0);
/** Whether some cell was too small to split, and could not be discarded. */
let isInDoubt = false;

function ballMissesHull(radius: f64): bool {
  const shape = changetype<MeshShape>(solid.mesh);
  if (!shape.endsAtHull) return false;
  hull.copy(solid.pose);
  hull.finishHull(changetype<Hull>(shape.hull));
  return leastGap(hull, probe.setPoint(centre), radius + solid.noise) == Infinity;
}

function ballMayReachMouth(radius: f64): bool {
  if (!mayHoldPartOfBall(solid, centre, radius) || ballMissesHull(radius)) return false;
  view.set(solid, centre).boundBall(radius);
  if (view.strength < 0.5) return false;
  if (view.change >= 0.5) return true;
  // The fraction of the winding number is the boundary's alone, whichever way the ray goes.
  far.set(0.37, 0.53, 0.76).addScaled(centre, far, solid.radius + centre.taxicab());
  let tolerance = FIRST_TOLERANCE;
  let room: f64;
  do {
    const turns = view.sumTurns(far, tolerance);
    room = 0.5 - abs(turns - nearest(turns)) - view.change;
    tolerance /= 16;
  } while (view.error > abs(room) && view.error > view.change / 4);
  return room <= view.error;
}

/** In world units, about the ball that was last bounded. */
function resolution(): f64 {
  const hole = view.holeRadius;
  const step = greater(OF_SOLID * solid.radius, LEAST_OF_HOLE * hole);
  return lesser(step, MOST_OF_HOLE * hole) + solid.treeNoise * solid.stretch * solid.mesh.unit;
}

function holds(point: Vec3): bool {
  return meshHolds(solid, sample.copy(point));
}

function longestEdge(triangle: Triangle): i32 {
  const ab = triangle.a.squaredDistanceTo(triangle.b);
  const bc = triangle.b.squaredDistanceTo(triangle.c);
  const ca = triangle.c.squaredDistanceTo(triangle.a);
  if (ab >= bc && ab >= ca) return 0;
  return bc >= ca ? 1 : 2;
}

function searchPiece(depth: i32): bool {
  const piece = pieces.at(depth);
  const longest = longestEdge(piece);
  const start = piece.corner(longest);
  const end = piece.corner(next3(longest));
  const apex = piece.corner(next3(next3(longest)));
  centre.lerp(start, end, 0.5);
  const radius = greater(centre.distanceTo(start), centre.distanceTo(apex));
  if (!ballMayReachMouth(radius)) return false;

  if (depth == 0 && (holds(start) || holds(end) || holds(apex))) return true;
  const step = resolution();
  if (radius <= step || depth == MOST_HALVINGS) return holds(centre);

  // Both halves of a sliver would keep its whole length, so it is split as its longest edge.
  const twiceArea = leg.cross(base.subtract(end, start), leg.subtract(apex, start)).length();
  const length = start.distanceTo(end);
  // A width that rounding alone could give is none, however far above the resolution.
  const isSliver = twiceArea <= (step + 4 * WORLD_ROUNDING * length) * length;
  pieces.at(depth + 1).set(start, centre, isSliver ? centre : apex);
  if (searchPiece(depth + 1)) return true;
  pieces.at(depth + 1).set(centre.lerp(start, end, 0.5), end, isSliver ? end : apex);
  return searchPiece(depth + 1);
}

/** Each shell must have a vertex outside the solid. If so, `point` is on the mesh and in the solid. */
export function meshEntersHole(leaky: PosedMesh, other: PosedMesh, point: Vec3): bool {
  solid = leaky;
  sample = point;
  for (traversal.start(other.tree.root); traversal.count > 0;) {
    const branch = traversal.pop();
    other.worldCentre(centre, branch);
    if (!ballMayReachMouth(<f64>branch.radius * other.mesh.unit * other.stretch + other.noise))
      continue;
    if (!branch.isLeaf) {
      traversal.push(branch.child<Node>());
      continue;
    }
    const leaf = branch.child<Leaf>();
    for (let lane = leaf.count - 1; lane >= 0; lane--) {
      other.worldTriangle(pieces.at(0), leaf.triangles.get(lane));
      if (searchPiece(0)) return true;
    }
  }
  return false;
}

/** Searches what a box holds of a convex set. */
function searchCell(convex: Convex, depth: i32): bool {
  const cell = cells.at(depth);
  const reach = cell.halves.length();
  if (!separate(convex, probe.setPoint(cell), reach, 0, NO_CACHE, nearestPair)) return false;
  // The set lies behind the plane through its nearest point, which cuts the box's ball down.
  const gap = nearestPair.distance;
  centre.copy(nearestPair.pointA);
  if (!ballMayReachMouth(sqrt(greater(reach * reach - gap * gap, 0)))) return false;
  if (reach > CELL_COARSENESS * resolution() && depth < MOST_HALVINGS)
    return searchHalves(convex, depth);
  isInDoubt = true;
  return holds(centre);
}

function searchHalves(convex: Convex, depth: i32): bool {
  const cell = cells.at(depth);
  const next = cells.at(depth + 1);
  let axis = i32(cell.halves.y > cell.halves.x);
  if (cell.halves.z > cell.halves.get(axis)) axis = 2;
  const half = cell.halves.get(axis) / 2;
  next.halves.copy(cell.halves).setAxis(axis, half);
  next.copy(cell).setAxis(axis, cell.get(axis) - half);
  if (searchCell(convex, depth + 1)) return true;
  next.setAxis(axis, cell.get(axis) + half);
  return searchCell(convex, depth + 1);
}

/** The part of the set's bounding box that is near the solid. */
function placeFirstCell(convex: Convex): void {
  const cell = cells.at(0);
  for (let axis = 0; axis < 3; axis++) {
    direction.set(0, 0, 0).setAxis(axis, 1);
    const anchor = convex.anchor.get(axis);
    const middle = solid.centre.get(axis);
    const high = lesser(anchor + convex.extentAlong(direction), middle + solid.radius);
    direction.setAxis(axis, -1);
    const low = greater(anchor - convex.extentAlong(direction), middle - solid.radius);
    cell.setAxis(axis, (low + high) / 2);
    cell.halves.setAxis(axis, greater(high - low, 0) / 2);
  }
}

/** A corner or a tip may dip in by less than a cell. */
function holdsExtremePoint(convex: Convex): bool {
  for (let way = 0; way < 27; way++) {
    direction.set(<f64>(way % 3) - 1, <f64>((way / 3) % 3) - 1, <f64>(way / 9) - 1);
    convex.support(centre, direction.normalise(direction));
    if (holds(centre.addScaled(centre, direction, convex.rounding).add(centre, convex.anchor)))
      return true;
  }
  return false;
}

/** As `meshEntersHole`, for a bounded convex set whose anchor is outside the solid. */
export function convexEntersHole(leaky: PosedMesh, convex: Convex, point: Vec3): bool {
  solid = leaky;
  sample = point;
  isInDoubt = false;
  centre.copy(convex.anchor);
  if (convex.reach == 0 || !ballMayReachMouth(convex.reach)) return false;
  placeFirstCell(convex);
  return searchHalves(convex, 0) || (isInDoubt && holdsExtremePoint(convex));
}
