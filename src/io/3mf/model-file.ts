import { IDENTITY } from '../../math/affine.js';
import { describe } from '../../math/errors.js';
import { commaProblem, parseDecimal } from '../decimal.js';
import { missingVertex, withoutLooseVertices } from '../faces.js';
import { NumberList } from '../number-list.js';
import type { ModelMesh } from '../types.js';
import { unknownExtension } from './extensions.js';
import { Rows } from './rows.js';
import { attribute, extensionAttribute, type Tag, XmlReader } from './xml.js';

const METRES = new Map([
  ['micron', 1e-6],
  ['millimeter', 1e-3],
  ['centimeter', 1e-2],
  ['inch', 0.0254],
  ['foot', 0.3048],
  ['meter', 1],
]);

/** An element counts only inside its own parent, as extensions reuse the names. */
const PARENTS = new Map([
  ['resources', 'model'],
  ['object', 'resources'],
  ['mesh', 'object'],
  ['vertices', 'mesh'],
  ['vertex', 'vertices'],
  ['triangles', 'mesh'],
  ['triangle', 'triangles'],
  ['components', 'object'],
  ['component', 'components'],
  ['build', 'model'],
  ['item', 'build'],
]);

const AXES = ['x', 'y', 'z'];
const CORNERS = ['v1', 'v2', 'v3'];

const encoder = new TextEncoder();

/** A build item or a component. */
export interface Reference {
  id: number;
  /** The model file that holds the object, if it is another. */
  path: string | undefined;
  /** Three columns and a translation. */
  matrix: Float64Array;
  place: string;
}

export interface ModelObject {
  name: string;
  mesh: ModelMesh | null;
  components: Reference[] | null;
  /** In lower case, such as "model" or "support". */
  type: string;
  /** Why the mesh is not the whole of the object, if it is not. */
  loss?: string;
}

/** The objects and build items of one model file in a 3MF package. */
export class ModelFile extends XmlReader {
  /** Null when the file leaves it to the default. */
  metersPerUnit: number | null = null;
  readonly objects = new Map<number, ModelObject>();
  readonly items: Reference[] = [];

  /** How many of the open elements, from the root down, are understood. */
  private understood = 0;
  private object: ModelObject = { name: '', type: 'model', mesh: null, components: null };
  private readonly positions = new NumberList(Float64Array);
  private readonly indices = new NumberList(Uint32Array);
  private earlierTriangles = 0;
  private isMirrored = false;
  private listRows: Rows | null = null;

  protected open(tag: Tag): void {
    const { ancestors } = this;
    const parent = ancestors.at(-1);
    if (!parent) this.openModel(tag);
    else if (this.understood < ancestors.length) return;
    else if (tag.uri === parent.uri && PARENTS.get(tag.local) === parent.local) this.openCore(tag);
    else return this.skipExtension(tag);
    this.understood++;
  }

  protected override close(tag: Tag): void {
    if (this.understood <= this.ancestors.length) return;
    this.understood--;
    if (tag.local === 'vertex' || tag.local === 'triangle') this.rows = this.listRows;
    if (tag.local !== 'mesh') return;
    const { positions, indices } = this;
    this.earlierTriangles += indices.length / 3;
    if (this.isMirrored && indices.length === 0) this.object.loss = 'A mirrored mesh is not read.';
    this.isMirrored = false;
    this.object.mesh = withoutLooseVertices({
      positions: positions.view().slice(),
      indices: indices.view().slice(),
    });
    positions.length = indices.length = 0;
  }

  private skipExtension({ local }: Tag): void {
    if (local === 'beamlattice') this.object.loss = 'Its beam lattice is not read.';
    // A mirrored mesh may carry its own triangles as well.
    if (local === 'mirrormesh') this.isMirrored = true;
  }

  private openModel(tag: Tag): void {
    if (tag.local !== 'model')
      throw this.error(`expected a model, but found ${describe(tag.name)}.`);
    const extension = unknownExtension(attribute(tag, 'requiredextensions') ?? '', tag.ns);
    if (extension) {
      throw this.context.error(
        `the file requires the extension ${describe(extension.replace(/^.*3dmanufacturing\//, ''))}, ` +
          'which may change its geometry and is not supported. Export it as plain meshes.',
        this.place(),
        'UNSUPPORTED',
      );
    }
    const unit = attribute(tag, 'unit');
    if (unit === undefined) return;
    this.metersPerUnit = METRES.get(unit.trim().toLowerCase()) ?? null;
    if (this.metersPerUnit !== null) return;
    throw this.error(`the unit is ${describe(unit)}, not one of ${[...METRES.keys()].join(', ')}.`);
  }

  private openCore(tag: Tag): void {
    const prefix = tag.prefix && `${tag.prefix}:`;
    switch (tag.local) {
      case 'object':
        return this.openObject(tag);
      case 'vertices':
        this.rows = this.listRows = new Rows(`${prefix}vertex`, AXES, this.takeVertex);
        return;
      case 'triangles':
        this.rows = this.listRows = new Rows(`${prefix}triangle`, CORNERS, this.takeTriangle);
        return;
      case 'vertex':
        this.takeVertex(this.numbers(tag, AXES));
        return;
      case 'triangle':
        return this.openTriangle(tag);
      case 'component':
        (this.object.components ??= []).push(this.reference(tag));
        return;
      case 'components':
        this.object.components ??= [];
        return;
      case 'item':
        this.items.push(this.reference(tag));
    }
  }

  private openObject(tag: Tag): void {
    const [id] = this.numbers(tag, ['id']);
    if (this.objects.has(id)) throw this.error(`two objects have the id ${id}.`);
    const name = attribute(tag, 'name') ?? attribute(tag, 'partnumber') ?? '';
    const type = attribute(tag, 'type')?.trim().toLowerCase() ?? 'model';
    this.object = { name, type, mesh: null, components: null };
    if (extensionAttribute(tag, 'meshresolution') === 'lowres') {
      this.object.loss = 'Its mesh is only a rough stand-in for slices, which are not read.';
    }
    this.objects.set(id, this.object);
  }

  private openTriangle(tag: Tag): void {
    this.context.checkTriangles(this.triangles() + 1, this.place());
    const corners = this.numbers(tag, CORNERS);
    if (this.takeTriangle(corners)) return;
    const [vertex] = corners.filter((corner) => !this.isVertex(corner));
    throw this.context.error(missingVertex(vertex, this.positions.length / 3), this.place());
  }

  private readonly takeVertex = (point: Float64Array): boolean => {
    for (let i = 0; i < 3; i++) if (!Number.isFinite(point[i])) return false;
    for (let i = 0; i < 3; i++) this.positions.push(point[i]);
    return true;
  };

  private readonly takeTriangle = (corners: Float64Array): boolean => {
    if (this.triangles() >= this.context.limits.maxTriangles) return false;
    for (let i = 0; i < 3; i++) if (!this.isVertex(corners[i])) return false;
    for (let i = 0; i < 3; i++) this.indices.push(corners[i]);
    return true;
  };

  private triangles(): number {
    return this.earlierTriangles + this.indices.length / 3;
  }

  private isVertex(number: number): boolean {
    return number >>> 0 === number && 3 * number < this.positions.length;
  }

  private reference(tag: Tag): Reference {
    const [id] = this.numbers(tag, ['objectid']);
    const path = extensionAttribute(tag, 'path');
    return { id, path, matrix: this.matrix(attribute(tag, 'transform')), place: this.place() };
  }

  /** 3MF multiplies row vectors, so its four rows of three are our columns. */
  private matrix(transform: string | undefined): Float64Array {
    if (!transform?.trim()) return IDENTITY;
    const words = transform.trim().split(/\s+/, 13);
    if (words.length !== 12)
      throw this.error(`the transform ${describe(transform)} is not 12 numbers.`);
    return Float64Array.from(words, (word) => this.number(word, 'transform'));
  }

  private numbers(tag: Tag, names: string[]): Float64Array {
    return Float64Array.from(names, (name) => {
      const text = attribute(tag, name);
      if (text === undefined) throw this.error(`the ${tag.local} has no ${name}.`);
      return this.number(text.trim(), name);
    });
  }

  private number(text: string, name: string): number {
    const bytes = encoder.encode(text);
    const value = parseDecimal(bytes, 0, bytes.length);
    if (Number.isFinite(value)) return value;
    const comma = commaProblem(text);
    if (comma) throw this.context.error(comma, this.place());
    throw this.error(`expected a finite number for ${name}, but found ${describe(text)}.`);
  }
}
