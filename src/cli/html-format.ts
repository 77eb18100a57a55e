// What `--html` embeds in its page, and the viewer in apps/report reads back.
//
// There are two streams, so that the list does not wait for the model. Each is a run of sections,
// gzipped and cut into blocks of base64. A section is its length, as 4 bytes, then that many bytes.
// Numbers are little-endian.
//
//   findings: Overview as JSON | each Part as JSON | the pairs, PAIR_NUMBERS float64 each
//   geometry: the placements, PLACEMENT_NUMBERS float64 each |
//             for each mesh: MeshHeader as JSON | vertices | indices

export type StreamName = 'findings' | 'geometry';

export interface Overview {
  title: string;
  /** The one that was given, or else the greatest. */
  tolerance: number;
  isToleranceFixed: boolean;
  clearance: number;
  touchingFails: boolean;
  unit: string | null;
  up: 'y' | 'z' | null;
  notes: string[];
  warnings: string[];
  /** Geometry that the check lacks. The name may be empty. */
  omitted: { file: string; name: string; reason: string }[];
  /** Pairs of parts that could not be tested, and why. */
  untested: { a: number; b: number; reason: string }[];
  partCount: number;
}

export interface Part {
  /** No other part has it. */
  name: string;
  file: string;
  triangles: number;
  solid: boolean;
}

export const RELATIONS = [
  'overlapping',
  'a-inside-b',
  'b-inside-a',
  'duplicate',
  'apart',
  'touching',
] as const;

/** a, b, index into RELATIONS, depth, distance, point xyz, tolerance. */
export const PAIR_NUMBERS = 9;

/** The index of a part's mesh, then its pose. */
export const PLACEMENT_NUMBERS = 17;

/**
 * A vertex is three int32, in meshoptimizer's encoding, as are the indices. On each axis it lies at
 * centre + step * integer.
 */
export interface MeshHeader {
  vertexCount: number;
  indexCount: number;
  centre: number[];
  step: number[];
}

/** Steps across a mesh: a hundred times finer than the default tolerance, and exact in float32. */
export const GRID_STEPS = 2 ** 20;

export const VERTEX_BYTES = 12;
export const INDEX_BYTES = 4;
