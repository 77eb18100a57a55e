import {
  DirectionalLight,
  GridHelper,
  HemisphereLight,
  MathUtils,
  type Object3D,
  PerspectiveCamera,
  Scene,
  Sphere,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { byId } from '../../shared/dom.js';

const FIELD_OF_VIEW = 32;
/** Leaves room for the toolbar and for a ghost. */
const MARGIN = 1.1;

/** Something to show, and how far around its origin to keep in view. */
interface Subject {
  readonly object: Object3D;
  readonly radius: number;
}

interface Setup {
  /** The direction from the subjects to the camera, when they are framed. */
  viewpoint: Vector3;
  /** How much wider than its radius says the picture is. */
  aspect: number;
  grid: boolean;
}

const PLAIN: Setup = { viewpoint: new Vector3(0.42, 0.46, 1), aspect: 1, grid: true };

/** null without WebGL, where the rest of the page still works. */
export function createStage(subjects: Subject[], setup = PLAIN): Stage | null {
  const canvas = byId<HTMLCanvasElement>('view');
  const context = canvas.getContext('webgl2', { antialias: true });
  byId('no-webgl').hidden = context !== null;
  return context && new Stage(canvas, context, subjects, setup);
}

/** The camera, lights and floor. A frame is drawn only when something has changed. */
export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly orbit: OrbitControls;
  /** The radius of what was last framed. Markers and steps are sized by it. */
  size = 1;
  private readonly renderer: WebGLRenderer;
  private readonly grid = new GridHelper(1, 16, 0x8090a8, 0x8090a8);
  private pending = false;

  constructor(
    readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    private readonly subjects: Subject[],
    private readonly setup: Setup,
  ) {
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.setClearAlpha(0);
    this.renderer.shadowMap.enabled = true;
    this.orbit = new OrbitControls(this.camera, canvas);
    this.orbit.addEventListener('change', () => this.invalidate());
    const key = new DirectionalLight(0xffffff, 1.9);
    key.position.set(-0.5, 0.9, 1);
    this.camera.add(key, key.target);
    Object.assign(this.grid.material, { transparent: true, opacity: 0.2, depthWrite: false });
    this.scene.add(this.camera, this.grid, new HemisphereLight(0xffffff, 0x59606e, 1.6));
    this.scene.add(...subjects.map(({ object }) => object));
    this.grid.visible = setup.grid;
    new ResizeObserver(() => this.resize()).observe(canvas);
    canvas.addEventListener('webglcontextrestored', () => this.invalidate());
    this.resize();
    this.frame();
  }

  invalidate(): void {
    if (this.pending) return;
    this.pending = true;
    this.canvas.ariaBusy = 'true';
    requestAnimationFrame(() => {
      this.pending = false;
      const reach = this.camera.position.distanceTo(this.orbit.target);
      this.camera.near = reach / 50;
      this.camera.far = 4 * reach + 20 * this.size;
      this.camera.updateProjectionMatrix();
      this.renderer.render(this.scene, this.camera);
      this.canvas.ariaBusy = 'false';
    });
  }

  /** Brings the subjects into view, and lays the floor under them. */
  frame(): void {
    const bounds = new Sphere();
    for (const { object, radius } of this.subjects)
      bounds.union(new Sphere(object.position, radius));
    this.size = bounds.radius || 1;
    const reach = (MARGIN * this.size) / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
    this.camera.position.copy(this.setup.viewpoint).setLength(reach).add(bounds.center);
    this.orbit.target.copy(bounds.center);
    this.orbit.minDistance = reach / 100;
    this.orbit.maxDistance = reach * 10;
    this.orbit.update();
    this.grid.position.copy(bounds.center).y -= 0.65 * this.size;
    this.grid.scale.setScalar(3 * this.size);
    this.invalidate();
  }

  private resize(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width === 0 || height === 0) return;
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
    // The field of view is that of the side with less room.
    this.camera.zoom = Math.min(1, this.camera.aspect / this.setup.aspect);
    this.invalidate();
  }
}
