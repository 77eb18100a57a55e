import { beforeAll, describe, expect, test } from 'vitest';
import { boundsOf, near } from '../scenes.js';
import { boxBounds, reals, SiteFile } from './sites.js';

function gridFile(schema) {
  const file = new SiteFile({ schema });
  const { add, point, direction } = file;
  const polyline = (...points) => add(`IFCPOLYLINE((${points.map(point)}))`);
  const circle = (at, radius) =>
    add(`IFCCIRCLE(${add(`IFCAXIS2PLACEMENT2D(${point(at)},$)`)},${reals(radius)})`);
  const trim = (at) => (at.length ? point(at) : `IFCPARAMETERVALUE(${reals(at)})`);
  const trimmed = (curve, from, to, sense = 'T') =>
    add(`IFCTRIMMEDCURVE(${curve},(${trim(from)}),(${trim(to)}),.${sense}.,.UNSPECIFIED.)`);
  const line = (at, along) =>
    add(`IFCLINE(${point(at)},${add(`IFCVECTOR(${direction(along)},2.)`)})`);
  const indexed = (kind) => {
    const points = add('IFCCARTESIANPOINTLIST2D(((5.,0.),(0.,5.),(-5.,0.)))');
    return add(`IFCINDEXEDPOLYCURVE(${points},(IFC${kind}INDEX((1,2,3))),$)`);
  };
  const segment = (curve, sense) =>
    add(`IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,.${sense}.,${curve})`);

  const axes = [];
  const axis = (curve, sense = 'T') =>
    axes[axes.push(add(`IFCGRIDAXIS($,${curve},.${sense}.)`)) - 1];
  const east = axis(polyline([0, 4], [9, 4]));
  const north = axis(polyline([3, 0], [3, 9]));
  const crossing = (a, b, offsets = [0, 0]) =>
    add(`IFCVIRTUALGRIDINTERSECTION((${a},${b}),(${reals(...offsets)}))`);
  const gridPlacement = file.local([100, 200, 10], [0, 1, 0], file.local([1000, 0, 0]));
  const relativeTo = schema === 'IFC4' ? '' : `${gridPlacement},`;
  const onGrid = (at, towards = '$') => add(`IFCGRIDPLACEMENT(${relativeTo}${at},${towards})`);
  const at = (...args) => onGrid(crossing(...args));

  const round = circle([0, 0], 5);
  const bent = [segment(polyline([0, 0], [1, 2]), 'T'), segment(polyline([9, 2], [1, 2]), 'F')];
  const placements = {
    plain: at(east, north),
    swapped: at(north, east),
    offsets: at(east, north, [1, 2, 0.5]),
    reversed: at(axis(polyline([0, 4], [9, 4]), 'F'), north, [1, 0]),
    skew: at(axis(polyline([0, 0], [4, 3])), north, [4, 0]),
    short: at(axis(trimmed(line([0, 7], [1, 0]), 0, 1)), north),
    direction: onGrid(crossing(east, north), direction([1, 1, 5])),
    towards: onGrid(crossing(east, north), crossing(east, north, [3, -4])),
    arc: at(axis(trimmed(round, 0, 90)), north),
    clockwise: at(axis(trimmed(round, [5, 0], [0, -5], 'F')), north),
    outside: at(axis(trimmed(circle([0, 0], 4), 10, 170)), north, [-1, 0]),
    radial: at(axis(line([0, 0], [-3, 4])), axis(round)),
    arcs: at(axis(indexed('ARC')), axis(circle([6, 0], 5))),
    corner: at(axis(indexed('LINE')), north),
    composite: at(axis(add(`IFCCOMPOSITECURVE((${bent}),.F.)`)), north),
    shifted: at(axis(add(`IFCOFFSETCURVE2D(${polyline([0, 4], [9, 4])},2.,.F.)`)), north),
    child: file.local([1, 1, 1], undefined, at(east, north)),
    parallel: at(east, axis(polyline([0, 5], [9, 5]))),
    twice: at(axis(round), axis(polyline([3, -9], [3, 9]))),
    ellipse: at(axis(add(`IFCELLIPSE(${file.axes()},5.,4.)`)), north),
  };
  add(`IFCGRID('grid',$,$,$,$,${gridPlacement},$,(${axes.slice(1)}),(${east}),$,$)`);
  for (const [name, placement] of Object.entries(placements)) file.box(name, placement);
  return file;
}

describe.each(['IFC4', 'IFC4X3_TC1'])('grid placements in %s', (schema) => {
  let model;
  beforeAll(async () => (model = await gridFile(schema).load()), 60_000);

  test.each([
    ['plain', [3, 4], [1, 0]],
    ['swapped', [3, 4], [0, 1]],
    ['offsets', [1, 5, 0.5], [1, 0]],
    ['reversed', [3, 3], [-1, 0]],
    ['skew', [3, 7.25], [4, 3]],
    ['short', [3, 7], [1, 0]],
    ['direction', [3, 4], [1, 1]],
    ['towards', [3, 4], [4, 3]],
    ['arc', [3, 4], [-4, 3]],
    ['clockwise', [3, -4], [-4, -3]],
    ['outside', [3, 4], [-4, 3]],
    ['radial', [-3, 4], [-3, 4]],
    ['arcs', [3, 4], [-4, 3]],
    ['corner', [3, 2], [-1, 1]],
    ['composite', [3, 2], [1, 0]],
    ['shifted', [3, 6], [1, 0]],
    ['child', [4, 5, 1], [1, 0]],
  ])('%s', (name, [x, y, z = 0], [dx, dy]) => {
    // The grid is at 1100, 200, 10, and has a quarter turn.
    const expected = boxBounds([1100 - y, 200 + x, 10 + z], [-dy, dx]);
    expect(boundsOf(model.parts.find((part) => part.name === name))).toEqual(near(expected));
  });

  test('those that name no one point are left out', () => {
    expect(model.omitted.map(({ name }) => name)).toEqual(['parallel', 'twice', 'ellipse']);
    expect(model.parts).toHaveLength(17);
  });
});

test('nothing goes to the origin for want of a placement', async () => {
  const file = new SiteFile({ schema: 'IFC4X3_ADD2' });
  const { add } = file;
  const curve = add(`IFCPOLYLINE((${file.point([0, 0, 0])},${file.point([9, 0, 0])}))`);
  const along = add(`IFCPOINTBYDISTANCEEXPRESSION(IFCLENGTHMEASURE(5.),$,$,$,${curve})`);
  const axes = add(`IFCAXIS2PLACEMENTLINEAR(${along},$,$)`);
  const linear = (position) =>
    add(`IFCLINEARPLACEMENT(${file.local([0, 20, 0])},${axes},${position})`);
  const flat = add(`IFCAXIS2PLACEMENT2D(${file.point([5, 6])},${file.direction([0, 1])})`);
  file.box('stated', linear(file.axes([5, 0, 0])));
  file.box('flat', add(`IFCLOCALPLACEMENT($,${flat})`));
  file.box('unstated', linear('$'));
  file.box('child', file.local([1, 0, 0], undefined, linear('$')));
  file.box('dangling', '#9999');
  file.box('pointless', add(`IFCLOCALPLACEMENT($,${add('IFCAXIS2PLACEMENT3D(#9998,$,$)')})`));
  const opening = file.box('hole', linear('$'), 'IFCOPENINGELEMENT');
  add(`IFCRELVOIDSELEMENT('void',$,$,$,${file.box('host')},${opening})`);

  const { parts, omitted } = await file.load();
  expect(parts.map(boundsOf)).toEqual(
    near([boxBounds([5, 20]), boxBounds([5, 6], [0, 1]), boxBounds([0, 0])]),
  );
  expect(omitted.map(({ name }) => name)).toEqual([
    'unstated',
    'child',
    'dangling',
    'pointless',
    'host',
  ]);
});

test.each(['IFC2X3_TC1', 'IFC4_ADD2_TC1'])(
  'the world coordinates of the body count in %s',
  async (schema) => {
    const file = new SiteFile({
      schema,
      world: [
        [5e6, 6e6, 7],
        [0, 2, 0],
      ],
    });
    file.box('first');
    file.box('copy', file.local([10, 0, 1], [0, 1, 0]));
    const expected = [boxBounds([5e6, 6e6, 7], [0, 1]), boxBounds([5e6, 6e6 + 10, 8], [-1, 0])];
    expect((await file.load()).parts.map(boundsOf)).toEqual(near(expected, 6));
  },
);

test('a grid that is placed on itself places nothing', async () => {
  const file = new SiteFile();
  const axes = [
    [1, 0],
    [0, 1],
  ].map((end) => {
    const curve = file.add(`IFCPOLYLINE((${[[0, 0], end].map(file.point)}))`);
    return file.add(`IFCGRIDAXIS($,${curve},.T.)`);
  });
  const crossing = file.add(`IFCVIRTUALGRIDINTERSECTION((${axes}),(0.,0.))`);
  const placement = file.add(`IFCGRIDPLACEMENT(${crossing},$)`);
  file.add(`IFCGRID('grid',$,$,$,$,${placement},$,(${axes[0]}),(${axes[1]}),$,$)`);
  file.box('column', placement);
  await expect(file.load()).rejects.toThrow('is placed relative to itself');
});
