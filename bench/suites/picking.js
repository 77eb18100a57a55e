import * as peerThree from 'three';
import * as peer from 'three-mesh-bvh';
import { acceleratedRaycast } from '../../dist/three/index.js';
import { race, timerOf } from '../measure/race.js';
import { figure, printAside, printTable, printTarget, times, whole } from '../measure/report.js';
import { Random } from '../scenes/random.js';
import { raysAt } from './rays.js';

/** @import { Object3D } from 'three' */
/** @import { Geometry, Run } from '../types.js' */

/** @typedef {typeof peerThree} Three */
/** @typedef {'mesh' | 'instances' | 'points' | 'segments'} Kind */

const TARGET_MESHES = ['bunny-69k', 'dragon-200k'];
const RAY_COUNT = 5000;
const CHECKED_RAYS = 20;
const INSTANCES = 1000;
const LEAF_SIZES = [2, 4, 10];
/** In radii of the mesh. */
const THRESHOLD = 1 / 500;

/** The copy that solidhit imports; the peers have their own. @type {Three} */
const ownThree = await import(
  new URL('../../node_modules/three/build/three.module.js', import.meta.url).href
);

export const title = 'Picking';

/**
 * @param {Three} three
 * @param {Kind} kind
 * @param {Geometry} source
 */
function objectOf(three, kind, { positions, indices }) {
  const geometry = new three.BufferGeometry();
  geometry.setAttribute('position', new three.BufferAttribute(positions.slice(), 3));
  if (kind === 'points') return new three.Points(geometry);
  if (kind === 'segments') {
    const ends = Float32Array.from({ length: 2 * indices.length }, (_, i) => {
      const end = Math.floor(i / 3);
      return positions[3 * indices[end + (end >> 1)] + (i % 3)];
    });
    return new three.LineSegments(
      geometry.setAttribute('position', new three.BufferAttribute(ends, 3)),
    );
  }
  geometry.setIndex(new three.BufferAttribute(indices.slice(), 1)).computeVertexNormals();
  const uvs = positions.filter((_, i) => i % 3 < 2);
  geometry.setAttribute('uv', new three.BufferAttribute(uvs, 2));
  if (kind === 'mesh') return new three.Mesh(geometry);

  const mesh = new three.InstancedMesh(geometry, new three.MeshBasicMaterial(), INSTANCES);
  const random = new Random(2);
  const box = new peerThree.Box3().setFromArray(positions);
  const { center, radius } = box.getBoundingSphere(new peerThree.Sphere());
  const scale = new peerThree.Vector3().setScalar(0.05);
  for (let i = 0; i < INSTANCES; i++) {
    const place = random
      .inCube()
      .multiplyScalar(0.6 * radius)
      .add(center);
    mesh.setMatrixAt(i, new three.Matrix4().compose(place, random.rotation(), scale));
  }
  return mesh;
}

/**
 * Poses the object, and the rays with it.
 * @param {Three} three
 * @param {Object3D} object
 * @param {{ rays: Float32Array, radius: number }} aim
 */
function casterOf(three, object, { rays, radius }) {
  object.rotation.set(0.3, 0.7, 0.1);
  object.scale.setScalar(2);
  object.updateMatrixWorld();
  const count = rays.length / 6;
  const posed = new Float64Array(rays);
  const raycaster = new three.Raycaster();
  raycaster.params.Points.threshold = raycaster.params.Line.threshold = 2 * THRESHOLD * radius;
  const { origin, direction } = raycaster.ray;
  for (let at = 0; at < posed.length; at += 6) {
    origin.fromArray(rays, at).applyMatrix4(object.matrixWorld).toArray(posed, at);
    direction
      .fromArray(rays, at + 3)
      .transformDirection(object.matrixWorld)
      .toArray(posed, at + 3);
  }
  const cast = (/** @type {number} */ i) => {
    origin.fromArray(posed, 6 * i);
    direction.fromArray(posed, 6 * i + 3);
    return raycaster.intersectObject(object);
  };
  return {
    /** @param {boolean} firstHitOnly */
    castAll(firstHitOnly) {
      raycaster.firstHitOnly = firstHitOnly;
      let hits = 0;
      for (let i = 0; i < count; i++) hits += cast(i).length;
      return hits;
    },
    sample: () =>
      Array.from({ length: Math.min(count, CHECKED_RAYS) }, (_, i) =>
        cast(i).map(({ distance }) => distance),
      ),
  };
}

/**
 * @param {Kind} kind
 * @param {Geometry} source
 * @param {number} targetLeafSize
 */
function peerObjectOf(kind, source, targetLeafSize) {
  const object = objectOf(peerThree, kind, source);
  const Tree =
    kind === 'points' ? peer.PointsBVH : kind === 'segments' ? peer.LineSegmentsBVH : peer.MeshBVH;
  const boundsTree = new Tree(object.geometry, { strategy: peer.SAH, targetLeafSize });
  Object.assign(object.geometry, { boundsTree });
  // An InstancedMesh casts through the prototype.
  if (kind === 'instances') peerThree.Mesh.prototype.raycast = peer.acceleratedRaycast;
  else object.raycast = peer.acceleratedRaycast;
  return object;
}

/**
 * @param {Run} run
 * @param {Kind} kind
 * @param {string} name
 * @param {Geometry} source
 */
async function raceOn(run, kind, name, source) {
  const count = Math.ceil((run.poses ?? RAY_COUNT) / (kind === 'instances' ? 10 : 1));
  const aim = raysAt(source, count);
  const object = objectOf(ownThree, kind, source);
  const ours = casterOf(ownThree, object, aim);
  const expected = ours.sample();
  object.raycast = acceleratedRaycast;
  const differing = ours.sample().filter((found, i) => String(found) !== String(expected[i]));
  const theirs = LEAF_SIZES.map((size) =>
    casterOf(peerThree, peerObjectOf(kind, source, size), aim),
  );
  const rows = [];
  for (const firstHitOnly of [false, true]) {
    const timers = [ours, ...theirs].map(({ castAll }) => timerOf(() => castAll(firstHitOnly)));
    const [own, ...others] = await race(timers, run.seconds);
    const best = Math.min(...others);
    rows.push({
      name,
      kind,
      firstHitOnly,
      ratio: best / own,
      cells: {
        Object: kind === 'mesh' ? name : `${name}, ${kind}`,
        Wanted: firstHitOnly ? 'first' : 'all',
        Hits: whole(ours.castAll(firstHitOnly)),
        'solidhit, µs': figure((1000 * own) / count),
        'three-mesh-bvh, µs': figure((1000 * best) / count),
        Ratio: times(best / own),
        Disagreements: whole(differing.length),
      },
    });
  }
  object.geometry.dispose();
  return rows;
}

/** @param {Run} run */
export async function measure(run) {
  if (!run.threeMeshBvh) return printAside('Picking is measured against three-mesh-bvh alone.');
  const all = run.scenes();
  const targets = all.filter(({ name }) => TARGET_MESHES.includes(name));
  const scenes = targets.length > 0 ? targets : all.slice(0, 1);
  const rows = [];
  const { raycast } = peerThree.Mesh.prototype;
  try {
    for (const { name, a } of scenes) rows.push(...(await raceOn(run, 'mesh', name, a)));
    for (const kind of /** @type {const} */ (['instances', 'points', 'segments'])) {
      rows.push(...(await raceOn(run, kind, scenes[0].name, scenes[0].a)));
    }
  } finally {
    peerThree.Mesh.prototype.raycast = raycast;
  }
  printTable(rows.map(({ cells }) => cells));
  for (const isFirst of [false, true]) {
    const own = rows.filter((row) => row.kind === 'mesh' && row.firstHitOnly === isFirst);
    printTarget(
      `2 times the speed of three-mesh-bvh, for ${isFirst ? 'the first hit' : 'all hits'}`,
      TARGET_MESHES,
      new Map(own.map(({ name, ratio }) => [name, ratio])),
      { each: (ratio) => ratio >= 2 },
    );
  }
}
