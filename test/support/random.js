/** A repeatable source of random values: a Weyl sequence through MurmurHash3's finaliser. */
export function seeded(seed) {
  let state = Math.imul(seed, 0x2c9277b5);
  const word = () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return (mixed ^ (mixed >>> 16)) >>> 0;
  };
  const unit = () => ((word() >>> 5) * 2 ** 26 + (word() >>> 6)) / 2 ** 53;
  const between = (low, high) => low + (high - low) * unit();
  const integer = (low, high) => Math.floor(between(low, high + 1));
  const gaussian = () => Math.sqrt(-2 * Math.log(1 - unit())) * Math.cos(2 * Math.PI * unit());
  const onSphere = (dimensions) => {
    const values = Array.from({ length: dimensions }, gaussian);
    const length = Math.hypot(...values);
    return values.map((value) => value / length);
  };
  return {
    /** From 0 up to 1. */
    unit,
    /** Uses all 53 bits, so the result is rarely a float32. */
    between,
    /** Both ends included. */
    integer,
    pick: (items) => items[integer(0, items.length - 1)],
    point: (reach = 1) => [0, 1, 2].map(() => between(-reach, reach)),
    gridPoint: (reach) => [0, 1, 2].map(() => integer(-reach, reach)),
    direction: () => onSphere(3),
    quaternion: () => onSphere(4),
    shuffled(items) {
      const result = [...items];
      for (let i = result.length - 1; i > 0; i--) {
        const j = integer(0, i);
        [result[i], result[j]] = [result[j], result[i]];
      }
      return result;
    },
  };
}

/** The float `steps` places further from zero; from zero itself, a denormal of the steps' sign. */
export function nudge(value, steps, FloatArray = Float64Array) {
  const float = FloatArray.of(value);
  const single = FloatArray === Float32Array;
  if (float[0] === 0) return steps * (single ? 2 ** -149 : Number.MIN_VALUE);
  if (single) new Int32Array(float.buffer)[0] += steps;
  else new BigInt64Array(float.buffer)[0] += BigInt(steps);
  return float[0];
}
