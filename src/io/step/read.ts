import { IDENTITY } from '../../math/affine.js';
import { describe } from '../../math/errors.js';
import { placeProducts, type Product } from '../cad/product-tree.js';
import type { ReadContext, Scene } from '../context.js';
import { StepFile } from './file.js';
import { Peer } from './peer.js';
import type { Definition } from './products.js';
import { fileNameOf, SideFiles } from './side-files.js';

/**
 * Reads each occurrence of a product in a STEP file, in millimetres whatever its own units. The
 * assembly is read here, and the peer sees one shape at a time, so no mesh depends on another part.
 */
export async function readStep(bytes: Uint8Array, context: ReadContext): Promise<Scene> {
  const peer = new Peer(context, 'STEP');
  const file = new StepFile(fileNameOf(context.name), bytes, peer, context);
  const sideFiles = new SideFiles(file, bytes.length, peer, context);
  const { components } = await new Linker(sideFiles, context).link(file);
  const parts = await placeProducts(components, context);
  for (const each of sideFiles.files) each.omitStrayBodies();
  if (parts.length === 0) {
    const advice = context.omitted[0]?.reason ?? 'Export it again, with solids or surfaces.';
    throw context.error(`the file has no shape that can be read. ${advice}`, 'DATA section');
  }
  return { parts, metersPerUnit: 0.001, up: 'z' };
}

type Uses = Definition['components'];

const atOrigin = (products: Definition[]): Uses =>
  products.map((product) => ({ product, transform: IDENTITY }));

/** Joins the products of a file and of its side files into one assembly, as if it were one file. */
class Linker {
  private readonly products = new Map<Definition, Product>();
  /** Products whose components are yet to be found. */
  private readonly pending: { product: Product; uses: Uses; file: StepFile }[] = [];

  constructor(
    private readonly sideFiles: SideFiles,
    private readonly context: ReadContext,
  ) {}

  /** A product that holds the file's roots. */
  async link(model: StepFile): Promise<Product> {
    const world = this.assemblyOf('', atOrigin(model.roots), model);
    for (const { product: whole, uses, file } of this.pending) {
      for (const { product: definition, transform } of uses) {
        const product = await this.productOf(definition, file);
        whole.components.push({ name: definition.name || product.name, product, transform });
      }
    }
    return world;
  }

  private assemblyOf(name: string, uses: Uses, file: StepFile): Product {
    const product: Product = { name, components: [], readShape: () => null };
    this.pending.push({ product, uses, file });
    return product;
  }

  /** `trail` holds the definitions that have led here by standing for another file's. */
  private async productOf(
    definition: Definition,
    file: StepFile,
    trail = new Set<Definition>(),
  ): Promise<Product> {
    const { name, components } = definition;
    let product = this.products.get(definition);
    if (product) return product;
    const names = file.externalFilesOf(definition);
    const other = names && (await this.sideFiles.find(names, file));
    if (other instanceof StepFile) {
      if (trail.has(definition)) {
        const problem = `${describe(other.path)} is in a cycle of files that refer to each other.`;
        throw this.context.error(`${problem} Repair the model.`);
      }
      const meant = other.productsFor(name);
      product =
        meant.length === 1
          ? await this.productOf(meant[0], other, trail.add(definition))
          : this.assemblyOf(name, atOrigin(meant), other);
      if (meant.length === 0)
        this.context.omit(name, `Its file, ${describe(other.path)}, has no product.`);
    } else {
      if (other) this.context.omit(name, other);
      product = this.assemblyOf(name, components, file);
      product.readShape = () => file.readShape(definition);
    }
    this.products.set(definition, product);
    return product;
  }
}
