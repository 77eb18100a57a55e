// When up to four boxes or triangles of one mesh can first meet one of another: the separating axis
// test for moving sets, in float32. The larger side carries the axes. Along each, the other side's
// height has the second-order bound of height-bound.ts, which gives a time before which their slabs
// cannot meet and one after which they have passed. The sets can meet only while all slabs do.
import { UNDERFLOW_PADDING, VOLUME_PADDING } from '../../math/bounds';
import {
  abs4,
  add4,
  differenceOfProducts,
  div4,
  dot4,
  lanesWhere,
  max4,
  min4,
  mul4,
  splat,
  sub4,
  Vec3x4,
} from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { addressOf, Static, Values } from '../../memory/pointers';
import { Convex } from '../../shapes/convex';
import { Body } from './body';
import { CarriedPlane } from './height-bound';
import { Polytope4 } from './polytope4';
import { thresholds } from './thresholds';

const four = Polytope4.reserve();
const one = Polytope4.reserve();
const relative = Static.of<CarriedPlane>();
const origin = Static.of<Vec3>();
const arm = Static.of<Vec3>();
const scratch = Static.of<Vec3>();
/** Of each of the four, as the one sees it. */
const velocities = Static.of<Vec3x4>();
const slip = Static.of<Vec3x4>();
const spin = Static.of<Vec3x4>();
const axis = Static.of<Vec3x4>();

function crossInto(out: Vec3x4, a: Vec3x4, b: Vec3x4): Vec3x4 {
  out.set(
    differenceOfProducts(a.y, b.z, a.z, b.y),
    differenceOfProducts(a.z, b.x, a.x, b.z),
    differenceOfProducts(a.x, b.y, a.y, b.x),
  );
  return out;
}

function crossLengths(a: Vec3x4, x: v128, y: v128, z: v128): v128 {
  const p = differenceOfProducts(a.y, z, a.z, y);
  const q = differenceOfProducts(a.z, x, a.x, z);
  const r = differenceOfProducts(a.x, y, a.y, x);
  return f32x4.sqrt(dot4(p, q, r, p, q, r));
}

function spread(out: Vec3x4, v: Vec3, factor: f64): void {
  out.set(splat(<f32>(v.x * factor)), splat(<f32>(v.y * factor)), splat(<f32>(v.z * factor)));
}

/** Times count from the motions' present one. Lengths are in `unit`s. */
@unmanaged
export class SweptSlabs {
  private entries: v128;
  private exits: v128;
  /** How far the bounds may have run ahead of the sets by their entry. */
  private blurs: v128;
  /** The gap that counts as none, and the speed at which it grows. */
  private padding: v128;
  private swelling: v128;
  // Of the side that moves: its reach, its speed about its own axis, and CarriedPlane's `sway`.
  private reaches: v128;
  private orbits: v128;
  private sways: v128;
  /** The most that its centre's height bends, along any axis. */
  private bends: v128;
  private duration: f32;
  private slipRate: f32;
  private unit: f64;
  private turns: bool;
  private fourMove: bool;
  private lanes: i32;

  /** `first` is the first of the four. */
  start(single: Convex, first: Convex): void {
    this.fourMove = first.reach < single.reach;
    // The tolerance keeps speeds within the range of float32.
    this.unit = first.reach + single.reach + thresholds.tolerance;
    origin.copy(this.fourMove ? first.anchor : single.anchor);
    one.setAll(single, origin, 1 / this.unit);
    four.setAll(first, origin, 1 / this.unit);
    this.lanes = 1;
  }

  add(lane: i32, convex: Convex): void {
    four.setLane(lane, convex, origin, 1 / this.unit);
    this.lanes |= 1 << lane;
  }

  sweep(ofFour: Body, ofOne: Body, duration: f64): void {
    this.prepare(ofFour, ofOne, duration);
    this.entries = splat(0);
    this.exits = splat(this.duration);
    if (this.testFaces(this.fourMove ? one : four) && this.testFaces(this.fourMove ? four : one)) {
      this.testEdges();
    }
    const time = this.entries;
    const speed = add4(
      mul4(splat(this.slipRate), this.reaches),
      mul4(this.bends, mul4(time, splat(0.5))),
    );
    this.blurs = add4(this.blurs, mul4(add4(speed, this.swelling), time));
  }

  /** How long one of the four stays further from the one than the tolerance; Infinity if throughout. */
  entry(lane: i32): f64 {
    if (this.passing & (1 << lane)) return Infinity;
    return <f64>this.row(offsetof<SweptSlabs>('entries')).get(lane);
  }

  /** In world units. */
  blur(lane: i32): f64 {
    return <f64>this.row(offsetof<SweptSlabs>('blurs')).get(lane) * this.unit;
  }

  private get passing(): i32 {
    return lanesWhere(f32x4.gt(this.entries, this.exits)) & this.lanes;
  }

  private row(offset: usize): Values<f32> {
    return changetype<Values<f32>>(addressOf(this) + offset);
  }

  private prepare(ofFour: Body, ofOne: Body, duration: f64): void {
    const perUnit = 1 / this.unit;
    const carrier = (this.fourMove ? ofOne : ofFour).motion;
    const mover = (this.fourMove ? ofFour : ofOne).motion;
    const moving = this.fourMove ? four : one;
    relative.setMotions(carrier, true, mover, duration);
    arm.subtract(origin, mover.pose.translation);
    const velocity = relative.velocityAt(arm);
    const orbit = scratch.cross(mover.spin, arm).length();

    // The moving side's centres are near the origin, whose own motion is found in float64.
    const sign = this.fourMove ? 1.0 : -1.0;
    spread(velocities, velocity, sign * perUnit);
    spread(slip, scratch.subtract(mover.spin, carrier.spin), sign);
    spread(spin, carrier.spin, 1);
    crossInto(axis, slip, moving.centres);
    const speeds = add4(velocities.lengths, mul4(splat(<f32>relative.slipRate), moving.magnitudes));
    velocities.set(
      add4(velocities.x, axis.x),
      add4(velocities.y, axis.y),
      add4(velocities.z, axis.z),
    );
    const offsets = moving.centres.lengths;
    const slipRate = relative.slipRate;
    const swayRate = slipRate * (1 + duration * mover.angle);
    const more = 1 + <f64>VOLUME_PADDING;
    this.orbits = add4(
      splat(<f32>(more * orbit * perUnit)),
      mul4(offsets, splat(<f32>(more * mover.angle))),
    );
    this.sways = add4(
      splat(<f32>(more * relative.sway(velocity, orbit) * perUnit)),
      mul4(offsets, splat(<f32>(more * swayRate))),
    );
    this.reaches = moving.reaches;
    this.duration = <f32>(more * duration);
    this.slipRate = <f32>slipRate;
    this.turns = carrier.angle != 0 || mover.angle != 0;

    const margin = thresholds.tolerance + thresholds.slop + one.rounding + four.rounding;
    this.blurs = mul4(add4(one.magnitudes, four.magnitudes), splat(VOLUME_PADDING));
    this.padding = add4(this.blurs, splat(<f32>(more * margin * perUnit) + UNDERFLOW_PADDING));
    this.bends = add4(
      mul4(splat(this.slipRate), this.orbits),
      mul4(splat(<f32>carrier.angle), this.sways),
    );
    this.swelling = add4(
      mul4(add4(speeds, this.bends), splat(VOLUME_PADDING)),
      splat(<f32>(more * (ofFour.swelling + ofOne.swelling) * perUnit)),
    );
  }

  /** Like `test`, false once all have been shown to pass. */
  private testFaces(sets: Polytope4): bool {
    this.test(crossInto(axis, sets.edge(0), sets.edge(1)));
    if (sets.areBoxes && this.passing != this.lanes) {
      this.test(sets.edge(0));
      this.test(sets.edge(1));
    }
    return this.passing != this.lanes;
  }

  /** A box is thin along its last edge, which seldom parts anything. */
  private testEdges(): void {
    for (let i = 0; i < (four.areBoxes ? 2 : 3) && this.passing != this.lanes; i++) {
      for (let j = 0; j < (one.areBoxes ? 2 : 3); j++) {
        this.test(crossInto(axis, four.edge(i), one.edge(j)));
      }
    }
  }

  /** Any axes at all will do, so their own rounding does no harm. A NaN changes nothing. */
  private test(axes: Vec3x4): void {
    const squared = add4(axes.dot(axes.x, axes.y, axes.z), splat(UNDERFLOW_PADDING));
    const perLength = div4(splat(1), f32x4.sqrt(squared));
    const x = mul4(axes.x, perLength);
    const y = mul4(axes.y, perLength);
    const z = mul4(axes.z, perLength);
    four.project(x, y, z);
    one.project(x, y, z);
    const ahead = sub4(sub4(four.low, one.high), this.padding);
    const behind = sub4(sub4(one.low, four.high), this.padding);
    const rate = velocities.dot(x, y, z);

    const duration = splat(this.duration);
    let loss = this.swelling;
    let bend = splat(0);
    if (this.turns) {
      const turning = crossLengths(spin, x, y, z);
      const slipRate = splat(this.slipRate);
      const gain = mul4(mul4(duration, slipRate), turning);
      const tumble = min4(add4(crossLengths(slip, x, y, z), gain), slipRate);
      loss = add4(loss, mul4(tumble, this.reaches));
      bend = add4(mul4(tumble, this.orbits), mul4(turning, this.sways));
    }

    // The first root of gap - closing s - bend s^2 / 2. Padding the root covers its cancellation.
    const gap = max4(splat(0), max4(ahead, behind));
    const closing = add4(loss, v128.bitselect(sub4(splat(0), rate), rate, f32x4.gt(ahead, behind)));
    const twice = add4(gap, gap);
    const square = add4(add4(mul4(closing, closing), mul4(bend, twice)), splat(UNDERFLOW_PADDING));
    const root = mul4(f32x4.sqrt(square), splat(1 + VOLUME_PADDING));
    this.entries = max4(this.entries, div4(twice, add4(closing, root)));

    // On the side that they move to, that parabola stays above its chord.
    const opening = sub4(sub4(abs4(rate), loss), mul4(mul4(bend, duration), splat(0.5)));
    const overlap = sub4(splat(0), v128.bitselect(ahead, behind, f32x4.gt(rate, splat(0))));
    const exits = v128.bitselect(div4(overlap, opening), duration, f32x4.gt(opening, splat(0)));
    this.exits = min4(this.exits, exits);
  }
}
