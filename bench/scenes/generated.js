import { BoxGeometry, TorusKnotGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { Random } from './random.js';

/** @import { BufferGeometry } from 'three' */
/** @import { Geometry } from '../types.js' */

/**
 * @param {BufferGeometry} geometry
 * @returns {Geometry}
 */
export function arraysOf(geometry) {
  return {
    positions: Float32Array.from(geometry.attributes.position.array),
    indices: Uint32Array.from(geometry.index?.array ?? []),
  };
}

/**
 * A closed, concave trefoil knot of radius about 1.8.
 * @param {number} triangles Met to within rounding.
 */
export function knot(triangles) {
  // Sixteen times as many segments along the tube as around it make its quads nearly square.
  const around = Math.round(Math.sqrt(triangles / 2 / 16));
  return arraysOf(new TorusKnotGeometry(1, 0.3, Math.round(triangles / 2 / around), around));
}

/** 200 bars at all angles: long thin triangles, with room for a knot to move among them. */
export function scaffold() {
  const random = new Random(1);
  const bars = Array.from({ length: 200 }, () =>
    new BoxGeometry(0.2, 0.2, 16)
      .applyQuaternion(random.rotation())
      .translate(...random.inCube().multiplyScalar(14).toArray()),
  );
  return arraysOf(mergeGeometries(bars));
}
