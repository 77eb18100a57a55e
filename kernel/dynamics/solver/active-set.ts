// Chooses the rows that the tree solves: those that a joint holds, and its limits and motors for as
// long as they act as if they held too. One that would pull, or pass its force, goes to the passes.
import { clampWithin } from '../../math/vec3';
import { Level } from '../body';
import { Joint } from '../joints/joint';
import { JointRow, RowKind } from '../joints/row';
import { Island } from './island';
import { factorLoops, listLoopRows, solveLoops } from './joint-loops';
import { factorTree, solveTree } from './joint-tree';

/** A motor that starts above this share of its force is taken to be giving all of it. */
const SATURATED: f64 = 0.99;

function isPressed(row: JointRow): bool {
  if (row.kind != RowKind.Limited || !row.isBound) return false;
  return (
    row.low == row.high || (row.impulse != 0 && isFinite(row.impulse > 0 ? row.low : row.high))
  );
}

function sideOf(row: JointRow): f64 {
  if (row.kind != RowKind.Limited || row.lower == row.upper) return 0;
  if (row.low != row.high) return row.impulse;
  return row.value - row.lower < row.upper - row.value ? 1 : -1;
}

function chooseRows(joint: Joint): void {
  let isAtLimit = false;
  // A limit comes after the motor, which it would contradict.
  for (let i = joint.rowCount - 1; i >= 0; i--) {
    const row = joint.row(i);
    const drives = row.kind == RowKind.Driven && abs(row.impulse) < SATURATED * row.mostImpulse;
    const holds = isPressed(row) || (drives && !isAtLimit);
    const acts = row.kind == RowKind.Held || holds;
    row.isInTree = i32(acts && joint.isInTree != 0);
    row.side = sideOf(row);
    if (isPressed(row)) isAtLimit = true;
  }
  joint.listTreeRows();
}

function factor(island: Island): void {
  factorTree(island);
  factorLoops(island);
}

function solve(island: Island, level: Level): void {
  solveTree(island, level);
  solveLoops(island, level);
}

/** The targets and first impulses are set. */
export function chooseActiveRows(island: Island): void {
  for (let i = 0; i < island.jointCount; i++) chooseRows(island.joint(i));
  island.loopRowCount = listLoopRows(island);
  factor(island);
}

/** Brings the impulses back within their bounds. True if any row left the tree for that. */
function releaseRows(island: Island, level: Level): bool {
  let hasReleased = false;
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    for (let j = joint.heldCount; j < joint.rowCount; j++) {
      const row = joint.row(j);
      const isPulling = row.impulse * row.side < 0;
      if (!row.isInTree || !(isPulling || abs(row.impulse) > row.mostImpulse)) continue;
      const impulse = isPulling ? 0 : clampWithin(row.impulse, row.mostImpulse);
      const a = island.state.body(joint.a).motion(level);
      row.apply(a, island.state.body(joint.b).motion(level), impulse - row.impulse);
      row.impulse = impulse;
      row.isInTree = 0;
      joint.listTreeRows();
      hasReleased = true;
    }
  }
  return hasReleased;
}

export function solveActiveRows(island: Island, level: Level): void {
  solve(island, level);
  while (releaseRows(island, level)) {
    factor(island);
    solve(island, level);
  }
}
