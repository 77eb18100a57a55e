import RAPIER from '@dimforge/rapier3d-simd-compat';
import { PILE } from '../scenes/pile.js';

/** @import { Placement } from '../scenes/pile.js' */

await RAPIER.init();

/**
 * Rapier's own solver settings, with sleeping, and without events or continuous collision.
 * @param {Placement[]} boxes
 */
export function rapierPile(boxes) {
  const { half, friction, floor } = PILE;
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.timestep = PILE.seconds;
  world.createCollider(
    RAPIER.ColliderDesc.cuboid(floor.halfExtents.x, floor.halfExtents.y, floor.halfExtents.z)
      .setTranslation(floor.position.x, floor.position.y, floor.position.z)
      .setFriction(friction),
  );
  const bodies = boxes.map(({ position: { x, y, z }, rotation }) => {
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y, z).setRotation(rotation),
    );
    world.createCollider(RAPIER.ColliderDesc.cuboid(half, half, half).setFriction(friction), body);
    return body;
  });
  return {
    step: () => world.step(),
    placements: () =>
      bodies.map((body) => ({ position: body.translation(), rotation: body.rotation() })),
    dispose: () => world.free(),
  };
}
