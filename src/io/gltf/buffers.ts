import type { Container } from './container.js';
import { type Json, oncePerPlace } from './json.js';
import { decodeMeshopt, meshoptOf } from './meshopt.js';
import { readUri } from './uri.js';

/** A file's binary data. Only what the geometry asks for is read or decoded, and only once. */
export class Buffers {
  readonly root: Json;
  private readonly binary?: Uint8Array;
  private spent = 0;
  private readonly buffer = oncePerPlace((buffer) => this.readBuffer(buffer));
  private readonly bufferView = oncePerPlace((view) => this.readView(view));
  /** The bytes of a buffer view before its meshopt filter is undone. */
  readonly unfiltered = oncePerPlace((view) => this.readView(view, false));

  constructor({ root, binary }: Container) {
    this.root = root;
    this.binary = binary;
  }

  /** The bytes of the buffer view that `reference` is the index of. */
  view(reference: Json): Promise<Uint8Array> {
    return this.bufferView(reference.follow(this.root.get('bufferViews')));
  }

  /** Counts bytes against the limit, before they are allocated. */
  spend(bytes: number, place: Json): void {
    place.context.checkBytes((this.spent += bytes), place.pointer);
  }

  private async readBuffer(buffer: Json): Promise<Uint8Array> {
    const uri = buffer.get('uri');
    if (!uri.exists) {
      if (this.binary && buffer.pointer === '/buffers/0') return this.binary;
      throw buffer.error('the buffer has no uri, and no binary chunk holds it.');
    }
    const bytes = await readUri(uri);
    this.spend(bytes.length, uri);
    return bytes;
  }

  private async readView(view: Json, isFiltered = true): Promise<Uint8Array> {
    const meshopt = meshoptOf(view);
    if (!meshopt) return this.range(view);
    const spend = (bytes: number): void => this.spend(bytes, meshopt);
    return decodeMeshopt(await this.range(meshopt), meshopt, spend, isFiltered);
  }

  private async range(range: Json): Promise<Uint8Array> {
    const buffer = range.get('buffer').follow(this.root.get('buffers'));
    const start = range.get('byteOffset').count(0);
    const end = start + range.get('byteLength').count();
    const bytes = await this.buffer(buffer);
    if (end <= bytes.length) return bytes.subarray(start, end);
    throw range.error(
      `the data ends at byte ${end}, but ${buffer.pointer} has ${bytes.length} bytes.`,
      'The model or its side file is cut short or damaged; copy or export it again.',
    );
  }
}
