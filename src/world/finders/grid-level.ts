import { allocate, grown } from '../../geometry/allocate.js';
import { boxesOverlap, IndexList, PairList } from './pair-finder.js';
import type { PairSink } from './pair-report.js';

/**
 * Cell numbers are clamped to this. Up to it they are off by under 2^-10 of a cell, which the
 * margin covers, so overlapping boxes are never two cells apart.
 */
const FARTHEST_CELL = 2 ** 40;
const MARGIN = 1 + 2 ** -7;

/** A bucket takes no more boxes than this, which keeps the candidates linear in the count. */
const BUCKET_CAPACITY = 24;

const NONE = -1;

/** What became of a box in this frame. */
const ABSENT = 0;
const STAYED = 1;
const ARRIVED = 2;

/** Of the 27 cells around a box, in order of x, y and z, its own. Those after it are "ahead". */
const OWN_CELL = 13;

const cellOf = (position: number): number =>
  Math.floor(Math.max(-FARTHEST_CELL, Math.min(position, FARTHEST_CELL)));

/** A hashed grid of boxes that are no larger than its cells, each in the cell of its centre. */
export class GridLevel {
  /** The boxes to place. `update` leaves those that found room. */
  readonly boxes = new IndexList();
  /** The longest edge that a box may have. */
  capacity = 0;
  private cellEdge = 0;
  /** Three for each box. They wrap at 32 bits, which keeps neighbours next to each other. */
  private cells: Int32Array = new Int32Array(0);
  private states: Uint8Array = new Uint8Array(0);
  private lastStates: Uint8Array = new Uint8Array(0);
  /** Each bucket is a linked list of boxes. */
  private heads: Int32Array = new Int32Array(0);
  private loads: Uint8Array = new Uint8Array(0);
  private links: Int32Array = new Int32Array(0);
  /** The pairs of boxes in the same cell or in neighbouring ones. */
  private readonly candidates = new PairList();
  private areCandidatesWhole = false;

  /** Candidates follow from cell numbers alone, so they outlast a change of size. */
  setCellSize(size: number): void {
    // The first margin admits a box of just this size whose bounds were rounded.
    this.capacity = size * MARGIN;
    this.cellEdge = this.capacity * MARGIN;
  }

  /** Places the boxes, whose indices are below `count`, and adds those without room to `aside`. */
  update(values: Float64Array, count: number, aside: IndexList): void {
    const { boxes, candidates } = this;
    const wereWhole = this.areCandidatesWhole;
    this.areCandidatesWhole = false;
    if (boxes.count === 0) return;
    this.clear(count);
    const arrivals = this.place(values, aside);
    const { states } = this;
    // An arrival must look all round, so with half of them it is no slower to redo all.
    const keepsAny = wereWhole && 2 * arrivals < boxes.count;
    if (!keepsAny) candidates.count = 0;
    else this.dropStaleCandidates();
    for (let k = 0; k < boxes.count; k++) {
      const box = boxes.items[k];
      if (!keepsAny || states[box] === ARRIVED) this.addCandidates(box, keepsAny);
    }
    this.areCandidatesWhole = true;
  }

  pairsWithin(values: Float64Array, sink: PairSink): void {
    if (this.boxes.count === 0) return;
    const { items, count } = this.candidates;
    for (let at = 0; at < 2 * count; at += 2) {
      if (boxesOverlap(values, items[at], items[at + 1])) sink.add(items[at], items[at + 1]);
    }
  }

  /** The pairs of this level's boxes with those of a finer one. */
  pairsWith(values: Float64Array, smaller: IndexList, sink: PairSink): void {
    if (this.boxes.count === 0) return;
    for (let k = 0; k < smaller.count; k++) this.probe(values, smaller.items[k], sink);
  }

  private clear(count: number): void {
    const spare = grown(Uint8Array, this.lastStates, count).fill(ABSENT);
    this.lastStates = grown(Uint8Array, this.states, count);
    this.states = spare;
    this.cells = grown(Int32Array, this.cells, 3 * count);
    this.links = grown(Int32Array, this.links, count);
    const buckets = 2 ** (34 - Math.clz32(this.boxes.count));
    if (this.heads.length < buckets / 2 || this.heads.length > 4 * buckets) {
      const heads = allocate(Int32Array, buckets);
      this.loads = allocate(Uint8Array, buckets);
      this.heads = heads;
    }
    this.heads.fill(NONE);
    this.loads.fill(0);
  }

  /** Cells in a row along z get buckets in a row, which share cache lines. */
  private bucketOf(x: number, y: number, z: number): number {
    const mixed = Math.imul(Math.imul(x, 0x9e3779b1) ^ y, 0x85ebca6b);
    return ((mixed ^ (mixed >>> 15)) + z) & (this.heads.length - 1);
  }

  /** Returns how many boxes are in a cell that they were not in before. */
  private place(values: Float64Array, aside: IndexList): number {
    const { boxes, cells, states, lastStates, heads, loads, links, cellEdge } = this;
    let placed = 0;
    let arrivals = 0;
    for (let k = 0; k < boxes.count; k++) {
      const box = boxes.items[k];
      let hasStayed = lastStates[box] !== ABSENT;
      for (let axis = 0; axis < 3; axis++) {
        const centre = values[6 * box + axis] / 2 + values[6 * box + axis + 3] / 2;
        const cell = cellOf(centre / cellEdge) | 0;
        if (cell !== cells[3 * box + axis]) hasStayed = false;
        cells[3 * box + axis] = cell;
      }
      const bucket = this.bucketOf(cells[3 * box], cells[3 * box + 1], cells[3 * box + 2]);
      if (loads[bucket] === BUCKET_CAPACITY) {
        aside.add(box);
        continue;
      }
      loads[bucket]++;
      links[box] = heads[bucket];
      heads[bucket] = boxes.items[placed++] = box;
      states[box] = hasStayed ? STAYED : ARRIVED;
      if (!hasStayed) arrivals++;
    }
    boxes.count = placed;
    return arrivals;
  }

  private dropStaleCandidates(): void {
    const { candidates, states } = this;
    const { items, count } = candidates;
    let kept = 0;
    for (let at = 0; at < 2 * count; at += 2) {
      const i = (items[2 * kept] = items[at]);
      const j = (items[2 * kept + 1] = items[at + 1]);
      if (j < states.length) kept += states[i] & states[j] & STAYED;
    }
    candidates.count = kept;
  }

  /**
   * A box takes the half of its neighbours that lies ahead, and is taken by the other half. Boxes
   * that stayed do not look, so if there are any, it must also fetch those from behind.
   */
  private addCandidates(box: number, fetchesStayed: boolean): void {
    const { cells, states, heads, links, candidates } = this;
    for (let around = fetchesStayed ? 0 : OWN_CELL; around < 27; around++) {
      const x = (cells[3 * box] + ((around / 9) | 0) - 1) | 0;
      const y = (cells[3 * box + 1] + (((around / 3) | 0) % 3) - 1) | 0;
      const z = (cells[3 * box + 2] + (around % 3) - 1) | 0;
      for (let other = heads[this.bucketOf(x, y, z)]; other !== NONE; other = links[other]) {
        if (!this.isInCell(other, x, y, z)) continue;
        const isAhead = around > OWN_CELL || (around === OWN_CELL && other > box);
        if (isAhead || (fetchesStayed && states[other] === STAYED)) candidates.add(box, other);
      }
    }
  }

  private isInCell(box: number, x: number, y: number, z: number): boolean {
    const { cells } = this;
    return cells[3 * box] === x && cells[3 * box + 1] === y && cells[3 * box + 2] === z;
  }

  /** Whatever overlaps the box has its centre within half a cell of it. */
  private probe(values: Float64Array, box: number, sink: PairSink): void {
    const { heads, links, cellEdge } = this;
    const at = 6 * box;
    const fromY = cellOf(values[at + 1] / cellEdge - 0.5);
    const fromZ = cellOf(values[at + 2] / cellEdge - 0.5);
    const toX = cellOf(values[at + 3] / cellEdge + 0.5);
    const toY = cellOf(values[at + 4] / cellEdge + 0.5);
    const toZ = cellOf(values[at + 5] / cellEdge + 0.5);
    for (let x = cellOf(values[at] / cellEdge - 0.5); x <= toX; x++) {
      for (let y = fromY; y <= toY; y++) {
        for (let z = fromZ; z <= toZ; z++) {
          const bucket = this.bucketOf(x | 0, y | 0, z | 0);
          for (let other = heads[bucket]; other !== NONE; other = links[other]) {
            if (!this.isInCell(other, x | 0, y | 0, z | 0)) continue;
            if (boxesOverlap(values, box, other)) sink.add(box, other);
          }
        }
      }
    }
  }
}
