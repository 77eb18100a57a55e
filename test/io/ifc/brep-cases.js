// Advanced B-reps, with their faces bounded in each of the ways that exporters use.
import { capped, sphere, torus } from './measures.js';

const { PI, SQRT1_2, abs, hypot, min } = Math;
const [X, Y, Z] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const ORIGIN = [0, 0, 0];

/** Writes topology. An edge is used forwards as it is, and backwards as `back(edge)`. */
function topology(f) {
  const vertices = new Map();
  const vertex = (at) => {
    if (!vertices.has(`${at}`)) vertices.set(`${at}`, f.entity('VERTEXPOINT', f.point(at)));
    return vertices.get(`${at}`);
  };
  const edge = (from, to, curve = f.polyline([from, to])) =>
    f.entity('EDGECURVE', vertex(from), vertex(to), curve, true);
  const use = (given) => f.entity('ORIENTEDEDGE', '*', '*', given.back ?? given, !given.back);
  const loop = (edges) => (Array.isArray(edges) ? f.entity('EDGELOOP', edges.map(use)) : edges);
  const face = (surface, loops, sense = true) =>
    f.entity(
      'ADVANCEDFACE',
      loops.map((edges) => f.entity('FACEBOUND', loop(edges), true)),
      surface,
      sense,
    );
  return {
    edge,
    face,
    rim: (radius, z, from = [radius, 0, z], to = from) =>
      edge(from, to, f.circle(radius, f.axes([0, 0, z]))),
    tip: (at) => f.entity('VERTEXLOOP', vertex(at)),
    floor: (...loops) => face(f.plane(), loops, false),
    lid: (z, ...loops) => face(f.plane([0, 0, z]), loops),
  };
}

const back = (edge) => ({ back: edge });
const brep = (faces) => (f) =>
  f.entity('ADVANCEDBREP', f.entity('CLOSEDSHELL', faces(f, topology(f))));
const cylindrical = (f, radius = 1) => f.entity('CYLINDRICALSURFACE', f.axes(), radius);
const spherical = (f) => f.entity('SPHERICALSURFACE', f.axes(), 0.5);
const toroidal = (f) => f.entity('TOROIDALSURFACE', f.axes(), 0.5, 0.1);
const open = (f, curve) => f.entity('ARBITRARYOPENPROFILEDEF', '.CURVE.', null, curve);
const lathed = (f, curve) =>
  f.entity(
    'SURFACEOFREVOLUTION',
    open(f, curve),
    null,
    f.entity('AXIS1PLACEMENT', f.point(ORIGIN), f.direction(Z)),
  );
const meridian = (f, radius, centre = ORIGIN) => f.circle(radius, f.axes(centre, X, [0, -1, 0]));

const drum = (surface) => ({
  make: brep((f, { rim, edge, face, floor, lid }) => {
    const [low, high, seam] = [rim(1, 0), rim(1, 3), edge(X, [1, 0, 3])];
    return [
      face(surface(f), [[low, seam, back(high), back(seam)]]),
      floor([back(low)]),
      lid(3, [high]),
    ];
  }),
  volume: 3 * PI,
  gap: capped(1, 3),
});

function rationalCylinder(f) {
  const square = [
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
    [0, -1],
    [1, -1],
    [1, 0],
  ];
  const net = square.map((point) => [0, 3].map((z) => f.point([...point, z])));
  const weights = square.map((_, i) => Array(2).fill(i % 2 ? SQRT1_2 : 1));
  const knots = ['(3,2,2,2,3)', '(2,2)', [0, 1, 2, 3, 4], [0, 3], '.UNSPECIFIED.'];
  return f.entity(
    'RATIONALBSPLINESURFACEWITHKNOTS',
    '2',
    '1',
    net,
    '.UNSPECIFIED.',
    true,
    false,
    false,
    ...knots,
    weights,
  );
}

export const BREPS = {
  'a cylinder with a seam': drum(cylindrical),
  'an extruded circle': drum((f) =>
    f.entity(
      'SURFACEOFLINEAREXTRUSION',
      f.profile('ARBITRARYCLOSED', f.circle(1)),
      null,
      f.direction(Z),
      3,
    ),
  ),
  'a revolved line': drum((f) => lathed(f, f.polyline([X, [1, 0, 3]]))),
  'a rational spline cylinder': drum(rationalCylinder),
  'a cylinder in halves': {
    make: brep((f, { rim, edge, face, floor, lid }) => {
      const [low, high] = [0, 3].map((z) => [1, -1].map((x) => rim(1, z, [x, 0, z], [-x, 0, z])));
      const sides = [1, -1].map((x) => edge([x, 0, 0], [x, 0, 3]));
      const halves = [0, 1].map((i) =>
        face(cylindrical(f), [[low[i], sides[1 - i], back(high[i]), back(sides[i])]]),
      );
      return [...halves, floor(low.map(back)), lid(3, high)];
    }),
    volume: 3 * PI,
    gap: capped(1, 3),
  },
  'a tube with no seams': {
    make: brep((f, { rim, face, floor, lid }) => {
      const [a, b, c, d] = [rim(1, 0), rim(1, 3, [0, 1, 3]), rim(0.5, 0), rim(0.5, 3)];
      const walls = [
        face(cylindrical(f), [[a], [back(b)]]),
        face(cylindrical(f, 0.5), [[back(c)], [d]], false),
      ];
      return [...walls, floor([c], [back(a)]), lid(3, [b], [back(d)])];
    }),
    volume: 2.25 * PI,
    gap: (point) => min(capped(1, 3)(point), capped(0.5, 3)(point)),
  },
  'a cylinder cut aslant': {
    make: brep((f, { rim, edge, face, floor }) => {
      const axes = [
        [0, 0, 2],
        [1, 0, 1],
        [-1, 0, 1],
      ];
      const [low, high] = [
        rim(1, 0),
        edge([1, 0, 3], [1, 0, 3], f.entity('ELLIPSE', f.axes(...axes), Math.SQRT2, 1)),
      ];
      return [
        face(cylindrical(f), [[low], [back(high)]]),
        floor([back(low)]),
        face(f.plane(...axes), [[high]]),
      ];
    }),
    volume: 2 * PI,
    gap: ([x, y, z]) => min(abs(hypot(x, y) - 1), abs(z), abs(z - x - 2) * SQRT1_2),
  },
  'a cone with a seam': {
    make: brep((f, { rim, edge, face, floor }) => {
      const [low, seam] = [rim(1, 0), edge(X, [0, 0, 3])];
      return [
        face(lathed(f, f.polyline([X, [0, 0, 3]])), [[low, seam, back(seam)]]),
        floor([back(low)]),
      ];
    }),
    volume: PI,
    gap: capped(1, 3, 0),
  },
  'a cone with a vertex loop': {
    make: brep((f, { rim, tip, face, floor }) => {
      const low = rim(1, 0);
      return [
        face(lathed(f, f.polyline([X, [0, 0, 3]])), [[low], tip([0, 0, 3])]),
        floor([back(low)]),
      ];
    }),
    volume: PI,
    gap: capped(1, 3, 0),
  },
  'a sphere of one face': {
    make: brep((f, { tip, face }) => [face(spherical(f), [tip([0, 0, 0.5])])]),
    volume: PI / 6,
    gap: sphere(0.5),
  },
  'a sphere with a seam': {
    make: brep((f, { edge, face }) => {
      const seam = edge([0, 0, -0.5], [0, 0, 0.5], meridian(f, 0.5));
      return [face(spherical(f), [[seam, back(seam)]])];
    }),
    volume: PI / 6,
    gap: sphere(0.5),
  },
  'a sphere halved through its poles': {
    make: brep((f, { edge, face }) => {
      const [a, b] = [-0.5, 0.5].map((z) => edge([0, 0, z], [0, 0, -z], meridian(f, 0.5)));
      return [face(spherical(f), [[a, b]]), face(spherical(f), [[back(b), back(a)]])];
    }),
    volume: PI / 6,
    gap: sphere(0.5),
  },
  'a dome': {
    make: brep((f, { rim, face, floor }) => {
      const low = rim(0.5, 0);
      return [face(spherical(f), [[low]]), floor([back(low)])];
    }),
    volume: PI / 12,
    gap: (point) => min(sphere(0.5)(point), abs(point[2])),
  },
  'half a dome as a spline with a pole': {
    make: brep((f, { rim, edge, face, floor }) => {
      const around = [
        [-1, 0],
        [-1, 1],
        [0, 1],
        [1, 1],
        [1, 0],
      ];
      const up = [
        [0.5, 0],
        [0.5, 0.5],
        [0, 0.5],
      ];
      const net = around.map(([x, y]) => up.map(([r, z]) => f.point([r * x, r * y, z])));
      const weights = around.map((_, i) => up.map((_, j) => SQRT1_2 ** ((i % 2) + (j % 2))));
      const knots = ['(3,2,3)', '(3,3)', [0, 1, 2], [0, 1], '.UNSPECIFIED.'];
      const surface = f.entity(
        'RATIONALBSPLINESURFACEWITHKNOTS',
        '2',
        '2',
        net,
        '.UNSPECIFIED.',
        false,
        false,
        false,
        ...knots,
        weights,
      );
      const [east, west, top] = [
        [0.5, 0, 0],
        [-0.5, 0, 0],
        [0, 0, 0.5],
      ];
      const [low, across] = [rim(0.5, 0, east, west), edge(west, east)];
      const [a, b] = [edge(east, top, meridian(f, 0.5)), edge(top, west, meridian(f, 0.5))];
      return [
        face(surface, [[low, back(b), back(a)]], false),
        floor([back(across), back(low)]),
        face(f.plane(ORIGIN, X, [0, -1, 0]), [[a, b, across]]),
      ];
    }),
    volume: PI / 24,
    gap: (point) => min(sphere(0.5)(point), abs(point[1]), abs(point[2])),
  },
  'a torus with seams': {
    make: brep((f, { rim, edge, face }) => {
      const [long, short] = [
        rim(0.6, 0),
        edge([0.6, 0, 0], [0.6, 0, 0], meridian(f, 0.1, [0.5, 0, 0])),
      ];
      return [face(toroidal(f), [[long, short, back(long), back(short)]])];
    }),
    volume: 0.01 * PI * PI,
    gap: torus(0.5, 0.1),
  },
  'an elbow': {
    make: brep((f, { edge, face }) => {
      const ends = [
        [[0.5, 0, 0], X, [0, -1, 0]],
        [[0, 0.5, 0], Y, X],
      ];
      const [a, b] = ends.map((axes) => {
        const at = axes[1].map((value) => 0.6 * value);
        return edge(at, at, f.circle(0.1, f.axes(...axes)));
      });
      return [
        face(toroidal(f), [[back(a)], [b]]),
        face(f.plane(...ends[0]), [[a]]),
        face(f.plane(...ends[1]), [[back(b)]], false),
      ];
    }),
    volume: 0.0025 * PI * PI,
    gap: (point) => min(torus(0.5, 0.1)(point), abs(point[0]), abs(point[1])),
  },
  'a cushion on a spline': {
    make: brep((f, { edge, face, floor }) => {
      const net = [0, 1, 2].map((i) =>
        [0, 1, 2].map((j) => f.point([i / 2, j / 2, Number(i === 1 && j === 1)])),
      );
      const knots = ['(3,3)', '(3,3)', [0, 1], [0, 1], '.UNSPECIFIED.'];
      const surface = f.entity(
        'BSPLINESURFACEWITHKNOTS',
        '2',
        '2',
        net,
        '.UNSPECIFIED.',
        false,
        false,
        false,
        ...knots,
      );
      const corners = [ORIGIN, X, [1, 1, 0], Y];
      const sides = corners.map((corner, i) => edge(corner, corners[(i + 1) % 4]));
      return [face(surface, [sides]), floor(sides.map(back).reverse())];
    }),
    volume: 1 / 9,
    gap([x, y, z]) {
      const [p, q] = [x, y].map((t) => 2 * t * (1 - t));
      return min(abs(z), abs(z - p * q) / hypot(1, (2 - 4 * x) * q, (2 - 4 * y) * p));
    },
  },
};
