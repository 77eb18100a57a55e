import { addToGroup } from '../../math/grouping.js';
import type { ReadContext } from '../context.js';
import type { Entity, ExchangeFile } from './exchange-file.js';
import { countOccurrences } from './nesting.js';
import { textOf } from './parameters.js';

const SOLIDS = ['MANIFOLD_SOLID_BREP', 'BREP_WITH_VOIDS', 'FACETED_BREP'];
const DEFINITIONS = ['PRODUCT_DEFINITION', 'PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS'];

export interface Product {
  id: number;
  name: string;
  /** One for each occurrence, in the file's order. */
  components: Product[];
  /** Its own bodies, not those of its components. */
  solids: number;
  shells: number;
}

/** The assembly tree of a STEP file. Refuses a cycle, or more occurrences than the limit on parts. */
export function readProducts(file: ExchangeFile, context: ReadContext): Product[] {
  const products = new Map<number | undefined, Product>();
  for (const { id, parameters } of DEFINITIONS.flatMap((type) => file.ofType(type))) {
    const [code, name] = file.follow(file.follow(parameters[2])?.parameters[2])?.parameters ?? [];
    products.set(id, {
      id,
      name: textOf(name) || textOf(code),
      components: [],
      solids: 0,
      shells: 0,
    });
  }
  for (const { parameters } of file.ofType('NEXT_ASSEMBLY_USAGE_OCCURRENCE')) {
    const [whole, component] = [3, 4].map((i) => products.get(file.follow(parameters[i])?.id));
    if (whole && component) whole.components.push(component);
  }

  // A product's shape often only places it, and links to another that has the bodies.
  const links = new Map<number, Entity[]>();
  for (const { parameters } of file.ofType('SHAPE_REPRESENTATION_RELATIONSHIP')) {
    const [a, b] = file.followAll(parameters);
    if (!a || !b) continue;
    for (const [from, to] of [
      [a, b],
      [b, a],
    ]) {
      addToGroup(links, from.id, to);
    }
  }
  for (const { parameters } of file.ofType('SHAPE_DEFINITION_REPRESENTATION')) {
    const product = products.get(file.follow(file.follow(parameters[0])?.parameters[2])?.id);
    const shape = file.follow(parameters[1]);
    if (!product || !shape) continue;
    for (const { parameters } of [shape, ...(links.get(shape.id) ?? [])]) {
      for (const item of file.followAll(parameters[1])) {
        if (SOLIDS.includes(item.type)) product.solids++;
        if (item.type === 'SHELL_BASED_SURFACE_MODEL')
          product.shells += file.followAll(item.parameters[1]).length;
      }
    }
  }
  checkTree([...products.values()], context);
  return [...products.values()];
}

function checkTree(products: Product[], context: ReadContext): void {
  const uses = new Map(
    products.map(({ id, components }) => [id, components.map((part) => part.id)]),
  );
  let leaves = 0;
  for (const [id, count] of countOccurrences(uses, context)) {
    if (uses.get(id)?.length === 0) context.checkParts((leaves += count), `#${id}`);
  }
}

/** Every occurrence of a product with bodies at or below `top`, depth first. */
export function occurrencesIn(top: Product): Product[] {
  const found: Product[] = [];
  const stack = [top];
  for (let product = stack.pop(); product; product = stack.pop()) {
    if (product.solids + product.shells > 0) found.push(product);
    for (const component of product.components.toReversed()) stack.push(component);
  }
  return found;
}
