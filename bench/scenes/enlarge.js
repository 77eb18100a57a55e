import { Box3, Vector3 } from 'three';

/** @import { Geometry } from '../types.js' */

const DIAGONAL = 1000;

/**
 * Physics engines have absolute tolerances, which small meshes fall under. This factor takes a mesh
 * clear of them, and as a power of two it changes no mantissa.
 * @param {Geometry} geometry
 */
export function enlargementOf({ positions }) {
  const diagonal = new Box3().setFromArray(positions).getSize(new Vector3()).length();
  return 2 ** Math.round(Math.log2(DIAGONAL / diagonal));
}

/**
 * @param {Geometry} geometry
 * @returns {Geometry}
 */
export function enlarge(geometry, factor = enlargementOf(geometry)) {
  return { ...geometry, positions: geometry.positions.map((value) => value * factor) };
}
