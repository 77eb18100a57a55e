// A binary space partition of two solids, which is never stored. A convex cell is split until one
// solid has none of it or both have all of it. Rounding can only misjudge a cell that is itself as
// thin as rounding, so the sum is continuous in the input, and flush faces are no special case.
import type { Cell } from './cell.js';
import type { Piece, Workspace } from './piece.js';
import type { Plane } from './plane.js';
import { planeBetween, RoundPiece } from './round-piece.js';
import { Tally } from './tally.js';
import { Walls } from './walls.js';

/** The pieces of a solid that may hold some of a cell. Null if the solid fills it. */
type Union = readonly Piece[] | null;

interface Task {
  cell: Cell;
  a: Union;
  b: Union;
}

function unionWithin(union: Union, cell: Cell, space: Workspace): Union {
  if (union === null) return null;
  const left: Piece[] = [];
  for (const piece of union) {
    const found = piece.within(cell, space);
    if (found === true) return null;
    if (found) left.push(found);
  }
  return left;
}

function splitUnion(union: Union, plane: Plane, space: Workspace): [Union, Union] {
  if (union === null) return [null, null];
  const behind: Piece[] = [];
  const inFront: Piece[] = [];
  for (const piece of union) {
    const halves = piece.split(plane, space);
    if (halves[0]) behind.push(halves[0]);
    if (halves[1]) inFront.push(halves[1]);
  }
  return [behind, inFront];
}

/** Of those that weigh the same, one from anywhere in the list, lest sorted pieces be peeled off singly. */
function lightestOf(union: Union, turn: number): Piece | null {
  if (union === null) return null;
  const start = Math.floor(((turn * Math.SQRT2) % 1) * union.length);
  let lightest = union[start];
  for (const piece of union) if (piece.weight < lightest.weight) lightest = piece;
  return lightest;
}

function chooseDivider({ cell, a, b }: Task, space: Workspace, turn: number): Plane {
  const ofA = lightestOf(a, turn);
  const ofB = lightestOf(b, turn);
  const isA = ofB === null || (ofA !== null && ofA.weight <= ofB.weight);
  const piece = (isA ? ofA : ofB) as Piece;
  const union = (isA ? a : b) as readonly Piece[];
  if (piece instanceof RoundPiece && union.length > 1) {
    const other = union[(union.indexOf(piece) + (union.length >> 1)) % union.length];
    const between = other instanceof RoundPiece && planeBetween(piece.round, other.round);
    if (between) return between;
  }
  return piece.divider(cell, space, isA ? ofB : ofA);
}

/** Sides that lie over one another bound the union only once. */
function addDoubts(tally: Tally, union: Union): void {
  if (union === null) return;
  let most = 0;
  for (const piece of union) {
    if (!(piece instanceof Walls && piece.doubt > 0)) continue;
    most = Math.max(most, piece.doubt);
    tally.flats++;
  }
  tally.doubt += most;
}

const isConvex = (union: Union): union is readonly [Walls] | null =>
  union === null || (union.length === 1 && union[0] instanceof Walls);

/** What two unions of pieces share within a cell. */
export function partition(first: Task, space: Workspace): Tally {
  const tally = new Tally();
  const tasks = [first];
  for (let task = tasks.pop(), turn = 0; task; task = tasks.pop()) {
    const { cell } = task;
    const a = (task.a = unionWithin(task.a, cell, space));
    if (a?.length === 0) continue;
    const b = (task.b = unionWithin(task.b, cell, space));
    if (b?.length === 0) continue;
    const rest = a ?? b;
    if (rest === null) {
      tally.addCell(cell);
      continue;
    }
    const only = rest[0];
    if (!(a && b) && rest.length === 1 && only instanceof RoundPiece && only.isWhole) {
      tally.addRound(only.round);
      continue;
    }
    addDoubts(tally, a);
    addDoubts(tally, b);
    if (isConvex(a) && isConvex(b)) {
      let shared: Cell | null = cell;
      if (a) shared = a[0].clip(shared, space.slack);
      if (b) shared = b[0].clip(shared, space.slack);
      if (shared) tally.addCell(shared);
      continue;
    }

    const plane = chooseDivider(task, space, ++turn);
    const halvesA = splitUnion(a, plane, space);
    const halvesB = splitUnion(b, plane, space);
    for (let half = 0; half < 2; half++) {
      if (halvesA[half]?.length === 0 || halvesB[half]?.length === 0) continue;
      const part = cell.part(plane, 2 * half - 1, space.slack);
      if (part) tasks.push({ cell: part, a: halvesA[half], b: halvesB[half] });
    }
  }
  return tally;
}
