// Searches the surface of a domain, which is not a compound, as polygons.
import { Leaf } from '../../bvh/leaf';
import { PosedMesh } from '../../bvh/posed-mesh';
import { Node } from '../../bvh/tree';
import { next3, Vec3 } from '../../math/vec3';
import { addressOf, Static, Values } from '../../memory/pointers';
import { branchBound } from '../../midphase/bounds';
import { heightAbove } from '../../narrowphase/half-space';
import { Convex, Core } from '../../shapes/convex';
import { PosedShape } from '../../shapes/posed-shape';
import { priorityOf, searchCell } from './branching';
import { Cell, CELL_BYTES } from './cell';
import { Sample, sampleField } from './field';
import { boundWhole } from './parts';
import { searchRevolution } from './revolution';
import { Search, Side } from './search';
import { Traversal } from '../../bvh/traversal';
import { Trait } from '../../shapes/shape';

const polygon = changetype<Cell>(memory.data(CELL_BYTES, 16));
const posed = Static.of<PosedMesh>();
const convex = Static.of<Convex>();
const bound = Static.of<Convex>();
const sample = Static.of<Sample>();
const point = Static.of<Vec3>();
const traversal = Traversal.reserve();
const priorities = changetype<Values<f64>>(memory.data(32, 16));
const ranks = changetype<Values<f32>>(memory.data(16, 16));

/** Priorities are float64 and of either sign, so their ranks stand in for them. */
@unmanaged
class PriorityTest {
  search: Search;

  lowerBounds(node: Node): v128 {
    for (let lane = 0; lane < 4; lane++) {
      const branch = node.branch(lane);
      const isWanted = branch.link != 0 && !this.search.isOver;
      priorities.set(
        lane,
        isWanted ? priorityOf(this.search, branchBound(bound, posed, branch)) : -Infinity,
      );
    }
    for (let lane = 0; lane < 4; lane++) {
      let rank = 0;
      for (let other = 0; other < 4; other++)
        rank += i32(priorities.get(other) > priorities.get(lane));
      ranks.set(lane, priorities.get(lane) == -Infinity ? Infinity : <f32>rank);
    }
    return v128.load(addressOf(ranks));
  }

  sortKeys(ranks: v128): v128 {
    return ranks;
  }
}

const test = Static.of<PriorityTest>();

function searchLeaf(search: Search, leaf: Leaf): void {
  for (let lane = 0; lane < leaf.count; lane++) {
    const corners = polygon.setPolygon(3);
    const triangle = leaf.triangles.get(lane);
    for (let i = 0; i < 3; i++) posed.pose.mapPoint(corners.at(i), posed.mesh.corner(triangle, i));
    searchCell(search, polygon);
  }
}

function searchMesh(search: Search, domain: PosedShape): void {
  test.search = search;
  traversal.start(posed.place(domain.mesh, domain).tree.root);
  while (traversal.nearestLeaf(test, f32.MAX_VALUE) && !search.isOver)
    searchLeaf(search, traversal.leaf);
}

/** The face of `convex`, a box, that is across an axis. */
function searchFace(search: Search, axis: i32, isNegative: bool): void {
  const corners = polygon.setPolygon(4);
  for (let turn = 0; turn < 4; turn++) {
    const around = turn ^ (turn >> 1);
    const id =
      (i32(isNegative) << axis) |
      ((around & 1) << next3(axis)) |
      ((around >> 1) << next3(next3(axis)));
    corners.at(turn).add(convex.vertex(point, id), convex.anchor);
  }
  searchCell(search, polygon);
}

/** Only the square of the plane that the field is over matters, and what lies far beneath it. */
function searchHalfSpace(search: Search): void {
  const isBounded = search.side == Side.Inside && boundWhole(bound, search.field);
  if (!isBounded || bound.isHalfSpace) bound.setPoint(search.origin).reach = search.openReach;
  const reach = bound.reach;
  const normal = convex.normal;
  point.addScaled(bound.anchor, normal, -heightAbove(convex, bound.anchor));
  convex.anchor.addScaled(point, normal, -reach);
  search.offer(convex.anchor, sampleField(search, convex.anchor, sample));
  convex.column(2).cross(convex.column(0).perpendicularTo(normal), normal);
  for (let axis = 0; axis < 3; axis++) convex.column(axis).scale(convex.column(axis), reach);
  convex.finishBox();
  searchFace(search, 1, false);
}

/** A ball, or the hull of two, is in a convex field when they are. Facets would be many. */
function isRoundAndWithin(search: Search): bool {
  if (!convex.isRound || search.side == Side.Inside) return false;
  for (let id = 0; id < convex.vertexCount; id++) {
    const distance = sampleField(
      search,
      convex.vertex(point, id).add(point, convex.anchor),
      sample,
    );
    if (distance + convex.rounding > search.threshold) return false;
  }
  return convex.core == Core.Point || search.field.isConvex;
}

export function searchSurface(search: Search, domain: PosedShape): void {
  if (search.isOver || search.slabs.depthOfShape(domain) <= search.threshold) return;
  if (domain.isMesh) searchMesh(search, domain);
  else if (convex.setShape(domain).isHalfSpace) searchHalfSpace(search);
  else if (isRoundAndWithin(search)) return;
  else if (domain.shape.is(Trait.Rounded | Trait.Ruled)) searchRevolution(search, domain);
  else if (convex.core != Core.Box) unreachable();
  else for (let face = 0; face < 6; face++) searchFace(search, face >> 1, (face & 1) != 0);
}
