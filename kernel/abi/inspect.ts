// Reading a tree out, for people to look at. src/runtime/inspect.ts unpacks what is written here.
import { Vec3 } from '../math/vec3';
import { addressOf, Static, Values } from '../memory/pointers';
import { Mesh } from '../bvh/mesh';
import { LEAF_CAPACITY } from '../bvh/leaf';
import { Branch, Hierarchy, Node, Tree } from '../bvh/tree';
import { AabbNode } from '../bvh/nodes/aabb-node';
import { SLAB_COUNT, slabDirection } from '../bvh/nodes/dop-directions';
import { DopNode } from '../bvh/nodes/dop-node';
import { ObbNode } from '../bvh/nodes/obb-node';

const centre = Static.of<Vec3>();
const direction = Static.of<Vec3>();

/** A centre, a radius, and for each slab a direction, a middle and a half-width. */
const record = changetype<Values<f64>>(memory.data(8 * (4 + 5 * SLAB_COUNT), 16));
let recordLength = 0;

export function leafCountOf(tree: Tree): i32 {
  return tree.leafCount;
}

export function leafCapacity(): i32 {
  return LEAF_CAPACITY;
}

/** Where a leaf's triangle indices are. Unused places are negative. */
export function leafTrianglesAddress(tree: Tree, leaf: i32): usize {
  return addressOf(tree.leaves.at(leaf).triangles);
}

/** Lists the branches at a depth and the leaves above it, no more than there are leaves. */
export function listBranches(tree: Tree, depth: i32, out: Values<Branch>): i32 {
  return collect(tree.root, depth, out, 0);
}

function collect(branch: Branch, depth: i32, out: Values<Branch>, count: i32): i32 {
  if (depth == 0 || branch.isLeaf) {
    out.set(count, branch);
    return count + 1;
  }
  const node = branch.child<Node>();
  for (let lanes = node.occupied; lanes != 0; lanes &= lanes - 1) {
    count = collect(node.branch(ctz(lanes)), depth - 1, out, count);
  }
  return count;
}

export function volumeRecordAddress(): usize {
  return addressOf(record);
}

/** Writes a branch's volume to the record, in the mesh's coordinates. Returns the record's length. */
export function recordVolume(mesh: Mesh, tree: Tree, branch: Branch): i32 {
  // A branch points into its node's rows, so its own volume is lane 0 from there.
  changetype<Node>(branch).centres.lane(0).widen(centre);
  centre.addScaled(mesh.centre, centre, mesh.unit);
  recordLength = 0;
  recordVector(centre);
  record.set(recordLength++, <f64>branch.radius * mesh.unit);
  if (tree.kind == Hierarchy.Obb) recordObb(changetype<ObbNode>(branch), mesh);
  else if (tree.kind == Hierarchy.Aabb) recordAabb(changetype<AabbNode>(branch), mesh);
  else if (tree.kind != Hierarchy.Sphere) recordDop(changetype<DopNode>(branch), mesh);
  return recordLength;
}

function recordObb(node: ObbNode, mesh: Mesh): void {
  for (let axis = 0; axis < 3; axis++) {
    node.axes(axis).lane(0).widen(direction);
    recordSlab(direction.dot(centre), firstLane(node.halfExtents.row(axis)) * mesh.unit);
  }
}

function recordAabb(node: AabbNode, mesh: Mesh): void {
  for (let axis = 0; axis < 3; axis++) {
    slabDirection(direction, axis);
    recordSlab(direction.dot(centre), firstLane(node.halfExtents.row(axis)) * mesh.unit);
  }
}

function recordDop(node: DopNode, mesh: Mesh): void {
  for (let slab = 0; slab < SLAB_COUNT; slab++) {
    slabDirection(direction, slab);
    const middle = direction.dot(mesh.centre) + firstLane(node.middles(slab)) * mesh.unit;
    recordSlab(middle, firstLane(node.halves(slab)) * mesh.unit);
  }
}

/** The slab across `direction`. */
function recordSlab(middle: f64, half: f64): void {
  recordVector(direction);
  record.set(recordLength++, middle);
  record.set(recordLength++, half);
}

function recordVector(vector: Vec3): void {
  record.set(recordLength++, vector.x);
  record.set(recordLength++, vector.y);
  record.set(recordLength++, vector.z);
}

function firstLane(row: v128): f64 {
  return <f64>f32x4.extract_lane(row, 0);
}
