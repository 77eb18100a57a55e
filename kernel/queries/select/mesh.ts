// The triangles of a mesh that a region takes. Each level drops the tests that its volume has passed.
import { Leaf, LEAF_CAPACITY } from '../../bvh/leaf';
import { Mesh } from '../../bvh/mesh';
import { mapTriangle } from '../../bvh/posed-mesh';
import { Node } from '../../bvh/tree';
import { Affine } from '../../math/affine';
import { lanesWhere } from '../../math/simd';
import { Triangle } from '../../math/triangle';
import { addressOf, Static } from '../../memory/pointers';
import { keep, touch } from '../../memory/prefetch';
import { judgeLeaf, judgeVolumes, placeFilter } from './filter';
import { LeafOrder } from './leaf-order';
import { FORM_BIT, OUTSIDE, Region } from './region';
import { Goal, Tally } from './tally';
import { takesTriangle } from './triangle';

const corners = Static.of<Triangle>();

/** Makes their cache misses overlap. No node is smaller than what `touch` reads. */
function fetchChildren(node: Node, lanes: i32): void {
  let touched = 0;
  for (; lanes != 0; lanes &= lanes - 1) touched ^= touch(node.branch(ctz(lanes)).child<Node>());
  keep(touched);
}

/** Likewise for the vertices of a leaf's triangles. */
function fetchCorners(mesh: Mesh, leaf: Leaf, lanes: i32): void {
  const vertexBytes: usize = mesh.isFloat32 ? 12 : 24;
  let touched = 0;
  for (; lanes != 0; lanes &= lanes - 1) {
    const vertices = mesh.corners.from(3 * leaf.triangles.get(ctz(lanes)));
    for (let i = 0; i < 3; i++)
      touched ^= load<i32>(mesh.coordinates + vertexBytes * <usize>vertices.get(i));
  }
  keep(touched);
}

@unmanaged
class MeshSearch {
  region: Region;
  mesh: Mesh;
  order: LeafOrder;
  pose: Affine;
  tally: Tally;

  open(node: Node, tests: i32): void {
    let verdicts = judgeVolumes(this.mesh.tree.kind, node, tests);
    if ((lanesWhere(verdicts) & node.occupied) != 0) this.tally.note(false);
    fetchChildren(node, lanesWhere(i32x4.gt_s(verdicts, i32x4.splat(0))));
    for (let lane = 0; lane < 4 && !this.tally.isOver; lane++) {
      const open = i32x4.extract_lane(verdicts, 0);
      verdicts = v128.shuffle<i32>(verdicts, verdicts, 1, 2, 3, 0);
      if (open == OUTSIDE) continue;
      const branch = node.branch(lane);
      if (open == 0) this.takeAll(node, lane);
      else if (branch.isLeaf) this.testLeaf(branch.child<Leaf>(), open);
      else this.open(branch.child<Node>(), open);
    }
  }

  private testLeaf(leaf: Leaf, tests: i32): void {
    const sure = tests == FORM_BIT ? 0 : judgeLeaf(leaf, tests);
    const occupied = leaf.occupied;
    let taken = occupied & sure;
    const unsure = occupied & ~(sure | (sure >> 4));
    if (unsure != 0) fetchCorners(this.mesh, leaf, unsure);
    for (let lanes = unsure; lanes != 0; lanes &= lanes - 1) {
      mapTriangle(corners, this.pose, this.mesh, leaf.triangles.get(ctz(lanes)));
      if (takesTriangle(this.region, corners, tests)) taken |= lanes & -lanes;
    }
    const tally = this.tally;
    if (tally.goal != Goal.List) {
      if (taken != 0) tally.note(true);
      if (taken != occupied) tally.note(false);
      return;
    }
    // Each is written, and then kept or not, so that no jump depends on the outcome.
    let count = tally.count;
    for (let lane = 0; lane < LEAF_CAPACITY; lane++) {
      tally.triangles.set(count, leaf.triangles.get(lane));
      count += (taken >> lane) & 1;
    }
    tally.count = count;
  }

  private takeAll(node: Node, lane: i32): void {
    const tally = this.tally;
    if (tally.goal != Goal.List) return tally.note(true);
    const starts = this.order.startsOf(node);
    const length = starts.get(lane + 1) - starts.get(lane);
    const from = this.order.triangles.from(starts.get(lane));
    const to = tally.triangles.from(tally.count);
    for (let i = 0; i < length; i += 4)
      v128.store(addressOf(to.from(i)), v128.load(addressOf(from.from(i))));
    tally.count += length;
  }
}

const search = Static.of<MeshSearch>();

/** The mesh may have any tree readied, whose order only a list needs. */
export function searchMesh(
  region: Region,
  mesh: Mesh,
  order: LeafOrder,
  pose: Affine,
  tally: Tally,
): void {
  search.region = region;
  search.mesh = mesh;
  search.order = order;
  search.pose = pose;
  search.tally = tally;
  placeFilter(region, pose, mesh.centre, mesh.unit);
  search.open(mesh.tree.rootNode, region.allTests);
}
