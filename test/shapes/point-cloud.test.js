import { describe, expect, it } from 'vitest';
import * as solidhit from 'solidhit';
import { massProperties, Simulation } from 'solidhit/dynamics';
import { WorkerPool } from 'solidhit/workers';
import * as meshes from '../support/meshes.js';
import { compose, multiply, transformPoint } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { distance as between, toArray } from '../support/vectors.js';
import { assemble } from './serial/files.js';

const { box, capsule, compound, cone, convexHull, cylinder, halfSpace, sphere } = solidhit;
const { castRay, castRays, castShape, classify, closestPoint, contacts, containsPoint } = solidhit;
const { distance, distanceMany, intersects, intersectsMany, penetration } = solidhit;
const { deserialize, pointCloud, serialize, triangleMesh, World } = solidhit;

const scatter = (random, count, reach = 1) =>
  Array.from({ length: count }, () => random.point(reach));

/** The cloud, with a skipped point after each third, and the compound of its balls. */
function twins(centres, radius) {
  const rows = centres.flatMap((centre, i) => (i % 3 ? [centre] : [[0, NaN, 0], centre]));
  const [ball, nothing] = [sphere({ radius }), compound({ children: [] })];
  const children = rows.map((position) =>
    position.some(Number.isNaN) ? { shape: nothing } : { shape: ball, pose: { position } },
  );
  return [pointCloud({ points: Float64Array.from(rows.flat()), radius }), compound({ children })];
}

/** Likewise, as turned and overlapping children of a compound. */
function nestedTwins(random, centres, radius) {
  const poses = [poseOf(random, 0.3), poseOf(random, 0.3, 0.7)];
  const other = { shape: box({ halfExtents: [0.2, 0.1, 0.3] }), pose: poseOf(random, 1) };
  return twins(centres, radius).map((shape) =>
    compound({ children: [other, ...poses.map((pose) => ({ shape, pose }))] }),
  );
}

const poseOf = (random, reach, scale = 1) =>
  compose({ position: random.point(reach), rotation: random.quaternion(), scale });

const SCALES = [1, 1, 1.7, [-1, 1, 1], [0.6, 1, 1.5]];

const alike = (shape) => [shape, shape];
const openBox = meshes.keepTriangles(meshes.box({ size: 0.8, segments: 2 }), (i) => i > 1);
const PARTNERS = {
  sphere: () => alike(sphere({ radius: 0.25 })),
  box: () => alike(box({ halfExtents: [0.4, 0.05, 0.2] })),
  capsule: () => alike(capsule({ radius: 0.1, halfHeight: 0.4 })),
  cylinder: () => alike(cylinder({ radius: 0.2, halfHeight: 0.3 })),
  cone: () => alike(cone({ radius: 0.25, halfHeight: 0.3 })),
  hull: (random) => alike(convexHull({ points: scatter(random, 12, 0.35).flat() })),
  'half-space': () => alike(halfSpace()),
  torus: () => alike(triangleMesh(meshes.torus({ radius: 0.6, tube: 0.12 }))),
  'leaky solid': () => alike(triangleMesh({ ...openBox, solid: true })),
  soup: (random) => alike(triangleMesh(meshes.soup(random, { count: 12, reach: 0.4 }))),
  cloud: (random) => twins(scatter(random, 20, 0.4), 0.05),
};

const SUBJECTS = {
  'a cloud': (random) => twins(scatter(random, 150), 0.06),
  'clouds in a compound': (random) => nestedTwins(random, scatter(random, 50), 0.06),
};

describe.each(Object.keys(SUBJECTS))('%s, against a compound of spheres', (subject) => {
  it.each(Object.keys(PARTNERS))('agrees on every query of a pair with a %s', (partner) => {
    const random = seeded(subject.length + 100 * partner.length);
    const [ours, theirs] = SUBJECTS[subject](random);
    const [ourPartner, theirPartner] = PARTNERS[partner](random);
    const seen = new Set();
    for (let trial = 0; trial < 20; trial++) {
      const pose = poseOf(random, 0.2, SCALES[trial % SCALES.length]);
      const other = poseOf(random, trial % 2 ? 0.8 : 3.5, random.pick(SCALES));
      const isSwapped = trial % 4 > 1;
      const both = (query, a, b, options) =>
        [
          [ours, ourPartner],
          [theirs, theirPartner],
        ].map(([own, mate]) =>
          isSwapped ? query(mate, b, own, a, options) : query(own, a, mate, b, options),
        );

      const [hit, expectedHit] = both(intersects, pose, other);
      expect(hit).toBe(expectedHit);
      seen.add(hit);
      const [near, expected] = both(distance, pose, other);
      expect(near.distance).toBeCloseTo(expected.distance, 7);
      expect(both(intersectsMany, pose, [other])[0][0]).toBe(Number(hit));
      expect(both(distanceMany, [pose], other)[0][0]).toBe(near.distance);
      const [relation, expectedRelation] = both(classify, pose, other, { tolerance: 0.004 });
      expect(relation.relation).toBe(expectedRelation.relation);

      if (!hit) {
        const part = isSwapped ? 'partB' : 'partA';
        expect(near[part]).toBe(expected[part]);
        for (const share of [1 - 1e-6, 1 + 1e-6]) {
          const margin = share * near.distance;
          expect(both(intersects, pose, other, { margin })[0]).toBe(share > 1);
        }
        const to = multiply(compose({ position: other.slice(12, 15).map((x) => -x) }), other);
        const [cast, expectedCast] = both(castShape, { from: pose }, { from: other, to });
        expect(cast?.time ?? 2).toBeCloseTo(expectedCast?.time ?? 2, 4);
      } else if (trial < 6) {
        const [{ depth, normal }] = both(penetration, pose, other);
        const way = (isSwapped ? -1 : 1) * (depth + 1e-5);
        const moved = multiply(compose({ position: toArray(normal).map((x) => way * x) }), other);
        expect(both(intersects, pose, moved)[1]).toBe(false);
        expect(both(contacts, pose, other)[0].contacts.length).toBeGreaterThan(0);
      }
    }
    expect(seen.size).toBe(2);
  });

  it('agrees on shallow contacts and penetration', () => {
    const random = seeded(3);
    const pair = SUBJECTS[subject](random);
    const probe = box({ halfExtents: [0.3, 0.3, 0.3] });
    for (let trial = 0; trial < 20; trial++) {
      const far = compose({ position: random.direction().map((x) => 3 * x) });
      const gap = distance(pair[1], null, probe, far);
      const position = toArray(gap.normal).map((x) => -x * (gap.distance + 1e-3));
      const pose = multiply(compose({ position }), far);
      const [ours, theirs] = pair.map((shape) => contacts(shape, null, probe, pose).contacts);
      expect(ours.map(({ partA }) => partA).sort()).toEqual(
        theirs.map(({ partA }) => partA).sort(),
      );
      const deepest = (list) => Math.max(...list.map(({ depth }) => depth));
      expect(deepest(ours)).toBeCloseTo(deepest(theirs), 6);
      expect(penetration(pair[0], null, probe, pose).depth).toBeCloseTo(deepest(theirs), 6);
    }
  });

  it('agrees on points and rays, from inside too', () => {
    const random = seeded(4);
    const centres = scatter(random, 120, 0.7);
    const [ours, theirs] =
      subject === 'a cloud' ? twins(centres, 0.15) : nestedTwins(random, centres, 0.12);
    let insides = 0;
    for (let trial = 0; trial < 200; trial++) {
      const pose = poseOf(random, 0.2, SCALES[trial % SCALES.length]);
      const point = random.point(0.9);
      const isInside = containsPoint(theirs, pose, point);
      insides += isInside;
      expect(containsPoint(ours, pose, point)).toBe(isInside);
      const [closest, expected] = [ours, theirs].map((shape) => closestPoint(shape, pose, point));
      expect(closest.distance).toBeCloseTo(expected.distance, 7);
      expect(closest.part).toBe(expected.part);
      const ray = { origin: point, direction: random.direction() };
      const [hit, expectedHit] = [ours, theirs].map((shape) => castRay(shape, pose, ray));
      expect(hit?.part).toBe(expectedHit?.part);
      expect(hit?.distance ?? -1).toBeCloseTo(expectedHit?.distance ?? -1, 9);
      const batch = castRays(ours, pose, Float64Array.of(...point, ...ray.direction));
      expect(batch.distances[0]).toBe(hit?.distance ?? Infinity);
    }
    expect(insides).toBeGreaterThan(20);
  });
});

describe('the nearest point, against brute force', () => {
  const lattice = (count) => Array.from({ length: count }, (_, i) => [i % 9, 0, Math.floor(i / 9)]);
  const LAYOUTS = {
    scattered: (random, count) => scatter(random, count),
    'on a lattice': (_, count) => lattice(count),
    'at a few places': (random, count) => Array.from({ length: count }, () => random.gridPoint(1)),
    'at one place': (_, count) => Array.from({ length: count }, () => [1, 2, 3]),
    'on a map': (random, count) => scatter(random, count).map(([x, y, z]) => [x + 5e5, y + 6e6, z]),
    'with a stray': (random, count) => [...scatter(random, count), [3e38, 0, -3e38]],
  };
  it.each(Object.keys(LAYOUTS))('of points %s', (layout) => {
    const random = seeded(layout.length);
    const dot = sphere({ radius: 0 });
    for (const count of [1, 2, 3, 5, 6, 7, 12, 13, 24, 25, 49, 97, 1000, 3073]) {
      const centres = LAYOUTS[layout](random, count);
      const radius = count % 2 ? 0 : 1e-4;
      const cloud = pointCloud({ points: centres.flat(), radius });
      const near = centres.slice(0, count);
      expect(near.every((position) => intersects(cloud, null, dot, { position }))).toBe(true);
      for (let trial = 0; trial < 10; trial++) {
        const position = random.pick(near).map((x) => x + random.between(-1, 1));
        const least = Math.min(...centres.map((centre) => between(centre, position)));
        const found = distance(cloud, null, dot, { position });
        expect(found.distance).toBeCloseTo(least - radius, 9);
        expect(between(centres[found.partA], position)).toBeCloseTo(least, 9);
      }
    }
  });

  it.each([1e-30, 1, 1e30])('under a float32 pose, at a scale of %s', (scale) => {
    const random = seeded(6);
    const centres = scatter(random, 500, scale);
    const cloud = pointCloud({ points: centres.flat(), radius: 0 });
    const pose = Float32Array.from(poseOf(random, 100 * scale));
    const dot = sphere({ radius: 0 });
    for (const centre of centres) {
      const position = transformPoint(pose, centre);
      expect(intersects(cloud, pose, dot, { position }, { margin: 1e-12 * scale })).toBe(true);
    }
  });

  it('of a dense cloud round a concave solid, and of one with a single point inside it', () => {
    const random = seeded(7);
    const ring = triangleMesh(meshes.torus({ radius: 1, tube: 0.3 }));
    const gapOf = (point) => closestPoint(ring, null, point).distance;
    const [inside, outside] = [true, false].map((side) =>
      scatter(random, 4000, 1.2).filter(
        (point) => containsPoint(ring, null, point) === side && gapOf(point) > 0.1,
      ),
    );
    const cloudOf = (centres) => pointCloud({ points: centres.flat(), radius: 0.01 });
    const least = Math.min(...outside.map(gapOf)) - 0.01;
    expect(distance(ring, null, cloudOf(outside), null).distance).toBeCloseTo(least, 9);
    for (const point of inside.slice(0, 5)) {
      const cluster = scatter(random, 40, 0.01).map((step) => step.map((x, i) => x + point[i]));
      expect(intersects(ring, null, cloudOf([...outside, ...cluster]), null)).toBe(true);
    }
  });
});

describe('pointCloud', () => {
  const floor = () => {
    const steps = Array.from({ length: 61 }, (_, i) => i / 20 - 1.5);
    return pointCloud({
      points: steps.flatMap((x) => steps.flatMap((z) => [x, 0, z])),
      radius: 0.05,
    });
  };

  it.each([[[]], [[NaN, 0, 0, 1, Infinity, NaN]]])('is empty with the points %j', (points) => {
    const cloud = pointCloud({ points, radius: 1 });
    for (const shape of [
      cloud,
      deserialize(serialize(cloud)),
      compound({ children: [{ shape: cloud }] }),
    ]) {
      expect(intersects(shape, null, halfSpace(), null)).toBe(false);
      expect(castRay(shape, null, { origin: [0, 0, -5], direction: [0, 0, 1] })).toBe(null);
      const world = new World();
      world.add({ shape });
      world.add({ shape: halfSpace() });
      expect(world.update().began).toEqual([]);
    }
  });

  it('reads interleaved points, and copies them', () => {
    const array = Float32Array.of(9, NaN, NaN, NaN, 9, 1, 2, 3);
    const cloud = pointCloud({ points: { array, stride: 4, offset: 1 }, radius: 0.5 });
    array.fill(0);
    expect(cloud.kind).toBe('pointCloud');
    expect(closestPoint(cloud, null, [1, 2, 5])).toMatchObject({ distance: 1.5, part: 1 });
  });

  it.each([
    [{ points: [0, 0, 0], radius: -1 }, 'INVALID_GEOMETRY', /radius is -1/],
    [{ points: [0, 0, 0] }, 'INVALID_GEOMETRY', /radius is undefined/],
    [{ points: [0, 0], radius: 1 }, 'INVALID_GEOMETRY', /multiple of 3/],
    [{ points: [0, Infinity, 0], radius: 1 }, 'INVALID_GEOMETRY', /points\[1\]/],
    [{ points: [0, 0, '1'], radius: 1 }, 'INVALID_GEOMETRY', /points\[2\]/],
    [{ points: [1e41, 0, 0], radius: 1 }, 'LIMIT_EXCEEDED', /points\[0\]/],
  ])('refuses %j', (options, code, message) => {
    expect(() => pointCloud(options)).toThrow(
      expect.objectContaining({ code, message: expect.stringMatching(message) }),
    );
  });

  it('is saved, alone or in a compound that outlives it', () => {
    const random = seeded(8);
    const [cloud] = twins(scatter(random, 100), 0.1);
    const whole = compound({ children: [{ shape: cloud, pose: poseOf(random, 1) }] });
    const [copy, original] = [deserialize(serialize(cloud)), serialize(cloud)];
    const points = scatter(random, 30, 2);
    const answers = (shape) => points.map((point) => closestPoint(shape, null, point));
    expect(copy.kind).toBe('pointCloud');
    expect(answers(copy)).toEqual(answers(cloud));
    expect(serialize(copy)).toEqual(original);
    const before = answers(whole);
    cloud.dispose();
    twins(scatter(random, 100), 0.3);
    expect(answers(whole)).toEqual(before);
    expect(answers(deserialize(serialize(whole)))).toEqual(before);
  });

  it.each([
    [[], [0, 0, 0]],
    [
      [1, 1],
      [0, 0, 0],
    ],
    [[-1], [0, 0, 0]],
    [[NaN], [0, 0, 0]],
    [[1], [0, 0]],
    [[1], [0, NaN, 0]],
    [[1], [NaN, NaN, 0]],
    [[1], [0, 0, Infinity]],
    [[1], [1e41, 0, 0]],
  ])('refuses a forged file with the radius %o and the points %o', (radius, points) => {
    expect(() => deserialize(assemble([{ tag: 'PNTS', radius, points }]))).toThrow(
      expect.objectContaining({ code: 'INVALID_FILE' }),
    );
  });

  it('opens from a file that follows the format', () => {
    const bytes = assemble([{ tag: 'PNTS', radius: [1], points: [NaN, NaN, NaN, 0, 3, 0] }]);
    expect(closestPoint(deserialize(bytes), null, [0, 0, 0])).toMatchObject({
      distance: 2,
      part: 1,
    });
  });

  it('answers in a worker as it does here', async () => {
    const random = seeded(10);
    const [cloud] = twins(scatter(random, 100), 0.05);
    const probe = sphere({ radius: 0.2 });
    const poses = Array.from({ length: 50 }, () => poseOf(random, 1.2));
    const pool = new WorkerPool({ threads: 1 });
    try {
      const hits = await pool.intersects(cloud, null, probe, poses);
      expect(Uint8Array.from(hits)).toEqual(intersectsMany(cloud, null, probe, poses));
      expect(new Set(hits).size).toBe(2);
    } finally {
      await pool.dispose();
    }
  });

  it('has the mass of its union', () => {
    const [ours, theirs] = twins(scatter(seeded(9), 3, 0.15), 0.2).map((s) => massProperties(s));
    expect(ours.volume).toBeCloseTo(theirs.volume, 9);
  });

  it('carries a character', () => {
    const world = new World();
    world.add({ shape: floor(), fixed: true });
    const pose = { position: [-1, 0.7, 0] };
    const walker = world.add({ shape: capsule({ radius: 0.3, halfHeight: 0.3 }), pose });
    let result;
    for (let step = 0; step < 30; step++) result = world.moveAndSlide(walker, [0.05, -0.05, 0]);
    expect(result.grounded).toBe(true);
    expect(result.position.x).toBeGreaterThan(0.3);
    expect(result.position.y).toBeCloseTo(0.65, 1);
  });

  it('stops falling bodies, as a fixed one', () => {
    const simulation = new Simulation();
    simulation.addBody({ shape: floor(), type: 'fixed' });
    const bodies = [box({ halfExtents: [0.2, 0.2, 0.2] }), sphere({ radius: 0.2 })].map(
      (shape, i) => simulation.addBody({ shape, pose: { position: [i - 0.5, 1, 0] } }),
    );
    for (let step = 0; step < 90; step++) simulation.step(1 / 60);
    for (const body of bodies) expect(body.position.y).toBeCloseTo(0.25, 1);
  });
});
