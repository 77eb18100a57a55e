import { allocate } from '../geometry/allocate.js';
import { compact, type Triangles } from '../geometry/compact.js';
import { readIndices } from '../geometry/indices.js';
import { through } from '../geometry/mesh-data.js';
import { readPositions } from '../geometry/positions.js';
import { weld } from '../geometry/weld.js';
import { located, SolidhitError } from '../math/errors.js';
import { badOption } from '../math/options.js';
import { POSE_LENGTH, posePlace, readPose } from '../math/pose.js';
import { notAShape, shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { MeshHandle } from '../shapes/triangle-mesh.js';
import { extentOf } from '../world/shape-extent.js';
import type { ClashPart } from './types.js';

/** What instances share: a checked, welded and compact copy of a mesh, or the caller's own shape. */
export type Source = Triangles | Shape;

type GivenMesh = Extract<ClashPart, { mesh: unknown }>['mesh'];

export function isShape(source: Source): source is Shape {
  return 'kind' in source;
}

export function isSolid(shape: Shape): boolean {
  return !(shape instanceof MeshHandle) || shape.solid;
}

export function triangleCountOf(source: Source): number {
  if (!isShape(source)) return source.indices.length / 3;
  return source instanceof MeshHandle ? source.triangleCount : 0;
}

/** Where the parts are, as arrays that can be sent to another thread. */
export interface Placement {
  /** For each part, the index of its source. */
  sourceOf: Uint32Array;
  /** POSE_LENGTH numbers for each part. */
  poses: Float64Array;
}

/** The caller's parts, checked and copied. */
export class Assembly implements Placement {
  readonly names: string[] = [];
  readonly sources: Source[] = [];
  readonly sourceOf: Uint32Array;
  readonly poses: Float64Array;
  /** Min xyz, max xyz of each part, in world space. */
  readonly boxes: Float64Array;
  /** Sources by their positions and then their indices, or by their shape. */
  private readonly known = new Map<unknown, Map<unknown, number>>();

  constructor(partCount: number) {
    this.sourceOf = allocate(Uint32Array, partCount);
    this.poses = allocate(Float64Array, POSE_LENGTH * partCount);
    this.boxes = allocate(Float64Array, 6 * partCount);
  }

  /** `place` is what messages call the part. */
  add(part: ClashPart, place: string): void {
    if (typeof part !== 'object' || part === null) throw notAPart(part, place);
    const { name = '', pose = null } = part;
    if (typeof name !== 'string') throw badOption(`${place}.name`, name, 'a string');
    const index = this.names.length;
    const placed = poseOf(this, index);
    readPose(pose, posePlace(`${place}.pose`), placed, 0);
    this.sourceOf[index] = this.findSource(part, place);
    writeWorldBox(this.sources[this.sourceOf[index]], placed, this.boxes, 6 * index);
    this.names.push(name);
  }

  private findSource(part: ClashPart, place: string): number {
    const { mesh, shape } = part as { mesh?: GivenMesh; shape?: Shape };
    if (shape && !mesh) {
      shapeBody(shape, `${place}.shape`);
      return this.intern(shape, null, () => shape);
    }
    if (!mesh || shape) throw notAPart(part, place);
    const { positions, indices } = mesh;
    if (positions === undefined) {
      throw notAShape(`${place}.mesh`, mesh, '{ positions, indices }, or a shape as `shape`');
    }
    return this.intern(positions, indices, () => readMesh({ positions, indices }, place));
  }

  private intern(key: unknown, subkey: unknown, read: () => Source): number {
    const variants = this.known.get(key) ?? new Map<unknown, number>();
    const index = variants.get(subkey) ?? this.sources.push(read()) - 1;
    this.known.set(key, variants.set(subkey, index));
    return index;
  }
}

export function poseOf({ poses }: Placement, part: number): Float64Array {
  return poses.subarray(POSE_LENGTH * part, POSE_LENGTH * (part + 1));
}

function notAPart(part: unknown, place: string): SolidhitError {
  return notAShape(place, part, 'an object with either a mesh or a shape');
}

function readMesh(mesh: GivenMesh, place: string): Triangles {
  try {
    const given = readPositions(mesh.positions, 'positions');
    const indices = readIndices(mesh.indices, given.length / 3);
    const used = compact({ positions: given, indices });
    const { positions, remap } = weld(used.positions);
    return positions === used.positions
      ? used
      : { positions, indices: through(remap, used.indices) };
  } catch (error) {
    throw located(error, `${place}.mesh`);
  }
}

/** A mesh's box is that of its posed vertices, so that turning a long part brings in no extra pairs. */
function writeWorldBox(source: Source, pose: Float64Array, out: Float64Array, at: number): void {
  if (isShape(source) && !(source instanceof MeshHandle)) {
    return extentOf(shapeBody(source, 'shape')).writeBox(pose, out, at);
  }
  // A mesh with no triangles has no vertices either, which leaves its box empty.
  const { positions } = isShape(source) ? compact(source.body('shape').viewData()) : source;
  for (let axis = 0; axis < 3; axis++) {
    const [x, y, z] = [pose[axis], pose[3 + axis], pose[6 + axis]];
    let low = Infinity;
    let high = -Infinity;
    for (let i = 0; i < positions.length; i += 3) {
      const value = x * positions[i] + y * positions[i + 1] + z * positions[i + 2];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    out[at + axis] = low + pose[9 + axis];
    out[at + 3 + axis] = high + pose[9 + axis];
  }
}
