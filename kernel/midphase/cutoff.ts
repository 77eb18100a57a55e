import { Static } from '../memory/pointers';

/** How far the searches in this folder look. A visitor may lower it as they go. */
@unmanaged
class Cutoff {
  /** In world units. Pairs that are surely further apart are skipped. */
  distance: f64;

  get isStopped(): bool {
    return this.distance < 0;
  }

  /** Whether a pair with this lower bound, Infinity for one already pruned, is still wanted. */
  admits(gap: f64): bool {
    return gap <= this.distance && gap != Infinity;
  }

  stop(): void {
    this.distance = -1;
  }
}

export const cutoff = Static.of<Cutoff>();
