/** A byte offset in the kernel's memory. Those from 2 GiB up come back negative. */
export type Address = number;

/** The kernel takes and returns booleans as 0 or 1. */
export type Flag = number;

/** The functions of kernel/index.ts, which are documented there. */
export interface KernelExports {
  sideOfPoints(points: Address, a: number, b: number, c: number, d: number): number;
  turnOfPoints(points: Address, a: number, b: number, c: number, axis: number): number;

  meshBytes(): number;
  setMeshGeometry(mesh: Address, vertices: Address, corners: Address, triangleCount: number): void;
  setMeshTopology(
    mesh: Address,
    shellVertices: Address,
    shellCount: number,
    boundary: Address,
    boundaryEdgeCount: number,
    solid: Flag,
    fillsInverted: Flag,
    leaky: Flag,
    windings: Address,
    rayLead: number,
  ): void;
  setMeshTree(mesh: Address, tree: Address): void;
  meshBox(mesh: Address): Address;
  planBytes(mesh: Address, kind: number): number;
  planMeshTree(mesh: Address, kind: number, scratch: Address): Address;
  treeBytes(plan: Address, kind: number): number;
  layOutTree(tree: Address, plan: Address, kind: number): void;
  fitTree(tree: Address, mesh: Address): void;

  nodeCountOf(tree: Address): number;
  saveTree(tree: Address, order: Address, steps: Address, axes: Address): void;
  restorePlan(order: Address, steps: Address, stepCount: number): Address;
  fitTreeAlong(tree: Address, mesh: Address, axes: Address): void;
  leavesArePatches(tree: Address, mesh: Address): Flag;

  leafCountOf(tree: Address): number;
  leafCapacity(): number;
  leafTrianglesAddress(tree: Address, leaf: number): Address;
  listBranches(tree: Address, depth: number, out: Address): number;
  volumeRecordAddress(): Address;
  recordVolume(mesh: Address, tree: Address, branch: Address): number;

  boxTreeBytes(capacity: number): number;
  layOutBoxTree(tree: Address, capacity: number): void;
  boxesAddress(tree: Address): Address;
  movedBoxesAddress(tree: Address): Address;
  updateAllBoxes(tree: Address, count: number): void;
  updateMovedBoxes(tree: Address, count: number, movedCount: number): void;
  overlapsAddress(): Address;
  startOverlaps(tree: Address, movedCount: number, searchesItself: Flag): void;
  nextOverlaps(tree: Address): number;
  overlapSteps(): number;
  endOverlaps(tree: Address): void;
  visitBytes(capacity: number): number;
  startVisit(tree: Address, visit: Address, isAlong: Flag): void;
  nextVisited(tree: Address, visit: Address): number;

  testCountsAddress(): Address;
  setCounting(isOn: Flag): void;
  swapSplitRule(rule: number): number;
  setUsesConvexity(uses: Flag): void;

  primitiveBytes(): number;
  setPrimitive(shape: Address, kind: number, halfX: number, halfY: number, halfZ: number): void;
  hullBytes(): number;
  walkBytes(vertexCount: number): number;
  setHull(hull: Address, vertexCount: number, surface: Address, room: Address): void;
  compoundBytes(nodeCount: number): number;
  setCompoundNode(
    compound: Address,
    index: number,
    shape: Address,
    part: number,
    left: number,
    right: number,
  ): Address;

  inputAddress(): Address;
  warmStartAddress(): Address;
  meshesIntersect(a: Address, b: Address, isCached: Flag): Flag;
  shapesAreWithin(a: Address, b: Address, isCached: Flag): Flag;
  shapesDistance(a: Address, b: Address, isCached: Flag): Address;
  shapeContainsPoint(shape: Address): Flag;
  meshContainsPoint(mesh: Address): Flag;
  meshSurfacesMeet(a: Address, b: Address): Flag;
  shapeCastRay(shape: Address): Address;
  shapeClosestPoint(shape: Address): Address;

  convexPenetration(a: Address, b: Address, areKnownToMeet: Flag, isCached: Flag): Address;
  concavePenetration(
    a: Address,
    hullA: Address,
    b: Address,
    hullB: Address,
    enough: number,
  ): Address;
  setPolytopeRoom(address: Address, bytes: number): void;
  meshFillsHull(mesh: Address, hull: Address, tolerance: number): Flag;
  classifyShapes(a: Address, b: Address): Address;
  shapesContacts(a: Address, b: Address): number;
  shapesContactsAfterMove(a: Address, b: Address, move: Address): number;
  foundContactsAddress(): Address;
  castShapes(a: Address, b: Address): number;
  castShapesOnceFreed(a: Address, b: Address): number;
  impactAddress(): Address;

  placeBody(state: Address, slot: number): void;
  forgetBodyContacts(state: Address, slot: number): void;
  beginStep(state: Address): Flag;
  countStepParts(state: Address): number;
  collideCandidates(state: Address, move: Address): number;
  solveIslands(state: Address): Flag;
  finishStep(state: Address): void;

  foundPairsAddress(): Address;
  startPairSearch(a: Address, b: Address): Flag;
  advancePairSearch(wanted: number, steps: number): number;
  pairSearchIsFinished(): Flag;
  searchedMeshIsBuried(): Flag;
  searchProgressAddress(): Address;
  saveSearchProgress(): number;
  restoreSearchProgress(length: number): void;
  cutOfFoundPair(index: number): Address;
}
