// One packet of a search: a few pairs of branches, taken through each stage together, so that the
// processor can overlap their tests and their waits for memory.
import { Leaf } from '../../bvh/leaf';
import { ObbNode } from '../../bvh/nodes/obb-node';
import { ObbSat } from '../../bvh/nodes/obb-sat';
import { RelativeFrame } from '../../bvh/relative-frame';
import { Branch, CACHE_LINE_BYTES, Node } from '../../bvh/tree';
import { addressOf, structAt, Structs, Values } from '../../memory/pointers';

export const WIDEST_PACKET = 32;

/** A branch whose four children are to be tested against a branch of the other tree. */
@unmanaged
export class Opening extends ObbSat {
  opened: Branch;
  /** The child of `opened`. */
  node: Node;
  other: Branch;
  /** From the other tree into the opened one. */
  frame: RelativeFrame;

  get next(): Opening {
    return structAt<Opening, Opening>(this, offsetof<Opening>());
  }

  get previous(): Opening {
    return structAt<Opening, Opening>(this, -offsetof<Opening>());
  }
}

@unmanaged
export class LeafPair {
  a: Branch;
  b: Branch;
}

export const openings = changetype<Structs<Opening>>(
  memory.data(WIDEST_PACKET * <i32>offsetof<Opening>(), 16),
);
export const leafPairs = changetype<Structs<LeafPair>>(
  memory.data(WIDEST_PACKET * <i32>offsetof<LeafPair>(), 4),
);

const unusedWord = changetype<Values<i32>>(memory.data(4, 4));

/** WebAssembly cannot prefetch, but loads that follow closely do wait for memory together. */
export function prefetch(node: Node): void {
  const at = addressOf(node);
  const first = load<i32>(at) ^ load<i32>(at, CACHE_LINE_BYTES);
  unusedWord.set(0, first ^ load<i32>(at, 2 * CACHE_LINE_BYTES));
}

function prefetchLeaf(leaf: Leaf): void {
  unusedWord.set(0, load<i32>(addressOf(leaf)) ^ load<i32>(addressOf(leaf), CACHE_LINE_BYTES));
}

export function prefetchLeafPairs(count: i32): void {
  for (let i = 0; i < count; i++) {
    prefetchLeaf(leafPairs.at(i).a.child<Leaf>());
    prefetchLeaf(leafPairs.at(i).b.child<Leaf>());
  }
}

/** Sets the separation of each opening before `end`, for oriented boxes and frames that keep angles. */
export function testBoxes(end: Opening): void {
  let opening = openings.at(0);
  do {
    prefetch(opening.node);
    // A branch points into its node's rows, so its own box is lane 0 from there.
    opening.move(changetype<ObbNode>(opening.other), opening.frame);
  } while ((opening = opening.next) != end);

  opening = openings.at(0);
  do opening.project(changetype<ObbNode>(opening.node));
  while ((opening = opening.next) != end);

  opening = openings.at(0);
  do opening.test(changetype<ObbNode>(opening.node));
  while ((opening = opening.next) != end);
}
