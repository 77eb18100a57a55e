import { Box3, Sphere, Vector3 } from 'three';
import { race, timerOf } from '../measure/race.js';
import {
  figure,
  printAside,
  printParagraph,
  printTable,
  printTarget,
  times,
  whole,
} from '../measure/report.js';
import { compileEmbree, Embree } from '../peers/embree/client.js';
import { joltCasters, threeMeshBvhCasters } from '../peers/ray-casters.js';
import { HIERARCHIES } from '../peers/solidhit.js';
import { enlarge } from '../scenes/enlarge.js';
import { Random } from '../scenes/random.js';
import { castRay, castRays, triangleMesh } from '../solidhit.js';

/** @import { Caster } from '../peers/ray-casters.js' */
/** @import { Geometry, RayContestant, RayPeer, Run } from '../types.js' */

const TARGET_MESHES = ['bunny-69k', 'dragon-200k'];
const RAY_COUNT = 20_000;
/** In radii of the mesh. Jolt and Embree compute in float32. */
const SAME_DISTANCE = 1e-4;

const TARGETS = /** @type {const} */ ([
  { peer: 'three-mesh-bvh', way: 'singly', least: 3 },
  { peer: 'Jolt', way: 'singly', least: 1.2 },
  { peer: 'Jolt', way: 'as a batch', least: 2 },
]);

export const title = 'Rays';

/**
 * From a sphere of twice the mesh's radius, through a point of its bounding box.
 * @param {Geometry} geometry
 * @param {number} count
 */
export function raysAt({ positions }, count) {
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
 * @param {ReturnType<typeof triangleMesh>} mesh
 * @param {Float32Array} rays
 * @returns {RayContestant}
 */
function batchContestant(mesh, rays) {
  const cast = () => castRays(mesh, null, rays).distances;
  return { setup: '', time: timerOf(cast), distances: async () => cast() };
}

/**
 * @param {Caster} caster
 * @param {Float32Array} rays
 * @returns {RayContestant}
 */
function contestantOf({ setup, cast }, rays) {
  const distances = new Float64Array(rays.length / 6);
  return { setup, time: timerOf(() => cast(rays, distances)), distances: async () => distances };
}

/**
 * @param {RayContestant[]} contestants
 * @param {number} seconds
 */
async function raceRays(contestants, seconds) {
  const ms = await race(
    contestants.map(({ time }) => time),
    seconds,
  );
  const results = [];
  for (const [i, contestant] of contestants.entries()) {
    const distances = await contestant.distances();
    results.push({ setup: contestant.setup, micros: (1000 * ms[i]) / distances.length, distances });
  }
  return results;
}

/**
 * @param {Float64Array} ours
 * @param {Float64Array} theirs
 * @param {number} tolerance
 */
const countDisagreements = (ours, theirs, tolerance) =>
  ours.filter((length, i) => length !== theirs[i] && !(Math.abs(length - theirs[i]) <= tolerance))
    .length;

/**
 * @param {string} name
 * @param {(geometry: Geometry) => Caster[] | Promise<Caster[]>} castersOf
 * @returns {RayPeer}
 */
const webPeer = (name, castersOf) => ({
  name,
  contestants: async (geometry, rays) =>
    (await castersOf(geometry)).map((caster) => contestantOf(caster, rays)),
});

/**
 * @param {Geometry} geometry
 * @param {Float32Array} rays
 * @param {number} seconds
 */
async function raceHierarchies(geometry, rays, seconds) {
  const meshes = HIERARCHIES.map((tree) =>
    triangleMesh({ ...geometry, solid: false }).prepare(tree),
  );
  const results = await raceRays(
    meshes.map((mesh, i) => contestantOf(casterOf(mesh, `\`${HIERARCHIES[i]}\`, µs`), rays)),
    seconds,
  );
  for (const mesh of meshes) mesh.dispose();
  return Object.fromEntries(results.map(({ setup, micros }) => [setup, figure(micros)]));
}

/**
 * @param {Run} run
 * @param {RayPeer[]} peers
 */
async function racePeers(run, peers) {
  const all = run.scenes();
  const targets = all.filter(({ name }) => TARGET_MESHES.includes(name));
  const rows = [];
  const treeRows = [];
  /** @type {{ mesh: string, peer: string, singly: number, 'as a batch': number }[]} */
  const ratios = [];
  for (const { name, a } of targets.length > 0 ? targets : all) {
    const geometry = enlarge(a);
    const { rays, radius } = raysAt(geometry, run.poses ?? RAY_COUNT);
    const mesh = triangleMesh({ ...geometry, solid: false });
    for (const peer of peers) {
      const ours = [contestantOf(casterOf(mesh, ''), rays), batchContestant(mesh, rays)];
      const theirs = await peer.contestants(geometry, rays);
      const [single, batch, ...others] = await raceRays([...ours, ...theirs], run.seconds);
      if (countDisagreements(single.distances, batch.distances, 0) > 0) {
        throw new Error(`castRay and castRays differ on ${name}.`);
      }
      const [best] = others.sort((p, q) => p.micros - q.micros);
      const [singly, batched] = [single, batch].map(({ micros }) => best.micros / micros);
      ratios.push({ mesh: name, peer: peer.name, singly, 'as a batch': batched });
      rows.push({
        Mesh: name,
        Peer: peer.name,
        Hits: whole(single.distances.filter(Number.isFinite).length),
        '`castRay`, µs': figure(single.micros),
        '`castRays`, µs': figure(batch.micros),
        'Peer, µs': figure(best.micros),
        Singly: times(singly),
        'As a batch': times(batched),
        Disagreements: whole(
          countDisagreements(single.distances, best.distances, SAME_DISTANCE * radius),
        ),
        'Fastest setup': best.setup,
      });
    }
    mesh.dispose();
    treeRows.push({ Mesh: name, ...(await raceHierarchies(geometry, rays, run.seconds)) });
  }
  if (rows.length > 0) printTable(rows);
  for (const { peer, way, least } of TARGETS) {
    const own = ratios.filter((row) => row.peer === peer);
    const byMesh = new Map(own.map((row) => [row.mesh, row[way]]));
    printTarget(`${least} times the speed of ${peer}, ${way}`, TARGET_MESHES, byMesh, {
      each: (ratio) => ratio >= least,
    });
  }
  printParagraph('`castRay`, when the mesh has only this tree:');
  printTable(treeRows);
}

function startEmbree() {
  const build = compileEmbree();
  if ('binary' in build) return new Embree(build);
  printAside(`Embree is left out: ${build.missing}.`);
  return null;
}

/** @param {Run} run */
export async function measure(run) {
  const embree = run.embree ? startEmbree() : null;
  try {
    await racePeers(run, [
      ...(run.threeMeshBvh ? [webPeer('three-mesh-bvh', threeMeshBvhCasters)] : []),
      ...(run.jolt ? [webPeer('Jolt', joltCasters)] : []),
      ...(embree ? [embree] : []),
    ]);
  } finally {
    embree?.close();
  }
}
