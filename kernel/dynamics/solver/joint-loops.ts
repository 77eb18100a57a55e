// The rows that close a few loops are solved exactly too, by their Schur complement against the tree
// (Baraff's auxiliary constraints). Passes alone converge too slowly where a loop has light links.
import { greater } from '../../math/vec3';
import { Values } from '../../memory/pointers';
import { Level } from '../body';
import { Joint } from '../joints/joint';
import { JointRow } from '../joints/row';
import { Island } from './island';
import { probedRate, probeTree, solveTree } from './joint-tree';

/** Each costs a solve of the tree to factor, so a net is left to the passes. */
const MOST_LOOP_ROWS = 24;

const joints = changetype<Values<Joint>>(memory.data(4 * MOST_LOOP_ROWS, 4));
const rows = changetype<Values<JointRow>>(memory.data(4 * MOST_LOOP_ROWS, 4));

/** L times D, of the complement's LDL factors. */
const matrix = changetype<Values<f64>>(memory.data(8 * MOST_LOOP_ROWS * MOST_LOOP_ROWS, 8));

function entryAt(i: i32, j: i32): f64 {
  return matrix.get(i * MOST_LOOP_ROWS + j);
}

/** Lists the held rows that the tree leaves out. Returns their number, or 0 if they are too many. */
export function listLoopRows(island: Island): i32 {
  let count = 0;
  for (let i = 0; i < island.jointCount && island.loopCount > 0; i++) {
    const joint = island.joint(i);
    if (joint.isInTree) continue;
    if (count + joint.heldCount > MOST_LOOP_ROWS) return 0;
    for (let j = 0; j < joint.heldCount; j++) {
      joints.set(count, joint);
      rows.set(count++, joint.row(j));
    }
  }
  return count;
}

/** The tree has been factored. */
export function factorLoops(island: Island): void {
  for (let i = 0; i < island.loopRowCount; i++) {
    const row = rows.get(i);
    probeTree(island, joints.get(i), row);
    for (let j = 0; j <= i; j++) {
      let entry = probedRate(island, joints.get(j), rows.get(j));
      for (let k = 0; k < j; k++) entry -= entryAt(i, k) * entryAt(j, k) * rows.get(k).inversePivot;
      matrix.set(i * MOST_LOOP_ROWS + j, entry);
    }
    row.inversePivot = 1 / (greater(entryAt(i, i), 0) + row.compliance);
  }
}

/** The tree has been solved, and is again. */
export function solveLoops(island: Island, level: Level): void {
  const count = island.loopRowCount;
  if (count == 0) return;
  const state = island.state;
  for (let i = 0; i < count; i++) {
    const row = rows.get(i);
    const a = state.body(joints.get(i).a).motion(level);
    const b = state.body(joints.get(i).b).motion(level);
    let shortfall = row.low - row.compliance * row.impulse - row.rate(a, b);
    for (let j = 0; j < i; j++) shortfall -= entryAt(i, j) * rows.get(j).unknown;
    row.unknown = shortfall * row.inversePivot;
  }
  for (let i = count - 1; i >= 0; i--) {
    const row = rows.get(i);
    const a = state.body(joints.get(i).a).motion(level);
    const b = state.body(joints.get(i).b).motion(level);
    for (let j = i + 1; j < count; j++) {
      row.unknown -= entryAt(j, i) * row.inversePivot * rows.get(j).unknown;
    }
    row.impulse += row.unknown;
    row.apply(a, b, row.unknown);
  }
  solveTree(island, level);
}
