import type { Hierarchy, TriangleMesh } from 'solidhit';
import { decompose, type DecomposeOptions } from 'solidhit/decompose';
import { listDopFaces, listPatches, listVolumes, type Volume } from 'solidhit/volumes';
import { IcosahedronGeometry, Quaternion, Vector3 } from 'three';
import type { Drawing, Model } from '../model.js';
import { Sketch } from './sketch.js';

export type Triangles = Pick<Model, 'positions' | 'indices'>;

/** An 18-DOP has up to 96 lines, so more volumes than this would slow the page. */
const MOST_DRAWN = 20_000;

/** Past this many, translucent faces add up to a fog, so only edges are drawn. */
const MOST_FILLED = 300;

/** Each corner's bits say on which side it lies in x, y and z. */
const BOX_FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];

const BALL = new IcosahedronGeometry(1, 3).attributes.position;

function boxFaces(cornerAt: (x: number, y: number, z: number) => Vector3): Vector3[][] {
  return BOX_FACES.map((face) =>
    face.map((bits) => cornerAt(bits & 1, (bits >> 1) & 1, bits >> 2)),
  );
}

function facesOf(volume: Exclude<Volume, { kind: 'sphere' }>): ReturnType<typeof listDopFaces> {
  if (volume.kind === 'dop') return listDopFaces(volume);
  if (volume.kind === 'aabb') {
    const ends = [volume.min, volume.max];
    return boxFaces((x, y, z) => new Vector3(ends[x].x, ends[y].y, ends[z].z));
  }
  const { center, halfExtents, rotation } = volume;
  const turn = new Quaternion(rotation.x, rotation.y, rotation.z, rotation.w);
  return boxFaces((x, y, z) =>
    new Vector3(2 * x - 1, 2 * y - 1, 2 * z - 1)
      .multiply(halfExtents)
      .applyQuaternion(turn)
      .add(center),
  );
}

function sketchVolume(sketch: Sketch, volume: Volume, filled: boolean): void {
  sketch.beginItem();
  if (volume.kind !== 'sphere') {
    for (const face of facesOf(volume)) {
      sketch.outline(face);
      if (filled) sketch.fill(face);
    }
    return;
  }
  const place = (unit: Vector3): Vector3 => unit.multiplyScalar(volume.radius).add(volume.center);
  const sides = filled ? 48 : 12;
  for (const axis of [0, 1, 2]) {
    const circle = Array.from({ length: sides }, (_, side) => {
      const angle = (2 * Math.PI * side) / sides;
      const unit = new Vector3().setComponent(axis, Math.cos(angle));
      return place(unit.setComponent((axis + 1) % 3, Math.sin(angle)));
    });
    sketch.outline(circle);
  }
  for (let at = 0; filled && at < BALL.count; at += 3) {
    sketch.fill([0, 1, 2].map((i) => place(new Vector3().fromBufferAttribute(BALL, at + i))));
  }
}

function sketchTriangle(sketch: Sketch, { positions, indices }: Triangles, index: number): void {
  sketch.fill([0, 1, 2].map((i) => new Vector3().fromArray(positions, 3 * indices[3 * index + i])));
}

export function drawLevel(
  mesh: TriangleMesh,
  { hierarchy, depth }: { hierarchy: Hierarchy; depth: number },
): { drawing: Drawing; count: number; drawn: number; depth: number; last: boolean } {
  // Leaves stay in every deeper list, so the tree ends where the lists stop growing.
  let volumes: Volume[] = listVolumes(mesh, { hierarchy, depth: 0 });
  let level = 0;
  let last: boolean;
  for (; ; level++) {
    const below = listVolumes(mesh, { hierarchy, depth: level + 1 });
    last = below.length === volumes.length;
    if (last || level === depth) break;
    volumes = below;
  }
  const stride = Math.ceil(volumes.length / MOST_DRAWN);
  const drawn = volumes.filter((_, index) => index % stride === 0);
  const sketch = new Sketch();
  for (const volume of drawn) sketchVolume(sketch, volume, drawn.length <= MOST_FILLED);
  const drawing = sketch.finish();
  return { drawing, count: volumes.length, drawn: drawn.length, depth: level, last };
}

export function drawPatches(
  mesh: TriangleMesh,
  triangles: Triangles,
): { drawing: Drawing; count: number } {
  const patches = listPatches(mesh);
  const sketch = new Sketch();
  for (const patch of patches) {
    sketch.beginItem();
    for (const index of patch) sketchTriangle(sketch, triangles, index);
  }
  return { drawing: sketch.finish(), count: patches.length };
}

export async function drawPieces(
  mesh: TriangleMesh,
  options: DecomposeOptions,
): Promise<{ drawing: Drawing; count: number; concavity: number }> {
  const { shape, pieces, concavity } = await decompose(mesh, options);
  shape.dispose();
  const sketch = new Sketch();
  for (const piece of pieces) {
    sketch.beginItem();
    for (let index = 0; index < piece.indices.length / 3; index++) {
      sketchTriangle(sketch, piece, index);
    }
  }
  return { drawing: sketch.finish(), count: pieces.length, concavity };
}
