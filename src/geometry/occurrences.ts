import { allocate } from './allocate.js';

/** Where each vertex occurs in a list, as chains of places. A place counts from 1, and 0 ends. */
export class Occurrences {
  readonly first: Uint32Array;
  /** The place that follows each one. */
  readonly next: Uint32Array;

  constructor(vertexCount: number, list: Uint32Array) {
    this.first = allocate(Uint32Array, vertexCount);
    this.next = allocate(Uint32Array, list.length + 1);
    for (let place = list.length; place > 0; place--) {
      this.next[place] = this.first[list[place - 1]];
      this.first[list[place - 1]] = place;
    }
  }

  get byteLength(): number {
    return this.first.byteLength + this.next.byteLength;
  }

  /** The index in the list of each occurrence of these vertices. */
  of(vertices: Uint32Array): number[] {
    const found: number[] = [];
    for (const vertex of vertices) {
      for (let place = this.first[vertex]; place > 0; place = this.next[place])
        found.push(place - 1);
    }
    return found;
  }
}
