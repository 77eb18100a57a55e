// The broad phase's tree, in memory that the runtime provides and writes the boxes to.

export { BoxTree, boxTreeBytes, layOutBoxTree } from '../broadphase/box-tree';
export { endOverlaps, nextOverlaps, overlaps, startOverlaps } from '../broadphase/overlaps';
export { updateAllBoxes, updateMovedBoxes } from '../broadphase/update';
export { nextVisited, startVisit, Visit, visitBytes } from '../broadphase/best-first';
