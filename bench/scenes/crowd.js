// Spheres, boxes and capsules that sway about their places, in a world of any build of solidhit.
import { Random } from './random.js';

/** @import { Build } from '../measure/core-jobs.js' */

export const COLLIDERS = 10_000;
/** At this half-width, a collider touches about one other in three. */
const REACH = 30;

/**
 * @param {Build} build
 * @param {number} movers The first so many move.
 * @param {number} step How far they go in a frame.
 */
export function crowd({ box, capsule, sphere, World }, movers, step) {
  const random = new Random(1);
  const shapes = [
    sphere({ radius: 0.7 }),
    box({ halfExtents: [0.5, 0.6, 0.7] }),
    capsule({ radius: 0.4, halfHeight: 0.6 }),
  ];
  const world = new World();
  const poses = new Float64Array(7 * COLLIDERS);
  const colliders = Array.from({ length: COLLIDERS }, (_, i) => {
    const pose = { position: random.inCube().multiplyScalar(REACH), rotation: random.rotation() };
    poses.set([...pose.position.toArray(), ...pose.rotation.toArray()], 7 * i);
    return world.add({ shape: shapes[i % shapes.length], pose, data: i });
  });
  const moving = colliders.slice(0, movers);
  const movingPoses = poses.subarray(0, 7 * movers);
  const velocities = moving.flatMap(() => random.inCube().multiplyScalar(step).toArray());
  let frame = 0;
  const sway = () => {
    const way = (frame++ >> 5) & 1 ? -1 : 1;
    for (let i = 0; i < 3 * movers; i++) poses[7 * ((i / 3) | 0) + (i % 3)] += way * velocities[i];
  };
  const pose = () => world.setPoses(moving, movingPoses);
  const update = () => world.update();
  /**
   * @param {() => unknown} untimed
   * @param {() => unknown} timed
   * @returns {(passes: number) => number}
   */
  const timerOf = (untimed, timed) => (passes) => {
    let spent = 0;
    for (let pass = 0; pass < passes; pass++) {
      sway();
      untimed();
      const start = performance.now();
      timed();
      spent += performance.now() - start;
    }
    return spent;
  };
  const poseAndUpdate = () => {
    pose();
    return update();
  };
  update();
  return {
    world,
    advance() {
      sway();
      return poseAndUpdate();
    },
    timeUpdate: timerOf(pose, update),
    timeFrame: timerOf(() => {}, poseAndUpdate),
  };
}
