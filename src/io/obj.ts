import { describe } from '../math/errors.js';
import type { ReadContext, Scene } from './context.js';
import { requireText } from './encoding.js';
import { FaceSplitter } from './faces.js';
import { NumberList } from './number-list.js';
import { assembleParts, type FaceGroup, type ObjObject } from './obj-parts.js';
import { plainScene, type Part } from './part.js';
import { Scanner } from './scanner.js';

/** Reads the faces of a Wavefront OBJ file. Points, lines, materials and textures are skipped. */
export function readObj(bytes: Uint8Array, context: ReadContext): Scene {
  const scanner = new Scanner(requireText(bytes, 'an OBJ', context), context, {
    continuations: true,
  });
  return plainScene(new ObjReader(scanner, context).read());
}

class ObjReader {
  private readonly positions = new NumberList(Float64Array);
  private readonly splitter: FaceSplitter;
  private readonly objects: ObjObject[] = [{ name: '', groups: new Map() }];
  private groupCount = 0;
  private groupName = '';
  /** Null until the first face after an `o` or `g`, so that no group is empty. */
  private group: FaceGroup | null = null;

  constructor(
    private readonly scanner: Scanner,
    private readonly context: ReadContext,
  ) {
    this.splitter = new FaceSplitter(context, scanner.place);
  }

  read(): Part[] {
    const { scanner } = this;
    while (scanner.nextWord()) {
      if (scanner.is('v')) this.readVertex();
      else if (scanner.is('f') || scanner.is('fo')) this.readFace();
      else if (scanner.is('g')) this.startGroup(scanner.restOfLine());
      else if (scanner.is('o')) this.startObject(scanner.restOfLine());
      else if (scanner.startsWith('#')) scanner.skipLine();
      else this.skipStatement();
    }
    return assembleParts(this.positions.view(), this.objects);
  }

  private startObject(name: string): void {
    // An object with no faces makes no part, so the next one takes its place.
    if (this.objects.length > 1 && this.objects.at(-1)?.groups.size === 0) this.objects.pop();
    this.objects.push({ name, groups: new Map() });
    this.startGroup('');
  }

  private startGroup(name: string): void {
    this.groupName = name === 'default' ? '' : name;
    this.group = null;
  }

  private readVertex(): void {
    const { scanner } = this;
    for (let axis = 0; axis < 3; axis++) {
      scanner.nextWordInLine();
      this.positions.push(scanner.coordinateOrNaN());
    }
    // A weight or a colour may follow. They are checked, so that a lost line break is noticed.
    while (this.nextArgument()) scanner.skipNumber();
  }

  private readFace(): void {
    const { scanner, splitter } = this;
    const { corners } = splitter;
    while (this.nextArgument()) corners.push(this.vertexNumber());
    // Some exporters write loose edges as faces. At the end of the file, one is a face cut short.
    if (corners.length < (scanner.isAtEnd() ? 3 : 2)) {
      throw scanner.unexpected('at least three vertex numbers in a face');
    }
    if (corners.length === 2) corners.length = 0;
    else splitter.split(this.positions.items, (this.group ??= this.findGroup()).indices);
  }

  /** A corner is v, v/vt, v//vn or v/vt/vn. v counts from 1, or back from the latest vertex. */
  private vertexNumber(): number {
    const { scanner } = this;
    const written = scanner.integerBefore('/');
    if (Number.isNaN(written)) throw scanner.unexpected('a vertex number');
    const count = this.positions.length / 3;
    const vertex = written < 0 ? count + written : written - 1;
    if (vertex >= 0 && vertex < count) return vertex;
    const reason = written === 0 ? 'vertices count from 1' : `the lines above it define ${count}`;
    throw scanner.error(
      `the face uses vertex ${written}, but ${reason}. Correct it, or export the model again.`,
    );
  }

  private findGroup(): FaceGroup {
    const { groups } = this.objects[this.objects.length - 1];
    const name = this.groupName;
    if (!groups.has(name)) this.context.checkParts(++this.groupCount, this.scanner.place);
    const group = groups.get(name) ?? { name, indices: new NumberList(Uint32Array) };
    groups.set(name, group);
    return group;
  }

  private skipStatement(): void {
    const { scanner } = this;
    if (!scanner.is('vn') && !scanner.is('vt')) this.checkSkippable(scanner.text());
    while (this.nextArgument());
  }

  /** Exporters invent statements freely, but skipping one that holds geometry would hide it. */
  private checkSkippable(keyword: string): void {
    const { scanner } = this;
    if (scanner.is('surf') || scanner.is('call')) {
      const feature = scanner.is('surf') ? 'a free-form surface' : 'another file';
      throw scanner.error(
        `${describe(keyword)} adds ${feature}, which is not read. Export the model as polygons.`,
        'UNSUPPORTED',
      );
    }
    const lacksSpace = /^[vf]\d/i.test(keyword);
    if (lacksSpace || !/^[a-z]\w*$/i.test(keyword)) {
      throw scanner.unexpected('an OBJ statement such as "v" or "f"');
    }
  }

  /** Moves to the statement's next word, if one comes before a comment or the end of the line. */
  private nextArgument(): boolean {
    const { scanner } = this;
    if (!scanner.nextWordInLine()) return false;
    if (!scanner.startsWith('#')) return true;
    scanner.skipLine();
    return false;
  }
}
