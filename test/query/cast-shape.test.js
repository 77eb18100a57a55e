import { describe, expect, it } from 'vitest';
import {
  box,
  castShape,
  compound,
  cylinder,
  distance,
  halfSpace,
  intersects,
  sphere,
  triangleMesh,
} from '../../src/index.ts';
import * as meshes from '../support/meshes.js';
import { path, PATH_KINDS, randomPath, turnAbout } from '../support/motions.js';
import { compose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { sampleNamed, SHAPE_PAIRS } from '../support/shapes.js';
import { toArray } from '../support/vectors.js';
import * as vectors from '../support/vectors.js';

const { add, cross, times, unit } = vectors;

const AT_REST = { from: null };
const straight = (from, to) => ({ from: { position: from }, to: { position: to } });
const moved = (matrix, by) => ({
  from: matrix,
  to: [...matrix.slice(0, 12), ...add(matrix.slice(12, 15), by), 1],
});

const ball = sphere({ radius: 0.5 });
const speck = sphere({ radius: 1e-7 });

function expectContact(hit, a, poseA, b, poseB, random) {
  const isRuled = [a, b].some(({ kind }) => kind === 'cylinder' || kind === 'cone');
  const nearest = distance(a, poseA, b, poseB);
  expect(nearest.distance).toBeGreaterThan(0);
  expect(nearest.distance).toBeLessThan(isRuled ? 2e-9 : 1e-10);
  expect(intersects(a, poseA, speck, { position: hit.point })).toBe(true);
  expect(intersects(b, poseB, speck, { position: hit.point })).toBe(true);

  const normal = toArray(hit.normal);
  const castOn = (by) => castShape(a, { from: poseA }, b, moved(poseB, by));
  expect(Math.hypot(...normal)).toBeCloseTo(1, 12);
  expect(castOn(times(normal, 1e-4))).toBeNull();
  expect(castOn(times(unit(cross(normal, random.direction())), 1e-7))).toBeNull();
  expect(castOn(times(normal, -0.01)).time).toBe(0);
}

describe('castShape over the table of shapes', () => {
  it.each(SHAPE_PAIRS.filter(([, a, b]) => a.isBounded || b.isBounded))(
    'finds the first contact of %s',
    (name, { shape: a }, { shape: b }) => {
      const random = seeded(name.length);
      let hits = 0;
      for (const kind of [...PATH_KINDS, ...PATH_KINDS]) {
        const way = random.direction();
        const pathA = randomPath(random, kind, random.point(0.3), random.point(0.5));
        const end = add(times(way, -random.between(0, 2)), random.point(1));
        const pathB = randomPath(random, random.pick(PATH_KINDS), times(way, 4), end);
        const meetAt = (time) => intersects(a, pathA.at(time), b, pathB.at(time));
        if (meetAt(0)) continue;

        const hit = castShape(a, pathA.motion, b, pathB.motion);
        const swapped = castShape(b, pathB.motion, a, pathA.motion);
        const samples = Array.from({ length: 40 }, (_, i) => ((i + 1) / 40) * (hit?.time ?? 1));
        expect(samples.filter(meetAt)).toEqual([]);
        expect(swapped === null).toBe(hit === null);
        if (hit === null) continue;

        hits++;
        expect(swapped.time).toBeCloseTo(hit.time, 7);
        expect(meetAt(hit.time + 1e-7)).toBe(true);
        expectContact(hit, a, pathA.at(hit.time), b, pathB.at(hit.time), random);
      }
      expect(hits).toBeGreaterThan(0);
    },
  );
});

it('leaves a gap that can be proven where the side of a cone meets an edge', () => {
  const [a, b] = ['cone', 'concave mesh'].map((name) => sampleNamed(name).shape);
  const random = seeded(7);
  for (let i = 0; i < 1000; i++) {
    const pathA = randomPath(random, 'growing', [0, 0, 0], [0, 0, 0]);
    const pathB = randomPath(random, 'mirrored', times(random.direction(), 4), [0, 0, 0]);
    const hit = castShape(a, pathA.motion, b, pathB.motion);
    if (hit !== null) expectContact(hit, a, pathA.at(hit.time), b, pathB.at(hit.time), random);
  }
});

describe('castShape against closed forms', () => {
  it('drops a ball anywhere on a slab of a kilometre', () => {
    const slab = box({ halfExtents: [500, 0.5, 500] });
    const resting = { from: { position: [0, -0.5, 0] } };
    const falling = sphere({ radius: 0.5166 });
    const random = seeded(19);
    for (let i = 0; i < 200; i++) {
      const [x, , z] = random.point(499);
      const fall = straight([x, 2, z], [x, -2, z]);
      const hit = castShape(slab, resting, falling, fall);
      for (const { time } of [hit, castShape(falling, fall, slab, resting)]) {
        expect(time).toBeLessThan(0.37085);
        expect(time).toBeGreaterThan(0.37085 - 1e-9);
      }
      expect(hit.normal).toEqual({ x: 0, y: 1, z: 0 });
      expect(vectors.distance(toArray(hit.point), [x, 0, z])).toBeLessThan(1e-8);
    }
  });

  it('meets two box meshes that move toward each other', () => {
    const cube = triangleMesh(meshes.box({ size: 2 }));
    const hit = castShape(
      cube,
      straight([0, 0, 4], [0, 0, -4]),
      cube,
      straight([0, 0, -4], [0, 0, 4]),
    );
    expect(hit.time).toBeCloseTo(0.375, 10);
    expect(hit.normal.z).toBeCloseTo(-1, 12);
  });

  it.each([1, 1e3, 1e6, 1e9])('stops a point at a triangle, from %d away', (far) => {
    const sheet = triangleMesh({ positions: [-1, -1, 0, 1, -1, 0, 0, 1, 0] });
    const shot = straight([0, 0, far], [0, 0, -3 * far]);
    expect(castShape(sheet, AT_REST, sphere({ radius: 0 }), shot).time).toBeCloseTo(0.25, 10);
  });

  it('catches a blade that is clear at both ends of its turn, and takes the shorter arc', () => {
    const blade = compound({
      children: [{ shape: box({ halfExtents: [2, 0, 0.1] }), pose: { position: [2, 0, 0] } }],
    });
    const post = { from: { position: [0, 3, 0] } };
    const swing = (angle) => ({ from: null, to: { rotation: turnAbout([0, 0, 1], angle) } });
    const expected = (Math.PI / 2 - Math.asin(0.5 / 3)) / 3;
    expect(castShape(blade, swing(3), ball, post).time).toBeCloseTo(expected, 10);
    expect(castShape(blade, swing(3 - 2 * Math.PI), ball, post).time).toBeCloseTo(expected, 10);
    expect(castShape(blade, swing(3.3), ball, post)).toBeNull();
  });

  it('tilts, lifts and shears a half-space', () => {
    const ground = halfSpace();
    const above = { from: { position: [3, 2, 0] } };
    const tilt = Math.atan2(2, 3) - Math.asin(0.5 / Math.hypot(3, 2));
    const cast = (to) => castShape(ground, { from: null, to }, ball, above);
    expect(cast({ rotation: turnAbout([0, 0, 1], 2) }).time).toBeCloseTo(tilt / 2, 10);
    expect(cast({ position: [9, 6, 0] }).time).toBeCloseTo(0.25, 10);
    expect(cast({ scale: [0.1, 7, 3] })).toBeNull();
    const { motion, at } = path({ endScale: [9, 1, 1] });
    const slanted = compound({
      children: [{ shape: ground, pose: { rotation: turnAbout([0, 0, 1], -0.5) } }],
    });
    const low = { position: [9, -1, 0] };
    const { time } = castShape(slanted, motion, ball, { from: low });
    expect(distance(slanted, at(time), ball, low).distance).toBeCloseTo(0, 9);
    expect(intersects(slanted, at(time), ball, low)).toBe(false);
  });

  it('brings two half-spaces together', () => {
    const ground = halfSpace();
    const roof = (y, angle = Math.PI) => ({
      position: [0, y, 0],
      rotation: turnAbout([1, 0, 0], angle),
    });
    const cast = (to) => castShape(ground, AT_REST, ground, { from: roof(2), to });
    expect(cast(roof(-6)).time).toBeCloseTo(0.25, 10);
    expect(cast(roof(1))).toBeNull();
    expect(cast(roof(5, 3)).time).toBe(0);
    expect(castShape(ground, AT_REST, ground, straight([0, 1, 0], [0, 2, 0])).time).toBe(0);
  });

  it('grows a ball evenly, or along one axis', () => {
    const wall = { from: { position: [2, 0, 0], rotation: [0, 0, 1, 1] } };
    for (const scale of [7, [7, 1, 1], [7, 0.1, 3]]) {
      const hit = castShape(ball, { from: null, to: { scale } }, halfSpace(), wall);
      expect(hit.time).toBeCloseTo(0.5, 10);
    }
  });

  it('hits when it ends in touch, and not when it passes close by', () => {
    expect(castShape(ball, AT_REST, ball, straight([3, 0, 0], [1, 0, 0])).time).toBeCloseTo(1, 10);
    expect(
      castShape(ball, AT_REST, ball, straight([3, 1 + 1e-9, 0], [-3, 1 + 1e-9, 0])),
    ).toBeNull();
  });

  it('stops within a given tolerance', () => {
    const { time } = castShape(ball, AT_REST, ball, straight([3, 0, 0], [0, 0, 0]), {
      tolerance: 0.01,
    });
    expect(2 - 3 * time).toBeGreaterThan(0.001);
    expect(2 - 3 * time).toBeLessThanOrEqual(0.01);
  });

  it('takes float32 matrices', () => {
    const can = cylinder({ radius: 0.5, halfHeight: 1 });
    const { at } = path({ from: [0, 4, 0], to: [1, 0, 0], axis: [1, 2, 3], angle: 2 });
    const narrow = { from: Float32Array.from(at(0)), to: Float32Array.from(at(1)) };
    for (const shape of [ball, can]) {
      const { time } = castShape(halfSpace(), AT_REST, shape, { from: at(0), to: at(1) });
      expect(castShape(halfSpace(), AT_REST, shape, narrow).time).toBeCloseTo(time, 6);
    }
  });

  it('names the triangle and the child that meet', () => {
    const sheets = triangleMesh(
      meshes.fromTriangles(
        [0, 1, 2].map((z) => [
          [-1, -1, z],
          [1, -1, z],
          [0, 1, z],
        ]),
      ),
    );
    const children = [9, 0, -9].map((x) => ({ shape: ball, pose: { position: [x, 0, 0] } }));
    const hit = castShape(sheets, AT_REST, compound({ children }), straight([0, 0, 5], [0, 0, -5]));
    expect(hit).toMatchObject({ partA: 2, partB: 1 });
  });
});

describe('castShape input', () => {
  const approach = straight([3, 0, 0], [0, 0, 0]);
  const failure = (code, text) =>
    expect.objectContaining({ code, message: expect.stringContaining(text) });

  it('fills `out` on a hit, and leaves it alone on a miss', () => {
    const out = castShape(ball, AT_REST, ball, straight([0, 2, 0], [0, 0, 0]));
    expect(castShape(ball, AT_REST, ball, approach, {}, out)).toBe(out);
    expect(castShape(ball, AT_REST, ball, { from: approach.from }, {}, out)).toBeNull();
    expect(out).toEqual(castShape(ball, AT_REST, ball, approach));
  });

  it('reads `to: null` as the identity', () => {
    expect(castShape(ball, AT_REST, ball, { ...approach, to: null }).time).toBeCloseTo(2 / 3, 10);
  });

  it('lets an empty shape hit nothing', () => {
    expect(castShape(triangleMesh({ positions: [] }), AT_REST, ball, approach)).toBeNull();
    expect(castShape(ball, approach, compound({ children: [] }), AT_REST)).toBeNull();
  });

  it.each([
    [null, 'motionB is null'],
    [{ position: [1, 2, 3] }, 'pass { from: pose, to: pose }'],
    [compose(), 'motionB is an array'],
    [{ from: null, to: { position: [NaN, 0, 0] } }, 'motionB.to.position'],
    [{ from: null, to: { scale: [1, -1, 1] } }, 'motionB.to is mirrored and motionB.from is not'],
  ])('refuses the motion %j', (motion, text) => {
    expect(() => castShape(ball, AT_REST, ball, motion)).toThrow(failure('INVALID_POSE', text));
  });

  it.each([-1, NaN, Infinity, '1'])('refuses the tolerance %s', (tolerance) => {
    expect(() => castShape(ball, AT_REST, ball, approach, { tolerance })).toThrow(
      failure('INVALID_OPTION', 'tolerance'),
    );
  });

  it('refuses an `out` of another query', () => {
    expect(() => castShape(ball, AT_REST, ball, approach, {}, {})).toThrow(
      failure('INVALID_OPTION', 'out'),
    );
  });
});
