import { race, timerOf } from '../measure/race.js';
import { figure, printTable, printTarget, startRegion, times, whole } from '../measure/report.js';
import { threeMeshBvhRefitters } from '../peers/three-mesh-bvh.js';
import { triangleCount } from '../scenes/catalogue.js';
import { HIERARCHIES } from '../peers/solidhit.js';
import { moveVertices, triangleMesh } from '../solidhit.js';

/** @import { Geometry, Hierarchy, Run } from '../types.js' */

const TARGET_MESHES = ['bunny-69k', 'dragon-200k'];
/** How far the second frame leans, as a slope. */
const LEAN = 0.1;
const BRUSH_VERTICES = 100;

export const title = 'Refitting';

/**
 * Times everything from the caller's array to a tree that is ready for queries.
 * @param {Geometry} geometry
 * @param {Hierarchy} hierarchy
 */
function refitterOf(geometry, hierarchy) {
  const { positions } = geometry;
  const leaning = positions.map((value, i) => (i % 3 ? value : value + LEAN * positions[i + 1]));
  const mesh = triangleMesh(geometry).prepare(hierarchy);
  let frame = 0;
  const step = () => {
    mesh.setPositions(frame++ % 2 ? positions : leaning);
    mesh.prepare(hierarchy);
  };
  // The first move also analyses the mesh, which later ones do not repeat.
  step();
  return { mesh, time: timerOf(step) };
}

/**
 * @param {ReturnType<typeof threeMeshBvhRefitters>} setups
 * @param {Run} run
 */
async function fastestOf(setups, run) {
  const ms = await race(
    setups.map(({ time }) => time),
    run.seconds,
  );
  return setups[ms.indexOf(Math.min(...ms))];
}

/**
 * Times a brush that moves the vertices nearest to one of them out and back, by its own radius.
 * @param {Geometry} geometry
 * @param {Hierarchy} hierarchy
 */
function sculptorOf(geometry, hierarchy) {
  const { positions, indices } = geometry;
  /** @type {(vertex: number) => number[]} */
  const pointOf = (vertex) => [...positions.subarray(3 * vertex, 3 * vertex + 3)];
  const centre = pointOf(indices[indices.length >> 1]);
  const gaps = Array.from({ length: positions.length / 3 }, (_, vertex) =>
    Math.hypot(...pointOf(vertex).map((value, axis) => value - centre[axis])),
  );
  const radius = gaps.toSorted((a, b) => a - b)[BRUSH_VERTICES - 1];
  const vertices = [...gaps.keys()].filter((vertex) => gaps[vertex] <= radius);
  const rest = Float32Array.from(vertices.flatMap(pointOf));
  const raised = rest.map((value, i) => (i % 3 === 1 ? value + radius / 2 : value));
  const mesh = triangleMesh(geometry);
  let frame = 0;
  const step = () => {
    moveVertices(mesh, vertices, frame++ % 2 ? rest : raised);
    mesh.prepare(hierarchy);
  };
  // The first move analyses the mesh, and the second makes the tables.
  step();
  step();
  return { mesh, time: timerOf(step) };
}

/** @param {Run} run */
async function measureSculpting(run) {
  const rows = [];
  for (const { name, a: geometry } of run.scenes()) {
    const sculptors = [sculptorOf(geometry, 'obb'), sculptorOf(geometry, 'aabb')];
    const [obb, aabb] = await race(
      sculptors.map(({ time }) => time),
      run.seconds,
    );
    for (const { mesh } of sculptors) mesh.dispose();
    const triangles = whole(triangleCount(geometry));
    rows.push({
      Mesh: name,
      Triangles: triangles,
      '`obb`, ms': figure(obb),
      '`aabb`, ms': figure(aabb),
    });
  }
  startRegion('sculpting');
  printTable(rows);
}

/** @param {Run} run */
export async function measure(run) {
  const rows = [];
  /** @type {Map<string, number>} */
  const ratios = new Map();
  for (const { name, a: geometry } of run.scenes()) {
    const peer = run.threeMeshBvh ? await fastestOf(threeMeshBvhRefitters(geometry), run) : null;
    /** @type {Record<string, string>} */
    const row = { Mesh: name, Triangles: whole(triangleCount(geometry)) };
    let [aabbMs, peerMs] = [NaN, NaN];
    for (const hierarchy of HIERARCHIES) {
      const { mesh, time } = refitterOf(geometry, hierarchy);
      // The two that are compared race alone: the slow refits would leave them few turns.
      const ms = await race(peer && hierarchy === 'aabb' ? [time, peer.time] : [time], run.seconds);
      mesh.dispose();
      row[`\`${hierarchy}\`, ms`] = figure(ms[0]);
      if (hierarchy === 'aabb') [aabbMs, peerMs] = ms;
    }
    rows.push(row);
    if (!peer) continue;

    const ratio = peerMs / aabbMs;
    ratios.set(name, ratio);
    row['three-mesh-bvh, ms'] = figure(peerMs);
    row['Ratio to `aabb`'] = times(ratio);
    row['Fastest setup'] = peer.description;
  }
  printTable(rows);
  if (run.threeMeshBvh) {
    printTarget("`aabb` no slower than three-mesh-bvh's `refit`", TARGET_MESHES, ratios, {
      each: (ratio) => ratio >= 1,
    });
  }
  await measureSculpting(run);
}
