import { figure, printAside, printParagraph, printTable, whole } from '../measure/report.js';
import { hasScene, loadScene } from '../scenes/catalogue.js';
import { cracked, withHoles } from '../scenes/dirty.js';
import { encounters, radiusOf, sliderOf, visitorsOf } from '../scenes/encounters.js';
import * as solidhit from '../solidhit.js';

/** @import { Shape, TriangleMesh } from '../../dist/index.js' */
/** @import { Encounter, Placement } from '../scenes/encounters.js' */
/** @import { Geometry, Run } from '../types.js' */

/** @typedef {{ time: number, where: string }} Sample */

/** For each mesh and visitor. Each gives three placements. */
const ENCOUNTERS = 40;
const FEWEST_CALLS = 6;
const DEPTHS = /** @type {const} */ (['near', 'sunk', 'deep']);

/** A query gets this share of `--seconds` on each mesh and visitor. */
const TIME_SHARE = 0.8;

/** A call's time is its least of this many, so that a tail is the input's and not the machine's. */
const REPEATS = 3;
/** Beside a call this slow, the machine's pauses are small. */
const SLOW_MS = 20;

const LOST_SHARE = 0.02;
/** As a share of the mesh's radius. */
const CRACK_WIDTH = 1e-4;

/** @param {Geometry} geometry */
const asGiven = (geometry) => geometry;

/** @type {Record<string, [string, string, (geometry: Geometry) => Geometry][]>} */
const MESHES = {
  Clean: [
    ['spot', 'spot', asGiven],
    ['fandisk', 'fandisk', asGiven],
    ['knot-50k', 'knot-50k', asGiven],
  ],
  Dirty: [
    ['teapot', 'teapot', asGiven],
    ['bunny-69k', 'bunny-69k', asGiven],
    ['dragon-11k', 'dragon-11k', asGiven],
    ['spot less 2%', 'spot', (geometry) => withHoles(geometry, LOST_SHARE)],
    ['cracked spot', 'spot', (geometry) => cracked(geometry, CRACK_WIDTH * radiusOf(geometry))],
  ],
};

export const title = 'Tails';

/**
 * @param {TriangleMesh} host
 * @param {Shape} visitor
 * @param {ReturnType<typeof sliderOf>} slider
 * @returns {Record<string, ((pose: Placement, push: Encounter['push']) => unknown) | null>}
 */
function queriesOf(host, visitor, slider) {
  const mesh = visitor.kind === 'triangleMesh' ? /** @type {TriangleMesh} */ (visitor) : null;
  return {
    intersects: (pose) => solidhit.intersects(host, null, visitor, pose),
    distance: (pose) => solidhit.distance(host, null, visitor, pose),
    closestPoint: ({ position }) => solidhit.closestPoint(host, null, position),
    containsPoint: ({ position }) => solidhit.containsPoint(host, null, position),
    castRay: ({ position }, direction) =>
      solidhit.castRay(host, null, { origin: position, direction }),
    castShape: (from, push) => {
      const to = { ...from, position: from.position.clone().add(push) };
      return solidhit.castShape(host, { from: null }, visitor, { from, to });
    },
    trianglePairs: mesh && ((pose) => solidhit.trianglePairs(host, null, mesh, pose)),
    penetration: (pose) => solidhit.penetration(host, null, visitor, pose),
    contacts: (pose) => solidhit.contacts(host, null, visitor, pose),
    classify: (pose) => solidhit.classify(host, null, visitor, pose),
    moveAndSlide: slider.slide,
  };
}

/** @param {() => unknown} call */
function microsecondsOf(call) {
  let least = Infinity;
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const start = performance.now();
    call();
    least = Math.min(least, performance.now() - start);
    // The first call may have built a tree or a hull.
    if (repeat > 0 && least > SLOW_MS) break;
  }
  return 1000 * least;
}

/**
 * @param {string} name
 * @param {Geometry} geometry
 * @param {Run} run
 * @param {Map<string, Sample[]>} samples By query. This mesh's are added.
 */
function sampleMesh(name, geometry, { poses = ENCOUNTERS, seconds }, samples) {
  const host = solidhit.triangleMesh({ ...geometry, solid: true });
  for (const [kind, visitor] of Object.entries(visitorsOf(geometry))) {
    const calls = encounters(geometry, visitor, poses).flatMap((met) =>
      DEPTHS.map((depth) => ({ pose: met[depth], push: met.push, depth })),
    );
    const slider = sliderOf(host, visitor, false);
    for (const [query, ask] of Object.entries(queriesOf(host, visitor, slider))) {
      if (!ask) continue;
      const taken = samples.get(query) ?? [];
      samples.set(query, taken);
      const end = performance.now() + 1000 * TIME_SHARE * seconds;
      for (const [index, { pose, push, depth }] of calls.entries()) {
        if (index >= FEWEST_CALLS && performance.now() > end) break;
        const where = `${name}, ${kind}, ${depth}`;
        taken.push({ time: microsecondsOf(() => ask(pose, push)), where });
      }
    }
    slider.dispose();
    visitor.dispose();
  }
  host.dispose();
}

/** @param {[string, Sample[]]} entry */
function rowOf([query, samples]) {
  const sorted = samples.toSorted((a, b) => a.time - b.time);
  /** @param {number} share */
  const quantile = (share) => sorted[Math.ceil(share * sorted.length) - 1];
  return {
    Query: `\`${query}\``,
    Calls: whole(sorted.length),
    'Median, µs': figure(quantile(0.5).time),
    '99th percentile, µs': figure(quantile(0.99).time),
    'Worst, µs': figure(quantile(1).time),
    'Worst at': quantile(1).where,
  };
}

/** @param {Run} run */
export async function measure(run) {
  for (const [group, meshes] of Object.entries(MESHES)) {
    /** @type {Map<string, Sample[]>} */
    const samples = new Map();
    const names = [];
    for (const [name, scene, spoil] of meshes) {
      if (!hasScene(scene)) {
        printAside(`${name} was not found, and is left out.`);
        continue;
      }
      sampleMesh(name, spoil(loadScene(scene).a), run, samples);
      names.push(name);
    }
    printParagraph(`${group} solids (${names.join(', ')}):`);
    printTable([...samples].map(rowOf));
  }
}
