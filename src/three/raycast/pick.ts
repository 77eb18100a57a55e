import { type Intersection, Matrix4, Ray, type Raycaster, Vector3 } from 'three';
import { MAX_MAGNITUDE } from '../../math/vectors.js';
import type { Probe } from '../../runtime/ray-candidates.js';

/** Far more than rounding moves a point on its way between two frames, as a share of its size. */
const FRAME_ROUNDING = 1e-12;

const inverse = /* @__PURE__ */ new Matrix4();
/** What `inverse` is the inverse of. Rays tend to come in runs at one object. */
const inverted = /* @__PURE__ */ new Matrix4();
const localRay = /* @__PURE__ */ new Ray();
const scratch = /* @__PURE__ */ new Vector3();

/** One raycaster's search of one object, and the hits that it keeps. */
export class ObjectPick implements Probe {
  /** In the frame that was last entered. */
  readonly ray = localRay;
  readonly isFirstOnly: boolean;
  radius = 0;
  facing = 0;
  /** From that frame to the world. */
  frame = inverted;
  /** The raycaster's `far`, or the distance of the first hit so far. */
  private far: number;
  private first: Intersection | null = null;
  private firstRank = 0;

  constructor(
    readonly raycaster: Raycaster & { firstHitOnly?: boolean },
    private readonly hits: Intersection[],
  ) {
    this.isFirstOnly = raycaster.firstHitOnly === true;
    this.far = raycaster.far;
  }

  get limit(): number {
    if (!(this.far < Infinity)) return Infinity;
    const e = this.frame.elements;
    const { x, y, z } = this.ray.direction;
    const stretch = scratch
      .set(
        e[0] * x + e[4] * y + e[8] * z,
        e[1] * x + e[5] * y + e[9] * z,
        e[2] * x + e[6] * y + e[10] * z,
      )
      .length();
    return (this.far + FRAME_ROUNDING * this.raycaster.ray.origin.manhattanLength()) / stretch;
  }

  /** Takes the ray into an object's frame. False if nothing can be hit, as under a scale of zero. */
  enter(frame: Matrix4): boolean {
    this.frame = frame;
    if (!inverted.equals(frame)) inverse.copy(inverted.copy(frame)).invert();
    const { origin, direction } = this.ray.copy(this.raycaster.ray).applyMatrix4(inverse);
    return origin.manhattanLength() <= MAX_MAGNITUDE && direction.manhattanLength() > 0;
  }

  /** How far a point of the world is from the ray's origin; -1 if that is out of range. */
  measure(point: Vector3): number {
    const distance = this.raycaster.ray.origin.distanceTo(point);
    const isOut = distance < this.raycaster.near || distance > this.far;
    return isOut || !(distance < Infinity) ? -1 : distance;
  }

  /** `rank` is the hit's place in the order of three.js's own loops, which settles a tie. */
  add(hit: Intersection, rank: number): void {
    if (!this.isFirstOnly) this.hits.push(hit);
    else if (!this.first || hit.distance < this.far || rank < this.firstRank) {
      this.first = hit;
      this.firstRank = rank;
      this.far = hit.distance;
    }
  }

  finish(): void {
    if (this.first) this.hits.push(this.first);
  }
}
