import { BoxGeometry, Matrix4, Mesh, Scene } from 'three';
import { onTestFinished } from 'vitest';
import { sphere } from '../../src/index.js';
import { trackObjects } from '../../src/three/index.js';

const [dot, all] = [sphere({ radius: 0.01 }), sphere({ radius: 1e6 })];

export const at = (x, y = 0, z = 0) => new Matrix4().makeTranslation(x, y, z);

export const crate = (name = '', x = 0) =>
  Object.assign(new Mesh(new BoxGeometry()), { name }).translateX(x);

export function track(...objects) {
  const tracker = trackObjects(new Scene().add(...objects));
  onTestFinished(() => tracker.dispose());
  return tracker;
}

export const everything = ({ world }) => world.overlaps(all, null);

export function isTaken(tracker, x, y = 0, z = 0) {
  tracker.sync();
  return tracker.world.overlaps(dot, at(x, y, z)).length > 0;
}

const label = ({ data }) => data.object.name + (data.instanceId ?? '');

export const pairsOf = (tracker) =>
  tracker.update().colliding.map(({ a, b }) => `${label(a)}-${label(b)}`);
