// What each hierarchy's nodes provide. The algorithms are written once, against these functions;
// within a query the switch always goes the same way, so it costs little.
import { add4, ratio, sub4, Vec3Lane } from '../../math/simd';
import { RelativeFrame } from '../relative-frame';
import { Branch, Hierarchy, Node } from '../tree';
import { TreeRay } from '../tree-ray';
import { AabbNode } from './aabb-node';
import { DOP_NODE_BYTES, DopNode } from './dop-node';
import { ObbNode } from './obb-node';
import { SphereNode } from './sphere-node';

export function nodeBytesOf(kind: Hierarchy): usize {
  if (kind == Hierarchy.Obb) return offsetof<ObbNode>();
  if (kind == Hierarchy.Aabb) return offsetof<AabbNode>();
  return kind == Hierarchy.Sphere ? offsetof<SphereNode>() : DOP_NODE_BYTES;
}

export function usesDops(kind: Hierarchy): bool {
  return kind == Hierarchy.Dop18 || kind == Hierarchy.Cd;
}

/**
 * How far each volume is from a branch of another tree, which `frame` brings here: 0 when they are
 * centred on each other, and over 1 only when they are surely apart.
 */
export function separationsOf(
  kind: Hierarchy,
  node: Node,
  other: Branch,
  frame: RelativeFrame,
): v128 {
  if (kind == Hierarchy.Obb) return changetype<ObbNode>(node).separations(other, frame);
  if (kind == Hierarchy.Aabb) return changetype<AabbNode>(node).separations(other, frame);
  if (kind == Hierarchy.Sphere) return changetype<SphereNode>(node).separations(other, frame);
  return changetype<DopNode>(node).slabSeparations(other, frame);
}

// An 18-DOP starts with its axis-aligned box, which serves for the rest.

/** Likewise from the slab |normal . point - middle| <= half. The normal need not be unit. */
export function separationsFromSlab(
  kind: Hierarchy,
  node: Node,
  normal: Vec3Lane,
  middle: v128,
  half: v128,
): v128 {
  const x = normal.splatX;
  const y = normal.splatY;
  const z = normal.splatZ;
  const radii = inline.always(radiiAlong(kind, node, x, y, z));
  return ratio(sub4(node.centres.dot(x, y, z), middle), add4(radii, half));
}

/** Half of each volume's width along its lane's vector, times the length of that. */
export function radiiAlong(kind: Hierarchy, node: Node, x: v128, y: v128, z: v128): v128 {
  if (kind == Hierarchy.Obb) return changetype<ObbNode>(node).radiiAlong(x, y, z);
  if (kind == Hierarchy.Sphere) return changetype<SphereNode>(node).radiiAlong(x, y, z);
  return changetype<AabbNode>(node).radiiAlong(x, y, z);
}

/** How far along the ray each volume starts, at the earliest; Infinity for a miss. */
export function entryTimesOf(kind: Hierarchy, node: Node, ray: TreeRay): v128 {
  if (kind == Hierarchy.Obb) return changetype<ObbNode>(node).entryTimes(ray);
  if (kind == Hierarchy.Sphere) return changetype<SphereNode>(node).entryTimes(ray);
  return changetype<AabbNode>(node).entryTimes(ray);
}
