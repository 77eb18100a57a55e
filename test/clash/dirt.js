// Ways in which real files spoil a clean mesh.
import { flip, fromTriangles, merge, trianglesOf } from '../support/meshes.js';

const mean = (points) =>
  [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
const toward = (p, q, share) => p.map((value, axis) => value + share * (q[axis] - value));
const rework = (change) => (mesh, random) =>
  fromTriangles(trianglesOf(mesh).flatMap((triangle, i) => change(triangle, random, i)));

export const mixWinding = rework((t, random) => [random.integer(0, 1) ? t : t.toReversed()]);

export const DIRT = {
  nothing: (mesh) => mesh,
  'inverted winding': flip,
  'mixed winding': mixWinding,
  'some repeated faces': rework((t, random) => (random.integer(0, 2) ? [t] : [t, t])),
  'double-sided faces': (mesh) => merge(mesh, flip(mesh)),
  'T-junctions': rework(([a, b, c], random) => {
    const cut = toward(a, b, random.between(0.2, 0.8));
    return random.integer(0, 1)
      ? [[a, b, c]]
      : [
          [a, cut, c],
          [cut, b, c],
        ];
  }),
  cracks: rework((t, random) => [t.map((p) => toward(p, mean(t), random.between(0, 1e-3)))]),
  'noisy vertices': rework((t, random) => [
    t.map((p) => p.map((x) => x + random.between(-1e-5, 1e-5))),
  ]),
  'a missing triangle': rework((t, _, i) => (i === 5 ? [] : [t])),
  'zero-area triangles': rework(([a, b, c]) => [
    [a, b, c],
    [a, a, b],
    [c, c, c],
    [a, toward(a, b, 0.5), b],
  ]),
};
