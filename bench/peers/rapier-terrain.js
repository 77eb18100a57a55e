import RAPIER from '@dimforge/rapier3d-simd-compat';

/** @import { Grid } from '../scenes/heights.js' */
/** @import { Vec3 } from '../solidhit.js' */

await RAPIER.init();

const UPRIGHT = { x: 0, y: 0, z: 0, w: 1 };
const STILL = { x: 0, y: 0, z: 0 };

/**
 * Queries of the collider itself, which skip the world's broad phase. Each gives the share of the
 * travel before a hit, or Infinity.
 * @param {Grid} grid
 * @param {{ radius: number, halfHeight: number }} size Of the capsule.
 */
export function rapierTerrain({ heights, rows, columns, cellSize }, { radius, halfHeight }) {
  // Rapier's heights go column by column, and its field is centred.
  const byColumn = heights.map((_, i) => heights[(i % rows) * columns + Math.floor(i / rows)]);
  const scale = { x: (columns - 1) * cellSize, y: 1, z: (rows - 1) * cellSize };
  const world = new RAPIER.World(STILL);
  const field = RAPIER.ColliderDesc.heightfield(rows - 1, columns - 1, byColumn, scale);
  const ground = world.createCollider(field.setTranslation(scale.x / 2, 0, scale.z / 2));
  const capsule = new RAPIER.Capsule(halfHeight, radius);
  const ray = new RAPIER.Ray(STILL, STILL);
  return {
    /** @type {(start: Vec3, travel: Vec3) => number} */
    ray(start, travel) {
      ray.origin = start;
      ray.dir = travel;
      return ground.castRayAndGetNormal(ray, 1, true)?.timeOfImpact ?? Infinity;
    },
    /** @type {(start: Vec3, travel: Vec3) => number} */
    capsule: (start, travel) =>
      ground.castShape(STILL, capsule, start, UPRIGHT, travel, 0, 1, true)?.time_of_impact ??
      Infinity,
    dispose: () => world.free(),
  };
}
