// A 3MF with parts that cannot be read.
import { strToU8, zipSync } from 'fflate';
import { box, trianglesOf } from '../io/models.js';

const NAMESPACE = 'http://schemas.microsoft.com/3dmanufacturing';

const verticesOf = (points) =>
  `<vertices>${points.map(([x, y, z]) => `<vertex x="${x}" y="${y}" z="${z}"/>`).join('')}</vertices>`;

function wall(x) {
  const { vertices, faces } = box('Wall', [x, 0, 0], [x + 1000, 200, 2000]);
  const triangles = trianglesOf({ vertices: [...vertices.keys()], faces }).map(
    ([a, b, c]) => `<triangle v1="${a}" v2="${b}" v3="${c}"/>`,
  );
  return ['Wall', `${verticesOf(vertices)}<triangles>${triangles.join('')}</triangles>`];
}

const lattice = (name) => [
  name.replaceAll('<', '&lt;'),
  `${verticesOf([0, 900].map((y) => [0, y, 0]))}
<b:beamlattice radius="5" minlength="1"><b:beams><b:beam v1="0" v2="1"/></b:beams></b:beamlattice>`,
];

/** Walls a metre long, from these x in millimetres, and a beam lattice for each name. */
export function withLostParts(walls, names) {
  const objects = [...walls.map(wall), ...names.map(lattice)].map(
    ([name, mesh], i) => `<object id="${i + 1}" name="${name}"><mesh>${mesh}</mesh></object>`,
  );
  const model = `<model unit="millimeter" xmlns="${NAMESPACE}/core/2015/02" xmlns:b="${NAMESPACE}/beamlattice/2017/02">
<resources>${objects.join('')}</resources>
<build>${objects.map((_, i) => `<item objectid="${i + 1}"/>`).join('')}</build></model>`;
  return zipSync({ '3D/3dmodel.model': strToU8(model) });
}
