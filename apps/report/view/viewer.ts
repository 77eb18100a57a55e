import { Box3, Color, type Group, Scene, Sphere, Vector2, Vector3, WebGLRenderer } from 'three';
import { byId } from '../dom.js';
import { type Findings, isClash, type Kind, KINDS, type Pair } from '../findings.js';
import { themeColour } from '../theme.js';
import { formatMeasure, KIND_LABELS } from '../wording.js';
import { batchParts, instancedBatch } from './batches.js';
import { CameraRig } from './camera-rig.js';
import { Dots, toScreen } from './dots.js';
import { cutCore, discardLayer, inOrder, modelLayer, pairLayer } from './layers.js';
import { Materials } from './materials.js';
import { findMeeting, frameMeeting, radiusOf } from './meeting.js';
import type { PlacedPart } from './model.js';
import { PartTable } from './part-table.js';

/** A press that moves further than this, in CSS pixels, is a drag and not a click. */
const CLICK_SLOP = 4;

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
    // The formats that declare no up axis mostly come from CAD, where it is z.
    this.rig = new CameraRig(canvas, findings.up ?? 'z', this.whole, () => this.requestFrame());
    materials.uniforms.parts.value = this.table.texture;
    materials.uniforms.up.value.copy(this.rig.camera.up);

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
    this.applyTheme();
  }

  /** Flies to a pair, or back to the whole model. */
  choose(pair: Pair | null): void {
    if (this.chosen) discardLayer(this.chosen.layer);
    this.chosen = null;
    const subject = pair ? this.isolate(pair) : this.whole;
    if (!pair) this.centreOn(subject.center, subject.radius);
    this.paintParts();
    this.rig.flyTo(subject);
  }

  applyTheme(): void {
    const colours = Object.fromEntries(KINDS.map((kind) => [kind, colour(kind)]));
    this.dots.show(this.listed, colours as Record<Kind, Color>);
    this.materials.uniforms.ghost.value.copy(colour('ghost'));
    cutCore.color.copy(colour('cut'));
    this.paintParts();
    this.requestFrame();
  }

  /** Builds the layer that shows a pair, and returns what the camera should frame. */
  private isolate(pair: Pair): Sphere {
    const { parts } = this;
    const meeting = findMeeting(pair, parts[pair.a], parts[pair.b]);
    const bySize = [pair.a, pair.b];
    if (pair.kind !== 'inside') {
      bySize.sort((p, q) => radiusOf(parts[p].bounds) - radiusOf(parts[q].bounds));
    }
    const [smaller, larger] = bySize.map((part) => instancedBatch(parts[part].mesh, [part]));
    const layer = pairLayer(smaller, larger, meeting.lines, this.materials);
    this.scene.add(layer);
    this.chosen = { pair, anchor: meeting.anchor, layer };

    const label = formatMeasure(pair, this.findings.unit) || KIND_LABELS[pair.kind];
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
    const painted = new Map<number, Color>();
    if (this.chosen) {
      painted.set(this.chosen.pair.a, colour('part-a')).set(this.chosen.pair.b, colour('part-b'));
    } else {
      const clashing = colour('part-clashing');
      for (const { a, b } of this.listed.filter(isClash)) painted.set(a, clashing).set(b, clashing);
    }
    const plain = colour('part-plain');
    this.table.paint((part) => painted.get(part) ?? plain);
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
    const { x, y } = this.size.set(this.canvas.clientWidth || 1, this.canvas.clientHeight || 1);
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
