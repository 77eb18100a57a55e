import { IcosahedronGeometry, Vector3 } from 'three';
import type { Random } from '../rules/random.js';
import { aroundAxis, circle, Model } from './model.js';

const SIDES = 8;

/**
 * A craggy tube bent around the z axis: a ring at `turn` 1, a C at 0.75, an arch at 0.5.
 * Its inner side is veined with light, so that the way through shows from afar.
 */
export function bentRock(random: Random, radius: number, girth: number, turn: number): Model {
  const isRing = turn === 1;
  const count = Math.round(26 * turn);
  const [swell, warp] = [random.between(0, 7), random.between(0, 7)];
  const sections = Array.from({ length: isRing ? count : count + 1 }, (_, i) => {
    const angle = (2 * Math.PI * turn * i) / count;
    const taper = !isRing && (i === 0 || i === count) ? 0.5 : 1;
    const width = girth * taper * (1 + 0.22 * Math.sin(3 * angle + swell) + random.within(0.14));
    // Lumps grow outward, so the hole keeps its size.
    const middle = radius + width - girth;
    return circle(width, SIDES).map(({ x, y }) => {
      const crag = 1 + random.within(0.2);
      const z = y * crag + 0.35 * Math.sin(2 * angle + warp);
      return aroundAxis(angle + random.within(0.05), middle + x * crag, z);
    });
  });
  // Of the two sides that face the hole, one is veined at a time, so that the light winds.
  const veins = sections.map((_, i) => SIDES / 2 - (Math.sin(0.7 * i + warp) > 0.5 ? 0 : 1));
  return new Model().loft(sections, (i, side) => (side === veins[i] ? 'vein' : 'stone'), isRing);
}

/** A lump with a waist. */
export function boulder(random: Random, radius: number): Model {
  const sections = [0.3, 0.75, 0.95, 0.72, 0.85, 0.65, 0.25].map((width, i) =>
    circle(width, SIDES).map(({ x, y }) =>
      new Vector3(x, y, (i - 3) / 2.7 + random.within(0.08)).multiplyScalar(
        radius * (1 + random.within(0.13)),
      ),
    ),
  );
  return new Model().loft(sections, () => 'stone');
}

/** Six spindles that cross, which makes a star of twelve spikes. */
export function mine(radius: number): Model {
  const corners = new IcosahedronGeometry().getAttribute('position');
  const axes: Vector3[] = [];
  for (let i = 0; i < corners.count; i++) {
    const axis = new Vector3().fromBufferAttribute(corners, i);
    if (axes.every((other) => Math.abs(other.dot(axis)) < 0.9)) axes.push(axis);
  }
  const model = new Model();
  for (const axis of axes) {
    const across = new Vector3(1, 2, 3).cross(axis).normalize();
    const sections = [-1, -0.6, 0, 0.6, 1].map((along) =>
      [0, 1, 2, 3].map((corner) =>
        across
          .clone()
          .applyAxisAngle(axis, (corner * Math.PI) / 2)
          .multiplyScalar(0.42 - 0.4 * Math.abs(along))
          .addScaledVector(axis, along)
          .multiplyScalar(radius),
      ),
    );
    model.loft(sections, (section) => (section % 3 === 0 ? 'ember' : 'metal'));
  }
  return model;
}
