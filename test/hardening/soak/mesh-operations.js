// The operations on one mesh's own triangles, planned as in shape-operations.js.
import assert from 'node:assert/strict';

export function meshOperations({ api, random, meshes }) {
  return {
    selfIntersections: [
      10,
      () => {
        const mesh = meshes.take();
        const options = {
          maxPairs: random.pick([0, 1, 500]),
          segments: random.pick([true, false]),
        };
        return {
          call: [api.selfIntersections, mesh, options],
          verify({ pairs, count }) {
            assert.ok(count <= options.maxPairs);
            assert.ok(
              pairs.every((index, at) => index < (at % 2 ? mesh.triangleCount : pairs[at + 1])),
            );
          },
        };
      },
    ],
    moveVertices: [
      20,
      () => {
        const mesh = meshes.take();
        const vertices = Array.from({ length: random.integer(0, 2) }, () => random.integer(0, 7));
        const positions = vertices.flatMap(() => random.point(1));
        return {
          call: [api.moveVertices, mesh, vertices, positions],
          // The mesh may have fewer vertices.
          mayThrow: ['INVALID_GEOMETRY'],
          // A spoilt call can be valid, and then makes a spike 1e40 long.
          after(_, isSpoilt) {
            if (!isSpoilt) return;
            mesh.dispose();
            meshes.disposed.add(mesh);
          },
        };
      },
    ],
  };
}
