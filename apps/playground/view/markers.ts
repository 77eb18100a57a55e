import type { Vec3 } from 'solidhit';
import {
  ConeGeometry,
  CustomBlending,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  MeshPhongMaterial,
  OneFactor,
  SphereGeometry,
  Vector3,
} from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import type { Placement } from '../model.js';
import type { BodyView } from './body-view.js';

/** Markers are mostly within the bodies, so they are drawn last and over everything. */
const ON_TOP = { transparent: true, depthTest: false, depthWrite: false };
const LAST = 2;

const UP = new Vector3(0, 1, 0);

/** Thick lines, with optional dots and an arrowhead, in one colour. */
export class Marker extends Group {
  private readonly lines = new LineSegments2(new LineSegmentsGeometry(), new LineMaterial(ON_TOP));
  private readonly paint = new MeshBasicMaterial(ON_TOP);
  private readonly head = new Mesh(new ConeGeometry(0.38, 1, 20).translate(0, -0.5, 0), this.paint);
  private readonly dots = [0, 1].map(() => new Mesh(new SphereGeometry(1, 16, 8), this.paint));

  constructor(width: number) {
    super();
    this.lines.material.linewidth = width;
    this.renderOrder = LAST;
    this.visible = false;
    this.add(this.lines, this.head, ...this.dots);
  }

  setColour(colour: string): void {
    this.lines.material.color.set(colour);
    this.paint.color.set(colour);
  }

  /** Takes both ends of each line, in the world. */
  showLines(ends: ArrayLike<number>): void {
    // Offsets from the first point survive float32, however far off the bodies are.
    this.position.fromArray(ends);
    this.lines.geometry.dispose();
    this.lines.geometry = new LineSegmentsGeometry().setPositions(
      Float32Array.from(ends, (value, at) => value - ends[at % 3]),
    );
    for (const part of [this.head, ...this.dots]) part.visible = false;
    this.visible = true;
  }

  /** `size` is that of the scene. */
  showSpan(from: Vec3, to: Vec3, size: number): void {
    this.showLines([from.x, from.y, from.z, to.x, to.y, to.z]);
    this.dots[1].position.subVectors(to, from);
    for (const dot of this.dots) {
      dot.scale.setScalar(0.014 * size);
      dot.visible = true;
    }
  }

  showArrow(from: Vec3, move: Vector3, size: number): void {
    const length = move.length();
    const headLength = Math.min(0.07 * size, length);
    const neck = new Vector3().copy(from).addScaledVector(move, 1 - headLength / length);
    this.showLines([from.x, from.y, from.z, ...neck]);
    this.head.position.copy(move);
    this.head.quaternion.setFromUnitVectors(UP, move.clone().normalize());
    this.head.scale.setScalar(headLength);
    this.head.visible = true;
  }
}

/** A faint copy of a body, in another place. */
export class Ghost extends Group {
  private readonly surface = new Mesh(
    undefined,
    // Blended, yet drawn among the opaque things, so that the body itself can cover it untinted.
    new MeshPhongMaterial({
      blending: CustomBlending,
      blendSrcAlpha: OneFactor,
      opacity: 0.25,
      depthWrite: false,
    }),
  );
  private readonly edges = new LineSegments(
    undefined,
    new LineBasicMaterial({ transparent: true, opacity: 0.6 }),
  );

  constructor(private readonly of: BodyView) {
    super();
    this.visible = false;
    this.surface.renderOrder = of.surface.renderOrder - 0.5;
    this.add(this.surface, this.edges);
  }

  setColour(colour: string): void {
    for (const { material } of [this.surface, this.edges]) material.color.set(colour);
  }

  show({ position, rotation, scale }: Placement, move: Vector3): void {
    this.surface.geometry = this.of.surface.geometry;
    const { flatShading } = this.of.surface.material;
    if (this.surface.material.flatShading !== flatShading) {
      Object.assign(this.surface.material, { flatShading, needsUpdate: true });
    }
    this.edges.geometry = this.of.edges.geometry;
    this.position.addVectors(position, move);
    this.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
    this.scale.setScalar(scale);
    this.visible = true;
  }
}
