// Inputs that defeat naive builders. Each is a function of its size.
import { seeded } from './random.js';

const { cos, PI, sin } = Math;

/** `numbersOf(i)` gives the same count of numbers for each i. */
function listed(count, numbersOf) {
  const first = numbersOf(0);
  const numbers = new Float64Array(first.length * count);
  for (let i = 0; i < count; i++) numbers.set(i === 0 ? first : numbersOf(i), first.length * i);
  return numbers;
}

const onCircle = (share, y = 0, radius = 1) => [
  radius * cos(2 * PI * share),
  y,
  radius * sin(2 * PI * share),
];

/** From 1e-30 to 1e30 as the share goes from 0 to 1. */
const exponential = (share) => 10 ** (60 * share - 30);

function atRandom(count, numbersOf) {
  const random = seeded(count);
  return listed(count, (i) => numbersOf(random, i));
}

/** Nine numbers for each triangle. */
export const WORST_MESHES = {
  identical: (n) => listed(n, () => [0, 0, 0, 1, 0, 0, 0, 1, 1]),
  'identical, facing both ways': (n) =>
    listed(n, (i) => (i % 2 ? [0, 0, 0, 1, 0, 0, 0, 1, 1] : [0, 0, 0, 0, 1, 1, 1, 0, 0])),
  fan: (n) => listed(n, (i) => [0, 0, 0, ...onCircle(i / n), ...onCircle((i + 1) / n)]),
  'two cones': (n) =>
    listed(n, (i) => {
      const [from, to] = [i >> 1, ((i >> 1) + 1) % (n >> 1)].map((k) => onCircle(k / (n >> 1)));
      return i % 2 ? [0, -1, 0, ...from, ...to] : [0, 1, 0, ...to, ...from];
    }),
  'pages on one edge': (n) => listed(n, (i) => [0, -1, 0, 0, 1, 0, ...onCircle(i / n)]),
  'growing exponentially': (n) =>
    listed(n, (i) => [1, 0, 0, 2, 0, 0, 1, 1, 1].map((value) => value * exponential(i / n))),
  'nested exponentially': (n) =>
    listed(n, (i) => [-1, -1, -1, 1, -1, 1, 0, 1, 0].map((value) => value * exponential(i / n))),
  'one point': (n) => listed(n, () => [1, 2, 3, 1, 2, 3, 1, 2, 3]),
  points: (n) => atRandom(n, (random) => Array(3).fill(random.point()).flat()),
  'segments of one line': (n) =>
    atRandom(n, (random) => random.point().flatMap((along) => [along, along, along])),
  'collinear centres': (n) => listed(n, (i) => [i / n, -1, -1, i / n, 1, -1, i / n, 0, 1]),
  'needles through one point': (n) =>
    atRandom(n, (random) => {
      const tip = random.direction();
      return [...tip, ...tip.map((value) => -value), 1e-9, 0, 0];
    }),
  'dust and one far triangle': (n) =>
    atRandom(n, (random, i) => [0, 1, 2].flatMap(() => random.point(i === 0 ? 1e30 : 1e-3))),
  denormal: (n) => atRandom(n, (random) => [0, 1, 2].flatMap(() => random.point(1e-310))),
};

/** Three numbers for each point. */
export const WORST_CLOUDS = {
  identical: (n) => listed(n, () => [1, 2, 3]),
  line: (n) => listed(n, (i) => [i, 2 * i, 3 * i]),
  circle: (n) => listed(n, (i) => onCircle(i / n)),
  sphere: (n) => atRandom(n, (random) => random.direction()),
  cone: (n) => listed(n, (i) => (i === 0 ? [0, 1, 0] : onCircle(i / n))),
  'two cones': (n) => listed(n, (i) => (i < 2 ? [0, 2 * i - 1, 0] : onCircle(i / n))),
  cylinder: (n) => listed(n, (i) => onCircle((i >> 1) / (n >> 1), i % 2)),
  'nearly flat circle': (n) =>
    atRandom(n, (random, i) => onCircle(i / n, random.between(0, 1e-15))),
  helix: (n) => listed(n, (i) => onCircle(i / n, i / n)),
  'moment curve': (n) => listed(n, (i) => [i / n, (i / n) ** 2, (i / n) ** 3]),
  'two skew arcs': (n) =>
    listed(n, (i) => {
      const along = (2 * i) / n - 1;
      const bend = 1e-3 * along * along;
      return i % 2 ? [along, 1 - bend, 0] : [0, bend - 1, along];
    }),
  lattice: (n) => {
    const side = Math.ceil(Math.cbrt(n));
    return listed(n, (i) => [1, side, side * side].map((step) => Math.floor(i / step) % side));
  },
  'exponential spiral': (n) =>
    listed(n, (i) => onCircle(0.618 * i, exponential(i / n), exponential(i / n))),
  'exponential parabola': (n) =>
    listed(n, (i) => {
      const x = Math.sqrt(exponential(i / n));
      return [x, x * x, i % 2];
    }),
};

const cube = (corner, edge) => [...corner, ...corner.map((value) => value + edge)];

/** Six numbers for each box. In none of them does a box overlap more than a few others. */
export const WORST_BOXES = {
  row: (n) => listed(n, (i) => cube([0, 0, 2 * i], 1)),
  'three rows in a cross': (n) => listed(n, (i) => cube([0, 0, 0].with(i % 3, i + 2), 1)),
  'growing exponentially': (n) =>
    listed(n, (i) => cube(Array(3).fill(exponential(i / n)), exponential(i / n) / n)),
  'wider than float32': (n) => atRandom(n, (random) => cube(random.point(1e45), 1e41)),
  'finer than float32': (n) => atRandom(n, (random) => cube(random.point(1e-50), 1e-54)),
  'across all of float64': (n) =>
    listed(n, (i) => cube(Array(3).fill(exponential(i / n) ** 10), 0)),
  'two distant clusters': (n) =>
    atRandom(n, (random, i) =>
      cube(
        random.point(1e3).map((v) => v + (i % 2) * 1e13),
        1,
      ),
    ),
  'stacked sheets': (n) => listed(n, (i) => [0, i, 0, 1e9, i, 1e9]),
  'endless rods': (n) => listed(n, (i) => [-Infinity, i % 64, i >> 6, Infinity, i % 64, i >> 6]),
  empty: (n) => listed(n, () => [1, 1, 1, 0, 0, 0]),
};
