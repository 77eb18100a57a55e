import {
  deserialize,
  distance,
  serialize,
  triangleMesh,
  trianglePairs,
} from '../../../src/index.ts';
import { describe, expect, it } from 'vitest';
import { expectError, sortedPairs } from '../../support/checks.js';
import * as meshes from '../../support/meshes.js';
import { seeded } from '../../support/random.js';
import { assemble, parse } from './files.js';

const small = serialize(triangleMesh(meshes.box()));
const expectInvalid = (bytes, ...patterns) =>
  expectError(() => deserialize(bytes), 'INVALID_FILE', ...patterns);

describe('damaged bytes are refused', () => {
  it('cut off anywhere', () => {
    for (let length = 1; length < small.length; length++) {
      expectInvalid(small.subarray(0, length), /truncated/);
    }
  });

  it('with a bit flipped in any byte', () => {
    for (let at = 0; at < small.length; at++) {
      const flipped = small.with(at, small[at] ^ (1 << (at % 8)));
      const isNewer = at > 8 && at < 12;
      expectError(() => deserialize(flipped), isNewer ? 'UNSUPPORTED' : 'INVALID_FILE');
    }
  });

  it('foreign, overlong, empty or transferred', () => {
    expectInvalid(Buffer.from('solid cube\nendsolid cube\n'), /does not start as/);
    expectInvalid(Buffer.concat([small, small]), /ends at/);
    expectInvalid(new Uint8Array(), /empty/);
    const sent = small.slice();
    structuredClone(sent, { transfer: [sent.buffer] });
    expectInvalid(sent, /transferred/);
    expectInvalid(sent.buffer, /transferred/);
    for (const value of [undefined, null, 7, 'text', [...small], new Float32Array(8)]) {
      expectInvalid(value, /pass the Uint8Array/);
    }
  });

  it('of a newer version, or with an unknown kind of shape', () => {
    expectError(() => deserialize(small.with(8, 2)), 'UNSUPPORTED', /version 2/, /update/);
    expectError(() => deserialize(assemble([{ tag: 'TORU', sizes: [] }])), 'UNSUPPORTED', /TORU/);
  });
});

describe('wrong contents under a right checksum are refused', () => {
  const [mesh, tree] = parse(small);
  const ball = { tag: 'BALL', sizes: [1] };
  const poses = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];
  const group = { tag: 'CMPD', shapes: [0], parts: [0], poses };
  const withMesh = (change) => [{ ...mesh, ...change }];
  const withTree = (change) => [mesh, { ...tree, ...change }];
  const withSteps = (steps) => withTree({ tag: 'aab4', steps, axes: [] });
  const withAxes = (axes) => withTree({ axes: [...axes, ...tree.axes.slice(9)] });

  it.for([
    [/no shape/, []],
    [/NaN as positions\[4\]/, withMesh({ positions: mesh.positions.with(4, NaN) })],
    [/1e\+41 as positions/, withMesh({ positions: mesh.positions.with(0, 1e41) })],
    [/99 as indices\[2\]/, withMesh({ indices: mesh.indices.with(2, 99) })],
    [/not 3 each/, withMesh({ indices: [0, 1] })],
    [/as shells/, withMesh({ shells: [99] })],
    [/0 shells/, withMesh({ shells: [] })],
    [/as boundary/, withMesh({ boundary: [0, 99] })],
    [/its boundary/, withMesh({ flags: 0, boundary: [0, 1] })],
    [/a repair/, withMesh({ flags: 1 + 64, rayLead: 0, windings: [] })],
    [/a repair/, withMesh({ flags: 1 + 64, rayLead: 1e9, windings: [] })],
    [/a repair/, withMesh({ flags: 1 + 64, rayLead: 1, windings: [2] })],
    [/unknown flags/, withMesh({ flags: 128 })],
    [/its vertices/, withMesh({ vertexCount: 99 })],
    [/its vertices/, withMesh({ flags: 8 + 32, vertexCount: 36 })],
    [/its vertices/, withMesh({ flags: 8 + 16, vertexCount: 36, given: [0, 1, 2] })],
    [/as twins/, withMesh({ flags: 32, twins: [0, 99] })],
    [/each triangle once/, withTree({ order: tree.order.with(0, tree.order[1]) })],
    [/each triangle once/, withTree({ order: tree.order.with(0, 12) })],
    [/stray step/, withSteps([5, 4, 4, 4, 0, 0])],
    [/stray step/, withSteps([5, 6, 6, 0, 0])],
    [/lacks a branch/, withSteps([5, 4, 4, 0, 4])],
    [/lacks a branch/, withSteps([5, 5, 4, 4, 4, 0, 0, 0, 0])],
    [/lacks a branch/, withSteps([0])],
    [/unfinished/, withSteps([5, 4, 4, 4])],
    [/number of triangles/, withSteps([5, 4, 4, 4, 4])],
    [/levels deep/, withSteps(Array(49).fill(5))],
    [/number of axes/, withTree({ axes: tree.axes.slice(9) })],
    [/rotation/, withAxes([1, 0, 0, 0, 1, 0, 0, 0, NaN])],
    [/rotation/, withAxes([1, 0, 0, 0, 1, 0, 0, 0, -1])],
    [/rotation/, withAxes([1, 0, 0, 1e-5, 1, 0, 0, 0, 1])],
    [/not convex/, withTree({ tag: 'pat4', axes: [] })],
    [/repeats/, [mesh, tree, tree]],
    [/follows no mesh/, [ball, tree]],
    [/negative/, [{ tag: 'BALL', sizes: [-1] }]],
    [/2 sizes/, [{ tag: 'BALL', sizes: [1, 1] }]],
    [/no points/, [{ tag: 'HULL', points: [] }]],
    [/as shapes/, [ball, { ...group, shapes: [1] }]],
    [/a part and a pose/, [ball, { ...group, parts: [] }]],
    [/inverted/, [ball, { ...group, poses: poses.with(0, 0) }]],
    [/empty child/, [...withMesh({ indices: [], shells: [] }), group]],
    [/follows a compound/, [ball, group, group]],
  ])('%s', ([pattern, sections]) => expectInvalid(assemble(sections), pattern));
});

it('the deepest tree that a file may hold answers as a built one does', () => {
  const source = meshes.soup(seeded(4), { count: 3 * 48 + 1, reach: 0.1, size: 1 });
  const built = triangleMesh(source);
  const [mesh, { order }] = parse(serialize(built));
  const steps = [...Array(48).fill(5), ...Array(order.length).fill(1)];
  const axes = Array(steps.length).fill([1, 0, 0, 0, 1, 0, 0, 0, 1]).flat();
  const deep = deserialize(assemble([mesh, { tag: 'obb4', order, steps, axes }]));
  const near = { position: [0.01, 0.02, 0.03] };
  const far = { position: [5, 0, 0] };
  expect(sortedPairs(trianglePairs(deep, null, deep, near))).toEqual(
    sortedPairs(trianglePairs(built, null, built, near)),
  );
  expect(distance(deep, null, deep, far).distance).toBeCloseTo(
    distance(built, null, built, far).distance,
    12,
  );
});
