import { allocate } from '../../geometry/allocate.js';

/** Three times as many fit a float64. */
const BITS_PER_AXIS = 17;
const LAST_CELL = 2 ** BITS_PER_AXIS - 1;

/** The place of each box's centre along a Z-order curve through cubic cells. */
function curvePlaces(boxes: Float64Array): Float64Array {
  const count = boxes.length / 6;
  const centre = (part: number, axis: number): number =>
    (boxes[6 * part + axis] + boxes[6 * part + 3 + axis]) / 2;
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  for (let part = 0; part < count; part++) {
    for (let axis = 0; axis < 3; axis++) {
      const value = centre(part, axis);
      if (!Number.isFinite(value)) continue;
      low[axis] = Math.min(low[axis], value);
      high[axis] = Math.max(high[axis], value);
    }
  }
  const scale = LAST_CELL / Math.max(...high.map((value, axis) => value - low[axis]));
  return allocate(Float64Array, count).map((_, part) => {
    // The shifts below put an unbounded part, whose cell is not a number, in the first.
    const [x, y, z] = low.map((least, axis) => (centre(part, axis) - least) * scale);
    let place = 0;
    for (let bit = BITS_PER_AXIS - 1; bit >= 0; bit--) {
      place = 8 * place + 4 * ((x >> bit) & 1) + 2 * ((y >> bit) & 1) + ((z >> bit) & 1);
    }
    return place;
  });
}

/** The pairs' indices, ordered so that any run of them lies in one region and so needs few meshes. */
export function spatialOrder(pairs: Uint32Array, boxes: Float64Array): Uint32Array {
  const places = curvePlaces(boxes);
  const sizeOf = (part: number): number => {
    const at = 6 * part;
    return (
      boxes[at + 3] - boxes[at] + boxes[at + 4] - boxes[at + 1] + boxes[at + 5] - boxes[at + 2]
    );
  };
  // A bolt meets a floor where the bolt is.
  const keys = allocate(Float64Array, pairs.length / 2).map((_, i) => {
    const [a, b] = [pairs[2 * i], pairs[2 * i + 1]];
    return places[sizeOf(a) <= sizeOf(b) ? a : b];
  });
  const order = allocate(Uint32Array, keys.length).map((_, i) => i);
  return order.sort((i, j) => keys[i] - keys[j]);
}
