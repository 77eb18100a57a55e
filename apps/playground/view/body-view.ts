import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  FrontSide,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshPhongMaterial,
} from 'three';
import { themeColour } from '../../shared/theme.js';
import type { Body } from '../body.js';
import type { Drawing, Model } from '../model.js';

function geometryOf(attributes: Record<string, Float32Array>): BufferGeometry {
  const geometry = new BufferGeometry();
  for (const [name, values] of Object.entries(attributes)) {
    geometry.setAttribute(name, new BufferAttribute(values, 3));
  }
  return geometry;
}

function surfaceOf({ positions, indices, finish }: Model): BufferGeometry {
  const indexed = geometryOf({ position: new Float32Array(positions) });
  indexed.setIndex(new BufferAttribute(indices, 1));
  if (!finish) return indexed;
  return indexed.toNonIndexed().setAttribute('normal', new BufferAttribute(finish.normals, 3));
}

function replaceGeometry(of: Mesh | LineSegments, geometry: BufferGeometry): void {
  of.geometry.dispose();
  of.geometry = geometry;
}

function setOpacity({ material }: Mesh<BufferGeometry, MeshPhongMaterial>, opacity: number): void {
  const transparent = opacity < 1;
  if (material.transparent !== transparent) material.needsUpdate = true;
  Object.assign(material, { opacity, transparent, depthWrite: !transparent });
}

const SHEEN = { specular: 0x222222, shininess: 40 };

/** Draws a body, and the volumes, patches or pieces that are shown on it. */
export class BodyView {
  readonly surface = new Mesh(new BufferGeometry(), new MeshPhongMaterial(SHEEN));
  readonly edges = new LineSegments(new BufferGeometry(), new LineBasicMaterial());
  private readonly faces = new Mesh(
    new BufferGeometry(),
    new MeshPhongMaterial({ ...SHEEN, vertexColors: true, flatShading: true, side: DoubleSide }),
  );
  private readonly lines = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ vertexColors: true }),
  );
  private drawing: Drawing | null = null;

  constructor(private readonly body: Body) {
    body.object.add(this.surface, this.edges, this.faces, this.lines);
    // Faces lie behind their edges, and A's behind B's, so that flush ones do not flicker.
    const offset = body.label === 'A' ? 2 : 1;
    for (const { material } of [this.surface, this.faces]) {
      material.polygonOffset = true;
      material.polygonOffsetFactor = offset;
      material.polygonOffsetUnits = 2 * offset;
    }
    for (const part of body.object.children) part.renderOrder = body.label === 'A' ? 0 : 1;
    body.on('model', () => body.model && this.showModel(body.model));
  }

  /** Volumes, which have lines, go around the surface. Patches and pieces take its place. */
  showDrawing(drawing: Drawing | null): void {
    this.drawing = drawing;
    for (const part of ['faces', 'lines'] as const) {
      const { positions, colours } = drawing?.[part] ?? {};
      const attributes = positions && colours ? { position: positions, color: colours } : null;
      replaceGeometry(this[part], geometryOf(attributes ?? {}));
    }
  }

  restyle(seeThrough: boolean): void {
    const around = Boolean(this.drawing?.lines.positions.length);
    const opacity = seeThrough ? 0.33 : 1;
    const colour = themeColour(`part-${this.body.label.toLowerCase()}`);
    this.surface.material.color.set(around ? themeColour('plain-4') : colour);
    this.edges.material.color.copy(this.surface.material.color).multiplyScalar(0.35);
    this.surface.visible = this.edges.visible = !this.drawing || around;
    this.faces.visible = this.lines.visible = Boolean(this.drawing);
    setOpacity(this.surface, opacity);
    setOpacity(this.faces, around ? 0.1 : opacity);
  }

  private showModel(model: Model): void {
    replaceGeometry(this.surface, surfaceOf(model));
    replaceGeometry(
      this.edges,
      geometryOf({ position: model.finish?.edges ?? new Float32Array() }),
    );
    const { material } = this.surface;
    material.flatShading = !model.finish;
    // A file's solid may be inverted or leaky.
    material.side = model.solid && !model.file ? FrontSide : DoubleSide;
    material.needsUpdate = true;
  }
}
