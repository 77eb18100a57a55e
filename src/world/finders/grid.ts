import { listNonEmpty, longestEdge, SizeSample } from './box-survey.js';
import { GridLevel } from './grid-level.js';
import {
  type BoxList,
  IndexList,
  type IndexSet,
  type PairFinder,
  type PairList,
} from './pair-finder.js';
import { PairReport } from './pair-report.js';
import { FEW_BOXES, Sweep } from './sweep.js';

const LEVELS = 4;
const LEVEL_RATIO = 3;

/** Cell sizes stay where dividing by them and scaling them lose no precision. */
const LEAST_CELL = 1e-290;
const LARGEST_CELL = 1e290;

/** The finest cells hold boxes of up to this many times the median size. */
const SIZE_SPREAD = 2;

/** An automatic size gets this much room to spare, and stands until it has the second too much. */
const HEADROOM = 1.05;
const MOST_HEADROOM = 1.4;

/** A given size is doubled until this share of the boxes fits. */
const LEAST_FITTING = 0.1;

/** Hashed grids of a few cell sizes. Each box goes into the finest that it fits. */
export class GridFinder implements PairFinder {
  private readonly levels = Array.from({ length: LEVELS }, () => new GridLevel());
  private cellSize = 0;
  private readonly sizes = new SizeSample();
  private readonly placed = new IndexList();
  private readonly aside = new IndexList();
  private readonly sweep = new Sweep();
  private readonly report = new PairReport();

  constructor(private readonly givenCellSize: number | undefined) {}

  findPairs(boxes: BoxList, moved: IndexSet | null, out: PairList): void {
    if (moved?.count === 0) return;
    const { levels, placed, aside, report } = this;
    const { values, count } = boxes;
    listNonEmpty(boxes, placed);
    this.chooseCellSize(values, placed);
    this.sortIntoLevels(values, placed);
    placed.count = 0;
    report.start(moved, out);
    for (let rank = 0; rank < LEVELS; rank++) {
      const level = levels[rank];
      level.update(values, count, aside);
      level.pairsWithin(values, report);
      level.pairsWith(values, placed, report);
      for (let k = 0; k < level.boxes.count; k++) placed.add(level.boxes.items[k]);
    }
    this.sweep.pairsOfAside(values, aside, placed, report);
  }

  dispose(): void {}

  private chooseCellSize(values: Float64Array, present: IndexList): void {
    const { sizes } = this;
    sizes.take(values, present);
    let size = this.givenCellSize;
    if (size === undefined) {
      // Points overlap only where they coincide, so with nothing else any size will do.
      const needed = sizes.longestUpTo(SIZE_SPREAD * sizes.quantile(0.5)) || 1;
      const stands = needed <= this.cellSize && this.cellSize <= MOST_HEADROOM * needed;
      size = stands ? this.cellSize : HEADROOM * needed;
    } else {
      for (const least = sizes.quantile(LEAST_FITTING) / HEADROOM; size < least;) size *= 2;
    }
    this.cellSize = Math.max(LEAST_CELL, Math.min(size, LARGEST_CELL));
    for (let rank = 0; rank < LEVELS; rank++) {
      this.levels[rank].setCellSize(this.cellSize * LEVEL_RATIO ** rank);
    }
  }

  private sortIntoLevels(values: Float64Array, present: IndexList): void {
    const { levels, aside } = this;
    aside.count = 0;
    for (let rank = 0; rank < LEVELS; rank++) levels[rank].boxes.count = 0;
    for (let k = 0; k < present.count; k++) {
      const box = present.items[k];
      const edge = longestEdge(values, box);
      let rank = 0;
      while (rank < LEVELS && !(edge <= levels[rank].capacity)) rank++;
      (rank < LEVELS ? levels[rank].boxes : aside).add(box);
    }
    // Every smaller box probes a coarse level, which is not worth it for a few.
    for (let rank = LEVELS - 1; rank > 0; rank--) {
      const { boxes } = levels[rank];
      if (aside.count + boxes.count > FEW_BOXES) continue;
      while (boxes.count > 0) aside.add(boxes.items[--boxes.count]);
    }
  }
}
