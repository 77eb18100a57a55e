// Enough modelling for the sample: profiles that are extruded, turned or swept along a path.
import earcut from 'earcut';
import { Vector3 } from 'three';

/** @typedef {number[]} Point */
/** @typedef {{ vertices: Point[], triangles: number[][] }} Mesh */
/** @typedef {'x' | 'y' | 'z'} Axis */

const SIDES = 32;
const BEND_STEPS = 8;

/**
 * A profile's (u, v) are the next two axes in turn: (y, z) for x, (z, x) for y, (x, y) for z.
 * @type {(axis: Axis, along: number, point: Point) => Point}
 */
const place = (axis, along, [u, v]) =>
  ({ x: [along, u, v], y: [v, along, u], z: [u, v, along] })[axis];

/** @type {(centre: Point, radius: number, degrees: number) => Point} */
export const polar = ([u, v], radius, degrees) => [
  u + radius * Math.cos((degrees * Math.PI) / 180),
  v + radius * Math.sin((degrees * Math.PI) / 180),
];

/** @type {(count: number, point: (fraction: number, i: number) => Point) => Point[]} */
export const samples = (count, point) =>
  Array.from({ length: count }, (_, i) => point(i / (count - 1), i));

/** @type {(centre: Point, radius: number, sides?: number) => Point[]} */
const circle = (centre, radius, sides = SIDES) =>
  samples(sides, (_, i) => polar(centre, radius, (360 * i) / sides));

/**
 * Joins each ring to the next. With the profile that the rings share, it is a capped solid.
 * @type {(rings: Point[][], profile?: Point[]) => Mesh}
 */
function loft(rings, profile) {
  const size = rings[0].length;
  const last = size * (rings.length - 1);
  const triangles = [];
  for (let a = 0; a < last; a++) {
    const endsRing = (a + 1) % size === 0;
    if (endsRing && !profile) continue;
    const b = endsRing ? a + 1 - size : a + 1;
    triangles.push([a, b, b + size], [a, b + size, a + size]);
  }
  const cap = profile ? earcut(profile.flat()) : [];
  for (let i = 0; i < cap.length; i += 3) {
    const [a, b, c] = cap.slice(i, i + 3);
    triangles.push([c, b, a], [last + a, last + b, last + c]);
  }
  return { vertices: rings.flat(), triangles };
}

/** @type {(axis: Axis, span: number[], profile: Point[]) => Point[][]} */
const ends = (axis, span, profile) =>
  span.map((along) => profile.map((point) => place(axis, along, point)));

/**
 * The profile runs anticlockwise.
 * @type {(axis: Axis, span: number[], profile: Point[]) => Mesh}
 */
export const extrude = (axis, span, profile) => loft(ends(axis, span, profile), profile);

/**
 * An open surface of no thickness.
 * @type {(axis: Axis, span: number[], line: Point[]) => Mesh}
 */
export const sheet = (axis, span, line) => loft(ends(axis, span, line));

/**
 * Points from a flat list, two numbers each.
 * @type {(...numbers: number[]) => Point[]}
 */
export const pairs = (...numbers) =>
  samples(numbers.length / 2, (_, i) => numbers.slice(2 * i, 2 * i + 2));

/** @type {(x: number[], y: number[], z: number[]) => Mesh} */
export const block = ([x0, x1], [y0, y1], z) =>
  extrude('z', z, pairs(x0, y0, x1, y0, x1, y1, x0, y1));

/**
 * A solid of revolution. The outline lists a position along the axis, then the radius there.
 * @type {(axis: Axis, centre: Point, outline: number[], sides?: number) => Mesh}
 */
export function turn(axis, centre, outline, sides = SIDES) {
  const rings = pairs(...outline).map(([along, radius]) =>
    circle(centre, radius, sides).map((point) => place(axis, along, point)),
  );
  return loft(rings, circle([0, 0], 1, sides));
}

/**
 * A round bar along a path whose corners are right angles, each bent to a quarter circle.
 * @type {(radius: number, bendRadius: number, path: Point[]) => Mesh}
 */
export function pipe(radius, bendRadius, path) {
  const corners = path.map((point) => new Vector3().fromArray(point));
  const headings = corners.slice(1).map((to, i) => to.clone().sub(corners[i]).normalize());
  const profile = circle([0, 0], radius);
  const across = new Vector3(headings[0].y, headings[0].z, headings[0].x);
  /** @type {(centre: Vector3, heading: Vector3) => Point[]} */
  const ring = (centre, heading) => {
    const up = heading.clone().cross(across.projectOnPlane(heading).normalize());
    return profile.map(([u, v]) =>
      centre.clone().addScaledVector(across, u).addScaledVector(up, v).toArray(),
    );
  };

  const rings = [ring(corners[0], headings[0])];
  for (let i = 1; i < headings.length; i++) {
    const [before, after] = [headings[i - 1], headings[i]];
    for (let step = 0; step <= BEND_STEPS; step++) {
      const [cos, sin] = polar([0, 0], 1, (90 * step) / BEND_STEPS);
      const centre = corners[i]
        .clone()
        .addScaledVector(before, bendRadius * (sin - 1))
        .addScaledVector(after, bendRadius * (1 - cos));
      rings.push(ring(centre, before.clone().multiplyScalar(cos).addScaledVector(after, sin)));
    }
  }
  rings.push(ring(corners[headings.length], headings[headings.length - 1]));
  return loft(rings, profile);
}
