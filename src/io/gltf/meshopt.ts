import type { Json } from './json.js';

type StrideRule = (stride: number) => boolean;

const isIndexSize: StrideRule = (stride) => stride === 2 || stride === 4;
const isFourComponents: StrideRule = (stride) => stride === 4 || stride === 8;
const isVertexSize: StrideRule = (stride) => stride > 0 && stride <= 256 && stride % 4 === 0;

/** By mode and filter. The decoder trusts its caller to keep to these. */
const STRIDE_RULES = new Map<string, StrideRule>([
  ['ATTRIBUTES NONE', isVertexSize],
  ['ATTRIBUTES EXPONENTIAL', isVertexSize],
  ['ATTRIBUTES OCTAHEDRAL', isFourComponents],
  ['ATTRIBUTES COLOR', isFourComponents],
  ['ATTRIBUTES QUATERNION', (stride) => stride === 8],
  ['TRIANGLES NONE', isIndexSize],
  ['INDICES NONE', isIndexSize],
]);

/** At best, a byte stands for a block of 256 vertices in each of four channels. */
const BEST_RATIO = 1024;

export function meshoptOf(view: Json): Json | undefined {
  return ['KHR_meshopt_compression', 'EXT_meshopt_compression']
    .map((name) => view.extension(name))
    .find((extension) => extension.exists);
}

export async function decodeMeshopt(
  source: Uint8Array,
  meshopt: Json,
  spend: (bytes: number) => void,
  isFiltered: boolean,
): Promise<Uint8Array> {
  const count = meshopt.get('count').count();
  const stride = meshopt.get('byteStride').count();
  const mode = meshopt.get('mode').value;
  const filter = meshopt.get('filter').value ?? 'NONE';
  if (
    typeof mode !== 'string' ||
    typeof filter !== 'string' ||
    !STRIDE_RULES.get(`${mode} ${filter}`)?.(stride) ||
    (mode === 'TRIANGLES' && count % 3 !== 0)
  ) {
    throw meshopt.error('the mode, filter, byteStride and count do not go together.');
  }
  if (count * stride > BEST_RATIO * source.length) {
    throw meshopt.error(`${source.length} compressed bytes cannot hold ${count} elements.`);
  }
  spend(count * stride);

  const { MeshoptDecoder } = await import('../../libraries/meshopt.js');
  await MeshoptDecoder.ready;
  const target = new Uint8Array(count * stride);
  try {
    MeshoptDecoder.decodeGltfBuffer(
      target,
      count,
      stride,
      source,
      mode,
      isFiltered ? filter : 'NONE',
    );
  } catch {
    throw meshopt.error('the meshopt data is damaged.');
  }
  return target;
}
