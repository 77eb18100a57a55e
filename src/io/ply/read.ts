import { describe } from '../../math/errors.js';
import { CUT_SHORT, NOT_A_MESH, type ReadContext, type Scene } from '../context.js';
import { asText, withoutByteOrderMark } from '../encoding.js';
import { FaceSplitter, missingVertex, withoutLooseVertices } from '../faces.js';
import { NumberList } from '../number-list.js';
import { plainScene } from '../part.js';
import { Scanner } from '../scanner.js';
import type { ModelMesh } from '../types.js';
import { type Element, type Header, type Property, readHeader, type Scalar } from './header.js';
import {
  binaryStart,
  BinaryValues,
  fitsFloat32,
  LEAST_TEXT_BYTES,
  TextValues,
  type Values,
} from './values.js';

const AXES = ['x', 'y', 'z'];
const INDEX_LISTS = ['vertex_indices', 'vertex_index'];
/** Names that writers have made up for elements with an area or a volume. */
const OTHER_SURFACES = /^(faces|(polygon|triangle|quad|patch|cell|trifan)(e?s)?|(tetra|hexa)\w*)$/i;
const STRIP_RESTART = -1;

/** Reads the faces and triangle strips of a PLY file as one part. */
export function readPly(bytes: Uint8Array, context: ReadContext): Scene {
  const { scanner, elements, vertices, values } = open(bytes, context);
  const surfaces = elements.filter(isSurface);
  if (!vertices || surfaces.length === 0) {
    throw scanner.error(`the header declares no faces, or no vertices for them. ${NOT_A_MESH}`);
  }
  checkProperties(vertices, surfaces, scanner);
  for (const { name, count } of elements) {
    if (count === 0 || !OTHER_SURFACES.test(name)) continue;
    context.omit('', `The ${describe(name)} element is not read, as it is no standard one.`);
  }

  const body = new BodyReader(values, storageFor(vertices, values), surfaces[0].count, context);
  const mesh = body.read(elements, vertices, isSurface);
  return plainScene([{ name: '', ...withoutLooseVertices(mesh) }]);
}

/** Every vertex of a PLY file, whether a face uses it or not. */
export function readPlyPoints(bytes: Uint8Array, context: ReadContext): ModelMesh['positions'] {
  const { scanner, elements, vertices, values } = open(bytes, context);
  if (!vertices) throw scanner.error('the header declares no vertices. Export the cloud again.');
  checkProperties(vertices, [], scanner);
  const body = new BodyReader(values, storageFor(vertices, values), 0, context);
  return body.read(elements, vertices, () => false).positions;
}

interface OpenFile {
  scanner: Scanner;
  elements: Element[];
  vertices: Element | undefined;
  values: Values;
}

function open(bytes: Uint8Array, context: ReadContext): OpenFile {
  const unmarked = withoutByteOrderMark(bytes);
  const text = asText(bytes) ?? unmarked;
  const scanner = new Scanner(text, context);
  const header = readHeader(scanner);
  const { encoding, elements } = header;

  const isText = encoding === 'ascii';
  const start = isText ? scanner.end : binaryStart(unmarked, scanner.end);
  checkCounts(header, (isText ? text : unmarked).length - start, scanner);
  const values = isText
    ? new TextValues(scanner)
    : new BinaryValues(unmarked, start, encoding === 'binary_little_endian', context);
  return { scanner, elements, vertices: elements.find(({ name }) => name === 'vertex'), values };
}

function storageFor({ count, properties }: Element, values: Values): ModelMesh['positions'] {
  const isSingle =
    values instanceof BinaryValues &&
    properties.every(({ name, value }) => !AXES.includes(name) || fitsFloat32(value));
  return new (isSingle ? Float32Array : Float64Array)(3 * count);
}

const isSurface = ({ name, count }: Element): boolean =>
  count > 0 && (name === 'face' || name === 'tristrips');

/** A lone list is taken for the corners, whatever its name. */
function cornerList({ properties }: Element): Property | undefined {
  const lists = properties.filter(({ length }) => length);
  return lists.length === 1 ? lists[0] : lists.find(({ name }) => INDEX_LISTS.includes(name));
}

/** Keeps a false count from claiming memory or time. */
function checkCounts({ encoding, elements }: Header, available: number, scanner: Scanner): void {
  let needed = 0;
  for (const { name, count, properties, offset } of elements) {
    for (const { length, value } of properties) {
      needed += count * (encoding === 'ascii' ? LEAST_TEXT_BYTES : (length ?? value).bytes);
    }
    if (needed <= available) continue;
    throw scanner.error(
      `the header gives ${count} of ${describe(name)}, more than the rest of the file can hold. ` +
        CUT_SHORT,
      'INVALID_FILE',
      offset,
    );
  }
}

function checkProperties(vertices: Element, surfaces: Element[], scanner: Scanner): void {
  const refuse = ({ name, offset }: Element, property: string): never => {
    const problem = `the ${name} element has no ${property}. Export the model again.`;
    throw scanner.error(problem, 'INVALID_FILE', offset);
  };
  for (const axis of AXES) {
    const found = vertices.properties.some(({ name, length }) => name === axis && !length);
    if (!found) refuse(vertices, `property ${axis}`);
  }
  for (const surface of surfaces) if (!cornerList(surface)) refuse(surface, 'vertex_indices list');
}

class BodyReader {
  private readonly splitter: FaceSplitter;
  private readonly indices: NumberList<Uint32Array>;

  constructor(
    private readonly values: Values,
    private readonly positions: ModelMesh['positions'],
    expectedTriangles: number,
    private readonly context: ReadContext,
  ) {
    this.splitter = new FaceSplitter(context, values.place);
    const capacity = 3 * Math.min(expectedTriangles, context.limits.maxTriangles);
    this.indices = new NumberList(Uint32Array, capacity);
  }

  read(elements: Element[], vertices: Element, isWanted: typeof isSurface): ModelMesh {
    const { values } = this;
    // Splitting a polygon takes its vertices, so faces that come before them are read last.
    const early: [Element, offset: number][] = [];
    let hasVertices = false;
    for (const element of elements) {
      if (element === vertices) {
        this.readVertices(element);
        hasVertices = true;
      } else if (isWanted(element) && hasVertices) this.readSurface(element);
      else {
        if (isWanted(element)) early.push([element, values.offset]);
        this.skipElement(element);
      }
    }
    values.expectEnd();
    for (const [element, offset] of early) {
      values.offset = offset;
      this.readSurface(element);
    }
    return { positions: this.positions, indices: this.indices.finish() };
  }

  private readVertices({ properties }: Element): void {
    const { values, positions } = this;
    const axes = properties.map(({ name, length }) => (length ? -1 : AXES.indexOf(name)));
    for (let at = 0; at < positions.length; at += 3) {
      for (let i = 0; i < axes.length; i++) {
        if (axes[i] < 0) this.skipProperty(properties[i]);
        else positions[at + axes[i]] = values.coordinate(properties[i].value);
      }
    }
  }

  private readSurface(element: Element): void {
    const corners = cornerList(element);
    const isStrip = element.name === 'tristrips';
    for (let left = element.count; left > 0; left--) {
      for (const property of element.properties) {
        if (property !== corners) this.skipProperty(property);
        else if (isStrip) this.readStrips(this.lengthOf(property), property.value);
        else this.readFace(this.lengthOf(property), property.value);
      }
    }
  }

  private readFace(length: number, scalar: Scalar): void {
    const { splitter, values } = this;
    for (let i = 0; i < length; i++) splitter.corners.push(this.vertex(values.integer(scalar)));
    splitter.split(this.positions, this.indices);
  }

  private readStrips(length: number, scalar: Scalar): void {
    const { splitter, values } = this;
    let [a, b, run] = [0, 0, 0];
    for (let i = 0; i < length; i++) {
      const c = values.integer(scalar);
      if (c === STRIP_RESTART) {
        run = 0;
        continue;
      }
      this.vertex(c);
      // A repeated vertex only turns the strip or joins it to the next.
      if (run >= 2 && a !== b && b !== c && c !== a) {
        splitter.corners.push(run % 2 === 0 ? a : b);
        splitter.corners.push(run % 2 === 0 ? b : a);
        splitter.corners.push(c);
        splitter.split(this.positions, this.indices);
      }
      a = b;
      b = c;
      run++;
    }
  }

  private vertex(number: number): number {
    const { length } = this.positions;
    if (number >= 0 && 3 * number < length) return number;
    throw this.context.error(missingVertex(number, length / 3), this.values.place);
  }

  private skipElement({ count, properties }: Element): void {
    if (properties.length === 0) return;
    for (let left = count; left > 0; left--) {
      for (const property of properties) this.skipProperty(property);
    }
  }

  private skipProperty(property: Property): void {
    for (let left = this.lengthOf(property); left > 0; left--) this.values.skip(property.value);
  }

  private lengthOf({ length }: Property): number {
    const count = length ? this.values.integer(length) : 1;
    if (count >= 0) return count;
    throw this.context.error(
      `a list has a length of ${count}. Correct it, or export the model again.`,
      this.values.place,
    );
  }
}
