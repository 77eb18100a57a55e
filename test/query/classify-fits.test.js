// Pins in holes, which touch over many triangles at once.
import { describe, expect, it } from 'vitest';
import { shrink } from '../../src/geometry/shrink.js';
import { classify, triangleMesh } from '../../src/index.js';
import { readPairPoses } from '../../src/query/pair-poses.js';
import { isSealedMesh, proveShallow } from '../../src/query/snug-fit.js';
import * as meshes from '../support/meshes.js';
import { bake, compose, randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';

const tolerance = 1e-3;
const RADIUS = 0.1;

/** The last column is not quite the first, which leaves a seam, as most exporters do. */
function tube(inner, outer, half, sides) {
  const profile = [
    [inner, -half],
    [outer, -half],
    [outer, half],
    [inner, half],
  ];
  const corner = (side, step) => {
    const [radius, z] = profile[step % 4];
    const angle = (2 * Math.PI * side) / sides;
    return [radius * Math.cos(angle), radius * Math.sin(angle), z];
  };
  const triangles = [];
  for (let side = 0; side < sides; side++) {
    for (let step = 0; step < 4; step++) {
      const [a, b] = [corner(side, step), corner(side + 1, step)];
      const [c, d] = [corner(side + 1, step + 1), corner(side, step + 1)];
      if (profile[step][0] > 0) triangles.push([a, b, c]);
      if (profile[(step + 1) % 4][0] > 0) triangles.push([a, c, d]);
    }
  }
  return meshes.fromTriangles(triangles);
}

const solid = (mesh) => triangleMesh({ ...mesh, solid: true });
const sag = (sides) => RADIUS * (1 - Math.cos(Math.PI / sides));

describe('a pin in a bush', () => {
  it.each([-0.05, 0, 0.4, 0.8, 1.2, 3, 20])('that is %d tolerances too wide', (excess) => {
    const random = seeded(1);
    const squash = compose({ scale: [1 / 4, 1, 1] });
    const pin = tube(0, RADIUS + excess * tolerance, 0.5, 72);
    const bush = solid(tube(RADIUS, 0.3, 0.2, 100));
    const { pose } = randomPose(random);
    const fits = [
      [solid(pin), pose, bush, pose],
      [solid(bake(pin, squash)), compose({ scale: [4, 1, 1] }), bush, null],
    ];
    for (const [a, poseA, b, poseB] of fits) {
      const { relation, depth } = classify(a, poseA, b, poseB, { tolerance });
      expect(relation).toBe(excess > 1 ? 'overlapping' : 'touching');
      expect(depth).toBeLessThanOrEqual(Math.max(0, excess * tolerance + sag(100)) + 1e-12);
      if (excess > 1) expect(depth).toBeGreaterThan(0.9 * excess * tolerance);
      expect(classify(b, poseB, a, poseA, { tolerance }).depth).toBe(depth);
    }
  });

  it('is proved shallow by shrinking, unless it is not', () => {
    const bush = solid(tube(RADIUS, 0.3, 0.2, 100)).body('bush');
    const proofFor = (excess) => {
      const pin = solid(tube(0, RADIUS + excess * tolerance, 0.1, 72)).body('pin');
      return proveShallow(pin, bush, readPairPoses(null, null), tolerance);
    };
    expect(isSealedMesh(bush)).toBe(true);
    expect([proofFor(0.3), proofFor(1.1)]).toEqual([0b11, 0]);
  });

  it('overlaps by a stud that lies wholly in the bush', () => {
    const stud = meshes.box({ size: 0.01, centre: [0.2, 0, 0] });
    const pin = solid(meshes.merge(tube(0, RADIUS, 0.5, 72), stud));
    const found = classify(pin, null, solid(tube(RADIUS, 0.3, 0.2, 100)), null, { tolerance });
    expect(found.relation).toBe('overlapping');
    expect(found.depth).toBeGreaterThan(0.09);
  });
});

it('tells a copy of a mesh from one that has a vertex elsewhere', () => {
  const ball = meshes.weld(meshes.sphere({ segments: 6 }));
  const relationWith = (shift) => {
    const positions = ball.positions.map((value, i) => (i < 3 ? value * (1 + shift) : value));
    return classify(solid(ball), null, solid({ ...ball, positions }), null, { tolerance }).relation;
  };
  expect(relationWith(tolerance / 2)).toBe('duplicate');
  expect(relationWith(tolerance * 3)).toBe('a-inside-b');
});

it('shrinks a mesh by no more than it is asked to, with its seam closed', () => {
  const given = solid(tube(RADIUS, 0.3, 0.2, 24))
    .body('shape')
    .viewData();
  expect(given.boundary.length).toBeGreaterThan(0);
  const shrunk = shrink(given, 0.01);
  const cornerOf = ({ positions, indices }, at) => positions.slice(3 * indices[at]).slice(0, 3);
  for (let at = 0; at < given.indices.length; at++) {
    const [from, to] = [cornerOf(given, at), cornerOf(shrunk, at)];
    expect(Math.hypot(...from.map((value, i) => value - to[i]))).toBeLessThan(0.01 + 1e-15);
    expect(Math.abs(to[2])).toBeLessThan(0.195);
  }
  expect(triangleMesh({ positions: shrunk.positions, indices: shrunk.indices }).solid).toBe(true);
});
