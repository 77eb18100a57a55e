import { MathUtils, PerspectiveCamera, type Sphere, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const FIELD_OF_VIEW = 35;
const FLIGHT_MS = 650;

/** Where the camera first looks from, for each up axis. */
const CORNERS = { y: [0.7, 0.62, 1], z: [0.7, -1, 0.62] };

/** The near plane, as a share of the distance to what is looked at. */
const NEAR_SHARE = 0.02;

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
  /** What is kept in frame as the view is resized, until the reader takes over. */
  private subject: Sphere | null = null;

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

  /** Looks at the same place from above a corner, with this axis pointing up. */
  standUp(axis: 'y' | 'z'): void {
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
    if (!this.subject) return;
    const distance = this.distanceToFit(this.subject);
    if (this.flight) this.flight.toDistance = distance;
    else this.look(this.subject.center, distance);
  }

  flyTo(subject: Sphere): void {
    const isInstant = matchMedia('(prefers-reduced-motion: reduce)').matches;
    this.subject = subject;
    this.flight = {
      start: isInstant ? -Infinity : performance.now(),
      from: this.controls.target.clone(),
      fromDistance: this.controls.getDistance(),
      to: subject.center,
      toDistance: this.distanceToFit(subject),
    };
    this.onMove();
  }

  /** Readies the camera for a frame. */
  advance(): void {
    const { camera, whole } = this;
    if (this.flight) this.fly(this.flight);
    camera.near = NEAR_SHARE * this.controls.getDistance();
    camera.far = camera.position.distanceTo(whole.center) + 2 * whole.radius + camera.near;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  private fly({ start, from, fromDistance, to, toDistance }: Flight): void {
    const t = MathUtils.smootherstep((performance.now() - start) / FLIGHT_MS, 0, 1);
    // Backing off midway keeps both ends in sight on a long way.
    const rise = 2 * t * (1 - t) * from.distanceTo(to);
    this.look(from.clone().lerp(to, t), MathUtils.lerp(fromDistance, toDistance, t) + rise);
    if (t === 1) this.flight = null;
  }

  private createControls(): OrbitControls {
    const controls = new OrbitControls(this.camera, this.canvas);
    controls.zoomToCursor = true;
    controls.addEventListener('start', () => (this.flight = this.subject = null));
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

  private distanceToFit({ radius }: Sphere): number {
    const slope = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2)) * Math.min(this.camera.aspect, 1);
    return radius / Math.sin(Math.atan(slope));
  }
}
