// Reports to write as BCF, and a strict parser to read them back.
import { strFromU8, unzipSync } from 'fflate';
import { SaxesParser } from 'saxes';

export const VERSIONS = ['2.1', '3.0'];

/** One grey pixel. */
export const PNG = Uint8Array.from(
  Buffer.from(
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==',
    'base64',
  ),
);

export const AWKWARD_TEXTS = [
  '',
  ' \t\n',
  '</Title><b a="1">&amp;]]><!-- \'',
  'nul\0 escape\x1b[31m \x85\ufffe\uffff',
  'lone \ud83d and \ude00',
  'Tür 梁 😀\r\nשלום',
];

export const vector = ([x, y, z]) => ({ x, y, z });
export const globalId = (i) => `2O2Fr$t4X7Zf8NOew_${String(i).padStart(4, '0')}`;

export const ifcPart = (i, file = 'models/walls.ifc') => ({
  name: `Wall ${i}`,
  type: 'IfcWall',
  id: globalId(i),
  file,
});

export const pairOf = (a, b, more) => ({
  a,
  b,
  key: `p${a}-${b}`,
  relation: 'overlapping',
  depth: 0.05,
  distance: 0,
  tolerance: 0.001,
  point: vector([1, 2, 3]),
  volume: 0.01,
  box: { min: vector([0.9, 1.95, 2.9]), max: vector([1.1, 2.05, 3.4]) },
  ...more,
});

export const goneOf = (a, b, group) => ({ ...pairOf(a, b), a: ifcPart(a), b: ifcPart(b), group });

/** Each argument after the parts is the pairs of one group. */
export function reportOf(parts, ...groups) {
  const pairs = groups.flat();
  let next = 0;
  return {
    metersPerUnit: 1,
    parts,
    pairs,
    groups: groups.map((members, i) => ({
      key: `g${i}`,
      title: `Group ${i}`,
      pairs: members.map(() => next++),
    })),
  };
}

/** A topic for each awkward text, which stands wherever a text can. */
export function awkwardReport() {
  const parts = AWKWARD_TEXTS.map((text) => ({
    name: text,
    id: text,
    type: text,
    storey: text,
    file: text,
  }));
  const groups = AWKWARD_TEXTS.map((text, i) => [
    pairOf(i, parts.length, { note: text, check: text, status: 'accepted' }),
  ]);
  const report = reportOf([...parts, { name: '' }], ...groups);
  report.groups.forEach((group, i) => (group.title = AWKWARD_TEXTS[i]));
  return report;
}

function parse(bytes) {
  const open = [{ children: [] }];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    const node = { ...attributes, name, text: '', children: [] };
    open.at(-1).children.push(node);
    open.push(node);
  });
  parser.on('text', (text) => (open.at(-1).text += text));
  parser.on('closetag', () => open.pop());
  parser.write(strFromU8(bytes)).close();
  return open[0];
}

/** The descendants by a path of names, each at any depth below the last. */
export function find(node, ...names) {
  if (names.length === 0) return [node];
  return node.children.flatMap((child) =>
    child.name === names[0] ? find(child, ...names.slice(1)) : find(child, ...names),
  );
}

export const textsOf = (node, ...names) => find(node, ...names).map(({ text }) => text);
export const idsOf = (node) =>
  find(node, 'Component').map((each) => each.IfcGuid ?? textsOf(each, 'AuthoringToolId')[0]);

export function readTopics(bytes) {
  const files = unzipSync(bytes);
  const folders = Object.keys(files).filter((path) => path.endsWith('/'));
  return folders.map((folder) => {
    const markup = parse(files[`${folder}markup.bcf`]);
    const [snapshot] = textsOf(markup, 'Snapshot');
    const views = textsOf(markup, 'Viewpoint').map((name) => parse(files[folder + name]));
    return {
      folder,
      markup,
      topic: find(markup, 'Topic')[0],
      comments: find(markup, 'Comment').map((each) => ({
        guid: each.Guid,
        text: textsOf(each, 'Comment')[0],
      })),
      views: views.map(({ children }) => children[0]),
      snapshot: snapshot && files[folder + snapshot],
    };
  });
}

/** Where a point is in a view, whose edges are at ±1, and how far ahead. */
export function project(view, point) {
  const read = (name) => find(view, name)[0].children.map(({ text }) => Number(text));
  const [eye, ahead, up] = ['CameraViewPoint', 'CameraDirection', 'CameraUpVector'].map(read);
  const right = [0, 1, 2].map((i) => {
    const [j, k] = [(i + 1) % 3, (i + 2) % 3];
    return ahead[j] * up[k] - ahead[k] * up[j];
  });
  const along = (axis) => axis.reduce((sum, value, i) => sum + value * (point[i] - eye[i]), 0);
  const half = along(ahead) * Math.tan((textsOf(view, 'FieldOfView')[0] * Math.PI) / 360);
  return { x: along(right) / half, y: along(up) / half, range: along(ahead) };
}
