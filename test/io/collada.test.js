import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { loadModel } from '../../src/io/index.ts';
import { collada, geometry, polylist, VERTEX } from './collada.js';
import { areaOf, areaVector, bytesOf, cube } from './models.js';
import { expectRefusal, isSound, worldTriangles } from './read.js';

// prettier-ignore
const CORNERS = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
const TRIANGLE = geometry('g', CORNERS, polylist([[0, 1, 2]]));
const USE = '<instance_geometry url="#g"/>';

const text = (file) => collada({ geometries: TRIANGLE, ...file });
const loadText = (xml, options) => loadModel(bytesOf(xml), { name: 'a.dae', ...options });
const load = (file, options) => loadText(text(file), options);
const trianglesIn = async (file) => (await load(file)).parts.flatMap(worldTriangles);
const near = (points) => points.map((point) => point.map((value) => expect.closeTo(value, 12)));
const flat = (points) => points.map(([x, y]) => [x, y, 0]);

describe('nodes', () => {
  // prettier-ignore
  test.each([
    ['<matrix>0 -1 0 5  1 0 0 6  0 0 2 7  0 0 0 1</matrix>', [[5, 7, 7], [4, 6, 7], [5, 6, 9]]],
    ['<translate>5 0 0</translate><rotate>0 0 2 90</rotate>', [[5, 1, 0], [4, 0, 0], [5, 0, 1]]],
    ['<rotate>0 0 1 90</rotate><translate>5 0 0</translate>', [[0, 6, 0], [-1, 5, 0], [0, 5, 1]]],
    ['<rotate>1 1 1 120</rotate><rotate>0 0 0 0</rotate>', [[0, 1, 0], [0, 0, 1], [1, 0, 0]]],
    ['<scale>2 -3 0</scale>', [[2, 0, 0], [0, -3, 0], [0, 0, 0]]],
    ['<lookat>4 0 0  0 0 0  0.5 0 2</lookat>', [[4, 1, 0], [4, 0, 1], [5, 0, 0]]],
    ['<skew>45  0 1 0  1 0 0</skew>', [[1, 0, 0], [1, 1, 0], [0, 0, 1]]],
    ['<skew>-45  1 1 0  3 0 0</skew>', [[1, 0, 0], [-1, 1, 0], [0, 0, 1]]],
  ])('%s', async (transforms, corners) => {
    expect(await trianglesIn({ scene: `<node>${transforms}${USE}</node>` })).toEqual([near(corners)]);
  });

  test('instances share a mesh, keep their own transforms and take the nearest name', async () => {
    const { parts } = await load({
      nodes: `<node id="a bolt"><translate>0 0 1</translate><node>${USE}</node></node>`,
      scene: `<node><scale>2 2 2</scale><instance_node url="#a%20bolt"/></node>
        <node id="n" name="&lt;nut&gt;">${USE}</node>`,
    });
    expect(parts.map(({ name }) => name)).toEqual(['a bolt', '<nut>']);
    expect(parts[0].mesh).toBe(parts[1].mesh);
    expect(parts.map((part) => worldTriangles(part)[0][0])).toEqual([[2, 0, 2], CORNERS[0]]);
  });

  test('a solid that is split by material is one part', async () => {
    const { vertices, faces } = cube('', 0, 2);
    const { parts } = await load({
      geometries:
        geometry('g', vertices, polylist(faces.slice(0, 1)) + polylist(faces.slice(1, 2))) +
        geometry('h', vertices, polylist(faces.slice(2))),
      scene: `<node>${USE}<instance_geometry url="#h"/></node>`,
    });
    expect(parts.map((part) => [isSound(part), areaOf(worldTriangles(part))])).toEqual([
      [true, 24],
    ]);
  });

  test('a skin is in its bind shape wherever its node is, and a morph follows its node', async () => {
    const controllers = `<controller id="m"><morph source="#g"/></controller>
      <controller id="k"><skin source="#m">
      <bind_shape_matrix>1 0 0 3 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix></skin></controller>`;
    const scene = `<node><translate>0 9 0</translate>
      <node><instance_controller url="#k"/><instance_controller url="#m"/></node></node>`;
    const [skin, morph] = await trianglesIn({ controllers, scene });
    expect([skin[0], morph[0]]).toEqual(near([[4, 0, 0], [1, 9, 0]])); // prettier-ignore
  });

  test('what is elsewhere or missing is omitted, and nothing is fetched', async () => {
    const asked = [];
    const scene = `<node>${USE}</node><node name="far"><instance_node url="b.dae#n"/></node>
      <node name="lost"><instance_geometry url="#none"/></node>
      <node name="exact"><instance_geometry url="#b"/></node>`;
    const geometries = `${TRIANGLE}<geometry id="b"><brep/></geometry>`;
    const { parts, omitted } = await load(
      { scene, geometries },
      { readFile: (p) => asked.push(p) },
    );
    expect([parts.length, asked]).toEqual([1, []]);
    expect(omitted).toEqual([
      { name: 'far', reason: expect.stringContaining('in another file') },
      { name: 'lost', reason: expect.stringContaining('not in the file') },
      { name: 'exact', reason: expect.stringContaining('<brep>') },
    ]);
  });

  test('doubling instances are counted and not made, and empty ones cost nothing', async () => {
    const doubling = (leaf) =>
      Array.from({ length: 60 }, (_, i) => {
        const inner = i === 59 ? leaf : `<instance_node url="#n${i + 1}"/>`.repeat(2);
        return `<node id="n${i}">${inner}</node>`;
      }).join('');
    const scene = `<node>${USE}<instance_node url="#n0"/></node>`;
    await expectRefusal(load({ scene, nodes: doubling(USE) }), 'maxParts', 'LIMIT_EXCEEDED');
    expect((await load({ scene, nodes: doubling('') })).parts).toHaveLength(1);
  });
});

describe('faces', () => {
  // prettier-ignore
  const GRID = flat([[0, 0], [1, 0], [0, 1], [1, 1], [0, 2], [1, 2]]);
  const INPUTS = `<input semantic="NORMAL" source="#n" offset="0"/>
    <input semantic="VERTEX" source="#v" offset="1"/><input semantic="COLOR" source="#n" offset="1"/>
    <input semantic="TEXCOORD" source="#n" offset="3"/>`;
  const p = (...corners) => `<p>${corners.map((corner) => `77 ${corner} 8 -1`).join('\n')}</p>`;

  async function expectArea(vertices, primitive, area) {
    const triangles = await trianglesIn({ geometries: geometry('g', vertices, primitive) });
    const signed = triangles.reduce((sum, triangle) => sum + areaVector(triangle)[2], 0);
    expect([signed, areaOf(triangles)]).toEqual([area, Math.abs(area)]);
  }

  test.each([
    ['triangles', p(0, 1, 3, 0, 3, 2) + p(2, 3, 5, 2, 5, 4)],
    ['polylist', `<vcount>4 2 3 3</vcount>${p(0, 1, 3, 2, 0, 1, 2, 3, 5, 2, 5, 4)}`],
    ['polygons', p(0, 1, 3, 2) + p(2, 3, 5, 4)],
    ['tristrips', p(0, 1, 2, 3, 3, 2, 2, 3, 4, 5)],
    ['trifans', p(2, 0, 1, 3, 5) + p(2, 5, 4)],
  ])('%s, among other inputs', (tag, lists) =>
    expectArea(GRID, `<lines/><triangles count="0"/><${tag}>${INPUTS}${lists}</${tag}>`, 2),
  );

  test.each([
    ['0 1 2 3 4', '5 6 7', 11.5],
    ['0 1 2 3 4', '7 6 5', 11.5],
    ['4 3 2 1 0', '5 6 7', -11.5],
    ['4 3 2 1 0', '', -12],
  ])('the concave outline %s with the hole %s', (outline, hole, area) => {
    // prettier-ignore
    const vertices = flat([[0, 0], [4, 0], [4, 4], [2, 2], [0, 4], [1, 0.5], [2, 0.5], [1, 1.5]]);
    const face = hole ? `<ph><p>${outline}</p><h>${hole}</h></ph>` : `<p>${outline}</p>`;
    return expectArea(vertices, `<polygons>${VERTEX}${face}</polygons>`, area);
  });

  test("an accessor's offset, stride and unnamed params", async () => {
    const values = [[9, 9], ...CORNERS.map(([x, y, z]) => [x, 'NaN', y, z, 9])];
    const geometries = geometry('g', values, polylist([[0, 1, 2]]), {
      layout: 'offset="2" stride="5" count="3"',
      params: '<param name="X"/><param/><param name="Y"/><param name="Z"/>',
    });
    expect(await trianglesIn({ geometries })).toEqual([CORNERS]);
  });
});

describe('files', () => {
  test.each([
    ['', 1, 'y'],
    ['<unit name="inch" meter="0.0254"/><up_axis> Z_UP </up_axis>', 0.0254, 'z'],
    ['<unit meter="0,010000"/><up_axis>X_UP</up_axis>', 0.01, null],
  ])('the asset %s is reported and not applied', async (asset, metersPerUnit, up) => {
    const model = await load({ asset });
    expect(model).toMatchObject({ format: 'collada', metersPerUnit, up });
    expect(worldTriangles(model.parts[0])).toEqual([CORNERS]);
  });

  test("inner units are converted to the file's", async () => {
    const unit = (meter) => `<asset><unit meter="${meter}"/></asset>`;
    const [[corner]] = await trianglesIn({
      asset: '<unit meter="0.5"/>',
      geometries: TRIANGLE.replace('<mesh>', `${unit(2)}<mesh>`),
      scene: `<node>${unit(4)}<node><translate>0 1 0</translate>${USE}</node></node>`,
    });
    expect(corner).toEqual([4, 8, 0]);
  });

  const named = text({ scene: `<node name="Träger">${USE}</node>` });
  test.each([
    ['UTF-16', Buffer.from(`\ufeff${named}`, 'utf16le')],
    ['Latin-1', Buffer.from(named, 'latin1')],
    ['a mark, blank lines and CRLF', bytesOf(`\ufeff\n\n${named}`.replaceAll('\n', '\r\n'))],
    ['a prefix', bytesOf(named.replace(/<(\/?)(?=\w)/g, '<$1c:'))],
    ['decimal commas', bytesOf(named.replace('>1 0 0', '>1,000000 0,000 -0,0'))],
    ['a ZAE', zipSync({ 'a.dae': bytesOf(named), 'manifest.xml': bytesOf('<dae_root/>') })],
  ])('%s is known by its content', async (_, bytes) => {
    const [part] = (await loadModel(bytes)).parts;
    expect([part.name, worldTriangles(part)]).toEqual(['Träger', [near(CORNERS)]]);
  });

  test('with no scene, each geometry is a part', async () => {
    const { parts } = await loadText(text({}).replace(/<(library_visual_scenes|scene)>.*/g, ''));
    expect(parts.map(({ name }) => name)).toEqual(['g']);
  });

  test.each([
    ['</COLLADA>', '', 'not well formed'],
    ['<p>0 1 2', '<p>0 1 3', 'line 13: a face uses vertex 3, but there are 3'],
    ['<p>0 1 2', '<p>0 1 1.5', 'a face uses vertex 1.5'],
    ['<vcount>3', '<vcount>4000000000', 'adds up to 4000000000'],
    ['count="9"', 'count="4000000000"', 'but 9 numbers'],
    ['>1 0 0', '>1,250 0 0', 'decimal comma'],
    ['>1 0 0', '>NaN 0 0', 'expected a finite coordinate'],
    ['>1 0 0', '>one 0 0', '"one" where a number should be'],
    ['stride="3"', 'stride="2"', 'stride of 2'],
    ['source="#s"', 'source="b.dae#s"', 'no <source> of this file'],
    ['<asset>', '<asset><unit meter="0"/>', 'metres long'],
    [USE, `<matrix>1 0 0 0 0 1 0 0 0 0 1 0 5 0 0 1</matrix>${USE}`, 'row-major'],
    [USE, `<translate>1 2</translate>${USE}`, 'must hold 3 finite numbers'],
    [USE, '<node id="n"><instance_node url="#n"/></node>', 'contains itself'],
    [USE, '<node>'.repeat(9000), 'nested over 500 deep'],
  ])('%s is refused as case %#', (from, to, message) =>
    expectRefusal(loadText(text({}).replace(from, to)), message),
  );
});
