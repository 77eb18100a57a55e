import { addToGroup } from '../../math/grouping.js';
import type { Entity, ExchangeFile } from '../cad/exchange-file.js';
import { idOf, textOf } from '../cad/parameters.js';

/** Products with a shape but no substance. */
const IMMATERIAL =
  /^IFC(SPACE|SPATIALZONE|EXTERNALSPATIALELEMENT|OPENING\w+|VOIDINGFEATURE|\w+EDGEFEATURE|VIRTUALELEMENT|ANNOTATION|GRID|ALIGNMENT\w*|REFERENT|DISTRIBUTIONPORT|STRUCTURAL\w+|BUILDING|BUILDINGSTOREY|SITE)$/;

// The parameters of an IfcProduct.
export const GLOBAL_ID = 0;
export const NAME = 2;
export const PLACEMENT = 5;
export const REPRESENTATION = 6;

/**
 * The products that have a shape and substance, in order. They are known by their attributes, so
 * that one of a type from a later schema is not passed over.
 */
export function readElements(file: ExchangeFile): Entity[] {
  const mayBeProduct = (type: string): boolean => {
    const [first] = file.idsOfType(type);
    return (file.entity(first)?.parameters.length ?? 0) > REPRESENTATION;
  };
  const hasShape = ({ parameters }: Entity): boolean => {
    const shape = idOf(parameters[REPRESENTATION]);
    if (shape === undefined) return false;
    const type = file.typeOf(shape);
    if (type !== undefined) return /^IFCPRODUCT(DEFINITIONSHAPE|REPRESENTATION)$/.test(type);
    return file.follow(parameters[PLACEMENT])?.type.endsWith('PLACEMENT') ?? false;
  };
  return file
    .types()
    .filter((type) => !IMMATERIAL.test(type) && mayBeProduct(type))
    .flatMap((type) => file.ofType(type).filter(hasShape))
    .sort((a, b) => a.id - b.id);
}

/** An element's name, and its GlobalId too where the name alone would not find it. */
export function nameElements(elements: Entity[], spell: (type: string) => string): string[] {
  const uses = new Map<string, number>();
  for (const { parameters } of elements) {
    const name = textOf(parameters[NAME]);
    uses.set(name, (uses.get(name) ?? 0) + 1);
  }
  return elements.map(({ type, parameters }) => {
    const name = textOf(parameters[NAME]);
    if (name && uses.get(name) === 1) return name;
    return `${name || spell(type)} (${textOf(parameters[GLOBAL_ID])})`;
  });
}

/** A relating product, and one that is related to it. */
export type Pair = [relating: number, related: number];

/** The pairs that the relationships of one type make, given the places of those two attributes. */
export function pairsOf(
  file: ExchangeFile,
  type: string,
  relating: number,
  related: number,
): Pair[] {
  return file.ofType(type).flatMap(({ parameters }) => {
    const one = idOf(parameters[relating]);
    const others = [parameters[related]].flat().flatMap((value) => idOf(value) ?? []);
    return one === undefined ? [] : others.map((other): Pair => [one, other]);
  });
}

/** How products contain and cut each other. */
export class Relations {
  /** Products that the file refers to, but does not have. */
  readonly missing: number[];
  /** Wholes and their parts. */
  readonly aggregates: Pair[];
  /** Storeys, spaces and the like, and what is in them. */
  readonly contained: Pair[];
  /** Elements and their openings. */
  readonly voids: Pair[];
  private readonly openings = new Map<number, number[]>();
  private readonly wholes: Map<number, number>;
  private readonly decomposed: Set<number>;

  constructor(file: ExchangeFile) {
    const aggregates = (this.aggregates = pairsOf(file, 'IFCRELAGGREGATES', 4, 5));
    const contained = (this.contained = pairsOf(file, 'IFCRELCONTAINEDINSPATIALSTRUCTURE', 5, 4));
    this.voids = pairsOf(file, 'IFCRELVOIDSELEMENT', 4, 5);
    const members = new Set([...aggregates, ...contained].map(([, member]) => member));
    this.missing = [...members].filter((id) => file.typeOf(id) === undefined);
    this.wholes = new Map(aggregates.map(([whole, part]) => [part, whole]));
    this.decomposed = new Set(this.wholes.values());
    for (const [host, opening] of this.voids) addToGroup(this.openings, host, opening);
  }

  hasParts(element: number): boolean {
    return this.decomposed.has(element);
  }

  /** An opening in a whole, such as a wall of several layers, cuts each of its parts. */
  openingsOf(element: number): number[] {
    const hosts = new Set([element]);
    for (const host of hosts) hosts.add(this.wholes.get(host) ?? host);
    return [...new Set([...hosts].flatMap((host) => this.openings.get(host) ?? []))];
  }
}
