// Scenes and measures for the tests of Simulation.
import { Quaternion, Vector3 } from 'three';
import { expect, onTestFinished } from 'vitest';
import { massProperties, Simulation } from '../../src/dynamics/index.ts';
import { box, sphere } from '../../src/index.ts';
import { patch } from './meshes.js';

export const G = 9.81;
export const RATES = [30, 60, 144, 240];
export const WEIGHTLESS = [0, 0, 0];

export const vector = ({ x, y, z }) => new Vector3(x, y, z);
export const speedOf = (body) => vector(body.velocity).length();
export const block = (x, y = x, z = x) => box({ halfExtents: [x, y, z] });
export const ball = (radius) => sphere({ radius });
export const at = (...position) => ({ position });

/** A grid whose point function takes two numbers from 0 to 1. */
export const sheet = (columns, rows, pointAt) =>
  patch(columns, rows, (u, v) => pointAt(u / columns, v / rows));

export function simulation(options) {
  const sim = new Simulation(options);
  onTestFinished(() => sim.dispose());
  return sim;
}

/** A fixed slab whose top is y = 0. */
export const addFloor = (sim, options, unit = 1) =>
  sim.addBody({
    shape: block(200 * unit, unit, 200 * unit),
    pose: at(0, -unit, 0),
    type: 'fixed',
    ...options,
  });

export function run(sim, seconds, rate = 60, afterStep = () => {}) {
  for (let i = 1; i <= Math.round(seconds * rate); i++) {
    sim.step(1 / rate);
    afterStep(i / rate);
  }
}

export function expectNear(actual, expected, share = 0.005) {
  expect(Math.abs(actual / expected - 1), `${actual} against ${expected}`).toBeLessThan(share);
}

/** Momentum, angular momentum about the origin, and energy. The bodies are not scaled. */
export function totalsOf(bodies, gravity = 0) {
  const totals = { momentum: new Vector3(), angular: new Vector3(), energy: 0 };
  for (const body of bodies) {
    const { position, rotation, mass } = body;
    const { centerOfMass, inertia } = massProperties(body.collider.shape, {
      mass,
      pose: { position, rotation },
    });
    const [centre, velocity, spin] = [centerOfMass, body.velocity, body.angularVelocity].map(
      vector,
    );
    const own = new Vector3(
      ...[0, 3, 6].map((row) => new Vector3().fromArray(inertia, row).dot(spin)),
    );
    totals.energy += (mass * velocity.lengthSq() + own.dot(spin)) / 2 + mass * gravity * centre.y;
    totals.momentum.addScaledVector(velocity, mass);
    totals.angular.add(own).addScaledVector(centre.cross(velocity), mass);
  }
  return totals;
}

export const quaternion = ({ x, y, z, w }) => new Quaternion(x, y, z, w);
export const inFrameOf = (body, point) =>
  vector(point).sub(body.position).applyQuaternion(quaternion(body.rotation).invert());
