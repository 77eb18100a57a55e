import { compose, IDENTITY } from '../../math/affine.js';
import { addToGroup } from '../../math/grouping.js';
import type { Entity, ExchangeFile } from '../cad/exchange-file.js';
import { countOccurrences } from '../cad/nesting.js';
import { idOf, textOf } from '../cad/parameters.js';
import type { ReadContext } from '../context.js';
import { BODY_TYPES } from './bodies.js';
import { attributesOf } from './entities.js';
import { type Placed, type Representation, Representations } from './representations.js';

const DEFINITIONS = ['PRODUCT_DEFINITION', 'PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS'];
const USAGE = 'NEXT_ASSEMBLY_USAGE_OCCURRENCE';

export interface Definition {
  /** Of its definition. */
  id: number;
  name: string;
  /** It only stands for a file or a drawing. */
  isDocument: boolean;
  /** What holds its own bodies, not those of its components. */
  shapes: (Placed & { isMapped: boolean })[];
  /** One for each use, in the file's order. */
  components: {
    product: Definition;
    /** Null if the file does not say where it is. */
    transform: Float64Array | null;
  }[];
}

/** The products of a file, in its order. Refuses a cycle. */
export function readDefinitions(file: ExchangeFile, context: ReadContext): Definition[] {
  const { products } = new Assembly(file, context);
  const uses = new Map(
    products.map(({ id, components }) => [id, components.map(({ product }) => product.id)]),
  );
  countOccurrences(uses, context);
  return products;
}

type Id = number | undefined;

/** Joins the products to their shapes and their components. */
class Assembly {
  readonly products: Definition[];
  private readonly byId = new Map<Id, Definition>();
  private readonly representations: Representations;
  /** By the product definition or the usage that they are the shape of. */
  private readonly shapes = new Map<Id, Representation[]>();
  private readonly aspects = new Map<Id, Representation[]>();
  private readonly owners = new Map<Representation, Definition[]>();
  private mappedItems = 0;

  constructor(
    private readonly file: ExchangeFile,
    private readonly context: ReadContext,
  ) {
    for (const { id, parameters } of DEFINITIONS.flatMap((type) => file.ofType(type))) {
      const [code, name] = file.follow(file.follow(parameters[2])?.parameters[2])?.parameters ?? [];
      const isDocument = /document definition/i.test(
        textOf(file.follow(parameters[3])?.parameters[0]),
      );
      this.byId.set(id, {
        id,
        name: textOf(name) || textOf(code),
        isDocument,
        shapes: [],
        components: [],
      });
    }
    this.products = [...this.byId.values()];

    const usages = new Map(file.ofType(USAGE).map((usage) => [usage.id, usage]));
    const placements = new Map<Id, Entity | undefined>();
    for (const { parameters } of file.ofType('CONTEXT_DEPENDENT_SHAPE_REPRESENTATION')) {
      const usage = file.follow(file.follow(parameters[1])?.parameters[2]);
      if (usage?.type === '') usages.set(usage.id, usage);
      placements.set(usage?.id, file.follow(parameters[0]));
    }
    this.representations = new Representations(
      file,
      new Set([...placements.values()].map((relationship) => relationship?.id)),
    );
    this.readShapes();

    const usagesIn = new Map<Definition, { id: number; product: Definition }[]>();
    for (const usage of usages.values()) {
      const [whole, product] = attributesOf(file, usage, 'PRODUCT_DEFINITION_RELATIONSHIP')
        .slice(3, 5)
        .map((value) => this.byId.get(idOf(value)));
      if (whole && product) addToGroup(usagesIn, whole, { id: usage.id, product });
    }
    const mapped = new Map(this.products.map((product) => [product, this.gather(product)]));
    for (const [whole, shown] of mapped) {
      for (const { id, product } of usagesIn.get(whole) ?? []) {
        const transform = placements.has(id)
          ? this.placementBy(placements.get(id), whole, product)
          : this.placementAmong(shown, id, product);
        whole.components.push({ product, transform });
      }
      // A mapped item shows another product whether or not a usage says so too.
      for (const { representation, transform } of shown.values()) {
        const [product] = this.owners.get(representation) ?? [];
        whole.components.push({ product, transform });
      }
    }
  }

  private readShapes(): void {
    const { file } = this;
    for (const { parameters } of file.ofType('SHAPE_DEFINITION_REPRESENTATION')) {
      let subject = file.follow(file.follow(parameters[0])?.parameters[2]);
      // Older files hang a product's further bodies on aspects of its shape.
      const isAspect = subject?.type === 'SHAPE_ASPECT';
      if (isAspect) subject = file.follow(file.follow(subject?.parameters[2])?.parameters[2]);
      const shape = this.representations.get(parameters[1]);
      if (!subject || !shape) continue;
      const product = this.byId.get(subject.id);
      if (!isAspect) {
        addToGroup(this.shapes, subject.id, shape);
        if (product) addToGroup(this.owners, shape, product);
      } else if ([...shape.items].some((item) => BODY_TYPES.includes(file.typeOf(item) ?? ''))) {
        addToGroup(this.aspects, subject.id, shape);
      }
    }
  }

  /** Fills in a product's shapes, and returns its mapped items that show other products. */
  private gather(product: Definition): Map<number, Placed> {
    const { representations, context } = this;
    const isForeign = (shape: Representation): boolean =>
      this.owners.get(shape)?.includes(product) === false;
    const shown = new Map<number, Placed>();
    const open = new Set<Representation>();
    const visit = (starts: Representation[], outer: Float64Array): void => {
      const isMapped = open.size > 0;
      const linked = representations.linkedTo(starts, (s) => isForeign(s) || open.has(s));
      for (const { representation } of linked) open.add(representation);
      for (const { representation, transform: inner } of linked) {
        const transform = compose(outer, inner);
        product.shapes.push({ representation, transform, isMapped });
        for (const item of representation.items) {
          if (this.file.typeOf(item) !== 'MAPPED_ITEM') continue;
          context.checkParts(++this.mappedItems, `#${item}`);
          const source = representations.mapped(item, representation);
          if (!source) {
            context.omit(product.name, `The shape that #${item} places is not in the file.`);
            continue;
          }
          if (open.has(source.representation))
            throw context.error('this shape is in a cycle. Repair the model.', `#${item}`);
          const placed = { ...source, transform: compose(transform, source.transform) };
          // A map that is shown twice has the same items twice.
          const key = shown.has(item) ? -this.mappedItems : item;
          if (isForeign(source.representation)) shown.set(key, placed);
          else visit([source.representation], placed.transform);
        }
      }
      for (const { representation } of linked) open.delete(representation);
    };
    visit(this.shapes.get(product.id) ?? [], IDENTITY);
    // An aspect often lists again some faces of the main shape, so it comes after it.
    const known = new Set(product.shapes.map(({ representation }) => representation));
    for (const representation of new Set(this.aspects.get(product.id))) {
      if (known.has(representation)) continue;
      product.shapes.push({ representation, transform: IDENTITY, isMapped: false });
    }
    return shown;
  }

  private placementBy(
    relationship: Entity | undefined,
    whole: Definition,
    part: Definition,
  ): Float64Array | null {
    const [forward, reverse] = this.representations.readingsOf(relationship);
    if (!forward) return null;
    const has = ({ shapes }: Definition, shape: Representation): boolean =>
      shapes.some(({ representation }) => representation === shape);
    const isReversed =
      has(part, reverse.representation) &&
      has(whole, reverse.outer) &&
      !has(part, forward.representation);
    return (isReversed ? reverse : forward).transform;
  }

  /** Takes from `shown` the mapped item that places this use of a product. */
  private placementAmong(
    shown: Map<number, Placed>,
    usage: number,
    part: Definition,
  ): Float64Array | null {
    for (const shape of this.shapes.get(usage) ?? []) {
      for (const item of shape.items) {
        const isMapped = this.file.typeOf(item) === 'MAPPED_ITEM';
        const placed = shown.get(item) ?? (isMapped && this.representations.mapped(item, shape));
        shown.delete(item);
        if (placed) return placed.transform;
      }
    }
    for (const [item, { representation, transform }] of shown) {
      if (!this.owners.get(representation)?.includes(part)) continue;
      shown.delete(item);
      return transform;
    }
    return null;
  }
}
