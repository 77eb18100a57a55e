import { Box3, Color, type Group, Scene, Sphere, Vector2, Vector3, WebGLRenderer } from 'three';
import { grouped } from '../../../src/cli/wording.js';
import { byId } from '../../shared/dom.js';
import { themeColour } from '../../shared/theme.js';
import { type Findings, type Kind, KINDS, type Pair } from '../findings.js';
import { formatMeasure, KIND_LABELS } from '../wording.js';
import { batchParts, instancedBatch } from './batches.js';
import { CameraRig } from './camera-rig.js';
import { Dots, MOST_DOTS, toScreen } from './dots.js';
import { cutCore, discardLayer, inOrder, modelLayer, pairLayer, twinLayer } from './layers.js';
import { Materials } from './materials.js';
import { findMeeting, frameMeeting, radiusOf } from './meeting.js';
import type { PlacedPart } from './model.js';
import { PartTable } from './part-table.js';

/** A press that moves further than this, in CSS pixels, is a drag and not a click. */
const CLICK_SLOP = 4;

/** Neighbouring parts are told apart by these many quiet colours, --plain-0 and on. */
const PLAIN_COLOURS = 5;

const colour = (name: string): Color => new Color(themeColour(name));

function sphereAround(parts: PlacedPart[]): Sphere {
  const bounds = parts.reduce((all, part) => all.union(part.bounds), new Box3());
  return new Sphere(bounds.getCenter(new Vector3()), radiusOf(bounds) || 1);
}

/** The 3D view. It draws a frame only when something has changed. */
export class Viewer {
  private readonly canvas = byId<HTMLCanvasElement>('canvas');
  private readonly size = new Vector2();
  private readonly scene = new Scene();
  private readonly materials = new Materials();
  private readonly renderer: WebGLRenderer;
  private readonly table: PartTable;
  private readonly whole: Sphere;
  private readonly rig: CameraRig;
  private readonly dots: Dots;
  private readonly solids: Group;
  private readonly ghosts: Group;
  private listed: Pair[] = [];
  private chosen: { pair: Pair; anchor: Vector3; layer: Group } | null = null;
  /** It waits for a frame, so that a held key does not trace the cuts of every row it passes. */
  private request: { pair: Pair | null } | null = null;
  private isFrameDue = false;

  constructor(
    context: WebGL2RenderingContext,
    private readonly parts: PlacedPart[],
    private readonly findings: Findings,
    onPick: (pair: Pair) => void,
  ) {
    const { canvas, materials } = this;
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.setClearAlpha(0);
    this.table = new PartTable(parts);
    this.whole = sphereAround(parts);
    this.rig = new CameraRig(canvas, this.whole, () => this.requestFrame());
    materials.uniforms.parts.value = this.table.texture;
    materials.uniforms.up.value = this.rig.camera.up;
    // The formats that declare no up axis mostly come from CAD, where it is z.
    this.setUp(findings.up ?? 'z');

    const batches = batchParts(parts);
    this.solids = modelLayer(batches, materials.faces, materials.edges);
    this.ghosts = modelLayer(batches, materials.ghostFaces, materials.ghostEdges);
    this.dots = new Dots(this.whole.center);
    this.scene.add(this.solids, this.ghosts, inOrder(1, [this.dots.object]));
    this.centreOn(this.whole.center, this.whole.radius);

    this.resize();
    new ResizeObserver(() => this.resize()).observe(canvas);
    canvas.addEventListener('webglcontextrestored', () => this.requestFrame());
    this.listenForPicks(onPick);
  }

  /** Marks these pairs on the whole model. */
  showPairs(pairs: Pair[]): void {
    this.listed = pairs;
    byId('dots-note').textContent =
      pairs.length > MOST_DOTS ? `Dots mark the worst ${grouped(MOST_DOTS)}.` : '';
    this.applyTheme();
  }

  /** Flies to a pair, or back to the whole model. */
  choose(pair: Pair | null): void {
    this.request = { pair };
    this.requestFrame();
  }

  applyTheme(): void {
    const colours = Object.fromEntries(KINDS.map((kind) => [kind, colour(kind)]));
    this.dots.show(this.listed, colours as Record<Kind, Color>);
    this.materials.uniforms.ghost.value.copy(colour('ghost'));
    cutCore.color.copy(colour('cut'));
    this.paintParts();
    this.requestFrame();
  }

  /** Files are often wrong about which way is up, so the reader may say. */
  private setUp(axis: 'y' | 'z'): void {
    const other = axis === 'y' ? 'z' : 'y';
    const button = byId('up');
    button.textContent = `${axis.toUpperCase()} up`;
    button.title = `Make ${other.toUpperCase()} point up`;
    button.addEventListener('click', () => this.setUp(other), { once: true });
    this.rig.standUp(axis);
  }

  private goTo(pair: Pair | null): void {
    if (this.chosen) discardLayer(this.chosen.layer);
    this.chosen = null;
    const subject = pair ? this.isolate(pair) : this.whole;
    if (!pair) this.centreOn(subject.center, subject.radius);
    this.paintParts();
    this.rig.flyTo(subject);
  }

  /** Builds the layer that shows a pair, and returns what the camera should frame. */
  private isolate(pair: Pair): Sphere {
    const { parts } = this;

    const bySize = [pair.a, pair.b];
    if (pair.kind !== 'inside') {
      bySize.sort((p, q) => radiusOf(parts[p].bounds) - radiusOf(parts[q].bounds));
    }
    const meeting = findMeeting(
      pair,
      bySize.map((part) => parts[part]),
    );
    const [smaller, larger] = bySize.map((part) => instancedBatch(parts[part].mesh, [part]));
    const layer =
      pair.kind === 'duplicate'
        ? twinLayer(smaller, larger, this.materials)
        : pairLayer(smaller, larger, meeting.lines, this.materials);
    this.scene.add(layer);
    this.chosen = { pair, anchor: meeting.anchor, layer };

    const isMeasured = pair.kind === 'overlapping' || pair.kind === 'close';
    const label = (isMeasured && formatMeasure(pair, this.findings.unit)) || KIND_LABELS[pair.kind];
    byId('pin-label').textContent = meeting.complete ? label : `${label} (not all cuts are drawn)`;
    const subject = frameMeeting(pair, meeting, parts[bySize[0]].bounds);
    subject.radius ||= this.whole.radius;
    this.centreOn(meeting.anchor, subject.radius);
    return subject;
  }

  private centreOn(origin: Vector3, reach: number): void {
    this.table.placeAround(origin);
    this.materials.uniforms.reach.value = reach;
    for (const layer of [this.solids, this.ghosts, this.chosen?.layer])
      layer?.position.copy(origin);
  }

  private paintParts(): void {
    const pair = this.chosen?.pair;
    const [a, b] = [colour('part-a'), colour('part-b')];
    const plain = Array.from({ length: PLAIN_COLOURS }, (_, i) => colour(`plain-${i}`));
    this.table.paint((part) => {
      if (part === pair?.a) return a;
      return part === pair?.b ? b : plain[this.parts[part].meshIndex % PLAIN_COLOURS];
    });
  }

  private listenForPicks(onPick: (pair: Pair) => void): void {
    const { canvas } = this;
    const pick = (event: MouseEvent): Pair | null =>
      this.chosen ? null : this.dots.pick(event, this.rig.camera, this.size);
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
    if (size.equals(this.size)) return;
    const { x, y } = this.size.copy(size);
    this.renderer.setDrawingBufferSize(x, y, devicePixelRatio);
    this.rig.setAspect(x / y);
    this.requestFrame();
  }

  private requestFrame(): void {
    if (this.isFrameDue) return;
    this.isFrameDue = true;
    this.canvas.setAttribute('aria-busy', 'true');
    requestAnimationFrame(() => this.drawFrame());
  }

  private drawFrame(): void {
    if (this.request) this.goTo(this.request.pair);
    this.request = null;
    const { rig, chosen } = this;
    rig.advance();
    this.solids.visible = this.dots.object.visible = chosen === null;
    this.ghosts.visible = chosen !== null;
    this.renderer.render(this.scene, rig.camera);

    const pin = byId('pin');
    const place = chosen && toScreen(chosen.anchor, rig.camera, this.size);
    pin.hidden = !place;
    if (place) pin.style.translate = `${place[0]}px ${place[1]}px`;

    this.isFrameDue = false;
    if (rig.isFlying) this.requestFrame();
    else this.canvas.setAttribute('aria-busy', 'false');
  }
}
