// What the runtime calls. src/runtime/kernel-exports.ts declares the same functions.
export { boxTreeBytes } from './broadphase/box-tree';
export {
  endOverlaps,
  nextOverlaps,
  overlapsAddress,
  overlapSteps,
  startOverlaps,
} from './broadphase/overlaps';
export { updateAllBoxes, updateMovedBoxes } from './broadphase/upkeep';
export { nextVisited, startVisit, visitBytes } from './broadphase/visit';
export { boxesAddress, layOutBoxTree, movedBoxesAddress } from './abi/box-trees';
export {
  leafCapacity,
  leafCountOf,
  leafTrianglesAddress,
  listBranches,
  recordVolume,
  volumeRecordAddress,
} from './abi/inspect';
export {
  heapStart,
  meshBox,
  meshBytes,
  planBytes,
  planMeshTree,
  setMeshGeometry,
  setMeshTopology,
  setMeshTree,
} from './abi/meshes';
export { foundContactsAddress, shapesContacts, shapesContactsAfterMove } from './abi/contacts';
export { castShapes, castShapesOnceFreed, impactAddress } from './abi/cast';
export { inputAddress, warmStartAddress } from './abi/input';
export {
  meshContainsPoint,
  meshesIntersect,
  meshSurfacesMeet,
  shapeContainsPoint,
  shapesAreWithin,
  shapesDistance,
} from './abi/proximity';
export { shapeCastRay, shapeClosestPoint } from './abi/surface';
export {
  fitTreeAlong,
  leavesArePatches,
  nodeCountOf,
  restorePlan,
  saveTree,
} from './abi/saved-trees';
export {
  compoundBytes,
  hullBytes,
  primitiveBytes,
  setCompoundNode,
  setHull,
  setPrimitive,
} from './abi/shapes';
export { walkBytes } from './shapes/hull/hull';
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
} from './abi/triangle-pairs';
export { sideOfPoints, turnOfPoints } from './abi/signs';
export { fitTree, layOutTree, treeBytes } from './bvh/build/assemble';
export { setUsesConvexity, swapSplitRule } from './bvh/build/tuning';
export { concavePenetration, convexPenetration } from './abi/penetration';
export { setPolytopeRoom } from './narrowphase/epa-polytope';
export { meshFillsHull } from './queries/penetration/convex-mesh';
export { classifyShapes } from './abi/classify';
export {
  beginStep,
  collideCandidates,
  countStepParts,
  finishStep,
  forgetBodyContacts,
  placeBody,
  solveIslands,
} from './abi/dynamics';
