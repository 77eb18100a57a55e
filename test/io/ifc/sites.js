import { loadModel } from '../../../src/io/index.ts';
import { bytesOf } from '../models.js';

const real = (value) =>
  value
    .toExponential()
    .replace(/^(-?\d)e/, '$1.e')
    .toUpperCase();
export const reals = (...values) => values.map((value) => (value === null ? '$' : real(value)));

/** An IFC file of boxes 1 by 2 by 3, which a test places as it likes. */
export class SiteFile {
  lines = [];

  constructor({ schema = 'IFC4', prefix = '$', world = [] } = {}) {
    this.schema = schema;
    this.metre = this.add('IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.)');
    const length = this.add(`IFCSIUNIT(*,.LENGTHUNIT.,${prefix},.METRE.)`);
    const degree = this.unit('PLANEANGLE', Math.PI / 180, 'RADIAN');
    const units = this.add(`IFCUNITASSIGNMENT((${length},${degree}))`);
    const plan = this.context('Plan', this.axes([7, 7, 0]));
    this.model = this.context('Model', this.axes(...world));
    this.add(`IFCPROJECT('project',$,'',$,$,$,$,(${plan},${this.model}),${units})`);
    this.body = this.add(
      `IFCGEOMETRICREPRESENTATIONSUBCONTEXT('Body','Model',*,*,*,*,${this.model},$,.MODEL_VIEW.,$)`,
    );
  }

  add = (entity) => `#${this.lines.push(`#${this.lines.length + 1}=${entity};`)}`;
  point = (at) => this.add(`IFCCARTESIANPOINT((${reals(...at)}))`);
  direction = (along) => this.add(`IFCDIRECTION((${reals(...along)}))`);
  context = (type, axes) =>
    this.add(`IFCGEOMETRICREPRESENTATIONCONTEXT($,'${type}',3,1.E-5,${axes},$)`);
  axes = (at = [0, 0, 0], x = [1, 0, 0], z = [0, 0, 1]) =>
    this.add(`IFCAXIS2PLACEMENT3D(${this.point(at)},${this.direction(z)},${this.direction(x)})`);
  local = (at, x, parent = '$') => this.add(`IFCLOCALPLACEMENT(${parent},${this.axes(at, x)})`);

  unit(kind, size, base) {
    const si = this.add(`IFCSIUNIT(*,.${kind}UNIT.,$,.${base}.)`);
    const measure = this.add(`IFCMEASUREWITHUNIT(IFC${kind}MEASURE(${real(size)}),${si})`);
    const exponents = this.add(`IFCDIMENSIONALEXPONENTS(${+(kind === 'LENGTH')},0,0,0,0,0,0)`);
    return this.add(`IFCCONVERSIONBASEDUNIT(${exponents},.${kind}UNIT.,'',${measure})`);
  }

  box(name, placement = this.local(), type = 'IFCCOLUMN') {
    const centre = this.add(`IFCAXIS2PLACEMENT2D(${this.point([0.5, 1])},$)`);
    const profile = this.add(`IFCRECTANGLEPROFILEDEF(.AREA.,$,${centre},1.,2.)`);
    const up = this.direction([0, 0, 1]);
    const solid = this.add(`IFCEXTRUDEDAREASOLID(${profile},${this.axes()},${up},3.)`);
    const body = this.add(`IFCSHAPEREPRESENTATION(${this.body},'Body','SweptSolid',(${solid}))`);
    const shape = this.add(`IFCPRODUCTDEFINITIONSHAPE($,$,(${body}))`);
    return this.add(`${type}('${name}',$,'${name}',$,$,${placement},${shape},$,$)`);
  }

  text() {
    const header = `FILE_DESCRIPTION((''),'2;1');FILE_NAME('','',(''),(''),'','','');FILE_SCHEMA(('${this.schema}'));`;
    const data = this.lines.join('\n');
    return `ISO-10303-21;\nHEADER;\n${header}\nENDSEC;\nDATA;\n${data}\nENDSEC;\nEND-ISO-10303-21;`;
  }

  load = (options) => loadModel(bytesOf(this.text()), options);
}

/** The bounds of the box, with its corner `at` and its x axis along a direction in plan. */
export function boxBounds([x, y, z = 0], [dx, dy] = [1, 0]) {
  const [cos, sin] = [dx, dy].map((value) => value / Math.hypot(dx, dy));
  const xs = [0, cos, -2 * sin, cos - 2 * sin].map((value) => x + value);
  const ys = [0, sin, 2 * cos, sin + 2 * cos].map((value) => y + value);
  return [
    [Math.min(...xs), Math.min(...ys), z],
    [Math.max(...xs), Math.max(...ys), z + 3],
  ];
}
