// EXT_mesh_gpu_instancing, which draws one node's mesh many times.
import { IDENTITY } from '../../math/affine.js';
import type { Accessors, ElementType } from './accessors.js';
import type { Json } from './json.js';
import { fromParts } from './transforms.js';

const INSTANCE_ATTRIBUTES: [name: string, type: ElementType, fallback: number[]][] = [
  ['TRANSLATION', 'VEC3', [0, 0, 0]],
  ['ROTATION', 'VEC4', [0, 0, 0, 1]],
  ['SCALE', 'VEC3', [1, 1, 1]],
];

const instancingOf = (node: Json): Json =>
  node.extension('EXT_mesh_gpu_instancing').get('attributes');

/** How many times the node's mesh is drawn. */
export function countInstances(node: Json, accessors: Json): number {
  const attributes = instancingOf(node);
  const counts = Object.keys(attributes.value ?? {}).map((name) => {
    // A custom attribute's name is the file's own text, and stays out of messages.
    if (!/^\w+$/.test(name)) throw attributes.error("an attribute's name is not valid.");
    return attributes.get(name).follow(accessors).get('count').count();
  });
  if (new Set(counts).size > 1) throw attributes.error('the attributes differ in their counts.');
  return counts[0] ?? 1;
}

/** The pose of each instance, relative to its node. */
export async function readInstances(node: Json, accessors: Accessors): Promise<Float64Array[]> {
  const attributes = instancingOf(node);
  if (!attributes.exists) return [IDENTITY];
  const columns: ((instance: number) => ArrayLike<number>)[] = [];
  for (const [name, type, fallback] of INSTANCE_ATTRIBUTES) {
    const values =
      attributes.get(name).exists && (await accessors.read(attributes.get(name), type));
    const width = fallback.length;
    columns.push((i) => (values ? values.subarray(width * i, width * (i + 1)) : fallback));
  }
  const [position, rotation, scale] = columns;
  const length = countInstances(node, accessors.buffers.root.get('accessors'));
  return Array.from({ length }, (_, i) =>
    fromParts(position(i), rotation(i), scale(i), attributes.get('ROTATION')),
  );
}
