import { withoutLooseVertices } from '../faces.js';
import { joinMeshes } from '../join.js';
import { NumberList } from '../number-list.js';
import type { ModelMesh } from '../types.js';
import type { Document } from './document.js';
import type { Element } from './element.js';
import { PrimitiveReader, type Surface, SURFACES } from './primitives.js';

/** Reads each `<geometry>` once, in the unit of the whole file. */
export class Geometries {
  private readonly meshes = new Map<Element, ModelMesh>();
  private readonly arrays = new Map<Element, Float64Array>();
  private readonly primitives: PrimitiveReader;
  /** Many meshes may copy one array, so the file's size does not bound this. */
  private positionBytes = 0;

  constructor(private readonly document: Document) {
    this.primitives = new PrimitiveReader(document.context);
  }

  meshOf(geometry: Element): ModelMesh {
    const mesh = this.meshes.get(geometry) ?? this.read(geometry);
    this.meshes.set(geometry, mesh);
    return mesh;
  }

  private read(geometry: Element): ModelMesh {
    const mesh = geometry.child('mesh') ?? geometry.child('convex_mesh');
    const primitives = mesh?.children.filter(({ tag }) => SURFACES.includes(tag)) ?? [];
    const indices = new NumberList(Uint32Array);
    let surface: Surface | undefined;
    for (const primitive of primitives) {
      const isEmpty = primitive.children.every(({ tag, text }) => tag !== 'ph' && !text.trim());
      if (!mesh || (isEmpty && primitive.count('count', 0) === 0)) continue;
      const input = primitive.input('VERTEX');
      if (!input) throw primitive.error('has no VERTEX input.');
      surface ??= { positions: this.positionsOf(mesh), indices };
      this.primitives.read(primitive, input, surface);
    }
    if (!surface) return joinMeshes([]);
    return withoutLooseVertices({ positions: surface.positions, indices: indices.finish() });
  }

  private positionsOf(mesh: Element): Float64Array {
    const { document } = this;
    const [vertices = mesh.require('vertices'), second] = mesh.all('vertices');
    if (second) throw mesh.error('has more than one <vertices>.');
    const input = vertices.input('POSITION');
    if (!input) throw vertices.error('has no POSITION input.');
    const source = document.source(input, 'source', mesh);
    const accessor = source.require('technique_common').require('accessor');
    const tag = source.child('int_array') ? 'int_array' : 'float_array';
    const values = this.valuesOf(document.source(accessor, tag, source));

    const offset = accessor.count('offset', 0);
    const stride = accessor.count('stride', 1);
    const columns = columnsOf(accessor);
    if (columns[2] >= stride) throw accessor.error(`has a stride of ${stride}, too few for x y z.`);
    // Some exporters count the numbers and not the vertices. Faces are held to those that exist.
    const present = Math.floor((values.length - offset - columns[2] - 1) / stride) + 1;
    const count = Math.max(0, Math.min(accessor.count('count', present), present));
    this.positionBytes += 3 * count * Float64Array.BYTES_PER_ELEMENT;
    document.context.checkBytes(this.positionBytes, accessor.place);

    const scale = source.metersPerUnit / document.root.metersPerUnit;
    const positions = new Float64Array(3 * count);
    for (let vertex = 0; vertex < count; vertex++) {
      for (let axis = 0; axis < 3; axis++) {
        positions[3 * vertex + axis] = scale * values[offset + stride * vertex + columns[axis]];
      }
    }
    return positions;
  }

  private valuesOf(array: Element): Float64Array {
    const values = this.arrays.get(array) ?? array.numbers();
    const declared = array.count('count', 0);
    if (values.length < declared) {
      throw array.error(`has a count of ${declared}, but ${values.length} numbers.`);
    }
    this.arrays.set(array, values);
    return values;
  }
}

/** Where x, y and z are within a stride. A `<param>` with no name is skipped. */
function columnsOf(accessor: Element): number[] {
  const named = accessor.all('param').flatMap(({ attributes }, i) => (attributes.name ? [i] : []));
  return named.length >= 3 ? named : [0, 1, 2];
}
