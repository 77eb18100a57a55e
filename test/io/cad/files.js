const real = (value) => (Number.isInteger(value) ? `${value}.` : `${value}`);
const tuple = (values) => `(${values.map(real)})`;

/** Writes an ISO 10303-21 file. `add` returns the entity's reference. */
function writer(schema) {
  const lines = [];
  const add = (entity) => `#${lines.push(`#${lines.length + 1}=${entity};`)}`;
  const [POINT, DIRECTION, AXES] = schema.startsWith('IFC')
    ? ['IFCCARTESIANPOINT(', 'IFCDIRECTION(', 'IFCAXIS2PLACEMENT3D(']
    : ["CARTESIAN_POINT('',", "DIRECTION('',", "AXIS2_PLACEMENT_3D('',"];
  const point = (at) => add(`${POINT}${tuple(at)})`);
  const direction = (along) => add(`${DIRECTION}${tuple(along)})`);
  const axes = (at = [0, 0, 0], x = [1, 0, 0], z = [0, 0, 1]) =>
    add(`${AXES}${point(at)},${direction(z)},${direction(x)})`);
  const text = () =>
    [
      'ISO-10303-21;',
      'HEADER;',
      "FILE_DESCRIPTION((''),'2;1');",
      "FILE_NAME('','',(''),(''),'','','');",
      `FILE_SCHEMA(('${schema}'));`,
      'ENDSEC;',
      'DATA;',
      ...lines,
      'ENDSEC;',
      'END-ISO-10303-21;',
    ].join('\n');
  return { add, point, direction, axes, text };
}

/**
 * Each element is a box of `size` from its corner `at`, whose x axis is `x`. `items` lists where
 * the box is repeated within it, and an opening `voids` the element of that index. Each of `maps`
 * maps the shape so far once for each x axis that it lists.
 */
export function ifcText(elements, unit = 'metre') {
  const { add, point, direction, axes, text } = writer('IFC4');
  const metre = (prefix) => add(`IFCSIUNIT(*,.LENGTHUNIT.,${prefix},.METRE.)`);
  const foot = () => {
    const measure = add(`IFCMEASUREWITHUNIT(IFCLENGTHMEASURE(304.8),${metre('.MILLI.')})`);
    return add(
      `IFCCONVERSIONBASEDUNIT(${add('IFCDIMENSIONALEXPONENTS(1,0,0,0,0,0,0)')},.LENGTHUNIT.,'FOOT',${measure})`,
    );
  };
  const length = unit === 'foot' ? foot() : metre(unit === 'metre' ? '$' : '.MILLI.');
  const context = add(`IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,${axes()},$)`);
  add(`IFCPROJECT('project',$,'',$,$,$,$,(${context}),${add(`IFCUNITASSIGNMENT((${length}))`)})`);

  const shapes = new Map();
  const shapeOf = ([x, y, z], items) => {
    const centre = add(`IFCAXIS2PLACEMENT2D(${point([x / 2, y / 2])},$)`);
    const profile = add(`IFCRECTANGLEPROFILEDEF(.AREA.,$,${centre},${real(x)},${real(y)})`);
    const solids = items.map((at) =>
      add(`IFCEXTRUDEDAREASOLID(${profile},${axes(at)},${direction([0, 0, 1])},${real(z)})`),
    );
    return add(`IFCSHAPEREPRESENTATION(${context},'Body','SweptSolid',(${solids}))`);
  };
  const mapped = (shape, xAxes) => {
    const map = add(`IFCREPRESENTATIONMAP(${axes()},${shape})`);
    const items = xAxes.map((x) => {
      const operator = `${direction(x)},${direction([0, 1, 0])},${point([0, 0, 0])},1.,${direction([0, 0, 1])}`;
      return add(
        `IFCMAPPEDITEM(${map},${add(`IFCCARTESIANTRANSFORMATIONOPERATOR3D(${operator})`)})`,
      );
    });
    return add(`IFCSHAPEREPRESENTATION(${context},'Body','MappedRepresentation',(${items}))`);
  };
  const references = [];
  elements.forEach(
    (
      { type = 'IFCWALL', name, at, x, size = [1, 2, 3], items = [[0, 0, 0]], voids, maps = [] },
      i,
    ) => {
      const key = `${size} ${items}`;
      if (!shapes.has(key)) shapes.set(key, shapeOf(size, items));
      const placement = add(`IFCLOCALPLACEMENT($,${axes(at, x)})`);
      const shape = add(`IFCPRODUCTDEFINITIONSHAPE($,$,(${maps.reduce(mapped, shapes.get(key))}))`);
      references.push(
        add(`${type}('id${i}',$,${name ? `'${name}'` : '$'},$,$,${placement},${shape},$,$)`),
      );
      if (voids !== undefined)
        add(`IFCRELVOIDSELEMENT('void${i}',$,$,$,${references[voids]},${references[i]})`);
    },
  );
  return text();
}

/**
 * A product has `bodies`, tetrahedra given as [corner, size], or `components`, given as
 * [product, position, x axis]. A product that is used twice is written once.
 */
export function stepText(top, prefix = '.MILLI.') {
  const { add, point, axes, text } = writer('AUTOMOTIVE_DESIGN');
  const units = [
    `(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(${prefix},.METRE.))`,
    '(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.))',
    '(NAMED_UNIT(*)SI_UNIT($,.STERADIAN.)SOLID_ANGLE_UNIT())',
  ].map(add);
  const context = add(
    `(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT((${units}))REPRESENTATION_CONTEXT('',''))`,
  );
  const application = add("APPLICATION_CONTEXT('')");

  function tetrahedron([corner, size]) {
    const at = [-1, 0, 1, 2].map((axis) =>
      corner.map((value, i) => value + (i === axis ? size : 0)),
    );
    const points = at.map(point);
    const faces = [
      [
        [0, 2, 1],
        [0, 0, -1],
      ],
      [
        [0, 1, 3],
        [0, -1, 0],
      ],
      [
        [0, 3, 2],
        [-1, 0, 0],
      ],
      [
        [1, 2, 3],
        [1, 1, 1],
      ],
    ].map(([loop, normal]) => {
      const bound = add(
        `FACE_OUTER_BOUND('',${add(`POLY_LOOP('',(${loop.map((i) => points[i])}))`)},.T.)`,
      );
      const along = at[loop[1]].map((value, i) => value - at[loop[0]][i]);
      return add(
        `FACE_SURFACE('',(${bound}),${add(`PLANE('',${axes(at[loop[0]], along, normal)})`)},.T.)`,
      );
    });
    return add(`FACETED_BREP('',${add(`CLOSED_SHELL('',(${faces}))`)})`);
  }

  const written = new Map();
  function write(product) {
    if (written.has(product)) return written.get(product);
    const { name, bodies = [], components = [] } = product;
    const entity = add(
      `PRODUCT('${name}','${name}','',(${add(`PRODUCT_CONTEXT('',${application},'mechanical')`)}))`,
    );
    const formation = add(`PRODUCT_DEFINITION_FORMATION('','',${entity})`);
    const definition = add(
      `PRODUCT_DEFINITION('','',${formation},${add(`PRODUCT_DEFINITION_CONTEXT('part definition',${application},'design')`)})`,
    );
    const origin = axes();
    const places = components.map(([, at, x]) => axes(at, x));
    const type = bodies.length > 0 ? 'FACETED_BREP_SHAPE_REPRESENTATION' : 'SHAPE_REPRESENTATION';
    const shape = add(
      `${type}('',(${[origin, ...places, ...bodies.map(tetrahedron)]}),${context})`,
    );
    add(
      `SHAPE_DEFINITION_REPRESENTATION(${add(`PRODUCT_DEFINITION_SHAPE('','',${definition})`)},${shape})`,
    );
    written.set(product, { definition, origin, shape });

    components.forEach(([component], i) => {
      const child = write(component);
      const usage = add(
        `NEXT_ASSEMBLY_USAGE_OCCURRENCE('${i}','','',${definition},${child.definition},$)`,
      );
      const move = add(`ITEM_DEFINED_TRANSFORMATION('','',${child.origin},${places[i]})`);
      const link = add(
        `(REPRESENTATION_RELATIONSHIP('','',${child.shape},${shape})REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION(${move})SHAPE_REPRESENTATION_RELATIONSHIP())`,
      );
      add(
        `CONTEXT_DEPENDENT_SHAPE_REPRESENTATION(${link},${add(`PRODUCT_DEFINITION_SHAPE('','',${usage})`)})`,
      );
    });
    return written.get(product);
  }
  write(top);
  return text();
}

export const PIN = { name: 'pin', bodies: [[[0, 0, 0], 1]] };

/** The file with one token replaced. */
export function mutated(text, random) {
  const tokens = text.split(/([(),=;])/);
  tokens[random.integer(0, tokens.length - 1)] = random.pick([
    '',
    '$',
    "'",
    '0.',
    '-1.',
    '1.E999',
    '()',
    `#${random.integer(1, 40)}`,
  ]);
  return Buffer.from(tokens.join(''));
}

/** As an editor might leave a file: lower case, and tabs between the tokens. Strings are kept. */
export const retyped = (text) =>
  text.replace(/'[^']*'|[^']+/g, (run) =>
    run[0] === "'" ? run : run.toLowerCase().replace(/[(),=]/g, '\t$&\t'),
  );
