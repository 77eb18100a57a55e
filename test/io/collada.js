// Writes small COLLADA files.

export const VERTEX = '<input semantic="VERTEX" source="#v" offset="0"/>';
const XYZ = '<param name="X"/><param name="Y"/><param name="Z"/>';

/** Every geometry has the same inner ids, as some exporters give them. */
export function geometry(id, vertices, primitives, { layout = 'stride="3"', params = XYZ } = {}) {
  const numbers = vertices.flat();
  return `<geometry id="${id}"><mesh>
    <source id="s"><float_array id="a" count="${numbers.length}">${numbers.join(' ')}</float_array>
    <technique_common><accessor source="#a" ${layout}>${params}</accessor></technique_common></source>
    <vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
    ${primitives}</mesh></geometry>`;
}

export const polylist = (faces) => `<polylist count="${faces.length}">${VERTEX}
  <vcount>${faces.map(({ length }) => length).join(' ')}</vcount>
  <p>${faces.flat().join(' ')}</p></polylist>`;

export const collada = ({
  asset = '',
  geometries,
  controllers = '',
  nodes = '',
  scene = '<node name="part"><instance_geometry url="#g"/></node>',
}) => `<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset>${asset}</asset>
<library_visual_scenes><visual_scene id="scene">${scene}</visual_scene></library_visual_scenes>
<library_nodes>${nodes}</library_nodes>
<library_controllers>${controllers}</library_controllers>
<library_geometries>${geometries}</library_geometries>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>`;
