// Many rays at one mesh. A lone ray waits for each node to load and for each jump to be decided. So
// several are in flight at once, each in the queue of the step that it needs next, and a pass over a
// queue gives the processor work that is independent and takes no unforeseen jump.
import { Leaf } from '../../bvh/leaf';
import { Mesh } from '../../bvh/mesh';
import { PosedMesh } from '../../bvh/posed-mesh';
import { END_TAG, LEAF_TAG, sampleOf, TAG_BITS } from '../../bvh/ray-stack';
import { Hierarchy } from '../../bvh/tree';
import { Affine } from '../../math/affine';
import { Static, structAt, Values } from '../../memory/pointers';
import { keep } from '../../memory/prefetch';
import { Ray } from '../ray';
import { RayBatch } from '../ray-batch';
import { RAY_SEARCH_BYTES, RaySearch } from './ray-search';

/** Their working parts fit in the first-level cache. */
const IN_FLIGHT = 48;

/** A ray opens several nodes for each leaf, and the other queues should have time to fill. */
const NODE_PASSES = 3;

/** A ray in flight. Its search follows it. */
@unmanaged
class Flight extends Ray {
  /** In the batch. */
  index: i32;
  /** The leaf, and its lanes, that await the exact test. */
  leaf: Leaf;
  lanes: i32;

  get search(): RaySearch {
    return structAt<RaySearch, Flight>(this, SEARCH_AT);
  }

  get firstTriangle(): i32 {
    return this.leaf.triangles.get(ctz(this.lanes));
  }

  /** Joins the queue that the top of its stack calls for. TAG_BITS calls for none. */
  @inline
  route(top: usize): void {
    const tag = top & TAG_BITS;
    atNodes.offer(this, top, tag == 0);
    atLeaves.offer(this, top, tag == LEAF_TAG);
    finished.offer(this, top, tag == END_TAG);
  }
}

const SEARCH_AT = (<i32>offsetof<Flight>() + 15) & ~15;
const FLIGHT_BYTES = SEARCH_AT + RAY_SEARCH_BYTES;

/** `offer` writes one past the last. */
const QUEUE_COLUMN_BYTES = 4 * (IN_FLIGHT + 1);

/** Flights, and the top of each one's stack. */
@unmanaged
class Queue {
  count: i32;

  @inline
  static reserve(): Queue {
    return changetype<Queue>(memory.data(<i32>offsetof<Queue>() + 2 * QUEUE_COLUMN_BYTES, 16));
  }

  get flights(): Values<Flight> {
    return structAt<Values<Flight>, Queue>(this, offsetof<Queue>());
  }

  get tops(): Values<usize> {
    return structAt<Values<usize>, Queue>(this, offsetof<Queue>() + <usize>QUEUE_COLUMN_BYTES);
  }

  /** Takes the flight if it is wanted, without a jump. */
  offer(flight: Flight, top: usize, isWanted: bool): void {
    const count = this.count;
    this.write(count, flight, top);
    this.count = count + i32(isWanted);
  }

  write(at: i32, flight: Flight, top: usize): void {
    this.flights.set(at, flight);
    this.tops.set(at, top);
  }

  /** Empties it for a pass, which may put back each flight once it has read it. Returns the count. */
  drain(): i32 {
    const count = this.count;
    this.count = 0;
    return count;
  }

  /** A pass over flights at nodes. Most steps are these, so it routes them with its counts in registers. */
  @inline
  openNodes(isAabb: bool): void {
    let nodeCount = 0;
    let leafCount = atLeaves.count;
    let finishedCount = finished.count;
    for (let i = 0, count = this.count; i < count; i++) {
      const flight = this.flights.get(i);
      const search = flight.search;
      const top = search.stack.open(search, search.maxTime, isAabb);
      this.write(nodeCount, flight, top);
      atLeaves.write(leafCount, flight, top);
      finished.flights.set(finishedCount, flight);
      nodeCount += i32((top & TAG_BITS) == 0);
      leafCount += <i32>(top & LEAF_TAG);
      finishedCount += i32(top == END_TAG);
    }
    this.count = nodeCount;
    atLeaves.count = leafCount;
    finished.count = finishedCount;
  }

  /** Reads every top, in a loop so short that all the cache misses overlap. */
  prefetch(): void {
    let word = 0;
    for (let i = 0, count = this.count; i < count; i++) word ^= sampleOf(this.tops.get(i));
    keep(word);
  }
}

const room = memory.data(IN_FLIGHT * FLIGHT_BYTES, 16);
const posed = Static.of<PosedMesh>();
const atNodes = Queue.reserve();
const atLeaves = Queue.reserve();
const atTriangles = Queue.reserve();
const finished = Queue.reserve();

/** Gives a flight the next ray that may hit, if there is one. Returns the index after that. */
function launch(flight: Flight, batch: RayBatch, next: i32, count: i32, limit: f64): i32 {
  for (; next < count; next++) {
    if (flight.search.begin(posed, batch.read(next, flight), limit)) {
      flight.index = next;
      const top = flight.search.stack.top;
      (top & LEAF_TAG ? atLeaves : atNodes).offer(flight, top, true);
      return next + 1;
    }
    batch.answer(next, Infinity, 0);
  }
  return next;
}

function openNodes(): void {
  atNodes.prefetch();
  if (posed.tree.kind == Hierarchy.Aabb) atNodes.openNodes(true);
  else atNodes.openNodes(false);
}

function filterLeaves(): void {
  atLeaves.prefetch();
  for (let i = 0, count = atLeaves.drain(); i < count; i++) {
    const flight = atLeaves.flights.get(i);
    const search = flight.search;
    const leaf = (flight.leaf = search.stack.popLeaf());
    const lanes = (flight.lanes = search.sheared.mayHit(leaf));
    atTriangles.offer(flight, 0, lanes != 0);
    flight.route(select(search.stack.top, TAG_BITS, lanes == 0));
  }
}

/** Of the first triangle that awaits each exact test: its indices, and then its vertices. */
function prefetchTriangles(): void {
  const mesh = posed.mesh;
  let word = 0;
  for (let i = 0; i < atTriangles.count; i++) {
    word ^= mesh.corners.get(3 * atTriangles.flights.get(i).firstTriangle);
  }
  for (let i = 0; i < atTriangles.count; i++) {
    const triangle = atTriangles.flights.get(i).firstTriangle;
    word ^= sampleCorner(triangle, 0) ^ sampleCorner(triangle, 1) ^ sampleCorner(triangle, 2);
  }
  keep(word);
}

function sampleCorner(triangle: i32, corner: i32): i32 {
  const mesh = posed.mesh;
  const bytes = select<usize>(12, 24, mesh.isFloat32);
  const vertex = mesh.coordinates + bytes * <usize>mesh.corners.get(3 * triangle + corner);
  return load<i32>(vertex) ^ load<i32>(vertex + bytes - 4);
}

function confirmTriangles(limit: f64): void {
  prefetchTriangles();
  for (let i = 0, count = atTriangles.drain(); i < count; i++) {
    const flight = atTriangles.flights.get(i);
    flight.search.confirm(posed, flight.leaf, flight.lanes, flight, limit);
    flight.route(flight.search.stack.top);
  }
}

/** Answers the first `count` rays of a batch. Unless its triangles are parts, every part is 0. */
export function castAllAtMesh(
  mesh: Mesh,
  pose: Affine,
  hasParts: bool,
  batch: RayBatch,
  count: i32,
  limit: f64,
): void {
  posed.place(mesh, pose).invert();
  let next = 0;
  for (let i = 0; i < IN_FLIGHT && next < count; i++) {
    next = launch(changetype<Flight>(room + <usize>(i * FLIGHT_BYTES)), batch, next, count, limit);
  }
  while (atNodes.count + atLeaves.count > 0) {
    for (let pass = 0; pass < NODE_PASSES; pass++) openNodes();
    filterLeaves();
    confirmTriangles(limit);
    for (let i = 0, done = finished.drain(); i < done; i++) {
      const flight = finished.flights.get(i);
      batch.answer(flight.index, flight.search.distance, hasParts ? flight.search.triangle : 0);
      next = launch(flight, batch, next, count, limit);
    }
  }
}
