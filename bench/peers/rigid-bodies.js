// A scene of rigid bodies in each library, with its own solver settings and with sleeping.
import RAPIER from '@dimforge/rapier3d-simd-compat';
import { Vector3 } from 'three';
import { PILE } from '../scenes/pile.js';
import { box, capsule, Simulation, triangleMesh } from '../solidhit.js';

/**
 * @import { Placement } from '../scenes/pile.js'
 * @import { BodyScene, Form } from '../scenes/rigid-bodies.js'
 * @typedef {{ step(): void, placements(): Placement[], dispose(): void }} Stage
 */

await RAPIER.init();

/** @param {Form} form */
function shapeOf(form) {
  if ('box' in form) return box({ halfExtents: form.box });
  return 'mesh' in form ? triangleMesh(form.mesh) : capsule(form);
}

/**
 * @param {BodyScene} scene
 * @returns {Stage}
 */
export function solidhitStage({ pieces, links }) {
  const simulation = new Simulation();
  const forms = [...new Set(pieces.map(({ form }) => form))];
  const shapes = forms.map(shapeOf);
  const bodies = pieces.map(({ form, position, rotation, fixed }) =>
    simulation.addBody({
      shape: shapes[forms.indexOf(form)],
      pose: { position, rotation },
      type: fixed ? 'fixed' : 'dynamic',
      friction: PILE.friction,
    }),
  );
  for (const shape of shapes) shape.dispose();
  for (const { a, b, anchor, hinge } of links) {
    const joint = { a: bodies[a], b: bodies[b], anchor };
    if (hinge) simulation.addHinge({ ...joint, ...hinge });
    else simulation.addBallJoint(joint);
  }
  return {
    step: () => simulation.step(PILE.seconds),
    placements: () => bodies.map(({ position, rotation }) => ({ position, rotation })),
    dispose: () => simulation.dispose(),
  };
}

/** @param {Form} form */
function colliderOf(form) {
  if ('box' in form) return RAPIER.ColliderDesc.cuboid(form.box.x, form.box.y, form.box.z);
  if (!('mesh' in form)) return RAPIER.ColliderDesc.capsule(form.halfHeight, form.radius);
  return RAPIER.ColliderDesc.trimesh(form.mesh.positions, form.mesh.indices);
}

/**
 * Without events, and with no more continuous collision than its default.
 * @param {BodyScene} scene
 * @returns {Stage}
 */
export function rapierStage({ pieces, links }) {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.timestep = PILE.seconds;
  const bodies = pieces.map(({ form, position: { x, y, z }, rotation, fixed }) => {
    const kind = fixed ? RAPIER.RigidBodyDesc.fixed() : RAPIER.RigidBodyDesc.dynamic();
    const body = world.createRigidBody(kind.setTranslation(x, y, z).setRotation(rotation));
    world.createCollider(colliderOf(form).setFriction(PILE.friction), body);
    return body;
  });
  for (const { a, b, anchor, hinge } of links) {
    const [onB, onA] = [b, a].map((i) => new Vector3().copy(anchor).sub(pieces[i].position));
    const data = hinge
      ? RAPIER.JointData.revolute(onB, onA, hinge.axis)
      : RAPIER.JointData.spherical(onB, onA);
    const joint = world.createImpulseJoint(data, bodies[b], bodies[a], true);
    joint.setContactsEnabled(false);
    if (hinge) /** @type {RAPIER.RevoluteImpulseJoint} */ (joint).setLimits(...hinge.limits);
  }
  return {
    step: () => world.step(),
    placements: () =>
      bodies.map((body) => ({ position: body.translation(), rotation: body.rotation() })),
    dispose: () => world.free(),
  };
}
