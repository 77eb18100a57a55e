// The caller's code also runs between the slices of the two long tasks, as `onProgress`.
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { findClashes } from '../../src/clash/index.ts';
import { decompose } from '../../src/decompose/index.ts';
import { convexHull, penetration, triangleMesh } from '../../src/index.ts';
import { detachViews, guardMemory } from '../support/guarded-memory.js';
import * as meshes from '../support/meshes.js';
import { at } from './stage.js';

const STEP = meshes.merge(meshes.box({ size: 2 }), meshes.box({ centre: [1.25, 0, 0] }));

const TASKS = {
  async decompose(mesh, onProgress) {
    const { shape, ...rest } = await decompose(mesh, { maxPieces: 2, onProgress });
    shape.dispose();
    return rest;
  },
  findClashes: (shape, onProgress) =>
    findClashes([{ shape }, { mesh: meshes.box(), pose: at(-1) }, { shape, pose: at(1, 1) }], {
      onProgress,
    }),
};

let guard;
beforeEach(() => void (guard = guardMemory()));
afterEach(() => expect(guard.release()).toEqual([]));

describe.each(Object.entries(TASKS))('%s', (name, task) => {
  async function run(meddle) {
    const mesh = triangleMesh(STEP);
    try {
      return await task(mesh, () => meddle(mesh));
    } finally {
      mesh.dispose();
    }
  }

  it('is right though its callback runs queries, and memory grows', async () => {
    const busy = await run((mesh) => {
      const hull = convexHull({ points: STEP.positions });
      penetration(mesh, at(9), hull, at(9.5));
      hull.dispose();
      detachViews();
    });
    expect(busy).toEqual(await run(() => {}));
  });

  it('passes on what its callback throws, at any call', async () => {
    let total = 0;
    await run(() => total++);
    expect(total).toBeGreaterThan(1);
    for (const moment of [0, total >> 1, total - 1]) {
      let calls = 0;
      const failing = () => {
        if (calls++ === moment) throw new Error('from the callback');
      };
      await expect(run(failing)).rejects.toThrow('from the callback');
    }
  });

  it('does not use a shape that its callback disposes of', async () => {
    const outcome = await run((mesh) => mesh.dispose()).catch((error) => error.code);
    expect(outcome).toEqual(name === 'decompose' ? await run(() => {}) : 'DISPOSED');
  });
});
