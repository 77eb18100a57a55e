// A ray against a height field's solid. Each prism holds a span of the ray, whose ends come from the
// same arithmetic as its neighbours', so no ray slips between two.
import { Affine } from '../../math/affine';
import { COMPOSITION_ROUNDING } from '../../math/bounds';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Ray, RayHit } from '../ray';
import { HeightField } from './height-field';
import { halfOf, prismNode, runX, runZ } from './nodes';

/** After a prism's walls, which have their edges' numbers. */
const TOP = 3;
const BOTTOM = 4;

/** One end of a span. */
@unmanaged
class End {
  time: f64;
  face: i32;
  prism: u32;

  set(time: f64, face: i32, prism: u32): void {
    this.time = time;
    this.face = face;
    this.prism = prism;
  }
}

const inverse = Static.of<Affine>();
const origin = Static.of<Vec3>();
const direction = Static.of<Vec3>();
const corner = Static.of<Vec3>();
const alongX = Static.of<Vec3>();
const alongZ = Static.of<Vec3>();
/** Of the prism in hand. */
const start = Static.of<End>();
const end = Static.of<End>();
/** The earliest start so far or, from inside, how far the spans reach without a break. */
const found = Static.of<End>();

let field = changetype<HeightField>(0);
let isInside = false;
/** The time at which the search starts. */
let outset: f64 = 0;

/** When a coordinate reaches a value. One that stands still has always been there, or never will be. */
function arrival(value: f64, from: f64, speed: f64): f64 {
  return speed != 0 ? (value - from) / speed : from >= value ? -Infinity : Infinity;
}

/** Likewise, when it has passed it. */
function departure(value: f64, from: f64, speed: f64): f64 {
  return speed != 0 ? (value - from) / speed : from <= value ? Infinity : -Infinity;
}

/** Cuts the span down to where a coordinate is at most a value. */
function keepBelow(value: f64, from: f64, speed: f64, face: i32): void {
  const time = departure(value, from, speed);
  if (speed < 0) {
    if (time > start.time) start.set(time, face, 0);
  } else if (time < end.time) end.set(time, face, 0);
}

function visitPrism(x: i32, z: i32, half: i32, first: f64, last: f64): void {
  field.triangle(x, z, half, corner, alongX, alongZ);
  const slopeX = alongX.y / alongX.x;
  const slopeZ = alongZ.y / alongZ.z;
  const height =
    origin.y - corner.y - (origin.x - corner.x) * slopeX - (origin.z - corner.z) * slopeZ;
  if (isNaN(height)) return;
  const climb = direction.y - direction.x * slopeX - direction.z * slopeZ;
  start.time = -Infinity;
  end.time = Infinity;
  keepBelow(0, height, climb, TOP);
  keepBelow(field.depth, -height, -climb, BOTTOM);
  if (start.time > last || end.time < first) return;

  const way = <f64>(2 * half - 1);
  keepBelow(way * corner.x, way * origin.x, way * direction.x, 0);
  keepBelow(way * corner.z, way * origin.z, way * direction.z, 2);
  const perX = 1 / abs(alongX.x);
  const perZ = 1 / abs(alongZ.z);
  const across =
    (origin.x - field.line(x)) / abs(alongX.x) + (origin.z - field.line(z)) / abs(alongZ.z);
  keepBelow(-way, -way * across, -way * (direction.x * perX + direction.z * perZ), 1);
  // The cell's other two sides matter only by rounding, at the ends of the diagonal.
  if (first > start.time) start.set(first, 1, 0);
  if (last < end.time) end.set(last, 1, 0);
  if (start.time > end.time || end.time < outset) return;

  if (isInside ? start.time > found.time || end.time < found.time : start.time >= found.time)
    return;
  const kept = isInside ? end : start;
  found.set(kept.time, kept.face, prismNode(x, z, half));
}

/** Whether the ray is over a block at times that could change `found`. */
function isWanted(first: f64, last: f64): bool {
  return first <= last && first <= found.time && last >= (isInside ? found.time : outset);
}

/** The ray is over the block from `first` to `last`. */
function visitBlock(level: i32, x: i32, z: i32, first: f64, last: f64): void {
  const top = field.top(level, x, z);
  const until = isInside ? last : lesser(last, found.time);
  const lowest = origin.y + direction.y * (direction.y < 0 ? until : greater(first, outset));
  if (top == -Infinity || lowest > top + COMPOSITION_ROUNDING * abs(origin.y)) return;
  if (level == 0) {
    const half = i32(direction.x + direction.z < 0);
    visitPrism(x, z, half, first, last);
    return visitPrism(x, z, 1 - half, first, last);
  }
  if (isInside && isBuried(field.low(level, x, z), top, last)) {
    found.time = last;
    return;
  }
  const backX = i32(direction.x < 0);
  const backZ = i32(direction.z < 0);
  const middleX = field.line((2 * x + 1) << --level);
  const middleZ = field.line((2 * z + 1) << level);
  const endX = lesser(last, departure(middleX, origin.x, direction.x));
  const endZ = lesser(last, departure(middleZ, origin.z, direction.z));
  const startX = greater(first, arrival(middleX, origin.x, direction.x));
  const startZ = greater(first, arrival(middleZ, origin.z, direction.z));
  for (let turn = 0; turn < 4; turn++) {
    const from = greater(turn & 1 ? startX : first, turn & 2 ? startZ : first);
    const to = lesser(turn & 1 ? last : endX, turn & 2 ? last : endZ);
    if (isWanted(from, to))
      visitBlock(level, 2 * x + ((turn & 1) ^ backX), 2 * z + ((turn >> 1) ^ backZ), from, to);
  }
}

/** Whether the ray is well inside the solid from `found` until it leaves a block. */
function isBuried(low: f64, top: f64, last: f64): bool {
  const from = origin.y + direction.y * found.time;
  const to = origin.y + direction.y * last;
  const room = field.cellSize;
  return greater(from, to) + room < low && lesser(from, to) - room > top - field.depth;
}

function visitRoot(): void {
  const side = field.line(1 << field.rootLevel);
  start.time = -Infinity;
  end.time = Infinity;
  for (let axis = 0; axis < 3; axis += 2) {
    keepBelow(side, origin.get(axis), direction.get(axis), 0);
    keepBelow(0, -origin.get(axis), -direction.get(axis), 0);
  }
  if (isWanted(start.time, end.time)) visitBlock(field.rootLevel, 0, 0, start.time, end.time);
}

/** Writes the outward normal at `found`, in the field's frame. */
function findNormal(out: Vec3, x: i32, z: i32, half: i32): Vec3 {
  const face = found.face;
  const way = <f64>(2 * half - 1);
  if (face < TOP && field.hasWall(x, z, half, face))
    return face == 1
      ? out.set(-way, 0, -way)
      : out.set(face == 0 ? way : 0, 0, face == 2 ? way : 0);
  // A wall that is shared is met only at its rim.
  field.triangle(x, z, half, corner, alongX, alongZ);
  out.set(-alongX.y / alongX.x, 1, -alongZ.y / alongZ.z);
  const height = corner.subtract(origin, corner).addScaled(corner, direction, found.time).dot(out);
  const isBottom = face == BOTTOM || (face != TOP && 2 * height < -field.depth);
  return out.scale(out, isBottom ? -1 : 1);
}

/**
 * The ray's way in within `limit` or, from inside, its way out however far. Returns the node of the
 * prism that it crosses, or 0. `hit.part` is that one's triangle. The first `skipped` of the ray is left
 * out, of the limit and the distance too: a moved origin would round, and a grazing ray never get on.
 */
export function castAtField(
  ground: HeightField,
  pose: Affine,
  ray: Ray,
  skipped: f64,
  limit: f64,
  hit: RayHit,
): u32 {
  field = ground;
  inverse.setAdjugate(pose, 1 / pose.determinant());
  inverse.mapVector(origin, origin.subtract(ray.origin, pose.translation));
  inverse.mapVector(direction, ray.direction);
  isInside = false;
  outset = skipped / ray.speed;
  const latest = outset + limit / ray.speed;
  found.set(latest + COMPOSITION_ROUNDING * abs(latest) + f64.MIN_NORMAL_VALUE, 0, 0);
  visitRoot();
  if (found.prism == 0) return 0;
  isInside = found.time < outset;
  if (isInside) found.time = outset;
  // Along a grid line the spans on both sides take turns, which one pass does not follow.
  for (let reached = -Infinity; isInside && found.time > reached;) {
    reached = found.time;
    visitRoot();
  }
  const x = runX(found.prism) >> 1;
  const z = runZ(found.prism) >> 1;
  const half = halfOf(found.prism);
  const isEndless = findNormal(hit.normal, x, z, half).y < 0 && isInside && field.isBottomless;
  hit.distance = isEndless ? Infinity : abs(found.time - outset) * ray.speed;
  hit.point.addScaled(ray.origin, ray.direction, found.time);
  hit.normal.normalise(inverse.pullBack(hit.normal, hit.normal));
  hit.part = field.triangleIndex(x, z, half);
  hit.isExit = isInside;
  return found.prism;
}
