import { describe, expect, it } from 'vitest';
import { expectBruteForce, posed, UNMOVED } from '../support/checks.js';
import {
  box,
  flip,
  fromTriangles,
  gridSoup,
  merge,
  patch,
  soup,
  sphere,
  toFloat32,
  torus,
  trianglesOf,
} from '../support/meshes.js';
import {
  bake,
  compose,
  multiply,
  POSE_FORMS,
  POSE_KINDS,
  randomPose,
  transformPoint,
} from '../support/poses.js';
import { nudge, seeded } from '../support/random.js';
import { TRIANGLE_FAMILIES } from '../support/triangle-cases.js';
import { add, pointsOf, subtract, times } from '../support/vectors.js';

const MATRIX_FORMS = ['matrix', 'float32 matrix'];

/** Runs `trial`, which returns the true pairs, and checks that it found some to compare. */
function repeat(count, trial) {
  let pairs = 0;
  for (let i = 0; i < count; i++) pairs += trial(i).length;
  expect(pairs).toBeGreaterThan(0);
}

describe.each(POSE_KINDS)('every tree equals brute force under %s poses', (kind) => {
  it.each(POSE_FORMS)('in %s form', (form) => {
    const random = seeded(3);
    const meshes = [torus(), toFloat32(sphere()), soup(random), toFloat32(box({ segments: 3 }))];
    repeat(8, (i) => {
      const atA = randomPose(random, { kind, form, reach: 0.7 });
      const atB = randomPose(random, { kind: i % 2 ? kind : random.pick(POSE_KINDS), form });
      return expectBruteForce(random.pick(meshes), atA, random.pick(meshes), atB);
    });
  });

  it('for inverted meshes, and ones wound both ways at random', () => {
    const random = seeded(16);
    const scramble = (mesh) => fromTriangles(trianglesOf(mesh).map((t) => random.shuffled(t)));
    const meshes = [
      flip(sphere()),
      flip(torus()),
      scramble(sphere()),
      scramble(box({ segments: 3 })),
    ];
    repeat(6, (i) => {
      const [atA, atB] = [0, 1].map(() => randomPose(random, { kind, reach: 0.5 }));
      return expectBruteForce(meshes[i % 4], atA, random.pick([sphere(), ...meshes]), atB);
    });
  });

  it('for flush boxes that share a pose', () => {
    const random = seeded(4);
    const neighbours = [
      box({ centre: [1, 0, 0], segments: 2 }),
      box({ centre: [1, 0.25, 0.125], segments: 3 }),
      box({ centre: [1, 1, 0] }),
      box({ centre: [1, 1, 1] }),
    ];
    repeat(8, (i) => {
      const at = randomPose(random, { kind, form: random.pick(MATRIX_FORMS), reach: 10 });
      return expectBruteForce(box({ segments: 2 }), at, neighbours[i % 4], at);
    });
  });

  it('for flush boxes under one rotation, each with its own position', () => {
    const random = seeded(5);
    const cube = toFloat32(box({ segments: 2 }));
    repeat(6, () => {
      const at = randomPose(random, { kind });
      const step = compose({ position: [1, random.pick([0, 0.5, 1]), random.pick([0, 0.3])] });
      return expectBruteForce(cube, at, cube, posed(multiply(at.matrix, step)));
    });
  });

  it('for a mesh against its own baked copy', () => {
    const random = seeded(6);
    repeat(3, () => {
      const mesh = soup(random, { count: 40, size: 0.1 });
      const at = randomPose(random, { kind, form: random.pick(MATRIX_FORMS) });
      return expectBruteForce(mesh, at, bake(mesh, at.matrix), UNMOVED);
    });
  });

  it('for meshes that share only their outermost vertex', () => {
    const random = seeded(7);
    const ball = sphere({ segments: 2 });
    repeat(12, () => {
      const at = randomPose(random, { kind, form: random.pick(MATRIX_FORMS), reach: 100 });
      const centre = transformPoint(at.matrix, [0, 0, 0]);
      const tip = transformPoint(at.matrix, random.pick(pointsOf(ball.positions)));
      const beyond = () => add(add(tip, subtract(tip, centre)), random.point(0.1));
      return expectBruteForce(ball, at, fromTriangles([[tip, beyond(), beyond()]]), UNMOVED);
    });
  });
});

describe('every tree equals brute force', () => {
  it('for every small triangle count', () => {
    const random = seeded(8);
    repeat(35, (i) => {
      const a = soup(random, { count: i + 1, size: 0.7 });
      const b = soup(random, { count: random.integer(1, 20), size: 0.7 });
      return expectBruteForce(a, randomPose(random), b, randomPose(random));
    });
  });

  it('on a grid, under quarter turns and whole steps', () => {
    const random = seeded(9);
    const gridPose = () => {
      const columns = random
        .shuffled([0, 1, 2])
        .flatMap((axis) => [0, 1, 2, 3].map((row) => (row === axis ? random.pick([-1, 1]) : 0)));
      return posed([...columns, ...random.gridPoint(1), 1]);
    };
    repeat(10, () => expectBruteForce(gridSoup(random), gridPose(), gridSoup(random), gridPose()));
  });

  it('for flat sheets in one plane, or an ulp apart', () => {
    const random = seeded(10);
    const sheet = (height) => patch(5, 5, (column, row) => [column / 5, row / 5, height]);
    expect(expectBruteForce(sheet(1), UNMOVED, sheet(nudge(1, 1)), UNMOVED)).toEqual([]);
    repeat(6, (i) => {
      const at = i === 0 ? UNMOVED : randomPose(random);
      const spin = compose({ rotation: [0, 0, random.between(-0.3, 0.3), 1] });
      return expectBruteForce(sheet(1), at, sheet(1), posed(multiply(at.matrix, spin)));
    });
  });

  it.each([1e-3, 1e-6, 1e-9, 1e-12])('for a mesh %s times the size of the other', (ratio) => {
    const random = seeded(11);
    const large = torus();
    repeat(6, (i) => {
      const at = randomPose(random, { kind: POSE_KINDS[i] });
      const [p, q, r] = random.pick(trianglesOf(bake(large, at.matrix)));
      const position = random.pick([p, times(add(p, q), 1 / 2), times(add(add(p, q), r), 1 / 3)]);
      const rotation = random.quaternion();
      const [small, scale] = i % 2 ? [sphere({ radius: ratio }), 1] : [sphere(), ratio];
      return expectBruteForce(large, at, small, posed(compose({ position, rotation, scale })));
    });
  });

  it('for poses that nearly flatten or greatly stretch a mesh', () => {
    const random = seeded(12);
    const ball = sphere({ segments: 2 });
    repeat(12, (i) => {
      const scale = random.shuffled([1, 1, [1e-3, 1e-6, 1e-9, 1e3, 1e6, -1e-4][i % 6]]);
      const matrix = compose({ position: random.point(0.5), rotation: random.quaternion(), scale });
      return expectBruteForce(ball, posed(matrix), torus(), randomPose(random, { reach: 0.5 }));
    });
  });

  it('for flush boxes under poses that are almost rotations', () => {
    const random = seeded(17);
    repeat(24, (i) => {
      const scale = add([1, 1, 1], random.point([1e-7, 1e-6, 1e-5][i % 3]));
      const turn = () => compose({ rotation: random.quaternion() });
      const matrix = multiply(turn(), multiply(compose({ scale }), turn()));
      const neighbour = box({ centre: [1, random.pick([0, 1]), random.pick([0, 1])], segments: 2 });
      return expectBruteForce(
        box({ segments: 2 }),
        posed(matrix),
        bake(neighbour, matrix),
        UNMOVED,
      );
    });
  });

  it('for a mesh with fine detail and a far outlier', () => {
    const random = seeded(13);
    repeat(4, (i) => {
      const outlier = box({ centre: times(random.direction(), [1e4, 1e8, 1e15, 1e30][i]) });
      const mesh = merge(sphere({ segments: 3 }), outlier);
      return expectBruteForce(mesh, randomPose(random), torus(), randomPose(random));
    });
  });

  it('for triangles that halve in size, which make a deep tree', () => {
    const shard = (i) => pointsOf([1, 0, 0, 2, 1, 0, 2, 0, 1]).map((p) => times(p, 2 ** -i));
    const mesh = fromTriangles(Array.from({ length: 400 }, (_, i) => shard(i - 100)));
    repeat(1, () => expectBruteForce(mesh, UNMOVED, mesh, UNMOVED));
  });

  it('for many copies of one triangle or one point', () => {
    const copies = (flat) => fromTriangles(Array(50).fill(pointsOf(flat)));
    const triangles = copies([0, 0, 0, 4, 0, 0, 0, 4, 0]);
    const points = copies([1, 1, 0, 1, 1, 0, 1, 1, 0]);
    expect(expectBruteForce(triangles, UNMOVED, points, UNMOVED)).toHaveLength(2500);
    expect(expectBruteForce(points, UNMOVED, points, UNMOVED)).toHaveLength(2500);
  });

  it('where the rounding of world vertices decides', () => {
    const random = seeded(14);
    const ball = sphere({ segments: 2 });
    repeat(10, (i) => {
      // An ulp of these positions runs from 1/1000 of the radius to twice it.
      const centre = times(random.direction(), 10 ** (12 + (i % 5)));
      const near = (offset) =>
        posed(compose({ position: add(centre, offset), rotation: random.quaternion() }));
      return expectBruteForce(ball, near([0, 0, 0]), ball, near(times(random.direction(), 1.8)));
    });
  });

  it.each(Object.entries(TRIANGLE_FAMILIES))('for a heap of hard pairs: %s', (_, make) => {
    const random = seeded(15);
    const pairs = Array.from({ length: 20 }, () => make(random));
    const [a, b] = [0, 1].map((side) => fromTriangles(pairs.map((pair) => pair[side])));
    repeat(2, (i) => {
      const at = i ? posed(compose({ rotation: random.quaternion(), scale: 0.5 })) : UNMOVED;
      return expectBruteForce(a, at, b, at);
    });
  });
});
