// An assembly of products, as STEP and IGES have them.
import { compose, IDENTITY } from '../../math/affine.js';
import { describe } from '../../math/errors.js';
import type { ReadContext } from '../context.js';
import { PathNode } from '../paths.js';
import { placePart } from '../placement.js';
import { combine, type Piece } from '../step/tessellate.js';
import type { ModelMesh, ModelPart } from '../types.js';
import { countOccurrences } from './nesting.js';

/** A product's own bodies, in its own frame, and not those of its components. */
export type Shape = Pick<ModelPart, 'mesh' | 'bodies'>;

export interface Product {
  name: string;
  components: Component[];
  /** Called once at most. Null if it has no bodies of its own. */
  readShape: () => Shape | null | Promise<Shape | null>;
}

export interface Component {
  name: string;
  product: Product;
  /** Three columns and a translation, in millimetres. Null if the file does not say where it is. */
  transform: Float64Array | null;
}

export const placeOf = ({ name }: { name: string }): string => `product ${describe(name)}`;

/** `pieces` and `bodies` are two ways to divide the same faces. */
export function shapeOf(pieces: Piece[], bodies: Piece[]): Shape | null {
  if (pieces.length === 0) return null;
  const meshOf = (some: Piece[]): ModelMesh =>
    some.length === 1 && some[0].transform.every((value, i) => value === IDENTITY[i])
      ? some[0].mesh
      : combine(some);
  const mesh = meshOf(pieces);
  return bodies.length > 1 ? { mesh, bodies: bodies.map((body) => meshOf([body])) } : { mesh };
}

/** A part for each occurrence of a product, depth first. Refuses a cycle, or too many. */
export async function placeProducts(
  roots: Component[],
  context: ReadContext,
): Promise<ModelPart[]> {
  checkSize(roots, context);
  const shapes = new Map<Product, Shape | null>();
  const parts: ModelPart[] = [];
  const tree = new PathNode();
  const stack: { component: Component; parent: PathNode; outer: Float64Array | null }[] = roots
    .map((component) => ({ component, parent: tree, outer: IDENTITY }))
    .reverse();
  let triangles = 0;
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { name, product, transform: own } = next.component;
    const transform = next.outer && own && compose(next.outer, own);
    const node = next.parent.add(name, own ?? IDENTITY);
    for (const component of product.components.toReversed()) {
      stack.push({ component, parent: node, outer: transform });
    }

    if (!shapes.has(product)) shapes.set(product, await product.readShape());
    const shape = shapes.get(product);
    if (!shape) continue;
    if (!transform?.every(Number.isFinite)) {
      context.omit(name, 'The assembly does not say where this part is.');
      continue;
    }
    context.checkTriangles((triangles += shape.mesh.indices.length / 3), placeOf(product));
    const part = placePart(name, shape.mesh, transform, context, placeOf(product));
    const moved = (mesh: ModelMesh): Piece => ({ mesh, transform });
    const isPosed = part.mesh === shape.mesh;
    Object.assign(
      part,
      isPosed ? shape : shapeOf([moved(shape.mesh)], shape.bodies?.map(moved) ?? []),
    );
    node.hold(part, shape.mesh);
    parts.push(part);
  }
  tree.identify();
  return parts;
}

/** Parts are counted before any is made. */
function checkSize(roots: Component[], context: ReadContext): void {
  const world: Product = { name: '', components: roots, readShape: () => null };
  const uses = new Map<Product, Product[]>();
  const reached = new Set([world]);
  for (const whole of reached) {
    const products = whole.components.map(({ product }) => product);
    uses.set(whole, products);
    for (const product of products) reached.add(product);
  }
  let leaves = 0;
  for (const [product, count] of countOccurrences(uses, context, placeOf)) {
    if (product.components.length === 0) context.checkParts((leaves += count), placeOf(product));
  }
}
