// STEP files of solids of revolution about z, whose true surfaces are known in closed form.
import { stepText } from './files.js';

const real = (value) => value.toExponential(16).toUpperCase();
const HALF = Math.SQRT1_2;
/** The control points and weights of a circle of radius 1. */
const RING = [0, 1, 2, 3, 4, 5, 6, 7, 8].map((i) => {
  const weight = i % 2 ? HALF : 1;
  return [Math.cos((i * Math.PI) / 4) / weight, Math.sin((i * Math.PI) / 4) / weight, weight];
});

/** The text with more entities. `write` is given `add`, and may return replacements to make. */
export function extended(text, write) {
  const lines = [];
  const first = Math.max(...Array.from(text.matchAll(/^#(\d+)=/gm), ([, id]) => Number(id))) + 1;
  const add = (entity) => `#${first + lines.push(`#${first + lines.length}=${entity};\n`) - 1}`;
  const edited = write(add) ?? text;
  return edited.replace(/ENDSEC;\s*END-ISO/, (end) => lines.join('') + end);
}

/**
 * As `stepText`, but a product may have a `profile`: a closed list of [r, z], anticlockwise. A third
 * entry [r, z] is the centre of a quarter circle to the next point. Its `form` says how curved faces
 * are written: 'analytic', 'b-spline' or 'revolution'.
 */
export function turnedText(top, prefix) {
  const turned = [];
  const copies = new Map();
  const withPlaceholder = (product) => {
    if (copies.has(product)) return copies.get(product);
    if (product.profile) turned.push(product);
    const components = product.components?.map(([part, ...at]) => [withPlaceholder(part), ...at]);
    const bodies = product.profile ? [[[0, 0, 0], 1]] : [];
    return copies.set(product, { name: product.name, bodies, components }).get(product);
  };
  const text = stepText(withPlaceholder(top), prefix).replaceAll('FACETED_BREP_', 'ADVANCED_BREP_');
  return extended(text, (add) =>
    text.replace(/FACETED_BREP\(.*\)/g, () => solid(add, turned.shift())),
  );
}

function solid(add, { profile, form = 'analytic' }) {
  const point = (...at) => add(`CARTESIAN_POINT('',(${at.map(real)}))`);
  const direction = (...along) => add(`DIRECTION('',(${along.map(real)}))`);
  const axes = (z, up = 1) =>
    add(`AXIS2_PLACEMENT_3D('',${point(0, 0, z)},${direction(0, 0, up)},${direction(1, 0, 0)})`);
  const circles = profile.map(([r, z]) => {
    const vertex = add(`VERTEX_POINT('',${point(r, 0, z)})`);
    const circle = r > 0 && add(`CIRCLE('',${axes(z)},${real(r)})`);
    return circle && add(`EDGE_CURVE('',${vertex},${vertex},${circle},.T.)`);
  });

  function freeForm(from, to) {
    const [, , centre] = from;
    const corner = centre && [0, 1].map((i) => from[i] + to[i] - centre[i]);
    const [points, weights] = centre
      ? [
          [from, corner, to],
          [1, HALF, 1],
        ]
      : [
          [from, to],
          [1, 1],
        ];
    const n = points.length;
    if (form === 'revolution') {
      const curve = add(
        `(BOUNDED_CURVE()B_SPLINE_CURVE(${n - 1},(${points.map(([r, z]) => point(r, 0, z))}),.UNSPECIFIED.,.F.,.F.)` +
          `B_SPLINE_CURVE_WITH_KNOTS((${n},${n}),(0.,1.),.UNSPECIFIED.)CURVE()GEOMETRIC_REPRESENTATION_ITEM()` +
          `RATIONAL_B_SPLINE_CURVE((${weights.map(real)}))REPRESENTATION_ITEM(''))`,
      );
      const axis = add(`AXIS1_PLACEMENT('',${point(0, 0, 0)},${direction(0, 0, 1)})`);
      return `SURFACE_OF_REVOLUTION('',${curve},${axis})`;
    }
    const net = RING.map(([x, y]) => `(${points.map(([r, z]) => point(r * x, r * y, z))})`);
    const netWeights = RING.map(([, , weight]) => `(${weights.map((w) => real(w * weight))})`);
    return (
      `(BOUNDED_SURFACE()B_SPLINE_SURFACE(2,${n - 1},(${net}),.UNSPECIFIED.,.T.,.F.,.F.)` +
      `B_SPLINE_SURFACE_WITH_KNOTS((3,2,2,2,3),(${n},${n}),(0.,1.,2.,3.,4.),(0.,1.),.UNSPECIFIED.)` +
      `GEOMETRIC_REPRESENTATION_ITEM()RATIONAL_B_SPLINE_SURFACE((${netWeights}))REPRESENTATION_ITEM('')SURFACE())`
    );
  }

  /** The surface, and whether its normal points out of the solid. */
  function surfaceOf(from, to) {
    const [[r0, z0, centre], [r1, z1]] = [from, to];
    if (z0 === z1) return [`PLANE('',${axes(z0)})`, r1 < r0];
    if (form !== 'analytic') return [freeForm(from, to), true];
    if (centre) {
      const radius = real(Math.hypot(r0 - centre[0], z0 - centre[1]));
      return centre[0] === 0
        ? [`SPHERICAL_SURFACE('',${axes(centre[1])},${radius})`, true]
        : [`TOROIDAL_SURFACE('',${axes(centre[1])},${real(centre[0])},${radius})`, true];
    }
    if (r0 === r1) return [`CYLINDRICAL_SURFACE('',${axes(z0)},${real(r0)})`, z1 > z0];
    const slope = (r1 - r0) / (z1 - z0);
    const angle = real(Math.atan(Math.abs(slope)));
    return [`CONICAL_SURFACE('',${axes(z0, Math.sign(slope))},${real(r0)},${angle})`, z1 > z0];
  }

  const flag = (value) => (value ? '.T.' : '.F.');
  const faces = profile.flatMap((from, i) => {
    const next = (i + 1) % profile.length;
    const bounds = [i, next].flatMap((end) => {
      if (!circles[end]) return [];
      const edge = add(`ORIENTED_EDGE('',*,*,${circles[end]},${flag(end === i)})`);
      return add(`FACE_BOUND('',${add(`EDGE_LOOP('',(${edge}))`)},.T.)`);
    });
    if (bounds.length === 0) return [];
    const [surface, isOutward] = surfaceOf(from, profile[next]);
    return add(`ADVANCED_FACE('',(${bounds}),${add(surface)},${flag(isOutward)})`);
  });
  return `MANIFOLD_SOLID_BREP('',${add(`CLOSED_SHELL('',(${faces}))`)})`;
}

/** A shaft if `bore` is 0. */
export const tube = (bore, radius, height) => [
  [bore, 0],
  [radius, 0],
  [radius, height],
  [bore, height],
];

/** The distance from a point to the surface that a profile sweeps. */
export function distanceToProfile(profile, x, y, z) {
  const r = Math.hypot(x, y);
  const gaps = profile.map(([r0, z0, centre], i) => {
    const [r1, z1] = profile[(i + 1) % profile.length];
    if (r0 === 0 && r1 === 0) return Infinity;
    if (centre) {
      const [cr, cz] = centre;
      const faces = (pr, pz) => (r - cr) * (pr - cr) + (z - cz) * (pz - cz) >= 0;
      return faces(r0, z0) && faces(r1, z1)
        ? Math.abs(Math.hypot(r - cr, z - cz) - Math.hypot(r0 - cr, z0 - cz))
        : Math.min(Math.hypot(r - r0, z - z0), Math.hypot(r - r1, z - z1));
    }
    const along = ((r - r0) * (r1 - r0) + (z - z0) * (z1 - z0)) / Math.hypot(r1 - r0, z1 - z0) ** 2;
    const t = Math.min(Math.max(along, 0), 1);
    return Math.hypot(r - r0 - t * (r1 - r0), z - z0 - t * (z1 - z0));
  });
  return Math.min(...gaps);
}
