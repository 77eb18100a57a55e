import { describe } from '../../math/errors.js';
import { addToGroup } from '../../math/grouping.js';
import type { ReadContext, Scene } from '../context.js';
import { joinMeshes } from '../join.js';
import type { ModelMesh, ModelPart } from '../types.js';
import { ExchangeFile } from './exchange-file.js';
import { MeshLibrary } from './mesh-library.js';
import { guarded, startPeer } from './peers.js';
import { occurrencesIn, type Product, readProducts } from './step-products.js';

// What occt-import-js returns: a mesh for each solid or shell, in world space.
interface Body {
  name: string;
  attributes: { position: { array: number[] } };
  index: { array: number[] };
  brep_faces: { first: number; last: number }[];
}
interface OcctNode {
  name: string;
  meshes: number[];
  children: OcctNode[];
}
interface Occt {
  ReadStepFile(
    bytes: Uint8Array,
    options: object,
  ): { success: boolean; root: OcctNode; meshes: Body[] };
}
type CreateOcct = (options: object) => Promise<Occt>;

interface Occurrence {
  name: string;
  bodies: Body[];
}

/** Reads each occurrence of a product in a STEP file, in millimetres whatever its own units. */
export async function readStep(bytes: Uint8Array, context: ReadContext): Promise<Scene> {
  const file = new ExchangeFile(bytes, context);
  if (/^IFC/i.test(file.schema))
    throw context.error('this is an IFC file. Read it as one.', 'FILE_SCHEMA');
  const byName = new Map<string, Product[]>();
  for (const product of readProducts(file, context)) {
    addToGroup(byName, product.name, product);
  }
  const occt = await startPeer(
    'step',
    context,
    (module: CreateOcct | { default: CreateOcct }, locateFile) => {
      const create = 'default' in module ? module.default : module;
      const ignore = (): void => {};
      return create({ locateFile, print: ignore, printErr: ignore });
    },
  );
  const { success, root, meshes } = guarded('step', context, () =>
    occt.ReadStepFile(file.forPeer(), { linearUnit: 'millimeter' }),
  );

  const hasOtherFiles = file.ofType('DOCUMENT_FILE').length > 0;
  if (!success || meshes.length === 0) {
    const advice = hasOtherFiles
      ? 'It refers to other files; export the assembly as one file.'
      : 'Export it again, with solids or surfaces.';
    throw context.error(
      `occt-import-js found no shape that it can read. ${advice}`,
      'DATA section',
    );
  }
  if (hasOtherFiles)
    context.warn('The file refers to other files, and any parts in those are left out.');

  const library = new MeshLibrary(context);
  const parts: ModelPart[] = [];
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    for (const child of node.children.toReversed()) stack.push(child);
    const all = node.meshes.map((index) => meshes[index]);
    for (const { name, bodies } of splitNode(node.name, all, byName.get(node.name) ?? [])) {
      if (bodies.some((body) => body.brep_faces.some(({ first, last }) => last < first))) {
        context.warn(`Some faces of ${describe(name)} could not be tessellated, and are left out.`);
      }
      const mesh = joinMeshes(bodies.map(meshOf));
      if (mesh.indices.length > 0)
        parts.push(library.add(name, mesh, name, `product ${describe(name)}`));
    }
  }
  return { parts, metersPerUnit: 0.001, up: 'z' };
}

const meshOf = ({ attributes, index }: Body): ModelMesh => ({
  positions: new Float64Array(attributes.position.array),
  indices: new Uint32Array(index.array),
});

/**
 * The peer flattens a sub-assembly into one list of bodies, often named just "SOLID". The file's own
 * tree says whose they are. Where the two do not agree, each body is a part.
 */
function splitNode(name: string, bodies: Body[], namesakes: Product[]): Occurrence[] {
  if (bodies.length === 0) return [];
  if (namesakes.length > 0 && namesakes.every(({ components }) => components.length === 0)) {
    return [{ name, bodies }];
  }
  for (const product of namesakes) {
    const occurrences = shareOut(bodies, occurrencesIn(product));
    if (occurrences) return occurrences;
  }
  const isGeneric = (body: Body): boolean => /^(SOLID|SHELL|COMPOUND|)$/.test(body.name);
  return bodies.map((body) => ({ name: isGeneric(body) ? name : body.name, bodies: [body] }));
}

/** The peer lists the solids depth first, and then the shells. */
function shareOut(bodies: Body[], products: Product[]): Occurrence[] | null {
  let taken = 0;
  const take = (count: number): Body[] => bodies.slice(taken, (taken += count));
  const solids = products.map((product) => take(product.solids));
  const occurrences = products.map(({ name, shells }, i) => ({
    name,
    bodies: [...solids[i], ...take(shells)],
  }));
  if (taken !== bodies.length) return null;

  const sizes = new Map<Product, string>();
  const agrees = products.every((product, i) => {
    const size = occurrences[i].bodies.map((body) => body.index.array.length).join();
    if (!sizes.has(product)) sizes.set(product, size);
    return sizes.get(product) === size;
  });
  return agrees ? occurrences : null;
}
