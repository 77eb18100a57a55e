import { times, vec3 } from '../../math/vec3.js';
import { FULL_TURN } from './curves.js';
import type { Instance } from './instance.js';
import { arc, type Curve, filleted } from './spans.js';
import { ORIGIN, X, Y } from './transforms.js';

type Corner = [x: number, y: number, radius?: number];

const outline = (corners: Corner[]): Curve =>
  filleted(
    corners.map(([x, y]) => vec3(x, y, 0)),
    corners.map(([, , radius = 0]) => radius),
    true,
  );

/** The corners, and then their mirror image. */
const aboutY = (half: Corner[]): Curve =>
  outline([...half, ...half.map(([x, y, r]): Corner => [-x, y, r]).reverse()]);
const aboutX = (half: Corner[]): Curve =>
  outline([...half, ...half.map(([x, y, r]): Corner => [x, -y, r]).reverse()]);

const rectangle = (x: number, y: number, radius: number): Curve =>
  aboutY([
    [x, -y, radius],
    [x, y, radius],
  ]);

const ellipse = (x: number, y: number): Curve => [
  arc(ORIGIN, times(X, x), times(Y, y), 0, FULL_TURN),
];

export const ring = (outer: number, inner: number): Curve[] =>
  inner > 0 ? [ellipse(outer, outer), ellipse(inner, inner)] : [ellipse(outer, outer)];

/** IFC2X3 has a centre of gravity in some of the places where IFC4 has a radius or a slope. */
const isIfc2 = (profile: Instance): boolean => /^IFC2/i.test(profile.source.file.schema);
const slopeOf = (profile: Instance, index: number): number => Math.tan(profile.angle(index, 0));

/** Which attributes describe one flange of an I. */
type Flange = [width: number, thickness: number, fillet: number, edge: number, slope: number];

function iShape(p: Instance, bottom: Flange, top: Flange): Curve {
  const [y, web] = [p.positive(4) / 2, p.positive(5) / 2];
  const flange = ([width, thickness, fillet, edge, slope]: Flange, side: number): Corner[] => {
    const x = p.positive(width) / 2;
    const inner = y - p.positive(thickness, p.positive(6));
    const rise = isIfc2(p) ? 0 : (slopeOf(p, slope) * (x - web)) / 2;
    return [
      [x, side * y],
      [x, side * (inner + rise), isIfc2(p) ? 0 : p.number(edge, 0)],
      [web, side * (inner - rise), p.number(fillet, 0)],
    ];
  };
  return aboutY([...flange(bottom, -1), ...flange(top, 1).reverse()]);
}

function lShape(p: Instance): Curve {
  const [y, x] = [p.positive(3) / 2, p.positive(4, p.positive(3)) / 2];
  const [thickness, edge, slope] = [p.positive(5), p.number(7, 0), slopeOf(p, 8)];
  // The inner faces are u = a - slope · v and v = b - slope · u.
  const [a, b] = [thickness - x, thickness - y];
  const u = (a - slope * b) / (1 - slope * slope);
  return outline([
    [-x, -y],
    [x, -y],
    [x, b - slope * x, edge],
    [u, b - slope * u, p.number(6, 0)],
    [a - slope * y, y, edge],
    [-x, y],
  ]);
}

function tShape(p: Instance): Curve {
  const [y, x, web] = [p.positive(3) / 2, p.positive(4) / 2, p.positive(5) / 2];
  const [webSlope, flangeSlope] = [slopeOf(p, 10), slopeOf(p, 11)];
  // The web's face is u = web + webSlope · v, and the flange's is v = under + flangeSlope · u.
  const under = y - p.positive(6) - (flangeSlope * x) / 2;
  const u = (web + webSlope * under) / (1 - webSlope * flangeSlope);
  return aboutY([
    [web - webSlope * y, -y, p.number(9, 0)],
    [u, under + flangeSlope * u, p.number(7, 0)],
    [x, under + flangeSlope * x, p.number(8, 0)],
    [x, y],
  ]);
}

function uShape(p: Instance): Curve {
  const [y, x] = [p.positive(3) / 2, p.positive(4) / 2];
  const [web, inner, slope] = [p.positive(5) - x, y - p.positive(6), slopeOf(p, 9)];
  return aboutX([
    [-x, -y],
    [x, -y],
    [x, -inner - slope * x, p.number(8, 0)],
    [web, -inner - slope * web, p.number(7, 0)],
  ]);
}

function cShape(p: Instance): Curve {
  const [y, x, wall, girth] = [p.positive(3) / 2, p.positive(4) / 2, p.positive(5), p.positive(6)];
  const inner = p.number(7, 0);
  const outer = inner > 0 ? inner + wall : 0;
  return aboutX([
    [-x, -y, outer],
    [x, -y, outer],
    [x, girth - y],
    [x - wall, girth - y],
    [x - wall, wall - y, inner],
    [wall - x, wall - y, inner],
  ]);
}

function zShape(p: Instance): Curve {
  const [y, web] = [p.positive(3) / 2, p.positive(5) / 2];
  const [x, inner] = [p.positive(4) - web, p.positive(6) - y];
  const half: Corner[] = [
    [-web, -y],
    [x, -y],
    [x, inner, p.number(8, 0)],
    [web, inner, p.number(7, 0)],
  ];
  return outline([...half, ...half.map(([u, v, r]): Corner => [-u, -v, r])]);
}

function trapezium(p: Instance): Curve {
  const [bottom, top, y, offset] = [p.positive(3), p.positive(4), p.positive(5) / 2, p.number(6)];
  const left = -(Math.min(0, offset) + Math.max(bottom, offset + top)) / 2;
  return outline([
    [left, -y],
    [left + bottom, -y],
    [left + offset + top, y],
    [left + offset, y],
  ]);
}

function hollowRectangle(p: Instance): Curve[] {
  const [x, y, wall] = [p.positive(3) / 2, p.positive(4) / 2, p.positive(5)];
  const outer = rectangle(x, y, p.number(7, 0));
  return wall < Math.min(x, y) ? [outer, rectangle(x - wall, y - wall, p.number(6, 0))] : [outer];
}

/** The outer loop and any void, centred on their bounding box. */
export function readParameterised(p: Instance): Curve[] {
  switch (p.type) {
    case 'IFCRECTANGLEPROFILEDEF':
    case 'IFCROUNDEDRECTANGLEPROFILEDEF':
      return [rectangle(p.positive(3) / 2, p.positive(4) / 2, p.number(5, 0))];
    case 'IFCRECTANGLEHOLLOWPROFILEDEF':
      return hollowRectangle(p);
    case 'IFCCIRCLEPROFILEDEF':
      return ring(p.positive(3), 0);
    case 'IFCCIRCLEHOLLOWPROFILEDEF':
      return ring(p.positive(3), p.positive(3) - p.positive(4));
    case 'IFCELLIPSEPROFILEDEF':
      return [ellipse(p.positive(3), p.positive(4))];
    case 'IFCISHAPEPROFILEDEF':
      return [iShape(p, [3, 6, 7, 8, 9], [3, 6, 7, 8, 9])];
    case 'IFCASYMMETRICISHAPEPROFILEDEF':
      return [iShape(p, [3, 6, 7, 11, 12], [8, 9, 10, 13, 14])];
    case 'IFCLSHAPEPROFILEDEF':
      return [lShape(p)];
    case 'IFCTSHAPEPROFILEDEF':
      return [tShape(p)];
    case 'IFCUSHAPEPROFILEDEF':
      return [uShape(p)];
    case 'IFCCSHAPEPROFILEDEF':
      return [cShape(p)];
    case 'IFCZSHAPEPROFILEDEF':
      return [zShape(p)];
    case 'IFCTRAPEZIUMPROFILEDEF':
      return [trapezium(p)];
    default:
      throw p.unsupported();
  }
}
