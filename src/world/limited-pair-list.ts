import { SolidhitError } from '../math/errors.js';
import { PairList } from './finders/pair-finder.js';

/** 256 MiB of indices. A power of two, like a list's capacity, so the list fills just there. */
const MAX_PAIRS = 2 ** 25;

export class LimitedPairList extends PairList {
  override reserve(more: number): void {
    if (this.count + more > MAX_PAIRS) {
      throw new SolidhitError(
        'LIMIT_EXCEEDED',
        `More than ${MAX_PAIRS} pairs of boxes overlap; ` +
          'check for boxes left at one spot, or pass fewer at a time.',
      );
    }
    super.reserve(more);
  }
}
