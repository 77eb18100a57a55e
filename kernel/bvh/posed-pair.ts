// What a search of two meshes starts from: both posed, and the frame of each in the other. The two
// take the same steps, so A is in the first float64 lane and B in the second.
import { Affine } from '../math/affine';
import {
  COMPOSITION_ROUNDING,
  LARGEST_FILTERED,
  MOST_SIMILAR_DISTORTION,
  VOLUME_PADDING,
  WORLD_ROUNDING,
} from '../math/bounds';
import {
  interleaveFronts,
  joinBacks,
  joinFronts,
  splat,
  splatX,
  splatY,
  xOf,
  yOf,
} from '../math/simd';
import {
  add2,
  Affine2,
  both,
  div2,
  firstOf,
  mul2,
  secondOf,
  sub2,
  swap2,
  Vec3x2,
} from '../math/simd-pairs';
import { greater, lesser } from '../math/vec3';
import { addressOf, Static } from '../memory/pointers';
import { Mesh } from './mesh';
import { PosedMesh } from './posed-mesh';
import { RelativeFrame } from './relative-frame';

/** Keeps the ratio of two trees' sizes finite and positive in float32. */
const MOST_SIZE_RATIO: f64 = 1e18;

const poses = Static.of<Affine2>();
const inverses = Static.of<Affine2>();
const relative = Static.of<Affine2>();
const centres = Static.of<Vec3x2>();
/** Of the poses' columns. */
const squaredLengths = Static.of<Vec3x2>();

/** Sets one field of each frame to a vector, as a row: x, y, z, 0. */
function narrowInto(
  first: RelativeFrame,
  second: RelativeFrame,
  field: usize,
  x: v128,
  y: v128,
  z: v128,
): void {
  const xy = interleaveFronts(f32x4.demote_f64x2_zero(x), f32x4.demote_f64x2_zero(y));
  const zs = interleaveFronts(f32x4.demote_f64x2_zero(z), splat(0));
  v128.store(addressOf(first) + field, joinFronts(xy, zs));
  v128.store(addressOf(second) + field, joinBacks(xy, zs));
}

/** Its pairs are the fields of `PosedMesh`, and are rounded in the same way. */
@unmanaged
export class PosedPair {
  private stretch: v128;
  private distortion: v128;
  private radius: v128;
  private noise: v128;
  a: PosedMesh;
  b: PosedMesh;

  /** The world size of a unit of B's tree space, in units of A's. */
  get sizeRatio(): f32 {
    const ratio = (this.b.stretch * this.b.mesh.unit) / (this.a.stretch * this.a.mesh.unit);
    return <f32>greater(lesser(ratio, MOST_SIZE_RATIO), 1 / MOST_SIZE_RATIO);
  }

  /**
   * Finds the bounding spheres, which is all that a far-apart pair needs. `a` and `b` are complete
   * once `connect` has followed, with no other pair placed in between.
   */
  place(a: PosedMesh, meshA: Mesh, poseA: Affine, b: PosedMesh, meshB: Mesh, poseB: Affine): void {
    this.a = a.attach(meshA, poseA);
    this.b = b.attach(meshB, poseB);
    poses.gather(poseA, poseB);
    const offCentre = centres.gather(meshA.centre, meshB.centre).taxicab();
    poses.mapPoint(centres, centres);

    const p = poses.column(0);
    const q = poses.column(1);
    const r = poses.column(2);
    const x = p.dot(p);
    const y = q.dot(q);
    const z = r.dot(r);
    squaredLengths.set(x, y, z);
    const spread = add2(add2(f64x2.abs(p.dot(q)), f64x2.abs(q.dot(r))), f64x2.abs(r.dot(p)));
    const most = add2(f64x2.pmax(f64x2.pmax(x, y), z), spread);
    const least = sub2(f64x2.pmin(f64x2.pmin(x, y), z), spread);
    const stretch = (this.stretch = f64x2.sqrt(most));
    this.distortion = sub2(both(1), div2(least, most));

    const radius = f64x2(meshA.radius, meshB.radius);
    const magnitude = mul2(stretch, add2(offCentre, add2(radius, radius)));
    this.noise = mul2(both(WORLD_ROUNDING), add2(magnitude, poses.translation.taxicab()));
    this.radius = add2(mul2(stretch, radius), this.noise);
  }

  /** Of the two bounding spheres. */
  get summedRadii(): f64 {
    return firstOf(this.radius) + secondOf(this.radius);
  }

  @inline
  areCentresWithin(reach: f64): bool {
    const x = sub2(swap2(centres.x), centres.x);
    const y = sub2(swap2(centres.y), centres.y);
    const z = sub2(swap2(centres.z), centres.z);
    return !(firstOf(add2(add2(mul2(x, x), mul2(y, y)), mul2(z, z))) > reach * reach);
  }

  /** Inverts the poses, and finds the map from each tree's space into the other's. */
  connect(bIntoA: RelativeFrame, aIntoB: RelativeFrame): void {
    const a = this.a;
    const b = this.b;
    const perVolume = inverses.setInverse(poses);
    const perUnit = f64x2(a.mesh.perUnit, b.mesh.perUnit);
    const inverseStretch = mul2(inverses.norm(), perUnit);
    // In this order, no product leaves the range of float64.
    const across = mul2(mul2(squaredLengths.x, perVolume), mul2(squaredLengths.y, perVolume));
    const skew = f64x2.sqrt(mul2(across, squaredLengths.z));
    this.completeMeshes(inverseStretch, skew);

    // From here, a lane is the mesh that is mapped into, and swapping gives the other.
    const unitRatio = mul2(f64x2(b.mesh.unit, a.mesh.unit), perUnit);
    this.composeColumn(0, unitRatio);
    this.composeColumn(1, unitRatio);
    this.composeColumn(2, unitRatio);
    inverses.mapVector(
      relative.translation,
      sub2(swap2(centres.x), centres.x),
      sub2(swap2(centres.y), centres.y),
      sub2(swap2(centres.z), centres.z),
      perUnit,
    );

    const distortion = add2(this.distortion, swap2(this.distortion));
    const keepsAngles = firstOf(distortion) < MOST_SIMILAR_DISTORTION;
    const scale = keepsAngles
      ? div2(mul2(mul2(unitRatio, swap2(this.stretch)), add2(both(1), distortion)), this.stretch)
      : relative.norm();
    this.writeMaps(bIntoA, aIntoB, scale);
    bIntoA.keepsAngles = keepsAngles;
    aIntoB.keepsAngles = keepsAngles;

    const magnitude = add2(add2(both(1), scale), relative.translation.taxicab());
    const composing = mul2(mul2(both(COMPOSITION_ROUNDING), skew), both(this.summedRadii));
    const noise = mul2(inverseStretch, add2(add2(this.noise, swap2(this.noise)), composing));
    // Treating `turn` as orthogonal misplaces a point by under 4 distortions of its magnitude. A
    // general map may flatten the other tree's padding, so that is added again here.
    const unpadded = both(4 * (keepsAngles ? firstOf(distortion) : <f64>VOLUME_PADDING));
    const slacks = f32x4.demote_f64x2_zero(add2(noise, mul2(unpadded, magnitude)));
    bIntoA.slack = splatX(slacks);
    aIntoB.slack = splatY(slacks);
    const noises = f32x4.demote_f64x2_zero(noise);
    bIntoA.noise = xOf(noises);
    aIntoB.noise = yOf(noises);

    const largest = add2(magnitude, noise);
    if (!(firstOf(largest) < LARGEST_FILTERED)) bIntoA.disableFilters();
    if (!(secondOf(largest) < LARGEST_FILTERED)) aIntoB.disableFilters();
  }

  @inline
  private composeColumn(index: i32, unitRatio: v128): void {
    const v = poses.column(index);
    inverses.mapVector(relative.column(index), swap2(v.x), swap2(v.y), swap2(v.z), unitRatio);
  }

  @inline
  private writeMaps(first: RelativeFrame, second: RelativeFrame, scale: v128): void {
    const perScale = div2(both(1), scale);
    this.writeColumn(0, first, second, perScale);
    this.writeColumn(1, first, second, perScale);
    this.writeColumn(2, first, second, perScale);
    const shift = relative.translation;
    shift.scatter(first.translation, second.translation);
    narrowInto(first, second, offsetof<RelativeFrame>('shift'), shift.x, shift.y, shift.z);
    const scales = f32x4.demote_f64x2_zero(scale);
    first.scale = splatX(scales);
    second.scale = splatY(scales);
  }

  @inline
  private writeColumn(
    index: i32,
    first: RelativeFrame,
    second: RelativeFrame,
    perScale: v128,
  ): void {
    const v = relative.column(index);
    const linear = offsetof<RelativeFrame>('linearX') + <usize>index * sizeof<v128>();
    const turn = offsetof<RelativeFrame>('turnX') + <usize>index * sizeof<v128>();
    v.scatter(first.column(index), second.column(index));
    narrowInto(first, second, linear, v.x, v.y, v.z);
    narrowInto(first, second, turn, mul2(v.x, perScale), mul2(v.y, perScale), mul2(v.z, perScale));
  }

  @inline
  private completeMeshes(inverseStretch: v128, skew: v128): void {
    const a = this.a;
    const b = this.b;
    centres.scatter(a.centre, b.centre);
    inverses.scatterLinear(a.inverse, b.inverse);
    a.stretch = firstOf(this.stretch);
    b.stretch = secondOf(this.stretch);
    a.distortion = firstOf(this.distortion);
    b.distortion = secondOf(this.distortion);
    a.radius = firstOf(this.radius);
    b.radius = secondOf(this.radius);
    a.noise = firstOf(this.noise);
    b.noise = secondOf(this.noise);
    a.inverseStretch = firstOf(inverseStretch);
    b.inverseStretch = secondOf(inverseStretch);
    a.skew = firstOf(skew);
    b.skew = secondOf(skew);
  }
}
