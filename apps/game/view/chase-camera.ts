import { MathUtils, PerspectiveCamera, Vector2, type Vector3 } from 'three';
import { VIEW_DISTANCE } from '../rules/game.js';

const { damp, degToRad, radToDeg } = MathUtils;

/** Degrees across the narrower side of the screen. */
const FIELD = { landscape: 43, portrait: 42 };
const HEIGHT = 3.8;
/** The share of the ship's offset that it follows. The rest shows as the ship crossing the screen. */
const FOLLOW = 0.85;

export class ChaseCamera extends PerspectiveCamera {
  /** No shaking, leaning or zooming, for those who ask for less motion. */
  isCalm = false;
  shake = 0;
  /** Degrees of extra field. */
  kick = 0;
  private readonly offset = new Vector2();
  private zoomOut = 0;

  constructor() {
    super(FIELD.landscape, 1, 0.5, 700);
  }

  follow(ship: Vector3, speed: number, seconds: number, time: number): void {
    const { offset } = this;
    const motion = this.isCalm ? 0 : 1;
    offset.x = damp(offset.x, FOLLOW * ship.x, 8, seconds);
    offset.y = damp(offset.y, FOLLOW * ship.y, 8, seconds);
    this.shake = damp(this.shake, 0, 5, seconds);
    this.kick = damp(this.kick, 0, 4, seconds);
    this.zoomOut = damp(this.zoomOut, this.kick + 0.15 * (speed - 24), 12, seconds);

    const shake = motion * this.shake;
    this.position.set(
      offset.x + shake * Math.sin(57 * time),
      offset.y + HEIGHT + shake * Math.sin(43 * time),
      ship.z + VIEW_DISTANCE,
    );
    this.lookAt(0.8 * offset.x, 0.8 * offset.y + 0.6, ship.z - 30);
    this.rotateZ(motion * 0.045 * (offset.x - FOLLOW * ship.x));

    const field = (this.aspect < 1 ? FIELD.portrait : FIELD.landscape) + motion * this.zoomOut;
    this.fov = 2 * radToDeg(Math.atan(Math.tan(degToRad(field / 2)) / Math.min(1, this.aspect)));
    this.updateProjectionMatrix();
  }
}
