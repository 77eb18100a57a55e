import { describe, expect, it } from 'vitest';
import * as solidhit from 'solidhit';
import { findClashes } from 'solidhit/clash';
import * as meshes from '../support/meshes.js';
import { compose, transformPoint } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { hills, level, twins } from '../support/terrain.js';
import { distance as between, toArray } from '../support/vectors.js';

const { box, capsule, compound, cone, convexHull, cylinder, heightField, sphere } = solidhit;
const { castRay, castRays, castShape, classify, closestPoint, contacts, containsPoint } = solidhit;
const { distance, intersects, overlapVolume, penetration, pointCloud, triangleMesh } = solidhit;

const UP = [0, 1, 0];
const DOWN = [0, -1, 0];

function probes(random) {
  const points = Array.from({ length: 12 }, () => random.point(0.5)).flat();
  const ball = sphere({ radius: 0.3 });
  const brick = box({ halfExtents: [0.5, 0.2, 0.3] });
  return [
    ball,
    brick,
    capsule({ radius: 0.2, halfHeight: 0.4 }),
    cylinder({ radius: 0.3, halfHeight: 0.3 }),
    cone({ radius: 0.3, halfHeight: 0.4 }),
    convexHull({ points }),
    triangleMesh(meshes.box({ size: [0.6, 0.8, 0.4] })),
    pointCloud({ points, radius: 0.1 }),
    compound({ children: [{ shape: brick }, { shape: ball, pose: { position: [0.4, 0.3, 0] } }] }),
  ];
}

const SCENES = {
  plain: { holes: 0, scale: null },
  'with holes, turned and far away': { holes: 0.06, scale: 1.3 },
  'thin and stretched': { holes: 0.04, scale: [1, 1.5, -0.8], depth: 1.5 },
};

describe.each(Object.entries(SCENES))('a height field, %s, as its mesh', (_, scene) => {
  const random = seeded(5);
  const { field, mesh, parts } = twins(hills(random, scene), scene.depth);
  const placement = { position: random.point(500), rotation: random.quaternion() };
  const pose = compose(scene.scale ? { ...placement, scale: scene.scale } : {});
  const spot = (low = -1.5, high = 2) => {
    const [x, y, z] = [random.unit(), random.unit(), random.unit()];
    return transformPoint(pose, [10.5 * x - 0.7, low + (high - low) * y, 8.4 * z - 0.7]);
  };
  const near = (low, high) => ({ position: spot(low, high), rotation: random.quaternion() });
  const shapes = probes(random);
  const both = (query) => [query(field), query(mesh)];

  it('holds the same points, and has the same nearest', () => {
    for (let i = 0; i < 400; i++) {
      const point = spot(-4);
      const [ours, theirs] = both((shape) => closestPoint(shape, pose, point));
      expect(containsPoint(field, pose, point)).toBe(theirs.inside);
      expect(ours.inside).toBe(theirs.inside);
      expect(ours.distance).toBeCloseTo(theirs.distance, 9);
      expect(between(toArray(ours.point), toArray(theirs.point))).toBeLessThan(1e-6);
    }
  });

  it('stops the same rays, from outside and from inside', () => {
    for (let i = 0; i < 1500; i++) {
      const ray = { origin: spot(-3, 3), direction: random.point(1), maxDistance: 1 + (i % 20) };
      const [ours, theirs] = both((shape) => castRay(shape, pose, ray));
      expect(ours === null).toBe(theirs === null);
      if (!ours) continue;
      expect(ours.distance).toBeCloseTo(theirs.distance, 9);
      expect(ours.part).toBe(parts[theirs.part]);
      expect(between(toArray(ours.normal), toArray(theirs.normal))).toBeLessThan(1e-9);
    }
  });

  it('has the same list of hits along a ray', () => {
    for (let i = 0; i < 300; i++) {
      const [origin, target] = [spot(-1, 1), spot(-1, 1)];
      const ray = { origin, direction: target.map((x, k) => x - origin[k]), maxDistance: 30 };
      const [ours, theirs] = both((shape) => solidhit.castRayAll(shape, pose, ray));
      expect(ours.map((hit) => [hit.part, hit.distance])).toEqual(
        theirs.map((hit) => [parts[hit.part], expect.closeTo(hit.distance, 9)]),
      );
    }
  });

  it('is as far from every kind of shape', () => {
    for (let i = 0; i < 360; i++) {
      const [other, at] = [shapes[i % shapes.length], near(-2, 4)];
      const expected = distance(mesh, pose, other, at).distance;
      expect(distance(other, at, field, pose).distance).toBeCloseTo(expected, 6);
      expect(intersects(field, pose, other, at)).toBe(expected === 0);
      expect(intersects(field, pose, other, at, { margin: 0.5 })).toBe(expected <= 0.5);
    }
  });

  it('stops the same casts', () => {
    for (let i = 0; i < 270; i++) {
      const other = shapes[i % shapes.length];
      const from = near(1.8, 3);
      const to = i % 4 ? { ...from, position: spot() } : near();
      const [ours, theirs] = both((shape) =>
        i % 2
          ? castShape(shape, { from: pose, to: pose }, other, { from, to })
          : castShape(other, { from, to }, shape, { from: pose, to: pose }),
      );
      expect(ours === null).toBe(theirs === null);
      if (ours) expect(ours.time).toBeCloseTo(theirs.time, 4);
    }
  });

  it('has contacts and penetrations that just part the mesh', () => {
    for (let i = 0; i < 90; i++) {
      const other = shapes[i % shapes.length];
      const from = near(2, 3);
      const gap = distance(mesh, pose, other, from);
      const way = toArray(gap.normal);
      const at = {
        ...from,
        position: from.position.map((x, k) => x - (gap.distance + 0.004) * way[k]),
      };
      if (!intersects(mesh, pose, other, at)) continue;
      // Each may take another of the locally shortest ways out, so the mesh judges the field's.
      const [deepest] = contacts(field, pose, other, at).contacts;
      for (const { depth, normal } of [deepest, penetration(field, pose, other, at)]) {
        const meetsAfter = (share) => {
          const position = toArray(normal).map((x, k) => at.position[k] + share * depth * x);
          return intersects(mesh, pose, other, { ...at, position });
        };
        expect([meetsAfter(0.97), meetsAfter(1.03)]).toEqual([true, false]);
        expect(depth).toBeLessThan(0.0041);
      }
    }
  });

  it('has the same relations and shared volumes', () => {
    for (let i = 0; i < shapes.length; i++) {
      const [other, at] = [shapes[i % shapes.length], near(-2.5, 1)];
      const [ours, theirs] = both((shape) => classify(shape, pose, other, at));
      expect(ours.relation).toBe(theirs.relation);
      expect(Math.abs(ours.depth - theirs.depth)).toBeLessThanOrEqual(0.1 * theirs.depth);
      const [volume, expected] = both((shape) => overlapVolume(shape, pose, other, at).volume);
      expect(Math.abs(volume - expected)).toBeLessThanOrEqual(2e-3 * expected);
    }
  });

  it('does so as a child of a compound', () => {
    const rock = { shape: sphere({ radius: 1 }), pose: { position: spot() } };
    const [ours, theirs] = both((shape) => compound({ children: [rock, { shape, pose }] }));
    for (let i = 0; i < 90; i++) {
      const [other, from] = [shapes[i % shapes.length], near(2, 3)];
      const motion = { from, to: { ...from, position: spot() } };
      const ray = { origin: spot(), direction: random.point(1), maxDistance: 20 };
      const [answers, expected] = [ours, theirs].map((shape) => [
        distance(shape, null, other, from).distance,
        castShape(shape, { from: null, to: null }, other, motion)?.time ?? -1,
        castRay(shape, null, ray)?.distance ?? -1,
        castRay(shape, null, ray)?.part ?? -1,
      ]);
      answers.forEach((answer, k) => expect(answer).toBeCloseTo(expected[k], 4));
    }
  });
});

describe('the grid lines of a height field', () => {
  const grid = hills(seeded(2), { rows: 9, columns: 1025, cellSize: 0.1 });
  const field = heightField(grid);
  const samples = Array.from(grid.heights, (y, i) => [
    (i % 1025) * 0.1,
    y,
    Math.floor(i / 1025) * 0.1,
  ]);

  it('let no ray through, at the border either', () => {
    const rays = Float64Array.from(samples.flatMap(([x, , z]) => [x, 5, z, ...DOWN]));
    const { distances } = castRays(field, null, rays);
    expect(samples.filter(([, y], i) => !(Math.abs(distances[i] - 5 + y) < 1e-12))).toEqual([]);
  });

  it('are no cracks to a point or a ray beneath the surface', () => {
    const pose = compose({ position: [300, 7, -900], rotation: seeded(1).quaternion() });
    const inner = samples.slice(1025, -1025).filter((_, i) => i % 1025 && i % 1025 < 1024);
    const isOut = ([x, y, z]) => !containsPoint(field, pose, transformPoint(pose, [x, y - 0.2, z]));
    expect(inner.filter(isOut)).toEqual([]);
    const hit = castRay(field, null, { origin: [0.1, -1, 0.4], direction: [1, 0, 0] });
    expect(hit.distance).toBeCloseTo(102.3, 9);
    expect(toArray(hit.normal)).toEqual([1, 0, 0]);
  });

  it('hold up no ray that lies in the surface', () => {
    const random = seeded(8);
    const flat = heightField(level(40, 0.3));
    for (let i = 0; i < 200; i++) {
      const pose = compose({ position: random.point(9), rotation: random.quaternion() });
      const [origin, target] = [0.6, 9].map((x) => transformPoint(pose, [x, 0, i % 2 ? 3 : x]));
      const ray = { origin, direction: target.map((x, k) => x - origin[k]) };
      expect(castRay(flat, pose, ray)?.distance ?? 0).toBeLessThan(17);
      expect(solidhit.castRayAll(flat, pose, ray).length).toBeLessThan(80);
    }
  });

  it('stop no shape that slides along the ground', () => {
    const flat = heightField(level(40, 0.3));
    const resting = [
      box({ halfExtents: [0.4, 0.5, 0.4] }),
      cylinder({ radius: 0.4, halfHeight: 0.5 }),
      capsule({ radius: 0.25, halfHeight: 0.25 }),
      triangleMesh(meshes.box({ size: [0.8, 1, 0.8] })),
    ];
    for (const shape of resting) {
      for (const z of [1.2, 4.13, 9]) {
        const motion = { from: { position: [1.2, 0.5, 1.2] }, to: { position: [9, 0.5, z] } };
        expect(castShape(flat, { from: null, to: null }, shape, motion)).toBeNull();
        const found = contacts(flat, null, shape, { position: [3, 0.49, z] }).contacts;
        expect(found.length).toBeGreaterThan(0);
        for (const { normal, depth } of found) {
          expect(between(toArray(normal), UP)).toBeLessThan(1e-6);
          expect(depth).toBeCloseTo(0.01, 6);
        }
      }
    }
  });
});

describe('the ground beneath a height field', () => {
  const field = heightField(level(257));

  it('is solid far down', () => {
    expect(containsPoint(field, null, [5, -60_000, 5])).toBe(true);
    expect(castRay(field, null, { origin: [5, -1, 5], direction: DOWN })).toBeNull();
    expect(classify(field, null, sphere({ radius: 1 }), { position: [99, -30, 99] }).relation).toBe(
      'b-inside-a',
    );
  });

  it.each([0.3, 2, 40])('pushes up what is %d under the surface', (sunk) => {
    for (const shape of [sphere({ radius: 0.5 }), box({ halfExtents: [0.5, 0.5, 0.5] })]) {
      const pose = { position: [120.3, -sunk, 130] };
      for (const way of [
        penetration(field, null, shape, pose),
        contacts(field, null, shape, pose).contacts[0],
      ]) {
        expect(way.depth).toBeCloseTo(sunk + 0.5, 4);
        expect(between(toArray(way.normal), UP)).toBeLessThan(1e-4);
      }
    }
  });
});

describe('two height fields', () => {
  const tile = heightField({ heights: new Float32Array(25), rows: 5, columns: 5, cellSize: 1 });
  const held = compound({ children: [{ shape: tile }] });

  it.each([
    [[4.1, 0, 0], 'apart'],
    [[4, 0, 0], 'touching'],
    [[3.9, 0, 0], 'overlapping'],
    [[0, 0.1, 0], 'overlapping'],
    [[0, 0, 0], 'duplicate'],
  ])('that differ by %j are %s, for all their depth', async (position, relation) => {
    for (const shape of [tile, held]) {
      expect(classify(shape, null, shape, { position }).relation).toBe(relation);
      const { pairs } = await findClashes([{ shape }, { shape, pose: { position } }]);
      expect(pairs[0]?.relation ?? 'apart').toBe(relation);
    }
  });

  it('are named by their kind where a mesh is wanted', () => {
    expect(() => solidhit.trianglePairs(tile, null, tile, null)).toThrow('a is a heightField;');
  });
});
