// The traversal of any two hierarchies together, least bound first, for bounds that are found one at
// a time in float64: those of a compound's nodes, or of volumes that move.
import { DISTANCE_ROUNDING } from '../math/bounds';
import { addressOf } from '../memory/pointers';
import { PairQueue } from './pair-queue';

/** A node of a hierarchy, in a stack that the caller owns. */
export interface Subtree<Self> {
  readonly isLeaf: bool;
  /** Its radius. The larger of a pair is opened. */
  readonly reach: f64;
  /** Of the distance or time to the subtree that it is paired with. */
  lowerBound: f64;
  /** The stack's next entry. */
  readonly next: Self;
}

export interface BoundedSearch<Part> {
  /** Writes the children of A or of B from `out` on, with their bounds. Returns how many. */
  open(a: Part, b: Part, opensA: bool, out: Part): i32;
  /** Whether a pair with this bound is still wanted. Never so for Infinity. */
  admits(lowerBound: f64): bool;
  visitLeaves(a: Part, b: Part): void;
}

const MOST_CHILDREN = 4;

function isOpenedFirst<Part extends Subtree<Part>>(a: Part, b: Part): bool {
  return b.isLeaf || (!a.isLeaf && a.reach >= b.reach);
}

/** Depth first. `free` is the stack's first unused entry. */
export function branchAndBound<Part extends Subtree<Part>, Search extends BoundedSearch<Part>>(
  search: Search,
  a: Part,
  b: Part,
  free: Part,
): void {
  if (a.isLeaf && b.isLeaf) return search.visitLeaves(a, b);
  const opensA = isOpenedFirst<Part>(a, b);
  const count = search.open(a, b, opensA, free);
  for (let turn = 0; turn < count; turn++) {
    let best = free;
    let end = free.next;
    for (let i = 1; i < count; i++, end = end.next)
      if (end.lowerBound < best.lowerBound) best = end;
    if (!search.admits(best.lowerBound)) return;
    branchAndBound<Part, Search>(search, opensA ? best : a, opensA ? b : best, end);
    best.lowerBound = Infinity;
  }
}

/**
 * Best first, which opens no pair beyond the answer. A child's bound must be at least its pair's, and
 * not negative. Children are kept from `free` on, and past `last` the search goes on depth first.
 */
export function searchBestFirst<Part extends Subtree<Part>, Search extends BoundedSearch<Part>>(
  search: Search,
  a: Part,
  b: Part,
  free: Part,
  last: Part,
  queue: PairQueue<Part>,
): void {
  queue.count = 0;
  queue.add(0, a, b);
  while (queue.count > 0 && search.admits(<f64>queue.leastBound * (1 - DISTANCE_ROUNDING))) {
    const pair = queue.take();
    a = pair.a;
    b = pair.b;
    while (search.admits(max(a.lowerBound, b.lowerBound))) {
      const isFull = addressOf(free) > addressOf(last) || queue.room < MOST_CHILDREN;
      if (isFull || (a.isLeaf && b.isLeaf)) {
        branchAndBound<Part, Search>(search, a, b, free);
        break;
      }
      const opensA = isOpenedFirst<Part>(a, b);
      const count = search.open(a, b, opensA, free);
      let best = free;
      for (let i = 1, child = free.next; i < count; i++, child = child.next) {
        if (child.lowerBound < best.lowerBound) best = child;
      }
      // Ties are followed down, or shapes that touch all over would be searched breadth first.
      const descends = <f32>best.lowerBound <= queue.leastBound;
      for (let i = 0, child = free; i < count; i++, child = child.next) {
        if (!search.admits(child.lowerBound)) continue;
        free = child.next;
        if (descends && addressOf(child) == addressOf(best)) continue;
        queue.add(<f32>child.lowerBound, opensA ? child : a, opensA ? b : child);
      }
      if (!descends) break;
      if (opensA) a = best;
      else b = best;
    }
  }
}
