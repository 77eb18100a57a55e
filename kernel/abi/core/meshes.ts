// Making meshes and their trees, in memory that the runtime provides.
import { Vec3 } from '../../math/vec3';
import { Structs, Values } from '../../memory/pointers';
import { Mesh } from '../../bvh/mesh';
import { MeshShape } from '../../shapes/mesh/mesh-shape';
import { planningBytes, planTree } from '../../bvh/build/partition';
import { piecePlanningBytes, planPieces } from '../../bvh/build/piece-plan';
import { Plan } from '../../bvh/build/plan';
import { Hierarchy, Tree } from '../../bvh/tree';
import { usesDops } from '../../bvh/nodes/dispatch';

export { fitTree, layOutTree, treeBytes } from '../../bvh/build/assemble';
export { Hierarchy, MeshShape };

export function setMeshGeometry(
  mesh: MeshShape,
  vertices: Structs<Vec3>,
  corners: Values<i32>,
  triangleCount: i32,
): void {
  mesh.vertices = vertices;
  mesh.corners = corners;
  mesh.triangleCount = triangleCount;
  mesh.reset();
}

export function setMeshTopology(
  mesh: Mesh,
  shellVertices: Values<i32>,
  shellCount: i32,
  boundary: Values<i32>,
  boundaryEdgeCount: i32,
  solid: bool,
  fillsInverted: bool,
  leaky: bool,
  windings: usize,
  rayLead: i32,
): void {
  mesh.shellVertices = shellVertices;
  mesh.shellCount = shellCount;
  mesh.boundary = boundary;
  mesh.boundaryEdgeCount = boundaryEdgeCount;
  mesh.solid = solid;
  mesh.fillsInverted = fillsInverted;
  mesh.leaky = leaky;
  mesh.windings = windings;
  mesh.rayLead = rayLead;
}

export function setMeshTree(mesh: Mesh, tree: Tree): void {
  mesh.tree = tree;
}

/** In float64, because it may be more than all of memory. */
export function planBytes(mesh: Mesh, kind: Hierarchy): f64 {
  const count = mesh.triangleCount;
  return usesDops(kind) ? piecePlanningBytes(count) : <f64>planningBytes(count);
}

export function planMeshTree(mesh: Mesh, kind: Hierarchy, scratch: usize): Plan {
  return usesDops(kind) ? planPieces(mesh, scratch, kind == Hierarchy.Cd) : planTree(mesh, scratch);
}
