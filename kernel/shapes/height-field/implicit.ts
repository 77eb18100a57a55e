// What a height field does as a compound's node. See `ImplicitTree`.
import { Affine } from '../../math/affine';
import { ORIGIN } from '../../math/vec3';
import { addressOf, Static } from '../../memory/pointers';
import { CompoundNode } from '../compound/compound';
import { Convex } from '../convex';
import { PosedShape } from '../posed-shape';
import { childOf, fieldOf, isPrism, placeNode, rootNode, shortenPrism } from './nodes';
import { SweptBox } from './swept-box';

const box = Static.of<SweptBox>();
const posed = Static.of<PosedShape>();

export function findBelow(
  stored: CompoundNode,
  node: u32,
  side: i32,
  parent: Affine,
  near: Affine,
  margin: f64,
): u32 {
  const field = fieldOf(stored);
  const set = changetype<Convex>(near);
  if (node == 0) node = rootNode(field);
  if (addressOf(set) == 0 || set.isHalfSpace || margin == Infinity) {
    // A field of one triangle has it on both sides.
    node = box.setEverywhere(field).narrow(node);
    return isPrism(node) ? node : box.narrow(childOf(node, side));
  }
  box.set(field, posed.placeNode(parent, stored), set, margin, ORIGIN);
  return box.narrow(childOf(node, side));
}

export function moveToNode(
  stored: CompoundNode,
  node: u32,
  out: Affine,
  near: Affine,
  margin: f64,
): void {
  const placed = changetype<PosedShape>(out);
  placeNode(placed, fieldOf(stored), node);
  if (isPrism(node) && addressOf(near) != 0) shortenPrism(placed, changetype<Convex>(near), margin);
}
