import type { ModelMesh } from '../types.js';
import { type Accessors, type ElementType, normalise, type Values, WIDTHS } from './accessors.js';
import { Draco, type DracoMesh } from './draco.js';
import type { Json } from './json.js';
import { Quantization } from './quantization.js';

// The modes below these are points and lines.
const TRIANGLES = 4;
const STRIP = 5;
const FAN = 6;

/** The triangles of a primitive, and the vertices that they use. */
export interface Primitive extends ModelMesh {
  json: Json;
  precision: number;
  /** An attribute of the primitive or of one of its morph targets, for those vertices. */
  attribute(owner: Json, name: string, type: ElementType): Promise<Float32Array | Float64Array>;
}

export class Primitives {
  private readonly draco: Draco;
  private readonly quantization: Quantization;
  /** Scratch for each accessor of positions: a number for each vertex, zero between primitives. */
  private readonly marks = new WeakMap<Values, Uint32Array>();

  constructor(private readonly accessors: Accessors) {
    this.draco = new Draco(accessors.buffers);
    this.quantization = new Quantization(accessors);
  }

  /** What the JSON declares, known before any data is read. */
  countTriangles(json: Json): number {
    const mode = modeOf(json);
    const position = json.get('attributes').get('POSITION');
    if (mode < TRIANGLES || !position.exists) return 0;
    const indices = json.get('indices');
    const accessor = indices.exists
      ? this.accessors.find(indices, 'SCALAR')
      : this.accessors.find(position, 'VEC3');
    const corners = accessor.get('count').count();
    if (mode !== TRIANGLES) return Math.max(corners - 2, 0);
    if (corners % 3 === 0 || dracoOf(json).exists) return Math.ceil(corners / 3);
    throw accessor.get('count').unexpected(`a multiple of 3 for the triangles of ${json.pointer}`);
  }

  async read(json: Json): Promise<Primitive> {
    const { accessors } = this;
    const draco = dracoOf(json).exists ? await this.draco.decode(dracoOf(json)) : null;
    const attributes = json.get('attributes');
    const wholeAttribute = async (
      owner: Json,
      name: string,
      type: ElementType,
    ): Promise<Values> => {
      const accessor = accessors.find(owner.get(name), type);
      const decoded = owner.pointer === attributes.pointer && draco?.attributes.get(name);
      return decoded ? normalise(decoded, accessor) : accessors.values(accessor);
    };

    const position = accessors.find(attributes.get('POSITION'), 'VEC3');
    checkStored(position, draco?.attributes.has('POSITION'));
    const stored = await wholeAttribute(attributes, 'POSITION', 'VEC3');
    const vertexCount = stored.length / 3;
    const indices = await this.triangles(json, vertexCount, draco);
    const used = this.renumber(indices, stored, json);

    const select = (
      values: Values,
      width: number,
      reference: Json,
    ): Float32Array | Float64Array => {
      if (values.length !== width * vertexCount) {
        throw reference.error(
          `this has ${values.length / width} elements for ${vertexCount} vertices.`,
        );
      }
      accessors.buffers.spend(values.BYTES_PER_ELEMENT * width * used.length, reference);
      return gather(values, width, used, reference);
    };
    const positions = select(stored, 3, attributes.get('POSITION'));
    return {
      json,
      indices,
      positions,
      precision: await this.quantization.precisionOf(position, positions, draco?.step),
      attribute: async (owner, name, type) =>
        select(await wholeAttribute(owner, name, type), WIDTHS[type], owner.get(name)),
    };
  }

  /** A new array, with three indices for each triangle. */
  private async triangles(
    json: Json,
    vertexCount: number,
    draco: DracoMesh | null,
  ): Promise<Uint32Array> {
    if (draco) return draco.indices;
    const reference = json.get('indices');
    if (reference.exists) checkStored(this.accessors.find(reference, 'SCALAR'));
    const corners = reference.exists
      ? ((await this.accessors.read(reference, 'SCALAR')) as Uint32Array)
      : new Uint32Array(vertexCount).map((_, i) => i);
    const mode = modeOf(json);
    if (mode === TRIANGLES) return corners.slice();

    const indices = new Uint32Array(3 * (corners.length - 2));
    for (let i = 0; i < corners.length - 2; i++) {
      // Every other triangle of a strip runs backwards.
      const turn = mode === STRIP ? i % 2 : 0;
      indices[3 * i] = corners[mode === FAN ? 0 : i];
      indices[3 * i + 1] = corners[i + 1 + turn];
      indices[3 * i + 2] = corners[i + 2 - turn];
    }
    return indices;
  }

  /**
   * Many primitives may share one large accessor, so each keeps only its own vertices, in time that
   * follows its own size. Returns their old numbers, in the file's order.
   */
  private renumber(indices: Uint32Array, positions: Values, json: Json): Uint32Array {
    const marks = this.marks.get(positions) ?? new Uint32Array(positions.length / 3);
    this.marks.set(positions, marks);
    const found = new Uint32Array(Math.min(indices.length, marks.length));
    let count = 0;
    for (const vertex of indices) {
      if (vertex >= marks.length) {
        throw json
          .get('indices')
          .error(`index ${vertex} is past the last vertex (${marks.length - 1}).`);
      }
      if (marks[vertex] === 0) found[count++] = vertex;
      marks[vertex] = 1;
    }
    const used = count === marks.length ? found.map((_, i) => i) : found.subarray(0, count).sort();
    for (let i = 0; i < count; i++) marks[used[i]] = i;
    for (let i = 0; i < indices.length; i++) indices[i] = marks[indices[i]];
    for (const vertex of used) marks[vertex] = 0;
    return used;
  }
}

const dracoOf = (primitive: Json): Json => primitive.extension('KHR_draco_mesh_compression');

function modeOf(primitive: Json): number {
  const mode = primitive.get('mode').count(TRIANGLES);
  if (mode > FAN) throw primitive.get('mode').unexpected(`a mode from 0 to ${FAN}`);
  return mode;
}

/** An accessor with no data is all zeros: as geometry, the sign of a compression that was missed. */
function checkStored(accessor: Json, isInDraco = false): void {
  if (isInDraco || accessor.get('bufferView').exists || accessor.get('sparse').exists) return;
  throw accessor.error('the accessor has no data: it is missing, or compressed in an unknown way.');
}

function gather(
  values: Values,
  width: number,
  used: Uint32Array,
  reference: Json,
): Float32Array | Float64Array {
  const Storage = values instanceof Float32Array ? Float32Array : Float64Array;
  const gathered = new Storage(width * used.length);
  for (let i = 0; i < used.length; i++) {
    for (let k = 0; k < width; k++) {
      const value = values[width * used[i] + k];
      if (!Number.isFinite(value))
        throw reference.error(`vertex ${used[i]} has the value ${value}.`);
      gathered[width * i + k] = value;
    }
  }
  return gathered;
}
