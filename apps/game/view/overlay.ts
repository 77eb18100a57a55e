// The bounding volumes of the chosen hierarchy, the ship's convex hull, and the present contacts.
import { contacts, type Hierarchy } from 'solidhit';
import { drawVolumes } from 'solidhit/three';
import { listVolumes } from 'solidhit/volumes';
import { EdgesGeometry, Group, LineBasicMaterial, LineSegments, type Object3D } from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import type { Game } from '../rules/game.js';
import { placementAfter, type Thing } from '../rules/things.js';
import type { Piece } from '../shapes/catalogue.js';
import { ContactMarks } from './contact-marks.js';
import { DANGER, REWARD } from './palette.js';

type Lines = ReturnType<typeof drawVolumes>;

const RANGE = 80;
/** Contacts are shown from this far off, so that a near miss has them too. */
const MARGIN = 1.2;

function discard(lines: Lines): void {
  lines.removeFromParent();
  lines.geometry.dispose();
  lines.material.dispose();
}

export class Overlay extends Group {
  readonly contacts = new ContactMarks();
  private readonly drawings = new Map<Piece, Lines>();
  private readonly hull: Lines;
  private hierarchy: Hierarchy = 'obb';
  private depth = 2;

  constructor(ship: Piece) {
    super();
    this.hull = new LineSegments(
      new EdgesGeometry(new ConvexGeometry(ship.model.points), 12),
      new LineBasicMaterial({ toneMapped: false }),
    );
    this.visible = false;
  }

  choose(hierarchy: Hierarchy, depth: number): void {
    this.drawings.forEach(discard);
    this.drawings.clear();
    this.hierarchy = hierarchy;
    this.depth = depth;
  }

  follow(game: Game, craft: Object3D, figures: ReadonlyMap<Thing, Object3D>, time: number): void {
    const { ship, shapes, touches } = game;
    this.clear().add(this.contacts);
    this.place(this.volumesOf(shapes.ship), craft);
    this.place(this.hull, craft);
    this.hull.material.color.copy(touches.hull.length > 0 ? DANGER : REWARD);

    const options = { margin: MARGIN, maxContacts: 12 };
    for (const [thing, figure] of figures) {
      const { piece } = thing;
      const gap = figure.position.distanceTo(ship.position);
      if (figure.visible && gap < RANGE) this.place(this.volumesOf(piece), figure);
      if (game.isOver || gap > piece.radius + shapes.ship.radius + MARGIN) continue;
      const found = contacts(shapes.ship.mesh, ship, piece.mesh, placementAfter(thing, 0), options);
      this.contacts.note(thing, found.contacts, time);
    }
    for (const [a, b] of touches.pairs) {
      if (!figures.has(a) || !figures.has(b)) continue;
      const [poseA, poseB] = [placementAfter(a, 0), placementAfter(b, 0)];
      this.contacts.note(
        a,
        contacts(a.piece.mesh, poseA, b.piece.mesh, poseB, options).contacts,
        time,
      );
    }
    this.contacts.redraw(time);
  }

  /** A copy that shares its geometry and material with every other of the piece. */
  private volumesOf(piece: Piece): Lines {
    let lines = this.drawings.get(piece);
    if (!lines) {
      const { hierarchy, depth } = this;
      lines = drawVolumes(listVolumes(piece.mesh, { hierarchy, depth }), { color: 0x7dffb0 });
      Object.assign(lines.material, { transparent: true, opacity: 0.55 });
      this.drawings.set(piece, lines);
    }
    return lines.clone();
  }

  private place(lines: Lines, { position, quaternion }: Object3D): void {
    const holder = new Group().add(lines);
    holder.position.copy(position);
    holder.quaternion.copy(quaternion);
    this.add(holder);
  }
}
