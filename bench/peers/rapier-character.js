import RAPIER from '@dimforge/rapier3d-simd-compat';
import { WALKER } from '../scenes/terrain.js';

/** @import { Controller, Terrain } from '../scenes/terrain.js' */

await RAPIER.init();

/** The gap that Rapier's guide keeps about a character. */
const OFFSET = 0.01;

/**
 * @param {Terrain} terrain
 * @returns {Controller}
 */
export function rapierCharacter({ positions, indices }) {
  const { radius, halfHeight, stepHeight, start } = WALKER;
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.trimesh(positions, indices));
  const collider = world.createCollider(RAPIER.ColliderDesc.capsule(halfHeight, radius));
  const controller = world.createCharacterController(OFFSET);
  controller.enableAutostep(stepHeight, OFFSET, false);
  controller.enableSnapToGround(stepHeight);
  controller.setMaxSlopeClimbAngle(Math.PI / 4);
  controller.setMinSlopeSlideAngle(Math.PI / 4);
  // Queries see the terrain only after a step.
  world.step();
  let position = start;
  return {
    move(displacement) {
      controller.computeColliderMovement(collider, displacement);
      const { x, y, z } = controller.computedMovement();
      position = { x: position.x + x, y: position.y + y, z: position.z + z };
      collider.setTranslation(position);
      return { position, grounded: controller.computedGrounded() };
    },
    restart: () => collider.setTranslation((position = start)),
    dispose: () => world.free(),
  };
}
