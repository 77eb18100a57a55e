// Seeded scenes of joints, kinematic pushers and ratios of mass up to 1,000, in a closed room.
import { Quaternion, Vector3 } from 'three';
import { massProperties, Simulation } from '../../src/dynamics/index.ts';
import { box, capsule, cylinder, sphere, triangleMesh } from '../../src/index.ts';
import * as meshes from './meshes.js';
import { seeded } from './random.js';

const G = 9.81;

/** The room reaches this far from the origin, each way. */
const ROOM = 3;

function addRoom(sim, random) {
  if (random.pick([true, false])) {
    // Its walls have no thickness.
    const shape = triangleMesh(meshes.flip(meshes.box({ size: 2 * ROOM, segments: 2 })));
    sim.addBody({ shape, type: 'fixed' });
    return;
  }
  for (let wall = 0; wall < 6; wall++) {
    const halfExtents = [0, 1, 2].map((axis) => (axis === wall >> 1 ? 0.1 : ROOM + 1));
    const position = halfExtents.map((half) =>
      half < 1 ? (wall & 1 ? 1 : -1) * (ROOM + half) : 0,
    );
    sim.addBody({ shape: box({ halfExtents }), pose: { position }, type: 'fixed' });
  }
}

/** None reaches further than 0.45 from its centre. */
function randomShape(random) {
  const size = () => random.between(0.05, 0.22);
  return random.pick([
    () => box({ halfExtents: [size(), size(), size()] }),
    () => sphere({ radius: size() }),
    () => capsule({ radius: size(), halfHeight: size() }),
    () => cylinder({ radius: size(), halfHeight: size() }),
  ])();
}

/** None has a motor or a spring, which would hold energy of its own. */
function addJoint(sim, random, a, b) {
  const from = new Vector3().copy(a.position);
  const to = b ? new Vector3().copy(b.position) : new Vector3(...random.point(0.5)).add(from);
  const joint = { a, b, anchor: from.clone().lerp(to, random.between(0.2, 0.8)) };
  const axis = random.point(1);
  const limits = random.pick([undefined, [-random.between(0, 1), random.between(0, 1)]]);
  const line = { a, b, anchor: from, anchorB: to };
  random.pick([
    () => sim.addHinge({ ...joint, axis, limits }),
    () => sim.addHinge({ ...joint, axis: [0, 0, 1] }),
    () => sim.addBallJoint(joint),
    () => sim.addBallJoint({ ...joint, swingLimit: random.between(0.2, 2), twistLimits: limits }),
    () => sim.addFixedJoint(joint),
    () => sim.addSlider({ ...joint, axis, limits: [-0.3, 0.3] }),
    () => sim.addDistanceJoint(line),
    () => sim.addDistanceJoint({ ...line, limits: [0, 1.3 * from.distanceTo(to)] }),
  ])();
}

/** They start in the cells of a grid, each next to the last, so none overlaps another. */
function addBodies(sim, random) {
  const bodies = [];
  const count = Math.floor(random.between(3, 15));
  for (let i = 0; i < count; i++) {
    const row = i >> 2;
    const position = [(row & 1 ? 3 - (i & 3) : i & 3) - 1.5, -1.5, row - 1.5];
    const body = sim.addBody({
      shape: randomShape(random),
      pose: { position, rotation: random.quaternion() },
      mass: random.pick([1, 1, 1000, 10 ** random.between(0, 3)]),
      velocity: random.point(2),
      friction: random.between(0, 1),
      restitution: random.pick([0, 0, 0, 0.5]),
    });
    if (i > 0 && random.between(0, 1) < 0.75) addJoint(sim, random, body, bodies.at(-1));
    if (random.between(0, 1) < 0.12) addJoint(sim, random, body, undefined);
    if (i > 3 && random.between(0, 1) < 0.12) addJoint(sim, random, body, bodies.at(-4));
    bodies.push(body);
  }
  return bodies;
}

/** A lift that comes down into the floor, or a ram that goes into a wall. Both come back. */
function addPusher(sim, random) {
  const isLift = random.pick([true, false]);
  const start = new Vector3(...(isLift ? [0, 0, 0] : [-2.6, -2.2, 0]));
  const stroke = new Vector3(...(isLift ? [0, -2.9, 0] : [5.5, 0, 0]));
  const shape = box({ halfExtents: isLift ? [2, 0.2, 2] : [0.2, 0.8, 2] });
  const body = sim.addBody({ shape, pose: { position: start }, type: 'kinematic' });
  const period = random.between(1.5, 3);
  return (time) => {
    const share = Math.sin((Math.PI * time) / period) ** 2;
    body.setPose({ position: start.clone().addScaledVector(stroke, share) });
  };
}

function energyOf(bodies, inertias) {
  return bodies.reduce((sum, { mass, position, rotation, velocity, angularVelocity }, i) => {
    const turn = new Quaternion(-rotation.x, -rotation.y, -rotation.z, rotation.w);
    const spin = new Vector3().copy(angularVelocity).applyQuaternion(turn).toArray();
    const spinning = spin.reduce((total, rate, k) => total + inertias[i][4 * k] * rate ** 2, 0);
    const moving = mass * new Vector3().copy(velocity).lengthSq();
    return sum + (moving + spinning) / 2 + mass * G * position.y;
  }, 0);
}

/**
 * Runs one scene for three seconds. `gain` is the most that the energy rose while nothing pushed,
 * as a height for all the bodies. `outside` is how far past a wall any centre came.
 */
export function runRandomScene(seed) {
  const random = seeded(seed);
  const sim = new Simulation();
  addRoom(sim, random);
  const bodies = addBodies(sim, random);
  const push = seed % 2 ? addPusher(sim, random) : null;
  const inertias = bodies.map(
    ({ collider, mass }) => massProperties(collider.shape, { mass }).inertia,
  );
  const weight = bodies.reduce((sum, { mass }) => sum + mass * G, 0);
  const outcome = { gain: 0, outside: -Infinity, fastest: 0 };
  let least = energyOf(bodies, inertias);
  for (let step = 1; step <= 180; step++) {
    push?.(step / 60);
    sim.step(1 / 60);
    const energy = energyOf(bodies, inertias);
    least = Math.min(least, energy);
    if (!push) outcome.gain = Math.max(outcome.gain, (energy - least) / weight);
    for (const { position, velocity } of bodies) {
      const reach = Math.max(...Object.values(position).map(Math.abs));
      outcome.outside = Math.max(outcome.outside, reach - ROOM);
      outcome.fastest = Math.max(outcome.fastest, Math.hypot(...Object.values(velocity)));
    }
  }
  sim.dispose();
  return outcome;
}
