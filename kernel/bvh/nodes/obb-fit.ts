// Chooses an oriented box's axes: the best of the mesh's own frame, the principal axes of the surface,
// and a search of turns about the thinnest of those.
import { Affine } from '../../math/affine';
import { diagonalise, turnColumns } from '../../math/eigen';
import { add4, dot4, mul4, Row, splat, sumOfLanes, Vec3x4 } from '../../math/simd';
import { next3, Vec3 } from '../../math/vec3';
import { addressOf, Static, Structs, Values } from '../../memory/pointers';
import { Leaf, Triangle4 } from '../leaf';
import { projectLeaves } from './projection';

/** Tangents of the turns tried each way: 30 degrees, then halving. */
const FIRST_TURN: f64 = 0.577;
const TURN_ROUNDS = 3;

/** The columns are the axes. */
@unmanaged
class OrientedBox extends Affine {
  /** Kept where a map has its translation. */
  get halfExtents(): Vec3 {
    return this.translation;
  }

  /** Proportional to the surface area. */
  get cost(): f64 {
    const half = this.halfExtents;
    return half.x * half.y + half.z * (half.x + half.y);
  }

  measure(leaves: Structs<Leaf>, leafCount: i32): void {
    for (let axis = 0; axis < 3; axis++) axes.lane(axis).setFrom(this.column(axis));
    halves.lanes = projectLeaves(leaves, leafCount, 1, axes, 3).halves;
    for (let axis = 0; axis < 3; axis++) this.halfExtents.setAxis(axis, <f64>halves.get(axis));
  }
}

const best = Static.of<OrientedBox>();
/** One for each way of a turn. */
const trials = changetype<Structs<OrientedBox>>(memory.data(2 * <i32>offsetof<OrientedBox>(), 16));
const covariance = Static.of<Affine>();
const axes = Static.of<Vec3x4>();
const halves = Static.of<Row>();

function thinnestAxis(size: Vec3): i32 {
  if (size.z <= size.x && size.z <= size.y) return 2;
  return size.x <= size.y ? 0 : 1;
}

function searchTurns(about: i32, leaves: Structs<Leaf>, leafCount: i32): void {
  const p = next3(about);
  const q = next3(p);
  for (let round = 0, tangent = FIRST_TURN; round < TURN_ROUNDS; round++, tangent *= 0.45) {
    const cosine = 1 / sqrt(1 + tangent * tangent);
    for (let way = 0; way < 2; way++) {
      const trial = trials.at(way);
      trial.copy(best);
      turnColumns(trial, p, q, cosine, <f64>(2 * way - 1) * tangent * cosine);
      axes.lane(2 * way).setFrom(trial.column(p));
      axes.lane(2 * way + 1).setFrom(trial.column(q));
    }
    halves.lanes = projectLeaves(leaves, leafCount, 1, axes, 4).halves;
    for (let way = 0; way < 2; way++) {
      const trial = trials.at(way);
      trial.halfExtents.setAxis(p, <f64>halves.get(2 * way));
      trial.halfExtents.setAxis(q, <f64>halves.get(2 * way + 1));
      if (trial.cost < best.cost) best.copy(trial);
    }
  }
}

/** In the first three lanes, right-handed and with the thinnest last. They last until the next call. */
export function chooseAxes(leaves: Structs<Leaf>, leafCount: i32): Vec3x4 {
  findCovariance(covariance, leaves, leafCount);
  diagonalise(covariance, best);
  best.measure(leaves, leafCount);
  searchTurns(thinnestAxis(best.halfExtents), leaves, leafCount);

  const aligned = trials.at(0);
  aligned.setIdentity();
  aligned.measure(leaves, leafCount);
  const box = best.cost < aligned.cost ? best : aligned;
  for (let lane = 0, axis = thinnestAxis(box.halfExtents); lane < 3; lane++) {
    axes.lane(lane).setFrom(box.column((axis = next3(axis))));
  }
  return axes;
}

/** Gives zero-area triangles some weight, as a share of their leaf's squared reach. */
const NEEDLE_WEIGHT: f32 = 1e-6;

const moved = Static.of<Triangle4>();
const normals = Static.of<Vec3x4>();
const mean = Static.of<Vec3>();
// For each axis: the first moment, the second, and the product with the next axis.
const firstMoments = changetype<Values<v128>>(memory.data(9 * 16, 16));
const secondMoments = firstMoments.from(3);
const productMoments = firstMoments.from(6);

function weightsOf(leaf: Leaf): v128 {
  moved.findNormals(normals);
  const area = f32x4.sqrt(normals.dot(normals.x, normals.y, normals.z));
  return add4(area, splat(NEEDLE_WEIGHT * leaf.reach * leaf.reach));
}

/** Twelve times the mean of one coordinate times another, over each triangle's area. */
function meanProduct(first: i32, second: i32): v128 {
  const a = moved.corner(0).row(first);
  const b = moved.corner(1).row(first);
  const c = moved.corner(2).row(first);
  const p = moved.corner(0).row(second);
  const q = moved.corner(1).row(second);
  const r = moved.corner(2).row(second);
  return add4(dot4(a, b, c, p, q, r), mul4(add4(add4(a, b), c), add4(add4(p, q), r)));
}

function accumulate(moments: Values<v128>, axis: i32, value: v128, weights: v128): void {
  moments.set(axis, add4(moments.get(axis), mul4(value, weights)));
}

/** Writes the covariance of the leaves' surface. It only guides a fit, so float32 is enough. */
function findCovariance(out: Affine, leaves: Structs<Leaf>, leafCount: i32): void {
  memory.fill(addressOf(firstMoments), 0, 9 * 16);
  const anchor = leaves.at(0);
  let totalWeight = splat(f32.MIN_NORMAL_VALUE);
  for (let i = 0; i < leafCount; i++) {
    const leaf = leaves.at(i);
    const x = splat(leaf.originX - anchor.originX);
    const y = splat(leaf.originY - anchor.originY);
    const z = splat(leaf.originZ - anchor.originZ);
    leaf.unpack(moved);
    const weights = weightsOf(leaf);
    for (let corner = 0; corner < 3; corner++) {
      const p = moved.corner(corner);
      p.set(add4(p.x, x), add4(p.y, y), add4(p.z, z));
    }
    totalWeight = add4(totalWeight, weights);
    for (let axis = 0; axis < 3; axis++) {
      const sum = add4(moved.corner(0).row(axis), moved.corner(1).row(axis));
      accumulate(firstMoments, axis, add4(sum, moved.corner(2).row(axis)), weights);
      accumulate(secondMoments, axis, meanProduct(axis, axis), weights);
      accumulate(productMoments, axis, meanProduct(axis, next3(axis)), weights);
    }
  }

  const perWeight = 1 / <f64>sumOfLanes(totalWeight);
  for (let axis = 0; axis < 3; axis++) {
    mean.setAxis(axis, (<f64>sumOfLanes(firstMoments.get(axis)) * perWeight) / 3);
  }
  for (let axis = 0; axis < 3; axis++) {
    const next = next3(axis);
    const second = (<f64>sumOfLanes(secondMoments.get(axis)) * perWeight) / 12;
    const product = (<f64>sumOfLanes(productMoments.get(axis)) * perWeight) / 12;
    const coupling = product - mean.get(axis) * mean.get(next);
    out.column(axis).setAxis(axis, second - mean.get(axis) * mean.get(axis));
    out.column(axis).setAxis(next, coupling);
    out.column(next).setAxis(axis, coupling);
  }
}
