// The broad phase's tree, in memory that the runtime provides and writes the boxes to.
import { BoxTree } from '../broadphase/box-tree';

export { BoxTree, boxTreeBytes } from '../broadphase/box-tree';
export {
  endOverlaps,
  nextOverlaps,
  overlaps,
  overlapSteps,
  startOverlaps,
} from '../broadphase/overlaps';
export { updateAllBoxes, updateMovedBoxes } from '../broadphase/update';
export { nextVisited, startVisit, Visit, visitBytes } from '../broadphase/best-first';

export function layOutBoxTree(tree: BoxTree, capacity: i32): void {
  tree.layOut(capacity);
}
