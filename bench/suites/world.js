import { Matrix4, SphereGeometry } from 'three';
import { bytesPerCall } from '../measure/garbage.js';
import { race } from '../measure/race.js';
import { figure, printTable, printTarget, printVerdict, whole } from '../measure/report.js';
import { surfaceOf } from '../peers/solidhit.js';
import { Random } from '../scenes/random.js';
import { nearMisses } from '../scenes/workloads.js';
import { box, capsule, sphere, World } from '../solidhit.js';

/** @import { Run, Workload } from '../types.js' */

const COLLIDERS = 10_000;
/** At this half-width, a collider touches about one other in three. */
const REACH = 30;
const STEP = 0.05;
const TIMEOUT_MS = 2;
const PENDING_MS = 50;
const FRAMES = 1000;
const WARM_UP_FRAMES = 100;
/** Enough to count as a move, as a share of the spacing, and too little to change an answer. */
const NUDGE = 1e-10;

export const title = 'Worlds';

/**
 * A crowd in which the first `movers` sway about their places.
 * @param {number} movers
 * @param {number} step How far they go in a frame.
 */
function crowd(movers, step) {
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
    return world.add({ shape: shapes[i % shapes.length], pose });
  });
  const moving = colliders.slice(0, movers);
  const movingPoses = poses.subarray(0, 7 * movers);
  const velocities = moving.flatMap(() => random.inCube().multiplyScalar(step).toArray());
  let frame = 0;
  const move = () => {
    const way = (frame++ >> 5) & 1 ? -1 : 1;
    for (let i = 0; i < 3 * movers; i++) poses[7 * ((i / 3) | 0) + (i % 3)] += way * velocities[i];
    world.setPoses(moving, movingPoses);
  };
  world.update();
  /** @param {number} passes */
  const time = (passes) => {
    let spent = 0;
    for (let pass = 0; pass < passes; pass++) {
      move();
      const start = performance.now();
      world.update();
      spent += performance.now() - start;
    }
    return spent;
  };
  return { world, move, time };
}

/**
 * Adds these pairs over and over, each in a place of its own, until a full update takes PENDING_MS.
 * The second of each pair moves in every frame, so that much is always waiting.
 * @param {Workload} workload
 */
function overruns({ scene, posesA, posesB }) {
  const spacing = 100 * Math.max(...posesB.flatMap((pose) => [...pose].map(Math.abs)));
  const world = new World();
  /** @type {ReturnType<World['add']>[]} */
  const movers = [];
  /** @type {number[]} */
  const poses = [];
  let way = 1;
  /** @param {Parameters<World['update']>[0]} [options] */
  const frame = (options) => {
    way = -way;
    for (let at = 12; at < poses.length; at += 16) poses[at] += way * NUDGE * spacing;
    world.setPoses(movers, poses);
    const start = performance.now();
    const { deferred } = world.update(options);
    return { ms: performance.now() - start, tested: movers.length - deferred.length };
  };

  let pendingMs = 0;
  while (pendingMs < PENDING_MS) {
    posesA.forEach((poseA, i) => {
      const cell = [1, 20, 400].map((stride) => Math.floor(movers.length / stride) % 20);
      /** @param {Float64Array} pose */
      const placed = (pose) => pose.map((value, at) => value + spacing * (cell[at - 12] ?? 0));
      world.add({ shape: surfaceOf(scene.a), pose: placed(poseA) });
      movers.push(world.add({ shape: surfaceOf(scene.b) }));
      poses.push(...placed(posesB[i]));
    });
    pendingMs = Math.min(frame().ms, frame().ms, frame().ms);
  }
  const options = { timeoutMs: TIMEOUT_MS, viewer: { position: [0, 0, 0], direction: [1, 1, 1] } };
  const frames = Array.from({ length: WARM_UP_FRAMES + FRAMES }, () => frame(options)).slice(
    WARM_UP_FRAMES,
  );
  world.dispose();
  const late = frames.map(({ ms }) => ms - TIMEOUT_MS).sort((a, b) => a - b);
  return {
    overrun: late[Math.floor(0.99 * FRAMES)],
    row: {
      Pending: `${scene.name}, ${whole(movers.length)} pairs`,
      'No budget, ms': figure(pendingMs),
      'Pairs finished a frame': figure(
        frames.reduce((sum, { tested }) => sum + tested, 0) / FRAMES,
      ),
      'Median overrun, ms': late[FRAMES / 2].toFixed(3),
      '99th percentile, ms': late[Math.floor(0.99 * FRAMES)].toFixed(3),
    },
  };
}

/**
 * One pair that takes longer than the whole budget: a ball just inside another.
 * @returns {Workload}
 */
function nestedBalls() {
  const { attributes, index } = new SphereGeometry(1, 200, 100);
  const ball = {
    positions: Float32Array.from(attributes.position.array),
    indices: Uint32Array.from(index?.array ?? []),
  };
  const inner = new Matrix4()
    .makeRotationX(1)
    .multiply(new Matrix4().makeScale(0.999, 0.999, 0.999));
  return {
    scene: { name: 'nested balls', a: ball, b: ball },
    posesA: [Float64Array.from(new Matrix4().elements)],
    posesB: [Float64Array.from(inner.elements)],
  };
}

/** @param {Run} run */
export async function measure(run) {
  const [all, few, still] = [
    crowd(COLLIDERS, STEP),
    crowd(COLLIDERS / 100, STEP),
    crowd(COLLIDERS / 100, 1e-9),
  ];
  const [allMs, fewMs] = await race([all.time, few.time], Math.max(run.seconds, 1));
  /** @param {typeof few} scene */
  const garbageOf = ({ move, world }) =>
    bytesPerCall(() => {
      move();
      world.update();
    }, 2000);
  const steadyBytes = garbageOf(still);
  const rows = [
    ['10,000 colliders, all moving: `update`', `${figure(allMs)} ms`],
    ['1% moving', `${figure(fewMs)} ms, ${figure((100 * fewMs) / allMs)}% of that`],
    ['Garbage a frame while no pair begins or ends', `${whole(steadyBytes)} bytes`],
    ['Garbage a frame while pairs do', `${whole(garbageOf(few))} bytes`],
  ];
  for (const { world } of [all, few, still]) world.dispose();

  printTable(rows.map(([What, Measured]) => ({ What, Measured })));
  const percent = (100 * fewMs) / allMs;
  printVerdict('1% moving takes under 5% of the time', `${figure(percent)}%`, percent < 5);
  printVerdict(
    'no garbage in the steady state',
    `${whole(steadyBytes)} bytes a frame`,
    steadyBytes < 1,
  );

  const workloads = [
    nestedBalls(),
    ...run
      .scenes()
      .slice(-1)
      .map((scene) => nearMisses(scene, 200)),
  ];
  const results = workloads.map(overruns);
  printTable(results.map(({ row }) => row));
  const worst = new Map(results.map(({ overrun }, i) => [workloads[i].scene.name, overrun]));
  printTarget(
    '`timeoutMs: 2` overruns by under 0.5 ms at the 99th percentile',
    [...worst.keys()],
    worst,
    {
      each: (ms) => ms < 0.5,
      format: (ms) => `${ms.toFixed(3)} ms`,
    },
  );
}
