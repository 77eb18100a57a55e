import { describe, expect, it } from 'vitest';
import {
  box,
  capsule,
  cone,
  containsPoint,
  cylinder,
  distance,
  halfSpace,
  sphere,
} from '../../src/index.ts';
import { expectError } from '../support/checks.js';
import { seeded } from '../support/random.js';
import { expectSeparation, scenesOf } from '../support/separations.js';
import { DEGENERATE_SHAPES, SHAPES } from '../support/shapes.js';
import { times } from '../support/vectors.js';

const SIZES = { radius: 2, halfHeight: 3 };

describe('a primitive', () => {
  it.each([
    ['sphere', sphere({ radius: 2 }), [2, 0, 0], [0, -2, 0], [0, 0, 2]],
    ['box', box({ halfExtents: [1, 2, 3] }), [1, 2, 3], [-1, 0, 0], [0, -2, 0], [0, 0, -3]],
    ['box', box({ halfExtents: { x: 1, y: 2, z: 3 } }), [1, 2, 3], [-1, -2, -3]],
    ['capsule', capsule(SIZES), [0, 5, 0], [0, -5, 0], [2, 3, 0], [0, 0, -2]],
    ['cylinder', cylinder(SIZES), [0, 3, 0], [2, 3, 0], [0, -3, -2], [2, 0, 0]],
    ['cone', cone(SIZES), [0, 3, 0], [0, -3, 0], [2, -3, 0], [0, 0, 1]],
  ])('%s reaches exactly as far as its sizes say', (kind, shape, ...surfacePoints) => {
    expect(shape.kind).toBe(kind);
    for (const point of surfacePoints) {
      const holds = (factor) => containsPoint(shape, null, times(point, factor));
      expect([0, 1 - 1e-9, 1, 1 + 1e-9].map(holds), `${point}`).toEqual([true, true, true, false]);
    }
  });

  it('halfSpace is everything at or below y = 0', () => {
    const ground = halfSpace();
    const holds = (y) => containsPoint(ground, null, [3, y, -4]);
    expect(ground.kind).toBe('halfSpace');
    expect([-1e40, -1e-12, 0, 1e-12].map(holds)).toEqual([true, true, true, false]);
  });

  it('halfSpace shows a gap of a micrometre 5,000 km from its origin', () => {
    const far = { position: [5e6, 1 + 2 ** -20, -5e6] };
    expect(distance(halfSpace(), null, sphere({ radius: 1 }), far).distance).toBe(2 ** -20);
  });

  it('keeps no reference to its sizes', () => {
    const halfExtents = Float32Array.of(1, 1, 1);
    const cube = box({ halfExtents });
    halfExtents.fill(9);
    expect(containsPoint(cube, null, [2, 0, 0])).toBe(false);
  });

  it.each([1e-30, 1e-6, 1e6, 1e39])('may be %d in size', (size) => {
    const sizes = { radius: size, halfHeight: size };
    const shapes = [
      sphere({ radius: size }),
      box({ halfExtents: [size, size, size] }),
      cylinder(sizes),
      cone(sizes),
    ];
    for (const a of shapes) {
      for (const b of shapes) {
        expect(distance(a, null, b, { position: [0, 5 * size, 0] }).distance / size).toBeCloseTo(
          3,
          12,
        );
      }
    }
  });
});

describe.each(DEGENERATE_SHAPES)('a $name', (sample) => {
  it('is measured against every shape as the set that it covers', () => {
    const random = seeded(sample.name.length);
    for (const other of [...SHAPES, ...DEGENERATE_SHAPES]) {
      for (const [a, b] of scenesOf(random, sample, other, 3)) expectSeparation(a, b);
    }
  });

  it('contains its own extreme points, and none beyond', () => {
    for (const direction of [
      [1, 0, 0],
      [0, 1, 0],
      [0, -1, 0],
      [0, 0, -1],
    ]) {
      const point = sample.pieces[0].support(direction);
      const beyond = point.map((value, axis) => value + 1e-12 * direction[axis]);
      expect(containsPoint(sample.shape, null, point)).toBe(true);
      expect(containsPoint(sample.shape, null, beyond)).toBe(false);
    }
  });
});

describe('bad sizes', () => {
  const MAKERS = [
    ['radius', (radius) => sphere({ radius })],
    ['halfExtents[1]', (half) => box({ halfExtents: [1, half, 1] })],
    ...[capsule, cylinder, cone].flatMap((make) => [
      ['radius', (radius) => make({ ...SIZES, radius })],
      ['halfHeight', (halfHeight) => make({ ...SIZES, halfHeight })],
    ]),
  ];

  it.each(
    [-1, -Number.MIN_VALUE, NaN, Infinity, '1', null, undefined, 1n, [1]].map((size) => [size]),
  )('%s is refused by name', (size) => {
    for (const [name, make] of MAKERS) expectError(() => make(size), 'INVALID_GEOMETRY', name);
  });

  it('past the limit are refused by name', () => {
    for (const [name, make] of MAKERS) expectError(() => make(1e41), 'LIMIT_EXCEEDED', name);
  });

  it.each([sphere, box, capsule, cylinder, cone])('$name needs an object', (make) => {
    for (const argument of [undefined, null, 1]) {
      expectError(() => make(argument), 'INVALID_GEOMETRY', make.name, /pass \{/);
    }
  });

  it.each([[undefined], [1], [[1, 1]], [[1, 1, 1, 1]], [{ x: 1, y: 1 }]])(
    'halfExtents %j is not a vector',
    (halfExtents) => expectError(() => box({ halfExtents }), 'INVALID_GEOMETRY', /halfExtents/),
  );
});

it.each(SHAPES)('a $name can be disposed of twice, and is then refused', ({ create }) => {
  const shape = create();
  shape[Symbol.dispose]();
  shape.dispose();
  expectError(() => containsPoint(shape, null, [0, 0, 0]), 'DISPOSED', shape.kind);
});
