import { compose, IDENTITY } from '../../math/affine.js';
import { countOccurrences } from '../cad/nesting.js';
import { type Component, placeProducts, type Product, shapeOf } from '../cad/product-tree.js';
import type { ReadContext, Scene } from '../context.js';
import { placementOf, readMatrix } from './curves.js';
import { isFace } from './faces.js';
import { type Entity, IgesFile } from './file.js';
import { GROUP_FORMS, TYPE } from './layouts.js';
import { type Member, type Solid, SolidReader } from './solids.js';
import { readUnits, type Units } from './units.js';

/** The use flags of annotation, of curves in a surface's parameters, and of construction geometry. */
const NOT_SHAPE = [1, 5, 6];
const BREPS: number[] = [TYPE.solid, TYPE.shell];
const INSTANCES: number[] = [TYPE.subfigureInstance, TYPE.solidInstance, TYPE.solidAssembly];

/** What has a shape that is not read, by the range of its types. */
const UNREAD: [number, number, string][] = [
  [150, 182, 'is a solid that is not given by faces. Export it as a B-rep or as surfaces.'],
  [412, 414, 'is an array of copies. Export the model flat, or as STEP.'],
  [416, 416, 'is in another file. Export the assembly as one file.'],
];

/** Reads each solid, sheet and instance of a subfigure, in millimetres whatever the file's units. */
export async function readIges(bytes: Uint8Array, context: ReadContext): Promise<Scene> {
  const file = new IgesFile(bytes, context);
  checkNesting(file, context);
  const parts = await placeProducts(await new Assembly(file, context).readRoots(), context);
  if (parts.length === 0) {
    const advice = context.omitted[0]?.reason ?? 'Export it again, with solids or surfaces.';
    throw context.error(`the file has no shape that can be read. ${advice}`);
  }
  return { parts, metersPerUnit: 0.001, up: 'z' };
}

/** Refuses a cycle, and curves within curves that would multiply past all bounds. */
function checkNesting(file: IgesFile, context: ReadContext): void {
  const all = [...file.entities.values()];
  const placeOf = (id: number): string => `entity ${id}`;
  const count = (entities: Entity[]): Map<number, number> =>
    countOccurrences(new Map(entities.map((e) => [e.id, file.usedBy(e)])), context, placeOf);
  count(all);
  for (const [id, uses] of count(all.filter(({ type }) => type === TYPE.compositeCurve))) {
    context.checkParts(uses, placeOf(id));
  }
}

const isGroup = ({ type, form }: Entity): boolean =>
  type === TYPE.associativity && GROUP_FORMS.includes(form);

/** Finds the products of a file. A subfigure is one, and so is each solid outside any. */
class Assembly {
  private readonly units: Units;
  private readonly solids: SolidReader;
  /** What is a piece of another entity's shape, such as the surface of a face. */
  private readonly pieces = new Set<Entity>();
  private readonly groups = new Map<Entity, Entity>();
  private readonly products = new Map<Entity, Product>();

  constructor(
    private readonly file: IgesFile,
    private readonly context: ReadContext,
  ) {
    this.units = readUnits(file, context);
    this.solids = new SolidReader(file, this.units, context);
    for (const entity of file.entities.values()) {
      for (const member of file.members(entity)) {
        if (isGroup(entity)) this.groups.set(member, this.groups.get(member) ?? entity);
        else if (entity.type !== TYPE.subfigure) this.pieces.add(member);
      }
    }
  }

  async readRoots(): Promise<Component[]> {
    const all = [...this.file.entities.values()];
    const subfigures = all.filter(({ type }) => type === TYPE.subfigure);
    const defined = new Set(subfigures.flatMap((subfigure) => this.contentsOf(subfigure)));
    const free = this.ungrouped(all.filter(({ isDependent }) => !isDependent)).filter(
      (entity) => !defined.has(entity),
    );
    const roots: Component[] = [];
    for (const { name, mesh } of await this.readSolids(free, '')) {
      const product = { name, components: [], readShape: () => ({ mesh }) };
      roots.push({ name, product, transform: IDENTITY });
    }
    const placed = roots.concat(this.instancesAmong(free));
    // The map grows as it is walked, so no depth of nesting can exhaust the stack.
    for (const [entity, product] of this.products) {
      product.components = this.instancesAmong(this.contentsOf(entity));
    }
    const toFullSize = IDENTITY.map((value) => value / this.units.scale);
    return placed.map((root) => ({
      ...root,
      transform: root.transform && compose(toFullSize, root.transform),
    }));
  }

  private contentsOf(definition: Entity): Entity[] {
    const isSubfigure = definition.type === TYPE.subfigure;
    return isSubfigure ? this.ungrouped(this.file.members(definition)) : [definition];
  }

  /** These and the members of the groups among them, as far as each is a shape of its own. */
  private ungrouped(entities: Entity[]): Entity[] {
    const reached = new Set(entities);
    for (const entity of reached) {
      if (isGroup(entity)) for (const member of this.file.members(entity)) reached.add(member);
    }
    return [...reached]
      .filter((entity) => !this.pieces.has(entity) && !NOT_SHAPE.includes(entity.use))
      .sort((a, b) => a.id - b.id);
  }

  private instancesAmong(entities: Entity[]): Component[] {
    const { file } = this;
    return entities
      .filter(({ type }) => INSTANCES.includes(type))
      .flatMap((instance) => {
        const { type, parameters: p } = instance;
        const outer = placementOf(file, instance, IDENTITY);
        const place = (at: number, inner: Float64Array): Component[] => {
          const definition = file.follow(instance, at);
          if (!definition) return [];
          const product = this.productOf(definition);
          const name = product.name || file.nameOf(instance);
          return [{ name, product, transform: this.inMillimetres(compose(outer, inner)) }];
        };
        if (type === TYPE.solidInstance) return place(1, IDENTITY);
        if (type === TYPE.solidAssembly)
          return p.slice(2 + p[1]).flatMap((matrix, i) => place(2 + i, readMatrix(file, matrix)));
        return place(
          1,
          IDENTITY.map((value, i) => (i < 9 ? value * (p[5] || 1) : p[i - 7])),
        );
      });
  }

  private productOf(definition: Entity): Product {
    const name = definition.text || this.file.nameOf(definition);
    const product = this.products.get(definition) ?? {
      name,
      components: [],
      readShape: async () => {
        const solids = await this.readSolids(this.contentsOf(definition), name);
        const pieces = solids.map(({ mesh }) => ({ mesh, transform: IDENTITY }));
        return shapeOf(pieces, pieces);
      },
    };
    this.products.set(definition, product);
    return product;
  }

  /** In the file's order. What is lost is recorded under `owner`, if that is a name. */
  private async readSolids(entities: Entity[], owner: string): Promise<Solid[]> {
    const { context } = this;
    const members: Member[] = entities.map((entity) => ({
      entity,
      group: this.groups.get(entity),
    }));
    const solids = await this.solids.readLoose(members.filter(({ entity }) => isFace(entity)));
    for (const member of members) {
      const { id, type, label } = member.entity;
      if (BREPS.includes(type)) solids.push(await this.solids.readBrep(member));
      const reason = UNREAD.find(([first, last]) => type >= first && type <= last)?.[2];
      if (reason) context.omit(owner || label, `The entity ${id} ${reason}`);
    }
    for (const { name, faces, lostFaces } of solids) {
      if (lostFaces === 0) continue;
      context.omit(owner || name, `${lostFaces} of its ${faces} faces could not be tessellated.`);
    }
    return solids.filter(({ mesh }) => mesh.indices.length > 0).sort((a, b) => a.id - b.id);
  }

  private inMillimetres(transform: Float64Array): Float64Array {
    return transform.map((value, i) => (i < 9 ? value : value * this.units.unit));
  }
}
