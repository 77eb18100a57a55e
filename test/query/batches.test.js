import { describe, expect, it } from 'vitest';
import {
  box,
  distance,
  distanceMany,
  intersects,
  intersectsMany,
  sphere,
  triangleMesh,
} from '../../src/index.js';
import { expectError } from '../support/checks.js';
import * as meshes from '../support/meshes.js';
import { compose, POSE_FORMS, POSE_KINDS, randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { SHAPES } from '../support/shapes.js';

const ball = sphere({ radius: 1 });
const at = (x) => ({ position: [x, 0, 0] });
const line = (count) => Array.from({ length: count }, (_, i) => at(i));
const pack = (poses, Type = Float64Array) => Type.from(poses.flatMap((pose) => [...compose(pose)]));

const mixedPoses = (random, count, reach) =>
  Array.from({ length: count }, (_, i) =>
    randomPose(random, {
      kind: POSE_KINDS[i % POSE_KINDS.length],
      form: POSE_FORMS[i % POSE_FORMS.length],
      reach,
    }),
  );

describe('a batch gives the answers of single calls', () => {
  it('for every pair of shapes', () => {
    const random = seeded(1);
    const seen = new Set();
    for (const { shape: a } of SHAPES) {
      for (const { shape: b } of SHAPES) {
        const [posesA, posesB] = [0, 1].map(() => mixedPoses(random, 6, 1.2).map((p) => p.pose));
        const each = (query, options) => posesA.map((p, i) => query(a, p, b, posesB[i], options));
        for (const options of [undefined, { margin: 0.3 }]) {
          const hits = [...intersectsMany(a, posesA, b, posesB, options)];
          expect(hits).toEqual(each(intersects, options).map(Number));
          hits.forEach((hit) => seen.add(hit));
        }
        for (const options of [undefined, { maxDistance: 0.3 }]) {
          const gaps = [...distanceMany(a, posesA, b, posesB, options)];
          expect(gaps).toEqual(each(distance, options).map((gap) => gap.distance));
        }
      }
    }
    expect(seen.size).toBe(2);
  });

  it.each([true, false])('for long runs of two meshes, solid: %s', (solid) => {
    const random = seeded(2);
    const a = triangleMesh({ ...meshes.torus(), solid });
    const b = triangleMesh({ ...meshes.sphere(), solid });
    const posesA = Array.from({ length: 1500 }, () => randomPose(random).pose);
    // From far inside A's tube to around all of it.
    const posesB = posesA.map((_, i) => ({
      ...randomPose(random, { form: 'object' }).pose,
      scale: i % 7 === 0 ? [0.3, 0.5, 0.4] : 2 ** random.between(-6, 2),
    }));
    const expected = posesA.map((pose, i) => Number(intersects(a, pose, b, posesB[i])));
    expect(new Set(expected).size).toBe(2);
    expect([...intersectsMany(a, posesA, b, posesB)]).toEqual(expected);
    expect([...intersectsMany(b, posesB, a, posesA)]).toEqual(expected);
  });

  it('for meshes that touch exactly, or miss by the least step', () => {
    const cube = triangleMesh(meshes.box());
    const poses = Array.from({ length: 200 }, (_, i) => ({
      position: [i % 2 ? 1 + 2 ** -52 : 1, (i % 16) / 16, (i % 5) / 4],
    }));
    expect([...intersectsMany(cube, null, cube, poses)]).toEqual(poses.map((_, i) => 1 - (i % 2)));
  });

  it.each([0, 1, 2, 511, 512, 513, 1025])('for %i poses in each form', (count) => {
    const poses = line(count);
    const gaps = poses.map((_, i) => Math.max(i - 2, 0));
    for (const given of [poses, pack(poses), pack(poses, Float32Array)]) {
      expect([...distanceMany(ball, null, ball, given)]).toEqual(gaps);
      expect([...distanceMany(ball, given, ball, compose())]).toEqual(gaps);
      expect([...intersectsMany(ball, given, ball, at(0))]).toEqual(gaps.map((gap) => +!gap));
    }
  });

  it('for two single poses, and for an empty shape', () => {
    const empty = triangleMesh({ positions: [], indices: [] });
    expect(distanceMany(ball, null, ball, at(5))).toEqual(Float64Array.of(3));
    expect(intersectsMany(empty, null, ball, line(2))).toEqual(Uint8Array.of(0, 0));
    expect([...distanceMany(ball, line(2), empty, null)]).toEqual([Infinity, Infinity]);
  });
});

describe('out', () => {
  it('is filled from its start, and returned', () => {
    const out = new Uint8Array(5).fill(7);
    expect(intersectsMany(ball, null, ball, line(4), undefined, out)).toBe(out);
    expect([...out]).toEqual([1, 1, 1, 0, 7]);
  });

  it('may be the memory of poses that are yet to be read', () => {
    const poses = pack(line(1100));
    const expected = distanceMany(ball, null, ball, poses);
    const out = poses.subarray(-1100);
    expect(distanceMany(ball, null, ball, poses, {}, out)).toEqual(expected);
  });

  it.each([[new Uint8Array(2)], [new Float64Array(3)], [[0, 0, 0]], [null]])('is not %o', (out) => {
    const call = () => intersectsMany(ball, null, ball, line(3), {}, out);
    expectError(call, 'INVALID_OPTION', /Uint8Array with room for 3/);
  });
});

describe('bad input', () => {
  it('names a pose by its index, and leaves `out` as it was', () => {
    const out = new Float64Array(900).fill(7);
    const poses = line(900);
    const packed = pack(poses);
    poses[700] = at(NaN);
    packed[16 * 801 + 13] = Infinity;
    const call = (a, b) => () => distanceMany(ball, a, ball, b, {}, out);
    expectError(call(poses, null), 'INVALID_POSE', /posesA\[700\]\.position\[0\] is NaN/);
    expectError(call(null, packed), 'INVALID_POSE', /posesB\[801\]\[13\] is Infinity/);
    packed.fill(0, 16 * 3, 16 * 3 + 3);
    expectError(call(null, packed), 'INVALID_POSE', /posesB\[3\] is singular/);
    expect(new Set(out)).toEqual(new Set([7]));
  });

  it('judges a packed matrix as a single call does, at every limit', () => {
    const outcome = (call) => {
      try {
        return call();
      } catch (error) {
        return error.code;
      }
    };
    const empty = triangleMesh({ positions: [], indices: [] });
    const values = [0, 1e-41, 1e-39, 1e-13, 1e-7, 9e-6, 2e-5, 1, 1e29, 1e39, 2e40, Infinity, NaN];
    const outcomes = new Set();
    for (let entry = 0; entry < 16; entry++) {
      for (const value of values) {
        const packed = pack(line(3));
        packed[16 + entry] = value;
        for (const shape of [ball, empty]) {
          const single = outcome(() => +intersects(shape, null, ball, packed.slice(16, 32)));
          expect(outcome(() => intersectsMany(shape, null, ball, packed)[1])).toBe(single);
          outcomes.add(single);
        }
      }
    }
    expect(outcomes).toEqual(new Set([0, 1, 'INVALID_POSE', 'LIMIT_EXCEEDED']));
  });

  it('is refused for lists that do not match, and for what is no shape', () => {
    expectError(() => intersectsMany(ball, line(2), ball, line(3)), 'INVALID_POSE', /2 poses/);
    expectError(() => intersectsMany(ball, new Float32Array(17), ball, null), 'INVALID_POSE', /17/);
    expectError(() => intersectsMany(ball, [], {}, null), 'INVALID_GEOMETRY', /^b is/);
    expectError(() => intersectsMany(ball, [], ball, null, { margin: -1 }), 'INVALID_OPTION');
  });

  it('notices a getter that gives away the buffer of packed matrices', () => {
    for (const index of [0, 600]) {
      const [packed, poses] = [pack(line(1100)), line(1100)];
      const giveAway = () => structuredClone(packed, { transfer: [packed.buffer] });
      Object.defineProperty(poses, index, { get: () => (packed.length && giveAway(), null) });
      const call = () => intersectsMany(ball, packed, ball, poses);
      expectError(call, 'INVALID_POSE', /^posesA\[(0|512)\]/);
    }
  });

  it('lets a getter run another batch, and notices one that disposes of a shape', () => {
    const crate = box({ halfExtents: [1, 1, 1] });
    const poses = line(700);
    const meddle = (action) => ({
      get position() {
        action();
        return [600, 0, 0];
      },
    });
    const expected = distanceMany(crate, null, ball, poses);
    poses[600] = meddle(() => distanceMany(ball, line(600), ball, line(600)));
    expect(distanceMany(crate, null, ball, poses)).toEqual(expected);
    poses[600] = meddle(() => crate.dispose());
    expectError(() => distanceMany(crate, null, ball, poses), 'DISPOSED');
  });
});
