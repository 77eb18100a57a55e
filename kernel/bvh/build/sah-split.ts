// Splits a group of triangles in two by the surface area heuristic (SAH).
import { max4, min4, mul4, splat, sub4, xOf, yOf, zOf } from '../../math/simd';
import { addressOf, Static, Structs, Values } from '../../memory/pointers';
import { LEAF_CAPACITY } from '../leaf';
import { Item } from './item';

const BIN_COUNT = 16;

/** Small groups are costed in whole leaves or whole nodes of leaves, so that those come out full. */
const NODE_CAPACITY = 4 * LEAF_CAPACITY;
const MOST_COSTED_IN_NODES = 4 * NODE_CAPACITY;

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
    const cost = running.cost(unit) + bins.at(first + index).costFromHere;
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
    const key = laneOf(items.at(i).middle, axis);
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

/** Reorders two or more items into two groups, neither empty. Returns the size of the first. */
export function splitByArea(items: Structs<Item>, count: i32): i32 {
  bestCost = Infinity;
  return count <= NODE_CAPACITY ? splitSorted(items, count) : splitBinned(items, count);
}
