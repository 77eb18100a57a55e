import { describe, expect, test, vi } from 'vitest';
import { kernel } from '../../../dist/runtime/kernel.js';
import { BoxTree } from '../../../dist/world/finders/box-tree.js';
import { BvhFinder } from '../../../dist/world/finders/bvh.js';
import { boxesOverlap, IndexSet, PairList } from '../../../dist/world/finders/pair-finder.js';
import { seeded } from '../../support/random.js';

const EMPTY = [1, 1, 1, 0, 0, 0];
const ALL = [-Infinity, -Infinity, -Infinity, Infinity, Infinity, Infinity];

const three = (make) => [make(), make(), make()];
const boxAt = (low, size) => [...low, ...low.map((x) => x + size())];

/** Each makes one box. */
const STYLES = {
  scattered: (random) =>
    boxAt(
      three(() => 20 * random()),
      () => 2 * random(),
    ),
  'touching on a lattice': (random) =>
    boxAt(
      three(() => Math.floor(12 * random())),
      () => 1,
    ),
  'apart by less than float32 shows': (random) =>
    boxAt(
      three(() => Math.floor(9 * random()) + 1e-12 * random()),
      () => 1,
    ),
  'in two distant crowds': (random) => {
    const offset = random() < 0.5 ? 5e6 : -5e6;
    return boxAt(
      three(() => offset + random()),
      () => 0.1 * random(),
    );
  },
  'points at a few spots': (random) =>
    boxAt(
      three(() => Math.floor(3 * random())),
      () => 0,
    ),
  'of every scale': (random) => {
    const scale = 10 ** (600 * random() - 300);
    return boxAt(
      three(() => scale * (random() - 0.5)),
      () => 0.2 * scale * random(),
    );
  },
  'infinite, empty and barely empty': (random) => {
    const box = STYLES.scattered(random);
    const [roll, axis] = [random(), Math.floor(3 * random())];
    if (roll < 0.01) return ALL;
    if (roll < 0.1) return EMPTY;
    if (roll < 0.2) box[axis] = -Infinity;
    else if (roll < 0.3) box[axis + 3] = Infinity;
    else if (roll < 0.4) box[axis + 3] = box[axis] - 1e-13;
    return box;
  },
};

/** Yields the boxes and those that moved, through drifts, teleports, growth and shrinking. */
function* frames(style, random, frameCount) {
  const boxes = { values: new Float64Array(6 * 500), count: 0 };
  for (let frame = 0; frame < frameCount; frame++) {
    const moved = new IndexSet();
    const put = (index, box) => (boxes.values.set(box, 6 * index), moved.add(index));
    const roll = random();
    if (roll < 0.02) boxes.count = Math.floor(boxes.count * random() ** 3);
    const added = frame % 100 === 3 ? 200 : Math.floor(3 * random());
    for (let i = 0; i < added && boxes.count < 500; i++) put(boxes.count++, style(random));
    const changes = Math.floor(boxes.count * (roll > 0.95 ? random() : 0.1 * random()));
    for (let i = 0; i < changes; i++) {
      const index = Math.floor(boxes.count * random());
      const drifted = boxes.values.slice(6 * index, 6 * index + 6).map((x) => x + 0.25);
      put(index, random() < 0.5 ? drifted : style(random));
    }
    yield [boxes, roll < 0.05 ? null : moved];
  }
}

function pairsOf(finder, boxes, moved) {
  const out = new PairList();
  finder.findPairs(boxes, moved, out);
  const key = (_, k) => out.items[2 * k] * boxes.count + out.items[2 * k + 1];
  return Float64Array.from({ length: out.count }, key).sort().join();
}

function expectedPairs({ values, count }, moved) {
  const keys = [];
  for (let i = 0; i < count; i++) {
    for (let j = i + 1; j < count; j++) {
      if (moved && !moved.has(i) && !moved.has(j)) continue;
      if (boxesOverlap(values, i, j)) keys.push(i * count + j);
    }
  }
  return keys.join();
}

const isEmpty = (box) => box[0] > box[3] || box[1] > box[4] || box[2] > box[5];

function entryTime(box, displacement, other) {
  let [entry, exit] = [0, Infinity];
  for (let k = 0; k < 3; k++) {
    const shifts = [other[k] - box[k + 3], other[k + 3] - box[k]];
    if (displacement[k] === 0) {
      if (shifts[0] > 0 || shifts[1] < 0) return NaN;
    } else {
      entry = Math.max(entry, Math.min(...shifts.map((shift) => shift / displacement[k])));
      exit = Math.min(exit, Math.max(...shifts.map((shift) => shift / displacement[k])));
    }
  }
  return entry <= exit && entry < Infinity ? entry : NaN;
}

const distance = (box, other) =>
  Math.hypot(...[0, 1, 2].map((k) => Math.max(0, other[k] - box[k + 3], box[k] - other[k + 3])));

function row(count) {
  const values = new Float64Array(6 * count);
  for (let i = 0; i < count; i++) values.set([2 * i, 0, 0, 2 * i + 1, 1, 1], 6 * i);
  return { values, count };
}

describe.each(Object.entries(STYLES))('boxes %s', (_, style) => {
  test('have the pairs that brute force finds', () => {
    const finder = new BvhFinder();
    for (const [boxes, moved] of frames(style, seeded(1).unit, 200)) {
      expect(pairsOf(finder, boxes, moved)).toBe(expectedPairs(boxes, moved));
    }
    finder.dispose();
  });

  test('are visited once whenever they are in reach', () => {
    const random = seeded(2).unit;
    const tree = new BoxTree();
    for (const [boxes, moved] of frames(style, random, 100)) {
      tree.sync(boxes, moved);
      const box = style(random);
      const displacement = three(() => [0, -0, 1, random() - 0.5][Math.floor(4 * random())]);
      const limit = [0, 3, Infinity][Math.floor(3 * random())];
      const [along, near] = [[], []];
      tree.visitAlong(box, displacement, limit, (index) => (along.push(index), limit));
      tree.visitNear(box, limit, (index) => (near.push(index), limit));
      expect([new Set(along).size, new Set(near).size]).toEqual([along.length, near.length]);
      const wrong = Array.from({ length: boxes.count }, (_, i) => i).filter((i) => {
        const other = boxes.values.subarray(6 * i, 6 * i + 6);
        if (isEmpty(box) || isEmpty(other)) return along.includes(i) || near.includes(i);
        if (entryTime(box, displacement, other) <= limit && !along.includes(i)) return true;
        return distance(box, other) <= limit && !near.includes(i);
      });
      expect(wrong).toEqual([]);
    }
    tree.dispose();
  });
});

test('visits go nearest first, obey the new limit, and may be nested', () => {
  const tree = new BoxTree();
  tree.sync(row(1000), null);
  const point = [1000.75, 0.5, 0.5, 1000.75, 0.5, 0.5];
  const [along, near] = [[], []];
  tree.visitAlong(point, [-2, 0, 0], Infinity, (index) => {
    tree.visitNear(point, 3, (inner) => (near.push(inner), near.length % 3 === 0 ? -1 : 3));
    along.push(index);
    return 1.9;
  });
  expect(along).toEqual([500, 499, 498]);
  expect(near).toEqual([500, 501, 499, 500, 501, 499, 500, 501, 499]);
});

test('a visit survives the memory growing, and ends if the tree is disposed of', () => {
  const tree = new BoxTree();
  tree.sync(row(100), null);
  const seen = [];
  tree.visitNear([0, 0, 0, 0, 0, 0], Infinity, (index) => {
    if (index === 1) kernel().free(kernel().allocate(kernel().f64.byteLength));
    if (index === 3) tree.dispose();
    seen.push(index);
    return Infinity;
  });
  expect(seen).toEqual([0, 1, 2, 3]);
});

test('lists a million pairs of boxes at one spot', () => {
  const out = new PairList();
  new BvhFinder().findPairs({ values: new Float64Array(6 * 1500), count: 1500 }, null, out);
  expect(out.count).toBe((1500 * 1499) / 2);
});

test('catches up after running out of memory, and frees all that it took', () => {
  const [allocate, free] = [vi.spyOn(kernel(), 'allocate'), vi.spyOn(kernel(), 'free')];
  const finder = new BvhFinder();
  const boxes = row(1000);
  pairsOf(finder, { ...boxes, count: 100 }, null);
  boxes.values.set(ALL, 6 * 7);
  allocate.mockImplementationOnce(() => kernel().allocate(2 ** 32));
  expect(() => pairsOf(finder, boxes, null)).toThrow(/Could not find/);

  const moved = new IndexSet();
  moved.add(3);
  expect(pairsOf(finder, { ...boxes, count: 100 }, moved)).toBe('307');
  const full = { reserve: () => kernel().allocate(2 ** 32) };
  expect(() => finder.findPairs({ ...boxes, count: 100 }, moved, full)).toThrow(/Could not find/);
  expect(pairsOf(finder, boxes, null)).toBe(expectedPairs(boxes, null));

  finder.visitNear(ALL, 0, () => -1);
  finder.dispose();
  const taken = allocate.mock.results.filter(({ type }) => type === 'return');
  expect(free.mock.calls.map(([block]) => block)).toEqual(taken.map(({ value }) => value));
  vi.restoreAllMocks();
});
