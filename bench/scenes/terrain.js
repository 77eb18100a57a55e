import { Random } from './random.js';

/** @import { Vec3 } from '../solidhit.js' */
/** @typedef {{ positions: Float32Array, indices: Uint32Array }} Terrain */
/** @typedef {(displacement: Vec3) => { position: Vec3, grounded: boolean }} Move */
/** @typedef {{ move: Move, restart: () => void, dispose: () => void }} Controller */

export const WALKER = {
  radius: 0.35,
  halfHeight: 0.55,
  stepHeight: 0.3,
  start: { x: 0, y: 1.5, z: 0 },
};

const CELLS = 128;
const FRAMES = 3000;
const FRAME_SECONDS = 1 / 60;
const SPEED = 5;
const GRAVITY = 9.81;
/** Beyond this it turns for the middle, and so never reaches the edge. */
const RANGE = 45;

/**
 * Hills on a grid of metres, with each vertex up to `roughness` higher or lower.
 * @param {number} roughness
 * @returns {Terrain}
 */
export function terrain(roughness) {
  const random = new Random(1);
  const [positions, indices] = /** @type {number[][]} */ ([[], []]);
  for (let row = 0; row <= CELLS; row++) {
    for (let column = 0; column <= CELLS; column++) {
      const [x, z] = [column - CELLS / 2, row - CELLS / 2];
      const hill = 2 * Math.sin(0.17 * x) * Math.cos(0.13 * z) + 0.4 * Math.sin(0.5 * z + 0.3 * x);
      positions.push(x, hill + roughness * (2 * random.next() - 1), z);
      const [here, next] = [row * (CELLS + 1) + column, (row + 1) * (CELLS + 1) + column];
      if (row < CELLS && column < CELLS)
        indices.push(here, next, here + 1, here + 1, next, next + 1);
    }
  }
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

/**
 * Drops a walker to the ground, and steers it as a game would.
 * @param {Controller} controller
 */
export function wander({ move, restart }) {
  const random = new Random(2);
  restart();
  let { position } = move({ x: 0, y: -WALKER.start.y, z: 0 });
  let [heading, falling, airborne, covered] = [0, 0, 0, 0];
  for (let frame = 0; frame < FRAMES; frame++) {
    if (frame % 60 === 0) heading += 2 * random.next() - 1;
    if (Math.hypot(position.x, position.z) > RANGE) heading = Math.atan2(-position.z, -position.x);
    falling += GRAVITY * FRAME_SECONDS;
    const [x, z] = [Math.cos(heading), Math.sin(heading)];
    const stride = SPEED * FRAME_SECONDS;
    const result = move({ x: stride * x, y: -falling * FRAME_SECONDS, z: stride * z });
    covered +=
      ((result.position.x - position.x) * x + (result.position.z - position.z) * z) / stride;
    position = result.position;
    if (result.grounded) falling = 0;
    else airborne++;
  }
  return { frames: FRAMES, airborne: airborne / FRAMES, covered: covered / FRAMES };
}
