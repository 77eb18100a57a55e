import { describe, expect, it } from 'vitest';
import { Scene } from 'three';
import { BroadPhase, containsPoint, sphere, World } from 'solidhit';
import { Simulation } from 'solidhit/dynamics';
import { trackObjects } from 'solidhit/three';
import { WorkerPool } from 'solidhit/workers';

describe('Symbol.dispose', () => {
  it.for([
    ['a shape', () => sphere({ radius: 1 }), (shape) => containsPoint(shape, null, [0, 0, 0])],
    ['a world', () => new World(), (world) => world.update()],
    ['a broad phase', () => new BroadPhase(), (phase) => phase.findPairs(new Float64Array(6))],
    ['a simulation', () => new Simulation(), (simulation) => simulation.step(0.01)],
    ['a tracker', () => trackObjects(new Scene()), (tracker) => tracker.sync()],
    ['a pool', () => new WorkerPool(), (pool) => pool.buildMeshes([])],
  ])('disposes of %s, and may be called again', async ([, create, use]) => {
    const resource = create();
    await use(resource);
    resource[Symbol.dispose]();
    resource[Symbol.dispose]();
    await expect(async () => use(resource)).rejects.toMatchObject({ code: 'DISPOSED' });
  });
});
