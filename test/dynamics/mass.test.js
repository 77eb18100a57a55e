import * as hit from '../../src/index.ts';
import { massProperties } from '../../src/dynamics/index.ts';
import { describe, expect, it } from 'vitest';
import { bodyMassProperties } from '../../src/dynamics/mass.ts';
import { expectError } from '../support/checks.js';
import * as meshes from '../support/meshes.js';
import { bake, compose, POSE_KINDS, randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { add, times, toArray } from '../support/vectors.js';

const { PI } = Math;
const diagonal = (x, y, z) => [x, 0, 0, 0, y, 0, 0, 0, z];
const solid = (mesh) => hit.triangleMesh({ ...mesh, solid: true });
const cube = (size, centre) => meshes.box({ size, centre });
const ofMesh = (mesh) => massProperties(solid(mesh));

function expectSame(actual, expected, tolerance = 1e-12) {
  const largest = Math.max(...expected.inertia);
  const radius = Math.sqrt(largest / expected.mass);
  expect(Math.abs(actual.mass / expected.mass - 1)).toBeLessThan(tolerance);
  toArray(actual.centerOfMass).forEach((value, i) => {
    expect(Math.abs(value - toArray(expected.centerOfMass)[i])).toBeLessThan(tolerance * radius);
  });
  actual.inertia.forEach((value, i) => {
    expect(Math.abs(value - expected.inertia[i])).toBeLessThan(tolerance * largest);
  });
}

const centred = (mass, inertia, y = 0) => ({ mass, inertia, centerOfMass: { x: 0, y, z: 0 } });

/** Simpson's rule over the discs of a solid of revolution. */
function byDiscs(radiusAt, top, count = 6000) {
  let [mass, first, axial, across] = [0, 0, 0, 0];
  for (let i = 0; i <= count; i++) {
    const y = top * ((2 * i) / count - 1);
    const squared = radiusAt(y) ** 2;
    const disc = ((PI * squared * 2 * top) / count / 3) * (i % count ? 2 + 2 * (i % 2) : 1);
    mass += disc;
    first += disc * y;
    axial += (disc * squared) / 2;
    across += disc * (squared / 4 + y * y);
  }
  across -= (first * first) / mass;
  return centred(mass, diagonal(across, axial, across), first / mass);
}

describe('massProperties', () => {
  const size = { radius: 0.5, halfHeight: 1 };
  it.each([
    ['sphere', (y) => Math.sqrt(0.25 - y * y), 0.5],
    ['cylinder', () => 0.5, 1],
    ['cone', (y) => (1 - y) / 4, 1],
    ['capsule', (y) => Math.sqrt(0.25 - Math.max(0, Math.abs(y) - 1) ** 2), 1.5],
  ])('of a %s is the sum of its discs', (kind, radiusAt, top) => {
    const shape = hit[kind](kind === 'sphere' ? { radius: size.radius } : size);
    expectSame(massProperties(shape), byDiscs(radiusAt, top), 1e-9);
  });

  it('of a box is the same as a primitive, a hull and a mesh', () => {
    const mesh = meshes.box({ size: [1, 2, 3], segments: 3 });
    for (const shape of [
      hit.box({ halfExtents: [0.5, 1, 1.5] }),
      hit.convexHull({ points: mesh.positions }),
      hit.triangleMesh(mesh),
      hit.triangleMesh(meshes.unindex(mesh)),
      solid(meshes.flip(mesh)),
    ]) {
      expectSame(massProperties(shape, { density: 2 }), centred(12, diagonal(13, 10, 5)));
      expectSame(massProperties(shape, { mass: 24 }), centred(24, diagonal(26, 20, 10)));
      expect(massProperties(shape, { mass: 24 }).volume).toBeCloseTo(6, 12);
    }
  });

  it('gives products of inertia their minus sign', () => {
    const { inertia } = massProperties(hit.convexHull({ points: [0, 0, 0, ...diagonal(1, 1, 1)] }));
    expect(inertia[0]).toBeCloseTo(1 / 80, 14);
    expect(inertia[1]).toBeCloseTo(1 / 480, 14);
  });

  it('of a fine torus nears the closed form', () => {
    const mass = 2 * PI * PI * 0.09;
    const across = mass * (0.5 + (5 / 8) * 0.09);
    const expected = centred(mass, diagonal(across, across, mass * (1 + 0.75 * 0.09)));
    expectSame(ofMesh(meshes.torus({ segments: 120, sides: 80 })), expected, 3e-3);
  });

  it.each(POSE_KINDS)('under a %s pose is that of the moved vertices', (kind) => {
    const random = seeded(7);
    const [first, second, outer] = [0, 1, 2].map(() => randomPose(random, { kind, reach: 3 }));
    const ring = meshes.torus();
    const shape = hit.triangleMesh(ring);
    const moved = ofMesh(bake(ring, first.matrix));
    expectSame(massProperties(shape, { pose: first.pose }), moved, 1e-10);

    const children = [
      { shape, pose: first.pose },
      { shape: hit.box({ halfExtents: [0.5, 0.5, 0.5] }), pose: second.pose },
      { shape: hit.triangleMesh({ positions: diagonal(1, 1, 1) }) },
    ];
    const both = meshes.merge(bake(ring, first.matrix), bake(cube(1), second.matrix));
    const whole = massProperties(hit.compound({ children }), { pose: outer.pose });
    expectSame(whole, ofMesh(bake(both, outer.matrix)), 1e-10);
  });

  it('tells a cavity from a body that is inside out', () => {
    const hollow = meshes.merge(cube(2), meshes.flip(cube(1)));
    const expected = centred(7, diagonal(31 / 6, 31 / 6, 31 / 6));
    expectSame(massProperties(hit.triangleMesh(hollow)), expected);
    expectSame(ofMesh(meshes.flip(hollow)), expected);

    const beside = meshes.merge(cube(2), meshes.flip(cube(1, [3, 0, 0])));
    expectSame(ofMesh(beside), ofMesh(meshes.merge(cube(2), cube(1, [3, 0, 0]))));
    expectSame(massProperties(hit.triangleMesh(beside)), ofMesh(cube(2)));
    expect(ofMesh(meshes.merge(cube(1), meshes.flip(cube(1, [3, 0, 0])))).volume).toBeCloseTo(2);
  });

  it('closes holes and cracks', () => {
    const whole = meshes.box({ size: [1, 1, 3], centre: [1, 2, 3] });
    const triangles = meshes.trianglesOf(whole);
    const expected = ofMesh(whole);
    expectSame(ofMesh(meshes.fromTriangles(triangles.slice(0, 10))), expected);
    expectSame(ofMesh(meshes.flip(meshes.fromTriangles(triangles.slice(0, 8)))), expected);
    const oneFlipped = [triangles[0].toReversed(), ...triangles.slice(1)];
    expectSame(ofMesh(meshes.fromTriangles(oneFlipped)), expected);
    const random = seeded(3);
    for (const gap of [1e-8, 1e-3]) {
      const loose = triangles.map((corners) => corners.map((p) => add(p, random.point(gap))));
      expectSame(ofMesh(meshes.fromTriangles(loose)), expected, 10 * gap);
    }
  });

  it('loses nothing far from the origin, or at any scale', () => {
    const far = [5e6, -7e9, 2 ** 40];
    const mesh = meshes.merge(cube(1, far), cube(1, add(far, [2, 0, 0])));
    const children = [0, 2].map((x) => ({
      shape: solid(cube(1)),
      pose: { position: add(far, [x, 0, 0]) },
    }));
    const expected = centred(2, diagonal(1 / 3, 7 / 3, 7 / 3));
    expected.centerOfMass = { x: far[0] + 1, y: far[1], z: far[2] };
    expectSame(ofMesh(mesh), expected);
    expectSame(massProperties(hit.compound({ children })), expected);
    for (const side of [1e-30, 1e30]) {
      expectSame(
        ofMesh(cube(side)),
        centred(side ** 3, diagonal(...times([1, 1, 1], side ** 5 / 6))),
      );
    }
  });

  it('follows a mesh that is deformed', () => {
    const shape = hit.triangleMesh(cube(1));
    const group = hit.compound({ children: [{ shape }] });
    expect(massProperties(group).volume).toBeCloseTo(1, 12);
    shape.setPositions(cube(2).positions);
    expect(massProperties(group).volume).toBeCloseTo(8, 12);
  });

  it('refuses what has no finite mass', () => {
    const sheet = meshes.patch(3, 3, (i, j) => [i, j, 0]);
    const tilted = bake(sheet, compose({ rotation: [1, 2, 3, 4], position: [9, 9, 9] }));
    for (const shape of [
      hit.sphere({ radius: 0 }),
      hit.box({ halfExtents: [1, 0, 1] }),
      hit.convexHull({ points: sheet.positions }),
      hit.triangleMesh(sheet),
      hit.triangleMesh({ positions: [] }),
      hit.compound({ children: [] }),
      solid(tilted),
      solid(meshes.merge(tilted, meshes.flip(tilted))),
    ]) {
      expectError(() => massProperties(shape, { mass: 1 }), 'INVALID_GEOMETRY', /no volume/);
    }
    const ground = hit.compound({ children: [{ shape: hit.halfSpace() }] });
    expectError(() => massProperties(ground), 'UNSUPPORTED', /halfSpace/);
    const ball = hit.sphere({ radius: 1 });
    for (const options of [{ mass: 0 }, { density: NaN }, { mass: '1' }, { mass: 1, density: 1 }]) {
      expectError(() => massProperties(ball, options), 'INVALID_OPTION');
    }
    const vast = hit.sphere({ radius: 1e40 });
    expectError(() => massProperties(vast, { pose: { scale: 1e40 } }), 'LIMIT_EXCEEDED');
  });
});

describe('a body that is a surface', () => {
  it('is a thin shell, of even thickness after its pose', () => {
    const shape = hit.triangleMesh({ ...cube(1), solid: false });
    expectSame(bodyMassProperties(shape, { mass: 18 }), centred(18, diagonal(5, 5, 5)));
    const pose = compose({ scale: [1, 2, -5], rotation: [1, 2, 3, 4], position: [1, 2, 3] });
    const baked = hit.triangleMesh({ ...bake(cube(1), pose), solid: false });
    expectSame(
      bodyMassProperties(shape, { mass: 1, pose }),
      bodyMassProperties(baked, { mass: 1 }),
    );
    expectError(() => bodyMassProperties(shape), 'INVALID_GEOMETRY', /pass a mass/);
  });
});
