import { describe, expect, test } from 'vitest';
import { boundsOf, near } from '../scenes.js';
import { worldTriangles } from '../read.js';
import { BREPS } from './brep-cases.js';
import { measure, sphere, worstGap } from './measures.js';
import { PROFILES } from './profile-cases.js';
import { ShapeFile } from './shapes.js';
import { SOLIDS } from './solid-cases.js';

async function partOf(make, options) {
  const file = new ShapeFile(options);
  file.element('part', make(file));
  const { parts, warnings } = await file.load();
  expect([parts.length, warnings]).toEqual([1, []]);
  return parts[0];
}

/** The mesh is closed, and no further from the true solid than its chord error allows. */
function expectTrue(part, { volume, area, centroid, bounds, gap }) {
  const error = (part.mesh.chordError ?? 0) + 1e-12;
  const found = measure(part);
  const expectWithin = (values, truth, bound) =>
    values.forEach((value, i) => expect(Math.abs(value - truth[i])).toBeLessThanOrEqual(bound));
  expect(found.openEdges).toBe(0);
  expectWithin([found.volume], [volume], error * found.area);
  if (area) expect(found.area).toBeCloseTo(area, 9);
  if (centroid) expectWithin(found.centroid, centroid, 2 * error);
  if (bounds) expectWithin(boundsOf(part).flat(), bounds.flat(), error);
  if (gap) expect(worstGap(part, gap)).toBeLessThanOrEqual(error);
}

async function expectTrueWhenRefined(part, truth) {
  expectTrue(part, truth);
  const { chordError, refine } = part.mesh;
  if (!chordError) return expect(refine).toBeUndefined();
  expect(chordError).toBeLessThanOrEqual(1e-3);
  const mesh = await refine(chordError / 3);
  expect(mesh.chordError).toBeLessThanOrEqual(chordError / 3);
  expectTrue({ ...part, mesh }, truth);
}

test.each(Object.entries(PROFILES))('extrudes %s', async (_, profile) => {
  const { make, area, centroid, bounds, has = [] } = profile;
  const part = await partOf((f) => f.extrusion(make(f)));
  await expectTrueWhenRefined(part, {
    volume: area,
    centroid: centroid && [...centroid, 0.5],
    bounds: bounds && [...bounds.slice(0, 2), 0, ...bounds.slice(2), 1],
  });
  for (const corner of has)
    expect(worldTriangles(part).flat()).toContainEqual(near([...corner, 0]));
});

describe.each([
  ['solid', SOLIDS],
  ['advanced B-rep', BREPS],
])('%s', (_, cases) => {
  test.each(Object.entries(cases))('%s', async (_, truth) =>
    expectTrueWhenRefined(await partOf(truth.make), truth),
  );
});

test("IFC2X3's centre of gravity is not taken for a radius", async () => {
  const sizes = [3, 4, 0.2, 0.5, null, 1, 0.3, null, 0.25];
  const make = (f) => f.extrusion(f.section('ASYMMETRICISHAPE', ...sizes));
  expectTrue(await partOf(make, { schema: 'IFC2X3' }), { volume: 2.44 });
});

test('the first chord error is a millimetre in any unit', async () => {
  const { mesh } = await partOf((f) => f.cylinder(5000, 1000), { prefix: '.MILLI.' });
  expect(mesh.chordError).toBeCloseTo(1, 1);
});

test('an absurd radius gives a mesh of bounded size', async () => {
  const part = await partOf((f) => f.entity('SPHERE', f.axes(), 1e9));
  expect(part.mesh.indices.length / 3).toBeLessThan(300_000);
  expect(worstGap(part, sphere(1e9))).toBeLessThanOrEqual(part.mesh.chordError);
});

test('a kind that is left to web-ifc gets a warning, and is not called left out', async () => {
  const f = new ShapeFile({ schema: 'IFC4X3', prefix: '.MILLI.' });
  const path = f.polyline([
    [0, 0, 0],
    [10, 0, 0],
  ]);
  const places = ['0.', '10.'].map((along) => {
    const point = f.entity(
      'POINTBYDISTANCEEXPRESSION',
      `IFCLENGTHMEASURE(${along})`,
      null,
      null,
      null,
      path,
    );
    return f.entity('AXIS2PLACEMENTLINEAR', point, null, null);
  });
  const profile = f.outline([
    [0, 0],
    [1, 0],
    [0, 2],
  ]);
  f.element('road', f.entity('SECTIONEDSOLIDHORIZONTAL', path, [profile, profile], places));
  const { parts, omitted, warnings } = await f.load();
  expect(boundsOf(parts[0])).toEqual(
    near(
      [
        [0, 0, 0],
        [10, 1, 2],
      ],
      5,
    ),
  );
  expect([omitted, warnings]).toEqual([[], [expect.stringMatching(/chord error is not known/)]]);
});

test('an open profile sweeps out a surface', async () => {
  const curve = (f) =>
    f.polyline([
      [0, 0],
      [3, 4],
      [3, 6],
    ]);
  const part = await partOf((f) =>
    f.extrusion(f.entity('ARBITRARYOPENPROFILEDEF', '.CURVE.', null, curve(f)), 2),
  );
  expect(measure(part).area).toBeCloseTo(14, 9);
});

test("a loop within a face's hole is an island", async () => {
  const square = (size) =>
    [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(([x, y]) => [x * size, y * size, 0]);
  const part = await partOf((f) => {
    const bound = (size) =>
      f.entity('FACEBOUND', f.entity('POLYLOOP', square(size).map(f.point)), size % 2 === 0);
    const shell = f.entity('OPENSHELL', [f.entity('FACE', [1, 4, 2, 3].map(bound))]);
    return f.entity('SHELLBASEDSURFACEMODEL', [shell]);
  });
  expect(measure(part).area).toBeCloseTo(4 * (16 - 9 + 4 - 1), 9);
});

test('a copy is refined in the frame of the mesh that it shares', async () => {
  const file = new ShapeFile();
  const cylinder = file.cylinder(1, 3);
  for (const x of [10, 20]) file.element(`at ${x}`, cylinder, file.local([x, 0, 0], [1, x, 0]));
  const [original, copy] = (await file.load()).parts;
  expect(copy.mesh).toBe(original.mesh);
  await expectTrueWhenRefined(copy, { volume: 3 * Math.PI, centroid: [20, 0, 1.5] });
});

test('refining stops at the limit on triangles, and says how near it came', async () => {
  const file = new ShapeFile();
  const truth = SOLIDS['a cylinder'];
  file.element('part', truth.make(file));
  const [part] = (await file.load({ limits: { maxTriangles: 5000 } })).parts;
  const mesh = await part.mesh.refine(1e-12);
  expect(mesh.indices.length / 3).toBeLessThanOrEqual(5000);
  expect(mesh.chordError).toBeLessThan(part.mesh.chordError / 10);
  expectTrue({ ...part, mesh }, truth);
  await expect(part.mesh.refine(0)).rejects.toHaveProperty('code', 'INVALID_OPTION');
});
