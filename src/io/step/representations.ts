import { compose, IDENTITY, inverse } from '../../math/affine.js';
import { addToGroup } from '../../math/grouping.js';
import { dot, times } from '../../math/vec3.js';
import type { Entity, ExchangeFile } from '../cad/exchange-file.js';
import { idOf, type Value } from '../cad/parameters.js';
import {
  attributesOf,
  frameOf,
  listOf,
  numberOf,
  readDirection,
  readFrame,
  readUnits,
  readVector,
  typesOf,
  type Units,
} from './entities.js';

/** Items in one frame and one set of units. */
export interface Representation {
  id: number;
  items: Set<number>;
  /** The entity that holds the units. */
  context: number | undefined;
  units: Units;
}

/** A representation within another. Transforms are three columns and a translation, in millimetres. */
export interface Placed {
  representation: Representation;
  transform: Float64Array;
}

/** The representations of a file, and how they lie in each other. */
export class Representations {
  private readonly read = new Map<number, Representation>();
  private readonly links = new Map<number, Placed[]>();

  /** `ofAssemblies` are the relationships that place a component, and so join no product's shapes. */
  constructor(
    private readonly file: ExchangeFile,
    ofAssemblies: Set<number | undefined>,
  ) {
    const relationships = ['SHAPE_REPRESENTATION_RELATIONSHIP', ''].flatMap((type) =>
      file.ofType(type),
    );
    for (const entity of relationships) {
      if (ofAssemblies.has(entity.id)) continue;
      if (!typesOf(file, entity).has('SHAPE_REPRESENTATION_RELATIONSHIP')) continue;
      for (const { outer, ...placed } of this.readingsOf(entity)) {
        addToGroup(this.links, outer.id, placed);
      }
    }
  }

  get(value: Value | undefined): Representation | undefined {
    const { file, read } = this;
    const known = read.get(idOf(value) ?? NaN);
    const entity = known ? undefined : file.follow(value);
    if (!entity) return known;
    const [, items, context] = attributesOf(file, entity, 'REPRESENTATION');
    const representation = {
      id: entity.id,
      items: new Set(listOf(items).flatMap((item) => idOf(item) ?? [])),
      context: idOf(context),
      units: readUnits(file, file.follow(context)),
    };
    read.set(entity.id, representation);
    return representation;
  }

  /** A product's shape often only places it, and links to others that have the bodies. */
  linkedTo(starts: Representation[], isForeign: (other: Representation) => boolean): Placed[] {
    const found = new Map(
      starts.map((representation) => [representation, { representation, transform: IDENTITY }]),
    );
    for (const from of found.values()) {
      for (const { representation, transform } of this.links.get(from.representation.id) ?? []) {
        if (found.has(representation) || isForeign(representation)) continue;
        found.set(representation, {
          representation,
          transform: compose(from.transform, transform),
        });
      }
    }
    return [...found.values()];
  }

  /** A relationship as the first in the second, and then the reverse, since writers differ. */
  readingsOf(relationship: Entity | undefined): (Placed & { outer: Representation })[] {
    const { file } = this;
    const [first, second] = attributesOf(file, relationship, 'REPRESENTATION_RELATIONSHIP')
      .slice(2, 4)
      .map((value) => this.get(value));
    if (!first || !second) return [];
    const operator = typesOf(file, relationship)
      .get('REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION')
      ?.at(-1);
    let transform = IDENTITY;
    const entity = file.follow(operator);
    if (entity?.type === 'ITEM_DEFINED_TRANSFORMATION') {
      let [, , from, to] = entity.parameters;
      const isIn = (item: Value, { items }: Representation): boolean =>
        items.has(idOf(item) ?? NaN);
      const isSwapped = isIn(from, second) && isIn(to, first);
      if (isSwapped && !(isIn(from, first) && isIn(to, second))) [from, to] = [to, from];
      transform = this.between(from, first, to, second);
    } else if (operator) transform = this.transformOf(operator, second);
    return [
      { representation: first, transform, outer: second },
      { representation: second, transform: inverse(transform), outer: first },
    ];
  }

  /** What a MAPPED_ITEM shows. */
  mapped(item: number, outer: Representation): Placed | undefined {
    const [, source, target] = this.file.entity(item)?.parameters ?? [];
    const [origin, shown] = this.file.follow(source)?.parameters ?? [];
    const representation = this.get(shown);
    if (!representation) return undefined;
    return { representation, transform: this.between(origin, representation, target, outer) };
  }

  private between(from: Value, a: Representation, to: Value, b: Representation): Float64Array {
    return compose(this.transformOf(to, b), inverse(this.transformOf(from, a)));
  }

  private transformOf(value: Value, { units }: Representation): Float64Array {
    const { file } = this;
    const entity = file.follow(value);
    let frame = readFrame(file, value);
    let scale = 1;
    if (entity?.type === 'CARTESIAN_TRANSFORMATION_OPERATOR_3D') {
      const [x, y, origin, factor, z] = entity.parameters.slice(-5);
      frame = frameOf(readVector(file, origin), readDirection(file, z), readDirection(file, x));
      if (dot(readDirection(file, y) ?? frame.y, frame.y) < 0) frame.y = times(frame.y, -1);
      scale = numberOf(factor ?? 1);
    }
    const axes = [frame.x, frame.y, frame.z].map((axis) => times(axis, scale));
    return Float64Array.from(
      [...axes, times(frame.origin, units.length)].flatMap(({ x, y, z }) => [x, y, z]),
    );
  }
}

/** Every transform here scales all directions alike. */
export const scaleOf = (m: Float64Array): number => Math.hypot(m[0], m[1], m[2]);
