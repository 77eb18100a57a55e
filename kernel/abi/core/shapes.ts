// Filling the records of shapes other than meshes, in memory that the runtime provides.
import { Vec3 } from '../../math/vec3';
import { structsAfter, Values } from '../../memory/pointers';
import { Compound, CompoundNode } from '../../shapes/compound/compound';
import { Hull } from '../../shapes/hull/hull';
import { Primitive, PrimitiveKind, Shape, ShapeKind } from '../../shapes/shape';

export { walkBytes } from '../../shapes/hull/hull';
export { CompoundNode, Hull, Primitive, PrimitiveKind };

export function setPrimitive(shape: Primitive, form: PrimitiveKind, x: f64, y: f64, z: f64): void {
  shape.set(form, x, y, z);
}

/** The vertices follow the record, then the neighbour starts, then the neighbours. `room` has `walkBytes`. */
export function setHull(hull: Hull, vertexCount: i32, surface: Shape, room: usize): void {
  hull.kind = ShapeKind.Hull;
  hull.vertexCount = vertexCount;
  hull.vertices = structsAfter<Vec3, Hull>(hull);
  hull.neighbourStarts = changetype<Values<i32>>(hull.vertices.at(vertexCount));
  hull.neighbours = hull.neighbourStarts.from(vertexCount + 1);
  hull.surface = surface;
  hull.measure();
  hull.prepareWalks(room);
}

export function compoundBytes(nodeCount: i32): usize {
  return offsetof<Compound>() + <usize>nodeCount * offsetof<CompoundNode>();
}

/** Returns the node, for the runtime to write its pose. */
export function setCompoundNode(
  compound: Compound,
  index: i32,
  shape: Shape,
  part: i32,
  left: i32,
  right: i32,
): CompoundNode {
  compound.kind = ShapeKind.Compound;
  compound.nodes = structsAfter<CompoundNode, Compound>(compound);
  const node = compound.nodes.at(index);
  node.shape = shape;
  node.part = part;
  node.left = left;
  node.right = right;
  return node;
}
