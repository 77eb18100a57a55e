// PLY, OFF and 3MF files of the models in models.js.
import { zipSync } from 'fflate';
import { bytesOf } from './models.js';

const rowsOf = ({ vertices, faces }) => [...vertices, ...faces.map((f) => [f.length, ...f])];
const linesOf = (rows) => rows.map((row) => `${row.join(' ')}\n`).join('');

export const offText = (model) =>
  `OFF\n${model.vertices.length} ${model.faces.length} 0\n${linesOf(rowsOf(model))}`;

const WRITERS = {
  char: ['Int8', 1],
  uchar: ['Uint8', 1],
  short: ['Int16', 2],
  uint16: ['Uint16', 2],
  int: ['Int32', 4],
  uint32: ['Uint32', 4],
  int64: ['BigInt64', 8],
  uint64: ['BigUint64', 8],
  float: ['Float32', 4],
  double: ['Float64', 8],
};

/** Each element is [name, properties, rows], with a property such as "list uchar int corners". */
export function ply(encoding, elements, lineEnd = '\n') {
  const header = ['ply', `format ${encoding} 1.0`, 'comment a test'];
  const body = [];
  const write = (type, value) => {
    if (encoding === 'ascii') return body.push(bytesOf(`${value} `));
    const [method, size] = WRITERS[type];
    const view = new DataView(new ArrayBuffer(size));
    const isLittle = encoding.includes('little');
    view[`set${method}`](0, method.startsWith('Big') ? BigInt(value) : value, isLittle);
    return body.push(new Uint8Array(view.buffer));
  };
  for (const [name, properties, rows] of elements) {
    header.push(`element ${name} ${rows.length}`, ...properties.map((p) => `property ${p}`));
    for (const row of rows) {
      properties.forEach((property, i) => {
        const [type, lengthType, itemType] = property.split(' ');
        if (type !== 'list') return write(type, row[i]);
        write(lengthType, row[i].length);
        for (const item of row[i]) write(itemType, item);
      });
      if (encoding === 'ascii') body.push(bytesOf(lineEnd));
    }
  }
  return Buffer.concat([bytesOf([...header, 'end_header', ''].join(lineEnd)), ...body]);
}

export const plyElements = ({ vertices, faces }, type = 'double', list = 'uchar int') => [
  ['vertex', [`${type} x`, `${type} y`, `${type} z`], vertices],
  ['face', [`list ${list} vertex_indices`], faces.map((face) => [face])],
];

/** The model's faces must be convex. */
export function meshObject(id, { name, vertices, faces }) {
  const triangles = faces.flatMap((f) => f.slice(2).map((last, i) => [f[0], f[i + 1], last]));
  return [
    `<object id="${id}" name="${name}"><mesh><vertices>`,
    ...vertices.map(([x, y, z]) => `<vertex x="${x}" y="${y}" z="${z}"/>`),
    '</vertices><triangles>',
    ...triangles.map(([a, b, c]) => `<triangle v1="${a}" v2="${b}" v3="${c}"/>`),
    '</triangles></mesh></object>',
  ].join('\n');
}

export const modelXml = (resources, build = '<item objectid="1"/>', attributes = '') =>
  `<?xml version="1.0" encoding="UTF-8"?>
<model xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02" ${attributes}><resources>
${resources}
</resources><build>${build}</build></model>\n`;

export function package3mf(model, { root = '3D/3dmodel.model', files = {}, level = 6 } = {}) {
  const type = 'http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel';
  const all = {
    [root]: model,
    '_rels/.rels': `<Relationships><Relationship Type="${type}" Target="/${root}"/></Relationships>`,
    ...files,
  };
  const entries = Object.entries(all).map(([path, content]) => [
    path,
    typeof content === 'string' ? bytesOf(content) : content,
  ]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level, mtime: '2020-06-01' }));
}
