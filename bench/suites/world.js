import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BoxGeometry, Matrix4, Mesh, Scene, SphereGeometry } from 'three';
import { Simulation } from '../../dist/dynamics/index.js';
import * as current from '../../dist/index.js';
import { shapeFromGeometry, trackObjects } from '../../dist/three/index.js';
import { bytesPerCall } from '../measure/garbage.js';
import { race, timerOf } from '../measure/race.js';
import {
  figure,
  printAside,
  printTable,
  printTarget,
  printVerdict,
  times,
  whole,
} from '../measure/report.js';
import { buildRelease, RELEASE } from '../peers/release.js';
import { surfaceOf } from '../peers/solidhit.js';
import { COLLIDERS, crowd } from '../scenes/crowd.js';
import { Random } from '../scenes/random.js';
import { nearMisses } from '../scenes/workloads.js';

/** @import { Run, Workload } from '../types.js' */

const { SolidhitError, sphere, World } = current;

const COMPARED_FRAMES = 20;
const AT_ONE_PLACE = 5000;
const TRACKED_MESHES = 3000;
const STEP = 0.05;
const TIMEOUT_MS = 2;
const PENDING_MS = 50;
const FRAMES = 1000;
const WARM_UP_FRAMES = 100;
/** Enough to count as a move, as a share of the spacing, and too little to change an answer. */
const NUDGE = 1e-10;

export const title = 'Worlds';

/**
 * Adds these pairs over and over, each in a place of its own, until a full update takes PENDING_MS.
 * The second of each pair moves in every frame, so that much is always waiting.
 * @param {Workload} workload
 */
function overruns({ scene, posesA, posesB }) {
  const spacing = 100 * Math.max(...posesB.flatMap((pose) => [...pose].map(Math.abs)));
  const world = new World();
  /** @type {ReturnType<current.World['add']>[]} */
  const movers = [];
  /** @type {number[]} */
  const poses = [];
  let way = 1;
  /** @param {Parameters<current.World['update']>[0]} [options] */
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

/** @param {number} seconds */
async function compareWithRelease(seconds) {
  const built = buildRelease();
  if ('missing' in built) return printAside(`The release is left out: ${built.missing}.`);
  const release = await import(pathToFileURL(join(built.dist, 'index.js')).href);
  // A copy of the scene's code, so that V8 optimises each for one build alone.
  /** @type {{ crowd: typeof crowd }} */
  const copy = await import(`../scenes/crowd.js?${RELEASE}`);
  const [ours, theirs] = [crowd(current, COLLIDERS, STEP), copy.crowd(release, COLLIDERS, STEP)];

  /** @param {typeof ours} scene */
  const eventsOf = (scene) => {
    const { began, ended, colliding } = scene.advance();
    return [began, ended, colliding].map((list) => list.map(({ a, b }) => [a.data, b.data]).join());
  };
  let disagreements = 0;
  for (let frame = 0; frame < COMPARED_FRAMES; frame++) {
    const expected = eventsOf(theirs);
    disagreements += eventsOf(ours).filter((list, i) => list !== expected[i]).length;
  }
  const ms = await race(
    [ours.timeUpdate, theirs.timeUpdate, ours.timeFrame, theirs.timeFrame],
    2 * seconds,
  );
  for (const { world } of [ours, theirs]) world.dispose();
  printTable(
    ['`update`', '`setPoses` and `update`'].map((calls, i) => ({
      '10,000 colliders, all moving': calls,
      'solidhit, ms': figure(ms[2 * i]),
      [`${RELEASE}, ms`]: figure(ms[2 * i + 1]),
      Ratio: times(ms[2 * i + 1] / ms[2 * i]),
      Disagreements: whole(disagreements),
    })),
  );
  printVerdict("`update` at 3 times the release's speed", times(ms[1] / ms[0]), ms[1] >= 3 * ms[0]);
}

/** @param {number} seconds */
async function measureTracking(seconds) {
  const rows = [];
  const ratios = new Map();
  for (const name of ['one geometry', 'a geometry each']) {
    const [random, scene, shared] = [new Random(1), new Scene(), new BoxGeometry()];
    const meshes = Array.from({ length: TRACKED_MESHES }, () => {
      const mesh = new Mesh(name === 'one geometry' ? shared : new BoxGeometry());
      mesh.position.copy(random.inCube().multiplyScalar(20));
      mesh.quaternion.copy(random.rotation());
      return mesh;
    });
    const tracker = trackObjects(scene.add(...meshes));
    const [trackedMs, plainMs] = await race(
      [timerOf(() => tracker.update()), timerOf(() => scene.updateMatrixWorld())],
      seconds,
    );
    const shape = shapeFromGeometry(shared);
    const world = new World();
    for (const mesh of meshes) world.add({ shape, pose: mesh.matrixWorld, data: mesh.id });
    const expected = new Set(world.update().colliding.map(({ a, b }) => `${a.data} ${b.data}`));
    const extra = tracker
      .update()
      .colliding.filter(({ a, b }) => !expected.delete(`${a.data.object.id} ${b.data.object.id}`));
    for (const owner of [tracker, world, shape]) owner.dispose();
    ratios.set(name, trackedMs / plainMs);
    rows.push({
      '3,000 still meshes': name,
      "The tracker's `update`, ms": figure(trackedMs),
      '`updateMatrixWorld`, ms': figure(plainMs),
      Ratio: times(trackedMs / plainMs),
      Disagreements: whole(extra.length + expected.size),
    });
  }
  printTable(rows);
  printTarget('`trackObjects` takes under twice `updateMatrixWorld`', [...ratios.keys()], ratios, {
    each: (ratio) => ratio < 2,
  });
}

function measureRefusals() {
  const shape = sphere({ radius: 1 });
  const [world, simulation] = [new World(), new Simulation()];
  for (let i = 0; i < AT_ONE_PLACE; i++) {
    world.add({ shape });
    simulation.addBody({ shape });
  }
  const calls = {
    '`World.update`': () => world.update(),
    '`Simulation.step`': () => simulation.step(1 / 60),
  };
  const rows = Object.entries(calls).map(([name, call]) => {
    const start = performance.now();
    let Outcome = 'works';
    try {
      call();
    } catch (error) {
      if (!(error instanceof SolidhitError)) throw error;
      Outcome = `\`${error.code}\``;
    }
    return { '5,000 at one place': name, Outcome, ms: figure(performance.now() - start) };
  });
  for (const owner of [world, simulation, shape]) owner.dispose();
  printTable(rows);
  const outcomes = [...new Set(rows.map(({ Outcome }) => Outcome))];
  printVerdict(
    '5,000 at one place work, or are refused by a stated limit',
    outcomes.join(', '),
    outcomes.every((outcome) => /works|LIMIT_EXCEEDED/.test(outcome)),
  );
}

/** @param {Run} run */
export async function measure(run) {
  const seconds = Math.max(run.seconds, 1);
  await compareWithRelease(seconds);
  const [all, few, still] = [
    crowd(current, COLLIDERS, STEP),
    crowd(current, COLLIDERS / 100, STEP),
    crowd(current, COLLIDERS / 100, 1e-9),
  ];
  const [allMs, fewMs] = await race([all.timeUpdate, few.timeUpdate], seconds);
  /** @param {typeof few} scene */
  const garbageOf = ({ advance }) => bytesPerCall(advance, 2000);
  const steadyBytes = garbageOf(still);
  const rows = [
    ['`update` with 1% moving', `${figure(fewMs)} ms, ${figure((100 * fewMs) / allMs)}% of all`],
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
  await measureTracking(seconds);
  measureRefusals();
}
