import * as solidhit from '../../src/index.js';
import { WorkerPool } from '../../src/workers/index.js';
import { afterAll, describe, expect, it } from 'vitest';
import { HIERARCHIES } from '../support/checks.js';
import * as meshes from '../support/meshes.js';
import { bake, compose, POSE_FORMS, POSE_KINDS, randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { SHAPES } from '../support/shapes.js';

const { distance, intersects, serialize, sphere, triangleMesh } = solidhit;

const pool = new WorkerPool({ threads: 2 });
afterAll(() => pool.dispose());

function randomPoses(seed, length) {
  const random = seeded(seed);
  const style = () => ({ kind: random.pick(POSE_KINDS), form: random.pick(POSE_FORMS) });
  return Array.from({ length }, () => randomPose(random, style()).pose);
}

const ring = triangleMesh(meshes.torus());
const ball = sphere({ radius: 0.2 });
const along = (...xs) => xs.map((x) => ({ position: [x, 0, 0] }));

describe('many poses of one pair', () => {
  it.for(SHAPES)('$name gets the very answers of one thread', async ({ create }) => {
    const [posesA, posesB] = [randomPoses(1, 24), randomPoses(2, 24)];
    const a = create();
    for (const b of [a, ...SHAPES.map((other) => other.create())]) {
      const each = (query) => posesA.map((pose, i) => query(a, pose, b, posesB[i]));
      expect(await pool.intersects(a, posesA, b, posesB)).toEqual(each(intersects));
      expect(await pool.distance(a, posesA, b, posesB)).toEqual(each(distance));
    }
  });

  it('passes options on, and sees a mesh as it was deformed', async () => {
    const poses = randomPoses(3, 200);
    const mesh = triangleMesh(meshes.torus()).prepare();
    mesh.setPositions(meshes.torus({ tube: 0.1 }).positions);
    const [near, within] = [{ margin: 0.1, hierarchy: 'aabb' }, { maxDistance: 0.2 }];
    const each = (query, options) => poses.map((pose) => query(mesh, null, ball, pose, options));
    expect(new Set(each(intersects, near)).size).toBe(2);
    expect(await pool.intersects(mesh, null, ball, poses, near)).toEqual(each(intersects, near));
    expect(await pool.distance(mesh, null, ball, poses, within)).toEqual(each(distance, within));
  });

  it('takes lists, packed matrices and single poses', async () => {
    const matrices = along(0, 1, 2).map(compose);
    const packed = Float32Array.from(matrices.flatMap((matrix) => [...matrix]));
    const [, one] = matrices;
    expect(await pool.intersects(ring, null, ball, packed)).toEqual([false, true, false]);
    expect(await pool.intersects(ring, [...one], ball, packed)).toEqual([true, false, true]);
    expect(await pool.intersects(ring, packed, ball, one)).toEqual([true, false, true]);
    expect(await pool.intersects(ring, null, ball, packed.subarray(16, 32))).toEqual([true]);
    expect(await pool.intersects(ring, null, ball, [])).toEqual([]);
    expect(packed).toHaveLength(48);
  });

  it('reads its arguments at once', async () => {
    const [shape, poses] = [sphere({ radius: 0.2 }), along(0, 1)];
    const answers = pool.intersects(ring, null, shape, poses);
    shape.dispose();
    poses[1].position[0] = 9;
    expect(await answers).toEqual([false, true]);
  });

  it('reports progress that rises to the total', async () => {
    const seen = [];
    await pool.distance(ring, null, ball, randomPoses(4, 500), { onProgress: (p) => seen.push(p) });
    expect(seen.length).toBeGreaterThan(2);
    expect(seen.every(({ done }, i) => done > (seen[i - 1]?.done ?? 0))).toBe(true);
    expect(seen.at(-1)).toEqual({ done: 500, total: 500 });
  });

  it('keeps batches that run together apart', async () => {
    const poses = randomPoses(5, 300);
    const shapes = [0.1, 0.2, 0.3, 0.4].map((radius) => sphere({ radius }));
    expect(await Promise.all(shapes.map((b) => pool.distance(ring, null, b, poses)))).toEqual(
      shapes.map((b) => poses.map((pose) => distance(ring, null, b, pose))),
    );
  });
});

describe('buildMeshes', () => {
  const interleaved = [...meshes.box().positions].flatMap((x, i) => (i % 3 === 2 ? [x, 9] : [x]));
  const sources = () => [
    meshes.toFloat32(meshes.torus({ segments: 128, sides: 40 })),
    { positions: meshes.unindex(meshes.sphere()).positions },
    { ...meshes.flip(meshes.box()), solid: true },
    { positions: { array: interleaved, stride: 4 }, indices: [...meshes.box().indices] },
    { positions: [] },
    ...Array.from({ length: 150 }, (_, i) => bake(meshes.box(), compose({ scale: 1 + i }))),
  ];

  it.for(HIERARCHIES)('makes the same %s trees as one thread', async (hierarchy) => {
    const text = (mesh) => Buffer.from(serialize(mesh)).toString('base64');
    const built = await pool.buildMeshes(sources(), { hierarchy });
    const local = sources().map((source) => triangleMesh(source).prepare(hierarchy));
    expect(built.map((mesh) => mesh.byteLength)).toEqual(local.map((mesh) => mesh.byteLength));
    expect(built.map(text)).toEqual(local.map(text));
  });

  it("leaves the caller's arrays as they were", async () => {
    const given = sources().slice(1, 8);
    await pool.buildMeshes(given);
    expect(given).toEqual(sources().slice(1, 8));
  });

  it('counts meshes as progress', async () => {
    let last;
    await pool.buildMeshes(sources(), { onProgress: (progress) => (last = progress) });
    expect(last).toEqual({ done: 155, total: 155 });
    expect(await pool.buildMeshes([])).toEqual([]);
  });
});

describe('bad input', () => {
  const gone = sphere({ radius: 1 });
  gone.dispose();
  const ask = (...rest) => pool.intersects(ring, null, ball, ...rest);

  it.each([
    ['INVALID_POSE', /posesB\[2\]\.position/, () => ask(along(0, 1, NaN))],
    ['INVALID_POSE', /posesB has 17 numbers/, () => ask(new Float32Array(17))],
    ['INVALID_POSE', /posesB is undefined/, () => ask()],
    ['INVALID_POSE', /has 2 poses.*has 1/, () => pool.distance(ring, along(0, 1), ball, along(0))],
    ['INVALID_GEOMETRY', /^b is 3/, () => pool.distance(ring, null, 3, null)],
    ['DISPOSED', /^a is a sphere/, () => pool.distance(gone, null, ball, null)],
    ['INVALID_OPTION', /margin/, () => ask([], { margin: -1 })],
    ['INVALID_OPTION', /hierarchy/, () => ask([], { hierarchy: 'oak' })],
    ['INVALID_OPTION', /signal/, () => ask([], { signal: new AbortController() })],
    ['INVALID_OPTION', /onProgress/, () => ask([], { onProgress: 1 })],
    ['INVALID_OPTION', /threads is 0/, async () => new WorkerPool({ threads: 0 })],
    ['INVALID_OPTION', /createWorker/, async () => new WorkerPool({ createWorker: 'worker.js' })],
    ['INVALID_GEOMETRY', /^meshes is/, () => pool.buildMeshes(meshes.box())],
    ['INVALID_GEOMETRY', /meshes\[1\] is null/, () => pool.buildMeshes([meshes.box(), null])],
    [
      'INVALID_GEOMETRY',
      /meshes\[0\].*past the last vertex/,
      () => pool.buildMeshes([{ positions: [0, 0, 0], indices: [0, 0, 1] }]),
    ],
  ])('gets %s: %s', async (code, message, action) => {
    const error = await action().catch((error) => error);
    expect(error).toBeInstanceOf(solidhit.SolidhitError);
    expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
    expect(await ask(along(0, 1))).toEqual([false, true]);
  });
});
