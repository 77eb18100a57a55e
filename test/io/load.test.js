import { describe, expect, test } from 'vitest';
import { loadModel } from '../../src/io/index.ts';
import { bytesOf, cube, objText, stlBinary, stlText, trianglesOf } from './models.js';
import { expectRefusal, worldTriangles } from './read.js';
import { meshObject, modelXml, offText, package3mf, ply, plyElements } from './writers.js';

const models = [cube('Гайка 螺母 🔩', -0.5, 1.25e-7), cube('à', 1, 2)];
const unnamed = { ...models[0], name: '' };
const utf16 = (text) => Buffer.from(text, 'utf16le');

describe.each([
  ['a.stl', stlText(models), models],
  ['A.OBJ', objText(models), models],
  ['a.ply', ply('ascii', plyElements(unnamed)).toString(), [unnamed]],
  ['a.off', offText(unnamed), [unnamed]],
])('%s as people save it', (name, text, expected) => {
  test.each([
    ['CRLF', bytesOf(text.replaceAll('\n', '\r\n'))],
    ['CR', bytesOf(text.replaceAll('\n', '\r'))],
    ['a byte order mark', bytesOf(`\ufeff${text}`)],
    ['UTF-16', utf16(`\ufeff${text}`)],
    ['UTF-16, big-endian', utf16(`\ufeff${text}`).swap16()],
    ['tabs', bytesOf(text.replaceAll(' ', '\t'))],
    ['upper case', bytesOf(text.replace(/[a-z]/g, (letter) => letter.toUpperCase()))],
    ['blank lines and stray spaces', bytesOf(`\n ${text.replaceAll('\n', ' \n\n  ')}`)],
    ['no last line break', bytesOf(text.trimEnd())],
    ['a DOS end marker', bytesOf(`${text}\x1a`)],
  ])('%s, with or without its name', async (_, bytes) => {
    const model = await loadModel(bytes, { name });
    expect(model.parts.map((part) => part.name)).toEqual(expected.map((part) => part.name));
    expect(model.parts.map(worldTriangles)).toEqual(expected.map(trianglesOf));
    expect(await loadModel(bytes)).toEqual(model);
  });

  test('UTF-16 with no byte order mark is named as the cause', async () => {
    for (const bytes of [utf16(text), utf16(text).swap16()]) {
      await expectRefusal(loadModel(bytes, { name }), /UTF-16 with (a|no) byte order mark/);
    }
  });

  test('decimal commas are named as the cause', () =>
    expectRefusal(
      loadModel(bytesOf(text.replaceAll('.', ',')), { name }),
      /line \d+: "-0,5" has a decimal comma/,
    ));

  test.each(['\n', '\r\n', '\r'])('errors count lines that end in %j', (end) =>
    expectRefusal(loadModel(bytesOf(`${end}${end}?${end}`), { name }), `${name}, line 3:`),
  );
});

test.each([stlText, objText])('reads a name in Windows-1252 %#', async (write) => {
  const { parts } = await loadModel(Buffer.from(write([cube('Gehäuse\x96\x8a', 0, 1)]), 'latin1'));
  expect(parts[0].name).toBe('Gehäuse–Š');
});

describe.each([
  ['stl', stlBinary(unnamed, 'ply\n')],
  ['stl', bytesOf(stlText([unnamed]))],
  ['obj', bytesOf(`# solid\n${objText([unnamed])}`)],
  ['ply', ply('binary_big_endian', plyElements(unnamed))],
  ['off', bytesOf(`# v 1 2 3\n${offText(unnamed)}`)],
  ['3mf', package3mf(modelXml(meshObject(1, unnamed)))],
])('%s %#', (format, bytes) => {
  test('is read under a wrong name, with a warning', async () => {
    const model = await loadModel(Uint8Array.from(bytes).buffer, { name: 'a.glb' });
    expect(model.format).toBe(format);
    expect(model.warnings).toEqual([expect.stringContaining(`holds ${format.toUpperCase()}`)]);
  });

  test.each([
    ['maxTriangles', 12, /^model, .*(line|byte) \d+: .* raise limits.maxTriangles\.$/],
    ['maxParts', 1, 'raise limits.maxParts.'],
  ])('is held to %s', async (limit, needed, message) => {
    const within = (value) => loadModel(bytes, { limits: { [limit]: value } });
    await expectRefusal(within(needed - 1), message, 'LIMIT_EXCEEDED');
    for (const value of [needed, Infinity]) expect((await within(value)).parts).toHaveLength(1);
  });

  test('is held to maxBytes', () => {
    const loading = loadModel(bytes, { limits: { maxBytes: bytes.length - 1 } });
    return expectRefusal(loading, 'raise limits.maxBytes.', 'LIMIT_EXCEEDED');
  });
});

test('maxCorners holds for concave faces only', async () => {
  const polygon = (radius) => {
    const corners = Array.from({ length: 100 }, (_, i) => i);
    const point = (i) => [radius(i) * Math.cos(i / 16), radius(i) * Math.sin(i / 16), 0];
    return bytesOf(offText({ vertices: corners.map(point), faces: [corners] }));
  };
  const [disc, star] = [polygon(() => 1), polygon((i) => 1 + (i % 2))];
  const load = (bytes, maxCorners) => loadModel(bytes, { limits: { maxCorners } });
  await expectRefusal(load(star, 99), /line 103: .*limits.maxCorners/, 'LIMIT_EXCEEDED');
  for (const { parts } of [await load(star, 100), await load(disc, 99)]) {
    expect(parts[0].mesh.indices).toHaveLength(3 * 98);
  }
});

test.each([
  ['a.stl', '', 'a.stl: the file is empty'],
  ['a.stl', 'solid a\nendsolid a\n', 'a.stl: the file has no faces'],
  ['a.obj', 'v 0 0 0\n', 'a.obj: the file has no faces'],
  ['a.obj', 'L\x01\x03\0\0\0', 'a.obj, byte 3: found binary data'],
  ['a.stl', 'version https://git-lfs.github.com/spec/v1\n', 'this is a Git LFS pointer'],
  ['a.obj', '\n<!DOCTYPE html>\n', 'this is a web page'],
  ['a.stl', 'PK\x03\x04\0\0', 'a.stl, byte 6: this starts as a ZIP archive'],
  ['a.fbx', 'Kaydara FBX Binary', 'a.fbx: this is an FBX file'],
  ['a.txt', 'Dear Sir', 'a.txt: neither its name nor its content is that of', 'UNSUPPORTED'],
])('refuses %s holding %j', (name, text, message, code) =>
  expectRefusal(loadModel(bytesOf(text), { name }), message, code),
);

test('the format option overrides the content', () =>
  expectRefusal(loadModel(bytesOf(objText(models)), { format: 'ply' }), 'expected "ply"'));

test.each([
  ['a.stl', undefined, 'bytes is "a.stl"'],
  [bytesOf('v'), 'a.stl', 'options is "a.stl"'],
  [bytesOf('v'), { format: 'toString' }, 'format is "toString"; pass one of stl, obj'],
  [bytesOf('v'), { limits: { triangles: 1 } }, '"triangles"; did you mean maxTriangles?'],
  [bytesOf('v'), { limits: { maxParts: NaN } }, 'limits.maxParts is NaN'],
  [bytesOf('v'), { readFile: 'folder' }, 'readFile is "folder"'],
])('refuses wrong arguments %#', (bytes, options, message) =>
  expectRefusal(loadModel(bytes, options), message, 'INVALID_OPTION'),
);

describe('a refusal names its likeliest cause', () => {
  const load = (name, text) => loadModel(bytesOf(text), { name });
  const whole = stlText([unnamed]);

  test.each(
    ['a.stl', 'a.ply', 'a.off'].flatMap((name) =>
      ['hello', 'hello\n', '\n  hello world'].map((text) => [name, text]),
    ),
  )('%s that holds %j is of another kind', (name, text) =>
    expectRefusal(load(name, text), /found "hello"\. The file may be of another kind/),
  );

  test('an STL that stops after a facet lacks its last line', async () => {
    const cut = whole.slice(0, whole.lastIndexOf('endsolid'));
    for (const text of [cut, cut.trimEnd()]) {
      await expectRefusal(load('a.stl', text), /ends without "endsolid", so facets may be missing/);
    }
    expect((await load('a.stl', `${cut}endsolid`)).parts).toHaveLength(1);
  });

  test('a file that stops within a facet is cut short', () =>
    expectRefusal(load('a.stl', whole.slice(0, whole.lastIndexOf('vertex'))), /looks cut short/));

  test('a wrong last word may be a slip or a cut', () =>
    expectRefusal(load('a.obj', 'v 0 0 x'), /Correct the line or, if the file is cut short/));

  test('binary OFF is not read', () =>
    expectRefusal(load('a.off', 'OFF BINARY\n\0\0\0\x03\0\0\0\x01'), /binary OFF/, 'UNSUPPORTED'));
});
