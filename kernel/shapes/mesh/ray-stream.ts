// Many rays at one mesh. A lone ray waits for each node to load and for each jump to be decided. So
// several are in flight at once, each in the queue of the step that it needs next, and a pass over a
// queue gives the processor work that is independent and takes no unforeseen jump.
import { Leaf } from '../../bvh/leaf';
import { Mesh } from '../../bvh/mesh';
import { PosedMesh } from '../../bvh/posed-mesh';
import { Affine } from '../../math/affine';
import { Static, structAt, Values } from '../../memory/pointers';
import { Ray } from '../ray';
import { RayBatch } from '../ray-batch';
import { RAY_SEARCH_BYTES, RaySearch } from './ray-search';

/** Their working parts fit in the first-level cache. */
const IN_FLIGHT = 48;

/** A ray opens several nodes for each leaf, and the other queues should have time to fill. */
const NODE_PASSES = 4;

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

  /** Joins the queue that the top of its stack calls for, if `wanted` is 1. */
  @inline
  route(wanted: i32): void {
    const stack = this.search.stack;
    const goesOn = wanted & i32(stack.count > 0);
    const isAtLeaf = goesOn & i32(stack.top.isLeaf);
    atNodes.offer(this, goesOn ^ isAtLeaf);
    atLeaves.offer(this, isAtLeaf);
    finished.offer(this, wanted ^ goesOn);
  }
}

const SEARCH_AT = (<i32>offsetof<Flight>() + 15) & ~15;
const FLIGHT_BYTES = SEARCH_AT + RAY_SEARCH_BYTES;

@unmanaged
class Queue {
  count: i32;

  /** `offer` writes one past the last. */
  @inline
  static reserve(): Queue {
    return changetype<Queue>(memory.data(<i32>offsetof<Queue>() + 4 * (IN_FLIGHT + 1), 16));
  }

  get flights(): Values<Flight> {
    return structAt<Values<Flight>, Queue>(this, offsetof<Queue>());
  }

  /** Takes the flight if `wanted` is 1, without a jump. */
  offer(flight: Flight, wanted: i32): void {
    const count = this.count;
    this.flights.set(count, flight);
    this.count = count + wanted;
  }

  /** Empties it for a pass, which may put back each flight once it has read it. Returns the count. */
  drain(): i32 {
    const count = this.count;
    this.count = 0;
    return count;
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
      (flight.search.stack.top.isLeaf ? atLeaves : atNodes).offer(flight, 1);
      return next + 1;
    }
    batch.answer(next, Infinity, 0);
  }
  return next;
}

function openNodes(): void {
  for (let i = 0, count = atNodes.drain(); i < count; i++) {
    const flight = atNodes.flights.get(i);
    const search = flight.search;
    search.stack.open(search, search.maxTime);
    flight.route(1);
  }
}

function filterLeaves(): void {
  for (let i = 0, count = atLeaves.drain(); i < count; i++) {
    const flight = atLeaves.flights.get(i);
    flight.leaf = flight.search.stack.pop().child<Leaf>();
    flight.lanes = flight.search.sheared.mayHit(flight.leaf);
    atTriangles.offer(flight, i32(flight.lanes != 0));
    flight.route(i32(flight.lanes == 0));
  }
}

function confirmTriangles(limit: f64): void {
  for (let i = 0, count = atTriangles.drain(); i < count; i++) {
    const flight = atTriangles.flights.get(i);
    flight.search.confirm(posed, flight.leaf, flight.lanes, flight, limit);
    flight.route(1);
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
