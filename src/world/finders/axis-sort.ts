import { isEmptyBox } from './box-survey.js';
import {
  type BoxList,
  IndexList,
  IndexSet,
  type PairFinder,
  type PairList,
} from './pair-finder.js';
import { PairReport } from './pair-report.js';
import { bestAxis, SortedBoxes } from './sweep.js';

/** Sorts intervals along the axis that parts most boxes, starting from the last frame's order. */
export class AxisSortFinder implements PairFinder {
  private readonly sorted = new SortedBoxes();
  private readonly present = new IndexList();
  private readonly listed = new IndexSet();
  private readonly report = new PairReport();
  private axis = 0;

  findPairs(boxes: BoxList, moved: IndexSet | null, out: PairList): void {
    if (moved?.count === 0) return;
    const { present, sorted, report } = this;
    this.listInLastOrder(boxes);
    this.axis = bestAxis(boxes.values, present, present, this.axis);
    sorted.load(boxes.values, present, this.axis);
    report.start(moved, out);
    sorted.pairsWithin(boxes.values, report);
  }

  dispose(): void {}

  private listInLastOrder({ values, count }: BoxList): void {
    const { present, listed } = this;
    const { order } = this.sorted;
    listed.clear();
    for (let k = 0; k < order.count; k++) if (order.items[k] < count) listed.add(order.items[k]);
    for (let box = 0; box < count; box++) listed.add(box);
    present.count = 0;
    for (let k = 0; k < listed.count; k++) {
      if (!isEmptyBox(values, listed.items[k])) present.add(listed.items[k]);
    }
  }
}
