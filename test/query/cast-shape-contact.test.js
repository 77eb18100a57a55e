import { describe, expect, it } from 'vitest';
import {
  box,
  capsule,
  castShape,
  compound,
  cone,
  convexHull,
  cylinder,
  halfSpace,
  intersects,
  sphere,
  triangleMesh,
} from '../../src/index.ts';
import * as meshes from '../support/meshes.js';
import { path, turnAbout } from '../support/motions.js';
import { compose, multiply, transformPoint } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { distance, subtract, times, toArray } from '../support/vectors.js';

const cubeMesh = (options) => triangleMesh({ ...meshes.box(), ...options });

// Each reaches 0.5 from its origin along -y and +x.
const RESTING = {
  box: box({ halfExtents: [0.5, 0.5, 0.5] }),
  'box mesh': cubeMesh(),
  'box surface': cubeMesh({ solid: false }),
  hull: convexHull({ points: meshes.box().positions }),
  sphere: sphere({ radius: 0.5 }),
  capsule: compound({
    children: [
      { shape: capsule({ radius: 0.5, halfHeight: 0.25 }), pose: { position: [0, 0.25, 0] } },
    ],
  }),
  cylinder: cylinder({ radius: 0.5, halfHeight: 0.5 }),
  cone: cone({ radius: 0.5, halfHeight: 0.5 }),
};

// Each has its floor at y = 0 and a wall at x = 6.
const floorPatch = meshes.patch(12, 12, (i, j) => [i - 6, 0, j - 6]);
const wallPatch = meshes.patch(3, 12, (i, j) => [6, i, j - 6]);
const tile = box({ halfExtents: [1, 1, 6] });
const slabMesh = meshes.box({ size: [12, 1, 12], centre: [0, -0.5, 0], segments: 6 });
const ROOMS = {
  surface: triangleMesh(meshes.merge(floorPatch, wallPatch)),
  solids: triangleMesh(meshes.merge(slabMesh, meshes.box({ size: 12, centre: [12, 0, 0] }))),
  tiles: compound({
    children: [-5, -3, -1, 1, 3, 5, 7].map((x) => ({
      shape: tile,
      pose: { position: [x, x === 7 ? 0.5 : -1, 0] },
    })),
  }),
  'half-spaces': compound({
    children: [
      { shape: halfSpace() },
      { shape: halfSpace(), pose: { position: [6, 0, 0], rotation: [0, 0, 1, 1] } },
    ],
  }),
};

const random = seeded(6);
const FRAMES = [
  compose(),
  ...Array.from({ length: 4 }, () =>
    compose({ position: random.point(9), rotation: random.quaternion() }),
  ),
  compose({ position: [5e6, 100, -2e6], rotation: random.quaternion() }),
  compose({ rotation: random.quaternion(), scale: 1e-6 }),
  compose({ rotation: random.quaternion(), scale: [1, 1, -1] }),
];

/** Casts in each frame and both orders. `check` gets the time and the normal out of the room. */
function castIn(room, shape, parts, check, options) {
  const { at } = path(parts);
  for (const frame of FRAMES) {
    const motion = { from: multiply(frame, at(0)), to: multiply(frame, at(1)) };
    const linear = [...frame.slice(0, 12), 0, 0, 0, 1];
    const scale = Math.hypot(...frame.slice(0, 3));
    const expectNormal = (hit, sign) => (local) => {
      const expected = times(transformPoint(linear, local), sign / scale);
      expect(distance(toArray(hit.normal), expected)).toBeLessThan(1e-6);
    };
    const hit = castShape(room, { from: frame }, shape, motion, options);
    check(hit, expectNormal(hit, 1));
    const swapped = castShape(shape, motion, room, { from: frame }, options);
    check(swapped, expectNormal(swapped, -1));
  }
}

const misses = (hit) => expect(hit).toBeNull();
const hitsAt =
  (time, normal, digits = 6) =>
  (hit, expectNormal) => {
    if (time === 0) expect(hit?.time).toBe(0);
    else expect(hit?.time).toBeCloseTo(time, digits);
    expectNormal(normal);
  };

const START = [-3.5, 0.5, 0.5];

describe.each(Object.entries(ROOMS))('resting exactly on a floor of %s', (_, room) => {
  describe.each(Object.entries(RESTING))('a %s', (_, shape) => {
    it('stays, slides, spins and lifts without a hit', () => {
      castIn(room, shape, { from: START }, misses);
      castIn(room, shape, { from: START, to: [4, 0.5, 0.5] }, misses);
      castIn(room, shape, { from: START, to: [3.1, 0.5, -4.3] }, misses);
      castIn(room, shape, { from: START, angle: 3 }, misses);
      castIn(room, shape, { from: START, to: [3.1, 0.5, 2], angle: -2 }, misses);
      castIn(room, shape, { from: START, to: [0, 0.501, 0] }, misses);
      castIn(room, shape, { from: START, to: [0, 3, 0], axis: [1, 0, 1], angle: 1 }, misses);
    });

    it('hits at once when it presses in', () => {
      castIn(room, shape, { from: START, to: [-3.5, -9, 0.5] }, hitsAt(0, [0, 1, 0]));
      castIn(room, shape, { from: START, to: [3, 0.49, 0] }, hitsAt(0, [0, 1, 0]));
    });

    it('hits the wall further on', () => {
      castIn(room, shape, { from: START, to: [8.5, 0.5, 1.7] }, hitsAt(0.75, [-1, 0, 0]));
    });

    it('slides on from where a fall ended', () => {
      for (const frame of FRAMES) {
        const inFrame = (position) => multiply(frame, compose({ position }));
        const cast = (from, to) =>
          castShape(room, { from: frame }, shape, { from: inFrame(from), to: inFrame(to) });
        const y = 2 - 4 * cast([-3, 2, 1], [-3, -2, 1]).time;
        expect(intersects(room, frame, shape, inFrame([-3, y, 1]))).toBe(false);
        expect(cast([-3, y, 1], [4, y, -2.2])).toBeNull();
        expect(cast([-3, y, 1], [-3, 0, 1]).time).toBe(0);
        const x = -3 + 17 * cast([-3, y, 1], [14, y, 1]).time;
        expect(x).toBeCloseTo(5.5, 5);
        expect(intersects(room, frame, shape, inFrame([x, y, 1]))).toBe(false);
        expect(cast([x, y, 1], [x, y, -4])).toBeNull();
      }
    });

    it('backs out of a slight overlap, or slides in it, but goes no deeper', () => {
      for (const sunk of [0.49, 0.499999]) {
        const from = [-3.3, sunk, 0.4];
        castIn(room, shape, { from, to: [-3.3, 2, 0.4] }, misses);
        castIn(room, shape, { from, to: [2, sunk, 0.4] }, misses);
        castIn(room, shape, { from, to: [-3.3, 0, 0.4] }, hitsAt(0, [0, 1, 0]));
        castIn(room, shape, { from, to: [14.3, sunk, 0.4] }, hitsAt(0.5, [-1, 0, 0]));
      }
    });
  });

  it('lets round shapes roll', () => {
    const roll = { from: START, to: [-2, 0.5, 0.5], axis: [0, 0, 1], angle: -3 };
    const onItsSide = { ...roll, rotation: [1, 0, 0, 1] };
    castIn(room, RESTING.sphere, { ...roll, axis: [1, 2, 3] }, misses);
    castIn(room, RESTING.cylinder, onItsSide, misses);
    castIn(room, capsule({ radius: 0.5, halfHeight: 1 }), onItsSide, misses);
    castIn(room, RESTING.box, roll, (hit) => expect(hit.time).toBe(0));
  });

  it('lets shapes grow as they rise', () => {
    const growth = { from: START, to: [0, 1, 0], angle: 1 };
    for (const shape of [RESTING.box, RESTING.sphere, RESTING.cylinder]) {
      castIn(room, shape, { ...growth, endScale: [2, 2, 2] }, misses);
      castIn(room, shape, { ...growth, endScale: [2, 2.1, 2] }, hitsAt(0, [0, 1, 0]));
    }
    castIn(room, RESTING.box, { ...growth, endScale: [0.5, 2, 3] }, misses);
  });

  it('lets a box pivot on its edge until its face lands', () => {
    const hinged = compound({
      children: [{ shape: RESTING.box, pose: { position: [0.5, 0.5, 0] } }],
    });
    const fall = { rotation: turnAbout([0, 0, 1], 1), axis: [0, 0, 1] };
    castIn(room, hinged, { ...fall, angle: -0.9 }, misses);
    castIn(room, hinged, { ...fall, angle: -2 }, hitsAt(0.5, [0, 1, 0], 5));
  });
});

describe('contact', () => {
  it.each([true, undefined])('stops equal box meshes face to face (solid: %s)', (solid) => {
    const cube = cubeMesh({ solid });
    castIn(cube, cube, { from: [0, 1, 0], to: [0, -5, 0] }, hitsAt(0, [0, 1, 0]));
    castIn(cube, cube, { from: [0, 1, 0], to: [3, 1, 0] }, misses);
  });

  it('stops a sliding point, or a box mesh, at a surface that it would not overlap', () => {
    const point = sphere({ radius: 0 });
    castIn(ROOMS.surface, point, { from: [0, 0, 0.3], to: [5, 0, 2] }, misses);
    castIn(ROOMS.surface, point, { from: [0, 0, 0.3], to: [12, 1, 0.4] }, hitsAt(0.5, [-1, 0, 0]));
    const crate = meshes.box({ centre: [3, 0.5, 0] });
    const room = triangleMesh(meshes.merge(floorPatch, crate));
    const slide = { from: [0, 0.5, 0], to: [8, 0.5, 0] };
    castIn(room, RESTING['box surface'], slide, hitsAt(0.25, [-1, 0, 0]));
  });

  it('slides and spins dense faces on each other, as far as a ridge', () => {
    const block = meshes.box({ segments: 10 });
    const ridge = meshes.box({ size: [0.2, 0.002, 1], centre: [0.9, 0.501, 0] });
    const [dense, ridged] = [block, meshes.merge(block, ridge)].map((mesh) => triangleMesh(mesh));
    const cast = (base, parts) =>
      castShape(base, { from: null }, dense, path({ from: [0, 1, 0], ...parts }).motion);
    expect(cast(dense, { to: [0.6, 1, 0.1], angle: 2 })).toBeNull();
    expect(cast(ridged, { to: [0.6, 1, 0.1] }).time).toBeCloseTo(0.5, 9);
  });

  it('lets a box ride a floor that tilts with it, or turns beneath it', () => {
    const rider = compound({ children: [{ shape: RESTING.box, pose: { position: START } }] });
    const together = path({ to: [3, 4, 5], axis: [1, 2, 3], angle: 2.5 }).motion;
    for (const room of Object.values(ROOMS)) {
      expect(castShape(room, together, rider, together)).toBeNull();
      expect(castShape(room, path({ angle: 3 }).motion, rider, { from: null })).toBeNull();
    }
  });

  it('lets a ball orbit a post that it touches', () => {
    const moon = compound({ children: [{ shape: RESTING.sphere, pose: { position: [1, 0, 0] } }] });
    for (const post of [RESTING.sphere, RESTING.cylinder]) castIn(post, moon, { angle: 3 }, misses);
  });

  it('lets two wheels or balls spin against each other', () => {
    for (const wheel of [RESTING.sphere, RESTING.cylinder, RESTING.capsule]) {
      const cast = (to) =>
        castShape(
          wheel,
          path({ angle: 3 }).motion,
          wheel,
          path({ from: [1, 0, 0], to, angle: -2 }).motion,
        );
      expect(cast([1, 0, 0])).toBeNull();
      expect(cast([0.99, 0, 0]).time).toBe(0);
    }
  });

  it('follows two pieces that rub as they turn, and stops them if they press', () => {
    const crank = compound({
      children: [{ shape: RESTING.sphere, pose: { position: [1, 0, 0] } }],
    });
    const cast = (z, end = z) =>
      castShape(
        crank,
        path({ angle: 2 }).motion,
        crank,
        path({ from: [0, 0, z], to: [0, 0, end], angle: 2 }).motion,
      );
    for (const gap of [0, 1e-12, 1e-10, 1e-8, 1e-6]) expect(cast(1 + gap)).toBeNull();
    expect(cast(1, 0.9999).time).toBe(0);
    expect(cast(1.0001, 0.9999).time).toBeCloseTo(0.5, 2);
  });

  it('slides through a slot that fits exactly', () => {
    const roof = meshes.patch(5, 5, (i, j) => [2 * i - 5, 1, 2 * j - 5]);
    const slot = triangleMesh(meshes.merge(floorPatch, roof));
    for (const shape of [RESTING.box, RESTING['box mesh'], RESTING.sphere]) {
      castIn(slot, shape, { from: START, to: [9, 0.5, 2], angle: 1 }, misses);
    }
  });

  it('treats a gap within a given tolerance as contact', () => {
    const hovering = { from: [0, 0.5005, 0], to: [3, 0.5005, 1] };
    const options = { tolerance: 1e-3 };
    castIn(ROOMS.surface, RESTING.box, hovering, misses, options);
    const sinking = { ...hovering, to: [3, 0, 1] };
    const hit = castShape(
      ROOMS.surface,
      { from: null },
      RESTING.box,
      path(sinking).motion,
      options,
    );
    expect(hit.time).toBe(0);
  });

  it('hits at time 0 when buried, however it moves', () => {
    const large = triangleMesh(meshes.box({ size: 8 }));
    for (const holder of [large, box({ halfExtents: [4, 4, 4] }), halfSpace()]) {
      for (const shape of Object.values(RESTING)) {
        for (const from of [
          [0, -2, 0],
          [0.2, -3.5, 0.1],
        ]) {
          const hit = castShape(
            holder,
            { from: null },
            shape,
            path({ from, to: [0, 9, 0] }).motion,
          );
          expect(hit.time).toBe(0);
          expect(Math.hypot(...subtract(toArray(hit.point), from))).toBeLessThan(1);
        }
      }
    }
  });
});

it("a point stops short of a cone's side, and can back away", () => {
  const [spike, point] = [cone({ radius: 0.5, halfHeight: 0.5 }), sphere({ radius: 0 })];
  const random = seeded(3);
  const some = (count, reach) => Array.from({ length: count }, () => random.between(-reach, reach));
  for (let round = 0; round < 400; round++) {
    const pose = { rotation: some(4, 1), scale: round % 2 ? 1 : [-1, 1.5, 0.8] };
    const [from, to] = [[...some(2, 4), 4], some(3, 0.1)];
    const at = (time) => ({ position: from.map((x, axis) => x + time * (to[axis] - x)) });
    const cast = (start, end) =>
      castShape(spike, { from: pose }, point, { from: at(start), to: at(end) });
    const { time } = cast(0, 1);
    expect(intersects(spike, pose, point, at(time))).toBe(false);
    expect(cast(time, 0)).toBeNull();
  }
});
