import { expect, test } from 'vitest';
import { loadModel } from '../../../src/io/index.ts';
import { PIN, stepText } from './files.js';
import { distanceToProfile, tube, turnedText } from './step-turned.js';

const load = (text) => loadModel(Buffer.from(text), { name: 'a.step' });
const meshOf = async (text) => (await load(text)).parts[0].mesh;

const PROFILES = {
  cylinder: tube(4, 10, 30),
  cone: [
    [0, 0],
    [10, 0],
    [6, 8],
    [0, 8],
  ],
  sphere: [
    [0, 0],
    [10, 0, [0, 0]],
    [0, 10],
  ],
  torus: [
    [0, 0],
    [10, 0, [7, 0]],
    [7, 3],
    [0, 3],
  ],
};

/** The furthest from the surface of a grid of points on each triangle. */
function trueError({ positions, indices }, profile, steps = 4) {
  let worst = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [p, q, r] = [0, 1, 2].map((k) => positions.subarray(3 * indices[i + k]));
    for (let a = 0; a <= steps; a++) {
      for (let b = 0; a + b <= steps; b++) {
        const at = [0, 1, 2].map((k) => (a * p[k] + b * q[k] + (steps - a - b) * r[k]) / steps);
        worst = Math.max(worst, distanceToProfile(profile, ...at));
      }
    }
  }
  return worst;
}

/** The sides that are not matched by one that runs the other way. */
function openSides({ positions, indices }) {
  const name = (i) =>
    positions
      .slice(3 * i, 3 * i + 3)
      .map((x) => Math.round(x * 1e7) + 0)
      .join();
  const balance = new Map();
  indices.forEach((vertex, i) => {
    const [a, b] = [name(vertex), name(indices[i % 3 === 2 ? i - 2 : i + 1])];
    const key = [a, b].sort().join(' ');
    if (a !== b) balance.set(key, (balance.get(key) ?? 0) + (a < b ? 1 : -1));
  });
  return [...balance.values()].filter(Boolean).length;
}

// The peer drops a revolved face that has a pole and no seam.
const FORMS = Object.keys(PROFILES)
  .flatMap((shape) => ['analytic', 'b-spline', 'revolution'].map((form) => [shape, form]))
  .filter(([shape, form]) => shape !== 'sphere' || form !== 'revolution');

test.each(FORMS)('the chord error of a %s, as %s, is a close bound', async (shape, form) => {
  const profile = PROFILES[shape];
  const { parts, omitted } = await load(turnedText({ name: shape, profile, form }));
  const [{ mesh }] = parts;
  expect(omitted).toEqual([]);
  expect(openSides(mesh)).toBe(0);
  const truth = trueError(mesh, profile);
  expect(mesh.chordError).toBeGreaterThanOrEqual(truth);
  expect(mesh.chordError).toBeLessThan(1.5 * truth);
  expect(mesh.chordError).toBeLessThan(0.05);
});

test.each([
  ['cylinder', 2e-4],
  ['cone', 3e-3, 'b-spline'],
  ['sphere', 8e-3],
  ['torus', 8e-3],
])('a %s is refined to %f in the same frame', async (shape, target, form) => {
  const profile = PROFILES[shape];
  const part = { name: shape, profile, form };
  const components = [[part, [50, 0, 0], [0, 1, 0]], [part]];
  const { parts } = await load(turnedText({ name: 'top', components }));
  const [{ mesh }] = parts;
  expect(parts[1].mesh).toBe(mesh);
  expect(mesh.chordError).toBeGreaterThan(target);
  const fine = await mesh.refine(target);
  expect(fine.chordError).toBeLessThanOrEqual(target);
  expect(fine.chordError).toBeGreaterThan(target / 16);
  expect(openSides(fine)).toBe(0);
  expect(trueError(fine, profile, 2)).toBeLessThanOrEqual(fine.chordError);
  expect(await fine.refine(target)).toBe(fine);
  expect(await mesh.refine(1)).toBe(mesh);
  expect(structuredClone(fine)).toEqual(fine);
  await expect(mesh.refine(NaN)).rejects.toMatchObject({ code: 'INVALID_OPTION' });
});

test('a target that is out of reach gives the best mesh, and its own error', async () => {
  const profile = tube(0, 5, 5);
  const fine = await (await meshOf(turnedText({ name: 'disc', profile }))).refine(0);
  expect(fine.chordError).toBeLessThan(1e-5);
  expect(fine.chordError).toBeGreaterThanOrEqual(trueError(fine, profile, 2));
});

test('refining a wall that is thinner than the first error folds no triangle', async () => {
  const mesh = await meshOf(turnedText({ name: 'shim', profile: tube(9.995, 10, 30) }));
  expect(mesh.chordError).toBeGreaterThan(0.005);
  const { positions, indices, chordError } = await mesh.refine(1e-4);
  expect(chordError).toBeLessThanOrEqual(1e-4);
  const turns = new Set();
  for (let i = 0; i < indices.length; i += 3) {
    const [p, q, r] = [0, 1, 2].map((k) => positions.subarray(3 * indices[i + k]));
    if (p[2] + q[2] + r[2] > 0) continue;
    turns.add(Math.sign((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])));
  }
  expect([...turns]).toEqual([-1]);
});

test('a face that its edges only nearly lie on keeps a true error when it is refined', async () => {
  const text = turnedText({ name: 'loose', profile: tube(0, 10, 30) }).replace(
    /(CYLINDRICAL_SURFACE\('',#\d+,)[^)]*/,
    (_, start) => `${start}9.998`,
  );
  const fine = await (await meshOf(text)).refine(0);
  expect(fine.precision).toBeCloseTo(0.002, 3);
  expect(fine.chordError).toBeGreaterThanOrEqual(trueError(fine, tube(0, 9.998, 30)));
  expect(fine.chordError).toBeLessThan(0.005);
});

test('a mesh does not depend on the rest of the assembly', async () => {
  const shaft = { name: 'shaft', profile: tube(0, 5, 20) };
  const tank = { name: 'tank', profile: tube(0, 5000, 100) };
  const among = turnedText({ name: 'top', components: [[shaft], [tank, [1e6, 0, 0]]] });
  expect(await meshOf(among)).toEqual(await meshOf(turnedText(shaft)));
});

test('errors are in millimetres whatever the unit', async () => {
  const profile = PROFILES.cone;
  const inMetres = profile.map((corner) => corner.map((x) => x / 1000));
  const mesh = await meshOf(turnedText({ name: 'cone', profile: inMetres }, '$'));
  expect(mesh.chordError / trueError(mesh, profile)).toBeCloseTo(1.25, 0);
});

test('a flat sheet with a round edge has a chord error', async () => {
  const text = turnedText({ name: 'disc', profile: tube(0, 10, 1) })
    .replace(/([^]*)CLOSED_SHELL\('',\((#\d+).*/, "$1OPEN_SHELL('',($2));")
    .replace(/MANIFOLD_SOLID_BREP\('',(#\d+)/, "SHELL_BASED_SURFACE_MODEL('',($1)");
  const { positions, chordError } = await meshOf(text);
  const sagitta = 10 * (1 - Math.cos(Math.PI / (positions.length / 3)));
  expect(chordError).toBeGreaterThan(sagitta);
  expect(chordError).toBeLessThan(1.25 * sagitta);
});

test('polygons have no error, unless their corners are off their planes', async () => {
  const exact = await meshOf(stepText(PIN));
  expect([exact.chordError, exact.precision, exact.refine]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  const loose = await meshOf(
    stepText(PIN).replace("CARTESIAN_POINT('',(0.,0.,1.))", "CARTESIAN_POINT('',(0.001,0.,1.))"),
  );
  expect(loose.chordError).toBeUndefined();
  expect(loose.precision).toBeCloseTo(0.001, 6);
});
