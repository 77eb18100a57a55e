// Plans an 18-DOP tree, over convex patches or lone triangles, as QuickCD does (Klosowski et al., 1998).
// A group is cut at the mean of its centroids, across the axis of their largest variance.
// docs/cd.md measures the other rules.
import {
  add4,
  div4,
  lanesWhere,
  max4,
  min4,
  mul4,
  narrow,
  splat,
  sub4,
  xOf,
  yOf,
  zOf,
} from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { addressOf, Static, Structs, Values } from '../../memory/pointers';
import { LEAF_CAPACITY, NO_TRIANGLE } from '../leaf';
import { Mesh } from '../mesh';
import { findTwins } from '../patches/adjacency';
import { growPatches } from '../patches/grow';
import { mostSteps, partition, Plan } from './plan';

export type AxisRule = (pieces: Structs<Piece>, count: i32, mean: v128) => i32;

const point = Static.of<Vec3>();
/** Only the benchmark's build can set it. In the one that ships, the optimiser folds it away. */
let otherRule: AxisRule | null = null;

export function setAxisRule(rule: AxisRule | null): void {
  otherRule = rule;
}

/** A patch or a lone triangle in tree space, while QuickCD's rules sort it into a tree. 64 bytes. */
@unmanaged
export class Piece {
  low: v128;
  high: v128;
  /** The mean of its triangles' centroids. */
  centroid: v128;
  firstTriangle: i32;
  triangleCount: i32;
  private padding: u64;

  /** `links` gives the triangle after each. */
  measure(mesh: Mesh, first: i32, links: Values<i32>): void {
    let low = splat(Infinity);
    let high = splat(-Infinity);
    let sum = splat(0);
    let count = 0;
    for (let triangle = first; triangle != NO_TRIANGLE; triangle = links.get(triangle), count++) {
      for (let corner = 0; corner < 3; corner++) {
        const row = narrow(mesh.toTreeSpace(point, mesh.corner(triangle, corner)));
        low = min4(low, row);
        high = max4(high, row);
        sum = add4(sum, row);
      }
    }
    this.low = low;
    this.high = high;
    this.centroid = mul4(sum, splat(1 / (3 * <f32>count)));
    this.firstTriangle = first;
    this.triangleCount = count;
  }

  splitRun(count: i32): i32 {
    const pieces = changetype<Structs<Piece>>(this);
    const mean = meanCentroid(pieces, count);
    const rule = otherRule;
    let kept = rule ? cutAcross(rule(pieces, count, mean), pieces, count, mean) : 0;
    if (kept > 0 && kept < count) return kept;
    kept = cutAcross(greatestAxis(spreadAbout(mean, pieces, count)), pieces, count, mean);
    // If that fails, every centroid is the same point, and any halves will do.
    return kept > 0 && kept < count ? kept : count >> 1;
  }

  swap(other: Piece): void {
    const mine = changetype<Values<v128>>(this);
    const theirs = changetype<Values<v128>>(other);
    for (let row = 0; row < <i32>offsetof<Piece>() / 16; row++) {
      const kept = mine.get(row);
      mine.set(row, theirs.get(row));
      theirs.set(row, kept);
    }
  }
}

/** Summed in float64, since float32 stops growing after 2^24 terms. */
function meanCentroid(pieces: Structs<Piece>, count: i32): v128 {
  let x: f64 = 0;
  let y: f64 = 0;
  let z: f64 = 0;
  for (let i = 0; i < count; i++) {
    const centroid = pieces.at(i).centroid;
    x += <f64>xOf(centroid);
    y += <f64>yOf(centroid);
    z += <f64>zOf(centroid);
  }
  return div4(f32x4(<f32>x, <f32>y, <f32>z, 0), splat(<f32>count));
}

function spreadAbout(mean: v128, pieces: Structs<Piece>, count: i32): v128 {
  let sum = splat(0);
  for (let i = 0; i < count; i++) {
    const offset = sub4(pieces.at(i).centroid, mean);
    sum = add4(sum, mul4(offset, offset));
  }
  return sum;
}

/** A bit for each axis along which the piece's centroid is below the mean. */
export function axesBelow(piece: Piece, mean: v128): i32 {
  return lanesWhere(f32x4.lt(piece.centroid, mean));
}

export function greatestAxis(scores: v128): i32 {
  if (xOf(scores) >= yOf(scores) && xOf(scores) >= zOf(scores)) return 0;
  return yOf(scores) >= zOf(scores) ? 1 : 2;
}

/** Moves the pieces below the mean to the front, and counts them. */
function cutAcross(axis: i32, pieces: Structs<Piece>, count: i32, mean: v128): i32 {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    if ((axesBelow(pieces.at(i), mean) >> axis) & 1) pieces.at(i).swap(pieces.at(kept++));
  }
  return kept;
}

/** In float64, because it may be more than all of memory. */
export function piecePlanningBytes(triangleCount: i32): f64 {
  return <f64>triangleCount * <f64>(offsetof<Piece>() + 4) + <f64>mostSteps(triangleCount);
}

/** Returns how many patches there are. */
function writePatches(pieces: Structs<Piece>, links: Values<i32>, mesh: Mesh, spare: usize): i32 {
  // The edges borrow the pieces' room: three twins and four slots for each triangle.
  const twins = changetype<Values<i32>>(pieces);
  findTwins(twins, mesh, twins.from(3 * mesh.triangleCount));
  const firsts = changetype<Values<i32>>(spare);
  const count = growPatches(firsts, links, mesh, twins);
  for (let i = 0; i < count; i++) pieces.at(i).measure(mesh, firsts.get(i), links);
  return count;
}

function writeTriangles(pieces: Structs<Piece>, links: Values<i32>, mesh: Mesh): i32 {
  for (let triangle = 0; triangle < mesh.triangleCount; triangle++) {
    links.set(triangle, NO_TRIANGLE);
    pieces.at(triangle).measure(mesh, triangle, links);
  }
  return mesh.triangleCount;
}

/** The plan lives in `scratch`, which holds `piecePlanningBytes`. */
export function planPieces(mesh: Mesh, scratch: usize, overPatches: bool): Plan {
  const pieces = changetype<Structs<Piece>>(scratch);
  const links = changetype<Values<i32>>(pieces.at(mesh.triangleCount));
  const steps = addressOf(links.from(mesh.triangleCount));
  const count = overPatches
    ? writePatches(pieces, links, mesh, steps)
    : writeTriangles(pieces, links, mesh);
  const plan = partition<Piece>(pieces, count, overPatches ? 1 : LEAF_CAPACITY, steps);

  // The order overwrites the pieces, each after it has been read.
  for (let i = 0, placed = 0; i < count; i++) {
    let triangle = pieces.at(i).firstTriangle;
    for (; triangle != NO_TRIANGLE; triangle = links.get(triangle)) {
      plan.order.set(placed++, triangle);
    }
  }
  return plan;
}
