import { reals, SiteFile } from './sites.js';

/** An IFC file of elements with any body. Angles are in degrees. */
export class ShapeFile extends SiteFile {
  /** Numbers are written as reals, arrays as lists and null as unset. Text is taken as it is. */
  entity = (type, ...values) => this.add(`IFC${type}(${values.map(written)})`);

  axes2 = (at = [0, 0], x = [1, 0]) =>
    this.entity('AXIS2PLACEMENT2D', this.point(at), this.direction(x));
  polyline = (points) => this.entity('POLYLINE', points.map(this.point));
  polygon = (points) => this.polyline([...points, points[0]]);
  circle = (radius, axes = this.axes2()) => this.entity('CIRCLE', axes, radius);
  trimmed(curve, from, to, sense = true) {
    const cuts = [from, to].map((cut) => [
      Array.isArray(cut) ? this.point(cut) : `IFCPARAMETERVALUE(${reals(cut)})`,
    ]);
    return this.entity('TRIMMEDCURVE', curve, ...cuts, sense, '.UNSPECIFIED.');
  }
  composite(...curves) {
    const segment = (curve) => this.entity('COMPOSITECURVESEGMENT', '.CONTINUOUS.', true, curve);
    return this.entity('COMPOSITECURVE', curves.map(segment), false);
  }

  profile = (kind, ...values) => this.entity(`${kind}PROFILEDEF`, '.AREA.', null, ...values);
  /** A parameterised profile about the origin. */
  section = (kind, ...sizes) => this.profile(kind, this.axes2(), ...sizes);
  outline = (points) => this.profile('ARBITRARYCLOSED', this.polygon(points));

  extrusion = (profile, depth = 1, axes = this.axes(), along = [0, 0, 1]) =>
    this.entity('EXTRUDEDAREASOLID', profile, axes, this.direction(along), depth);
  block = (at, size) => this.entity('BLOCK', this.axes(at), ...size);
  cylinder = (radius, depth, axes) => this.extrusion(this.section('CIRCLE', radius), depth, axes);
  boolean = (operator, a, b) => this.entity('BOOLEANRESULT', `.${operator}.`, a, b);
  plane = (...axes) => this.entity('PLANE', this.axes(...axes));
  shell(faces) {
    const bound = (corners) =>
      this.entity('FACEOUTERBOUND', this.entity('POLYLOOP', corners.map(this.point)), true);
    return this.entity(
      'CLOSEDSHELL',
      faces.map((corners) => this.entity('FACE', [bound(corners)])),
    );
  }

  representation = (items, identifier = 'Body', context = this.body) =>
    this.entity('SHAPEREPRESENTATION', context, `'${identifier}'`, "''", [items].flat());
  mapped(items, operator, origin = this.axes()) {
    const map = this.entity('REPRESENTATIONMAP', origin, this.representation(items));
    return this.entity('MAPPEDITEM', map, operator);
  }

  product(name, representations, placement = this.local(), type = 'MEMBER') {
    const shape = this.entity('PRODUCTDEFINITIONSHAPE', null, null, representations);
    return this.entity(
      type,
      `'${name}'`,
      null,
      `'${name}'`,
      null,
      null,
      placement,
      shape,
      null,
      null,
    );
  }
  element = (name, items, placement) => this.product(name, [this.representation(items)], placement);
  opening(host, items, placement) {
    const opening = this.product('hole', [this.representation(items)], placement, 'OPENINGELEMENT');
    this.entity('RELVOIDSELEMENT', "''", null, null, null, host, opening);
  }
}

function written(value) {
  if (Array.isArray(value)) return `(${value.map(written)})`;
  if (typeof value === 'boolean') return value ? '.T.' : '.F.';
  return typeof value === 'number' || value === null ? reals(value)[0] : String(value);
}
