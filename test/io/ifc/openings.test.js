import startManifold from 'manifold-3d';
import { expect, test } from 'vitest';
import { seeded } from '../../support/random.js';
import { measure, worstGap } from './measures.js';
import { ShapeFile } from './shapes.js';

const manifold = await startManifold();
manifold.setup();

const [X, Y, Z] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const cross = (a, b) => [1, 2, 0].map((i) => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]);
const unit = (v) => v.map((value) => value / Math.hypot(...v));
const times = (count, make) => Array.from({ length: count }, make);
const rectangle = (x, y) => [
  [0, 0],
  [x, 0],
  [x, y],
  [0, y],
];
const polygon = (radius, sides = 24) =>
  times(sides, (_, i) => [Math.cos, Math.sin].map((f) => radius * f((2 * Math.PI * i) / sides)));
function iSection(x, y, web, flange) {
  const half = [
    [x, -y],
    [x, flange - y],
    [web, flange - y],
    [web, y - flange],
    [x, y - flange],
    [x, y],
  ];
  return [...half, ...half.map(([u, v]) => [-u, v]).reverse()];
}
const prism = (outline, depth, at = [0, 0, 0], x = X, z = Z) => ({ outline, depth, at, x, z });

/** An element, and then its openings. */
const SCENES = {
  'a wall with flush openings that meet': ({ integer }) => [
    prism(rectangle(6, 0.3), 3),
    ...times(5, () =>
      prism(rectangle(integer(1, 4) / 2, 0.3), integer(1, 4) / 2, [
        integer(0, 10) / 2,
        0,
        integer(0, 4) / 2,
      ]),
    ),
  ],
  'blocks on a grid': ({ integer }) => [
    prism(rectangle(4, 4), 4),
    ...times(8, () =>
      prism(
        rectangle(integer(1, 3), integer(1, 3)),
        integer(1, 3),
        times(3, () => integer(-1, 3)),
      ),
    ),
  ],
  'a coped and drilled beam': ({ between }) => [
    prism(iSection(0.1, 0.2, 0.004, 0.012), 8),
    prism(rectangle(0.2, 0.05), 0.1, [-0.1, 0.15, 0]),
    prism(rectangle(0.096, 0.012), 0.3, [0.004, -0.2, 7.7]),
    prism(rectangle(2, 2), 1, [-1, -1, 7.9], X, unit([0, between(-0.1, 0.1), 1])),
    ...times(3, () =>
      prism(polygon(0.009), 0.008, [-0.004, between(-0.15, 0.15), between(0, 8)], Y, X),
    ),
  ],
  'a bar with bores as wide as itself': ({ pick }) => [
    prism(polygon(0.1), 6),
    prism(polygon(0.05), 6),
    ...times(2, () =>
      prism(polygon(pick([0.1, 0.05])), 1, [pick([0, -0.5]), 0, pick([0, 1, 1.1])], Y, X),
    ),
  ],
  'prisms at any angle': ({ direction, point }) => [
    prism(iSection(1, 1, 0.3, 0.3), 2),
    ...times(4, direction).map((z) =>
      prism(polygon(0.4, 7), 2, point(), unit(cross(z, direction())), z),
    ),
  ],
};

async function onlyPart(file) {
  const { parts, warnings } = await file.load();
  expect([parts.length, warnings]).toEqual([1, []]);
  return measure(parts[0]);
}

test.each(Object.entries(SCENES))(
  '%s, turned and rounded, agrees with manifold-3d',
  async (_, scene) => {
    for (const [seed, digits] of [17, 17, 9, 6, 6, 5].entries()) {
      const random = seeded(seed);
      const [angle, origin] = [seed && random.between(0, 7), random.point(50)];
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const written = ([x, y, z], by = [0, 0, 0]) =>
        [x * cos - y * sin, x * sin + y * cos, z].map((value, k) =>
          Number((value + by[k]).toFixed(digits)),
        );
      const file = new ShapeFile();
      let host;
      const solids = scene(random).map(({ outline, depth, at, x, z }) => {
        const body = file.extrusion(file.outline(outline), depth);
        const placement = file.entity(
          'LOCALPLACEMENT',
          null,
          file.axes(written(at, origin), written(x), written(z)),
        );
        if (host) file.opening(host, body, placement);
        else host = file.element('host', body, placement);
        return manifold.Manifold.extrude([outline], depth).transform([
          ...x,
          0,
          ...cross(z, x),
          0,
          ...z,
          0,
          ...at,
          1,
        ]);
      });
      const truth = manifold.Manifold.difference(solids);
      const { volume, area, openEdges } = await onlyPart(file);
      expect(openEdges).toBe(0);
      expect(Math.abs(volume - truth.volume())).toBeLessThan((1e-6 + 10 ** -digits) * area);
      // A skin that is left over a flush opening has area, but no volume.
      expect(area).toBeLessThan(1.001 * truth.surfaceArea());
    }
  },
);

const SIDES = [0, 1, 2].flatMap((axis) =>
  [0, 2].map((level) => {
    const corners = rectangle(2, 2).map(([u, v]) =>
      [0, 1, 2].map((k) => [level, u, v][(k + 3 - axis) % 3]),
    );
    return level ? corners : corners.reverse();
  }),
);
const TOP = SIDES[5];
const halves = (y) => rectangle(2, 1).map(([u, v]) => [u, v + y, 2]);

/** The faces of a cube of side 2. */
const DIRTY = {
  'that is inside out': SIDES.map((side) => side.toReversed()),
  'with a face the wrong way round': SIDES.with(5, TOP.toReversed()),
  'with T-junctions': [...SIDES.slice(0, 5), halves(0), halves(1)],
  'with cracks': SIDES.map((side, i) =>
    side.map((corner) => corner.map((value) => value + i * 1e-7)),
  ),
};

test.each(Object.entries(DIRTY))('a B-rep %s is cut, and cuts', async (_, faces) => {
  const brep = (f) => f.entity('FACETEDBREP', f.shell(faces));
  const block = (f) => f.block([1, 0.5, 1], [2, 1, 3]);
  for (const [first, second, truth] of [
    [brep, block, { volume: 7, area: 26 }],
    [block, brep, { volume: 5, area: 20 }],
  ]) {
    const file = new ShapeFile();
    file.opening(file.element('host', first(file)), second(file));
    expect(await onlyPart(file)).toMatchObject({
      volume: expect.closeTo(truth.volume, 4),
      area: expect.closeTo(truth.area, 4),
      openEdges: 0,
    });
  }
});

test('a tube that is cut at a tangent stays within its stated error', async () => {
  const file = new ShapeFile();
  const tube = file.element('tube', file.extrusion(file.section('CIRCLEHOLLOW', 0.05, 0.003), 6));
  file.opening(tube, file.cylinder(0.05, 2, file.axes([-1, 0, 0], Z, X)));
  const { abs, hypot, max } = Math;
  const gap = ([x, y, z]) =>
    abs(max(abs(hypot(x, y) - 0.0485) - 0.0015, -z, z - 6, 0.05 - hypot(y, z)));
  const [part] = (await file.load()).parts;
  for (const mesh of [part.mesh, await part.mesh.refine(1e-5)]) {
    expect(worstGap({ mesh }, gap)).toBeLessThanOrEqual(mesh.chordError + (mesh.precision ?? 0));
  }
});

test('a small hole in a long plate keeps its shape', async () => {
  const file = new ShapeFile();
  file.opening(
    file.element('plate', file.block([-6, -1, 0], [12, 2, 0.002])),
    file.cylinder(0.0005, 0.002),
  );
  const [{ mesh }] = (await file.load()).parts;
  const radii = times(mesh.positions.length / 3, (_, i) =>
    Math.hypot(...mesh.positions.subarray(3 * i, 3 * i + 2)),
  );
  expect(radii.filter((radius) => Math.abs(radius - 0.0005) < 1e-12)).toHaveLength(64);
});

test('a surface gets a hole, and no faces to line it', async () => {
  const file = new ShapeFile();
  const sheet = file.element('sheet', file.entity('SHELLBASEDSURFACEMODEL', [file.shell([TOP])]));
  file.opening(sheet, file.block([0.5, 0.5, -10], [1, 1, 20]));
  expect((await onlyPart(file)).area).toBeCloseTo(3, 9);
});

test('an opening that is cut already changes nothing', async () => {
  const file = new ShapeFile();
  const hole = file.block([1, 0, 1], [1, 1, 1]);
  file.opening(
    file.element('wall', file.boolean('DIFFERENCE', file.block([0, 0, 0], [3, 1, 3]), hole)),
    hole,
  );
  expect(await onlyPart(file)).toMatchObject({
    volume: expect.closeTo(8, 9),
    area: expect.closeTo(32, 9),
  });
});

test("a whole's opening cuts its parts", async () => {
  const file = new ShapeFile();
  const wall = file.entity(
    'WALL',
    "'wall'",
    null,
    null,
    null,
    null,
    file.local(),
    null,
    null,
    null,
  );
  const layer = file.element('layer', file.block([0, 0, 0], [3, 1, 3]));
  file.entity('RELAGGREGATES', "''", null, null, null, wall, [layer]);
  file.opening(wall, file.block([1, -1, 1], [1, 3, 1]));
  expect((await onlyPart(file)).volume).toBeCloseTo(8, 9);
});
