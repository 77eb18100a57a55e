import { race, timerOf } from '../measure/race.js';
import { figure, printAside, printTable, printTarget, times } from '../measure/report.js';
import { rapierTerrain } from '../peers/rapier-terrain.js';
import { landscape, paths, surfaceOf } from '../scenes/heights.js';
import { capsule, castRay, castShape, heightField, triangleMesh } from '../solidhit.js';

/** @import { Grid } from '../scenes/heights.js' */
/** @import { Shape, Vec3 } from '../solidhit.js' */
/** @import { Run } from '../types.js' */
/** @typedef {{ start: Vec3, travel: Vec3 }} Path */

const SIDE = 2048;
const CAPSULE = { radius: 0.35, halfHeight: 0.55 };
const PATHS = 2000;
const STILL = { from: null, to: null };

/** The mesh of the whole field takes a gigabyte, so answers are compared on tiles of it. */
const TILE = 256;
const TILES = [200, 900, 1590];

/** In metres along the path. Rapier works in float32. */
const SAME_AS_MESH = 1e-5;
const SAME_AS_RAPIER = 0.02;

/** @type {Record<string, { query: 'ray' | 'capsule', above: number, along: number, drop: number }>} */
const WORK = {
  'Ray, straight down': { query: 'ray', above: 20, along: 0, drop: 40 },
  'Ray, 30 m at a slant': { query: 'ray', above: 10, along: 25, drop: 17 },
  'Ray, 190 m at eye level': { query: 'ray', above: 1.8, along: 190, drop: 0 },
  'Capsule, dropped 4 m': { query: 'capsule', above: 3, along: 0, drop: 4 },
  'Capsule, a stride': { query: 'capsule', above: 1.7, along: 1, drop: 0.8 },
  'Capsule, thrown 30 m': { query: 'capsule', above: 10, along: 25, drop: 17 },
};

export const title = 'Height fields';

/** @param {Vec3} vector */
const lengthOf = ({ x, y, z }) => Math.sqrt(x * x + y * y + z * z);

/**
 * As `rapierTerrain`.
 * @param {Shape} ground
 * @param {Shape} mover
 */
function queriesOf(ground, mover) {
  return {
    /** @type {(start: Vec3, travel: Vec3) => number} */
    ray(origin, direction) {
      const maxDistance = lengthOf(direction);
      const hit = castRay(ground, null, { origin, direction, maxDistance });
      return hit ? hit.distance / maxDistance : Infinity;
    },
    /** @type {(start: Vec3, travel: Vec3) => number} */
    capsule(start, { x, y, z }) {
      const to = { position: { x: start.x + x, y: start.y + y, z: start.z + z } };
      return castShape(ground, STILL, mover, { from: { position: start }, to })?.time ?? Infinity;
    },
  };
}

/**
 * @param {Path[]} list
 * @param {((start: Vec3, travel: Vec3) => number)[]} pair
 * @param {number} tolerance
 */
const countDiffering = (list, pair, tolerance) =>
  list.filter(({ start, travel }) => {
    const [one, other] = pair.map((query) => Math.min(query(start, travel), 1));
    return Math.abs(one - other) * lengthOf(travel) > tolerance;
  }).length;

/**
 * @param {Grid} grid
 * @param {ReturnType<typeof queriesOf>} ours
 * @param {Shape} mover
 */
function compareWithMesh(grid, ours, mover) {
  let [count, differing] = [0, 0];
  const work = Object.values(WORK).map((kind) => ({ ...kind, all: paths(grid, kind, 10 * PATHS) }));
  for (const first of TILES) {
    const mesh = triangleMesh(surfaceOf(grid, first, first, TILE));
    const theirs = queriesOf(mesh, mover);
    for (const { query, all } of work) {
      const list = all.filter(({ start: { x, z }, travel }) =>
        [x, z, x + travel.x, z + travel.z].every((at) => at > first + 1 && at < first + TILE - 1),
      );
      count += list.length;
      differing += countDiffering(list, [ours[query], theirs[query]], SAME_AS_MESH);
    }
    mesh.dispose();
  }
  return { count, differing };
}

/** @param {Run} run */
export async function measure({ seconds }) {
  const grid = landscape(SIDE);
  const [field, mover] = [heightField(grid), capsule(CAPSULE)];
  const [ours, rapier] = [queriesOf(field, mover), rapierTerrain(grid, CAPSULE)];
  const rows = [];
  const ratios = new Map();
  for (const [name, kind] of Object.entries(WORK)) {
    const list = paths(grid, kind, PATHS);
    const pair = [ours[kind.query], rapier[kind.query]];
    const [ms, theirMs] = await race(
      pair.map((query) => timerOf(() => list.forEach(({ start, travel }) => query(start, travel)))),
      seconds,
    );
    ratios.set(name, ms / theirMs);
    rows.push({
      Work: name,
      'solidhit, µs': figure((1000 * ms) / PATHS),
      'Rapier SIMD, µs': figure((1000 * theirMs) / PATHS),
      Ratio: times(ms / theirMs),
      'Differ by 2 cm': `${countDiffering(list, pair, SAME_AS_RAPIER)} of ${PATHS}`,
    });
  }
  printTable(rows);
  const { count, differing } = compareWithMesh(grid, ours, mover);
  const bytes = field.byteLength / SIDE ** 2;
  printAside(`${differing} of ${count} answers differ from those of the mesh by over 10 µm.`);
  printAside(`The field takes ${figure(bytes)} bytes a sample.`);
  for (const each of [field, mover, rapier]) each.dispose();
  printTarget("at most the time of Rapier's height field", Object.keys(WORK), ratios, {
    each: (ratio) => ratio <= 1,
  });
  printTarget('the same answers as its mesh', ['differing'], new Map([['differing', differing]]), {
    each: (value) => value === 0,
    format: String,
  });
  printTarget('under 12 bytes a sample', ['bytes'], new Map([['bytes', bytes]]), {
    each: (value) => value < 12,
    format: figure,
  });
}
