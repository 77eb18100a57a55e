import { serialize, type Shape, triangleMesh } from 'solidhit';
import { Box3, BufferAttribute, BufferGeometry, EdgesGeometry, MathUtils, Vector3 } from 'three';
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Model } from '../model.js';

export type Source = Pick<Model, 'name' | 'positions' | 'indices' | 'file'>;

/** Past this, facets are too small to see, and smoothing them would take seconds. */
const MOST_FINISHED_TRIANGLES = 30_000;

const CREASE_DEGREES = 35;

/** three.js matches vertices on a fixed grid, so it is given every mesh at this radius. */
const FINISHING_RADIUS = 100;

function finish({ positions, indices }: Source, radius: number): Model['finish'] {
  if (indices.length / 3 > MOST_FINISHED_TRIANGLES || radius === 0) return null;
  const factor = FINISHING_RADIUS / radius;
  const scaled = Float32Array.from(positions, (value) => value * factor);
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(scaled, 3))
    .setIndex(new BufferAttribute(indices, 1));
  const { normal } = toCreasedNormals(geometry, MathUtils.degToRad(CREASE_DEGREES)).attributes;
  const { position } = new EdgesGeometry(geometry, CREASE_DEGREES).attributes;
  return {
    normals: Float32Array.from(normal.array),
    edges: Float32Array.from(position.array, (value) => value / factor),
  };
}

export function buildModel(source: Source, options: { solid?: boolean; primitive?: Shape }): Model {
  const { positions, indices } = source;
  const { solid, primitive } = options;
  using mesh = triangleMesh({ positions, indices, solid });
  const radius = new Box3().setFromArray(positions).getSize(new Vector3()).length() / 2;
  return {
    ...source,
    radius,
    solid: mesh.solid,
    saved: { mesh: serialize(mesh), primitive: primitive ? serialize(primitive) : null },
    finish: finish(source, radius),
  };
}
