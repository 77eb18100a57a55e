// A compound's tree. Boxes serve to prune, but the root is the hull of all the children, since
// penetration's way out and the tolerances of contacts and casts are measured on it.
import { CompoundRecord, type Leaf } from '../runtime/compound-record.js';
import type { KernelHull } from '../runtime/kernel-hull.js';
import { buildBoxTree } from './compound-boxes.js';
import { outerPoints } from './compound-outline.js';
import { boundingHull } from './convex-hull.js';

export class CompoundTree {
  readonly record: CompoundRecord;
  /** Points around the compound, or null when it is unbounded. */
  readonly outline: Float64Array | null;
  private readonly hull: KernelHull | null;

  constructor(leaves: readonly Leaf[]) {
    const tree = buildBoxTree(leaves);
    const points = tree.boxes[0] === -Infinity ? null : outerPoints(leaves, tree);
    this.hull = points && leaves.length > 1 ? boundingHull(points) : null;
    try {
      this.outline = this.hull?.outline() ?? points;
      this.record = new CompoundRecord(leaves, tree, this.hull);
    } catch (error) {
      this.hull?.free();
      throw error;
    }
  }

  free(): void {
    this.record.free();
    this.hull?.free();
  }
}
