// A small scene for a call to work on, built only as far as the call reaches.
import { Simulation } from '../../src/dynamics/index.ts';
import * as solidhit from '../../src/index.ts';
import * as meshes from '../support/meshes.js';

export const CUBE = meshes.box();
export const STRETCHED = CUBE.positions.map((value, i) => (i % 3 === 1 ? 1.25 * value : value));

export const at = (x, y = 0, z = 0) => ({ position: [x, y, z] });

const RECIPES = {
  mesh: () => solidhit.triangleMesh(CUBE),
  otherMesh: () => solidhit.triangleMesh(CUBE),
  ball: () => solidhit.sphere({ radius: 0.5 }),
  field: () => solidhit.heightField({ heights: [0, 0, 0, 0], rows: 2, columns: 2, cellSize: 1 }),
  hull: () => solidhit.convexHull({ points: CUBE.positions }),
  group: ({ mesh, ball }) =>
    solidhit.compound({ children: [{ shape: mesh }, { shape: ball, pose: at(1) }] }),
  broadPhase: () => new solidhit.BroadPhase(),
  world({ mesh, ball, colliders }) {
    const world = new solidhit.World();
    const parent = world.addFrame();
    for (const shape of [mesh, ball, mesh]) {
      const data = colliders.length;
      colliders.push(world.add({ shape, parent, pose: at(0.8 * data), data }));
    }
    return world;
  },
  simulation({ mesh, ball, bodies }) {
    const simulation = new Simulation();
    bodies.push(simulation.addBody({ shape: mesh, type: 'fixed', data: 0 }));
    bodies.push(simulation.addBody({ shape: ball, pose: at(0, 1), data: 1 }));
    return simulation;
  },
};

export class Stage {
  built = {};
  /** These fill when the world and the simulation are built. */
  colliders = [];
  bodies = [];
  /** Whatever else is to be disposed of with it. */
  extras = [];

  dispose() {
    for (const thing of [...Object.values(this.built), ...this.extras]) thing.dispose();
  }
}

for (const [name, build] of Object.entries(RECIPES)) {
  Object.defineProperty(Stage.prototype, name, {
    get() {
      return (this.built[name] ??= build(this));
    },
  });
}

/** What a result says, as plain data that two stages can be compared by. */
export function summarise(value) {
  if (typeof value !== 'object' || value === null) return value;
  if ('dispose' in value) return value.kind ? solidhit.serialize(value).join() : 'a container';
  if ('applyImpulse' in value) return [value.position, value.velocity, value.angularVelocity];
  if ('setPose' in value) return `node ${value.data}`;
  if ('angle' in value) return value.angle;
  if (ArrayBuffer.isView(value)) return value.join();
  return Object.entries(value).map(([key, part]) => [key, summarise(part)]);
}
