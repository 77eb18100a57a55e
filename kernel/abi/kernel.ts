// What is in every bundle: making shapes, and the buffers that all queries share.
import { Plan } from '../bvh/build/plan';
import { piecePlanningBytes, planPieces } from '../bvh/build/quick-cd';
import { planningBytes, planTree } from '../bvh/build/sah';
import { Mesh } from '../bvh/mesh';
import { usesDops } from '../bvh/nodes/dispatch';
import { Hierarchy } from '../bvh/tree';
import { Vec3 } from '../math/vec3';
import { Structs } from '../memory/pointers';
import { side, turn } from '../predicates/orientation';
import { MeshShape } from '../shapes/mesh/mesh-shape';
import { Primitive, PrimitiveKind, ShapeKind } from '../shapes/shape';

export { testCounts, TestCounts } from '../bvh/test-counts';
export { WarmStart } from '../narrowphase/warm-start';
export { Numbers, numbers, poses, warmStart } from './core/input';
export { fitTree, layOutTree, treeBytes } from '../bvh/build/assemble';
export { Compound, CompoundNode } from '../shapes/compound/compound';
export { RimKind, RimNode, RimTree } from '../shapes/mesh/rim-tree';
export { Hierarchy, MeshShape, Primitive, PrimitiveKind, ShapeKind };

/** The build puts the kernel's variables here, and the runtime's heap after them. */
export const STATIC_END: usize = __heap_base;

/** Call it whenever the runtime has written the vertices. */
export function resetMesh(mesh: MeshShape): void {
  mesh.reset();
}

/** In float64, because it may be more than all of memory. */
export function planBytes(mesh: Mesh, kind: Hierarchy): f64 {
  const count = mesh.triangleCount;
  return usesDops(kind) ? piecePlanningBytes(count) : <f64>planningBytes(count);
}

export function planMeshTree(mesh: Mesh, kind: Hierarchy, scratch: usize): Plan {
  return usesDops(kind) ? planPieces(mesh, scratch, kind == Hierarchy.Cd) : planTree(mesh, scratch);
}

export function setPrimitive(shape: Primitive, form: PrimitiveKind, x: f64, y: f64, z: f64): void {
  shape.set(form, x, y, z);
}

// The exact signs, for points that the runtime has laid out as float64 triples.

export function sideOfPoints(points: Structs<Vec3>, a: i32, b: i32, c: i32, d: i32): i32 {
  return side(points.at(a), points.at(b), points.at(c), points.at(d));
}

export function turnOfPoints(points: Structs<Vec3>, a: i32, b: i32, c: i32, axis: i32): i32 {
  return turn(points.at(a), points.at(b), points.at(c), axis);
}
