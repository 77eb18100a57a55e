import { MathUtils, PerspectiveCamera, type Sphere, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

export type UpAxis = 'y' | 'z';

export const FIELD_OF_VIEW = 35;
const FLIGHT_MS = 650;

/** Where the camera first looks from, for each up axis. */
const CORNERS = { y: [0.7, 0.62, 1], z: [0.7, -1, 0.62] };

/** The near plane, as a share of the distance to what is looked at. */
const NEAR_SHARE = 0.02;

/** Of the numbers in a standpoint. */
const STANDPOINT_DIGITS = 5;

export function distanceToFit({ fov, aspect }: PerspectiveCamera, { radius }: Sphere): number {
  const slope = Math.tan(MathUtils.degToRad(fov / 2)) * Math.min(aspect, 1);
  return radius / Math.sin(Math.atan(slope));
}

/** Fits the near and far planes to a camera that looks at something this far away. */
export function setDepthRange(camera: PerspectiveCamera, distance: number, whole: Sphere): void {
  camera.near = NEAR_SHARE * distance;
  camera.far = camera.position.distanceTo(whole.center) + 2 * whole.radius + camera.near;
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
}

interface Flight {
  start: number;
  from: Vector3;
  fromDistance: number;
  to: Vector3;
  toDistance: number;
}

/** A camera that the reader orbits, and that flies to what they choose. */
export class CameraRig {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  private controls: OrbitControls;
  private flight: Flight | null = null;
  private subject: Sphere;
  /** Whether the subject is kept in frame as the view is resized: until the reader takes over. */
  private isFramed = true;
  private hasBeenMoved = false;

  constructor(
    private readonly canvas: HTMLElement,
    private readonly whole: Sphere,
    private readonly onMove: () => void,
  ) {
    this.controls = this.createControls();
    this.subject = whole;
    // OrbitControls reports no move below a fixed length, which a small model never exceeds.
    canvas.addEventListener('wheel', onMove, { passive: true });
    canvas.addEventListener('pointermove', ({ buttons }) => buttons !== 0 && onMove());
  }

  get isFlying(): boolean {
    return this.flight !== null;
  }

  /**
   * Where the reader has put the camera, for a link: the target from the subject's centre, and the
   * eye from the target, both in the subject's radii. So it follows a clash that moves between runs.
   */
  get standpoint(): string | null {
    if (!this.hasBeenMoved) return null;
    const { flight, subject, controls } = this;
    const eye = this.camera.position.clone().sub(controls.target);
    if (flight) eye.setLength(flight.toDistance);
    const target = (flight?.to ?? controls.target).clone().sub(subject.center);
    return [...target, ...eye]
      .map((length) => Number((length / subject.radius).toPrecision(STANDPOINT_DIGITS)))
      .join('_');
  }

  /** Goes at once to a `standpoint`, unless that is damaged. */
  standAt(standpoint: string): void {
    const { center, radius } = this.subject;
    const numbers = standpoint.split('_').map((text) => radius * Number(text));
    const [target, eye] = [0, 3].map((at) => new Vector3().fromArray(numbers, at));
    if (!Number.isFinite(target.length() + eye.length()) || eye.length() === 0) return;
    this.takeOver();
    this.look(target.add(center), eye.length(), eye);
    this.onMove();
  }

  /** Looks at the same place from above a corner, with this axis pointing up. */
  standUp(axis: UpAxis): void {
    const { target } = this.controls;
    const distance = this.controls.getDistance() || this.whole.radius;
    this.camera.up.set(0, Number(axis === 'y'), Number(axis === 'z'));

    // OrbitControls reads the up axis only when it is made.
    this.controls.dispose();
    this.controls = this.createControls();
    this.look(target, distance, new Vector3().fromArray(CORNERS[axis]));
    this.onMove();
  }

  setAspect(aspect: number): void {
    this.camera.aspect = aspect;
    if (!this.isFramed) return;
    const distance = distanceToFit(this.camera, this.subject);
    if (this.flight) this.flight.toDistance = distance;
    else this.look(this.subject.center, distance);
  }

  flyTo(subject: Sphere): void {
    const isInstant = matchMedia('(prefers-reduced-motion: reduce)').matches;
    this.subject = subject;
    this.isFramed = true;
    this.flight = {
      start: isInstant ? -Infinity : performance.now(),
      from: this.controls.target.clone(),
      fromDistance: this.controls.getDistance(),
      to: subject.center,
      toDistance: distanceToFit(this.camera, subject),
    };
    this.onMove();
  }

  /** Readies the camera for a frame. */
  advance(): void {
    if (this.flight) this.fly(this.flight);
    setDepthRange(this.camera, this.controls.getDistance(), this.whole);
  }

  private fly({ start, from, fromDistance, to, toDistance }: Flight): void {
    const t = MathUtils.smootherstep((performance.now() - start) / FLIGHT_MS, 0, 1);
    // Backing off midway keeps both ends in sight on a long way.
    const rise = 2 * t * (1 - t) * from.distanceTo(to);
    this.look(from.clone().lerp(to, t), MathUtils.lerp(fromDistance, toDistance, t) + rise);
    if (t === 1) this.flight = null;
  }

  private takeOver(): void {
    this.flight = null;
    this.isFramed = false;
    this.hasBeenMoved = true;
  }

  private createControls(): OrbitControls {
    const controls = new OrbitControls(this.camera, this.canvas);
    controls.zoomToCursor = true;
    controls.addEventListener('start', () => this.takeOver());
    return controls;
  }

  private look(
    target: Vector3,
    distance: number,
    from = this.camera.position.clone().sub(this.controls.target),
  ): void {
    this.controls.target.copy(target);
    this.camera.position.copy(target).add(from.setLength(distance));
    this.controls.update();
  }
}
