import { castRay, deserialize, type Shape } from 'solidhit';
import { MathUtils, Object3D, type Ray, Vector3 } from 'three';
import type { Setting } from './catalogue.js';
import type { Model, Placement } from './model.js';

/** A file's model first appears about as large as the samples. */
const FITTED_RADIUS = 1.6;

/** A or B: a model and its pose. It fires `model` and `pose` when they change. */
export class Body extends EventTarget {
  /** Holds the pose, and whatever is drawn in the body's frame. Call `moved` after changing it. */
  readonly object = new Object3D();
  model: Model | null = null;
  private pickShape: Shape | null = null;

  constructor(readonly label: 'A' | 'B') {
    super();
  }

  get placement(): Placement {
    const { x, y, z, w } = this.object.quaternion;
    const { position, scale } = this.object;
    return { position: { ...position }, rotation: { x, y, z, w }, scale: scale.x };
  }

  /** In world units. */
  get radius(): number {
    return (this.model?.radius ?? 0) * this.object.scale.x;
  }

  on(event: 'model' | 'pose', listener: () => void): void {
    this.addEventListener(event, listener);
  }

  setModel(model: Model): void {
    const shape = deserialize(model.saved.mesh);
    this.pickShape?.dispose();
    this.pickShape = shape;
    this.model = model;
    this.dispatchEvent(new Event('model'));
  }

  place({ position = [0, 0, 0], turn = [0, 0, 0], scale = 1 }: Omit<Setting, 'sample'>): void {
    const [x, y, z] = turn.map(MathUtils.degToRad);
    this.object.position.set(...position);
    this.object.rotation.set(x, y, z);
    this.object.scale.setScalar(scale);
    this.moved();
  }

  /** Upright, on its own side of the origin, and at the size of the samples. */
  placeAfresh(): void {
    const { file, radius = 0 } = this.model ?? {};
    this.place({
      position: [this.label === 'A' ? -0.9 : 0.9, 0, 0],
      turn: [file?.zUp ? -90 : 0, 0, 0],
      scale: file && radius > 0 ? Number((FITTED_RADIUS / radius).toPrecision(2)) : 1,
    });
  }

  moved(): void {
    this.dispatchEvent(new Event('pose'));
  }

  /** Where a ray first meets the body. */
  pick(ray: Ray): Vector3 | null {
    const hit = this.pickShape && castRay(this.pickShape, this.placement, ray);
    return hit && ray.at(hit.distance, new Vector3());
  }
}
