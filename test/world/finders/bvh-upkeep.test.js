// A tree that has lived through something must cost little more to search than a new one.
import { expect, test } from 'vitest';
import { IndexSet, PairList } from '../../../dist/world/finders/pair-finder.js';
import { buildAblations } from '../../../scripts/kernel/ablations.js';

const { BvhFinder, overlapSteps } = await buildAblations({ optimise: false });

const COUNT = 4000;
const SIDE = 50;

class Crowd {
  values = new Float64Array(6 * COUNT);
  count = COUNT;
  finder = new BvhFinder();
  #seed = 1;

  random = () => (this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;

  /** Puts the first boxes at random in a cube. */
  scatter(count, { side = SIDE, offset = 0, edge = 1 } = {}) {
    for (let at = 0; at < 6 * count; at += 6) {
      for (let k = at; k < at + 3; k++) {
        this.values[k] = offset + side * this.random();
        this.values[k + 3] = this.values[k] + edge;
      }
    }
    return this;
  }

  steps(moved = null) {
    const out = new PairList();
    this.finder.findPairs(this, moved, out);
    return overlapSteps();
  }
}

function range(start, end) {
  const set = new IndexSet();
  for (let i = start; i < end; i++) set.add(i);
  return set;
}

const usualSteps = () => new Crowd().scatter(COUNT).steps();

test('the work grows in step with the boxes', () => {
  const few = new Crowd().scatter(COUNT / 8, { side: SIDE / 2 });
  few.count = COUNT / 8;
  expect(few.steps()).toBeGreaterThan(few.count / 4);
  expect(usualSteps()).toBeLessThan(1.5 * 8 * few.steps());
});

test.each([
  ['all teleport', {}, {}],
  ['all gather from afar', { side: 1e5 }, {}],
  ['all go 5,000 km away and shrink', {}, { offset: 5e6, side: SIDE / 100, edge: 0.01 }],
])('it is as before when %s', (_, before, after) => {
  const crowd = new Crowd().scatter(COUNT, before);
  crowd.steps();
  expect(crowd.scatter(COUNT, after).steps()).toBeLessThan(1.2 * usualSteps());
});

test('boxes that are infinite along one axis do not hide a teleport', () => {
  const crowd = new Crowd();
  const [first, second] = [0, 1].map(() => {
    crowd.scatter(COUNT, { side: 4 * SIDE });
    for (let i = 0; i < COUNT; i++) crowd.values[6 * i + 4] = Infinity;
    return crowd.steps();
  });
  expect(second).toBeLessThan(1.2 * first);
});

test('a half-space adds little', () => {
  const crowd = new Crowd().scatter(COUNT);
  crowd.values.set([-Infinity, -Infinity, -Infinity, Infinity, 0, Infinity]);
  expect(crowd.steps()).toBeLessThan(1.5 * usualSteps());
});

test('boxes added one at a time, far away, make a good tree', () => {
  const crowd = new Crowd().scatter(COUNT, { offset: 5e6, side: SIDE / 100, edge: 0.01 });
  let steps = 0;
  for (let i = 0; i < COUNT; i++) {
    crowd.count = i + 1;
    steps += crowd.steps(range(i, i + 1));
  }
  expect(steps / COUNT).toBeLessThan(25);
});

test('a few boxes that keep teleporting cost a few steps each', () => {
  const crowd = new Crowd().scatter(COUNT);
  crowd.steps();
  const moved = range(0, 40);
  for (let frame = 0; frame < 300; frame++) {
    expect(crowd.scatter(moved.count).steps(moved) / moved.count).toBeLessThan(40);
  }
});
