// Each profile with its area, and the bounds and the centroid that tell which way round it is.
const { PI } = Math;
/** What rounding a square corner takes away, or adds to an inner one. */
const corner = (radius) => radius ** 2 * (1 - PI / 4);
const centred = (x, y) => [-x / 2, -y / 2, x / 2, y / 2];
const TRIANGLE = [
  [0, 0],
  [3, 0],
  [0, 6],
];
const slope = (rise) => (Math.atan(rise) * 180) / PI;
const operator = (f, kind, x, y, ...scales) =>
  f.entity(
    `CARTESIANTRANSFORMATIONOPERATOR${kind}`,
    x && f.direction(x),
    y && f.direction(y),
    f.point([10, 0]),
    ...scales,
  );

/** The area and centroid of rectangles, each from its least corner to its greatest. */
function plates(...rectangles) {
  const areas = rectangles.map(([a, b, c, d]) => (c - a) * (d - b));
  const area = areas.reduce((sum, each) => sum + each);
  const mean = (k) =>
    rectangles.reduce((sum, r, i) => sum + (areas[i] * (r[k] + r[k + 2])) / 2, 0) / area;
  return { area, centroid: [mean(0), mean(1)] };
}

const section =
  (...values) =>
  (f) =>
    f.section(...values);

export const PROFILES = {
  'a placed rectangle': {
    make: (f) => f.profile('RECTANGLE', f.axes2([5, 6], [0, 1]), 4, 2),
    area: 8,
    bounds: [4, 4, 6, 8],
  },
  'a rectangle with no position': {
    make: (f) => f.profile('RECTANGLE', null, 4, 2),
    area: 8,
    bounds: centred(4, 2),
  },
  'a rounded rectangle': {
    make: section('ROUNDEDRECTANGLE', 4, 2, 0.5),
    area: 8 - 4 * corner(0.5),
    bounds: centred(4, 2),
  },
  'a slot': { make: section('ROUNDEDRECTANGLE', 4, 2, 1), area: 4 + PI, bounds: centred(4, 2) },
  'a hollow rectangle': {
    make: section('RECTANGLEHOLLOW', 4, 2, 0.25, null, null),
    area: 8 - 3.5 * 1.5,
  },
  'a filleted hollow rectangle': {
    make: section('RECTANGLEHOLLOW', 4, 2, 0.25, 0.3, 0.6),
    area: 8 - 3.5 * 1.5 - 4 * corner(0.6) + 4 * corner(0.3),
  },
  'a circle': { make: section('CIRCLE', 2), area: 4 * PI, bounds: centred(4, 4) },
  'a hollow circle': {
    make: section('CIRCLEHOLLOW', 2, 0.5),
    area: 1.75 * PI,
    bounds: centred(4, 4),
  },
  'an ellipse': { make: section('ELLIPSE', 3, 1), area: 3 * PI, bounds: centred(6, 2) },
  'a trapezium': {
    make: section('TRAPEZIUM', 4, 2, 3, 1),
    area: 9,
    bounds: centred(4, 3),
    centroid: [0, -1 / 6],
  },
  'an I': {
    make: section('ISHAPE', 2, 4, 0.2, 0.3, null, null, null),
    area: 1.2 + 0.68,
    bounds: centred(2, 4),
  },
  'a filleted I': {
    make: section('ISHAPE', 2, 4, 0.2, 0.3, 0.4, 0.2, null),
    area: 1.88 + 4 * corner(0.4) - 4 * corner(0.2),
  },
  'an I with sloping flanges': {
    make: section('ISHAPE', 2, 4, 0.2, 0.3, null, null, slope(0.1)),
    area: 1.88,
  },
  'an asymmetric I': {
    make: section('ASYMMETRICISHAPE', 3, 4, 0.2, 0.5, null, 1, 0.3, null, null, null, null, null),
    ...plates([-1.5, -2, 1.5, -1.5], [-0.1, -1.5, 0.1, 1.7], [-0.5, 1.7, 0.5, 2]),
  },
  'an L': {
    make: section('LSHAPE', 4, 2, 0.5, null, null, null),
    ...plates([-1, -2, -0.5, 2], [-0.5, -2, 1, -1.5]),
  },
  'a filleted L': {
    make: section('LSHAPE', 4, null, 0.5, 0.6, 0.3, null),
    area: 3.75 + corner(0.6) - 2 * corner(0.3),
    bounds: centred(4, 4),
  },
  'an L whose edges are rounder than it is thick': {
    make: section('LSHAPE', 4, 4, 0.3, 0.7, 0.35, null),
    area: 2.31 + corner(0.7) - 2 * corner(0.3),
  },
  'a T': {
    make: section('TSHAPE', 4, 2, 0.2, 0.5, null, null, null, null, null),
    ...plates([-1, 1.5, 1, 2], [-0.1, -2, 0.1, 1.5]),
  },
  'a filleted T': {
    make: section('TSHAPE', 4, 2, 0.4, 0.5, 0.4, 0.3, 0.1, null, null),
    area: 2.4 + 2 * (corner(0.4) - corner(0.3) - corner(0.1)),
  },
  'a U': {
    make: section('USHAPE', 4, 2, 0.2, 0.5, null, null, null),
    ...plates([-1, -2, -0.8, 2], [-0.8, -2, 1, -1.5], [-0.8, 1.5, 1, 2]),
  },
  'a filleted U': {
    make: section('USHAPE', 4, 2, 0.2, 0.5, 0.5, 0.3, null),
    area: 2.6 + 2 * (corner(0.5) - corner(0.3)),
  },
  // The flange has its stated thickness at half the width.
  'a U with sloping flanges': {
    make: section('USHAPE', 4, 2, 0.2, 0.5, null, null, slope(0.1)),
    area: 0.8 + 2 * 1.8 * 0.49,
  },
  'a C': {
    make: section('CSHAPE', 4, 2, 0.2, 0.8, null),
    ...plates(
      [-1, -2, -0.8, 2],
      [-0.8, -2, 0.8, -1.8],
      [-0.8, 1.8, 0.8, 2],
      [0.8, -2, 1, -1.2],
      [0.8, 1.2, 1, 2],
    ),
  },
  'a filleted C': {
    make: section('CSHAPE', 4, 2, 0.2, 0.8, 0.3),
    area: 1.76 + 4 * (corner(0.3) - corner(0.5)),
  },
  'a Z': {
    make: section('ZSHAPE', 4, 2, 0.2, 0.5, null, null),
    area: 2.6,
    bounds: centred(3.8, 4),
    has: [
      [1.9, -2],
      [-1.9, 2],
    ],
  },
  'a filleted Z': {
    make: section('ZSHAPE', 4, 2, 0.2, 0.5, 0.5, 0.3),
    area: 2.6 + 2 * (corner(0.5) - corner(0.3)),
  },
  'a clockwise polygon': {
    make: (f) => f.outline([...TRIANGLE].reverse()),
    area: 9,
    centroid: [1, 2],
  },
  'a polygon with voids': {
    make(f) {
      const voids = [
        f.circle(0.5, f.axes2([1, 1])),
        f.polygon([
          [0.2, 2],
          [1.2, 2],
          [0.2, 3],
        ]),
      ];
      return f.entity('ARBITRARYPROFILEDEFWITHVOIDS', '.AREA.', null, f.polygon(TRIANGLE), voids);
    },
    area: 9 - PI / 4 - 0.5,
  },
  'trimmed lines and arcs': {
    make(f) {
      const line = f.entity('LINE', f.point([0, 0]), f.entity('VECTOR', f.direction([1, 0]), 2));
      const curve = f.composite(
        f.trimmed(line, 0, 1),
        f.trimmed(f.circle(2), 0, 90, false),
        f.polyline([
          [0, 2],
          [0, 0],
        ]),
      );
      return f.profile('ARBITRARYCLOSED', curve);
    },
    area: 3 * PI,
    centroid: [-8 / (9 * PI), -8 / (9 * PI)],
  },
  'an ellipse trimmed at points': {
    make(f) {
      const arc = f.trimmed(f.entity('ELLIPSE', f.axes2(), 1, 3), [1, 0], [-1, 0]);
      return f.profile(
        'ARBITRARYCLOSED',
        f.composite(
          arc,
          f.polyline([
            [-1, 0],
            [1, 0],
          ]),
        ),
      );
    },
    area: 1.5 * PI,
    centroid: [0, 4 / PI],
  },
  'an indexed curve with an arc': {
    make(f) {
      const points = f.entity('CARTESIANPOINTLIST2D', [
        [0, -1],
        [3, -1],
        [4, 0],
        [3, 1],
        [0, 1],
      ]);
      const segments = ['IFCLINEINDEX((1,2))', 'IFCARCINDEX((2,3,4))', 'IFCLINEINDEX((4,5,1))'];
      return f.profile('ARBITRARYCLOSED', f.entity('INDEXEDPOLYCURVE', points, segments, false));
    },
    area: 6 + PI / 2,
    bounds: [0, -1, 4, 1],
  },
  'a parabola as a spline': {
    make(f) {
      const points = [
        [1, 0],
        [0, 6],
        [-1, 0],
      ].map(f.point);
      const spline = f.entity(
        'BSPLINECURVEWITHKNOTS',
        '2',
        points,
        '.UNSPECIFIED.',
        false,
        false,
        '(3,3)',
        [2, 5],
        '.UNSPECIFIED.',
      );
      return f.profile(
        'ARBITRARYCLOSED',
        f.composite(
          spline,
          f.polyline([
            [-1, 0],
            [1, 0],
          ]),
        ),
      );
    },
    area: 4,
    centroid: [0, 1.2],
  },
  'a bent centre line': {
    make: (f) =>
      f.profile(
        'CENTERLINE',
        f.polyline([
          [0, 3],
          [0, 0],
          [2, 0],
        ]),
        0.2,
      ),
    ...plates([-0.1, -0.1, 0.1, 3], [0.1, -0.1, 2, 0.1]),
  },
  'a curved centre line': {
    make: (f) => f.profile('CENTERLINE', f.trimmed(f.circle(2), 0, 180), 0.2),
    area: 0.4 * PI,
    bounds: [-2.1, 0, 2.1, 2.1],
  },
  'a composite': {
    make: (f) =>
      f.profile(
        'COMPOSITE',
        [f.outline(TRIANGLE), f.profile('RECTANGLE', f.axes2([9, 2]), 3, 3)],
        null,
      ),
    area: 18,
    centroid: [5, 2],
  },
  'a turned and scaled copy': {
    make: (f) =>
      f.profile('DERIVED', f.outline(TRIANGLE), operator(f, '2D', [0, 1], null, 2), null),
    area: 36,
    centroid: [6, 2],
  },
  'a copy that its axes mirror': {
    make: (f) =>
      f.profile('DERIVED', f.outline(TRIANGLE), operator(f, '2D', [1, 0], [0, -1], null), null),
    area: 9,
    centroid: [11, -2],
  },
  'a stretched circle': {
    make: (f) =>
      f.profile(
        'DERIVED',
        f.section('CIRCLE', 1),
        operator(f, '2DNONUNIFORM', null, null, null, 3),
        null,
      ),
    area: 3 * PI,
    bounds: [9, -3, 11, 3],
  },
  'a mirror image': {
    make: (f) => f.profile('MIRRORED', f.outline(TRIANGLE), '*', null),
    area: 9,
    centroid: [-1, 2],
  },
};
