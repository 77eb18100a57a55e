import { BatchedMesh, BoxGeometry } from 'three';
import { expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { at, crate, everything, pairsOf, track } from './tracking.js';

it('reports the instances of a batch, and keeps their pairs as its buffers are moved', () => {
  const batch = Object.assign(new BatchedMesh(3, 100, 200), { name: 'crate' });
  const [spare, id] = [new BoxGeometry(9), new BoxGeometry()].map((one) => batch.addGeometry(one));
  for (const x of [0, 3]) batch.setMatrixAt(batch.addInstance(id), at(x));
  const tracker = track(batch, crate('probe', 3.5));
  expect(pairsOf(tracker)).toEqual(['crate1-probe']);
  expect(tracker.colliderOf(batch, 0).shape).toBe(tracker.colliderOf(batch, 1).shape);

  batch.deleteGeometry(spare).optimize();
  batch.setGeometrySize(70_000, 70_000);
  batch.setInstanceCount(50);
  expect(tracker.update()).toMatchObject({ began: [], ended: [], colliding: { length: 1 } });

  const old = tracker.colliderOf(batch, 1);
  batch.deleteInstance(1).setMatrixAt(batch.addInstance(id), at(3));
  expect(tracker.update().ended[0].a).toBe(old);
  batch.dispose();
  expect(pairsOf(tracker)).toEqual([]);
});

it.each([true, false])('follows random edits of a batch (indexed: %s)', (isIndexed) => {
  const random = seeded(5);
  const batch = new BatchedMesh(8, 20_000, 30_000).translateY(2);
  const tracker = track(batch);
  // Each instance has a place of its own along x, and each geometry a height.
  const [heights, instances] = [new Map(), new Map()];
  function boxOf(height) {
    const box = new BoxGeometry(1, height, 1, random.integer(1, 2));
    return isIndexed ? box : box.toNonIndexed();
  }
  const withGeometry = (edit) => () => heights.size && edit(random.pick([...heights.keys()]));
  const withInstance = (edit) => () => instances.size && edit(random.pick([...instances.keys()]));
  const addInstance = withGeometry((geometry) => {
    if (instances.size === batch.maxInstanceCount) batch.setInstanceCount(2 * instances.size);
    const id = batch.addInstance(geometry);
    batch.setMatrixAt(id, at(3 * id));
    instances.set(id, { geometry, visible: true });
  });
  function addGeometry() {
    const height = random.integer(1, 99);
    heights.set(batch.addGeometry(boxOf(height), 70, 70), height);
  }
  const edits = [
    ...[addGeometry, addGeometry, addInstance, addInstance, addInstance],
    () => batch.optimize(),
    () => heights.size && batch.setGeometrySize(random.integer(20_000, 21_000), 30_000),
    withGeometry((id) =>
      batch.setGeometryAt(id, boxOf(heights.set(id, random.integer(1, 99)).get(id))),
    ),
    withGeometry((id) => {
      batch.deleteGeometry(id);
      heights.delete(id);
      for (const [key, { geometry }] of instances) if (geometry === id) instances.delete(key);
    }),
    withInstance((id) => instances.delete(id) && batch.deleteInstance(id)),
    withInstance((id) =>
      batch.setVisibleAt(id, (instances.get(id).visible = !batch.getVisibleAt(id))),
    ),
    withInstance((id) =>
      batch.setGeometryIdAt(id, (instances.get(id).geometry = random.pick([...heights.keys()]))),
    ),
  ];
  for (let round = 0; round < 150; round++) {
    for (let i = random.integer(1, 3); i > 0; i--) random.pick(edits)();
    tracker.sync();
    const shown = [...instances].filter(([, { visible }]) => visible);
    expect(everything(tracker)).toHaveLength(shown.length);
    for (const [id, { geometry }] of shown) {
      const hit = tracker.world.castRay({ origin: [3 * id, 99, 0.1], direction: [0, -1, 0] });
      expect(hit.collider.data.instanceId).toBe(id);
      expect(hit.point.y).toBeCloseTo(2 + heights.get(geometry) / 2, 9);
    }
  }
});
