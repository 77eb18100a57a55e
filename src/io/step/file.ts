import { ExchangeFile } from '../cad/exchange-file.js';
import { textOf } from '../cad/parameters.js';
import { placeOf, type Shape, shapeOf } from '../cad/product-tree.js';
import type { ReadContext } from '../context.js';
import { type Bodies, BODY_TYPES, readBodies } from './bodies.js';
import { readExternalFiles } from './documents.js';
import { type Peer, PeerFiles } from './peer.js';
import { type Definition, readDefinitions } from './products.js';
import type { Representation } from './representations.js';
import { type Piece, tessellate, type Tessellation } from './tessellate.js';

/** What came of one representation. It has no mesh if it has no faces. */
type Outcome = Partial<Tessellation> & { bodies: Bodies; lostFaces: number };

/** The products of one file. It tessellates them, and records what they lose. */
export class StepFile {
  /** The products that no other in the file uses. */
  readonly roots: Definition[];
  private readonly definitions: Definition[];
  private readonly file: ExchangeFile;
  private readonly peerFiles: PeerFiles;
  private readonly externalFiles: Map<number | undefined, string[]>;
  private readonly outcomes = new Map<Representation, Outcome>();

  constructor(
    /** From the model's folder. */
    readonly path: string,
    bytes: Uint8Array,
    private readonly peer: Peer,
    private readonly context: ReadContext,
  ) {
    const file = (this.file = new ExchangeFile(bytes, context));
    if (/^IFC/i.test(file.schema))
      throw context.error('this is an IFC file. Read it as one.', 'FILE_SCHEMA');
    this.definitions = readDefinitions(file, context);
    const used = new Set(
      this.definitions.flatMap(({ components }) => components.map((c) => c.product)),
    );
    this.roots = this.definitions.filter((product) => !used.has(product) && !product.isDocument);
    this.externalFiles = readExternalFiles(file);
    this.peerFiles = new PeerFiles(file);
  }

  /** What another file means by referring a product to this one: its namesake, or else everything. */
  productsFor(name: string): Definition[] {
    const namesakes = [this.roots, this.definitions].map((all) =>
      all.filter((p) => p.name === name),
    );
    return namesakes.find(({ length }) => length === 1) ?? this.roots;
  }

  /** The names of the file that holds a product's shape, if this one does not. */
  externalFilesOf({ id, components, shapes }: Definition): string[] | undefined {
    const names = this.externalFiles.get(id);
    const hasFaces = ({ representation }: Definition['shapes'][number]): boolean =>
      readBodies(this.file, representation, new Set()).items.length > 0;
    return names && components.length === 0 && !shapes.some(hasFaces) ? names : undefined;
  }

  /** A product's own bodies in its own frame, or null if it has none. */
  async readShape(product: Definition): Promise<Shape | null> {
    const { context } = this;
    const outcomes = new Set<Outcome>();
    const [pieces, bodies]: Piece[][] = [[], []];
    const seen = new Set<number>();
    let triangles = 0;
    for (const { representation, transform, isMapped } of product.shapes) {
      const outcome = await this.outcomeOf(representation, isMapped ? new Set() : seen);
      outcomes.add(outcome);
      const { mesh, solids = [] } = outcome;
      if (!mesh?.indices.length) continue;
      context.checkTriangles((triangles += mesh.indices.length / 3), placeOf(product));
      pieces.push({ mesh, transform });
      for (const solid of solids) bodies.push({ mesh: solid, transform });
    }
    for (const reason of lossesOf([...outcomes])) context.omit(product.name, reason);

    const shape = shapeOf(pieces, bodies);
    if (shape && !shape.mesh.positions.every(Number.isFinite)) {
      throw context.error(
        'the shape has coordinates that are not finite. Repair the model.',
        placeOf(product),
      );
    }
    return shape;
  }

  /** Records the bodies that no product's shape has led to, other than construction geometry. */
  omitStrayBodies(): void {
    const shapes = new Set(
      this.definitions.flatMap(({ shapes }) => shapes.map((s) => s.representation)),
    );
    const read = new Set([...shapes].flatMap(({ items }) => [...items]));
    for (const { parameters } of this.file.ofType('CONSTRUCTIVE_GEOMETRY_REPRESENTATION')) {
      for (const { id } of this.file.followAll(parameters[1])) read.add(id);
    }
    for (const type of BODY_TYPES) {
      for (const { id, parameters } of this.file.ofType(type)) {
        if (read.has(id)) continue;
        this.context.omit(textOf(parameters[0]).trim(), `The body #${id} belongs to no product.`);
      }
    }
  }

  private async outcomeOf(representation: Representation, seen: Set<number>): Promise<Outcome> {
    let outcome = this.outcomes.get(representation);
    if (outcome) return outcome;
    const bodies = readBodies(this.file, representation, seen);
    outcome = { bodies, lostFaces: 0 };
    if (bodies.items.length > 0) {
      const bytes = this.peerFiles.write(representation, bodies);
      const source = { bytes, bodies, unit: representation.units.length };
      outcome = { bodies, ...(await tessellate(source, this.peer)) };
    }
    this.outcomes.set(representation, outcome);
    return outcome;
  }
}

function* lossesOf(outcomes: Outcome[]): Generator<string> {
  const all = outcomes.map(({ bodies }) => bodies);
  const faces = all.reduce((sum, { curved, polygons }) => sum + curved.length + polygons, 0);
  const lost = outcomes.reduce((sum, { lostFaces }) => sum + lostFaces, 0);
  if (lost > 0) yield `${lost} of its ${faces} faces could not be tessellated.`;
  for (const item of all.flatMap(({ unreadable }) => unreadable)) {
    yield `Its body #${item} is missing, or is not given by faces. Export it as a B-rep.`;
  }
  // Many files give each body both ways.
  const unmatched = all.reduce(
    (sum, { tessellated, items }) => sum + tessellated - items.length,
    0,
  );
  if (unmatched > 0) yield 'It has a body that is only tessellated geometry. Export it as a B-rep.';
}
