import { race, timerOf } from '../measure/race.js';
import { figure, printTable, printTarget } from '../measure/report.js';
import { rapierCharacter } from '../peers/rapier-character.js';
import { terrain, WALKER, wander } from '../scenes/terrain.js';
import { capsule, triangleMesh, World } from '../solidhit.js';

/** @import { Controller, Terrain } from '../scenes/terrain.js' */
/** @import { Run } from '../types.js' */

const ROUGHNESS = { rolling: 0.03, rough: 0.25 };
const MOST_AIRBORNE = 0.02;

export const title = 'A walking character';

/** @param {number} share */
const percent = (share) => `${(100 * share).toFixed(1)}%`;

/**
 * @param {Terrain} ground
 * @returns {Controller}
 */
function solidhitCharacter(ground) {
  const { radius, halfHeight, stepHeight, start } = WALKER;
  const world = new World();
  const shapes = [triangleMesh(ground), capsule({ radius, halfHeight })];
  world.add({ shape: shapes[0], fixed: true });
  const walker = world.add({ shape: shapes[1] });
  for (const shape of shapes) shape.dispose();
  const options = { stepHeight };
  return {
    move: (displacement) => world.moveAndSlide(walker, displacement, options),
    restart: () => walker.setPose({ position: start }),
    dispose: () => world.dispose(),
  };
}

/** @param {Run} run */
export async function measure({ seconds }) {
  const rows = [];
  const [airborne, ratios] = [new Map(), new Map()];
  for (const [scene, roughness] of Object.entries(ROUGHNESS)) {
    const ground = terrain(roughness);
    const controllers = [solidhitCharacter(ground), rapierCharacter(ground)];
    const ms = await race(
      controllers.map((one) => timerOf(() => wander(one))),
      seconds,
    );
    const walks = controllers.map(wander);
    for (const controller of controllers) controller.dispose();
    for (const [i, walk] of walks.entries()) {
      rows.push({
        Terrain: scene,
        Library: ['solidhit', 'Rapier, SIMD'][i],
        'µs a move': figure((1000 * ms[i]) / walk.frames),
        'In the air': percent(walk.airborne),
        'Distance covered': percent(walk.covered),
      });
    }
    airborne.set(scene, walks[0].airborne);
    ratios.set(scene, ms[0] / ms[1]);
  }
  printTable(rows);
  const scenes = Object.keys(ROUGHNESS);
  printTarget('a walker is in the air in under 2% of frames', scenes, airborne, {
    each: (share) => share < MOST_AIRBORNE,
    format: percent,
  });
  printTarget("at most the time of Rapier's controller", scenes, ratios, {
    each: (ratio) => ratio <= 1,
  });
}
