import { BoxTree } from './box-tree.js';
import { KdTreeRule } from './kd-tree.js';
import type { BoxList, IndexSet, PairFinder, PairList } from './pair-finder.js';
import { SpaceTreeFinder } from './space-tree.js';

/** The default broad phase: a box tree searched against itself, or for each box that moved. */
export class BvhFinder extends BoxTree implements PairFinder {
  /** For scenes beyond float32's range or resolution. It keeps nothing between frames. */
  private fallback: PairFinder | null = null;

  findPairs(boxes: BoxList, moved: IndexSet | null, out: PairList): void {
    this.sync(boxes, moved);
    if (this.body.listPairs(moved, out)) return;
    out.clear();
    (this.fallback ??= new SpaceTreeFinder(new KdTreeRule())).findPairs(boxes, moved, out);
  }

  override dispose(): void {
    super.dispose();
    this.fallback = null;
  }
}
