// The traversal of any two hierarchies together, least bound first, for bounds that are found one at
// a time in float64: those of a compound's nodes, or of volumes that move.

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

/** `free` is the stack's first unused entry. */
export function branchAndBound<Part extends Subtree<Part>, Search extends BoundedSearch<Part>>(
  search: Search,
  a: Part,
  b: Part,
  free: Part,
): void {
  if (a.isLeaf && b.isLeaf) return search.visitLeaves(a, b);
  const opensA = b.isLeaf || (!a.isLeaf && a.reach >= b.reach);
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
