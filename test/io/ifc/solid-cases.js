// Each solid with its volume. `gap` is the distance of a point from its true surface.
import { capped, sphere, torus } from './measures.js';

const { PI, hypot, abs, min, SQRT1_2 } = Math;
const [X, Y, Z] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const ORIGIN = [0, 0, 0];
const CORNERS = [ORIGIN, [1, 0, 0], [0, 2, 0], [0, 0, 3]];
const FACES = [
  [1, 3, 2],
  [1, 2, 4],
  [2, 3, 4],
  [3, 1, 4],
];
const TETRAHEDRON = { volume: 1, centroid: [0.25, 0.5, 0.75] };

const whole = (numbers) => `(${numbers})`;
const cube = (f) => f.block(ORIGIN, [2, 2, 2]);
const aboutY = (f) => f.entity('AXIS1PLACEMENT', f.point(ORIGIN), f.direction(Y));
const offAxis = (f, kind, ...sizes) => f.profile(kind, f.axes2([3, 0]), ...sizes);
const revolved = (f, profile, angle) =>
  f.entity('REVOLVEDAREASOLID', profile, f.axes(), aboutY(f), angle);
const tapered = (f, from, to) =>
  f.entity('EXTRUDEDAREASOLIDTAPERED', from, f.axes(), f.direction(Z), 3, to);
const disk = (f, path, ...rest) => f.entity('SWEPTDISKSOLID', path, ...rest);
const bend = (f, angle) => f.trimmed(f.circle(3, f.axes()), 0, angle);
const clipped = (f, solid, halfSpace) =>
  f.entity('BOOLEANCLIPPINGRESULT', '.DIFFERENCE.', solid, halfSpace);
const ball = (f, radius) => f.entity('SPHERE', f.axes(), radius);
const operator = (f, kind, x, y, ...scales) => {
  const axes = [x, y].map((axis) => axis && f.direction(axis));
  const [scale, ...others] = scales;
  return f.entity(
    `CARTESIANTRANSFORMATIONOPERATOR${kind}`,
    ...axes,
    f.point([10, 0, 0]),
    scale,
    null,
    ...others,
  );
};
const pointList = (f, points) => f.entity('CARTESIANPOINTLIST3D', points);
const SHUFFLED = [[9, 9, 9], CORNERS[3], CORNERS[0], CORNERS[2], CORNERS[1]];
const ORDER = whole([3, 5, 4, 2]);
const tetrahedron = (f, move = (point) => point) =>
  f.shell(FACES.map((face) => face.map((n) => move(CORNERS[n - 1]))));

export const SOLIDS = {
  'a slanted extrusion': {
    make: (f) => f.extrusion(f.section('RECTANGLE', 1, 2), 5, f.axes([0, 0, 1]), [3, 0, -4]),
    volume: 8,
    centroid: [1.5, 0, -1],
  },
  'a tank': { make: (f) => f.cylinder(5, 3), volume: 75 * PI, gap: capped(5, 3) },
  'a wire': { make: (f) => f.cylinder(0.002, 3), volume: 12e-6 * PI, gap: capped(0.002, 3) },
  'a tapered box': {
    make: (f) => tapered(f, f.section('RECTANGLE', 2, 4), f.section('RECTANGLE', 1, 2)),
    volume: 14,
  },
  'a tapered cylinder': {
    make: (f) => tapered(f, f.section('CIRCLE', 2), f.section('CIRCLE', 1)),
    volume: 7 * PI,
    gap: capped(2, 3, 1),
  },
  'a twisted box': {
    make: (f) =>
      tapered(
        f,
        f.section('RECTANGLE', 1, 1),
        f.profile('RECTANGLE', f.axes2([0, 0], [0.96, 0.28]), 1, 1),
      ),
    volume: 2.96,
  },
  'a quarter turn of a rectangle': {
    make: (f) => revolved(f, offAxis(f, 'RECTANGLE', 2, 1), 90),
    volume: 3 * PI,
    bounds: [
      [0, -0.5, -4],
      [4, 0.5, 0],
    ],
  },
  'a torus': {
    make: (f) => revolved(f, offAxis(f, 'CIRCLE', 0.5), 360),
    volume: 1.5 * PI * PI,
    gap: ([x, y, z]) => torus(3, 0.5)([x, z, y]),
  },
  'a hollow ring': {
    make: (f) => revolved(f, offAxis(f, 'RECTANGLEHOLLOW', 2, 2, 0.5, null, null), 360),
    volume: 18 * PI,
  },
  'a half turn of a profile on its axis': {
    make: (f) =>
      revolved(
        f,
        f.outline([
          [0, 0],
          [1, 0],
          [0, 3],
        ]),
        180,
      ),
    volume: PI / 2,
  },
  'a tapered turn': {
    make: (f) =>
      f.entity(
        'REVOLVEDAREASOLIDTAPERED',
        offAxis(f, 'RECTANGLE', 2, 2),
        f.axes(),
        aboutY(f),
        90,
        offAxis(f, 'RECTANGLE', 1, 2),
      ),
    volume: 4.5 * PI,
  },
  'a disk along a circle': {
    make: (f) => disk(f, f.circle(3, f.axes()), 0.5, null, null, null),
    volume: 1.5 * PI * PI,
    gap: torus(3, 0.5),
  },
  'a tube along part of a circle': {
    make: (f) => disk(f, f.circle(3, f.axes()), 0.5, 0.3, 90, 180),
    volume: 0.24 * PI * PI,
    bounds: [
      [-3.5, 0, -0.5],
      [0, 3.5, 0.5],
    ],
  },
  'a disk along a line and a bend': {
    make: (f) =>
      disk(
        f,
        f.composite(
          f.polyline([
            [3, -2, 0],
            [3, 0, 0],
          ]),
          bend(f, 90),
        ),
        0.1,
        null,
        0,
        91,
      ),
    volume: 0.01 * PI * (2 + 1.5 * PI),
  },
  'a disk along part of a polyline': {
    make: (f) =>
      disk(f, f.polyline([ORIGIN, [4, 0, 0], [4, 4, 0], [4, 4, 4]]), 0.5, null, 0.5, 2.25),
    volume: 1.75 * PI,
  },
  'a disk round filleted corners': {
    make: (f) =>
      f.entity(
        'SWEPTDISKSOLIDPOLYGONAL',
        f.polyline([ORIGIN, [4, 0, 0], [4, 4, 0], [4, 4, 4]]),
        0.2,
        null,
        null,
        null,
        1,
      ),
    volume: 0.04 * PI * (8 + PI),
  },
  'a sweep with a fixed reference': {
    make: (f) =>
      f.entity(
        'FIXEDREFERENCESWEPTAREASOLID',
        f.outline([
          [0, 0],
          [2, 0],
          [2, 1],
          [0, 1],
        ]),
        f.axes(),
        bend(f, 90),
        null,
        null,
        f.direction(Z),
      ),
    volume: 3.5 * PI,
    bounds: [ORIGIN, [4, 4, 2]],
  },
  'a sweep on a plane': {
    make: (f) =>
      f.entity(
        'SURFACECURVESWEPTAREASOLID',
        f.outline([
          [0, 0],
          [2, 0],
          [2, 1],
          [0, 1],
        ]),
        f.axes([0, 0, 5]),
        bend(f, 90),
        null,
        null,
        f.plane(),
      ),
    volume: 3.5 * PI,
    bounds: [
      [0, 0, 5],
      [4, 4, 7],
    ],
  },
  'a sweep on an extruded surface': {
    make(f) {
      const path = f.trimmed(f.circle(3), 0, 90);
      const curve = f.entity('ARBITRARYOPENPROFILEDEF', '.CURVE.', null, path);
      const surface = f.entity('SURFACEOFLINEAREXTRUSION', curve, f.axes(), f.direction(Z), 1);
      return f.entity(
        'SURFACECURVESWEPTAREASOLID',
        f.outline([
          [0, 0],
          [2, 0],
          [2, 1],
          [0, 1],
        ]),
        f.axes(),
        path,
        0,
        90,
        surface,
      );
    },
    volume: 4 * PI,
    bounds: [
      [0, 0, -1],
      [5, 5, 0],
    ],
  },

  'a block': {
    make: (f) => f.entity('CSGSOLID', f.block([1, 1, 1], [1, 2, 3])),
    volume: 6,
    centroid: [1.5, 2, 2.5],
  },
  'a pyramid': {
    make: (f) => f.entity('RECTANGULARPYRAMID', f.axes(), 1, 2, 3),
    volume: 2,
    centroid: [0.5, 1, 0.75],
  },
  'a cylinder': {
    make: (f) => f.entity('RIGHTCIRCULARCYLINDER', f.axes(), 3, 1),
    volume: 3 * PI,
    gap: capped(1, 3),
  },
  'a cone': {
    make: (f) => f.entity('RIGHTCIRCULARCONE', f.axes(), 3, 1),
    volume: PI,
    gap: capped(1, 3, 0),
  },
  'a sphere': { make: (f) => ball(f, 0.5), volume: PI / 6, gap: sphere(0.5) },

  'a union': {
    make: (f) => f.boolean('UNION', cube(f), f.block([1, 1, 0], [2, 2, 2])),
    volume: 14,
    area: 38,
  },
  'a union of flush blocks': {
    make: (f) => f.boolean('UNION', cube(f), f.block([2, 0, 0], [2, 2, 2])),
    volume: 16,
    area: 40,
  },
  'an intersection of two cylinders': {
    make: (f) =>
      f.boolean(
        'INTERSECTION',
        f.cylinder(1, 4, f.axes([0, 0, -2])),
        f.cylinder(1, 4, f.axes([-2, 0, 0], Y, X)),
      ),
    volume: 16 / 3,
  },
  'a drilled sphere': {
    make: (f) => f.boolean('DIFFERENCE', ball(f, 0.5), f.cylinder(0.3, 2, f.axes([0, 0, -1]))),
    volume: (PI * 0.8 ** 3) / 6,
    gap: (point) => min(sphere(0.5)(point), abs(hypot(point[0], point[1]) - 0.3)),
  },
  'a cavity': {
    make: (f) => f.boolean('DIFFERENCE', cube(f), f.block([0.5, 0.5, 0.5], [1, 1, 1])),
    volume: 7,
    area: 30,
  },
  'a cut by a result': {
    make: (f) =>
      f.boolean(
        'DIFFERENCE',
        cube(f),
        f.boolean('DIFFERENCE', f.block([0, 0, 1], [2, 2, 1]), f.block(ORIGIN, [1, 1, 2])),
      ),
    volume: 5,
    area: 20,
  },
  'a half space that agrees': {
    make: (f) => clipped(f, cube(f), f.entity('HALFSPACESOLID', f.plane([0, 0, 0.5]), true)),
    volume: 6,
    centroid: [1, 1, 1.25],
  },
  'a half space through edges': {
    make: (f) =>
      clipped(
        f,
        cube(f),
        f.entity('HALFSPACESOLID', f.plane([2, 0, 0], Y, [SQRT1_2, 0, SQRT1_2]), false),
      ),
    volume: 4,
    centroid: [2 / 3, 1, 2 / 3],
  },
  'a boxed half space': {
    make: (f) =>
      clipped(
        f,
        cube(f),
        f.entity(
          'BOXEDHALFSPACE',
          f.plane([0, 0, 0.5]),
          false,
          f.entity('BOUNDINGBOX', f.point([-1, -1, -1]), 4, 4, 4),
        ),
      ),
    volume: 2,
  },
  'a bounded half space': {
    make(f) {
      const outline = f.polygon([
        [0, 0],
        [1, 0],
        [1, 2],
        [0, 2],
      ]);
      return clipped(
        f,
        cube(f),
        f.entity(
          'POLYGONALBOUNDEDHALFSPACE',
          f.plane([1, 0, 1], Y, [-1, 0, 2]),
          false,
          f.axes([1, 0, 50]),
          outline,
        ),
      );
    },
    volume: 6.5,
  },
  'an intersection with a half space': {
    make: (f) =>
      f.boolean('INTERSECTION', cube(f), f.entity('HALFSPACESOLID', f.plane([0, 0, 0.5]), true)),
    volume: 2,
  },

  'a faceted B-rep': { make: (f) => f.entity('FACETEDBREP', tetrahedron(f)), ...TETRAHEDRON },
  'a faceted B-rep with a void': {
    make: (f) =>
      f.entity('FACETEDBREPWITHVOIDS', tetrahedron(f), [
        tetrahedron(f, (point) => point.map((v) => 0.1 + v / 2)),
      ]),
    volume: 7 / 8,
  },
  'a surface model': {
    make: (f) => f.entity('SHELLBASEDSURFACEMODEL', [tetrahedron(f)]),
    ...TETRAHEDRON,
  },
  'a triangulated face set': {
    make: (f) =>
      f.entity('TRIANGULATEDFACESET', pointList(f, CORNERS), null, true, FACES.map(whole), null),
    ...TETRAHEDRON,
  },
  'triangles with a PnIndex': {
    make: (f) =>
      f.entity('TRIANGULATEDFACESET', pointList(f, SHUFFLED), null, true, FACES.map(whole), ORDER),
    ...TETRAHEDRON,
  },
  'polygons with a PnIndex': {
    make: (f) =>
      f.entity(
        'POLYGONALFACESET',
        pointList(f, SHUFFLED),
        true,
        FACES.map((face) => f.entity('INDEXEDPOLYGONALFACE', whole(face))),
        ORDER,
      ),
    ...TETRAHEDRON,
  },
  'polygons with voids': {
    make(f) {
      const plan = [
        [0, 0],
        [6, 0],
        [0, 6],
        [1, 1],
        [1, 2],
        [2, 1],
      ];
      const points = [0, 1].flatMap((z) => plan.map((point) => [...point, z]));
      const sides = [
        [1, 2],
        [2, 3],
        [3, 1],
        [4, 5],
        [5, 6],
        [6, 4],
      ].map(([a, b]) => f.entity('INDEXEDPOLYGONALFACE', whole([a, b, b + 6, a + 6])));
      const cap = (outer, inner) =>
        f.entity('INDEXEDPOLYGONALFACEWITHVOIDS', whole(outer), [whole(inner)]);
      const caps = [cap([3, 2, 1], [6, 5, 4]), cap([7, 8, 9], [10, 11, 12])];
      return f.entity('POLYGONALFACESET', pointList(f, points), true, [...sides, ...caps], null);
    },
    volume: 17.5,
  },

  'a map with the default scale': {
    make: (f) => f.mapped(cube(f), operator(f, '3D', null, null, null)),
    volume: 8,
    centroid: [11, 1, 1],
  },
  'a map whose other scales default to the first': {
    make: (f) => f.mapped(cube(f), operator(f, '3DNONUNIFORM', null, null, 2, null, null)),
    volume: 64,
  },
  'a turned map with three scales': {
    make: (f) =>
      f.mapped(cube(f), operator(f, '3DNONUNIFORM', Y, [-1, 0, 0], null, 2, 3), f.axes([1, 0, 0])),
    volume: 48,
    bounds: [
      [6, 1, 0],
      [10, 3, 6],
    ],
  },
  'a mirrored map': {
    make: (f) => f.mapped(cube(f), operator(f, '3D', X, [0, -1, 0], 1)),
    volume: 8,
    centroid: [11, -1, 1],
  },
  'a map whose second axis defaults to y': {
    make: (f) => f.mapped(cube(f), operator(f, '3D', [-1, 0, 0], null, 1)),
    volume: 8,
    centroid: [9, 1, 1],
  },
  'a map of a map of a cylinder': {
    make: (f) =>
      f.mapped(
        f.mapped(f.cylinder(0.01, 0.03), operator(f, '3D', null, null, 10)),
        operator(f, '3D', null, null, 10),
      ),
    volume: 3 * PI,
    gap: ([x, y, z]) => capped(1, 3)([x - 110, y, z]),
  },
};
