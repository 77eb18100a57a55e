import { allocate } from '../geometry/allocate.js';
import type { SolidhitError } from '../math/errors.js';
import { badOption, readLength } from '../math/options.js';
import { POSE_LENGTH, posePlace, readPose } from '../math/pose.js';
import { notAShape, shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { extentOf } from '../world/shape-extent.js';
import { type Accuracy, accuracyUnder, readAccuracy } from './accuracy.js';
import { readIdentity } from './identity.js';
import { sizeOf } from './measure.js';
import { type Geometry, readMesh, type Source, trianglesOf } from './source.js';
import type { PartTraits } from './tolerance.js';
import type { ClashMesh, ClashPart, ReportedPart } from './types.js';

/** Where the parts are, as arrays that can be sent to another thread. */
export interface Placement {
  /** For each part, the index of its source. */
  sourceOf: Uint32Array;
  /** POSE_LENGTH numbers for each part. */
  poses: Float64Array;
  traits: PartTraits[];
}

/** The caller's parts, checked and copied. */
export class Assembly implements Placement {
  readonly parts: Omit<ReportedPart, 'triangles' | 'solid'>[] = [];
  /** What messages call each part. */
  readonly places: string[] = [];
  readonly traits: PartTraits[] = [];
  readonly sources: Source[] = [];
  readonly givens: Geometry[] = [];
  sourceOf: Uint32Array = new Uint32Array();
  poses: Float64Array = new Float64Array();
  /** Min xyz, max xyz of each part, in world space. */
  boxes: Float64Array = new Float64Array();
  private readonly sourceAccuracies: Accuracy[] = [];
  /** Sources by their positions and then their indices, or by their shape. */
  private readonly known = new Map<unknown, Map<unknown, number>>();

  constructor(partCount: number) {
    this.makeRoom(partCount);
  }

  /** For exactly this many more parts, all of which must then be added. */
  makeRoom(more: number): void {
    const { sourceOf, poses, boxes } = this;
    const count = sourceOf.length + more;
    (this.sourceOf = allocate(Uint32Array, count)).set(sourceOf);
    (this.poses = allocate(Float64Array, POSE_LENGTH * count)).set(poses);
    (this.boxes = allocate(Float64Array, 6 * count)).set(boxes);
  }

  /** `place` is what messages call the part. */
  add(part: ClashPart, place: string): void {
    if (typeof part !== 'object' || part === null) throw notAPart(part, place);
    const { name = '', pose = null } = part;
    if (typeof name !== 'string') throw badOption(`${place}.name`, name, 'a string');
    const index = this.parts.length;
    const placed = poseOf(this, index);
    readPose(pose, posePlace(`${place}.pose`), placed, 0);
    const unit = readLength(part.metersPerUnit ?? undefined, `${place}.metersPerUnit`, 0);
    const source = (this.sourceOf[index] = this.findSource(part, place));
    const size = this.measure(this.sources[source], placed, 6 * index);
    const accuracy = accuracyUnder(this.sourceAccuracies[source], placed);
    this.traits.push({ size, metersPerUnit: unit || null, ...accuracy });
    this.parts.push({ name, ...readIdentity(part) });
    this.places.push(place);
  }

  /** Writes a part's box, and returns its size. */
  private measure(source: Source, pose: Float64Array, at: number): number {
    const vertices = trianglesOf(source)?.positions;
    if (vertices) {
      writeWorldBox(vertices, pose, this.boxes, at);
      return sizeOf(vertices, pose);
    }
    const body = shapeBody(source as Shape, 'shape');
    extentOf(body).writeBox(pose, this.boxes, at);
    const outline = body.sizingOutline();
    return outline ? sizeOf(outline, pose) : Infinity;
  }

  private findSource(part: ClashPart, place: string): number {
    const { mesh, shape } = part as { mesh?: ClashMesh; shape?: Shape };
    if (shape && !mesh) {
      shapeBody(shape, `${place}.shape`);
      return this.intern(shape, null, () => this.addSource({ shape }, shape, place));
    }
    if (!mesh || shape) throw notAPart(part, place);
    const { positions, indices } = mesh;
    if (positions === undefined) {
      throw notAShape(`${place}.mesh`, mesh, '{ positions, indices }, or a shape as `shape`');
    }
    return this.intern(positions, indices, () =>
      this.addSource({ mesh }, readMesh({ positions, indices }, `${place}.mesh`), place),
    );
  }

  private addSource(given: Geometry, source: Source, place: string): number {
    const mesh = 'mesh' in given ? given.mesh : {};
    this.sourceAccuracies.push(readAccuracy(mesh, trianglesOf(source), `${place}.mesh`));
    this.givens.push(given);
    return this.sources.push(source) - 1;
  }

  private intern(key: unknown, subkey: unknown, add: () => number): number {
    const variants = this.known.get(key) ?? new Map<unknown, number>();
    const index = variants.get(subkey) ?? add();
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

/**
 * A mesh's box is that of its posed vertices, so that turning a long part brings in no extra pairs.
 * With no triangles it has no vertices either, which leaves its box empty.
 */
function writeWorldBox(
  positions: Float64Array,
  pose: Float64Array,
  out: Float64Array,
  at: number,
): void {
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
