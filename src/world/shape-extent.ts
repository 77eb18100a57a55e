import { KernelPrimitive } from '../runtime/kernel-primitive.js';
import type { KernelShape } from '../runtime/kernel-shape.js';

/** Covers the rounding of a world point, as a share of the numbers that were summed. */
const POSITION_PADDING = 1e-14;

/** Covers a float32 pose under which a sphere is taken to stay round, as a share of its size. */
const SIZE_PADDING = 4e-6;

/** How far a shape reaches, as it was at one revision. */
export class ShapeExtent {
  readonly revision: number;
  /** A box in the shape's frame, as its centre and half-extents, and then a radius around it. */
  private readonly extent = new Float64Array(7);
  private isBounded = true;

  constructor(private readonly body: KernelShape) {
    this.revision = body.revision;
    this.measure();
  }

  /** Those seven numbers, with an infinite radius if the shape is unbounded. */
  get numbers(): Float64Array {
    return this.isBounded ? this.extent : Float64Array.of(0, 0, 0, 0, 0, 0, Infinity);
  }

  /** Roughly the radius of a ball around the shape, under a pose of twelve numbers, and no less. */
  radiusUnder(pose: ArrayLike<number>): number {
    const [, , , x, y, z, rounding] = this.extent;
    return this.isBounded ? normOf(pose) * (Math.hypot(x, y, z) + rounding) : Infinity;
  }

  /** Likewise for a ball about the shape's origin. */
  reachUnder(pose: ArrayLike<number>): number {
    return this.radiusUnder(pose) + normOf(pose) * Math.hypot(...this.extent.subarray(0, 3));
  }

  /** A box at the start of a motion that holds the shape all the way, if it goes with the origin. */
  writeTurningBox(from: Float64Array, to: Float64Array, out: Float64Array): void {
    if (from.every((value, i) => i >= 9 || value === to[i])) return this.writeBox(from, out, 0);
    const reach = (1 + SIZE_PADDING) * Math.max(this.reachUnder(from), this.reachUnder(to));
    for (let axis = 0; axis < 3; axis++) {
      out[axis] = from[9 + axis] - reach;
      out[3 + axis] = from[9 + axis] + reach;
    }
  }

  /** Writes the shape's world box under a pose of twelve numbers. */
  writeBox(pose: ArrayLike<number>, out: Float64Array, at: number): void {
    if (this.body.isEmpty) return writeEmptyBox(out, at);
    if (!this.isBounded) return this.writeUnboundedBox(pose, out, at);
    const e = this.extent;
    for (let axis = 0; axis < 3; axis++) {
      const x = pose[axis];
      const y = pose[3 + axis];
      const z = pose[6 + axis];
      const shift = pose[9 + axis];
      const centre = x * e[0] + y * e[1] + z * e[2] + shift;
      const magnitude =
        Math.abs(x * e[0]) + Math.abs(y * e[1]) + Math.abs(z * e[2]) + Math.abs(shift);
      const core = Math.abs(x) * e[3] + Math.abs(y) * e[4] + Math.abs(z) * e[5];
      const half = e[6] === 0 ? core : core + e[6] * Math.sqrt(x * x + y * y + z * z);
      const reach = half + SIZE_PADDING * half + POSITION_PADDING * magnitude;
      out[at + axis] = centre - reach;
      out[at + 3 + axis] = centre + reach;
    }
  }

  /** A level half-space, as the ground usually is, is bounded on one side. */
  private writeUnboundedBox(pose: ArrayLike<number>, out: Float64Array, at: number): void {
    for (let axis = 0; axis < 3; axis++) {
      const isLevel =
        this.body instanceof KernelPrimitive && pose[axis] === 0 && pose[6 + axis] === 0;
      const level = pose[9 + axis];
      const padding = POSITION_PADDING * Math.abs(level);
      out[at + axis] = isLevel && pose[3 + axis] < 0 ? level - padding : -Infinity;
      out[at + 3 + axis] = isLevel && pose[3 + axis] > 0 ? level + padding : Infinity;
    }
  }

  private measure(): void {
    const { body, extent } = this;
    if (body.isEmpty) return;
    if (body instanceof KernelPrimitive && (body.kind === 'sphere' || body.kind === 'capsule')) {
      extent[4] = body.halves[1];
      extent[6] = body.halves[0];
      return;
    }
    const points = body.outline();
    this.isBounded = points !== null;
    for (let axis = 0; points && axis < 3; axis++) {
      let [low, high] = [Infinity, -Infinity];
      for (let i = axis; i < points.length; i += 3) {
        low = Math.min(low, points[i]);
        high = Math.max(high, points[i]);
      }
      extent[axis] = (low + high) / 2;
      extent[3 + axis] = (high - low) / 2;
    }
  }
}

export function writeEmptyBox(out: Float64Array, at: number): void {
  out.fill(Infinity, at, at + 3).fill(-Infinity, at + 3, at + 6);
}

/** No vector is stretched by more. */
function normOf(pose: ArrayLike<number>): number {
  let squared = 0;
  for (let i = 0; i < 9; i++) squared += pose[i] * pose[i];
  return Math.sqrt(squared);
}

const measured = /* @__PURE__ */ new WeakMap<KernelShape, ShapeExtent>();

/** The same object until the shape is deformed. */
export function extentOf(body: KernelShape): ShapeExtent {
  const known = measured.get(body);
  if (known?.revision === body.revision) return known;
  const extent = new ShapeExtent(body);
  measured.set(body, extent);
  return extent;
}
