// What the runtime calls. src/runtime/kernel-exports.ts declares the same functions.
export { boxTreeBytes } from './broad/box-tree';
export {
  endOverlaps,
  nextOverlaps,
  overlapsAddress,
  overlapSteps,
  startOverlaps,
} from './broad/overlaps';
export { updateAllBoxes, updateMovedBoxes } from './broad/upkeep';
export { nextVisited, startVisit, visitBytes } from './broad/visit';
export { boxesAddress, layOutBoxTree, movedBoxesAddress } from './exports/box-trees';
export {
  leafCapacity,
  leafCountOf,
  leafTrianglesAddress,
  listBranches,
  recordVolume,
  volumeRecordAddress,
} from './exports/inspect';
export {
  heapStart,
  meshBox,
  meshBytes,
  planBytes,
  planMeshTree,
  setMeshGeometry,
  setMeshTopology,
  setMeshTree,
} from './exports/meshes';
export { foundContactsAddress, shapesContacts, shapesContactsAfterMove } from './exports/contacts';
export { castShapes, castShapesOnceFreed, impactAddress } from './exports/cast';
export { inputAddress, warmStartAddress } from './exports/input';
export {
  meshesIntersect,
  shapeContainsPoint,
  shapesAreWithin,
  shapesDistance,
} from './exports/proximity';
export { shapeCastRay, shapeClosestPoint } from './exports/surface';
export {
  fitTreeAlong,
  leavesArePatches,
  nodeCountOf,
  restorePlan,
  saveTree,
} from './exports/saved-trees';
export {
  compoundBytes,
  hullBytes,
  primitiveBytes,
  setCompoundNode,
  setHull,
  setPrimitive,
} from './exports/shapes';
export { walkBytes } from './shapes/hull';
export {
  advancePairSearch,
  cutOfFoundPair,
  foundPairsAddress,
  pairSearchIsFinished,
  restoreSearchProgress,
  saveSearchProgress,
  searchedMeshIsBuried,
  searchProgressAddress,
  setCounting,
  startPairSearch,
  testCountsAddress,
} from './exports/triangle-pairs';
export { sideOfPoints, turnOfPoints } from './exports/signs';
export { fitTree, layOutTree, treeBytes } from './tree/assemble';
export { setUsesConvexity, swapSplitRule } from './tree/tuning';
export { concavePenetration, convexPenetration } from './exports/penetration';
export { setPolytopeRoom } from './convex/polytope';
export { meshFillsHull } from './depth/convex-mesh';
export { classifyShapes } from './exports/classify';
export {
  beginStep,
  collideCandidates,
  countStepParts,
  finishStep,
  forgetBodyContacts,
  placeBody,
  solveIslands,
} from './exports/dynamics';
