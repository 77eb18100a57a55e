import { Matrix4, Quaternion } from 'three';
import { race, timerOf } from '../measure/race.js';
import { figure, printAside, printTable, printTarget, times } from '../measure/report.js';
import { solidhitBuildTimer } from '../peers/solidhit.js';
import { scanOfCell } from '../scenes/clouds.js';
import { knot } from '../scenes/generated.js';
import { Random } from '../scenes/random.js';
import { hasRobot, randomConfigurations, readRobotFiles } from '../scenes/robots.js';
import * as solidhit from '../solidhit.js';

/** @import { Run } from '../types.js' */
/** @typedef {ReturnType<typeof solidhit.pointCloud>} Cloud */

const { box, capsule, intersects, loadRobot, pointCloud, sphere, triangleMesh, World } = solidhit;

const POINTS = 100_000;
const RADIUS = 0.005;
const MESH_TRIANGLES = 20_000;
const POSES = 1000;
const NEAR = 0.2;
const IDENTITY = Float64Array.from(new Matrix4().elements);

export const title = 'Point clouds';

/** @type {(what: string, us: number, other?: string, otherUs?: number) => Record<string, string>} */
const rowOf = (what, us, other = '', otherUs) => ({
  Work: what,
  µs: figure(us),
  Beside: other,
  'Its µs': otherUs ? figure(otherUs) : '',
  Ratio: otherUs ? times(us / otherUs) : '',
});

/**
 * @param {Cloud} cloud
 * @param {Cloud} shape
 */
function nearPoses(cloud, shape) {
  const random = new Random(2);
  const within = () => 2 * random.next() - 1;
  const poses = [];
  while (poses.length < POSES) {
    const turn = new Quaternion(within(), within(), within(), within()).normalize();
    const matrix = new Matrix4().makeRotationFromQuaternion(turn);
    const pose = Float64Array.from(matrix.setPosition(within(), within(), random.next()).elements);
    const isNear = intersects(cloud, IDENTITY, shape, pose, { margin: NEAR });
    if (isNear && !intersects(cloud, IDENTITY, shape, pose)) poses.push(pose);
  }
  return poses;
}

/**
 * @param {Cloud} cloud
 * @param {number} seconds
 */
async function timeShapes(cloud, seconds) {
  const small = knot(512);
  const shapes = {
    sphere: sphere({ radius: 0.06 }),
    box: box({ halfExtents: [0.05, 0.15, 0.05] }),
    capsule: capsule({ radius: 0.05, halfHeight: 0.1 }),
    'small mesh': triangleMesh({ ...small, positions: small.positions.map((x) => 0.06 * x) }),
  };
  const timers = Object.values(shapes).map((shape) => {
    const poses = nearPoses(cloud, shape);
    return timerOf(() => poses.forEach((pose) => intersects(cloud, IDENTITY, shape, pose)));
  });
  const ms = await race(timers, seconds);
  return Object.keys(shapes).map((name, i) =>
    rowOf(`\`intersects\` with a ${name}`, (1000 * ms[i]) / POSES),
  );
}

/**
 * @param {Cloud} cloud
 * @param {number} seconds
 * @returns {Promise<number[]>} Microseconds among the points, and alone.
 */
async function timePanda(cloud, seconds) {
  const { urdf, srdf, readFile } = readRobotFiles('panda');
  const robot = await loadRobot(urdf, { srdf, readFile });
  const world = new World();
  world.add({ shape: cloud, fixed: true });
  const free = randomConfigurations(robot.joints, POSES).filter(
    (q) => !robot.collides(q, { world }),
  );
  const timers = [{ world }, {}].map((options) =>
    timerOf(() => free.forEach((q) => robot.collides(q, options))),
  );
  const ms = await race(timers, seconds);
  world.dispose();
  return ms.map((pass) => (1000 * pass) / free.length);
}

/** @param {Run} run */
export async function measure({ seconds }) {
  const options = { points: scanOfCell(POINTS), radius: RADIUS };
  const [ms, meshMs] = await race(
    [timerOf(() => pointCloud(options).dispose()), solidhitBuildTimer(knot(MESH_TRIANGLES))],
    seconds,
  );
  const cloud = pointCloud(options);
  const rows = [
    rowOf('`pointCloud`', 1000 * ms, 'A mesh of 20,000 triangles', 1000 * meshMs),
    ...(await timeShapes(cloud, seconds)),
  ];
  const ratios = new Map([['building', ms / meshMs]]);
  if (hasRobot('panda')) {
    const [among, alone] = await timePanda(cloud, seconds);
    rows.push(rowOf("A Panda's `collides`", among, 'Its self-check', alone));
    ratios.set('Panda', among / alone);
  } else printAside('The Panda is left out: its files are not in the data folder.');
  cloud.dispose();
  printTable(rows);
  printTarget('100,000 points, built in the time of 20,000 triangles', ['building'], ratios, {
    each: (ratio) => ratio <= 1,
  });
  printTarget('a Panda among them, under 3 times its self-check', ['Panda'], ratios, {
    each: (ratio) => ratio < 3,
  });
}
