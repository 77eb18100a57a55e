import { Vector2, WebGLRenderer } from 'three';
import { grouped } from '../../../src/cli/wording.js';
import { byId } from '../../shared/dom.js';
import type { Entry, Findings, Pair } from '../findings.js';
import { CameraRig, type UpAxis } from './camera-rig.js';
import { MOST_DOTS, toScreen } from './dots.js';
import { type Focus, focusOn } from './focus.js';
import { discardLayer } from './layers.js';
import type { PlacedPart } from './model.js';
import { ModelScene } from './model-scene.js';
import { takePicture } from './picture.js';

/** A press that moves further than this, in CSS pixels, is a drag and not a click. */
const CLICK_SLOP = 4;

/** The 3D view. It draws a frame only when something has changed. */
export class Viewer {
  /** Called after a frame in which the camera is not flying. */
  onRest = (): void => {};
  private readonly canvas = byId<HTMLCanvasElement>('canvas');
  private readonly size = new Vector2();
  private readonly renderer: WebGLRenderer;
  private readonly scene: ModelScene;
  private readonly rig: CameraRig;
  private readonly modelUp: UpAxis;
  private up: UpAxis;
  private listed: Pair[] = [];
  private focus: Focus | null = null;
  /** It waits for a frame, so that a held key does not trace the cuts of every row it passes. */
  private request: { entry: Entry | null; standpoint?: string | null } | null = null;
  private isSceneStale = true;
  private isFrameDue = false;
  private isPhotographing = false;

  constructor(
    context: WebGL2RenderingContext,
    parts: PlacedPart[],
    findings: Findings,
    onPick: (pair: Pair) => void,
  ) {
    const { canvas } = this;
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.setClearAlpha(0);
    this.scene = new ModelScene(parts, findings);
    this.rig = new CameraRig(canvas, this.scene.whole, () => this.requestFrame());
    this.scene.materials.uniforms.up.value = this.rig.camera.up;
    // The formats that declare no up axis mostly come from CAD, where it is z.
    this.up = this.modelUp = findings.json.up ?? 'z';
    this.setUp(this.up);
    byId('up').addEventListener('click', () => this.setUp(this.up === 'y' ? 'z' : 'y'));

    this.resize();
    new ResizeObserver(() => this.resize()).observe(canvas);
    canvas.addEventListener('webglcontextrestored', () => this.requestFrame());
    this.listenForPicks(onPick);
  }

  /** Marks these pairs on the whole model. */
  showPairs(pairs: Pair[]): void {
    this.listed = pairs.filter(({ status }) => status !== 'resolved');
    byId('dots-note').textContent =
      this.listed.length > MOST_DOTS ? `Dots mark the worst ${grouped(MOST_DOTS)}.` : '';
    // A focus has its own dots, and a frame of a large model is slow.
    if (!this.focus) this.applyTheme();
  }

  /** Flies to a pair or a group, or back to the whole model. */
  choose(entry: Entry | null): void {
    this.request = { entry };
    this.requestFrame();
  }

  applyTheme(): void {
    this.isSceneStale = true;
    this.requestFrame();
  }

  /** Takes the camera from a link. It stands relative to what has just been chosen. */
  read(link: URLSearchParams): void {
    const up = link.get('up');
    const axis = up === 'y' || up === 'z' ? up : this.modelUp;
    if (axis !== this.up) this.setUp(axis);
    if (this.request) this.request.standpoint = link.get('camera');
  }

  write(link: URLSearchParams): void {
    if (this.up !== this.modelUp) link.set('up', this.up);
    const standpoint = this.request ? this.request.standpoint : this.rig.standpoint;
    if (standpoint) link.set('camera', standpoint);
  }

  /** A PNG of each pair in turn. The view itself waits until the last is taken. */
  async *photograph(pairs: Pair[]): AsyncGenerator<Uint8Array> {
    this.isPhotographing = true;
    byId('stage').classList.add('photographing');
    try {
      for (const pair of pairs) yield await takePicture(pair, this.scene, this.renderer, this.up);
    } finally {
      this.isPhotographing = false;
      byId('stage').classList.remove('photographing');
      this.size.set(0, 0);
      this.resize();
      this.applyTheme();
    }
  }

  /** Files are often wrong about which way is up, so the reader may say. */
  private setUp(axis: UpAxis): void {
    this.up = axis;
    byId('up').textContent = `Turn ${axis === 'y' ? 'Z' : 'Y'} up`;
    this.rig.standUp(axis);
  }

  private goTo(entry: Entry | null, standpoint?: string | null): void {
    if (this.focus) discardLayer(this.focus.layer);
    this.focus = entry && focusOn(entry, this.scene);
    this.isSceneStale = true;
    byId('pin-label').textContent = this.focus?.label ?? '';
    this.rig.flyTo(this.focus?.frame ?? this.scene.whole);
    if (standpoint) this.rig.standAt(standpoint);
  }

  private listenForPicks(onPick: (pair: Pair) => void): void {
    const { canvas } = this;
    const pick = (event: MouseEvent): Pair | null =>
      this.scene.dots.pick(event, this.rig.camera, this.size);
    const pressed = new Vector2();
    canvas.addEventListener('pointerdown', ({ x, y }) => pressed.set(x, y));
    canvas.addEventListener('pointermove', (event) => {
      canvas.classList.toggle('over-dot', event.buttons === 0 && pick(event) !== null);
    });
    canvas.addEventListener('click', (event) => {
      const pair =
        Math.hypot(event.x - pressed.x, event.y - pressed.y) <= CLICK_SLOP && pick(event);
      if (pair) onPick(pair);
    });
  }

  private resize(): void {
    const size = new Vector2(this.canvas.clientWidth || 1, this.canvas.clientHeight || 1);
    if (size.equals(this.size) || this.isPhotographing) return;
    const { x, y } = this.size.copy(size);
    this.renderer.setDrawingBufferSize(x, y, devicePixelRatio);
    this.rig.setAspect(x / y);
    this.requestFrame();
  }

  private requestFrame(): void {
    if (this.isFrameDue) return;
    this.isFrameDue = true;
    this.canvas.setAttribute('aria-busy', 'true');
    requestAnimationFrame(() => {
      if (!this.isPhotographing) this.drawFrame();
      this.isFrameDue = false;
      if (this.isPhotographing) return;
      if (this.rig.isFlying) return this.requestFrame();
      this.canvas.setAttribute('aria-busy', 'false');
      this.onRest();
    });
  }

  private drawFrame(): void {
    // The card may just have taken some of the view's room.
    this.resize();
    if (this.request) this.goTo(this.request.entry, this.request.standpoint);
    this.request = null;
    const { rig, focus } = this;
    if (this.isSceneStale) this.scene.present(focus, this.listed);
    this.isSceneStale = false;
    rig.advance();
    this.renderer.render(this.scene.root, rig.camera);

    const pin = byId('pin');
    const place = focus?.label && toScreen(focus.anchor, rig.camera, this.size);
    pin.hidden = !place;
    if (place) pin.style.translate = `${place[0]}px ${place[1]}px`;
  }
}
