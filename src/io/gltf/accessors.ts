import { viewOf } from '../encoding.js';
import type { Buffers } from './buffers.js';
import { type Json, oncePerPlace } from './json.js';

export type Values = Float32Array | Float64Array | Uint32Array;

interface Component {
  bytes: number;
  /** What stands for 1 when normalised. */
  largest: number;
  read(view: DataView, at: number): number;
}

const FLOAT = 5126;
const UNSIGNED_INT = 5125;
const INDEX_TYPES: unknown[] = [5121, 5123, UNSIGNED_INT];
const COMPONENTS = new Map<unknown, Component>([
  [5120, { bytes: 1, largest: 0x7f, read: (view, at) => view.getInt8(at) }],
  [5121, { bytes: 1, largest: 0xff, read: (view, at) => view.getUint8(at) }],
  [5122, { bytes: 2, largest: 0x7fff, read: (view, at) => view.getInt16(at, true) }],
  [5123, { bytes: 2, largest: 0xffff, read: (view, at) => view.getUint16(at, true) }],
  [UNSIGNED_INT, { bytes: 4, largest: 0xffffffff, read: (view, at) => view.getUint32(at, true) }],
  [FLOAT, { bytes: 4, largest: 1, read: (view, at) => view.getFloat32(at, true) }],
]);

export const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };
export type ElementType = keyof typeof WIDTHS;

/** Turns accessors into packed numbers, having checked that the file holds them. */
export class Accessors {
  /** Of an accessor from `find`. The array is shared: do not change it. */
  readonly values = oncePerPlace((accessor) => this.decode(accessor));

  constructor(readonly buffers: Buffers) {}

  /** The accessor that `reference` is the index of. A SCALAR is taken to hold indices. */
  find(reference: Json, type: ElementType): Json {
    const accessor = reference.follow(this.buffers.root.get('accessors'));
    if (accessor.get('type').value !== type) {
      throw accessor.get('type').unexpected(`"${type}" for ${reference.pointer}`);
    }
    if (type === 'SCALAR') checkIndexType(accessor);
    return accessor;
  }

  read(reference: Json, type: ElementType): Promise<Values> {
    return this.values(this.find(reference, type));
  }

  private async decode(accessor: Json): Promise<Values> {
    const width = WIDTHS[accessor.get('type').value as ElementType];
    const count = accessor.get('count').count();
    let values: Values;
    if (accessor.get('bufferView').exists) {
      values = await this.unpack(accessor, accessor, count, width);
    } else values = this.allocate(accessor, count * width, width);

    const sparse = accessor.get('sparse');
    if (sparse.exists) {
      checkIndexType(sparse.get('indices'));
      const changes = sparse.get('count').count();
      const indices = await this.unpack(sparse.get('indices'), sparse.get('indices'), changes, 1);
      const changed = await this.unpack(sparse.get('values'), accessor, changes, width);
      indices.forEach((index, i) => {
        if (index >= count)
          throw sparse.error(`index ${index} is past the accessor's ${count} elements.`);
        for (let k = 0; k < width; k++) values[width * index + k] = changed[width * i + k];
      });
    }
    return width > 1 ? normalise(values, accessor) : values;
  }

  private allocate(format: Json, length: number, width: number): Values {
    const type = format.get('componentType').value;
    const needsDoubles = type === UNSIGNED_INT || (type !== FLOAT && isNormalised(format));
    const Storage = width === 1 ? Uint32Array : needsDoubles ? Float64Array : Float32Array;
    this.buffers.spend(length * Storage.BYTES_PER_ELEMENT, format);
    return new Storage(length);
  }

  /** `source` says where the numbers are, and `format` of what type. */
  private async unpack(source: Json, format: Json, count: number, width: number): Promise<Values> {
    const { bytes, read } = componentOf(format);
    const bufferView = source.get('bufferView').follow(this.buffers.root.get('bufferViews'));
    const size = width * bytes;
    const stride = bufferView.get('byteStride').count(0) || size;
    if (stride < size) throw bufferView.get('byteStride').unexpected(`at least ${size}`);
    const start = source.get('byteOffset').count(0);
    const end = count === 0 ? 0 : start + (count - 1) * stride + size;
    const data = await this.buffers.view(source.get('bufferView'));
    if (end > data.length) {
      throw source.error(
        `${count} elements need ${end} bytes, but ${bufferView.pointer} has ${data.length}.`,
      );
    }

    const values = this.allocate(format, count * width, width);
    const view = viewOf(data);
    for (let i = 0; i < count; i++) {
      for (let k = 0; k < width; k++)
        values[width * i + k] = read(view, start + i * stride + k * bytes);
    }
    return values;
  }
}

const isNormalised = (accessor: Json): boolean => accessor.get('normalized').value === true;

/** The distance between the values of an accessor of whole numbers, or else zero. */
export function integerStep(accessor: Json): number {
  const largest = COMPONENTS.get(accessor.get('componentType').value)?.largest ?? 1;
  if (largest === 1) return 0;
  return isNormalised(accessor) ? 1 / largest : 1;
}

/** Maps whole numbers to -1..1, if the accessor says so. */
export function normalise(values: Values, accessor: Json): Values {
  const { largest } = componentOf(accessor);
  if (!isNormalised(accessor) || largest === 1) return values;
  const doubles = values instanceof Float64Array ? values : new Float64Array(values);
  for (let i = 0; i < doubles.length; i++) doubles[i] = Math.max(doubles[i] / largest, -1);
  return doubles;
}

function componentOf(format: Json): Component {
  const type = format.get('componentType');
  const component = COMPONENTS.get(type.value);
  if (component) return component;
  throw type.unexpected(`one of ${[...COMPONENTS.keys()].join(', ')}`);
}

function checkIndexType(format: Json): void {
  const type = format.get('componentType');
  if (!INDEX_TYPES.includes(type.value)) {
    throw type.unexpected(`an unsigned integer type (${INDEX_TYPES.join(', ')}) for indices`);
  }
}
