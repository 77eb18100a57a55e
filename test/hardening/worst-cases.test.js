// Work is judged by depths and counts, which are the same on every machine.
import { describe, expect, it } from 'vitest';
import * as solidhit from '../../src/index.ts';
import { buildAblations } from '../../scripts/kernel/ablations.js';
import * as volumes from '../../src/volumes/index.ts';
import { parse } from '../shapes/serial/files.js';
import { HIERARCHIES, sortedPairs } from '../support/checks.js';
import { box } from '../support/meshes.js';
import { seeded } from '../support/random.js';
import { WORST_BOXES, WORST_CLOUDS, WORST_MESHES } from '../support/worst-cases.js';

const { BroadPhase, compound, containsPoint, convexHull, distance, triangleMesh } = solidhit;

const NODE_STEP = 5;

/** A builder passes over each triangle a few times for each level above it. */
function depthsOf(steps) {
  const lanesLeft = [];
  let [deepest, sum, triangles] = [0, 0, 0];
  for (const step of steps) {
    if (lanesLeft.length > 0) lanesLeft[lanesLeft.length - 1]--;
    if (step === NODE_STEP) lanesLeft.push(4);
    else [sum, triangles] = [sum + step * lanesLeft.length, triangles + step];
    deepest = Math.max(deepest, lanesLeft.length);
    while (lanesLeft.at(-1) === 0) lanesLeft.pop();
  }
  return { deepest, mean: sum / triangles };
}

describe('the worst meshes', () => {
  const COUNT = 2000;
  const probe = triangleMesh(box({ size: 0.6, centre: [0.31, 0.05, 0.32] }));
  const pairsOf = (mesh, hierarchy) =>
    sortedPairs(solidhit.trianglePairs(mesh, null, probe, null, { hierarchy })).join();

  it.for(Object.keys(WORST_MESHES))('%s: shallow trees that agree, saved and refitted', (name) => {
    const positions = WORST_MESHES[name](COUNT);
    const mesh = triangleMesh({ positions, solid: true });
    const found = HIERARCHIES.map((hierarchy) => pairsOf(mesh, hierarchy));
    const bytes = solidhit.serialize(mesh);
    const [, ...trees] = parse(bytes);
    expect(trees).toHaveLength(HIERARCHIES.length);
    for (const { tag, steps } of trees) {
      const { deepest, mean } = depthsOf(steps);
      expect(deepest, tag).toBeLessThanOrEqual(48);
      expect(mean, tag).toBeLessThan(2 * Math.log2(COUNT));
    }

    const copy = solidhit.deserialize(bytes);
    copy.setPositions(positions);
    found.push(...HIERARCHIES.map((hierarchy) => pairsOf(copy, hierarchy)));
    expect(new Set(found).size).toBe(1);
    const corner = positions.subarray(-3);
    expect(containsPoint(copy, null, corner)).toBe(true);
    for (const shape of [mesh, copy]) shape.dispose();
  });
});

describe('the worst clouds', () => {
  const floor = solidhit.halfSpace();

  it.for(Object.keys(WORST_CLOUDS))('%s: the hull reaches as far as its points', (name) => {
    const points = WORST_CLOUDS[name](name === 'exponential spiral' ? 300 : 1500);
    const hull = convexHull({ points });
    const size = points.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    const random = seeded(5);
    for (let turn = 0; turn < 10; turn++) {
      const rotation = random.quaternion();
      const [x, y, z, w] = rotation;
      const up = [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)];
      let lowest = Infinity;
      for (let i = 0; i < points.length; i += 3) {
        lowest = Math.min(
          lowest,
          up[0] * points[i] + up[1] * points[i + 1] + up[2] * points[i + 2],
        );
      }
      const gap = distance(hull, { rotation }, floor, { position: [0, -4 * size, 0] }).distance;
      expect(gap / size).toBeCloseTo(4 + lowest / size, 9);
    }
    hull.dispose();
  });
});

it('compounds nest to any depth, and stop multiplying at the limit', () => {
  const ball = solidhit.sphere({ radius: 1 });
  let chain = compound({ children: [{ shape: ball }] });
  for (let depth = 0; depth < 20_000; depth++) {
    const inner = chain;
    chain = compound({ children: [{ shape: inner, pose: { position: [1, 0, 0] } }] });
    inner.dispose();
  }
  expect(distance(ball, null, chain, null).distance).toBe(20_000 - 2);

  const hundred = compound({ children: Array(100).fill({ shape: ball }) });
  expect(() => compound({ children: Array(1001).fill({ shape: hundred }) })).toThrow(/100000/);
});

describe('the worst boxes', async () => {
  const counting = await buildAblations({ optimise: false });
  const COUNT = 3000;
  const sortedPairsOf = (kind, boxes, library = { BroadPhase }) => {
    const broadPhase = new library.BroadPhase({ kind });
    const pairs = broadPhase.findPairs(boxes);
    broadPhase.dispose();
    return sortedPairs({ pairs, count: pairs.length / 2 });
  };

  it.for(Object.keys(WORST_BOXES))('%s: every kind agrees, and the tree does little', (name) => {
    const boxes = WORST_BOXES[name](COUNT);
    const expected = sortedPairsOf('bvh', boxes);
    sortedPairsOf('bvh', boxes, counting);
    expect(counting.overlapSteps()).toBeLessThan(40 * COUNT);
    for (const kind of ['axis-sort', 'sweep-and-prune', 'grid', 'octree', 'kd-tree', 'bsp-tree']) {
      expect(sortedPairsOf(kind, boxes), kind).toEqual(expected);
    }
  });

  it('a world of two distant clusters follows each move', () => {
    const world = new solidhit.World();
    const ball = solidhit.sphere({ radius: 0.75 });
    const place = (i, y = 0) => ({ position: [(i % 2) * 1e13 + 2 * (i >> 1), y, 0] });
    const colliders = Array.from({ length: 1000 }, (_, i) =>
      world.add({ shape: ball, pose: place(i), data: i }),
    );
    expect(world.update().colliding).toEqual([]);
    for (const [mover, target] of [
      [0, 2],
      [1, 3],
    ])
      colliders[mover].setPose(place(target, 1));
    const began = world.update().began.map(({ a, b }) => [a.data, b.data]);
    expect(began).toEqual([
      [0, 2],
      [1, 3],
    ]);
    world.dispose();
  });
});

it.for([1e-310, 1e-320, 5e-324])('volumes of size %d hold their points when moved', (size) => {
  const random = seeded(1);
  for (let round = 0; round < 10; round++) {
    const points = Array.from({ length: 5 }, () => random.point(3).map((value) => value * size));
    const pose = { rotation: random.quaternion(), scale: random.pick([1, [1, 2, 3], 1e20]) };
    const moved = points.map((point) => volumes.transformVolume(volumes.fitSphere(point), pose));
    for (const fit of [volumes.fitAabb, volumes.fitSphere, volumes.fitObb, volumes.fitDop]) {
      const volume = volumes.transformVolume(fit(points.flat()), pose);
      const outside = moved.filter(({ center }) => !volumes.volumeContainsPoint(volume, center));
      expect(outside, fit.name).toEqual([]);
    }
  }
});
