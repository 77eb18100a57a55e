// A vertex's star is the triangles round it. If it is closed and, seen from some direction, they all
// turn one way and go round once, then no two of them meet beyond what they share. The star is then
// called embedded, and its pairs need no test. That is nearly all of the pairs whose boxes overlap.
import { Mesh } from '../../bvh/mesh';
import { STAR_ROUNDING, UNDERFLOW_PADDING } from '../../math/bounds';
import { abs4, add4, max4, mul4, narrow, Row, splat, sub4, xOf, yOf, zOf } from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { addressOf, Static, Structs, Values } from '../../memory/pointers';

/** Set in the name of a star of many triangles, whose boxes would all overlap one another. */
export const FAN: i32 = 1 << 30;
const LEAST_IN_FAN = 16;

export const NOT_EMBEDDED: i32 = -1;

/** A vertex in tree space. The last lane is its star's name, or NOT_EMBEDDED. */
@unmanaged
export class Point extends Row {
  set star(name: i32) {
    store<i32>(addressOf(this), name, 12);
  }

  get star(): i32 {
    return load<i32>(addressOf(this), 12);
  }
}

/** The greatest size of each coordinate. */
export function magnitudes(a: Point, b: Point, c: Point): v128 {
  return max4(max4(abs4(a.lanes), abs4(b.lanes)), abs4(c.lanes));
}

// A tally has a word for each of the four diagonals of a cube, along which creases and corners that
// follow the axes are seen well. Its bytes count the star's triangles, and stop at 255.
const LAPS = 1;
const NOT_LEFT = 1 << 8;
const NOT_RIGHT = 1 << 16;
const ALL = 1 << 24;

const moved = Static.of<Vec3>();

/** False if two vertices of one star are no longer equal. */
function placePoints(mesh: Mesh, stars: Values<i32>, count: i32, points: Structs<Point>): bool {
  for (let index = 0; index < count; index++) {
    const vertex = mesh.vertex(index);
    const star = stars.get(index);
    const first = abs(star) - 1;
    if (first != index && !vertex.equals(mesh.vertex(first))) return false;
    const place = narrow(mesh.toTreeSpace(moved, vertex));
    // Open stars all share tally 0, which is ignored.
    points.at(index).lanes = i32x4.replace_lane(place, 3, max(star, 0));
  }
  return true;
}

function addWedge(tallies: Values<v128>, point: Point, turn: v128, startsLap: v128): void {
  const wedge = i32x4.sub(turn, startsLap);
  tallies.set(point.star, i8x16.add_sat_u(tallies.get(point.star), wedge));
}

function tallyTriangles(mesh: Mesh, points: Structs<Point>, tallies: Values<v128>): void {
  // The views' coordinates are u = x + s y and v = x - s y + t z.
  const s = f32x4(1, 1, -1, -1);
  const t = f32x4(2, -2, 2, -2);
  const corners = mesh.corners;
  for (let at = 0, end = 3 * mesh.triangleCount; at < end; at += 3) {
    const a = points.at(corners.get(at));
    const b = points.at(corners.get(at + 1));
    const c = points.at(corners.get(at + 2));
    const ua = add4(a.splatX, mul4(a.splatY, s));
    const ub = add4(b.splatX, mul4(b.splatY, s));
    const uc = add4(c.splatX, mul4(c.splatY, s));
    const va = add4(sub4(a.splatX, mul4(a.splatY, s)), mul4(a.splatZ, t));
    const firstU = sub4(ub, ua);
    const secondU = sub4(uc, ua);
    const firstV = sub4(add4(sub4(b.splatX, mul4(b.splatY, s)), mul4(b.splatZ, t)), va);
    const secondV = sub4(add4(sub4(c.splatX, mul4(c.splatY, s)), mul4(c.splatZ, t)), va);
    const area = sub4(mul4(firstU, secondV), mul4(firstV, secondU));

    const edges = add4(add4(abs4(firstU), abs4(firstV)), add4(abs4(secondU), abs4(secondV)));
    const most = magnitudes(a, b, c);
    const blur = splat(STAR_ROUNDING * (xOf(most) + yOf(most) + zOf(most)));
    const error = add4(mul4(blur, add4(edges, blur)), splat(UNDERFLOW_PADDING));
    const notLeft = v128.andnot(i32x4.splat(NOT_LEFT), f32x4.gt(area, error));
    const notRight = v128.andnot(i32x4.splat(NOT_RIGHT), f32x4.lt(area, f32x4.neg(error)));
    const turn = v128.or(v128.or(notLeft, notRight), i32x4.splat(ALL));
    // Each lap round a vertex passes once from a u that is no greater than its own to one that is.
    addWedge(tallies, a, turn, v128.andnot(f32x4.gt(uc, ua), f32x4.gt(ub, ua)));
    addWedge(tallies, b, turn, v128.andnot(f32x4.gt(ua, ub), f32x4.gt(uc, ub)));
    addWedge(tallies, c, turn, v128.andnot(f32x4.gt(ub, uc), f32x4.gt(ua, uc)));
  }
}

function lapsOnceWithout(tally: v128, count: i32): v128 {
  return i32x4.eq(v128.and(tally, i32x4.splat(255 * (LAPS | count))), i32x4.splat(LAPS));
}

/**
 * Fills `points`. For each vertex, `stars` has 1 + the first vertex at its position, negated if
 * an edge there is open. There is room for one more tally than vertices. False if `stars` is outdated.
 */
export function findEmbeddedStars(
  mesh: Mesh,
  stars: Values<i32>,
  count: i32,
  points: Structs<Point>,
  tallies: Values<v128>,
): bool {
  if (!placePoints(mesh, stars, count, points)) return false;
  memory.fill(addressOf(tallies), 0, 16 * <usize>(count + 1));
  tallyTriangles(mesh, points, tallies);
  tallies.set(0, i32x4.splat(0));
  for (let index = 0; index < count; index++) {
    const point = points.at(index);
    const tally = tallies.get(point.star);
    const views = v128.or(lapsOnceWithout(tally, NOT_LEFT), lapsOnceWithout(tally, NOT_RIGHT));
    const fan = i32x4.extract_lane(tally, 0) >>> ctz(ALL) >= LEAST_IN_FAN ? FAN : 0;
    point.star = v128.any_true(views) ? point.star | fan : NOT_EMBEDDED;
  }
  return true;
}
