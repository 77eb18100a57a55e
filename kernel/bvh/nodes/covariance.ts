import { Affine } from '../../math/affine';
import { add4, dot4, mul4, splat, sumOfLanes, Vec3x4 } from '../../math/simd';
import { next3, Vec3 } from '../../math/vec3';
import { addressOf, Static, Structs, Values } from '../../memory/pointers';
import { Leaf, Triangle4 } from '../leaf';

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
export function findCovariance(out: Affine, leaves: Structs<Leaf>, leafCount: i32): void {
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
