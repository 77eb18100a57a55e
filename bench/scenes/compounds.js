// Compounds of any size, for any build of the library.
import { Random } from './random.js';

/** @typedef {typeof import('../../dist/index.js')} Library */

/**
 * A `ball` is a cloud of mixed shapes turned at random, a `floor` is level tiles, and a `ramp` is
 * that floor askew to every axis, which suits axis-aligned boxes least.
 * @param {Library} library
 * @param {string} layout
 * @param {number} count
 */
export function childrenOf({ box, capsule, convexHull, sphere }, layout, count) {
  const random = new Random(15);
  if (layout === 'ball') {
    const points = Array.from({ length: 20 }, () => random.inCube().toArray()).flat();
    const shapes = [
      box({ halfExtents: [0.5, 0.3, 0.2] }),
      sphere({ radius: 0.4 }),
      capsule({ radius: 0.2, halfHeight: 0.4 }),
      convexHull({ points }),
    ];
    return Array.from({ length: count }, (_, i) => {
      const position = random.inCube().setLength(Math.cbrt(count * random.next()));
      return { shape: shapes[i % shapes.length], pose: { position, rotation: random.rotation() } };
    });
  }
  const shape = box({ halfExtents: [0.5, 0.125, 0.5] });
  const side = Math.ceil(Math.sqrt(count));
  const rotation = random.rotation();
  if (layout === 'floor') rotation.identity();
  return Array.from({ length: count }, (_, i) => {
    const position = random.inCube().set(i % side, 0, Math.floor(i / side));
    return { shape, pose: { position: position.applyQuaternion(rotation), rotation } };
  });
}

/**
 * Each pass asks one query from places around the children, and returns a number for each.
 * @param {Library} library
 * @param {string} layout
 * @param {number} count
 * @param {number} poses
 */
export function compoundQueries(library, layout, count, poses) {
  const children = childrenOf(library, layout, count);
  const host = library.compound({ children });
  const visitor = library.box({ halfExtents: [0.4, 0.3, 0.5] });
  const random = new Random(16);
  const places = Array.from({ length: poses }, () => {
    const target = children[random.index(count)].pose.position;
    const rotation = random.rotation();
    const near = { position: random.inCube().setLength(1).add(target), rotation };
    const far = {
      position: random
        .inCube()
        .setLength(3 * Math.cbrt(count))
        .add(target),
      rotation,
    };
    return {
      near,
      far,
      ray: { origin: far.position, direction: near.position.clone().sub(far.position) },
    };
  });
  /** @type {Record<string, () => number[]>} */
  const passes = {
    intersects: () =>
      places.map(({ near }) => Number(library.intersects(host, null, visitor, near))),
    distance: () =>
      places.map(({ far }) => library.distance(host, null, visitor, far)?.distance ?? -1),
    castRay: () => places.map(({ ray }) => library.castRay(host, null, ray)?.distance ?? -1),
    castShape: () =>
      places.map(
        ({ near, far }) =>
          library.castShape(host, { from: null, to: null }, visitor, { from: far, to: near })
            ?.time ?? -1,
      ),
  };
  const shapes = new Set([host, visitor, ...children.map(({ shape }) => shape)]);
  return { passes, dispose: () => shapes.forEach((shape) => shape.dispose()) };
}
