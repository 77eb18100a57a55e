import { Box3, Color, type Group, Scene, Sphere, Vector3 } from 'three';
import { themeColour } from '../../shared/theme.js';
import { type Findings, type Kind, KINDS, type Pair } from '../findings.js';
import { batchParts } from './batches.js';
import { Dots } from './dots.js';
import type { Focus, Stage } from './focus.js';
import { cutCore, inOrder, modelLayer } from './layers.js';
import { Materials } from './materials.js';
import { radiusOf } from './meeting.js';
import type { PlacedPart } from './model.js';
import { PartTable } from './part-table.js';

/** Neighbouring parts are told apart by these many quiet colours, --plain-0 and on. */
const PLAIN_COLOURS = 5;

const colour = (name: string): Color => new Color(themeColour(name));

function sphereAround(parts: PlacedPart[]): Sphere {
  const bounds = parts.reduce((all, part) => all.union(part.bounds), new Box3());
  return new Sphere(bounds.getCenter(new Vector3()), radiusOf(bounds) || 1);
}

/** What is drawn: the whole model with its dots, or a focus amid its ghost. */
export class ModelScene implements Stage {
  readonly root = new Scene();
  readonly materials = new Materials();
  readonly whole: Sphere;
  readonly dots: Dots;
  private readonly table: PartTable;
  private readonly solids: Group;
  private readonly ghosts: Group;
  private readonly slot = inOrder(1, []);

  constructor(
    readonly parts: PlacedPart[],
    readonly findings: Findings,
  ) {
    const { materials } = this;
    this.whole = sphereAround(parts);
    this.table = new PartTable(parts);
    materials.uniforms.parts.value = this.table.texture;
    const batches = batchParts(parts, [...parts.keys()].slice(0, findings.partCount));
    this.solids = modelLayer(batches, materials.faces, materials.edges);
    this.ghosts = modelLayer(batches, materials.ghostFaces, materials.ghostEdges);
    this.dots = new Dots(this.whole.center);
    this.root.add(this.solids, this.ghosts, this.slot, inOrder(2, [this.dots.object]));
  }

  /** Sets the scene, in the present theme. Without a focus, the `listed` pairs have dots. */
  present(focus: Focus | null, listed: Pair[]): void {
    const { materials, whole } = this;
    this.solids.visible = focus === null;
    this.ghosts.visible = focus !== null;
    this.slot.clear();
    if (focus) this.slot.add(focus.layer);

    const origin = focus?.anchor ?? whole.center;
    this.table.placeAround(origin);
    for (const layer of [this.solids, this.ghosts, this.slot]) layer.position.copy(origin);
    materials.uniforms.reach.value = (focus?.frame ?? whole).radius;

    const colours = Object.fromEntries(KINDS.map((kind) => [kind, colour(kind)]));
    this.dots.show(focus?.dots ?? listed, colours as Record<Kind, Color>);
    materials.uniforms.ghost.value.copy(colour('ghost'));
    cutCore.color.copy(colour('cut'));
    this.paintParts(focus);
  }

  private paintParts(focus: Focus | null): void {
    const sides = { a: colour('part-a'), b: colour('part-b') };
    const plain = Array.from({ length: PLAIN_COLOURS }, (_, i) => colour(`plain-${i}`));
    this.table.paint((part) => {
      const side = focus?.sides.get(part);
      return side ? sides[side] : plain[this.parts[part].meshIndex % PLAIN_COLOURS];
    });
  }
}
