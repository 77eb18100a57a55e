// A leaf of large triangles that face different ways, such as two sides of a crate, has a volume
// full of empty space. Its planes prune a fine mesh in there far better than that volume does.
import { Leaf, Triangle4 } from '../../bvh/leaf';
import { separationsFromSlab } from '../../bvh/nodes/dispatch';
import { RelativeFrame } from '../../bvh/relative-frame';
import { Branch, Hierarchy, Node } from '../../bvh/tree';
import { UNDERFLOW_PADDING, VOLUME_PADDING } from '../../math/bounds';
import { abs4, add4, max4, min4, mul4, splat, sub4, Vec3x4, xOf } from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';

const LARGE_LEAF_RATIO: f32 = 3;

const turned = Static.of<Triangle4>();
const normals = Static.of<Vec3x4>();
/** Along each normal, x is the middle of its triangle's span and y is half its width. */
const spans = Static.of<Vec3x4>();
const origin = Static.of<Vec3>();

/** Rounding tilts a normal, so all three corners are projected on it. */
function findSlabs(leaf: Leaf, frame: RelativeFrame): void {
  frame.turnTriangles(turned, leaf);
  turned.findNormals(normals);
  frame.mapPoint(origin, leaf.widenOrigin(origin));
  const a = turned.corner(0).dot(normals.x, normals.y, normals.z);
  const b = turned.corner(1).dot(normals.x, normals.y, normals.z);
  const c = turned.corner(2).dot(normals.x, normals.y, normals.z);
  const low = min4(min4(a, b), c);
  const half = mul4(sub4(max4(max4(a, b), c), low), splat(0.5));
  const level = normals.dot(splat(<f32>origin.x), splat(<f32>origin.y), splat(<f32>origin.z));

  // Padded like any volume, and then scaled as the normal is.
  const magnitude = <f32>origin.taxicab() + leaf.reach * xOf(frame.scale);
  const padding = add4(splat(VOLUME_PADDING * magnitude), frame.slack);
  const length = add4(add4(abs4(normals.x), abs4(normals.y)), abs4(normals.z));
  spans.x = add4(add4(low, half), level);
  spans.y = add4(add4(half, mul4(padding, length)), splat(UNDERFLOW_PADDING));
}

/** Whether `other` is a leaf so much larger than `opened` that its planes are worth testing. */
export function isLargeLeaf(other: Branch, opened: Branch, frame: RelativeFrame): bool {
  return other.size * xOf(frame.scale) < -LARGE_LEAF_RATIO * opened.size;
}

/** Raises a node's separations to how far each volume is from the nearest plane of a leaf. */
export function withPlanesOfLeaf(
  kind: Hierarchy,
  node: Node,
  other: Branch,
  frame: RelativeFrame,
  separations: v128,
): v128 {
  if (!v128.any_true(node.meeting(separations))) return separations;
  const leaf = other.child<Leaf>();
  findSlabs(leaf, frame);
  let least = splat(Infinity);
  for (let lane = leaf.count - 1; lane >= 0; lane--) {
    const span = spans.lane(lane);
    least = min4(
      least,
      separationsFromSlab(kind, node, normals.lane(lane), span.splatX, span.splatY),
    );
  }
  return max4(separations, least);
}
