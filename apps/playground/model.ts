import type { Quat, Vec3 } from 'solidhit';

export type Triple = [number, number, number];

/** A pose as plain data, which can be posted to a worker. */
export interface Placement {
  position: Vec3;
  rotation: Quat;
  scale: number;
}

/** Shapes as `serialize` gives them, so that a tree is built once and not in every thread. */
export interface SavedShapes {
  mesh: Uint8Array;
  /** The exact shape, where the mesh only approximates one. */
  primitive: Uint8Array | null;
}

/** What a body is made of, ready to draw and to query. It never changes. */
export interface Model {
  name: string;
  saved: SavedShapes;
  solid: boolean;
  /** The triangles, about the centre of their box. */
  positions: Float64Array;
  indices: Uint32Array;
  /** Half the diagonal of that box. */
  radius: number;
  /** A normal for each corner, and both ends of each sharp edge. Null for a heavy mesh. */
  finish: { normals: Float32Array; edges: Float32Array } | null;
  /** Null for a sample. */
  file: FileFacts | null;
}

export interface FileFacts {
  /** Where the centre of the box is in the file's coordinates. */
  centre: Triple;
  /** The sides of that box, in the file's unit. */
  size: Triple;
  partCount: number;
  declaredMetersPerUnit: number | null;
  /** As declared, unless the user has chosen another. */
  metersPerUnit: number | null;
  up: 'y' | 'z' | null;
  warnings: string[];
}

/** Loose triangles and lines in a model's own frame, with a colour for each vertex. */
export interface Drawing {
  faces: { positions: Float32Array; colours: Float32Array };
  lines: { positions: Float32Array; colours: Float32Array };
}
