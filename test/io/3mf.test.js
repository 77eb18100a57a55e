import { describe, expect, test } from 'vitest';
import { loadModel } from '../../src/io/index.ts';
import { bytesOf, cube, trianglesOf } from './models.js';
import { expectRefusal, worldTriangles } from './read.js';
import { meshObject, modelXml, package3mf } from './writers.js';

const unit = cube('unit', 0, 1);
const UNIT = meshObject(1, unit);
const ROOT = 'a.3mf, 3D/3dmodel.model';

const open = (bytes, limits) => loadModel(bytes, { name: 'a.3mf', limits });
const load = (xml, options) => open(package3mf(xml, options), options?.limits);
const mapped = (map) => trianglesOf({ ...unit, vertices: unit.vertices.map(map) });
const group = (id, components, name = '') =>
  `<object id="${id}" name="${name}"><components>${components}</components></object>`;
const use = (id, more = '') => `<component objectid="${id}" ${more}/>`;

/** Object `levels + 1` holds `copies ** levels` of the first. */
function tree(first, levels, copies) {
  const groups = Array.from({ length: levels }, (_, i) => group(i + 2, use(i + 1).repeat(copies)));
  return modelXml(first + groups.join(''), `<item objectid="${levels + 1}"/>`);
}

describe('the build', () => {
  test('applies a component’s transform, then its item’s, and shares the mesh', async () => {
    const { parts, ...model } = await load(
      modelXml(
        UNIT + group(2, use(1, 'transform="2 0 0 0 1 0 0 0 1 5 0 0"')),
        '<item objectid="1"/><item objectid="2" transform="0 1 0 -1 0 0 0 0 1 0 0 7"/>',
      ),
    );
    expect(model).toEqual({
      format: '3mf',
      metersPerUnit: 0.001,
      up: 'z',
      warnings: [],
      omitted: [],
    });
    expect(parts[0].pose).toBe(null);
    expect(parts[1].mesh).toBe(parts[0].mesh);
    expect(worldTriangles(parts[1])).toEqual(mapped(([x, y, z]) => [0 - y, 2 * x + 5, z + 7]));
  });

  test('bakes in a transform that flattens', async () => {
    const item = '<item objectid="1" transform="1 0 0 0 1 0 0 0 0 0 0 3"/>';
    const [part] = (await load(modelXml(UNIT, item))).parts;
    expect(part.pose).toBe(null);
    expect(worldTriangles(part)).toEqual(mapped(([x, y]) => [x, y, 3]));
  });

  test('names a part after its object, or the nearest one that has a name', async () => {
    const objects =
      meshObject(1, cube('', 0, 1)) + meshObject(2, cube('&lt;螺母&gt; &#x1F529;', 0, 1));
    const groups = group(3, use(1) + use(2)) + group(4, use(3), 'outer');
    const { parts } = await load(modelXml(objects + groups, '<item objectid="4"/>'));
    expect(parts.map((part) => part.name)).toEqual(['outer', '<螺母> 🔩']);
  });

  test('takes objects from other model files, with their own ids and units', async () => {
    const files = { '3D/Objects/A b.model': modelXml(UNIT + group(2, use(1)), '', 'unit="meter"') };
    const path = 'q:path="/3d/objects/a%20b.model"';
    const xml = modelXml(
      group(1, use(2, `${path} transform="1 0 0 0 1 0 0 0 1 5 0 0"`)),
      `<item objectid="1"/><item objectid="1" ${path}/>`,
      'unit="centimeter" xmlns:q="http://schemas.microsoft.com/3dmanufacturing/production/2015/06"',
    );
    const { parts, metersPerUnit } = await load(xml, { root: 'elsewhere/top.xml', files });
    expect(metersPerUnit).toBe(0.01);
    expect(parts.map(worldTriangles)).toEqual(
      [5, 0].map((shift) => mapped(([x, y, z]) => [100 * x + shift, 100 * y, 100 * z])),
    );
  });

  test.each(['Slic3r_PE_model', 'model_settings'])('takes missing names from %s', async (file) => {
    const objects = meshObject(1, cube('', 0, 1)) + meshObject(2, unit) + group(3, use(1));
    const xml = modelXml(objects, '<item objectid="2"/><item objectid="3"/>');
    const named = (name) => `<metadata key="name" value="${name}"/>`;
    const settings = `<config><object id="2">${named('other')}</object><object id="9"/>
      <object id="3">${named('lid')}<part id="1">${named('body')}</part></object></config>`;
    const withSettings = (text) => load(xml, { files: { [`Metadata/${file}.config`]: text } });
    expect((await withSettings(settings)).parts.map((part) => part.name)).toEqual(['unit', 'lid']);
    expect(await withSettings(settings.slice(0, -3))).toMatchObject({
      parts: { length: 2 },
      warnings: [expect.stringContaining('may lack their names')],
    });
  });

  const NAMESPACE = 'http://schemas.microsoft.com/3dmanufacturing';
  const bare = (id, child) =>
    `<object id="${id}" name="bare"><mesh><vertices/><triangles/>${child}</mesh></object>`;

  test.each([
    [meshObject(2, unit).replace('</mesh>', '<b:beamlattice/></mesh>'), 'unit', 'beam lattice', 2],
    [bare(2, '<b:beamlattice/>'), 'bare', 'beam lattice', 1],
    [bare(3, '<b:beamlattice/>').replace('bare', '') + group(2, use(3), 'pad'), 'pad', 'beam', 1],
    [bare(2, '<mm:mirrormesh originalmesh="1"/>'), 'bare', 'mirrored', 1],
    [meshObject(2, unit).replace('name=', 's:meshresolution="lowres" name='), 'unit', 'slices', 2],
  ])('names the geometry that is lost, if it is placed: %#', async (object, name, why, count) => {
    const required = `xmlns:b="${NAMESPACE}/beamlattice/2017/02" requiredextensions="b"`;
    const items = '<item objectid="1"/><item objectid="2"/>';
    const { parts, omitted } = await load(modelXml(UNIT + object, items, required));
    expect(omitted).toEqual([{ name, reason: expect.stringContaining(why) }]);
    expect(parts).toHaveLength(count);
    expect((await load(modelXml(UNIT + object))).omitted).toEqual([]);
  });

  test.each([
    ['support', 1],
    ['solidsupport', 1],
    ['other', 1],
    ['surface', 3],
    ['model', 3],
  ])('with two objects of type %s has %i parts', async (type, count) => {
    const typed = meshObject(2, unit).replace('name=', `type="${type}" name=`);
    const items = '<item objectid="2"/><item objectid="3"/>';
    const { parts, omitted } = await load(
      modelXml(UNIT + typed + group(3, use(1) + use(2)), items),
    );
    expect([parts.length, omitted]).toEqual([count, []]);
  });

  test('checks required extensions by their namespace, not their prefix', async () => {
    const requiring = (path) =>
      load(modelXml(UNIT, undefined, `xmlns:p="${NAMESPACE}/${path}" requiredextensions=" p "`));
    expect((await requiring('production/2015/06')).parts).toHaveLength(1);
    expect((await requiring('material/2015/02')).parts).toHaveLength(1);
    await expectRefusal(requiring('securecontent/2019/04'), 'securecontent', 'UNSUPPORTED');
  });

  test.each([
    [modelXml(group(1, use(2)) + group(2, use(1))), 'line 3: object 1 contains itself'],
    [modelXml(group(1, use(9))), 'line 3: object 9 is not in 3D/3dmodel.model'],
    [modelXml(group(1, use(1, 'p:path="/gone"'))), 'line 3: the archive has no "/gone"'],
    [modelXml(UNIT + UNIT), 'line 25: two objects have the id 1'],
    [modelXml(UNIT, '<item objectid="1" transform="1 0 0"/>'), 'line 26: the transform "1 0 0"'],
    [modelXml(UNIT, undefined, 'unit="yard"'), 'line 2: the unit is "yard"'],
    [tree(UNIT, 5000, 1), 'line 25: object 4500 is over 500 components deep'],
  ])('refuses a broken one %#', (xml, message) => expectRefusal(load(xml), `${ROOT}, ${message}`));

  test('refuses an object that is not made of meshes', () =>
    expectRefusal(
      load(modelXml('<object id="1"><bo:booleanshape/></object>')),
      'object 1 has no mesh or components',
      'UNSUPPORTED',
    ));

  test('counts an exponential tree without walking it', async () => {
    await expectRefusal(load(tree(UNIT, 200, 2)), /line 25: .*limits.maxParts/, 'LIMIT_EXCEEDED');
    await expectRefusal(load(tree(group(1, ''), 200, 2)), 'the file has no faces');
    expect((await load(tree(UNIT, 4, 3))).parts).toHaveLength(81);
  });
});

describe('XML', () => {
  // Long enough to cross the archive's pieces, and for most rows to bypass the XML parser.
  const vertices = Array.from({ length: 900 }, (_, i) => [i / 7, -1e-9 * i * i, i % 3]);
  const long = { name: 'é', vertices, faces: vertices.slice(2).map((_, i) => [i, i + 1, i + 2]) };
  const xml = modelXml(meshObject(1, long));
  const decoy = '<vertex x="9" y="9" z="9"/>'.repeat(20);
  const atTimes = (text) => xml.replace(/0"\/>/g, (end, at) => (at % 20 ? end : end + text));

  test.each([
    ['plain', xml],
    ['a prefix', xml.replace(/<(\/?)(?=[a-z])/g, '<$1m:').replace('xmlns=', 'xmlns:m=')],
    ['CRLF, tabs and a mark', `\ufeff${xml.replaceAll('\n', '\r\n\t').replaceAll(' ', '\t')}`],
    ['blank lines first', `\n\n${xml}`],
    ['UTF-16', Buffer.from(`\ufeff${xml}`, 'utf16le')],
    ['apostrophes', xml.replaceAll('"', "'")],
    ['end tags', xml.replace(/<(vertex|triangle) (.*)\/>/g, '<$1 $2></$1>')],
    ['spaces', xml.replaceAll('y="', 'y = "').replaceAll('v1="', 'v1=" ')],
    ['reordered attributes', xml.replace(/(x|v1)=(".*?") (.*)\/>/g, '$3 $1=$2 />')],
    ['other attributes', xml.replaceAll('"/>', '" s:x="é/>" v11="0"/>')],
    ['character references', xml.replaceAll('z="1"', 'z="&#49;"')],
    ['comments', atTimes(`<!-- ${decoy} -->`)],
    ['foreign elements', atTimes(`<s:vertices>${decoy}</s:vertices>`)],
    ['another namespace', atTimes(decoy.replaceAll('/>', ' xmlns="other"/>'))],
  ])('reads %s', async (_, text) => {
    for (const level of [0, 6]) {
      const { parts } = await load(text, { level });
      expect(parts.map((part) => part.name)).toEqual(['é']);
      expect(JSON.stringify(worldTriangles(parts[0]))).toBe(JSON.stringify(trianglesOf(long)));
    }
  });

  test.each([
    ['x="100"', 'x="100,5"', '"100,5" has a decimal comma'],
    ['x="100"', 'x="1e999"', 'expected a finite number for x, but found "1e999"'],
    ['x="100"', '', 'the vertex has no x'],
    ['x="100"', 'x="1" x="2"', 'the XML is not well formed: duplicate attribute'],
    ['v1="700"', 'v1="900"', 'a face uses vertex 900, but there are 900'],
    ['v1="700"', 'v1="1.5"', 'a face uses vertex 1.5'],
    [
      '<model',
      '<!DOCTYPE m [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><model',
      '3MF forbids a DOCTYPE',
    ],
    ['<build>', '<a>'.repeat(100_000), 'elements are nested over 64 deep'],
  ])('names the line where %j is wrong', async (from, to, message) => {
    const line = xml.slice(0, xml.indexOf(from)).split('\n').length;
    for (const lineEnd of ['\n', '\r\n', '\r']) {
      const text = xml.replace(from, to).replaceAll('\n', lineEnd);
      await expectRefusal(load(text, { level: 0 }), `${ROOT}, line ${line}: ${message}`);
    }
  });
});

describe('the archive', () => {
  const bytes = package3mf(modelXml(UNIT));
  const directory = (zip) => zip.readUInt32LE(zip.length - 6);
  /** Overwrites a field of the model's directory entry. */
  function withField(zip, field, value) {
    const copy = Buffer.from(zip);
    copy.writeUInt32LE(value, directory(zip) + field);
    return copy;
  }

  test('may be zip64, and need no relationships', async () => {
    const start = directory(bytes);
    const entry = Buffer.from(bytes.subarray(start, start + 46 + '3D/3dmodel.model'.length));
    const extra = Buffer.alloc(28);
    extra.writeUInt32LE(0x00180001);
    [24, 20, 42].forEach((field, i) => {
      extra.writeUInt32LE(entry.readUInt32LE(field), 4 + 8 * i);
      entry.fill(0xff, field, field + 4);
    });
    entry.writeUInt16LE(extra.length, 30);
    const ends = Buffer.alloc(56 + 20 + 22).fill(0xff, 84, 96);
    for (const [at, value] of [
      [0, 0x06064b50],
      [32, 1],
      [48, start],
      [56, 0x07064b50],
      [64, start + entry.length + extra.length],
      [76, 0x06054b50],
    ]) {
      ends.writeUInt32LE(value, at);
    }
    const { parts } = await open(Buffer.concat([bytes.subarray(0, start), entry, extra, ends]));
    expect(parts.map(worldTriangles)).toEqual([trianglesOf(unit)]);
  });

  test('is refused when cut anywhere', async () => {
    for (let length = 1; length < bytes.length; length += 7) {
      await expectRefusal(open(bytes.subarray(0, length)), `a.3mf, byte ${length}:`);
    }
  });

  test('is refused when one digit has changed', async () => {
    const stored = package3mf(modelXml(UNIT), { level: 0 });
    stored.write('x="2"', stored.indexOf('x="1"'));
    await expectRefusal(open(stored), `${ROOT}: the archive is damaged: its size or checksum`);
  });

  test('is refused when encrypted, or when it holds no model', async () => {
    await expectRefusal(open(withField(bytes, 8, 0x80001)), 'is encrypted', 'UNSUPPORTED');
    const other = package3mf('', { root: 'a.stl', files: { '_rels/.rels': '<a/>' } });
    await expectRefusal(open(other), 'a.3mf: this is a compressed archive, but not a 3MF');
  });

  test('does not unpack a bomb, whatever size it declares, unless told to', async () => {
    const bomb = package3mf(bytesOf(modelXml(UNIT) + ' '.repeat(2 ** 24)), { level: 1 });
    await expectRefusal(open(bomb), /3dmodel.model: .* set limits.maxBytes/, 'LIMIT_EXCEEDED');
    await expectRefusal(open(withField(bomb, 24, 4e9)), 'raise limits.maxBytes', 'LIMIT_EXCEEDED');
    await expectRefusal(open(withField(bomb, 24, 2000)), 'more than its declared 2000 bytes');
    expect((await open(bomb, { maxBytes: 2 ** 25 })).parts).toHaveLength(1);
  });
});
