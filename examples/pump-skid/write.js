// Writes examples/pump-skid.3mf. Run it after changing parts.js.
import { writeFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { PARTS } from './parts.js';

/** @import { Mesh } from './meshes.js' */

const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const MANUFACTURING = 'http://schemas.microsoft.com/3dmanufacturing';

/** @type {(millimetres: number) => number} */
const rounded = (millimetres) => Number(millimetres.toFixed(3));

/** @type {(part: [string, Mesh], i: number) => string} */
function object([name, { vertices, triangles }], i) {
  const type = name === 'Coupling guard' ? 'surface' : 'model';
  return [
    `<object id="${i + 1}" name="${name}" type="${type}"><mesh><vertices>`,
    ...vertices
      .map((v) => v.map(rounded))
      .map(([x, y, z]) => `<vertex x="${x}" y="${y}" z="${z}"/>`),
    '</vertices><triangles>',
    ...triangles.map(([a, b, c]) => `<triangle v1="${a}" v2="${b}" v3="${c}"/>`),
    '</triangles></mesh></object>',
  ].join('\n');
}

const entries = {
  '[Content_Types].xml': `<Types xmlns="${PACKAGE}/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>`,
  '_rels/.rels': `<Relationships xmlns="${PACKAGE}/relationships">
<Relationship Id="model" Target="/3D/3dmodel.model" Type="${MANUFACTURING}/2013/01/3dmodel"/>
</Relationships>`,
  '3D/3dmodel.model': `<model unit="millimeter" xmlns="${MANUFACTURING}/core/2015/02">
<resources>${PARTS.map(object).join('\n')}</resources>
<build>${PARTS.map((_, i) => `<item objectid="${i + 1}"/>`).join('\n')}</build>
</model>`,
};

const files = Object.entries(entries).map(([path, xml]) => [
  path,
  strToU8(`<?xml version="1.0" encoding="UTF-8"?>\n${xml}\n`),
]);
// A fixed date, so that the same parts always give the same bytes.
const archive = zipSync(Object.fromEntries(files), { level: 9, mtime: new Date(2000, 0, 1) });
writeFileSync(new URL('../pump-skid.3mf', import.meta.url), archive);
