import { figure, printParagraph, printTable, whole } from '../measure/report.js';
import { HIERARCHIES } from '../peers/solidhit.js';
import { convexHull, deserialize, serialize, triangleMesh } from '../solidhit.js';
import { importTestSupport } from '../test-support.js';

const TRIANGLES = 200_000;
const POINTS = 50_000;
const MESHES = [
  'identical',
  'fan',
  'pages on one edge',
  'growing exponentially',
  'points',
  'collinear centres',
];
const CLOUDS = ['sphere', 'cone', 'moment curve'];

export const title = 'The worst shapes';

/**
 * @template T
 * @param {() => T} make
 * @param {number} count
 * @returns {[T, string]} What was made, and the microseconds for each of `count` items.
 */
function timed(make, count) {
  const start = performance.now();
  const made = make();
  return [made, figure((1000 * (performance.now() - start)) / count)];
}

/** @param {Float64Array} positions */
function timeMesh(positions) {
  const [mesh, making] = timed(() => triangleMesh({ positions, solid: true }), TRIANGLES);
  const trees = HIERARCHIES.map((kind) => [
    `\`${kind}\``,
    timed(() => mesh.prepare(kind), TRIANGLES)[1],
  ]);
  const bytes = serialize(mesh);
  mesh.dispose();
  const [copy, opening] = timed(() => deserialize(bytes), TRIANGLES);
  copy.dispose();
  return { '`triangleMesh`': making, ...Object.fromEntries(trees), '`deserialize`': opening };
}

export async function measure() {
  const { WORST_MESHES, WORST_CLOUDS } = await importTestSupport('worst-cases');
  printParagraph(`Microseconds a triangle, for ${whole(TRIANGLES)} with \`solid: true\`:`);
  printTable(MESHES.map((name) => ({ Mesh: name, ...timeMesh(WORST_MESHES[name](TRIANGLES)) })));
  printParagraph(`Microseconds a point, for ${whole(POINTS)} that are all on their hull:`);
  printTable(
    CLOUDS.map((name) => {
      const points = WORST_CLOUDS[name](POINTS);
      const [hull, making] = timed(() => convexHull({ points }), POINTS);
      hull.dispose();
      return { Points: name, '`convexHull`': making };
    }),
  );
}
