import { castRay, deserialize, type Shape } from 'solidhit';
import { MathUtils, Object3D, type Ray, Vector3 } from 'three';
import type { Setting } from './catalogue.js';
import type { Model, Placement } from './model.js';
import type { Conventions } from './units.js';

/** A or B: a model and its pose. It fires `model` and `pose` when they change. */
export class Body extends EventTarget {
  /** Holds the pose, and whatever is drawn in the body's frame. Call `moved` after changing it. */
  readonly object = new Object3D();
  model: Model | null = null;
  conventions: Conventions = { unit: null, up: null };
  private pickShape: Shape | null = null;
  private ownScale = 1;
  private fittedScale: number | null = null;

  constructor(readonly label: 'A' | 'B') {
    super();
  }

  get placement(): Placement {
    const { x, y, z, w } = this.object.quaternion;
    const { position, scale } = this.object;
    return { position: { ...position }, rotation: { x, y, z, w }, scale: scale.x };
  }

  /** 1 is the model's true size. The object's scale also converts its unit. */
  get scale(): number {
    return this.ownScale;
  }

  set scale(scale: number) {
    this.ownScale = scale;
    this.object.scale.setScalar(scale * this.conversion);
  }

  /** Whether the scale is one that the page chose. */
  get isFitted(): boolean {
    return this.scale === this.fittedScale;
  }

  /** The model's axis that points up. */
  get up(): 'y' | 'z' {
    const file = this.model?.file;
    return (file && (file.up ?? this.conventions.up)) ?? 'y';
  }

  /** World units in one of the model's. */
  get conversion(): number {
    const metersPerUnit = this.model?.file?.metersPerUnit;
    const { unit } = this.conventions;
    return metersPerUnit && unit ? metersPerUnit / unit.metres : 1;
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
    this.scale = scale;
    this.fittedScale = null;
    this.moved();
  }

  /** At the origin, upright and at its true size. */
  standUp(): void {
    this.place({ turn: [this.up === 'z' ? -90 : 0, 0, 0] });
  }

  /** Where its file has it. */
  placeAsSaved(): void {
    const [x, y, z] = this.model?.file?.centre ?? [0, 0, 0];
    this.standUp();
    if (this.up === 'z') this.object.position.set(x, z, -y);
    else this.object.position.set(x, y, z);
    this.object.position.multiplyScalar(this.conversion);
    this.moved();
  }

  fit(scale: number): void {
    this.scale = this.fittedScale = scale;
    this.moved();
  }

  /** A model with a unit keeps its true place and size. One with none keeps its numbers. */
  adopt(conventions: Conventions): void {
    const before = this.conversion;
    this.conventions = conventions;
    this.object.position.multiplyScalar(this.conversion / before);
    this.scale = this.ownScale;
    this.moved();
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
