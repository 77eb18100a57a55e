import { IDENTITY } from '../../math/affine.js';
import { describe } from '../../math/errors.js';
import { ExchangeFile } from '../cad/exchange-file.js';
import { textOf } from '../cad/parameters.js';
import type { ReadContext, Scene } from '../context.js';
import { placePart } from '../placement.js';
import type { ModelMesh, ModelPart } from '../types.js';
import { type Bodies, BODY_TYPES, readBodies } from './bodies.js';
import { readExternalFiles } from './documents.js';
import { Peer, PeerFiles } from './peer.js';
import { type Product, readOccurrences } from './products.js';
import type { Representation } from './representations.js';
import { combine, type Piece, tessellate } from './tessellate.js';

/**
 * Reads each occurrence of a product in a STEP file, in millimetres whatever its own units. The
 * assembly is read here, and the peer sees one shape at a time, so no mesh depends on another part.
 */
export async function readStep(bytes: Uint8Array, context: ReadContext): Promise<Scene> {
  const file = new ExchangeFile(bytes, context);
  if (/^IFC/i.test(file.schema))
    throw context.error('this is an IFC file. Read it as one.', 'FILE_SCHEMA');
  const occurrences = readOccurrences(file, context);
  const reader = new ProductReader(file, context);

  const meshes = new Map<Product, ModelMesh | null>();
  const parts: ModelPart[] = [];
  let triangles = 0;
  for (const { product, transform } of occurrences) {
    if (!meshes.has(product)) meshes.set(product, await reader.meshOf(product));
    const mesh = meshes.get(product);
    if (!mesh) continue;
    const { name } = product;
    if (!transform?.every(Number.isFinite)) {
      context.omit(name, 'The assembly does not say where this part is.');
      continue;
    }
    context.checkTriangles((triangles += mesh.indices.length / 3), placeOf(product));
    const part = placePart(name, mesh, transform, context, placeOf(product));
    parts.push(part.mesh === mesh ? part : { ...part, mesh: combine([{ mesh, transform }]) });
  }
  reader.omitStrayBodies();
  if (parts.length === 0) {
    const advice = context.omitted[0]?.reason ?? 'Export it again, with solids or surfaces.';
    throw context.error(`the file has no shape that can be read. ${advice}`, 'DATA section');
  }
  return { parts, metersPerUnit: 0.001, up: 'z' };
}

const placeOf = ({ name }: Product): string => `product ${describe(name)}`;

interface Shape {
  bodies: Bodies;
  mesh?: ModelMesh;
  lostFaces: number;
}

/** Tessellates products, and records what they lose. */
class ProductReader {
  private readonly peer: Peer;
  private readonly peerFiles: PeerFiles;
  private readonly externalFiles: Map<number | undefined, string>;
  private readonly shapes = new Map<Representation, Shape>();

  constructor(
    private readonly file: ExchangeFile,
    private readonly context: ReadContext,
  ) {
    this.peer = new Peer(context);
    this.peerFiles = new PeerFiles(file);
    this.externalFiles = readExternalFiles(file);
  }

  /** Its own bodies in its own frame, or null if it has none. */
  async meshOf(product: Product): Promise<ModelMesh | null> {
    const { context } = this;
    const shapes = new Set<Shape>();
    const pieces: Piece[] = [];
    const seen = new Set<number>();
    let triangles = 0;
    for (const { representation, transform, isMapped } of product.shapes) {
      const shape = await this.shapeOf(representation, isMapped ? new Set() : seen);
      shapes.add(shape);
      if (!shape.mesh?.indices.length) continue;
      context.checkTriangles((triangles += shape.mesh.indices.length / 3), placeOf(product));
      pieces.push({ mesh: shape.mesh, transform });
    }
    for (const reason of this.lossesOf(product, [...shapes])) context.omit(product.name, reason);
    if (pieces.length === 0) return null;

    const isAlone = pieces.length === 1 && pieces[0].transform.every((x, i) => x === IDENTITY[i]);
    const mesh = isAlone ? pieces[0].mesh : combine(pieces);
    if (!mesh.positions.every(Number.isFinite)) {
      throw context.error(
        'the shape has coordinates that are not finite. Repair the model.',
        placeOf(product),
      );
    }
    return mesh;
  }

  /** Records the bodies that no product's shape has led to, other than construction geometry. */
  omitStrayBodies(): void {
    const read = new Set([...this.shapes.keys()].flatMap(({ items }) => [...items]));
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

  private async shapeOf(representation: Representation, seen: Set<number>): Promise<Shape> {
    let shape = this.shapes.get(representation);
    if (shape) return shape;
    const bodies = readBodies(this.file, representation, seen);
    shape = { bodies, lostFaces: 0 };
    if (bodies.items.length > 0) {
      const bytes = this.peerFiles.write(representation, bodies);
      const source = { bytes, bodies, unit: representation.units.length };
      shape = { bodies, ...(await tessellate(source, this.peer)) };
    }
    this.shapes.set(representation, shape);
    return shape;
  }

  private *lossesOf({ id, components }: Product, shapes: Shape[]): Generator<string> {
    const all = shapes.map(({ bodies }) => bodies);
    const faces = all.reduce((sum, { curved, polygons }) => sum + curved.length + polygons, 0);
    const lost = shapes.reduce((sum, { lostFaces }) => sum + lostFaces, 0);
    if (lost > 0) yield `${lost} of its ${faces} faces could not be tessellated.`;
    for (const item of all.flatMap(({ unreadable }) => unreadable)) {
      yield `Its body #${item} is missing, or is not given by faces. Export it as a B-rep.`;
    }
    // Many files give each body both ways.
    const unmatched = all.reduce(
      (sum, { tessellated, items }) => sum + tessellated - items.length,
      0,
    );
    if (unmatched > 0)
      yield 'It has a body that is only tessellated geometry. Export it as a B-rep.';
    const external = this.externalFiles.get(id);
    if (external !== undefined && faces === 0 && components.length === 0) {
      yield `Its shape is in another file, ${describe(external)}. Export the assembly as one file.`;
    }
  }
}
