// Bodies that contacts and hinges join. Each island is solved, and sleeps, by itself.
import { Static, Structs } from '../memory/pointers';
import { Body } from './body';
import { relaxRows } from './solver/contact-solver';
import { sizeOfPair } from './ccd/paths';
import { Row } from './solver/row';
import { NONE, State } from './state';
import { CONVERGED, SLOP, TOUCH } from './tolerances';
import { MOST_TRACKED_ROWS, startTracking } from './solver/tracking';

/** A solve may relax this many rows in all, so small islands converge and large ones stay quick. */
const WORK = 4096;
const LEAST_PASSES = 1;
const MOST_PASSES = 64;

/** In a busy scene the islands share this many, though a small one keeps a few passes. */
const SHARED_WORK = 8192;
const LEAST_SHARED_PASSES = 3;

/** A hinge counts as this many rows. */
const HINGE_WORK = 4;

function rootOf(state: State, index: i32): i32 {
  let body = state.body(index);
  while (body.parent != index) {
    index = body.parent = state.body(body.parent).parent;
    body = state.body(index);
  }
  return index;
}

/** The lower root wins, so a root is its island's first body. */
function join(state: State, a: i32, b: i32): void {
  if (!state.body(a).isDynamic || !state.body(b).isDynamic) return;
  const rootA = rootOf(state, a);
  const rootB = rootOf(state, b);
  state.body(max(rootA, rootB)).parent = min(rootA, rootB);
}

function ownerOf(state: State, a: i32, b: i32): Body {
  return state.body(rootOf(state, state.body(a).isDynamic ? a : b));
}

/** Lists each island's bodies, pairs and hinges, in order, from its root. */
export function findIslands(state: State): void {
  for (let i = 0; i < state.bodyCount; i++) {
    const body = state.body(i);
    body.parent = i;
    body.next = body.firstPair = body.firstHinge = NONE;
  }
  for (let i = 0; i < state.pairCount; i++) {
    const pair = state.pair(i);
    if (pair.pointCount > 0) join(state, pair.a, pair.b);
  }
  for (let i = 0; i < state.hingeCount; i++) join(state, state.hinge(i).a, state.hinge(i).b);

  for (let i = state.bodyCount - 1; i >= 0; i--) {
    const root = state.body(rootOf(state, i));
    if (root == state.body(i)) continue;
    state.body(i).next = root.next;
    root.next = i;
  }
  for (let i = state.pairCount - 1; i >= 0; i--) {
    const pair = state.pair(i);
    if (pair.pointCount == 0) continue;
    const root = ownerOf(state, pair.a, pair.b);
    pair.next = root.firstPair;
    root.firstPair = i;
  }
  for (let i = state.hingeCount - 1; i >= 0; i--) {
    const hinge = state.hinge(i);
    if (hinge.b == 0) continue;
    const root = ownerOf(state, hinge.a, hinge.b);
    hinge.next = root.firstHinge;
    root.firstHinge = i;
  }
}

/** The island being solved. A pair's rows are side by side. */
@unmanaged
export class Island {
  state: State;
  rows: Structs<Row>;
  rowCount: i32;
  firstBody: i32;
  firstHinge: i32;
  /** The most that a solve may make. */
  passes: i32;
  /** Whether any of its pairs has restitution. */
  isBouncy: bool;
  /** Whether its rows follow the bodies as they turn. */
  isTracked: bool;
  /** Whether the scene is so busy that it has only the least share of passes. */
  isHurried: bool;

  /** Makes a row of each point. `busyPoints` counts those of every island that is awake. */
  open(state: State, root: i32, busyPoints: i32): Island {
    this.state = state;
    this.rows = state.rows;
    this.rowCount = 0;
    this.firstBody = root;
    this.firstHinge = state.body(root).firstHinge;
    this.isBouncy = false;
    for (let i = state.body(root).firstPair; i != NONE; i = state.pair(i).next) this.addRows(i);
    let work = this.rowCount + 1;
    for (let i = this.firstHinge; i != NONE; i = state.hinge(i).next) work += HINGE_WORK;
    const share = max(SHARED_WORK / (busyPoints + 1), LEAST_SHARED_PASSES);
    this.passes = min(min(max(WORK / work, LEAST_PASSES), share), MOST_PASSES);
    this.isHurried = share == LEAST_SHARED_PASSES;
    this.isTracked = this.rowCount <= MOST_TRACKED_ROWS && !this.isHurried;
    for (let i = 0; i < this.rowCount && this.isTracked; i++) startTracking(this.rows.at(i), i);
    return this;
  }

  /** Brings the hinges to a share of the step, which the dynamic bodies have reached. */
  placeHinges(time: f64): void {
    const state = this.state;
    for (let i = this.firstHinge; i != NONE; i = state.hinge(i).next) {
      const hinge = state.hinge(i);
      const a = state.body(hinge.a);
      const b = state.body(hinge.b);
      const driver = a.isDynamic ? b : a;
      if (!driver.isDynamic && driver.hasMoved) driver.moveTo(time);
      hinge.place(a, b);
      if (!driver.isDynamic && driver.hasMoved) driver.moveTo(0);
    }
  }

  /** Solves the hinges and a run of the rows, for forces that act for `time` before a drift. */
  solve(rows: Structs<Row>, count: i32, time: f64, drift: f64, passes: i32): void {
    const state = this.state;
    for (let pass = 0; pass < passes; pass++) {
      let change: f64 = 0;
      for (let i = this.firstHinge; i != NONE; i = state.hinge(i).next) {
        const hinge = state.hinge(i);
        const a = state.body(hinge.a);
        change = max(change, hinge.relax(a, state.body(hinge.b), time, drift, TOUCH));
      }
      change = max(change, relaxRows(rows, count, time));
      if (change * state.duration < CONVERGED) return;
    }
  }

  setForcesAside(): void {
    const state = this.state;
    for (let i = 0; i < this.rowCount; i++) this.rows.at(i).setForceAside();
    for (let i = this.firstHinge; i != NONE; i = state.hinge(i).next)
      state.hinge(i).setForceAside();
  }

  takeForcesBack(): void {
    const state = this.state;
    for (let i = 0; i < this.rowCount; i++) this.rows.at(i).takeForceBack();
    for (let i = this.firstHinge; i != NONE; i = state.hinge(i).next)
      state.hinge(i).takeForceBack();
  }

  clearHingeForces(): void {
    const state = this.state;
    for (let i = this.firstHinge; i != NONE; i = state.hinge(i).next) state.hinge(i).clearForce();
  }

  private addRows(index: i32): void {
    const state = this.state;
    const pair = state.pair(index);
    const a = state.body(pair.a);
    const b = state.body(pair.b);
    const size = sizeOfPair(a, b);
    const friction = sqrt(a.friction * b.friction);
    const restitution = max(a.restitution, b.restitution);
    // What a step of free fall gives; with no forces, a slop in a second.
    const gentle = max(a.pull, b.pull) * state.duration + SLOP * size;
    if (restitution > 0) this.isBouncy = true;
    for (let i = 0; i < pair.pointCount; i++) {
      const row = this.rows.at(this.rowCount++);
      row.place(a, b, state.point(pair, i));
      row.pair = pair;
      row.size = size;
      row.weigh();
      row.friction = friction;
      row.restitution = restitution;
      row.gentle = gentle;
      row.isIncoming = i32(row.startGap > 0 && row.approach > gentle);
    }
  }
}

export const island = Static.of<Island>();
