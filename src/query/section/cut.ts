// Cuts triangles into segments, and joins those by position.
//
// A solid's section is the one just behind the plane, together with the faces in the plane that have
// the solid in front of them. Segments run with the inside on their left, so where two such areas
// abut, their borders cancel.
import { concatenate } from '../../geometry/allocate.js';
import { SEAM_WIDTH } from '../../geometry/seams.js';
import { countTo, type Edges, type FindOpen, select, stitch } from '../../geometry/stitch.js';
import { cancelOpposites } from '../../geometry/topology.js';
import { weld } from '../../geometry/weld.js';
import { frameAround } from '../../math/frames.js';
import { heightOver, type Plane } from '../../math/plane.js';
import { addScaled, cross, dot, length, subtract, unit, vec3, vectorAt } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';

/** A section's segments, between distinct points. */
export interface Graph {
  /** In world space. */
  points: Float64Array;
  /** The same, on the plane, seen from its front: x, y and 0, about the first, in `unit`s. */
  flat: Float64Array;
  /** The mesh's diagonal. */
  unit: number;
  /** In `unit`s: points that are closer may be one, but for rounding. */
  rounding: number;
  /** From and to of each. */
  ends: Uint32Array;
  isSolid: boolean;
}

/** Turns the plane's own axes off the rows that holes come in, which `nest` sweeps along. */
const SKEW = /* @__PURE__ */ vec3(0.8273, 0.4519, 0.3338);

export class Cut {
  /** Six numbers for each segment: across triangles, along their edges, and round those in the plane. */
  private readonly across: number[] = [];
  private readonly along: number[] = [];
  private readonly around: number[] = [];

  constructor(
    private readonly plane: Plane,
    private readonly tolerance: number,
    private readonly isSolid: boolean,
    private readonly isMirrored: boolean,
  ) {}

  add(numbers: Float64Array, at: number): void {
    const corners = (this.isMirrored ? [0, 6, 3] : [0, 3, 6]).map((i) => vectorAt(numbers, at + i));
    const heights = corners.map((corner) => {
      const height = heightOver(this.plane, corner);
      return Math.abs(height) <= this.tolerance ? 0 : height;
    });
    const onPlane = heights.filter((height) => height === 0).length;
    if (onPlane === 3) return this.addFace(corners);
    // A surface also keeps the edge of a triangle that stands on the plane.
    const way = !this.isSolid && heights.every((height) => height >= 0) ? -1 : 1;
    let start: Vec3 | undefined;
    let end: Vec3 | undefined;
    for (let from = 2, to = 0; to < 3; from = to++) {
      const isGoingDown = way * heights[to] < 0;
      if (way * heights[from] < 0 === isGoingDown) continue;
      // From the same end for both triangles of an edge, so that they agree to the last bit.
      const [top, bottom] = isGoingDown ? [from, to] : [to, from];
      const share = heights[top] / (heights[top] - heights[bottom]);
      const point = addScaled(corners[top], subtract(corners[bottom], corners[top]), share);
      if (isGoingDown === way > 0) start = point;
      else end = point;
    }
    if (start && end) push(onPlane === 2 ? this.along : this.across, start, end);
  }

  toGraph(diagonal: number): Graph {
    const { across, along, around, isSolid } = this;
    const { positions: points, remap } = weld(Float64Array.from(across.concat(along, around)));
    const size = diagonal || 1;
    const flat = this.flatten(points, size);
    const cancel = (ends: Uint32Array): Uint32Array => cancelOpposites(points.length / 3, ends);
    const [alongAt, aroundAt] = [across.length / 3, (across.length + along.length) / 3];

    // Edges in the plane may overlap at seams and T-junctions, where they must be split alike.
    const ends = joined(remap.subarray(alongAt, aroundAt), cancel(remap.subarray(aroundAt)));
    const findOpen: FindOpen = (edges) => (isSolid ? cancel(edges.ends) : edges.ends);
    const widths = { seam: SEAM_WIDTH, crack: SEAM_WIDTH };
    const inPlane = stitch(flat, { ends, sources: countTo(ends.length / 2) }, widths, findOpen);
    const crossing = remap.subarray(0, alongAt).map((point) => inPlane.leaders[point]);
    const rounding = this.tolerance / length(this.plane.normal) / size;
    const graph = { points, flat, unit: size, rounding, isSolid };
    if (isSolid) return { ...graph, ends: cancel(joined(crossing, inPlane.ends)) };

    const part = (isAlong: boolean): Edges =>
      select(inPlane, (_from, _to, source) => source < along.length / 6 === isAlong);
    return {
      ...graph,
      ends: distinct(joined(crossing, part(true).ends, cancel(part(false).ends))),
    };
  }

  private addFace([a, b, c]: Vec3[]): void {
    const facesFront = dot(cross(subtract(b, a), subtract(c, a)), this.plane.normal) > 0;
    if (facesFront && this.isSolid) return;
    const [p, q] = facesFront ? [b, c] : [c, b];
    push(this.around, a, p);
    push(this.around, p, q);
    push(this.around, q, a);
  }

  private flatten(points: Float64Array, size: number): Float64Array {
    const [, u, v] = frameAround(unit(this.plane.normal) as Vec3, SKEW);
    const flat = new Float64Array(points.length);
    for (let at = 0; at < points.length; at += 3) {
      const offset = subtract(vectorAt(points, at), vectorAt(points, 0));
      flat[at] = dot(offset, u) / size;
      flat[at + 1] = dot(offset, v) / size;
    }
    return flat;
  }
}

function push(segments: number[], from: Vec3, to: Vec3): void {
  segments.push(from.x, from.y, from.z, to.x, to.y, to.z);
}

const joined = (...lists: Uint32Array[]): Uint32Array => concatenate(Uint32Array, lists);

/** Each segment once, whichever way it runs, and none of no length. */
function distinct(ends: Uint32Array): Uint32Array {
  const span = ends.reduce((most, point) => Math.max(most, point + 1), 0);
  const seen = new Set<number>();
  const kept: number[] = [];
  for (let i = 0; i < ends.length; i += 2) {
    const [from, to] = [ends[i], ends[i + 1]];
    const key = Math.min(from, to) * span + Math.max(from, to);
    if (from !== to && !seen.has(key)) kept.push(from, to);
    seen.add(key);
  }
  return Uint32Array.from(kept);
}
