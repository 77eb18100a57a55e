// What `--html` embeds in its page, and the viewer in apps/report reads back.
//
// There are two streams, so that the list does not wait for the model. Each is a run of sections,
// gzipped and cut into blocks of base64. A section is its length, as 4 bytes, then that many bytes.
// Numbers are little-endian.
//
//   findings: Overview as JSON | the command's JSON, with its lists emptied |
//             any number of [the name of a list, its next items] as JSON
//   geometry: the placements, PLACEMENT_NUMBERS float64 each |
//             for each mesh: MeshHeader as JSON | vertices | indices

export type StreamName = 'findings' | 'geometry';

export interface Overview {
  title: string;
  isToleranceFixed: boolean;
  /** How many parts the model has. The rest of the JSON's are their bodies, which rules compared. */
  partCount: number;
  /** What tells a part from its namesakes, by its index. Other parts go by their names. */
  labels: Record<number, string>;
  /** For each file, a hash of its path from the page. It tells one project's file from another's. */
  sources: Record<string, string>;
  /** For BCF's cameras: from the report's space to each file's own. */
  bcfFiles: { file: string; pose: number[] }[];
}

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
