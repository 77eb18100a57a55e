import type { ReadContext, Scene } from './context.js';
import { asText } from './encoding.js';
import { FaceSplitter, missingVertex, withoutLooseVertices } from './faces.js';
import { NumberList } from './number-list.js';
import { plainScene } from './part.js';
import { Scanner } from './scanner.js';

/**
 * The prefixes announce texture coordinates, colours, normals, a weight and a dimension. Some
 * writers leave no space between the keyword and the vertex count.
 */
const KEYWORD = /^(?:ST)?[CN]{0,2}(4?)n?OFF(\d*)$/i;

/** "0 0 0" and a line break. */
const LEAST_VERTEX_BYTES = 6;
/** "1 0" and a line break. */
const LEAST_FACE_BYTES = 4;

interface Header {
  vertices: number;
  faces: number;
  /** Whether each vertex has a fourth coordinate, which divides the others. */
  weighted: boolean;
}

/** Reads a Geomview OFF file as one part. What follows a vertex or a face on its line is skipped. */
export function readOff(bytes: Uint8Array, context: ReadContext): Scene {
  const text = asText(bytes) ?? bytes;
  const scanner = new Scanner(text, context, { comments: true });
  const header = readHeader(scanner);
  const { vertices, faces } = header;
  if (LEAST_VERTEX_BYTES * vertices + LEAST_FACE_BYTES * faces > text.length) {
    throw scanner.error(
      `the header gives ${vertices} vertices and ${faces} faces, which cannot fit in ` +
        `${bytes.length} bytes. The file is cut short or damaged; copy or export it again.`,
    );
  }
  const positions = readVertices(scanner, header);
  const indices = readFaces(scanner, faces, positions, context);
  while (scanner.nextWord()) {
    // A list of edges may follow, but a longer line is a face that the header left out.
    if (scanner.nextWordInLine() && scanner.nextWordInLine() && scanner.nextWordInLine()) {
      throw scanner.unexpected(
        `the end of the file after the ${faces} faces that the header gives`,
      );
    }
  }
  return plainScene([{ name: '', ...withoutLooseVertices({ positions, indices }) }]);
}

function readHeader(scanner: Scanner): Header {
  scanner.nextWord();
  // The keyword is optional.
  const [keyword, weight, joinedCount] = KEYWORD.exec(scanner.text()) ?? [];
  if (keyword && !joinedCount) scanner.nextWord();
  if (scanner.is('binary')) {
    throw scanner.error('binary OFF is not read. Export it as text, or as PLY.', 'UNSUPPORTED');
  }
  // Case alone tells the n of a dimension from the N of normals.
  if (keyword?.includes('nOFF')) {
    if (scanner.count('a dimension') !== 3) throw scanner.unexpected('3 dimensions');
    scanner.nextWord();
  }
  const vertices = joinedCount
    ? Number(joinedCount)
    : scanner.count(keyword ? 'the vertex count' : '"OFF" or the vertex count');
  scanner.nextWord();
  const faces = scanner.count('the face count');
  // The edge count means nothing, and may be missing.
  scanner.skipLine();
  return { vertices, faces, weighted: Boolean(weight) };
}

function readVertices(scanner: Scanner, { vertices, weighted }: Header): Float64Array {
  const positions = new Float64Array(3 * vertices);
  for (let at = 0; at < positions.length; at += 3) {
    scanner.nextWord();
    for (let axis = 0; axis < 3; axis++) {
      if (axis > 0) scanner.nextWordInLine();
      positions[at + axis] = scanner.coordinateOrNaN();
    }
    if (weighted) {
      scanner.nextWordInLine();
      const weight = scanner.coordinate();
      for (let i = at; i < at + 3; i++) {
        positions[i] /= weight;
        if (weight === 0 || Math.abs(positions[i]) === Infinity)
          throw scanner.unexpected('a weight away from zero');
      }
    }
    scanner.skipLine();
  }
  return positions;
}

function readFaces(
  scanner: Scanner,
  faces: number,
  positions: Float64Array,
  context: ReadContext,
): Uint32Array {
  const vertices = positions.length / 3;
  const splitter = new FaceSplitter(context, scanner.place);
  const indices = new NumberList(Uint32Array, 3 * Math.min(faces, context.limits.maxTriangles));
  for (let face = 0; face < faces; face++) {
    scanner.nextWord();
    for (let left = scanner.count("a face's number of corners"); left > 0; left--) {
      scanner.nextWord();
      const vertex = scanner.count('a vertex number');
      if (vertex >= vertices) throw scanner.error(missingVertex(vertex, vertices));
      splitter.corners.push(vertex);
    }
    splitter.split(positions, indices);
    scanner.skipLine();
  }
  return indices.finish();
}
