// A dot and a normal at each contact. They linger, since a touch is over in a step or two.
import type { Contact } from 'solidhit';
import { drawContacts } from 'solidhit/three';
import { BufferGeometry, Group, Points, PointsMaterial } from 'three';
import { type Thing, vectorOf } from '../rules/things.js';
import { GLOW } from './textures.js';

const LINGER_SECONDS = 0.4;
const NORMAL_LENGTH = 1.2;

export class ContactMarks extends Group {
  marked = 0;
  /** The latest contacts of each thing. */
  private readonly recent = new Map<Thing, { found: readonly Contact[]; time: number }>();
  private readonly normals = drawContacts([], { color: 0xffffff });
  private readonly dots = new Points(
    new BufferGeometry(),
    new PointsMaterial({
      map: GLOW,
      color: 0xfff3b0,
      size: 30,
      sizeAttenuation: false,
      transparent: true,
      depthTest: false,
      toneMapped: false,
    }),
  );

  constructor() {
    super();
    this.dots.renderOrder = 4;
    this.add(this.normals, this.dots);
  }

  note(thing: Thing, found: readonly Contact[], time: number): void {
    if (found.length > 0) this.recent.set(thing, { found, time });
  }

  forget(): void {
    this.recent.clear();
  }

  redraw(now: number): void {
    const { recent, normals, dots } = this;
    for (const [thing, { time }] of recent) if (now - time > LINGER_SECONDS) recent.delete(thing);
    const shown = [...recent.values()].flatMap(({ found }) => found);
    this.marked = shown.length;
    normals.geometry.dispose();
    normals.geometry = drawContacts(shown, { length: NORMAL_LENGTH }).geometry;
    dots.geometry.dispose();
    dots.geometry = new BufferGeometry().setFromPoints(shown.map(({ point }) => vectorOf(point)));
  }
}
