import type { Quat, Vec3 } from '../math/vectors.js';

/** 'gltf' covers GLB too. Later releases may add formats. */
export type ModelFormat =
  'stl' | 'obj' | 'ply' | 'off' | '3mf' | 'gltf' | 'collada' | 'ifc' | 'step' | 'iges';

/** Triangles at the file's own precision. `triangleMesh` takes one as it is. */
export interface ModelMesh {
  /** x, y, z for each vertex, in the part's own frame. All finite, and all used by a triangle. */
  positions: Float32Array | Float64Array;
  /** Three vertices for each triangle, wound as in the file. */
  indices: Uint32Array;
  /**
   * How far the file's encoding may have moved a vertex, in the part's own frame, where the
   * coordinates alone do not show it, as with quantised glTF.
   */
  precision?: number;
  /** How far the triangles may lie from the curved faces that they stand for. Absent if none is. */
  chordError?: number;
  /**
   * Tessellates the same faces again, in the same frame, to this chord error or as near to it as
   * the limits allow. Not enumerable, so that a mesh can still be posted to a worker.
   */
  refine?: (chordError: number) => Promise<ModelMesh>;
}

/** What a part is, as far as its file says. A field is absent, never empty. All are untrusted text. */
export interface PartIdentity {
  /**
   * The GlobalId in IFC, and the path from the root in an assembly or a scene. It survives
   * reordering and re-export as far as the file allows.
   */
  id?: string;
  /** The IFC class, such as "IfcWallStandardCase". */
  type?: string;
  /** The classes that `type` derives from, nearest first, such as "IfcWall". */
  supertypes?: readonly string[];
  /** The classes and supertypes of the IFC elements that the part is a piece of, as a layer is of a wall. */
  assemblyTypes?: readonly string[];
  /** The name of the storey that the part is on. */
  storey?: string;
  /** The names of the systems that the part, or an assembly around it, belongs to. */
  systems?: readonly string[];
  /** The id of the nearest assembly that holds the part. */
  parent?: string;
  /** That assembly's name. */
  parentName?: string;
  /** The id of the element whose opening the part fills, such as a door's wall. */
  host?: string;
}

/** One placed mesh of a model. */
export interface ModelPart extends PartIdentity {
  /** Untrusted text; empty when the file gives none. */
  name: string;
  /** Has at least one triangle. Instances share one object. */
  mesh: ModelMesh;
  /** The separate solids that make up `mesh`, in the same frame, if a CAD product has several. */
  bodies?: ModelMesh[];
  /** To the file's world space: a valid 4×4 pose, translation at 12..14, or null for the identity. */
  pose: Float64Array | null;
  /** The index of the glTF node. Each GPU instance is a part of its own, with its node's index. */
  node?: number;
  /** The length unit of the file's world space, if it declares one. */
  metersPerUnit?: number;
}

/** Geometry that a file has and its model lacks. A check of that model is incomplete. */
export interface Omission {
  /** The part that is missing, or lacks some of its faces. Empty if that cannot be told. */
  name: string;
  /** A sentence. May quote untrusted text. */
  reason: string;
}

/** Where a model is on a map. It has not been applied to the parts. */
export interface MapConversion {
  /**
   * From the file's world space to eastings, northings and height, all in the file's own length
   * unit: a 4×4 pose, translation at 12..14.
   */
  pose: Float64Array;
  /** The map's name, such as "EPSG:28992". Untrusted text; empty when the file gives none. */
  crs: string;
  /** The unit that the file states its offsets in. Null if it does not say, and its own is assumed. */
  metersPerMapUnit: number | null;
}

/** What a file holds. */
export interface Model {
  /** The format that was read. */
  format: ModelFormat;
  /** In the file's order, units and axes. Never empty. */
  parts: ModelPart[];
  /** The length unit, such as 0.001 for millimetres. Null when the file declares none. */
  metersPerUnit: number | null;
  /** Null when the file declares no up axis. */
  up: 'y' | 'z' | null;
  /** Present if an IFC file has one. */
  mapConversion?: MapConversion;
  /** What was left out or assumed. May quote untrusted text. */
  warnings: string[];
  /** Every part that could not be read, or only in part. */
  omitted: Omission[];
}

/** Each is a whole number, or Infinity for no limit. */
export interface ModelLimits {
  /** Triangles, every instance counted. Default 50 million. */
  maxTriangles?: number;
  /** Parts, every instance counted. Default 1 million. */
  maxParts?: number;
  /**
   * Bytes of the file and its side files, or of what they unpack to. Default 2 GiB; unless this is
   * set, an archive may also unpack to no more than 100 times its size, or 16 MiB if that is more.
   */
  maxBytes?: number;
  /** Corners of one concave face, which takes more than linear time to split. Default 10,000. */
  maxCorners?: number;
}

/** How to read a file. */
export interface LoadOptions {
  /** The file's name, for errors. Its extension hints at the format, but the content decides. */
  name?: string;
  /** Reads the file as this format, whatever its name and content suggest. */
  format?: ModelFormat;
  /**
   * Supplies the side files of glTF and STEP. It is never given a URL or an absolute path, but the path
   * may contain `..`: for an untrusted model, refuse any that leads out of its folder.
   */
  readFile?: (relativePath: string) => Uint8Array | Promise<Uint8Array>;
  /** Past any of these, the file is refused with the code LIMIT_EXCEEDED. */
  limits?: ModelLimits;
  /**
   * Where web-ifc and occt-import-js are, for browsers and bundles. Node finds them unaided. `step`
   * serves IGES too.
   */
  peers?: { ifc?: ModelPeer; step?: ModelPeer };
}

/** An optional peer package, which is needed only once a file of its format is read. */
export interface ModelPeer {
  /** Gives the package, such as `() => import('web-ifc')`. */
  load?: () => unknown;
  /** The address of the package's `.wasm` file. */
  wasmUrl?: string | URL;
}

/** The formats of point clouds. Later releases may add to them. */
export type PointFormat = 'ply' | 'pcd';

/** What a point cloud's file holds. */
export interface PointSet {
  /** The format that was read. */
  format: PointFormat;
  /** x, y, z for each point, in the file's order, units and axes. All finite. May be empty. */
  points: Float32Array | Float64Array;
  /** How many points were left out for a NaN or an infinity, as a depth camera's misses are. */
  skipped: number;
  /** The sensor's pose, if a PCD file gives one. As in PCL, it has not been applied to the points. */
  viewpoint: { position: Vec3; rotation: Quat } | null;
  /** What was assumed. */
  warnings: string[];
}

/** How to read a point cloud. */
export interface PointOptions {
  /** The file's name, for errors. Its extension hints at the format, but the content decides. */
  name?: string;
  /** Reads the file as this format, whatever its name and content suggest. */
  format?: PointFormat;
  /** Past this, the file is refused with the code LIMIT_EXCEEDED. */
  limits?: Pick<ModelLimits, 'maxBytes'>;
}
