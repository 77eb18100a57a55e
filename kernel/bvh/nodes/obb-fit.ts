// Fits an oriented box: the smallest of the mesh's own frame, the principal axes of the surface,
// and a search of turns about the thinnest of those.
import { Affine } from '../../math/affine';
import { diagonalise, turnColumns } from '../../math/eigen';
import { add4, dot4, mul4, splat, sumOfLanes, Vec3x4 } from '../../math/simd';
import { next3, Vec3 } from '../../math/vec3';
import { addressOf, Static, structAt, Structs, Values } from '../../memory/pointers';
import { Leaf, Triangle4 } from '../leaf';
import { projectLeaves } from './projection';

/** Tangents of the turns tried each way: 30 degrees, then halving. */
const FIRST_TURN: f64 = 0.577;
const TURN_ROUNDS = 3;

/** The columns are the axes. The translation is the centre, along those axes. */
@unmanaged
export class OrientedBox extends Affine {
  private halfU: f64;
  private halfV: f64;
  private halfW: f64;

  get halfExtents(): Vec3 {
    return structAt<Vec3, OrientedBox>(this, offsetof<OrientedBox>('halfU'));
  }

  get centre(): Vec3 {
    return this.translation;
  }

  axis(index: i32): Vec3 {
    return this.column(index);
  }

  /** Proportional to the surface area. */
  get cost(): f64 {
    return this.halfU * this.halfV + this.halfW * (this.halfU + this.halfV);
  }

  assign(other: OrientedBox): void {
    this.copy(other);
    this.halfExtents.copy(other.halfExtents);
  }

  span(axis: i32, leaves: Structs<Leaf>, leafCount: i32): void {
    const interval = projectLeaves(leaves, leafCount, this.axis(axis));
    this.centre.setAxis(axis, <f64>interval.middle);
    this.halfExtents.setAxis(axis, <f64>interval.half);
  }

  spanAll(leaves: Structs<Leaf>, leafCount: i32): void {
    for (let axis = 0; axis < 3; axis++) this.span(axis, leaves, leafCount);
  }
}

const best = Static.of<OrientedBox>();
const trial = Static.of<OrientedBox>();
const start = Static.of<OrientedBox>();
const covariance = Static.of<Affine>();

function thinnestAxis(size: Vec3): i32 {
  if (size.x <= size.y && size.x <= size.z) return 0;
  return size.y <= size.z ? 1 : 2;
}

function searchTurns(about: i32, leaves: Structs<Leaf>, leafCount: i32): void {
  const p = next3(about);
  const q = next3(p);
  for (let round = 0, tangent = FIRST_TURN; round < TURN_ROUNDS; round++, tangent *= 0.45) {
    const cosine = 1 / sqrt(1 + tangent * tangent);
    start.assign(best);
    for (let way = -1; way <= 1; way += 2) {
      trial.assign(start);
      turnColumns(trial, p, q, cosine, <f64>way * tangent * cosine);
      trial.span(p, leaves, leafCount);
      trial.span(q, leaves, leafCount);
      if (trial.cost < best.cost) best.assign(trial);
    }
  }
}

/** In tree space, without padding. It lasts until the next call. */
export function fitOrientedBox(leaves: Structs<Leaf>, leafCount: i32): OrientedBox {
  findCovariance(covariance, leaves, leafCount);
  diagonalise(covariance, best);
  best.spanAll(leaves, leafCount);
  searchTurns(thinnestAxis(best.halfExtents), leaves, leafCount);

  trial.setIdentity();
  trial.spanAll(leaves, leafCount);
  return best.cost < trial.cost ? best : trial;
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
  leaf.findNormals(normals);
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
    for (let corner = 0; corner < 3; corner++) {
      const p = leaf.corner(corner);
      moved.corner(corner).set(add4(p.x, x), add4(p.y, y), add4(p.z, z));
    }
    const weights = weightsOf(leaf);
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
