// As shape-operations.js, for tracked scenes and for drawing worlds and simulations.
import assert from 'node:assert/strict';
import { BatchedMesh, BoxGeometry, Group, LOD, Matrix4, Mesh } from 'three';

/** A world may hold what no query takes, such as a chain of poses that multiply into a bad one. */
const OF_A_SCENE = ['INVALID_POSE', 'LIMIT_EXCEEDED', 'UNSUPPORTED'];

export function threeOperations({ api, random, worlds, simulations }) {
  const drawing = (draw, pool) => () => ({
    // A drawing is a graph with cycles, so only its size is returned.
    call: [
      (subject, options) => {
        const drawn = draw(subject, options);
        drawn.dispose();
        return drawn.children.length;
      },
      pool.take(),
      { boxes: true, contacts: random.integer(0, 1) === 1, length: random.between(0, 2) },
    ],
    mayThrow: OF_A_SCENE,
  });

  /** Two instances, the finest level and a pair of joined meshes, all of which overlap. */
  function countTrackedPairs(options) {
    const geometry = new BoxGeometry(2, 2, 2);
    const batch = new BatchedMesh(2, 24, 36);
    batch.addGeometry(geometry);
    for (let i = 0; i < 2; i++)
      batch.setMatrixAt(batch.addInstance(0), new Matrix4().setPosition(...random.point(0.9)));
    const lod = new LOD().addLevel(new Mesh(geometry), 0).addLevel(new Mesh(geometry), 9);
    const root = new Group().add(batch, lod, new Mesh(geometry), new Mesh(geometry));
    const tracker = api.trackObjects(root, options);
    try {
      batch.setGeometryAt(0, geometry.clone().scale(2, 2, 2));
      return tracker.update().colliding.length;
    } finally {
      tracker.dispose();
    }
  }

  return {
    drawWorld: [0.3, drawing(api.drawWorld, worlds)],
    drawSimulation: [0.3, drawing(api.drawSimulation, simulations)],
    trackObjects: [
      0.3,
      () => ({
        call: [countTrackedPairs, { settings: () => ({ joined: true }) }],
        verify: (count) => assert.equal(count, 6),
      }),
    ],
  };
}
