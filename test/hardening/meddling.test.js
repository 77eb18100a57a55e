// Every argument of every entry point is wrapped so that touching it, in any way and at any depth,
// runs the caller's code. Whatever that code does, the call must act as if it ran wholly before or
// wholly after, or else throw.
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import * as dynamics from '../../src/dynamics/index.ts';
import * as core from '../../src/index.ts';
import * as volumes from '../../src/volumes/index.ts';
import { detachViews, guardMemory } from '../support/guarded-memory.js';
import { ENTRY_POINTS } from './entry-points.js';
import { at, CUBE, Stage, STRETCHED, summarise } from './stage.js';

/** How many moments of each call are tried. Set MEDDLING_MOMENTS=Infinity for them all. */
const MOMENTS = Number(process.env.MEDDLING_MOMENTS ?? 5);

const TRAPS = ['get', 'set', 'has', 'ownKeys', 'getPrototypeOf', 'isExtensible'];
const originals = new WeakMap();

function watched(value, onTouch) {
  if (typeof value === 'function') return (...given) => (onTouch(), value(...given));
  if (typeof value !== 'object' || value === null) return value;
  if (ArrayBuffer.isView(value)) return withWatchedLength(value, onTouch);
  const handler = {};
  for (const trap of TRAPS) handler[trap] = (...given) => (onTouch(), Reflect[trap](...given));
  handler.set = (target, key, part) => (
    onTouch(),
    Reflect.set(target, key, originals.get(part) ?? part)
  );
  handler.get = (target, key) => {
    onTouch();
    const part = target[key];
    if (typeof part === 'function') return key === 'priority' ? watched(part, onTouch) : part;
    // A proxy all the way into a scene is refused, as a member of another one.
    if ('setPose' in target) return part;
    // As reactive frameworks do, it leaves alone what cannot be extended.
    return Object.isExtensible(part) ? watched(part, onTouch) : part;
  };
  const proxy = new Proxy(value, handler);
  originals.set(proxy, value);
  return proxy;
}

/** A proxy would not pass for a typed array, but one of a subclass does. */
function withWatchedLength(array, onTouch) {
  for (const key of ['length', 'byteLength']) {
    const size = array[key];
    Object.defineProperty(array, key, { get: () => (onTouch(), size), configurable: true });
  }
  return array;
}

const bystander = core.triangleMesh(CUBE);
core.penetration(bystander, null, bystander, null);

/** Leaves something else in all of the kernel's inputs, scratch and results. */
function runOtherQueries() {
  const pair = [bystander, at(70, 70, 70), bystander, at(70.9, 70.2, 70.1)];
  core.distance(...pair.with(3, at(75, 76, 77)), { cache: new core.PairCache() });
  core.trianglePairs(...pair, { segments: true, maxPairs: 1 });
  core.penetration(...pair);
  core.contacts(...pair);
  core.castShape(bystander, { from: pair[1] }, bystander, { from: at(79, 70, 70), to: pair[1] });
  core.castRay(bystander, pair[1], { origin: [60, 70, 70], direction: [1, 0, 0] });
  core.closestPoint(bystander, pair[1], [60, 70, 70]);
  detachViews();
}

const FAILURE = new Error("from the caller's code");

const disposer = (isChosen) => (stage) => {
  for (const thing of Object.values(stage.built).filter(isChosen)) thing.dispose();
};

/** What each needs of the stage, and what it does there. */
const MEDDLERS = {
  throws: [
    null,
    () => {
      throw FAILURE;
    },
  ],
  'disposes of the shapes': [null, disposer((thing) => thing.kind)],
  'disposes of the meshes': ['mesh', disposer((thing) => thing.kind === 'triangleMesh')],
  'disposes of the scene': [null, disposer((thing) => !thing.kind)],
  'deforms the mesh': ['mesh', ({ mesh }) => mesh.setPositions(STRETCHED)],
  'replaces a collider': [
    'world',
    ({ world, colliders, ball }) => {
      world.remove(colliders[1]);
      world.add({ shape: ball, pose: at(0.1, 0.8), data: 7 });
    },
  ],
  'moves a collider': ['world', ({ colliders }) => colliders[2].setPose(at(0, 0.8))],
  'updates the world': ['world', ({ world }) => world.update()],
  'steps the simulation': ['simulation', ({ simulation }) => simulation.step(1 / 60)],
  'replaces a body': [
    'simulation',
    ({ simulation, bodies, ball }) => {
      simulation.remove(bodies[1]);
      bodies.push(simulation.addBody({ shape: ball, pose: at(9) }));
    },
  ],
};

const REFUSED = 'refused';

function attempt(action) {
  try {
    return JSON.stringify(summarise(action()));
  } catch (error) {
    if (error === FAILURE || error instanceof core.SolidhitError) return REFUSED;
    throw error;
  }
}

/** What the stage goes on to say. */
function survey({ built: { mesh, world, simulation }, bodies }) {
  return [
    mesh && attempt(() => core.closestPoint(mesh, null, [0, 9, 0]).distance),
    world && attempt(() => world.update().colliding),
    simulation && attempt(() => (simulation.step(1 / 60), bodies)),
  ].join();
}

/** `timing` is 'before', 'after', or a test of how many touches there have been. */
function perform(entryPoint, meddle, timing) {
  const stage = new Stage();
  const [call, ...given] = entryPoint(stage);
  const has = Object.keys(stage.built);
  let touches = 0;
  let isWatching = typeof timing === 'function';
  const onTouch = () => {
    if (isWatching && timing(touches++)) meddle(stage);
  };
  const passed = isWatching ? given.map((value) => watched(value, onTouch)) : given;
  if (timing === 'before') attempt(() => void meddle(stage));
  const answer = attempt(() => {
    const result = call(...passed);
    isWatching = false;
    if (result?.dispose) stage.extras.push(result);
    return result;
  });
  isWatching = false;
  if (timing === 'after') attempt(() => void meddle(stage));
  const aftermath = survey(stage);
  stage.dispose();
  return { answer, aftermath, touches, has };
}

/** Evenly spread, from the first to the last. */
function momentsOf(touches) {
  const count = Math.min(touches, MOMENTS);
  return Array.from({ length: count }, (_, i) =>
    Math.round((i * (touches - 1)) / (count - 1 || 1)),
  );
}

let guard;
beforeEach(() => {
  guard = guardMemory();
  core.sphere({ radius: 1 }).dispose();
});
afterEach(() => expect(guard.release()).toEqual([]));

it('the sweep names every export', () => {
  const takeNothing = ['SolidhitError', 'PairCache', 'halfSpace'];
  const names = Object.keys({ ...core, ...volumes, ...dynamics });
  expect(names.filter((name) => !(name in ENTRY_POINTS)).sort()).toEqual(takeNothing.sort());
});

describe.each(Object.entries(ENTRY_POINTS))('%s', (_, entryPoint) => {
  const calm = () => perform(entryPoint, () => {}, 'after');

  it('is right though other queries run, and memory grows, at every touch', () => {
    const { answer, aftermath } = calm();
    expect(answer).not.toBe(REFUSED);
    const busy = perform(entryPoint, runOtherQueries, () => true);
    expect(busy).toMatchObject({ answer, aftermath });
    expect(busy.touches).toBeGreaterThan(0);
  });

  it('is right or refuses, whenever the scene is changed under it', () => {
    const { touches, has } = perform(entryPoint, null, () => false);
    for (const [name, [need, meddle]] of Object.entries(MEDDLERS)) {
      if (need && !has.includes(need)) continue;
      const orders = ['before', 'after'].map((timing) => perform(entryPoint, meddle, timing));
      // A call that is refused has done nothing, whether or not the meddling took effect.
      const idle = (stage) => [() => {}, entryPoint(stage)];
      const unmade = [meddle, () => {}].map((action) => perform(idle, action, 'before').aftermath);
      for (const moment of momentsOf(touches)) {
        const { answer, aftermath } = perform(entryPoint, meddle, (touch) => touch === moment);
        const label = `code that ${name}, at touch ${moment} of ${touches}`;
        expect([REFUSED, ...orders.map((run) => run.answer)], label).toContain(answer);
        const allowed = answer === REFUSED ? unmade : orders.map((run) => run.aftermath);
        expect(allowed, label).toContain(aftermath);
      }
    }
  });
});
