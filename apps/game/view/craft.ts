// The ship, with its engines, its shield and the trails from its tips.
import {
  AdditiveBlending,
  BufferAttribute,
  BufferGeometry,
  Group,
  Mesh,
  PointLight,
  Sprite,
  SpriteMaterial,
  Vector3,
} from 'three';
import type { Game } from '../rules/game.js';
import { Z_AXIS } from '../rules/things.js';
import type { Model } from '../shapes/model.js';
import { FIN_HEIGHT, HALF_SPAN, TAIL } from '../shapes/ship.js';
import { Figure, glowing } from './figure.js';
import { SAFE } from './palette.js';
import { GLOW } from './textures.js';

const TIPS = [
  new Vector3(-HALF_SPAN, 0, TAIL),
  new Vector3(HALF_SPAN, 0, TAIL),
  new Vector3(0, FIN_HEIGHT, TAIL),
];
const TRAIL_POINTS = 10;
const TRAIL_SECONDS = 0.03;

/** A ribbon whose every point chases the one before it. */
class Trail extends Mesh {
  private readonly spine = Array.from({ length: TRAIL_POINTS }, () => new Vector3());

  constructor() {
    super(new BufferGeometry(), glowing(SAFE));
    const colours = this.spine.flatMap((_, i) =>
      [0, 1].flatMap(() => [1, 1, 1, 0.6 * (1 - i / (TRAIL_POINTS - 1)) ** 2]),
    );
    this.geometry
      .setAttribute('position', new BufferAttribute(new Float32Array(6 * TRAIL_POINTS), 3))
      .setAttribute('color', new BufferAttribute(new Float32Array(colours), 4))
      .setIndex(this.spine.slice(1).flatMap((_, i) => [0, 1, 2, 2, 1, 3].map((k) => 2 * i + k)));
    this.frustumCulled = false;
  }

  follow(tip: Vector3, seconds: number): void {
    const { position } = this.geometry.attributes;
    this.position.z = tip.z;
    this.spine.forEach((point, i) => {
      point.lerp(this.spine[i - 1] ?? tip, i > 0 ? 1 - Math.exp(-seconds / TRAIL_SECONDS) : 1);
      position.setXYZ(2 * i, point.x - 0.03, point.y - 0.015, 0.45 * i);
      position.setXYZ(2 * i + 1, point.x + 0.03, point.y + 0.015, 0.45 * i);
    });
    position.needsUpdate = true;
  }
}

export class Craft extends Group {
  readonly figure: Figure;
  /** Lights what is about to be hit, more brightly the nearer it is. */
  private readonly lamp = new PointLight(0xbfeaff, 170, 45, 1.7);
  private readonly trails = TIPS.map(() => new Trail());
  private readonly flames: Sprite[];

  constructor(model: Model) {
    super();
    this.figure = new Figure(model);
    const flame = new SpriteMaterial({
      map: GLOW,
      color: 0x8fe4ff,
      blending: AdditiveBlending,
      depthWrite: false,
      toneMapped: false,
    });
    this.flames = [-0.72, 0, 0, 0.72].map((x) => {
      const sprite = Object.assign(new Sprite(flame), { renderOrder: 1 });
      sprite.position.set(x, 0, TAIL + 0.1);
      return sprite;
    });
    this.figure.add(...this.flames);
    this.add(this.figure, this.lamp, ...this.trails);
  }

  follow({ ship, shield, isOver }: Game, lag: number, seconds: number, time: number): void {
    const { figure } = this;
    figure.position.copy(ship.position).addScaledVector(ship.velocity, isOver ? 0 : -lag);
    figure.quaternion.copy(ship.rotation);
    figure.rotateOnAxis(Z_AXIS, -ship.rollSpeed * lag);
    figure.fade(isOver ? 0 : shield > 0 ? 0.6 + 0.3 * Math.sin(16 * shield) : 1);
    this.lamp.position.copy(figure.position).z -= 5;
    this.flames.forEach((flame, i) =>
      flame.scale.setScalar((flame.position.x ? 1 : 1.5) * (1 + 0.1 * Math.sin(45 * time + 2 * i))),
    );
    this.trails.forEach((trail, i) => {
      trail.visible = !isOver;
      trail.follow(
        TIPS[i].clone().applyQuaternion(figure.quaternion).add(figure.position),
        seconds,
      );
    });
  }
}
