import { race, timerOf } from '../measure/race.js';
import { figure, printTable, printTarget, times, whole } from '../measure/report.js';
import { threeMeshBvhSelfSearches } from '../peers/three-mesh-bvh.js';
import { triangleCount } from '../scenes/catalogue.js';
import { selfIntersections, triangleMesh } from '../solidhit.js';

/** @import { Geometry, Run } from '../types.js' */

const TARGET_MESHES = ['bunny-69k', 'dragon-200k'];
/** How far the second frame leans, as a slope. */
const LEAN = 0.1;

export const title = 'Self-intersections';

/** @type {(pairs: ArrayLike<number>) => Set<string>} */
const keysOf = (pairs) =>
  new Set(
    Array.from({ length: pairs.length / 2 }, (_, i) =>
      [pairs[2 * i], pairs[2 * i + 1]].sort((a, b) => a - b).join(),
    ),
  );

/**
 * From the caller's array to the pairs.
 * @param {Geometry} geometry
 */
function deformingSearch(geometry) {
  const { positions } = geometry;
  const leaning = positions.map((value, i) => (i % 3 ? value : value + LEAN * positions[i + 1]));
  const mesh = triangleMesh(geometry);
  let frame = 0;
  const step = () => {
    mesh.setPositions(frame++ % 2 ? positions : leaning);
    selfIntersections(mesh);
  };
  // The first move also analyses the mesh, which later ones do not repeat.
  step();
  return { mesh, time: timerOf(step) };
}

/**
 * A pass takes up to a second, so each setup gets two.
 * @param {Geometry} geometry
 */
async function fastestPeer(geometry) {
  const setups = threeMeshBvhSelfSearches(geometry);
  const ms = [];
  for (const { time } of setups) ms.push(Math.min(await time(1), await time(1)));
  return setups[ms.indexOf(Math.min(...ms))];
}

/** @param {Run} run */
export async function measure(run) {
  const rows = [];
  /** @type {Map<string, number>} */
  const ratios = new Map();
  for (const { name, a: geometry } of run.scenes()) {
    const mesh = triangleMesh(geometry);
    const found = keysOf(selfIntersections(mesh).pairs);
    const deforming = deformingSearch(geometry);
    const peer = run.threeMeshBvh ? await fastestPeer(geometry) : null;
    const timers = [timerOf(() => selfIntersections(mesh)), deforming.time];
    const [ms, movedMs, peerMs] = await race(peer ? [...timers, peer.time] : timers, run.seconds);
    mesh.dispose();
    deforming.mesh.dispose();
    /** @type {Record<string, string>} */
    const row = {
      Mesh: name,
      Triangles: whole(triangleCount(geometry)),
      Pairs: whole(found.size),
      'solidhit, ms': figure(ms),
      'With `setPositions`, ms': figure(movedMs),
    };
    rows.push(row);
    if (!peer) continue;

    const listed = keysOf(peer.listPairs());
    const common = [...listed].filter((key) => found.has(key)).length;
    ratios.set(name, peerMs / ms);
    row['three-mesh-bvh, ms'] = figure(peerMs);
    row.Ratio = times(peerMs / ms);
    row['It misses / adds'] = `${whole(found.size - common)} / ${whole(listed.size - common)}`;
  }
  printTable(rows);
  if (run.threeMeshBvh) {
    printTarget("10 times three-mesh-bvh's `bvhcast`", TARGET_MESHES, ratios, {
      each: (ratio) => ratio >= 10,
    });
  }
}
