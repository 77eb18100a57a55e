import { expect, test } from 'vitest';
import { loadModel } from '../../../src/io/index.ts';
import { expectRefusal } from '../read.js';
import { boundsOf, near } from '../scenes.js';
import { PIN, stepText } from './files.js';
import { extended, tube, turnedText } from './step-turned.js';

const load = (text) => loadModel(Buffer.from(text), { name: 'a.step' });
const lastOf = (text, type) =>
  [...text.matchAll(new RegExp(`^(#\\d+)=${type}\\(`, 'gm'))].at(-1)[1];
const replaceLast = (text, type, entity) =>
  text.replace(new RegExp(`^(${lastOf(text, type)}=).*`, 'm'), `$1${entity};`);

const CAP = { name: 'cap', bodies: [[[0, 0, 0], 2]] };
const PAIR = stepText({ name: 'top', components: [[PIN], [CAP, [10, 0, 0], [0, 1, 0]]] });
const WITH_EMPTY = stepText({ name: 'top', components: [[PIN], [{ name: 'cap' }]] });
const CAP_BOUNDS = near([
  [8, 0, 0],
  [10, 2, 2],
]);

/** Adds an item to the last product's shape. */
const withItem = (text, item) =>
  extended(text, (add) =>
    text.replace(/([^]*SHAPE_REPRESENTATION\('',\()/, (start) => `${start}${add(item)},`),
  );
const withDocument = (text, name) =>
  extended(text, (add) => {
    const document = add(`DOCUMENT_FILE('${name}','','',${add("DOCUMENT_TYPE('')")},'',$)`);
    add(`APPLIED_DOCUMENT_REFERENCE(${document},'',(${lastOf(text, 'PRODUCT_DEFINITION')}))`);
  });
const TRIANGLES = "TESSELLATED_SOLID('',(),$)";
const SHAFT = turnedText({ name: 'cap', profile: tube(0, 5, 20) });
const DOME = turnedText({
  name: 'cap',
  form: 'revolution',
  profile: [
    [0, 0],
    [10, 0, [0, 0]],
    [0, 10],
  ],
});

test.each([
  ['a sound face that the peer drops', DOME, /1 of its 2/],
  ['a polygon that is dropped', replaceLast(PAIR, 'FACE_SURFACE', "UNHEARD_OF('')"), /1 of its 4/],
  ['a curved face', replaceLast(SHAFT, 'CYLINDRICAL_SURFACE', "UNHEARD_OF('')"), /1 of its 3/],
  ['a body that is missing', PAIR.replace(/([^]*)^#\d+=FACETED_BREP\(.*/m, '$1'), /is missing/],
  ['a solid without faces', withItem(PAIR, "CSG_SOLID('',$)"), /B-rep/],
  ['tessellated geometry', withItem(WITH_EMPTY, TRIANGLES), /tessellated/],
  ['one tessellated body of two', withItem(withItem(PAIR, TRIANGLES), TRIANGLES), /tessellated/],
  ['a shape in another file', withDocument(WITH_EMPTY, 'cap.stp'), /another file, "cap.stp"/],
  ['a part with no place', PAIR.replace(/([^]*)^#\d+=CONTEXT_DEPENDENT.*/m, '$1'), /where/],
])('%s is an omission', async (_, text, reason) => {
  expect((await load(text)).omitted).toEqual([
    { name: 'cap', reason: expect.stringMatching(reason) },
  ]);
});

test('a body that no product has is an omission', async () => {
  const text = PAIR.replace(/([^]*)^#\d+=SHAPE_DEFINITION_REPRESENTATION.*/m, '$1');
  expect((await load(text)).omitted).toEqual([
    { name: '', reason: expect.stringMatching(/no product/) },
  ]);
});

test.each([
  ['a product with no shape', WITH_EMPTY],
  ['a drawing', withDocument(WITH_EMPTY, 'cap.PDF')],
  ['the source of a shape that is here', withDocument(PAIR, 'cap.CATPart')],
  ['triangles beside the exact body', withItem(PAIR, TRIANGLES)],
  [
    'a face that is listed again',
    PAIR.replace(/([^]*SHAPE_REPRESENTATION\('',\([^)]*)/, `$1,${lastOf(PAIR, 'FACE_SURFACE')}`),
  ],
])('%s is no omission', async (_, text) => {
  const { omitted, warnings, parts } = await load(text);
  expect([omitted, warnings]).toEqual([[], []]);
  expect(parts.at(-1).mesh.indices).toHaveLength(12);
});

test('a file whose shapes are all elsewhere says so', () =>
  expectRefusal(load(withDocument(stepText({ name: 'cap' }), 'cap.stp')), /as one file/));

test('a relationship that is written from whole to part places the part alike', async () => {
  const text = PAIR.replace(
    /(\(REPRESENTATION_RELATIONSHIP|ITEM_DEFINED_TRANSFORMATION)\('','',(#\d+),(#\d+)/g,
    "$1('','',$3,$2",
  );
  expect(boundsOf((await load(text)).parts[1])).toEqual(CAP_BOUNDS);
});

/** The cap is placed by a mapped item, at the target that `write` gives. */
function mapped(text, write) {
  const [, origin, place] = [...text.matchAll(/DEFINED_TRANSFORMATION\('','',(#\d+),(#\d+)/g)].at(
    -1,
  );
  const shape = lastOf(text, '\\w+_BREP_SHAPE_REPRESENTATION');
  return extended(text, (add) => {
    const map = add(`REPRESENTATION_MAP(${origin},${shape})`);
    const item = add(`MAPPED_ITEM('',${map},${write?.(add) ?? place})`);
    return text
      .replace(/([^]*)^#\d+=CONTEXT_DEPENDENT.*/m, '$1')
      .replace(/([^]*)^#\d+=\(REPRESENTATION_RELATIONSHIP.*/m, '$1')
      .replace("=SHAPE_REPRESENTATION('',(", (start) => `${start}${item},`);
  });
}

test('a mapped item places a component', async () => {
  const { parts } = await load(mapped(PAIR));
  expect(parts.map(({ name }) => name)).toEqual(['pin', 'cap']);
  expect(boundsOf(parts[1])).toEqual(CAP_BOUNDS);
});

test('a scaled component has its error scaled, and can still be refined', async () => {
  const text = turnedText({
    name: 'top',
    components: [[{ name: 'cap', profile: tube(0, 5, 20) }]],
  });
  const scaled = mapped(text, (add) => {
    const origin = add("CARTESIAN_POINT('',(0.,0.,0.))");
    return add(`CARTESIAN_TRANSFORMATION_OPERATOR_3D('','','',$,$,${origin},3.,$)`);
  });
  const [{ mesh }] = (await load(text)).parts;
  const [part] = (await load(scaled)).parts;
  const fine = { ...part, mesh: await part.mesh.refine(1e-3) };
  expect(boundsOf(fine)[1]).toEqual(near([15, 15, 60], 2));
  const scale = part.pose ? Math.hypot(...part.pose.slice(0, 3)) : 1;
  expect(scale * part.mesh.chordError).toBeCloseTo(3 * mesh.chordError, 9);
  expect(fine.mesh.chordError).toBeLessThanOrEqual(1e-3);
});
