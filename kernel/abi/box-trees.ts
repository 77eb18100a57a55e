// Where the runtime writes a box tree's input.
import { BoxTree } from '../broadphase/box-tree';
import { addressOf } from '../memory/pointers';

export function layOutBoxTree(tree: BoxTree, capacity: i32): void {
  tree.layOut(capacity);
}

export function boxesAddress(tree: BoxTree): usize {
  return addressOf(tree.boxes);
}

export function movedBoxesAddress(tree: BoxTree): usize {
  return addressOf(tree.moved);
}
