import { race, timerOf } from '../measure/race.js';
import { figure, printAside, printTable, printTarget, times } from '../measure/report.js';
import { hasScene, loadScene } from '../scenes/catalogue.js';
import { looseTriangles, withHoles } from '../scenes/dirty.js';
import { encounters, sliderOf, visitorsOf } from '../scenes/encounters.js';
import { knot } from '../scenes/generated.js';
import { Random } from '../scenes/random.js';
import { contacts, intersects, penetration, triangleMesh } from '../solidhit.js';

/** @import { Shape } from '../../dist/index.js' */
/** @import { Encounter } from '../scenes/encounters.js' */
/** @import { Geometry, Run } from '../types.js' */

const LOOSE_TRIANGLES = 100_000;
const CLOUD_SIZE = 200;
const CLOUD_POSES = 200;
const LEAKY_POSES = 12;
const LOST_SHARE = 0.02;

export const title = 'Cliffs';

/** @param {Run} run */
async function amongLooseTriangles({ poses = CLOUD_POSES, seconds }) {
  const cloud = triangleMesh(looseTriangles(LOOSE_TRIANGLES, CLOUD_SIZE));
  const [solid, surface] = [true, false].map((solid) => triangleMesh({ ...knot(500), solid }));
  const random = new Random(9);
  /** @type {import('../../dist/index.js').Pose[]} */
  const placed = [];
  while (placed.length < poses) {
    const position = random.inCube().multiplyScalar(CLOUD_SIZE);
    const pose = { position, rotation: random.rotation() };
    if (!intersects(cloud, null, solid, pose)) placed.push(pose);
  }
  const timers = [solid, surface].map((shape) =>
    timerOf(() => {
      for (const pose of placed) intersects(cloud, null, shape, pose);
    }),
  );
  const [ms, surfaceMs] = await race(timers, seconds);
  for (const shape of [cloud, solid, surface]) shape.dispose();
  const name = 'A solid among 100,000 loose triangles';
  printTable([
    {
      '`intersects`, with nothing near': name,
      µs: figure((1000 * ms) / poses),
      'As a surface, µs': figure((1000 * surfaceMs) / poses),
      Ratio: times(ms / surfaceMs),
    },
  ]);
  const ratios = new Map([[name, ms / surfaceMs]]);
  printTarget("a solid among loose triangles, within 3 times a surface's time", [name], ratios, {
    each: (ratio) => ratio <= 3,
  });
}

/**
 * @param {Shape} host
 * @param {Shape} visitor
 */
function queriesOf(host, visitor) {
  const [open, wedged] = [false, true].map((isWedged) => sliderOf(host, visitor, isWedged));
  /** @type {Record<string, (encounter: Encounter) => unknown>} */
  const queries = {
    '`penetration`': ({ sunk }) => penetration(host, null, visitor, sunk),
    '`penetration`, deep': ({ deep }) => penetration(host, null, visitor, deep),
    '`contacts`': ({ sunk }) => contacts(host, null, visitor, sunk),
    '`contacts`, deep': ({ deep }) => contacts(host, null, visitor, deep),
    '`moveAndSlide`': ({ near, push }) => open.slide(near, push),
    '`moveAndSlide`, wedged': ({ sunk, push }) => wedged.slide(sunk, push),
  };
  return { queries, dispose: () => [open, wedged].forEach((slider) => slider.dispose()) };
}

/** Each leaky solid, beside the surface or the closed mesh that it is measured against. */
function leakySolids() {
  /** @type {[string, Geometry, Geometry & { solid: boolean }][]} */
  const solids = [];
  if (hasScene('teapot')) {
    const { a } = loadScene('teapot');
    solids.push(['teapot', a, { ...a, solid: false }]);
  } else printAside('The teapot was not found, and is left out.');
  const name = hasScene('spot') ? 'spot' : 'knot-50k';
  const { a } = loadScene(name);
  solids.push([`${name} less 2%`, withHoles(a, LOST_SHARE), { ...a, solid: true }]);
  return solids;
}

/** @param {Run} run */
async function atLeakySolids({ poses = LEAKY_POSES, seconds }) {
  const rows = [];
  const ratios = new Map();
  for (const [name, geometry, reference] of leakySolids()) {
    const hosts = [triangleMesh({ ...geometry, solid: true }), triangleMesh(reference)];
    for (const [kind, visitor] of Object.entries(visitorsOf(geometry))) {
      const met = encounters(geometry, visitor, poses);
      const sides = hosts.map((host) => queriesOf(host, visitor));
      for (const query of Object.keys(sides[0].queries)) {
        const timers = sides.map(({ queries }) => timerOf(() => met.forEach(queries[query])));
        const [ms, referenceMs] = await race(timers, seconds);
        rows.push({
          'Leaky solid': name,
          Against: kind,
          Query: query,
          µs: figure((1000 * ms) / poses),
          'Surface or closed, µs': figure((1000 * referenceMs) / poses),
          Ratio: times(ms / referenceMs),
        });
        ratios.set(`${query} of ${name} and a ${kind}`, ms / referenceMs);
      }
      for (const owner of [...sides, visitor]) owner.dispose();
    }
    for (const host of hosts) host.dispose();
  }
  printTable(rows);
  const target = "a leaky solid, within 5 times the surface's or the closed mesh's time";
  printTarget(target, [...ratios.keys()], ratios, { each: (ratio) => ratio <= 5 });
}

/** @param {Run} run */
export async function measure(run) {
  await amongLooseTriangles(run);
  await atLeakySolids(run);
}
