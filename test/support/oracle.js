// Exact answers about closed, possibly degenerate triangles, in BigInt, by separating axes.
//
// Two compact convex sets that are apart stay apart when one is thickened by a small enough cube.
// The Minkowski difference of the thickened pair has volume, and each of its faces is spanned by
// two of the triangles' edges and the coordinate axes. So the cross products of those directions
// always hold a separating axis, and coplanar or zero-area triangles need no case of their own.

import { add, cross, dot, subtract, times } from './vectors.js';

const COORDINATE_AXES = [
  [1n, 0n, 0n],
  [0n, 1n, 0n],
  [0n, 0n, 1n],
];

const bits = new DataView(new ArrayBuffer(8));

/** value = whole * 2 ** exponent */
function decompose(value) {
  if (!Number.isFinite(value)) throw new RangeError(`The oracle cannot take ${value}.`);
  if (value === 0) return { whole: 0n, exponent: Infinity };
  bits.setFloat64(0, value);
  const biased = (bits.getUint16(0) >> 4) & 0x7ff;
  const fraction = BigInt.asUintN(52, bits.getBigUint64(0));
  const whole = biased === 0 ? fraction : fraction + (1n << 52n);
  return { whole: value < 0 ? -whole : whole, exponent: Math.max(biased, 1) - 1075 };
}

/** The points as whole multiples of one power of two. */
export function toLattice(points) {
  const parts = points.map((point) => point.map(decompose));
  const exponent = Math.min(0, ...parts.flat().map((part) => part.exponent));
  const scale = (part) => (part.whole ? part.whole << BigInt(part.exponent - exponent) : 0n);
  return { exponent, points: parts.map((point) => point.map(scale)) };
}

const abs = (value) => (value < 0n ? -value : value);

/** numerator / denominator * 2 ** exponent, to within an ulp. */
function toNumber(numerator, denominator, exponent) {
  const shift = 64 + denominator.toString(2).length - abs(numerator).toString(2).length;
  const quotient = Number((numerator << BigInt(shift)) / denominator) / 2 ** 64;
  const power = exponent - shift + 64;
  // In two steps, since 2 ** power alone may underflow.
  return quotient * 2 ** (power >> 1) * 2 ** (power - (power >> 1));
}

const edgesOf = ([a, b, c]) => [subtract(b, a), subtract(c, b), subtract(a, c)];

function* axesOf(...triangles) {
  const directions = [...triangles.flatMap(edgesOf), ...COORDINATE_AXES];
  for (let j = 1; j < directions.length; j++) {
    for (let i = 0; i < j; i++) yield cross(directions[i], directions[j]);
  }
}

function project([a, b, c], axis) {
  const [p, q, r] = [dot(a, axis), dot(b, axis), dot(c, axis)];
  const [low, high] = p < q ? [p, q] : [q, p];
  return [r < low ? r : low, r > high ? r : high];
}

export function trianglesIntersect(triangleA, triangleB) {
  const { points } = toLattice([...triangleA, ...triangleB]);
  const [a, b] = [points.slice(0, 3), points.slice(3)];
  for (const axis of axesOf(a, b)) {
    const [lowA, highA] = project(a, axis);
    const [lowB, highB] = project(b, axis);
    if (highA < lowB || highB < lowA) return false;
  }
  return true;
}

/** Whether the triangle meets the cube of half-extent `tolerance` about the point. */
export function isOnTriangle(point, triangle, tolerance = 0) {
  const { points } = toLattice([point, [tolerance, 0, 0], ...triangle]);
  const [centre, [reach], ...corners] = points;
  for (const axis of axesOf(corners)) {
    const [low, high] = project(corners, axis);
    const slack = reach * (abs(axis[0]) + abs(axis[1]) + abs(axis[2]));
    const at = dot(centre, axis);
    if (at + slack < low || high < at - slack) return false;
  }
  return true;
}

export function areCoplanar(triangleA, triangleB) {
  const [origin, ...others] = toLattice([...triangleA, ...triangleB]).points;
  const arms = others.map((point) => subtract(point, origin));
  return arms.every((u, i) =>
    arms.slice(0, i).every((v) => arms.every((w) => dot(cross(u, v), w) === 0n)),
  );
}

/** The range of t in 0..1 with start + t * step in the triangle: two fractions, or none. */
function clipEdge(start, step, triangle) {
  const isLess = ([p, q], [r, s]) => p * s < r * q;
  let first = [0n, 1n];
  let last = [1n, 1n];
  for (const axis of axesOf(triangle)) {
    const [low, high] = project(triangle, axis).map((bound) => bound - dot(start, axis));
    const speed = dot(step, axis);
    if (speed === 0n) {
      if (low > 0n || high < 0n) return [];
      continue;
    }
    const enter = speed > 0n ? [low, speed] : [-high, -speed];
    const leave = speed > 0n ? [high, speed] : [-low, -speed];
    if (isLess(first, enter)) first = enter;
    if (isLess(leave, last)) last = leave;
  }
  return isLess(last, first) ? [] : [first, last];
}

/** Points whose convex hull is the triangles' intersection, found exactly and then rounded. */
export function intersectionCorners(triangleA, triangleB) {
  const { points, exponent } = toLattice([...triangleA, ...triangleB]);
  const cornersOnEdges = (own, other) =>
    edgesOf(own).flatMap((step, i) =>
      clipEdge(own[i], step, other).map(([numerator, denominator]) =>
        add(times(own[i], denominator), times(step, numerator)).map((value) =>
          toNumber(value, denominator, exponent),
        ),
      ),
    );
  const [a, b] = [points.slice(0, 3), points.slice(3)];
  return [...cornersOnEdges(a, b), ...cornersOnEdges(b, a)];
}

/**
 * Whether two triangles meet other than at the corners and edges that they share. Their intersection
 * is the hull of their clipped edges, so it does if an end of one of those is off what they share.
 */
export function meetBeyondShared(triangleA, triangleB) {
  const { points } = toLattice([...triangleA, ...triangleB]);
  const [a, b] = [points.slice(0, 3), points.slice(3)];
  const isZero = (vector) => vector.every((value) => value === 0n);
  const isAmong = (point, others) => others.some((other) => isZero(subtract(point, other)));
  const shared = a.filter((point, i) => isAmong(point, b) && !isAmong(point, a.slice(0, i)));
  if (shared.length === 3) return !isZero(cross(subtract(a[1], a[0]), subtract(a[2], a[0])));
  const isShared = (scaled, scale) => {
    if (shared.length === 0) return false;
    const [p, q] = [shared[0], shared.at(-1)].map((end) => subtract(times(end, scale), scaled));
    return isZero(cross(p, q)) && dot(p, q) <= 0n;
  };
  const leaves = (own, other) =>
    edgesOf(own).some((step, i) =>
      clipEdge(own[i], step, other).some(
        ([part, whole]) => !isShared(add(times(own[i], whole), times(step, part)), whole),
      ),
    );
  return leaves(a, b) || leaves(b, a);
}
