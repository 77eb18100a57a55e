// The corners of the triangle in hand, and what a hit takes from them.
import { type BufferGeometry, type Intersection, type Mesh, Vector2, Vector3 } from 'three';
import type { Attribute } from '../geometry.js';
import { vertexAt } from './elements.js';

const three = <T>(make: () => T): T[] => [make(), make(), make()];

export const vertices = [0, 0, 0];
export const positions = /* @__PURE__ */ three(() => new Vector3());
const normals = /* @__PURE__ */ three(() => new Vector3());
const uvs = /* @__PURE__ */ three(() => new Vector2());
const secondUvs = /* @__PURE__ */ three(() => new Vector2());

function readTriples(attribute: Attribute, out: Vector3[]): void {
  for (let i = 0; i < 3; i++) out[i].fromBufferAttribute(attribute, vertices[i]);
}

function readPairs(attribute: Attribute, out: Vector2[]): void {
  for (let i = 0; i < 3; i++) out[i].set(attribute.getX(vertices[i]), attribute.getY(vertices[i]));
}

function ask(reader: Mesh, name: string, out: Vector2[] | Vector3[]): void {
  for (let i = 0; i < 3; i++) reader.getVertexAttribute(name, vertices[i], out[i]);
}

/** `reader` is the mesh, if its own methods must be asked for its vertices. */
export function readPositions(geometry: BufferGeometry, reader: Mesh | null, offset: number): void {
  for (let i = 0; i < 3; i++) vertices[i] = vertexAt(geometry, offset + i);
  if (!reader) readTriples(geometry.attributes.position, positions);
  else if ('getVertexAttribute' in (reader as object)) ask(reader, 'position', positions);
  else for (let i = 0; i < 3; i++) reader.getVertexPosition(vertices[i], positions[i]);
}

/** All at once, so that the cache misses overlap. */
export function readShading({ attributes }: BufferGeometry, reader: Mesh | null): void {
  const { uv, uv1, normal } = attributes;
  // Releases of three.js without this method deform positions only.
  if (reader?.getVertexAttribute) {
    if (uv) ask(reader, 'uv', uvs);
    if (uv1) ask(reader, 'uv1', secondUvs);
    if (normal) ask(reader, 'normal', normals);
    return;
  }
  if (uv) readPairs(uv, uvs);
  if (uv1) readPairs(uv1, secondUvs);
  if (normal) readTriples(normal, normals);
}

function blendPairs(corners: Vector2[], { x, y, z }: Vector3): Vector2 {
  return new Vector2()
    .addScaledVector(corners[0], x)
    .addScaledVector(corners[1], y)
    .addScaledVector(corners[2], z);
}

/** After `readShading`. The normal is turned against `direction`. */
export function shade(
  hit: Intersection,
  { attributes }: BufferGeometry,
  weights: Vector3,
  direction: Vector3,
): void {
  if (attributes.uv) hit.uv = blendPairs(uvs, weights);
  if (attributes.uv1) hit.uv1 = blendPairs(secondUvs, weights);
  if (!attributes.normal) return;
  hit.normal = new Vector3()
    .addScaledVector(normals[0], weights.x)
    .addScaledVector(normals[1], weights.y)
    .addScaledVector(normals[2], weights.z);
  if (hit.normal.dot(direction) > 0) hit.normal.negate();
}
