// Parts that are thinner than the tolerance, so that no point of them is deep.
import { describe, expect, it } from 'vitest';
import { box, capsule, classify, cylinder, triangleMesh } from '../../src/index.js';
import * as meshes from '../support/meshes.js';
import { seeded } from '../support/random.js';

/** A building's. */
const TOLERANCE = 0.01;
const GLASS = 0.004;
const METAL = 0.001;

const block = (size, centre = [0, 0, 0]) => meshes.box({ size, centre });
const mapped = (mesh, map) => meshes.fromTriangles(meshes.trianglesOf(mesh).map((t) => t.map(map)));
const turn = (mesh) => mapped(mesh, ([x, y, z]) => [z, x, y]);
const pane = block([2, 2, GLASS]);

/** A closed ring along z, between two regular polygons with these circumradii. */
function ring(inner, outer, from, to, sides = 4) {
  const section = [
    [inner, from],
    [outer, from],
    [outer, to],
    [inner, to],
  ];
  return meshes.patch(sides, 4, (column, row) => {
    const [radius, z] = section[row % 4];
    const angle = (2 * Math.PI * ((column % sides) + 0.5)) / sides;
    return [radius * Math.cos(angle), radius * Math.sin(angle), z];
  });
}
const duct = (radius, from = -1, sides = 4) => ring(radius - METAL, radius, from, from + 2, sides);

/** Six turns of wire about z, 0.1 in radius and 0.3 long, with ends that come to a point. */
const coil = meshes.patch(6, 144, (column, row) => {
  const [around, along] = [(Math.PI * (column % 6)) / 3, (Math.PI * row) / 12];
  const wire = row % 144 === 0 ? 0 : METAL;
  const radius = 0.1 + wire * Math.cos(around);
  const z = row / 480 - 0.15 - wire * Math.sin(around);
  return [radius * Math.cos(along), radius * Math.sin(along), z];
});

/** A plate in x and z, with a slot down to its middle. */
const slotted = (width, lap) =>
  meshes.merge(
    block([1, GLASS, 0.5 + lap], [0, 0, lap / 2 - 0.25]),
    ...[-1, 1].map((x) => block([0.5 - width / 2, GLASS, 0.5], [x * (0.25 + width / 4), 0, 0.25])),
  );
const eggCrate = (width, lap) => [
  slotted(width, lap),
  mapped(slotted(width, lap), ([x, y, z]) => [y, x, -z]),
];

/** The results in either order: as given, turned far from the origin, and cut finer in float32. */
function check(a, b, tolerance) {
  const rotation = seeded(4).quaternion();
  const finer = (mesh) => meshes.toFloat32(meshes.subdivide(mesh));
  return [[null], [{ rotation, position: [4e5, 5e6, 300] }], [{ rotation }, finer]].flatMap(
    ([pose, change = (mesh) => mesh]) => {
      const shapeOf = (part) => (part.kind ? part : triangleMesh({ ...change(part), solid: true }));
      const [first, second] = [a, b].map(shapeOf);
      return [
        classify(first, pose, second, pose, { tolerance }),
        classify(second, pose, first, pose, { tolerance }),
      ];
    },
  );
}

function expectRelation(relation, a, b, tolerance) {
  const results = check(a, b, tolerance);
  expect(results.map((result) => result.relation)).toEqual(results.map(() => relation));
  return results.map(({ depth }) => depth);
}

describe('thin parts', () => {
  const glazing = meshes.merge(pane, block([2, 2, GLASS], [0, 0, 0.016]));
  const thinBox = (halfExtents) => box({ halfExtents });
  const finned = meshes.merge(block(1, [0, 0, -1]), block([0.8, METAL, 1], [0, 0, 0]));

  it.each([
    ['panes', pane, block([1, GLASS, 1]), 0.5],
    ['foils', block([2, 2, 1e-4]), block([2, 1e-4, 2]), 1],
    ['a pane and double glazing', glazing, block([1, GLASS, 1])],
    ['a fin on a block and a pane', finned, pane, 0.5],
    ['ducts', duct(0.3), turn(duct(0.2))],
    ['ducts of equal section', duct(0.3), turn(duct(0.3))],
    ['round ducts', duct(0.2, -1, 24), turn(duct(0.1, -1, 31))],
    ['a duct and a pane', duct(0.3), pane, 1 - 0.3 * Math.SQRT1_2],
    ['a conduit and a pane', duct(0.008, -1, 12), pane, 1],
    ['a rod and a pane', block([0.008, 0.008, 2], [0.3, 0.1, 0]), pane, 0.7],
    ['a wire and a duct', block([2, 0.002, 0.002]), duct(0.3)],
    ['a coil and a pane across it', coil, pane],
    ['a coil and a pane along it', coil, turn(pane), 0.1],
    ['boxes', thinBox([1, 1, GLASS / 2]), thinBox([0.5, GLASS / 2, 0.5]), 0.5],
    ['a box and a duct', thinBox([1, 1, GLASS / 2]), duct(0.3), 1 - 0.3 * Math.SQRT1_2],
    ['a capsule and a pane', capsule({ radius: METAL, halfHeight: 0.4 }), turn(turn(pane)), 0.4],
    ['a disc and a pane', cylinder({ radius: 0.3, halfHeight: METAL }), pane, 0.3],
  ])('overlap where they pass through each other: %s', (_, a, b, truth) => {
    expectRelation('overlapping', a, b);
    for (const depth of expectRelation('overlapping', a, b, TOLERANCE)) {
      expect(depth).toBeGreaterThan(truth ? 0.9 * truth : TOLERANCE);
      expect(depth).toBeLessThan(truth ? truth + 2 * GLASS : 1);
    }
  });

  it.each([
    ['stacked panes', pane, block([2, 2, GLASS], [0.3, 0, GLASS])],
    ['panes back to back', pane, block([2, 2, GLASS], [0, 0, GLASS])],
    ['panes that lap by rounding', pane, block([2, 2, GLASS], [0, 0, GLASS - 1e-5])],
    ['panes with air between them', pane, block([2, 2, GLASS], [0, 0, GLASS + 0.003])],
    ['panes sunk into each other', pane, block([2, 2, GLASS], [0.3, 0, GLASS / 2])],
    ['a pane that ends just past another', pane, block([1, GLASS, 1], [0, 0, 0.495])],
    ['a rod sunk along a pane', block([0.008, 2, 0.008], [0.3, 0.1, 0.002]), pane],
    ['a rod that ends just past a pane', block([0.008, 0.008, 2], [0.3, 0.1, 0.995]), pane],
    ['a rod in a tight hole', block([0.008, 0.008, 2]), ring(0.0045, 1, 0, GLASS)],
    ['ducts end to end', duct(0.3), duct(0.3, 1)],
    ['a round sleeve with other facets', duct(0.2, -1, 24), duct(0.2 - METAL, 0, 31)],
    ['a duct in its opening', duct(0.3), ring(0.3, 1, 0, GLASS)],
    ['a duct in an opening that is slightly small', duct(0.3), ring(0.297, 1, 0, GLASS)],
    ['a narrow duct in such an opening', duct(0.05), ring(0.047, 1, 0, GLASS)],
    ['a pipe in such an opening', duct(0.05, -1, 16), ring(0.048, 1, 0, GLASS, 21)],
    ['plates slotted together', ...eggCrate(GLASS, 0)],
    ['plates in slots that are slightly small', ...eggCrate(0.9 * GLASS, METAL)],
  ])('touch where they fit: %s', (_, a, b) => {
    expectRelation('touching', a, b, TOLERANCE);
  });

  it.each([
    ['a duct in its opening', duct(0.3), ring(0.3, 1, 0, GLASS)],
    ['plates slotted together', ...eggCrate(GLASS, 0)],
    ['foils back to back', block([2, 2, 1e-4]), block([2, 2, 1e-4], [0, 0, 1e-4])],
  ])('touch at the default tolerance: %s', (_, a, b) => {
    expectRelation('touching', a, b);
  });

  it.each([1e-3, 1e-6, 1e-9])('overlap as foils %f thick, at any tolerance', (thickness) => {
    const [a, b] = [block([2, 2, thickness]), block([1, thickness, 1])].map(triangleMesh);
    for (const tolerance of [0, 1e-8, 1e-5, 1e-2, 0.2]) {
      expect(classify(a, null, b, null, { tolerance }).relation).toBe('overlapping');
    }
  });

  it('cross by as much as a pane sticks out past a duct, wherever it slides', () => {
    const random = seeded(5);
    for (let i = 0; i < 8; i++) {
      const [x, y, z] = random.point(0.4);
      const offsets = [x, y].map((centre) => Math.abs(Math.abs(centre) - 0.2 * Math.SQRT1_2));
      const truth = 1 - Math.max(Math.abs(z), Math.min(...offsets));
      const slid = block([2, 2, GLASS], [x, y, z]);
      for (const depth of expectRelation('overlapping', duct(0.2), slid, TOLERANCE)) {
        expect(depth).toBeGreaterThan(0.9 * truth);
        expect(depth).toBeLessThan(truth + GLASS);
      }
    }
  });

  it('cross by about as much as oblique ducts, even where a cut lies beside a corner', () => {
    const random = seeded(3);
    for (let i = 0; i < 6; i++) {
      const pose = { rotation: random.quaternion(), position: random.point(0.25) };
      let pair = [duct(0.3), duct(0.2)];
      const depths = [0, 1, 2, 3].map(() => {
        const [a, b] = pair.map((mesh) => triangleMesh(mesh));
        pair = pair.map(meshes.subdivide);
        return classify(a, null, b, pose, { tolerance: TOLERANCE }).depth;
      });
      expect(Math.max(...depths) / Math.min(...depths)).toBeLessThan(1.5);
    }
  });

  it('cross by their lap as the skins of two balls', () => {
    const skin = triangleMesh({ ...meshes.sphere({ segments: 24 }), solid: false });
    const { depth } = classify(skin, null, skin, { position: [1.1, 1.1, 1.1] });
    expect(depth / (2 - 1.1 * Math.sqrt(3))).toBeGreaterThan(0.9);
    expect(depth / (2 - 1.1 * Math.sqrt(3))).toBeLessThan(1.1);
  });

  it('are duplicates when they share their material', () => {
    expectRelation('duplicate', pane, pane, TOLERANCE);
    expectRelation('duplicate', duct(0.3), meshes.subdivide(duct(0.3)), TOLERANCE);
    expectRelation('duplicate', pane, thinBox([1, 1, GLASS / 2]), TOLERANCE);
  });

  it('overlap as boards that share half their volume', () => {
    const board = (x) => block([1.2, 0.0125, 2.4], [x, 0, 0]);
    for (const depth of expectRelation('overlapping', board(0), board(0.6))) {
      expect(depth / 0.00625).toBeCloseTo(1, 1);
    }
  });

  it('are measured under their poses', () => {
    const cube = triangleMesh(meshes.box());
    const [flat, upright] = [{ scale: [2, 2, GLASS] }, { scale: [1, GLASS, 1] }];
    const { depth } = classify(cube, flat, cube, upright, { tolerance: TOLERANCE });
    expect(depth).toBeGreaterThan(0.45);
    expect(depth).toBeLessThanOrEqual(0.5 + GLASS);
  });
});
