// A region in a tree's own space, where it judges four volumes or four triangles at once in float32.
// It decides only what `takesTriangle` would surely decide the same way.
import { Leaf, Triangle4 } from '../../bvh/leaf';
import { radiiAlong } from '../../bvh/nodes/dispatch';
import { Hierarchy, Node } from '../../bvh/tree';
import { Affine } from '../../math/affine';
import {
  LEAST_FLOAT32_LENGTH,
  SELECTION_ROUNDING,
  UNDERFLOW_PADDING,
  WORLD_ROUNDING,
} from '../../math/bounds';
import {
  abs4,
  add4,
  div4,
  dot4,
  lanesWhere,
  mul4,
  Row,
  splat,
  sub4,
  Vec3x4,
} from '../../math/simd';
import { greater, Vec3 } from '../../math/vec3';
import { addressOf, Static, Structs } from '../../memory/pointers';
import { Form, FORM_BIT, Linear, MOST_PLANES, OUTSIDE, Region } from './region';

/** A `Linear` of tree space, the same in every lane. It extends its gradient. */
@unmanaged
class Linear4 extends Vec3x4 {
  constant: v128;
  private errorPerLength: v128;
  private leastError: v128;

  setScaled(linear: Linear, noise: f64, factor: f64): void {
    const x = splat(<f32>(linear.x * factor));
    this.set(x, splat(<f32>(linear.y * factor)), splat(<f32>(linear.z * factor)));
    this.constant = splat(<f32>(linear.constant * factor));
    this.errorPerLength = splat(<f32>(SELECTION_ROUNDING * linear.taxicab() * factor));
    const error = (SELECTION_ROUNDING * abs(linear.constant) + noise) * factor;
    this.leastError = splat(<f32>error + UNDERFLOW_PADDING);
  }

  @inline
  at(points: Vec3x4): v128 {
    return add4(points.dot(this.x, this.y, this.z), this.constant);
  }

  /** Of its value at points that are no further than this from the origin. */
  @inline
  error(magnitudes: v128): v128 {
    return add4(mul4(this.errorPerLength, magnitudes), this.leastError);
  }
}

const rows = changetype<Structs<Linear4>>(
  memory.data((3 + MOST_PLANES) * <i32>offsetof<Linear4>(), 16),
);
const pulledBack = changetype<Structs<Linear>>(memory.data(3 * <i32>offsetof<Linear>(), 16));
const worldCentre = Static.of<Vec3>();
const worldSizes = Static.of<Vec3>();
const point = Static.of<Vec3>();
const rectangles = Static.of<Vec3x4>();
const halves = Static.of<Vec3x4>();
const verdicts = Static.of<Row>();
const triangles = Static.of<Triangle4>();

let region = changetype<Region>(0);
/** In the units of `rows`: the ball's radius, and the most that a length of tree space becomes. */
let radius: f32 = 0;
let stretch: f32 = 0;

/** Tree space is (point - centre) / unit, in the frame of `pose`, and holds nothing beyond 1 along an axis. */
export function placeFilter(given: Region, pose: Affine, centre: Vec3, unit: f64): void {
  region = given;
  pose.mapPoint(worldCentre, centre);
  for (let axis = 0; axis < 3; axis++) {
    let size = abs(pose.translation.get(axis));
    for (let i = 0; i < 3; i++) size += abs(pose.column(i).get(axis)) * (abs(centre.get(i)) + unit);
    worldSizes.setAxis(axis, size);
  }
  for (let i = 3; i < 3 + region.planeCount; i++) placeRows(i, 1, pose, unit, 0);
  if (region.form == Form.None) return;
  const factor = placeRows(0, 3, pose, unit, region.radius);
  radius = <f32>(region.radius * factor);
  stretch = <f32>(pose.stretch() * unit * factor);
}

/** Scales some rows alike, so that they and `length` fit float32, and returns the factor. */
function placeRows(first: i32, count: i32, pose: Affine, unit: f64, length: f64): f64 {
  let size = greater(length, f64.MIN_NORMAL_VALUE);
  for (let i = 0; i < count; i++) {
    const row = region.rows.at(first + i);
    const pulled = pulledBack.at(i);
    pulled.scale(pose.pullBack(pulled, row), unit);
    pulled.constant = row.at(worldCentre);
    size = greater(size, pulled.taxicab() + abs(pulled.constant) + noiseOf(row));
  }
  for (let i = 0; i < count; i++)
    rows.at(first + i).setScaled(pulledBack.at(i), noiseOf(region.rows.at(first + i)), 1 / size);
  return 1 / size;
}

/** How far float64 can be off in a row's value at a world vertex, and at the tree's centre. */
function noiseOf(row: Linear): f64 {
  const terms = abs(row.x) * worldSizes.x + abs(row.y) * worldSizes.y + abs(row.z) * worldSizes.z;
  return 2 * WORLD_ROUNDING * (terms + abs(row.constant));
}

/** For each volume, the bits of `tests` that are still open within it, or `OUTSIDE`. */
export function judgeVolumes(kind: Hierarchy, node: Node, tests: i32): v128 {
  const centres = node.centres;
  const offsets = add4(add4(abs4(centres.x), abs4(centres.y)), abs4(centres.z));
  const magnitudes = add4(offsets, abs4(node.sizes));
  let open = v128.not(node.inUse);
  for (let planes = tests & ~FORM_BIT; planes != 0; planes &= planes - 1) {
    const plane = rows.at(3 + ctz(planes));
    const height = plane.at(centres);
    const reach = add4(radiiAlong(kind, node, plane.x, plane.y, plane.z), plane.error(magnitudes));
    open = v128.or(open, v128.andnot(i32x4.splat(planes & -planes), f32x4.gt(height, reach)));
    open = v128.or(open, f32x4.lt(height, f32x4.neg(reach)));
  }
  if ((tests & FORM_BIT) == 0) return open;
  if (region.form == Form.Ball) return v128.or(open, judgeByBall(kind, node, magnitudes));
  return v128.or(open, judgeByLasso(kind, node, magnitudes, lanesWhere(open) ^ 15));
}

function judgeByBall(kind: Hierarchy, node: Node, magnitudes: v128): v128 {
  const a = rows.at(0);
  const b = rows.at(1);
  const c = rows.at(2);
  const x = a.at(node.centres);
  const y = b.at(node.centres);
  const z = c.at(node.centres);
  const distance = f32x4.sqrt(dot4(x, y, z, x, y, z));
  const errors = add4(add4(a.error(magnitudes), b.error(magnitudes)), c.error(magnitudes));
  const error = add4(errors, splat(<f32>SELECTION_ROUNDING * radius + LEAST_FLOAT32_LENGTH));
  // Along the line to the ball's centre, a volume reaches no further than its shadow.
  const perDistance = div4(splat(1), add4(distance, splat(LEAST_FLOAT32_LENGTH)));
  const shadow = radiiAlong(
    kind,
    node,
    mul4(dot4(a.x, b.x, c.x, x, y, z), perDistance),
    mul4(dot4(a.y, b.y, c.y, x, y, z), perDistance),
    mul4(dot4(a.z, b.z, c.z, x, y, z), perDistance),
  );
  const furthest = add4(add4(distance, error), mul4(abs4(node.sizes), splat(stretch)));
  const isOutside = f32x4.gt(sub4(distance, add4(shadow, error)), splat(radius));
  return v128.or(isOutside, v128.andnot(i32x4.splat(FORM_BIT), f32x4.lt(furthest, splat(radius))));
}

/** Bounds each volume by a rectangle on the screen, unless it reaches the plane of the eye. */
function judgeByLasso(kind: Hierarchy, node: Node, magnitudes: v128, lanes: i32): v128 {
  const depth = rows.at(2);
  const w = depth.at(node.centres);
  const errorOfW = depth.error(magnitudes);
  const leastW = sub4(w, add4(radiiAlong(kind, node, depth.x, depth.y, depth.z), errorOfW));
  for (let axis = 0; axis < 2; axis++) {
    const row = rows.at(axis);
    const middle = div4(row.at(node.centres), w);
    // x / w - middle = (x - middle w) / w, whose numerator is linear, and 0 at the centre.
    const x = sub4(row.x, mul4(middle, depth.x));
    const y = sub4(row.y, mul4(middle, depth.y));
    const z = sub4(row.z, mul4(middle, depth.z));
    const error = add4(row.error(magnitudes), mul4(abs4(middle), errorOfW));
    rectangles.setRow(axis, middle);
    halves.setRow(axis, div4(add4(radiiAlong(kind, node, x, y, z), error), leastW));
  }
  const isFinite = f32x4.lt(add4(halves.x, halves.y), splat(Infinity));
  verdicts.lanes = i32x4.splat(FORM_BIT);
  lanes &= lanesWhere(v128.and(f32x4.gt(leastW, splat(0)), isFinite));
  for (; lanes != 0; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const half = halves.lane(lane);
    if (region.lasso.mayCross(rectangles.lane(lane).widen(point), half.x, half.y)) continue;
    store<i32>(addressOf(verdicts) + 4 * <usize>lane, region.lasso.holds(point) ? 0 : OUTSIDE);
  }
  return verdicts.lanes;
}

/** By the planes of `tests` alone: a bit for each triangle that is surely taken, then four for those surely left. */
export function judgeLeaf(leaf: Leaf, tests: i32): i32 {
  leaf.unpack(triangles);
  const originX = leaf.originAlong(0);
  const originY = leaf.originAlong(1);
  const originZ = leaf.originAlong(2);
  const magnitude = splat(abs(leaf.originX) + abs(leaf.originY) + abs(leaf.originZ) + leaf.reach);
  let left = 0;
  // Four bits for each corner.
  let inside = (tests & FORM_BIT) == 0 ? 0xfff : 0;
  for (let planes = tests & ~FORM_BIT; planes != 0; planes &= planes - 1) {
    const plane = rows.at(3 + ctz(planes));
    const base = add4(plane.dot(originX, originY, originZ), plane.constant);
    const error = plane.error(magnitude);
    let above = 0;
    let below = 0;
    for (let corner = 0; corner < 3; corner++) {
      const height = add4(triangles.corner(corner).dot(plane.x, plane.y, plane.z), base);
      above |= lanesWhere(f32x4.gt(height, error)) << (4 * corner);
      below |= lanesWhere(f32x4.lt(height, f32x4.neg(error))) << (4 * corner);
    }
    inside &= above;
    left |= region.wantsContained != 0 ? atAnyCorner(below) : atEveryCorner(below);
  }
  return (region.wantsContained != 0 ? atEveryCorner(inside) : atAnyCorner(inside)) | (left << 4);
}

function atAnyCorner(bits: i32): i32 {
  return (bits | (bits >> 4) | (bits >> 8)) & 15;
}

function atEveryCorner(bits: i32): i32 {
  return bits & (bits >> 4) & (bits >> 8);
}
