// A float32 look at two triangles. Most pairs near a contact are out of reach or have a ghost
// normal, and this shows it in a fraction of the time of GJK and EPA.
import {
  add4,
  differenceOfProducts,
  div4,
  dot4,
  greatestLane,
  lanesWhere,
  leastLane,
  max4,
  min4,
  mul4,
  splat,
  sub4,
  Vec3x4,
  xOf,
} from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { findShortestLines } from '../../midphase/leaf-gaps';
import { isOvershadowed, Piece } from './pieces';
import { scene } from './scene';
import { SAME_NORMAL } from './tolerances';

export enum Sifted {
  Unknown,
  OutOfReach,
  GhostApart,
  GhostCrossing,
}

/** As a share of the pair's size, a gap or depth well above rounding, whose direction is sound. */
const CLEAR: f64 = 1e-4;

/** The squared sine under which the cross product of two edges is mostly rounding. */
const PARALLEL: f32 = 1e-8;

/** Float32 holds pieces within this factor of the scene's size. */
const WIDEST_RANGE: f64 = 1e6;

/** From A's anchor. */
const cornersB = Static.of<Vec3x4>();
const lines = Static.of<Vec3x4>();
const axes = Static.of<Vec3x4>();
const offset = Static.of<Vec3>();
/** Unit, from A to B: where the gap is widest so far. */
const normal = Static.of<Vec3>();
let widest: f32 = 0;

/** Tries both ways along each of the unit `axes`. A lane of NaN is passed over. */
function tryAxes(a: Piece): void {
  const x = axes.x;
  const y = axes.y;
  const z = axes.z;
  const p = a.corners.lane(1).dot(x, y, z);
  const q = a.corners.lane(2).dot(x, y, z);
  const u = cornersB.lane(0).dot(x, y, z);
  const v = cornersB.lane(1).dot(x, y, z);
  const w = cornersB.lane(2).dot(x, y, z);
  const ahead = sub4(min4(min4(u, v), w), max4(max4(p, q), splat(0)));
  const behind = sub4(min4(min4(p, q), splat(0)), max4(max4(u, v), w));
  const gaps = max4(splat(widest), max4(ahead, behind));
  const gap = greatestLane(gaps);
  if (gap <= widest) return;
  widest = gap;
  const lane = ctz(lanesWhere(f32x4.eq(gaps, splat(gap))));
  axes.lane(lane).widen(normal);
  if ((lanesWhere(f32x4.gt(behind, ahead)) >> lane) & 1) normal.scale(normal, -1);
}

/** Leaves the shortest line between two edges in the first lane of `axes`, and returns its length. */
function findNearestEdges(a: Piece, b: Piece): f32 {
  let least = splat(Infinity);
  for (let edge = 0; edge < 3; edge++) {
    findShortestLines(lines, a.corners.lane(edge), a.edges.lane(edge), cornersB, b.edges);
    const squared = lines.dot(lines.x, lines.y, lines.z);
    axes.setWhere(f32x4.lt(squared, least), lines.x, lines.y, lines.z);
    least = min4(least, squared);
  }
  const squared = leastLane(least);
  const best = axes.lane(ctz(lanesWhere(f32x4.eq(least, splat(squared)))));
  const length = splat(sqrt(squared));
  axes.set(div4(best.splatX, length), div4(best.splatY, length), div4(best.splatZ, length));
  return xOf(length);
}

function tryEdgeAxes(a: Piece, b: Piece): void {
  const other = b.headings;
  for (let edge = 0; edge < 3; edge++) {
    const own = a.headings.lane(edge);
    const x = differenceOfProducts(own.splatY, other.z, own.splatZ, other.y);
    const y = differenceOfProducts(own.splatZ, other.x, own.splatX, other.z);
    const z = differenceOfProducts(own.splatX, other.y, own.splatY, other.x);
    const squared = dot4(x, y, z, x, y, z);
    const isParallel = f32x4.lt(squared, splat(PARALLEL));
    const inverse = v128.or(div4(splat(1), f32x4.sqrt(squared)), isParallel);
    axes.set(mul4(x, inverse), mul4(y, inverse), mul4(z, inverse));
    tryAxes(a);
  }
}

/** Whether a unit direction from A to B is surely not a normal of both shapes at the pair. */
export function isGhost(a: Piece, b: Piece, direction: Vec3): bool {
  return isOvershadowed(a, direction) || isOvershadowed(b, offset.scale(direction, -1));
}

export function sift(a: Piece, b: Piece, limit: f64): Sifted {
  if (!a.hasFace || !b.hasFace) return Sifted.Unknown;
  const perSize = 1 / scene.size;
  offset.scale(offset.subtract(b.anchor, a.anchor), perSize);
  const size = (a.reach + b.reach) * perSize + offset.taxicab();
  if (!(size < WIDEST_RANGE && size > 1 / WIDEST_RANGE)) return Sifted.Unknown;
  const clear = <f32>(CLEAR * size + scene.slack * perSize);
  for (let axis = 0; axis < 3; axis++) {
    cornersB.setRow(axis, add4(b.corners.row(axis), splat(<f32>offset.get(axis))));
  }

  // Triangles that are apart are nearest along a face's normal, or between two edges.
  const betweenEdges = findNearestEdges(a, b);
  axes.lane(1).setFrom(a.face);
  axes.lane(2).setFrom(b.face);
  widest = -Infinity;
  tryAxes(a);
  if (<f64>(widest - clear) > limit * perSize) return Sifted.OutOfReach;
  if (widest > clear) {
    const isNearest = betweenEdges - widest < clear || isAcrossFace(a) || isAcrossFace(b);
    return isNearest && isGhost(a, b, normal) ? Sifted.GhostApart : Sifted.Unknown;
  }
  tryEdgeAxes(a, b);
  return widest < -clear && isGhost(a, b, normal) ? Sifted.GhostCrossing : Sifted.Unknown;
}

function isAcrossFace(piece: Piece): bool {
  return abs(piece.face.dot(normal)) >= SAME_NORMAL;
}
