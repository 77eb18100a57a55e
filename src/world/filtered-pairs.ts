import { SolidhitError } from '../math/errors.js';
import { PairList } from './finders/pair-finder.js';

/** A large scene may always have this many pairs for each object. */
const PAIRS_PER_OBJECT = 16;

/** A pair that the filter rejects costs no memory and little time, so more of those are allowed. */
const OVERLAPS_PER_PAIR = 32;

/** A shorter list is not filtered until it is complete. */
const LEAST_FILTERED = 2 ** 18;

/**
 * Takes a broad phase's pairs, and refuses more than can be kept. A long list is filtered as it
 * grows, so that objects which ignore each other may share a place.
 */
export class FilteredPairs extends PairList {
  private limit = 0;
  /** So many at the front have passed the filter. */
  private passed = 0;
  private rejected = 0;

  constructor(
    private readonly leastLimit: number,
    private readonly objects: 'colliders' | 'bodies',
    private readonly passes: (i: number, j: number) => boolean,
  ) {
    super();
  }

  start(objectCount: number): void {
    this.limit = Math.max(this.leastLimit, PAIRS_PER_OBJECT * objectCount);
    this.clear();
  }

  override clear(): void {
    this.count = this.passed = this.rejected = 0;
  }

  override reserve(more: number): void {
    if (2 * (this.count + more) <= this.items.length) return;
    if (this.count >= LEAST_FILTERED) this.filter();
    super.reserve(more);
  }

  filter(): void {
    const { items, count, passes } = this;
    let kept = this.passed;
    for (let i = kept; i < count; i++) {
      if (!passes(items[2 * i], items[2 * i + 1])) continue;
      items[2 * kept] = items[2 * i];
      items[2 * kept++ + 1] = items[2 * i + 1];
    }
    this.rejected += count - kept;
    this.count = this.passed = kept;
    this.checkCount(kept);
    const mostRejected = OVERLAPS_PER_PAIR * this.limit;
    if (this.rejected > mostRejected) throw this.tooMany(mostRejected, 'ignore each other');
  }

  checkCount(pairCount: number): void {
    if (pairCount > this.limit) throw this.tooMany(this.limit, 'may collide');
  }

  private tooMany(limit: number, kind: string): SolidhitError {
    return new SolidhitError(
      'LIMIT_EXCEEDED',
      `More than ${limit} pairs of ${this.objects} that ${kind} have overlapping boxes; check for ` +
        `${this.objects} left at one spot, then move or remove them and try again.`,
    );
  }
}
