import { BufferAttribute, InterleavedBuffer, InterleavedBufferAttribute } from 'three';
import { describe, expect, it } from 'vitest';
import {
  containsPoint,
  intersects,
  SolidhitError,
  triangleMesh,
  trianglePairs,
} from '../../src/index.ts';
import { bruteForcePairs } from '../support/brute-force.js';
import { expectError, sortedPairs } from '../support/checks.js';
import { box, mesh, sphere, toFloat32, torus, unindex } from '../support/meshes.js';
import { pointsOf } from '../support/vectors.js';

const CUBE = box({ size: [2, 4, 6], centre: [2, 3, 4] });
const PROBE = sphere({ radius: 2, centre: [2.1, 3.2, 4.3] });
const [positions, indices] = [[...CUBE.positions], [...CUBE.indices]];
const probe = triangleMesh(PROBE);

const changed = (array, index, value) => Object.assign([...array], { [index]: value });
const interleave = (before, after) =>
  pointsOf(positions).flatMap((p) => [...before, ...p, ...after]);

function expectCube(shape) {
  expect(shape).toMatchObject({ triangleCount: 12, solid: true });
  expect(sortedPairs(trianglePairs(shape, null, probe, null))).toEqual(
    bruteForcePairs(CUBE, PROBE),
  );
  expect(containsPoint(shape, null, [3, 5, 7])).toBe(true);
  expect(containsPoint(shape, null, [3, 5, 7.001])).toBe(false);
}

describe('positions may be', () => {
  const typed = [Float64Array, Float32Array, Int32Array, Uint16Array, Int8Array];

  it.each([
    ['an array', positions],
    ['a frozen array', Object.freeze([...positions])],
    ['an array-like', { ...positions, length: positions.length }],
    ...typed.map((Type) => [`in a ${Type.name}`, Type.from(positions)]),
    ['a view into a larger buffer', Float32Array.of(NaN, ...positions, NaN).subarray(1, -1)],
    ['wrapped', { array: positions }],
    ['strided, between values that are not read', { array: interleave([], [NaN]), stride: 4 }],
    [
      'strided and offset',
      { array: Float32Array.from(interleave([NaN, 9], [9])), stride: 6, offset: 2 },
    ],
    [
      'strided, with no padding after the last',
      { array: interleave([], [9, 9]).slice(0, -2), stride: 5 },
    ],
    ['after a header', { array: [9, 9, 9, 9, ...positions], offset: 4 }],
    ['a three.js attribute', new BufferAttribute(Float32Array.from(positions), 3)],
  ])('%s', (_, form) => expectCube(triangleMesh({ positions: form, indices })));

  it('the parts of a three.js interleaved attribute', () => {
    const buffer = new InterleavedBuffer(Float32Array.from(interleave([9, 9], [9])), 6);
    const { array, data, offset } = new InterleavedBufferAttribute(buffer, 3, 2);
    expectCube(triangleMesh({ positions: { array, stride: data.stride, offset }, indices }));
  });

  // Both have an `array`, so they fit the type; read with a stride of 3 they would be nonsense.
  it.each([
    [
      'a three.js interleaved attribute',
      new InterleavedBufferAttribute(
        new InterleavedBuffer(Float32Array.from(interleave([9, 9, 9], [])), 6),
        3,
        3,
      ),
    ],
    [
      'a three.js attribute of four components',
      new BufferAttribute(Float32Array.from([...interleave([], [1]), 0, 0, 0, 1]), 4),
    ],
  ])('%s', (_, form) => expectCube(triangleMesh({ positions: form, indices })));

  it.each([
    [Int8Array, 127, -1],
    [Uint8Array, 255, 0],
    [Int16Array, 32767, -1],
    [Uint16Array, 65535, 0],
  ])('normalised, as glTF defines it: %o', (Type, largest, lowest) => {
    // The most negative integer is clamped to -1.
    const least = lowest * (largest + 1);
    const array = Type.from(box().positions, (value) => (value > 0 ? largest : least));
    const shape = triangleMesh({ positions: { array, normalized: true }, indices });
    const contains = (x) => containsPoint(shape, null, [x, 0.5, 0.5]);
    expect([lowest - 1e-9, lowest, 1, 1 + 1e-9].map(contains)).toEqual([false, true, true, false]);
  });

  it('float64, with its precision kept', () => {
    const cube = triangleMesh(box());
    const { positions: apart } = box({ centre: [1 + 2 ** -40, 0, 0] });
    for (const form of [apart, [...apart], { array: apart }]) {
      expect(intersects(cube, null, triangleMesh({ positions: form, indices }), null)).toBe(false);
    }
    const rounded = triangleMesh({ positions: Float32Array.from(apart), indices });
    expect(intersects(cube, null, rounded, null)).toBe(true);
  });
});

describe('indices may be', () => {
  it.each([Array, Uint8Array, Uint16Array, Uint32Array, Int32Array, Float64Array])(
    'in %o',
    (Type) => {
      expectCube(triangleMesh({ positions, indices: Type.from(indices) }));
    },
  );

  it('left out', () => expectCube(triangleMesh({ positions: unindex(CUBE).positions })));

  it('above 65,535', () => {
    const padded = new Float32Array(3 * 70_000 + positions.length);
    padded.set(positions, 3 * 70_000);
    expectCube(triangleMesh({ positions: padded, indices: indices.map((i) => i + 70_000) }));
  });
});

describe('a mesh', () => {
  it.each([Float32Array, Float64Array, Array])(
    'neither changes nor keeps its input: %o',
    (Type) => {
      const input = { positions: Type.from(positions), indices: Uint32Array.from(indices) };
      const copy = structuredClone(input);
      const [used, unused] = [triangleMesh(input), triangleMesh(input)];
      expectCube(used);
      expect(input).toEqual(copy);
      input.positions.fill(NaN);
      input.indices.fill(99);
      expectCube(used);
      expectCube(unused);
    },
  );

  it('builds its hierarchy once, on request or on first use', () => {
    const [prepared, lazy] = [0, 1].map(() => triangleMesh({ ...torus(), solid: false }));
    const bare = prepared.byteLength;
    expect(prepared.prepare()).toBe(prepared);
    const built = prepared.byteLength;
    expect(built).toBeGreaterThan(bare);
    expect(prepared.prepare().byteLength).toBe(built);
    expect(trianglePairs(lazy, null, prepared, null).count).toBeGreaterThan(0);
    expect(lazy.byteLength).toBe(built);
  });

  it('takes at most 75 bytes a triangle, geometry included', () => {
    const source = toFloat32(torus({ segments: 150, sides: 70 }));
    const shape = triangleMesh(source).prepare();
    expect(shape.triangleCount).toBe(21_000);
    expect(shape.byteLength).toBeGreaterThan(source.positions.byteLength);
    expect(shape.byteLength / shape.triangleCount).toBeLessThanOrEqual(75);
  });

  it('keeps every digit when float32 vertices move to where float32 cannot follow', () => {
    const flatAt = (z) => [0, 0, z, 1, 0, z, 0, 1, z];
    const shape = triangleMesh({ positions: flatAt(1) }).prepare();
    const raised = 1 + 2 ** -40;
    const other = triangleMesh({ positions: flatAt(raised) });
    const counts = [1, raised, 1].map((z) => {
      shape.setPositions(flatAt(z));
      return trianglePairs(shape, null, other, null).count;
    });
    expect(counts).toEqual([0, 1, 0]);
  });

  it.each([2 ** -140, 2 ** -90, 1, 2 ** 90, 2 ** 127])('has sound leaves at size %d', (size) => {
    const flat = triangleMesh({ positions: [-size, -size, 0, size, -size, 0, 0, size, 0] });
    const spikeTo = (z) => triangleMesh({ positions: [0, 0, z, size, 0, size, 0, size, size] });
    const counts = [0, size / 256].map((z) => trianglePairs(flat, null, spikeTo(z), null).count);
    expect(counts).toEqual([1, 0]);
  });

  it.each([
    ['no vertices', { positions: [] }],
    ['no triangles', { positions, indices: [] }],
    ['no triangles, called solid', { ...mesh([], []), solid: true }],
  ])('with %s is valid and hits nothing', (_, options) => {
    const empty = triangleMesh(options).prepare();
    const around = triangleMesh(box({ size: 100 }));
    expect(empty.triangleCount).toBe(0);
    for (const [a, b] of [
      [empty, around],
      [around, empty],
      [empty, empty],
    ]) {
      expect(intersects(a, null, b, null)).toBe(false);
      expect(trianglePairs(a, null, b, null)).toMatchObject({ count: 0, complete: true });
    }
    expect(containsPoint(empty, null, [0, 0, 0])).toBe(false);
  });
});

describe('bad geometry is named', () => {
  // Element 16 is the y of vertex 5, and index 22 belongs to triangle 7.
  const badCoordinate = (value, Type = Array) => ({
    positions: Type.from(changed(positions, 16, value)),
    indices,
  });
  const badIndex = (value, Type = Array) => ({
    positions,
    indices: Type.from(changed(indices, 22, value)),
  });
  const [VERTEX, INDEX] = [/\b(16|5)\b/, /\b22\b|triangle 7\b/i];

  it.each([
    ['NaN', badCoordinate(NaN), /NaN/, VERTEX],
    ['NaN in a Float32Array', badCoordinate(NaN, Float32Array), /NaN/, VERTEX],
    ['Infinity', badCoordinate(Infinity, Float64Array), /Infinity/, VERTEX],
    ['-Infinity', badCoordinate(-Infinity, Float32Array), /-Infinity/, VERTEX],
    ['a string coordinate', badCoordinate('1.25'), /1\.25/, VERTEX],
    ['a null coordinate', badCoordinate(null), /null/, VERTEX],
    ['a missing coordinate', badCoordinate(undefined), /undefined/, VERTEX],
    ['an index one past the end', badIndex(8, Uint16Array), /\b8\b/, INDEX],
    ['an index far past the end', badIndex(2 ** 32 - 1, Uint32Array), /4294967295/, INDEX],
    ['an index that wraps to 1', badIndex(2 ** 32 + 1), /4294967297/, INDEX],
    ['a negative index', badIndex(-1, Int32Array), /-1/, INDEX],
    ['a fractional index', badIndex(1.5), /1\.5/, INDEX],
    ['a NaN index', badIndex(NaN), /NaN/, INDEX],
    ['ragged positions', { positions: positions.slice(1), indices }, /positions/, /23/],
    ['ragged indices', { positions, indices: indices.slice(1) }, /indices/, /35/],
    ['a part of a triangle', { positions }, /\b(8|24)\b/],
    ['nested positions', { positions: pointsOf(unindex(CUBE).positions) }, /positions|vertex/i],
    ['nested indices', { positions, indices: pointsOf(indices) }, /ind(ex|ices)/i],
    ['BigInt positions', { positions: new BigInt64Array(9) }, /positions|vertex/i],
    ['a bare ArrayBuffer', { positions: new ArrayBuffer(36) }, /positions/],
    ['no positions', { indices }, /positions/],
    ['a file name', { positions: 'bunny.obj' }, /bunny\.obj/],
  ])('%s', (_, options, ...patterns) => {
    expectError(() => triangleMesh(options), 'INVALID_GEOMETRY', ...patterns);
    expect(triangleMesh(CUBE).triangleCount).toBe(12);
  });

  it.each([
    ['no options', undefined, /undefined/],
    ['a stride of 2', { positions: { array: positions, stride: 2 } }, /stride/],
    ['a fractional stride', { positions: { array: positions, stride: 3.5 } }, /3\.5/],
    ['a negative offset', { positions: { array: positions, offset: -3 } }, /offset/],
    ['a solid that is not a boolean', { positions, indices, solid: 'yes' }, /solid/],
    ['a coordinate too large to decide exactly', badCoordinate(1e300), /1e\+300/],
  ])('%s', (_, options, pattern) => {
    expect(() => triangleMesh(options)).toThrow(SolidhitError);
    expect(() => triangleMesh(options)).toThrow(pattern);
  });

  it.each([[null], [undefined], [CUBE], [7]])('when a query gets no shape: case %#', (other) => {
    expect(() => intersects(probe, null, other, null)).toThrow(SolidhitError);
    expect(() => trianglePairs(other, null, probe, null)).toThrow(SolidhitError);
    expect(() => containsPoint(other, null, [0, 0, 0])).toThrow(SolidhitError);
  });
});
