import type { Attribute, DecoderModule, Mesh } from 'draco3dgltf';
import { decodeBase64 } from '../../math/base64.js';
import { SolidhitError } from '../../math/errors.js';
import type { Values } from './accessors.js';
import type { Buffers } from './buffers.js';
import type { Json } from './json.js';

/** The attributes that place a vertex. */
const WANTED = /^(POSITION|JOINTS_\d+|WEIGHTS_\d+)$/;

export interface DracoMesh {
  indices: Uint32Array;
  attributes: Map<string, Values>;
  /** The spacing of the grid that the positions were rounded to, or zero. */
  step: number;
}

// The decoder has these, but its type declarations do not.
interface Grid {
  InitFromAttribute(attribute: Attribute): boolean;
  quantization_bits(): number;
  min_value(axis: number): number;
  range(): number;
}
type WithGrids = DecoderModule & { AttributeQuantizationTransform: new () => Grid };
interface SkippingDecoder {
  SkipAttributeTransform(type: unknown): void;
}

/** Each file has a decoder of its own, so that its memory, and any damage, goes with the file. */
export class Draco {
  private module?: Promise<DecoderModule>;

  constructor(private readonly buffers: Buffers) {}

  async decode(extension: Json): Promise<DracoMesh> {
    const source = await this.buffers.view(extension.get('bufferView'));
    const draco = await (this.module ??= startDecoder());
    try {
      return this.decodeWith(draco, source, extension);
    } catch (error) {
      throw error instanceof SolidhitError ? error : extension.error('the Draco data is damaged.');
    }
  }

  private decodeWith(draco: DecoderModule, source: Uint8Array, extension: Json): DracoMesh {
    const decoder = new draco.Decoder();
    const buffer = new draco.DecoderBuffer();
    const mesh: Mesh = new draco.Mesh();
    buffer.Init(new Int8Array(source.buffer, source.byteOffset, source.length), source.length);
    // The grid can be asked for only if the decoder leaves the positions on it.
    (decoder as unknown as SkippingDecoder).SkipAttributeTransform(draco.POSITION);
    if (!decoder.DecodeBufferToMesh(buffer, mesh).ok()) throw new Error('Not decoded');

    /** The 32-bit words that `write` puts in the decoder's memory. */
    const copyOut = (
      words: number,
      write: (bytes: number, at: number) => unknown,
    ): ArrayBufferLike => {
      const bytes = 4 * words;
      this.buffers.spend(bytes, extension);
      const at = draco._malloc(bytes);
      if (at === 0 || !write(bytes, at)) throw new Error('Not copied');
      const copy = draco.HEAPU8.slice(at, at + bytes).buffer;
      draco._free(at);
      return copy;
    };

    const indices = new Uint32Array(
      copyOut(3 * mesh.num_faces(), (bytes, at) =>
        decoder.GetTrianglesUInt32Array(mesh, bytes, at),
      ),
    );
    const attributes = new Map<string, Values>();
    let step = 0;
    const ids = extension.get('attributes');
    for (const name of Object.keys(ids.value ?? {}).filter((key) => WANTED.test(key))) {
      const width = name === 'POSITION' ? 3 : 4;
      const attribute = decoder.GetAttributeByUniqueId(mesh, ids.get(name).count());
      if (
        (attribute as unknown as { ptr: number }).ptr === 0 ||
        attribute.num_components() !== width
      ) {
        throw ids.get(name).error(`the Draco data has no such attribute of ${width} numbers.`);
      }
      const values = copyOut(width * mesh.num_points(), (bytes, at) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco.DT_FLOAT32, bytes, at),
      );
      const numbers = new Float32Array(values);
      if (name === 'POSITION') step = dequantize(numbers, attribute, draco as WithGrids);
      attributes.set(name, numbers);
    }
    for (const object of [mesh, buffer, decoder]) draco.destroy(object);
    return { indices, attributes, step };
  }
}

/** Turns grid numbers into positions, in float32 as the decoder would. Returns the grid's step. */
function dequantize(values: Float32Array, attribute: Attribute, draco: WithGrids): number {
  const grid = new draco.AttributeQuantizationTransform();
  let step = 0;
  if (grid.InitFromAttribute(attribute)) {
    step = Math.fround(grid.range() / Math.fround(2 ** grid.quantization_bits() - 1));
    const least = [0, 1, 2].map((axis) => grid.min_value(axis));
    for (let i = 0; i < values.length; i++)
      values[i] = Math.fround(values[i] * step) + least[i % 3];
  }
  draco.destroy(grid);
  return Math.abs(step);
}

async function startDecoder(): Promise<DecoderModule> {
  const { createDecoder, WASM_BASE64 } = await import('./generated/draco-decoder.js');
  const ignore = (): void => {};
  const options = { wasmBinary: decodeBase64(WASM_BASE64), print: ignore, printErr: ignore };
  return (await createDecoder(options)) as DecoderModule;
}
