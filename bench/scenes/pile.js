// Boxes that fall on to a floor, and what can be said of any library's pile of them.
import { box, penetration } from '../solidhit.js';
import { Random } from './random.js';

/** @import { Quat, Vec3 } from '../solidhit.js' */
/** @typedef {{ position: Vec3, rotation: Quat }} Placement */

export const PILE = {
  steps: 180,
  seconds: 1 / 60,
  friction: 0.5,
  half: 0.5,
  floor: { halfExtents: { x: 100, y: 1, z: 100 }, position: { x: 0, y: -1, z: 0 } },
};
const SIDE = 10;
/** More than a box's diagonal and its jitter, so that none start in contact. */
const SPACING = 1.9;
const JITTER = 0.08;

/**
 * A cube of 1,000 boxes, each turned at random. The top layer lands after about 110 steps.
 * @returns {Placement[]}
 */
export function fallingBoxes() {
  const random = new Random(1);
  return Array.from({ length: SIDE ** 3 }, (_, i) => {
    const [x, z, y] = [1, SIDE, SIDE * SIDE].map((stride) => Math.floor(i / stride) % SIDE);
    const position = random.inCube().multiplyScalar(JITTER);
    position.x += SPACING * (x - SIDE / 2);
    position.y += SPACING * y + 1;
    position.z += SPACING * (z - SIDE / 2);
    return { position, rotation: random.rotation() };
  });
}

/** @param {Placement[]} boxes */
export function surveyPile(boxes) {
  const crate = box({ halfExtents: [PILE.half, PILE.half, PILE.half] });
  const floor = box({ halfExtents: PILE.floor.halfExtents });
  const depths = boxes
    .flatMap((one, i) => [
      penetration(floor, { position: PILE.floor.position }, crate, one),
      ...boxes
        .slice(0, i)
        .map((other) => penetration(crate, one, crate, other))
        .filter(Boolean),
    ])
    .flatMap((found) => (found ? [found.depth] : []));
  const heights = boxes.map(({ position }) => position.y);
  return {
    lost: heights.filter((y) => !(y > 0)).length,
    meanHeight: heights.reduce((sum, y) => sum + y, 0) / heights.length,
    topHeight: Math.max(...heights),
    meanDepth: depths.reduce((sum, depth) => sum + depth, 0) / (depths.length || 1),
    greatestDepth: Math.max(0, ...depths),
  };
}
