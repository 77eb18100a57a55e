// A seeded stream of mixed operations on a changing population of shapes and scenes.
import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import * as meshes from '../../support/meshes.js';
import { seeded } from '../../support/random.js';
import { batchOperations } from './batch-operations.js';
import { meshOperations } from './mesh-operations.js';
import { rayOperations } from './ray-operations.js';
import { loadAnyRobot, robotOperations } from './robot-operations.js';
import { sceneOperations } from './scene-operations.js';
import { selectionOperations } from './selection-operations.js';
import { shapeOperations } from './shape-operations.js';
import { simulationOperations } from './simulation-operations.js';
import { threeOperations } from './three-operations.js';
import { terrainOperations } from './terrain-operations.js';
import { spoiltWithin } from './values.js';

const SPOILT_SHARE = 0.15;
const OPERATIONS_PER_CHECK = 500;

/** A fixed number of places. What is disposed of stays in its place, and so goes on being used. */
class Pool {
  disposed = new WeakSet();

  constructor(random, size, make, onDisposedUse) {
    this.items = Array.from({ length: size }, make);
    Object.assign(this, { random, make, onDisposedUse });
  }

  take() {
    const item = this.random.pick(this.items);
    if (this.disposed.has(item)) this.onDisposedUse();
    return item;
  }

  takeLive() {
    const live = this.items.filter((item) => !this.disposed.has(item));
    return live.length > 0 ? this.random.pick(live) : this.put(this.make());
  }

  /** Mostly in the place of one that has been disposed of. */
  put(item) {
    const { items, random } = this;
    const vacant = items.findIndex((other) => this.disposed.has(other));
    const place = vacant >= 0 ? vacant : random.integer(0, items.length - 1);
    items[place].dispose();
    return (items[place] = item);
  }

  disposeOne() {
    const item = this.random.pick(this.items);
    item.dispose();
    this.disposed.add(item);
  }
}

function hasNaN(value) {
  if (typeof value !== 'object' || value === null) return Number.isNaN(value);
  if (ArrayBuffer.isView(value)) return value.includes(NaN);
  return (
    (Array.isArray(value) || value.constructor === Object) && Object.values(value).some(hasNaN)
  );
}

/** Shapes that nothing else touches, which must answer the same to the last bit. */
function sentinelsOf(api) {
  const ring = api.triangleMesh(meshes.torus());
  const hull = api.convexHull({ points: meshes.sphere({ radius: 0.4 }).positions });
  const group = api.compound({ children: [{ shape: ring }, { shape: hull }] });
  const [near, far] = [1, 4].map((x) => ({ position: [x, 0.1, 0.2], rotation: [1, 2, 3, 4] }));
  const ask = () => [
    api.trianglePairs(ring, null, ring, near, { segments: true }),
    api.distance(group, null, hull, far),
    api.penetration(hull, null, hull, { position: [0.1, 0.2, 0.3] }),
    api.castRay(group, near, { origin: [9, 0.1, 0.2], direction: [-1, 0, 0] }),
    api.serialize(group),
  ];
  const answers = ask();
  return { items: [ring, hull, group], check: () => assert.deepEqual(ask(), answers) };
}

export class Soak {
  /** `outcomes` counts by error code, and `succeeded` by operation. */
  done = 0;
  outcomes = {};
  succeeded = {};
  usesDisposed = false;

  /**
   * `api` holds the exports of solidhit and of the entry points that main.js lists. Costly operations
   * are rare, and a short run makes up for that by raising the weights to a `power` below 1.
   */
  static async start(api, seed, power = 1) {
    const random = seeded(seed);
    const robots = [await loadAnyRobot(api, random), await loadAnyRobot(api, random)];
    return new Soak(api, random, power, robots);
  }

  constructor(api, random, power, robots) {
    const pool = (size, make) => new Pool(random, size, make, () => (this.usesDisposed = true));
    const pools = {
      shapes: pool(16, () => api.sphere({ radius: 1 })),
      oddShapes: pool(4, () => api.sphere({ radius: 1e40 })),
      meshes: pool(8, () => api.triangleMesh(meshes.box())),
      broadPhases: pool(3, () => new api.BroadPhase()),
      worlds: pool(2, () => new api.World()),
      simulations: pool(2, () => new api.Simulation()),
      robots: pool(robots.length, (_, i) => robots[i]),
    };
    const context = { api, random, ...pools };
    this.operations = Object.entries({
      ...threeOperations(context),
      ...shapeOperations(context),
      ...batchOperations(context),
      ...meshOperations(context),
      ...sceneOperations(context),
      ...rayOperations(context),
      ...selectionOperations(context),
      ...terrainOperations(context),
      ...simulationOperations(context),
      ...robotOperations(context),
    }).map(([name, [weight, plan]]) => [name, [weight ** power, plan]]);
    this.totalWeight = this.operations.reduce((sum, [, [weight]]) => sum + weight, 0);
    Object.assign(this, { api, random, pools: Object.values(pools), sentinels: sentinelsOf(api) });
  }

  async step() {
    this.done++;
    let left = this.random.between(0, this.totalWeight);
    const [name, [, makePlan]] = this.operations.find(([, [weight]]) => (left -= weight) <= 0);
    this.usesDisposed = false;
    const plan = makePlan();
    const [call, ...planned] = plan.call;
    const isSpoilt =
      planned.length > 0 && !plan.isNeverSpoilt && this.random.between(0, 1) < SPOILT_SHARE;
    const strangers = isSpoilt && this.pools.map(({ items }) => this.random.pick(items));
    const given = isSpoilt ? spoiltWithin(this.random, planned, strangers) : planned;
    try {
      const outcome = await this.perform(plan, () => call(...given), isSpoilt);
      plan.always?.();
      this.outcomes[outcome] = (this.outcomes[outcome] ?? 0) + 1;
      if (outcome === 'ok') this.succeeded[name] = (this.succeeded[name] ?? 0) + 1;
      if (this.done % OPERATIONS_PER_CHECK === 0) this.sentinels.check();
    } catch (cause) {
      const shown = inspect(given, { depth: 3, breakLength: 200 });
      throw new Error(`Operation ${this.done}, ${name}, failed on ${shown}`, { cause });
    }
  }

  async perform({ mayThrow = [], verify, after }, call, isSpoilt) {
    let result;
    try {
      result = await call();
    } catch (error) {
      if (!(error instanceof this.api.SolidhitError)) throw error;
      const isFair =
        mayThrow.includes(error.code) || (this.usesDisposed && error.code === 'DISPOSED');
      if (!isSpoilt && !isFair) throw error;
      return error.code;
    }
    // A call that does nothing has no use for its handle.
    if (!isSpoilt && result !== undefined) assert.ok(!this.usesDisposed, 'It was disposed of.');
    assert.ok(!hasNaN(result), 'The result holds a NaN.');
    if (!isSpoilt) verify?.(result);
    after?.(result, isSpoilt);
    return 'ok';
  }

  dispose() {
    for (const { items } of [...this.pools, this.sentinels])
      for (const item of items) item.dispose();
  }
}
