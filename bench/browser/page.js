// Runs in Chromium. The suite calls `runHeat` once for each peer, workload and scene.
import { runWebHeat } from '../measure/heat.js';
import { memoize } from '../memoize.js';
import { HEADLINES } from '../scenes/headline.js';

/**
 * @import { Geometry, Scene } from '../types.js'
 * @typedef {object} HeatRequest
 * @property {string} peer
 * @property {string} headline A key of HEADLINES.
 * @property {{ name: string, a: number, b: number }} scene With the server's mesh numbers.
 * @property {number} [poses]
 * @property {number} seconds
 */

/** @param {string} path */
const bytesOf = async (path) => (await fetch(path)).arrayBuffer();

/** @type {(mesh: number) => Promise<Geometry>} */
const geometryOf = memoize(async (mesh) => ({
  positions: new Float32Array(await bytesOf(`/meshes/${mesh}/positions`)),
  indices: new Uint32Array(await bytesOf(`/meshes/${mesh}/indices`)),
}));

/** @type {Map<string, Scene>} */
const scenes = new Map();
/** @type {Map<string, import('../types.js').Workload>} */
const workloads = new Map();

/** @param {HeatRequest} request */
export async function runHeat({ peer, headline, scene: { name, a, b }, poses, seconds }) {
  const scene = scenes.get(name) ?? { name, a: await geometryOf(a), b: await geometryOf(b) };
  scenes.set(name, scene);
  const { query, workloadOf } = HEADLINES[headline];
  const key = `${headline} ${name}`;
  const workload = workloads.get(key) ?? workloadOf(scene, poses);
  workloads.set(key, workload);
  return runWebHeat(peer, query, workload, seconds);
}
