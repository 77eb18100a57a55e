import { concatenate } from '../../geometry/allocate.js';
import type { ReadContext } from '../context.js';
import { FaceSplitter, missingVertex } from '../faces.js';
import { NumberList } from '../number-list.js';
import type { Element } from './element.js';

export const SURFACES = ['triangles', 'polylist', 'polygons', 'tristrips', 'trifans'];

/** Vertices, and the triangles that have been found among them. */
export interface Surface {
  positions: Float64Array;
  indices: NumberList<Uint32Array>;
}

/** Turns the primitives of one file into triangles. */
export class PrimitiveReader {
  private readonly splitter: FaceSplitter;
  private latest: Element | undefined;

  constructor(private readonly context: ReadContext) {
    this.splitter = new FaceSplitter(context, () => this.latest?.place ?? '');
  }

  /** `input` is the one of the primitive's inputs that gives positions. */
  read(primitive: Element, input: Element, surface: Surface): void {
    this.latest = primitive;
    const offset = input.count('offset', 0);
    // Inputs may share an offset, or leave one out.
    const stride = primitive
      .all('input')
      .reduce((most, other) => Math.max(most, other.count('offset', 0) + 1), 1);
    const cornersOf = (list: Element): Uint32Array =>
      this.corners(list, offset, stride, surface.positions.length / 3);
    const lists = primitive.all('p');

    switch (primitive.tag) {
      case 'triangles':
        return this.triangles(primitive, lists.map(cornersOf), surface);
      case 'polylist':
        return this.polylist(primitive, lists.map(cornersOf), surface);
      case 'polygons':
        for (const face of primitive.children) {
          if (face.tag === 'p') this.face(cornersOf(face), surface);
          if (face.tag !== 'ph') continue;
          const rings = [face.require('p'), ...face.all('h')].map(cornersOf);
          this.splitter.splitWithHoles(rings, surface.positions, surface.indices);
        }
        return;
      default:
        for (const list of lists) this.run(cornersOf(list), primitive.tag === 'trifans', surface);
    }
  }

  private corners(list: Element, offset: number, stride: number, vertices: number): Uint32Array {
    this.latest = list;
    const numbers = list.numbers();
    if (numbers.length % stride !== 0) {
      throw list.error(`has ${numbers.length} indices, but each corner takes ${stride}.`);
    }
    const corners = new Uint32Array(numbers.length / stride);
    for (let i = 0; i < corners.length; i++) {
      const vertex = numbers[stride * i + offset];
      corners[i] = vertex;
      if (corners[i] === vertex && vertex < vertices) continue;
      throw this.context.error(missingVertex(vertex, vertices), list.place);
    }
    return corners;
  }

  private triangles(primitive: Element, lists: Uint32Array[], surface: Surface): void {
    const corners = concatenate<Uint32Array>(Uint32Array, lists);
    const declared = primitive.count('count', 0);
    if (corners.length % 3 !== 0 || corners.length < 3 * declared) {
      throw primitive.error(`has a count of ${declared}, but ${corners.length} corners.`);
    }
    for (let at = 0; at < corners.length; at += 3) {
      this.triangle(corners[at], corners[at + 1], corners[at + 2], surface);
    }
  }

  private polylist(primitive: Element, lists: Uint32Array[], surface: Surface): void {
    const corners = concatenate<Uint32Array>(Uint32Array, lists);
    const sizes = primitive.child('vcount')?.numbers() ?? new Float64Array(0);
    const total = sizes.reduce((sum, size) => sum + (size === size >>> 0 ? size : NaN), 0);
    if (total !== corners.length) {
      throw primitive.error(`has ${corners.length} corners, but its <vcount> adds up to ${total}.`);
    }
    let at = 0;
    for (const size of sizes) this.face(corners.subarray(at, (at += size)), surface);
  }

  /** A strip or a fan. */
  private run(corners: Uint32Array, isFan: boolean, surface: Surface): void {
    for (let i = 2; i < corners.length; i++) {
      const [a, b, c] = [corners[isFan ? 0 : i - 2], corners[i - 1], corners[i]];
      // A repeated vertex only turns a strip or joins it to the next.
      if (a === b || b === c || c === a) continue;
      if (isFan || i % 2 === 0) this.triangle(a, b, c, surface);
      else this.triangle(b, a, c, surface);
    }
  }

  private triangle(a: number, b: number, c: number, { positions, indices }: Surface): void {
    const { splitter } = this;
    splitter.corners.push(a);
    splitter.corners.push(b);
    splitter.corners.push(c);
    splitter.split(positions, indices);
  }

  private face(corners: Uint32Array, { positions, indices }: Surface): void {
    for (const corner of corners) this.splitter.corners.push(corner);
    this.splitter.split(positions, indices);
  }
}
