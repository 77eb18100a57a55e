// The core's queries, written once for any build of solidhit. Each pass gives a number for each query.
import { Box3, Vector3 } from 'three';
import { randomHullPoses } from '../scenes/hulls.js';
import { Random } from '../scenes/random.js';

/** @import { Scene, Workload } from '../types.js' */
/** @typedef {typeof import('../../dist/index.js')} Build */
/** @typedef {{ count: number, pass: (answers: Float64Array) => void }} Job */

const RAYS = 5000;
const CASTS = 20;
const HULL_VERTICES = 32;
const HULL_POSES = 1000;
const COLLIDERS = 5000;

/**
 * @param {number} count
 * @param {(i: number) => number} ask
 * @returns {Job}
 */
const jobOf = (count, ask) => ({
  count,
  pass(answers) {
    for (let i = 0; i < count; i++) answers[i] = ask(i);
  },
});

/**
 * @param {Build} build
 * @param {Scene} scene
 * @param {Record<'random' | 'near' | 'free', Workload>} workloads
 * @returns {Record<string, Job>}
 */
export function meshJobs(build, scene, { random, near, free }) {
  const [a, b] = [scene.a, scene.b].map((mesh) => build.triangleMesh({ ...mesh, solid: false }));
  const box = new Box3().setFromArray(scene.a.positions);
  const [centre, size] = [box.getCenter(new Vector3()), box.getSize(new Vector3())];
  const numbers = new Random(1);
  const inBox = () => numbers.inCube().multiply(size).divideScalar(2).add(centre);
  const rays = Array.from({ length: RAYS }, () => ({
    origin: inBox(),
    direction: numbers.inCube(),
  }));
  /** @type {(workload: Workload, ask: (poseA: Float64Array, poseB: Float64Array) => number) => Job} */
  const posed = ({ posesA, posesB }, ask) => jobOf(posesA.length, (i) => ask(posesA[i], posesB[i]));
  return {
    'Random poses': posed(random, (p, q) => Number(build.intersects(a, p, b, q))),
    'Near misses': posed(near, (p, q) => Number(build.intersects(a, p, b, q))),
    'All triangle pairs': posed(random, (p, q) => build.trianglePairs(a, p, b, q).count),
    'Mesh distance': posed(free, (p, q) => build.distance(a, p, b, q).distance),
    Rays: jobOf(RAYS, (i) => build.castRay(a, null, rays[i])?.distance ?? -1),
    'Closest points': jobOf(RAYS, (i) => build.closestPoint(a, null, rays[i].origin).distance),
    'Mesh casts': jobOf(CASTS, (i) => {
      const throwB = { from: free.posesB[i], to: free.posesA[i] };
      return build.castShape(a, { from: free.posesA[i] }, b, throwB)?.time ?? -1;
    }),
    Building: jobOf(1, () => {
      const mesh = build.triangleMesh(scene.a).prepare();
      const { solid } = mesh;
      mesh.dispose();
      return Number(solid);
    }),
  };
}

/**
 * @param {Build} build
 * @returns {Record<string, Job>}
 */
export function otherJobs(build) {
  const apart = randomHullPoses('distance', HULL_VERTICES, HULL_POSES);
  const deep = randomHullPoses('penetration', HULL_VERTICES, HULL_POSES);
  const hull = build.convexHull({ points: apart.points });

  const numbers = new Random(1);
  const world = new build.World();
  const shape = build.box({ halfExtents: [0.5, 0.5, 0.5] });
  const place = () => ({
    position: numbers.inCube().multiplyScalar(20),
    rotation: numbers.rotation(),
  });
  const movers = Array.from({ length: COLLIDERS }, () => {
    const pose = place();
    const moved = { ...pose, position: pose.position.clone().addScalar(0.05 * numbers.next()) };
    return { collider: world.add({ shape }), poses: [pose, moved] };
  });
  return {
    'Hull distance': jobOf(
      HULL_POSES,
      (i) => build.distance(hull, apart.posesA[i], hull, apart.posesB[i]).distance,
    ),
    'Hull penetration': jobOf(
      HULL_POSES,
      (i) => build.penetration(hull, deep.posesA[i], hull, deep.posesB[i])?.depth ?? -1,
    ),
    'World update': jobOf(2, (frame) => {
      for (const { collider, poses } of movers) collider.setPose(poses[frame]);
      return world.update().colliding.length;
    }),
  };
}
