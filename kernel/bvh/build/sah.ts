// Plans a tree over triangles, splitting each group by the surface area heuristic (SAH).
import { add4, max4, min4, mul4, narrow, splat, sub4, xOf, yOf, zOf } from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { addressOf, Static, Structs, Values } from '../../memory/pointers';
import { LEAF_CAPACITY } from '../leaf';
import { Mesh } from '../mesh';
import { mostSteps, partition, Plan } from './plan';

/** Makes an id read as an ordinary float32, since arithmetic on denormals is slow. */
const ID_TAG = 1 << 30;

const corner = Static.of<Vec3>();

/** A triangle's box in tree space, while it is sorted into a tree. 32 bytes. */
@unmanaged
class Item {
  /** x, y, z and the id. */
  low: v128;
  high: v128;

  get id(): i32 {
    return i32x4.extract_lane(this.low, 3) ^ ID_TAG;
  }

  set id(id: i32) {
    this.low = i32x4.replace_lane(this.low, 3, id | ID_TAG);
  }

  /** Twice the centre, which sorts the same. */
  get middle(): v128 {
    return add4(this.low, this.high);
  }

  middleAlong(axis: i32): f32 {
    const at = addressOf(this) + <usize>axis * 4;
    return load<f32>(at) + load<f32>(at, offsetof<Item>('high'));
  }

  get triangleCount(): i32 {
    return 1;
  }

  splitRun(count: i32): i32 {
    const items = changetype<Structs<Item>>(this);
    bestCost = Infinity;
    return count <= NODE_CAPACITY ? splitSorted(items, count) : splitBinned(items, count);
  }

  swap(other: Item): void {
    const low = this.low;
    const high = this.high;
    this.low = other.low;
    this.high = other.high;
    other.low = low;
    other.high = high;
  }
}

function writeItems(items: Structs<Item>, mesh: Mesh): void {
  for (let triangle = 0; triangle < mesh.triangleCount; triangle++) {
    const a = narrow(mesh.toTreeSpace(corner, mesh.corner(triangle, 0)));
    const b = narrow(mesh.toTreeSpace(corner, mesh.corner(triangle, 1)));
    const c = narrow(mesh.toTreeSpace(corner, mesh.corner(triangle, 2)));
    const item = items.at(triangle);
    item.low = min4(min4(a, b), c);
    item.high = max4(max4(a, b), c);
    item.id = triangle;
  }
}

const BIN_COUNT = 16;

/** Small groups are costed in whole leaves or whole nodes of leaves, so that those come out full. */
const NODE_CAPACITY = 4 * LEAF_CAPACITY;
const MOST_COSTED_IN_NODES = 4 * NODE_CAPACITY;

/** A leaf too many often takes another node as well. */
const COST_OF_WASTE: f32 = 1.4;

@unmanaged
class Bin {
  low: v128;
  high: v128;
  count: i32;
  /** The cost of this bin together with all later ones. */
  costFromHere: f32;
  private padding: u64;

  clear(): Bin {
    this.low = splat(Infinity);
    this.high = splat(-Infinity);
    this.count = 0;
    return this;
  }

  include(low: v128, high: v128, count: i32): void {
    this.low = min4(this.low, low);
    this.high = max4(this.high, high);
    this.count += count;
  }

  /** Half the surface area, times the count rounded up to whole units. */
  cost(unit: i32): f32 {
    const size = sub4(this.high, this.low);
    const area = xOf(size) * yOf(size) + zOf(size) * (xOf(size) + yOf(size));
    return area * <f32>((this.count + unit - 1) & -unit);
  }
}

const bins = changetype<Structs<Bin>>(memory.data(3 * BIN_COUNT * offsetof<Bin>(), 16));
const running = Static.of<Bin>();
const row = changetype<Values<f32>>(memory.data(16, 16));
const keys = changetype<Values<f32>>(memory.data(4 * NODE_CAPACITY, 16));

let bestCost: f32 = 0;
let bestImbalance = 0;
let bestAxis = 0;
/** The first bin of the second half. */
let bestBin = 0;

function laneOf(value: v128, axis: i32): f32 {
  v128.store(addressOf(row), value);
  return row.get(axis);
}

/** Whether splitting after `kept` items takes one more leaf than need be. */
function wastesLeaf(kept: i32, count: i32): bool {
  const spareLanes = (-kept & (LEAF_CAPACITY - 1)) + ((kept - count) & (LEAF_CAPACITY - 1));
  return spareLanes >= LEAF_CAPACITY;
}

/** Tries every boundary between `count` bins, and keeps the cheapest so far. */
function sweep(first: i32, count: i32, axis: i32, unit: i32): void {
  running.clear();
  for (let index = count - 1; index > 0; index--) {
    const bin = bins.at(first + index);
    running.include(bin.low, bin.high, bin.count);
    bin.costFromHere = running.cost(unit);
  }
  const total = running.count + bins.at(first).count;
  running.clear();
  for (let index = 1; index < count; index++) {
    const bin = bins.at(first + index - 1);
    running.include(bin.low, bin.high, bin.count);
    if (running.count == 0 || running.count == total) continue;
    let cost = running.cost(unit) + bins.at(first + index).costFromHere;
    if (unit == LEAF_CAPACITY && wastesLeaf(running.count, total)) cost *= COST_OF_WASTE;
    // Equal costs are common among degenerate triangles, and must not give a lopsided tree.
    const imbalance = abs(2 * running.count - total);
    if (cost > bestCost || (cost == bestCost && imbalance >= bestImbalance)) continue;
    bestCost = cost;
    bestImbalance = imbalance;
    bestAxis = axis;
    bestBin = index;
  }
}

function sortAlong(items: Structs<Item>, count: i32, axis: i32): void {
  for (let i = 0; i < count; i++) {
    const key = items.at(i).middleAlong(axis);
    let place = i;
    for (; place > 0 && keys.get(place - 1) > key; place--) {
      keys.set(place, keys.get(place - 1));
      items.at(place).swap(items.at(place - 1));
    }
    keys.set(place, key);
  }
}

/** Each item is a bin of its own. */
function splitSorted(items: Structs<Item>, count: i32): i32 {
  for (let axis = 0; axis < 3; axis++) {
    sortAlong(items, count, axis);
    for (let i = 0; i < count; i++)
      bins.at(i).clear().include(items.at(i).low, items.at(i).high, 1);
    sweep(0, count, axis, LEAF_CAPACITY);
  }
  sortAlong(items, count, bestAxis);
  return bestBin;
}

/** An item's bin along each axis, as float32. A flat axis gives NaN, which becomes bin 0. */
function binsOf(item: Item, low: v128, scale: v128): v128 {
  const position = mul4(sub4(item.middle, low), scale);
  return min4(max4(splat(0), position), splat(<f32>(BIN_COUNT - 1)));
}

function splitBinned(items: Structs<Item>, count: i32): i32 {
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let i = 0; i < count; i++) {
    low = min4(low, items.at(i).middle);
    high = max4(high, items.at(i).middle);
  }
  const scale = f32x4.div(splat(<f32>BIN_COUNT), sub4(high, low));

  for (let bin = 0; bin < 3 * BIN_COUNT; bin++) bins.at(bin).clear();
  for (let i = 0; i < count; i++) {
    const item = items.at(i);
    const chosen = i32x4.trunc_sat_f32x4_s(binsOf(item, low, scale));
    bins.at(i32x4.extract_lane(chosen, 0)).include(item.low, item.high, 1);
    bins.at(i32x4.extract_lane(chosen, 1) + BIN_COUNT).include(item.low, item.high, 1);
    bins.at(i32x4.extract_lane(chosen, 2) + 2 * BIN_COUNT).include(item.low, item.high, 1);
  }
  const unit = count <= MOST_COSTED_IN_NODES ? NODE_CAPACITY : 1;
  for (let axis = 0; axis < 3; axis++) sweep(axis * BIN_COUNT, BIN_COUNT, axis, unit);
  // Every centre is the same point, so any halves will do.
  if (bestCost == Infinity) return count >> 1;

  let kept = 0;
  for (let i = 0; i < count; i++) {
    const stays = laneOf(binsOf(items.at(i), low, scale), bestAxis) < <f32>bestBin;
    items.at(i).swap(items.at(kept));
    kept += i32(stays);
  }
  return kept;
}

export function planningBytes(triangleCount: i32): usize {
  return <usize>triangleCount * offsetof<Item>() + mostSteps(triangleCount);
}

/** The plan lives in `scratch`, which holds `planningBytes`. */
export function planTree(mesh: Mesh, scratch: usize): Plan {
  const count = mesh.triangleCount;
  const items = changetype<Structs<Item>>(scratch);
  writeItems(items, mesh);
  const plan = partition<Item>(items, count, LEAF_CAPACITY, addressOf(items.at(count)));
  // The order overwrites the items, each after it has been read.
  for (let i = 0; i < count; i++) plan.order.set(i, items.at(i).id);
  return plan;
}
