import loadAmmo from 'ammojs-typed/wasm';
import { ordersOf } from '../measure/tuning.js';
import { memoize } from '../memoize.js';
import { enlarge, enlargementOf } from '../scenes/enlarge.js';

/** @import { Geometry, Query, Scene, Setup, Workload } from '../types.js' */
/** @typedef {Awaited<ReturnType<typeof loadAmmo<object>>>} Bullet */

/** Its memory is fixed at 64 MB. */
const MAX_TRIANGLES = 500_000;

/**
 * @param {Bullet} Ammo
 * @param {Geometry} geometry
 */
function shapeOf(Ammo, { positions, indices }) {
  const mesh = new Ammo.btTriangleMesh(true, true);
  const vertex = new Ammo.btVector3();
  for (let at = 0; at < positions.length; at += 3) {
    vertex.setValue(positions[at], positions[at + 1], positions[at + 2]);
    mesh.findOrAddVertex(vertex, false);
  }
  for (const index of indices) mesh.addIndex(index);
  const part = mesh.getIndexedMeshArray().at(0);
  part.set_m_numTriangles(indices.length / 3);
  const shape = new Ammo.btGImpactMeshShape(mesh);
  shape.setMargin(0);
  shape.updateBound();
  return shape;
}

/** Each scene gets an instance, and so a memory, of its own. */
const stageOf = memoize(async (/** @type {Scene} */ scene) => {
  // The loader stores itself on `this`.
  const Ammo = /** @type {Bullet} */ (await loadAmmo.call({}, {}));
  const configuration = new Ammo.btDefaultCollisionConfiguration();
  const dispatcher = new Ammo.btCollisionDispatcher(configuration);
  Ammo.btGImpactCollisionAlgorithm.prototype.registerAlgorithm(dispatcher);
  const world = new Ammo.btDiscreteDynamicsWorld(
    dispatcher,
    new Ammo.btDbvtBroadphase(),
    new Ammo.btSequentialImpulseConstraintSolver(),
    configuration,
  );
  const scale = enlargementOf(scene.a);
  const sharedShapeOf = memoize((/** @type {Geometry} */ geometry) =>
    shapeOf(Ammo, enlarge(geometry, scale)),
  );
  const bodies = [scene.a, scene.b].map((geometry) => {
    const body = new Ammo.btGhostObject();
    body.setCollisionShape(sharedShapeOf(geometry));
    return body;
  });
  return { Ammo, world, bodies, scale };
});

/**
 * @param {Bullet} Ammo
 * @param {Float64Array} pose
 * @param {number} scale
 */
function transformOf(Ammo, pose, scale) {
  const transform = new Ammo.btTransform();
  transform.setFromOpenGLMatrix(Array.from(pose, (value, at) => (at < 12 ? value : value * scale)));
  return transform;
}

/**
 * GImpact, which is Bullet's only test of two moving meshes. It cannot stop at the first contact.
 * @param {Query} query
 * @param {Workload} workload
 * @returns {Promise<Setup[]>}
 */
export async function ammoSetups(query, { scene, posesA, posesB }) {
  if (scene.a.indices.length / 3 > MAX_TRIANGLES) return [];
  const { Ammo, world, bodies, scale } = await stageOf(scene);
  const [transformsA, transformsB] = [posesA, posesB].map((poses) =>
    poses.map((pose) => transformOf(Ammo, pose, scale)),
  );
  let isHit = false;
  /** @type {number[]} */
  const pairs = [];
  const callback = new Ammo.ConcreteContactResultCallback();
  callback.addSingleResult = (_point, _first, _firstPart, i, _second, _secondPart, j) => {
    isHit = true;
    // The contact points of one pair come in a row.
    if (query === 'pairs' && (pairs.at(-2) !== i || pairs.at(-1) !== j)) pairs.push(i, j);
    return 0;
  };
  return ordersOf(scene).map((swapped) => {
    const [first, second] = swapped ? bodies.toReversed() : bodies;
    return {
      description: `contactPairTest${swapped ? ' from B' : ''}`,
      ask(pose) {
        isHit = false;
        if (query === 'pairs') pairs.length = 0;
        bodies[0].setWorldTransform(transformsA[pose]);
        bodies[1].setWorldTransform(transformsB[pose]);
        // @ts-expect-error The typings give the callback pointers, and its base class objects.
        world.contactPairTest(first, second, callback);
        return isHit;
      },
      lastPairs: () => pairs.map((_, at) => pairs[swapped ? at ^ 1 : at]),
    };
  });
}
