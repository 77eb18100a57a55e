// How a model is drawn.
import {
  AdditiveBlending,
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhongMaterial,
  Vector2,
  Vector3,
} from 'three';
import type { Model, Paint } from '../shapes/model.js';
import { DANGER, SAFE } from './palette.js';
import { LATTICE } from './textures.js';

const matte = (color: number, emissive = 0): Material =>
  new MeshLambertMaterial({ color, emissive, vertexColors: true });
const glossy = (color: number, emissive = 0): Material =>
  new MeshPhongMaterial({ color, emissive, shininess: 40, specular: 0x555555 });
const luminous = (color: Color, vertexColors = false): Material =>
  new MeshBasicMaterial({ color, vertexColors, toneMapped: false });

const PAINTS: Record<Paint, () => Material> = {
  stone: () => matte(0xe6c4a8, 0x120818),
  vein: () => luminous(new Color(0x5cf0d8), true),
  metal: () => glossy(0x66739c, 0x060814),
  glass: () => new MeshBasicMaterial({ map: LATTICE, depthWrite: false, color: 0x6f9fe0 }),
  neon: () => luminous(SAFE),
  door: () => matte(0x3a3450, 0x140a14),
  ember: () => luminous(DANGER),
  shell: () => glossy(0xf2f0ff, 0x202438),
  trim: () => glossy(0xff6a2a, 0x702000),
  canopy: () => glossy(0x10305a, 0x04203a),
};

function once<Value>(make: (model: Model) => Value): (model: Model) => Value {
  const made = new WeakMap<Model, Value>();
  return (model) => made.get(model) ?? (made.set(model, make(model)).get(model) as Value);
}

const paintsOf = once((model) => [...new Set(model.triangles.map(({ paint }) => paint))]);

/** Faceted, with a group for each paint, and each facet a little lighter or darker than the next. */
export const geometryOf = once((model) => {
  const geometry = new BufferGeometry();
  const corners: Vector3[] = [];
  paintsOf(model).forEach((paint, group) => {
    const painted = model.triangles.filter((triangle) => triangle.paint === paint);
    geometry.addGroup(corners.length, 3 * painted.length, group);
    corners.push(...painted.flatMap((triangle) => triangle.corners.map((i) => model.points[i])));
  });
  const shades = corners.flatMap((_, i) =>
    Array<number>(3).fill(0.8 + 0.2 * Math.sin(Math.floor(i / 3) ** 2)),
  );
  geometry.setFromPoints(corners).computeVertexNormals();
  geometry.setAttribute('color', new BufferAttribute(new Float32Array(shades), 3));
  return geometry.setAttribute(
    'uv',
    new BufferAttribute(new Float32Array(corners.flatMap(({ x, y }) => [x, y])), 2),
  );
});

/** Bands along closed outlines. Each step of the profile is an offset from the outline and an opacity. */
export function ribbons(
  loops: { outline: Vector2[]; z: number }[],
  profile: number[][],
): BufferGeometry {
  const [points, colours, indices]: [Vector3[], number[], number[]] = [[], [], []];
  const rows = profile.length;
  for (const { outline, z } of loops) {
    const [start, count] = [points.length, outline.length];
    outline.forEach((corner, i) => {
      const before = corner
        .clone()
        .sub(outline[(i + count - 1) % count])
        .normalize();
      const after = outline[(i + 1) % count].clone().sub(corner).normalize();
      const mitre = new Vector2(-before.y - after.y, before.x + after.x).divideScalar(
        Math.max(0.6, 1 + before.dot(after)),
      );
      profile.forEach(([offset, opacity], row) => {
        points.push(
          new Vector3(corner.x + offset * mitre.x, corner.y + offset * mitre.y, z + 0.02),
        );
        colours.push(1, 1, 1, opacity);
        const [here, next] = [start + rows * i + row, start + rows * ((i + 1) % count) + row];
        if (row > 0) indices.push(here - 1, next - 1, here, here, next - 1, next);
      });
    });
  }
  return new BufferGeometry()
    .setFromPoints(points)
    .setIndex(indices)
    .setAttribute('color', new BufferAttribute(new Float32Array(colours), 4));
}

export const glowing = (color: Color): MeshBasicMaterial =>
  new MeshBasicMaterial({
    color,
    vertexColors: true,
    transparent: true,
    blending: AdditiveBlending,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
    toneMapped: false,
    fog: false,
  });

// prettier-ignore
const HALO = [[-0.25, 0], [-0.01, 0.3], [0, 1], [0.1, 1], [0.12, 0.4], [0.35, 0.14], [0.8, 0]];
const haloOf = once((model) => ribbons(model.rims, HALO));

/**
 * Geometry is shared. Materials are its own, so that it can fade alone. They hold nothing on the GPU
 * but shared shaders, and are never disposed, or the next figure would stall to compile those again.
 */
export class Figure extends Mesh<BufferGeometry, Material[]> {
  private readonly materials: Material[];

  constructor(model: Model, halo = SAFE) {
    super(
      geometryOf(model),
      paintsOf(model).map((paint) => Object.assign(PAINTS[paint](), { transparent: true })),
    );
    this.materials = [...this.material];
    if (model.rims.length === 0) return;
    const material = glowing(halo);
    this.materials.push(material);
    this.add(new Mesh(haloOf(model), material));
  }

  fade(opacity: number): void {
    this.visible = opacity > 0.01;
    for (const material of this.materials) material.opacity = opacity;
  }
}
