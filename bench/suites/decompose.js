import { figure, printTable, printTarget, printVerdict, whole } from '../measure/report.js';
import { hasScene, loadScene, triangleCount } from '../scenes/catalogue.js';
import { letterL, ring } from '../scenes/solids.js';
import { containsPoint, decompose, triangleMesh } from '../solidhit.js';

const TARGET_MESHES = ['spot', 'fandisk'];
const MOST_SECONDS = 10;
const MOST_PIECES = 32;
const MOST_EXTRA_PERCENT = 20;

export const title = 'Convex decomposition, with default options';

/** @param {{ positions: ArrayLike<number>, indices: ArrayLike<number> }} mesh */
function volumeOf({ positions, indices }) {
  let sum = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => 3 * indices[i + corner]);
    for (let x = 0; x < 3; x++) {
      const [y, z] = [(x + 1) % 3, (x + 2) % 3];
      sum +=
        positions[a + x] *
        (positions[b + y] * positions[c + z] - positions[b + z] * positions[c + y]);
    }
  }
  return sum / 6;
}

/** @param {import('../types.js').Geometry} geometry */
async function decomposeOnce(geometry) {
  const mesh = triangleMesh(geometry);
  const start = performance.now();
  const { shape, pieces } = await decompose(mesh);
  const seconds = (performance.now() - start) / 1000;
  const holdsOrigin = containsPoint(shape, null, [0, 0, 0]);
  shape.dispose();
  mesh.dispose();
  const volume = pieces.reduce((sum, piece) => sum + volumeOf(piece), 0);
  const extra = 100 * (volume / volumeOf(geometry) - 1);
  return { triangles: triangleCount(geometry), pieces: pieces.length, extra, seconds, holdsOrigin };
}

export async function measure() {
  const [letter, torus] = [await decomposeOnce(letterL()), await decomposeOnce(ring())];
  const results = new Map([
    ['L', letter],
    ['ring', torus],
  ]);
  for (const name of TARGET_MESHES.filter(hasScene)) {
    results.set(name, await decomposeOnce(loadScene(name).a));
  }
  printTable(
    [...results].map(([name, { triangles, pieces, extra, seconds }]) => ({
      Mesh: name,
      Triangles: whole(triangles),
      Pieces: whole(pieces),
      'Extra volume, %': extra.toFixed(1),
      Seconds: figure(seconds),
    })),
  );

  printVerdict(
    'an L in 2 pieces, and a ring keeps its hole',
    `${letter.pieces} pieces; hole ${torus.holdsOrigin ? 'filled' : 'kept'}`,
    letter.pieces === 2 && !torus.holdsOrigin,
  );
  /** @type {[string, 'seconds' | 'pieces' | 'extra', number, (value: number) => string][]} */
  const targets = [
    [`under ${MOST_SECONDS} s`, 'seconds', MOST_SECONDS, (value) => `${figure(value)} s`],
    [`at most ${MOST_PIECES} pieces`, 'pieces', MOST_PIECES, whole],
    [
      `at most ${MOST_EXTRA_PERCENT}% extra volume`,
      'extra',
      MOST_EXTRA_PERCENT,
      (value) => `${value.toFixed(1)}%`,
    ],
  ];
  for (const [target, field, most, format] of targets) {
    const values = new Map([...results].map(([name, result]) => [name, result[field]]));
    printTarget(`${TARGET_MESHES.join(' and ')}: ${target}`, TARGET_MESHES, values, {
      each: (value) => value <= most,
      format,
    });
  }
}
