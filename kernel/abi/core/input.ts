// What the runtime writes before a query: see src/runtime/query-input.ts.
import { Affine } from '../../math/affine';
import { Vec3 } from '../../math/vec3';
import { Static, structAt, Structs } from '../../memory/pointers';
import { PosedShape } from '../../shapes/posed-shape';
import { Shape } from '../../shapes/shape';
import { WarmStart } from '../../narrowphase/warm-start';

const POSE_COUNT = 4;

/** What a query takes besides its poses. A float64 passed as an argument would be boxed. */
@unmanaged
export class Numbers {
  /** A length: the query's margin, tolerance or greatest distance. */
  limit: f64;
  /** By the runtime's clock, in milliseconds. */
  deadline: f64;
  private pointX: f64;
  private pointY: f64;
  private pointZ: f64;
  private directionX: f64;
  private directionY: f64;
  private directionZ: f64;

  get point(): Vec3 {
    return structAt<Vec3, Numbers>(this, offsetof<Numbers>('pointX'));
  }

  get direction(): Vec3 {
    return structAt<Vec3, Numbers>(this, offsetof<Numbers>('directionX'));
  }
}

/** A's pose and B's. For a sweep, then where each of them ends. */
export const poses = changetype<Structs<Affine>>(
  memory.data(POSE_COUNT * <i32>offsetof<Affine>() + <i32>offsetof<Numbers>(), 16),
);

export const numbers = changetype<Numbers>(poses.at(POSE_COUNT));

/** The runtime copies a cache in before a query, and out after it. */
export const warmStart = Static.of<WarmStart>();

const a = Static.of<PosedShape>();
const b = Static.of<PosedShape>();

export function posedA(shape: Shape): PosedShape {
  return a.place(shape, poses.at(0));
}

export function posedB(shape: Shape): PosedShape {
  return b.place(shape, poses.at(1));
}
