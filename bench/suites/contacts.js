import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BoxGeometry, CircleGeometry, PlaneGeometry, SphereGeometry, TorusGeometry } from 'three';
import * as current from '../../dist/index.js';
import { race, timerOf } from '../measure/race.js';
import { figure, printAside, printTable, times, whole } from '../measure/report.js';
import { buildRelease, RELEASE } from '../peers/release.js';

/** @import { BufferGeometry } from 'three' */
/** @import { Shape } from '../../dist/index.js' */
/** @import { Run } from '../types.js' */

const POSES = 20;
const OPTIONS = { margin: 0.02 };

export const title = 'Contacts';

/**
 * A hundredth below a height, at various places and headings, and not quite level.
 * @param {number} height
 */
const resting = (height) => (/** @type {number} */ i) => ({
  position: [0.2 * Math.sin(i), height - 0.01, 0.2 * Math.cos(2 * i)],
  rotation: [0.001, Math.sin(i), 0.002, Math.cos(i)],
});

/** @param {number} depth */
const linked = (depth) => (/** @type {number} */ i) => ({
  position: [1.5 + depth, 0.02 * Math.sin(i), 0.02 * Math.cos(i)],
  rotation: [0.7 + 0.01 * i, 0, 0, 0.8],
});

/**
 * @param {typeof current} library
 * @returns {[string, Shape, Shape, ReturnType<typeof resting>][]}
 */
function pairsOf({ box, cylinder, sphere, triangleMesh }) {
  const meshOf = (/** @type {BufferGeometry} */ geometry) =>
    triangleMesh({
      positions: geometry.getAttribute('position').array,
      indices: geometry.getIndex()?.array,
    });
  const floorOf = (/** @type {number} */ cells) =>
    meshOf(new PlaneGeometry(4, 4, cells, cells).rotateX(-Math.PI / 2));
  const cube = box({ halfExtents: [0.5, 0.5, 0.5] });
  const cubeMesh = meshOf(new BoxGeometry());
  const ring = meshOf(new TorusGeometry(1, 0.25, 12, 24));
  const globe = meshOf(new SphereGeometry(2, 48, 24).rotateX(0.5));
  const fan = meshOf(new CircleGeometry(2, 256).rotateX(-Math.PI / 2));
  const drum = cylinder({ radius: 0.5, halfHeight: 0.5 });
  return [
    ['Box on box', cube, cube, resting(1)],
    ['Ball on a floor of 32 triangles', floorOf(4), sphere({ radius: 0.5 }), resting(0.5)],
    ['Box on a floor of 32 triangles', floorOf(4), cube, resting(0.5)],
    ['Box on a floor of 3,200 triangles', floorOf(40), cube, resting(0.5)],
    ['Box on a fan of 256 triangles', fan, cube, resting(0.5)],
    ['Box pressed into a globe of 2,208 triangles', globe, cube, resting(2.47)],
    ['Cylinder pressed into the globe', globe, drum, resting(2.47)],
    ['Ball pressed into the globe', globe, sphere({ radius: 0.5 }), resting(2.47)],
    ['Box mesh on box mesh', cubeMesh, cubeMesh, resting(1)],
    ['Linked rings of 576 triangles, 0.005 deep', ring, ring, linked(0.005)],
    ['The same, 0.15 deep', ring, ring, linked(0.15)],
  ];
}

/**
 * @param {typeof current} library
 * @param {number} poses
 */
function jobsOf(library, poses) {
  return pairsOf(library).map(([name, a, b, poseAt]) => {
    const placed = Array.from({ length: poses }, (_, i) => poseAt(i));
    const found = placed.map((pose) => library.contacts(a, null, b, pose, OPTIONS).contacts);
    const out = library.contacts(a, null, b, placed[0], OPTIONS);
    const timer = timerOf(() => {
      for (const pose of placed) library.contacts(a, null, b, pose, OPTIONS, out);
    });
    return { name, found, timer, depths: found.map(([first]) => first?.depth ?? -OPTIONS.margin) };
  });
}

/** @param {Run} run */
export async function measure({ poses = POSES, seconds }) {
  const built = buildRelease();
  const libraries = [current];
  if ('missing' in built) printAside(`The release is left out: ${built.missing}.`);
  else libraries.push(await import(pathToFileURL(join(built.dist, 'index.js')).href));
  const [ours, theirs] = libraries.map((library) => jobsOf(library, poses));
  const rows = [];
  for (const [i, { name, found, timer, depths }] of ours.entries()) {
    const peer = theirs?.[i];
    const [ms, peerMs] = await race(peer ? [timer, peer.timer] : [timer], seconds);
    rows.push({
      Pair: name,
      'solidhit, µs': figure((1000 * ms) / poses),
      'Most contacts': whole(Math.max(...found.map(({ length }) => length))),
      ...(peer && {
        [`Speed over ${RELEASE}'s`]: times(peerMs / ms),
        'Greatest depths differ by': Math.max(
          ...depths.map((depth, pose) => Math.abs(depth - peer.depths[pose])),
        ).toExponential(0),
      }),
    });
  }
  printTable(rows);
}
