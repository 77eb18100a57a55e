// Dust that rushes past outside the lane, drawn longer the faster the ship flies.
import {
  AdditiveBlending,
  BufferAttribute,
  BufferGeometry,
  LineBasicMaterial,
  LineSegments,
  MathUtils,
} from 'three';
import { Random } from '../rules/random.js';
import { aroundAxis } from '../shapes/model.js';

const COUNT = 70;
const RANGE = 90;
const BEHIND = 15;
/** A streak is as long as the ship flies in this many seconds. */
const EXPOSURE = 0.13;

export class Streaks extends LineSegments {
  private readonly homes;

  constructor() {
    super(
      new BufferGeometry(),
      new LineBasicMaterial({
        color: 0xa8c4ff,
        vertexColors: true,
        transparent: true,
        blending: AdditiveBlending,
        depthWrite: false,
      }),
    );
    const random = new Random(6);
    this.homes = Array.from({ length: COUNT }, () =>
      aroundAxis(random.within(Math.PI), random.between(11, 24), random.between(0, RANGE)),
    );
    this.geometry
      .setAttribute('position', new BufferAttribute(new Float32Array(6 * COUNT), 3))
      .setAttribute('color', new BufferAttribute(new Float32Array(8 * COUNT).fill(1), 4));
    this.frustumCulled = false;
  }

  follow(z: number, speed: number): void {
    const { position, color } = this.geometry.attributes;
    this.position.z = z + BEHIND;
    this.homes.forEach((home, i) => {
      const ahead = MathUtils.euclideanModulo(z - home.z, RANGE);
      position.setXYZ(2 * i, home.x, home.y, -ahead);
      position.setXYZ(2 * i + 1, home.x, home.y, -ahead - EXPOSURE * speed);
      color.setW(2 * i, 0.85 * (1 - ahead / RANGE)).setW(2 * i + 1, 0);
    });
    position.needsUpdate = color.needsUpdate = true;
  }
}
