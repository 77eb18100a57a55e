import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as current from '../../dist/index.js';
import { race, timerOf } from '../measure/race.js';
import { figure, printAside, printTable, printTarget, times, whole } from '../measure/report.js';
import { buildRelease, RELEASE } from '../peers/release.js';
import { STANDARD_SCENES } from '../scenes/catalogue.js';
import { hasDataMesh, readDataMesh } from '../scenes/files.js';
import { Random } from '../scenes/random.js';
import { castShape, intersects } from '../solidhit.js';

/** @import { Motion, Shape } from '../solidhit.js' */
/** @import { Geometry, Run } from '../types.js' */
/** @typedef {[Motion, Motion]} Cast */
/** @typedef {typeof current} Build */
/** @typedef {{ build: Build, a: Shape, b: Shape }} Contestant */

const THROWS = 50;
const DROPS = 2000;
const MOST_TURN = 2;
const DROP_HEIGHT = 10;
const STRIDE = 0.3;
const LEVEL = 'dungeon';
const AT_REST = { from: null };
const TARGET = 3;
/** Times of impact agree when they are this close. */
const AGREEMENT = 1e-7;
/** Stands for the time of a miss. */
const NEVER = 2;

export const title = 'Shape casts';

/** @param {Random} random */
function directionOf(random) {
  const y = 2 * random.next() - 1;
  const angle = 2 * Math.PI * random.next();
  return [Math.sqrt(1 - y * y) * Math.cos(angle), y, Math.sqrt(1 - y * y) * Math.sin(angle)];
}

/** @param {Geometry} geometry */
function boxOf({ positions }) {
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  positions.forEach((value, i) => {
    low[i % 3] = Math.min(low[i % 3], value);
    high[i % 3] = Math.max(high[i % 3], value);
  });
  return { low, high, radius: Math.hypot(...high.map((value, i) => value - low[i])) / 2 };
}

/**
 * A mesh that turns about its own middle.
 * @param {Geometry} geometry
 */
function centred(geometry) {
  const { low, high } = boxOf(geometry);
  const positions = geometry.positions.map((value, i) => value - (low[i % 3] + high[i % 3]) / 2);
  return { positions, indices: geometry.indices };
}

/**
 * @param {Random} random
 * @param {number} span The two radii together.
 * @param {number} mostTurn
 * @returns {Cast}
 */
function randomThrow(random, span, mostTurn) {
  const turn = () => {
    const half = (mostTurn * random.next()) / 2;
    return [...directionOf(random).map((value) => value * Math.sin(half)), Math.cos(half)];
  };
  const from = directionOf(random).map((value) => value * span);
  const to = directionOf(random).map((value, i) => (value * span) / 2 - from[i]);
  return [
    { from: null, to: { rotation: turn() } },
    { from: { position: from }, to: { position: to, rotation: turn() } },
  ];
}

/**
 * Falls that land, and a slide along the surface from the end of each.
 * @param {Geometry} geometry
 * @param {Shape} level
 * @param {Shape} body
 * @param {number} count
 */
function walksIn(geometry, level, body, count) {
  const random = new Random(1);
  const { low, high } = boxOf(geometry);
  /** @type {{ falling: Cast[], sliding: Cast[] }} */
  const casts = { falling: [], sliding: [] };
  while (casts.falling.length < count) {
    const [x, y, z] = low.map((value, i) => value + random.next() * (high[i] - value));
    const fall = { from: { position: [x, y, z] }, to: { position: [x, y - DROP_HEIGHT, z] } };
    const hit = castShape(level, AT_REST, body, fall);
    if (hit === null || intersects(level, null, body, fall.from)) continue;
    const position = [x, y - DROP_HEIGHT * hit.time, z];
    const normal = [hit.normal.x, hit.normal.y, hit.normal.z];
    const way = directionOf(random);
    const rise = way.reduce((sum, value, i) => sum + value * normal[i], 0);
    const end = position.map((value, i) => value + STRIDE * (way[i] - rise * normal[i]));
    casts.falling.push([AT_REST, fall]);
    casts.sliding.push([AT_REST, { from: { position }, to: { position: end } }]);
  }
  return casts;
}

/**
 * @param {string} name
 * @param {Contestant[]} contestants The working tree, and the release if there is one.
 * @param {Cast[]} casts
 * @param {Run} run
 */
async function compare(name, contestants, casts, run) {
  const answers = contestants.map(() => new Float64Array(casts.length));
  const timers = contestants.map(({ build, a, b }, which) =>
    timerOf(() => {
      casts.forEach(([motionA, motionB], i) => {
        answers[which][i] = build.castShape(a, motionA, b, motionB)?.time ?? NEVER;
      });
    }),
  );
  const [ourMs, theirMs] = await race(timers, run.seconds);
  const [ours, theirs] = answers;
  const ratio = theirMs / ourMs;
  const row = {
    Scene: name,
    Casts: whole(casts.length),
    Hits: whole(ours.filter((time) => time !== NEVER).length),
    'µs a cast': figure((1000 * ourMs) / casts.length),
    ...(theirs && {
      [`${RELEASE}, µs`]: figure((1000 * theirMs) / casts.length),
      Ratio: times(ratio),
      Disagreements: whole(
        ours.filter((own, i) => !(Math.abs(own - theirs[i]) <= AGREEMENT)).length,
      ),
    }),
  };
  return { row, ratio };
}

/** @returns {Promise<Build[]>} */
async function loadBuilds() {
  const built = buildRelease();
  if ('dist' in built)
    return [current, await import(pathToFileURL(join(built.dist, 'index.js')).href)];
  printAside(`The release is left out: ${built.missing}.`);
  return [current];
}

/** @param {Contestant[]} contestants */
function disposeAll(contestants) {
  for (const { a, b } of contestants) for (const shape of [a, b]) shape.dispose();
}

/** @param {Run} run */
export async function measure(run) {
  const builds = await loadBuilds();
  const rows = [];
  /** @type {Record<string, Map<string, number>>} */
  const ratios = { straight: new Map(), turning: new Map() };
  for (const scene of run.scenes()) {
    const [a, b] = [centred(scene.a), centred(scene.b)];
    const span = boxOf(a).radius + boxOf(b).radius;
    const contestants = builds.map((build) => ({
      build,
      a: build.triangleMesh(a),
      b: build.triangleMesh(b),
    }));
    for (const [way, mostTurn] of Object.entries({ straight: 0, turning: MOST_TURN })) {
      const random = new Random(1);
      const casts = Array.from({ length: run.poses ?? THROWS }, () =>
        randomThrow(random, span, mostTurn),
      );
      const { row, ratio } = await compare(`${scene.name}, ${way}`, contestants, casts, run);
      rows.push(row);
      if (builds.length > 1) ratios[way].set(scene.name, ratio);
    }
    disposeAll(contestants);
  }
  if (hasDataMesh(LEVEL)) {
    const geometry = readDataMesh(LEVEL);
    const contestants = builds.map((build) => ({
      build,
      a: build.triangleMesh(geometry),
      b: build.capsule({ radius: 0.4, halfHeight: 0.5 }),
    }));
    const [{ a: level, b: body }] = contestants;
    for (const [way, casts] of Object.entries(walksIn(geometry, level, body, run.poses ?? DROPS))) {
      rows.push((await compare(`${LEVEL}, capsule ${way}`, contestants, casts, run)).row);
    }
    disposeAll(contestants);
  }
  printTable(rows);
  for (const [way, results] of Object.entries(ratios)) {
    printTarget(
      `${way} mesh casts at ${TARGET} times the release's speed by the mean`,
      STANDARD_SCENES,
      results,
      {
        mean: (ratio) => ratio >= TARGET,
      },
    );
  }
}
