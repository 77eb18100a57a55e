import { Box3, Matrix4, PerspectiveCamera, Sphere, Vector3 } from 'three';
import { race, timerOf } from '../measure/race.js';
import { figure, printTable, printTarget, times, whole } from '../measure/report.js';
import { threeMeshBvhTrees } from '../peers/three-mesh-bvh.js';
import { boxTests, lassoTests, selectByShapecast } from '../peers/three-mesh-bvh-selection.js';
import { Random } from '../scenes/random.js';
import { selectTriangles, triangleMesh } from '../solidhit.js';

/** @import { Tests } from '../peers/three-mesh-bvh-selection.js' */
/** @import { Geometry, Run } from '../types.js' */

/** @typedef {{ region: Parameters<typeof selectTriangles>[2], tests: Tests }} Case */

const TARGET_MESHES = ['dragon-200k'];
const CASE_COUNT = 12;
const LASSO_POINTS = 128;

export const title = 'Selection';

/**
 * Each is about a vertex, and from a tenth of the mesh's radius to most of it.
 * @param {Geometry} geometry
 * @returns {Record<string, Case[]>}
 */
function casesOf({ positions }) {
  const random = new Random(1);
  const { center, radius } = new Box3().setFromArray(positions).getBoundingSphere(new Sphere());
  const vertex = () => new Vector3().fromArray(positions, 3 * random.index(positions.length / 3));
  const sizes = Array.from({ length: CASE_COUNT }, (_, i) => 0.1 + (0.6 * i) / CASE_COUNT);
  return {
    Box: sizes.map((size) => {
      const extents = random.inCube().addScalar(4);
      const region = new Box3().setFromCenterAndSize(
        vertex(),
        extents.multiplyScalar((size * radius) / 2),
      );
      return { region, tests: boxTests(positions, region) };
    }),
    Lasso: sizes.map((size) => {
      const camera = new PerspectiveCamera(50, 1, radius / 10, 10 * radius);
      camera.position
        .set(2.5 * radius, 0, 0)
        .applyQuaternion(random.rotation())
        .add(center);
      camera.lookAt(center);
      camera.updateMatrixWorld();
      const { x, y } = vertex().project(camera);
      const phase = 7 * random.next();
      const polygon = Array.from({ length: LASSO_POINTS }, (_, i) => {
        const angle = (2 * Math.PI * i) / LASSO_POINTS;
        const reach = size * (0.8 + 0.3 * Math.sin(5 * angle + phase) + 0.02 * random.next());
        return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
      }).flat();
      const toClip = new Matrix4().multiplyMatrices(
        camera.projectionMatrix,
        camera.matrixWorldInverse,
      );
      return {
        region: { camera, polygon },
        tests: lassoTests(positions, toClip.elements, polygon),
      };
    }),
  };
}

/**
 * How many triangles brute force judges otherwise.
 * @param {Geometry} geometry
 * @param {Tests} tests
 * @param {Uint32Array} selected
 */
function countDisagreements({ indices }, tests, selected) {
  const isSelected = new Uint8Array(indices.length / 3);
  for (const triangle of selected) isSelected[triangle]++;
  return isSelected.filter(
    (times, t) =>
      times !==
      Number(
        tests.triangle(3 * indices[3 * t], 3 * indices[3 * t + 1], 3 * indices[3 * t + 2], -1),
      ),
  ).length;
}

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {Run} run */
export async function measure(run) {
  const all = run.scenes();
  const targets = all.filter(({ name }) => TARGET_MESHES.includes(name));
  const rows = [];
  /** @type {Record<string, Map<string, number>>} */
  const ratios = { Box: new Map(), Lasso: new Map() };
  const disagreements = new Map();
  for (const { name, a: geometry } of targets.length > 0 ? targets : all) {
    const mesh = triangleMesh({ ...geometry, solid: false });
    const trees = run.threeMeshBvh ? threeMeshBvhTrees(geometry) : [];
    const out = new Uint32Array(mesh.triangleCount);
    for (const [kind, cases] of Object.entries(casesOf(geometry))) {
      const ours = () =>
        cases.map(({ region }) => selectTriangles(mesh, null, region, {}, out).length);
      const theirs = trees.map(
        ({ tree }) =>
          () =>
            cases.map(({ tests }) => selectByShapecast(tree, tests, out)),
      );
      const [ms, ...peerMs] = await race([ours, ...theirs].map(timerOf), run.seconds);
      const found = cases.map(({ region }) => selectTriangles(mesh, null, region));
      const wrong = sum(cases.map(({ tests }, i) => countDisagreements(geometry, tests, found[i])));
      disagreements.set(name, wrong + (disagreements.get(name) ?? 0));
      const total = sum(found.map(({ length }) => length));
      /** @type {Record<string, string>} */
      const row = {
        Mesh: name,
        Region: kind,
        Selected: whole(total / cases.length),
        'Unlike brute force': whole(wrong),
        '`selectTriangles`, µs': figure((1000 * ms) / cases.length),
      };
      rows.push(row);
      if (trees.length === 0) continue;

      const best = peerMs.indexOf(Math.min(...peerMs));
      ratios[kind].set(name, peerMs[best] / ms);
      row['three-mesh-bvh, µs'] = figure((1000 * peerMs[best]) / cases.length);
      row.Ratio = times(peerMs[best] / ms);
      row['Its count differs by'] = whole(Math.abs(sum(theirs[best]()) - total));
      row['Fastest setup'] = trees[best].name;
    }
    mesh.dispose();
  }
  printTable(rows);
  printTarget('No triangle unlike brute force', TARGET_MESHES, disagreements, {
    each: (count) => count === 0,
    format: whole,
  });
  for (const [kind, byMesh] of Object.entries(ratios)) {
    printTarget(`${kind}: twice the speed of three-mesh-bvh`, TARGET_MESHES, byMesh, {
      each: (ratio) => ratio >= 2,
    });
  }
}
