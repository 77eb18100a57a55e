import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Quaternion } from 'three';
import { box, cylinder, World } from '../solidhit.js';
import { DATA } from './files.js';

/** @typedef {{ type: string, dimensions: number[], position: number[], rotation: number[] }} Obstacle */

const Y_TO_Z = new Quaternion(Math.SQRT1_2, 0, 0, Math.SQRT1_2);

/** @param {Obstacle[]} obstacles */
function worldOf(obstacles) {
  const world = new World();
  for (const { type, dimensions, position, rotation } of obstacles) {
    const turn = new Quaternion().fromArray(rotation).normalize();
    const shape =
      type === 'box'
        ? box({ halfExtents: dimensions.map((size) => size / 2) })
        : cylinder({ halfHeight: dimensions[0] / 2, radius: dimensions[1] });
    world.add({
      shape,
      pose: { position, rotation: type === 'box' ? turn : turn.multiply(Y_TO_Z) },
    });
    shape.dispose();
  }
  return world;
}

/** MotionBenchMaker's problems for the Panda. */
export function readProblems() {
  /** @type {{ problems: { scenario: string, start: number[], goal: number[], obstacles: Obstacle[] }[] }} */
  const { problems } = JSON.parse(
    readFileSync(resolve(DATA, 'robots/panda_mbm/problems.json'), 'utf8'),
  );
  return problems.map(({ obstacles, ...problem }) => ({ ...problem, world: worldOf(obstacles) }));
}
