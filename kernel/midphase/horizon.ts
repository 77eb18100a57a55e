import { Static } from '../memory/pointers';

/** How far the searches in this folder look. A visitor may lower it as they go. */
@unmanaged
class Horizon {
  /** In world units. Pairs that are surely further apart are skipped. */
  limit: f64;

  get isClosed(): bool {
    return this.limit < 0;
  }

  /** Whether a pair with this lower bound, Infinity for one already pruned, is still wanted. */
  admits(gap: f64): bool {
    return gap <= this.limit && gap != Infinity;
  }

  /** Ends the search. */
  close(): void {
    this.limit = -1;
  }
}

export const horizon = Static.of<Horizon>();
