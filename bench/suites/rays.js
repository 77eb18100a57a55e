import { Box3, Sphere, Vector3 } from 'three';
import { race, timerOf } from '../measure/race.js';
import {
  figure,
  printParagraph,
  printTable,
  printTarget,
  times,
  whole,
} from '../measure/report.js';
import { joltCasters, threeMeshBvhCasters } from '../peers/ray-casters.js';
import { HIERARCHIES } from '../peers/solidhit.js';
import { enlarge } from '../scenes/enlarge.js';
import { Random } from '../scenes/random.js';
import { castRay, triangleMesh } from '../solidhit.js';

/** @import { Caster } from '../peers/ray-casters.js' */
/** @import { Geometry, Run } from '../types.js' */

const TARGET_MESHES = ['bunny-69k', 'dragon-200k'];
const RAY_COUNT = 20_000;
/** In radii of the mesh. Jolt computes in float32. */
const SAME_DISTANCE = 1e-4;

export const title = 'Rays';

/**
 * From a sphere of twice the mesh's radius, through a point of its bounding box.
 * @param {Geometry} geometry
 * @param {number} count
 */
function raysAt({ positions }, count) {
  const random = new Random(1);
  const box = new Box3().setFromArray(positions);
  const { center, radius } = box.getBoundingSphere(new Sphere());
  const half = box.getSize(new Vector3()).divideScalar(2);
  const rays = new Float32Array(6 * count);
  for (let i = 0; i < count; i++) {
    const origin = new Vector3(2 * radius, 0, 0).applyQuaternion(random.rotation()).add(center);
    const direction = random
      .inCube()
      .multiply(half)
      .add(center)
      .sub(origin)
      .setLength(4 * radius);
    rays.set([...origin, ...direction], 6 * i);
  }
  return { rays, radius };
}

/**
 * @param {ReturnType<typeof triangleMesh>} mesh
 * @param {string} setup
 * @returns {Caster}
 */
function casterOf(mesh, setup) {
  const ray = { origin: new Vector3(), direction: new Vector3() };
  const out = { distance: 0, point: { x: 0, y: 0, z: 0 }, normal: { x: 0, y: 0, z: 0 }, part: 0 };
  return {
    setup,
    cast(rays, distances) {
      for (let i = 0; i < distances.length; i++) {
        ray.origin.fromArray(rays, 6 * i);
        ray.direction.fromArray(rays, 6 * i + 3);
        distances[i] = castRay(mesh, null, ray, out)?.distance ?? Infinity;
      }
    },
  };
}

/**
 * @param {Caster[]} casters
 * @param {Float32Array} rays
 * @param {number} seconds
 */
async function raceCasters(casters, rays, seconds) {
  const count = rays.length / 6;
  const answers = casters.map(() => new Float64Array(count));
  const ms = await race(
    casters.map(({ cast }, i) => timerOf(() => cast(rays, answers[i]))),
    seconds,
  );
  return casters.map(({ setup }, i) => ({
    setup,
    micros: (1000 * ms[i]) / count,
    distances: answers[i],
  }));
}

/** @param {Run} run */
export async function measure(run) {
  const all = run.scenes();
  const targets = all.filter(({ name }) => TARGET_MESHES.includes(name));
  const peers = [
    ...(run.threeMeshBvh
      ? [{ peer: 'three-mesh-bvh', castersOf: threeMeshBvhCasters, least: 3 }]
      : []),
    ...(run.jolt ? [{ peer: 'Jolt', castersOf: joltCasters, least: 1 / 1.25 }] : []),
  ].map((entry) => ({ ...entry, ratios: /** @type {Map<string, number>} */ (new Map()) }));
  const rows = [];
  const treeRows = [];
  for (const { name, a } of targets.length > 0 ? targets : all) {
    const geometry = enlarge(a);
    const { rays, radius } = raysAt(geometry, run.poses ?? RAY_COUNT);
    const mesh = triangleMesh({ ...geometry, solid: false });
    for (const { peer, castersOf, ratios } of peers) {
      const casters = [casterOf(mesh, ''), ...(await castersOf(geometry))];
      const [ours, ...others] = await raceCasters(casters, rays, run.seconds);
      const [best] = others.sort((p, q) => p.micros - q.micros);
      const differing = ours.distances.filter(
        (length, i) =>
          length !== best.distances[i] &&
          !(Math.abs(length - best.distances[i]) <= SAME_DISTANCE * radius),
      );
      ratios.set(name, best.micros / ours.micros);
      rows.push({
        Mesh: name,
        Peer: peer,
        Rays: whole(ours.distances.length),
        Hits: whole(ours.distances.filter(Number.isFinite).length),
        'solidhit, µs': figure(ours.micros),
        'Peer, µs': figure(best.micros),
        Ratio: times(best.micros / ours.micros),
        Disagreements: whole(differing.length),
        'Fastest setup': best.setup,
      });
    }
    mesh.dispose();

    const meshes = HIERARCHIES.map((tree) =>
      triangleMesh({ ...geometry, solid: false }).prepare(tree),
    );
    const casters = meshes.map((each, i) => casterOf(each, `\`${HIERARCHIES[i]}\`, µs`));
    const results = await raceCasters(casters, rays, run.seconds);
    treeRows.push({
      Mesh: name,
      ...Object.fromEntries(results.map(({ setup, micros }) => [setup, figure(micros)])),
    });
    for (const each of meshes) each.dispose();
  }
  if (rows.length > 0) printTable(rows);
  for (const { peer, least, ratios } of peers) {
    printTarget(`${least} times the speed of ${peer}`, TARGET_MESHES, ratios, {
      each: (ratio) => ratio >= least,
    });
  }
  printParagraph('When the mesh has only this tree:');
  printTable(treeRows);
}
