// What the lines of mass-union.ts cross: the faces of a mesh, and the children of a compound.
import { compact } from '../geometry/compact.js';
import { columnsOf, compose, inverse, mapPoint, mapPoints, transformOf } from '../math/affine.js';
import { determinantOf } from '../math/frames.js';
import { vec3 } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { boxCorners, type KernelShape } from '../runtime/kernel-shape.js';
import { shapeContainsPoint } from '../runtime/proximity.js';
import { DIRECTION_AT, LIMIT_AT, POINT_AT, takeInput } from '../runtime/query-input.js';
import { copyRayHit, findRayHit } from '../runtime/surface.js';
import { byKind } from '../shapes/kinds.js';
import { boundPoints } from '../volumes/aabb.js';
import type { Moments } from './mass-moments.js';
import type { Lines, Piece } from './mass-union.js';

/** A ray starts again this far past a hit, as a share of its way through the child's box. */
const STEP_PAST = 1e-7;

/** Keeps the box of a foil or a wire from being flat, as a share of its variance. */
const LEAST_VARIANCE = 1e-14;

const UNIT_CUBE = /* @__PURE__ */ boxCorners([0, 0, 0], [1, 1, 1]);

/** One triangle at a time. */
export class Face implements Piece {
  weight = 0;
  private readonly corners = new Float64Array(9);
  private density = 0;
  /** Twice the area that is seen along z, negative where the lines enter. */
  private area = 0;
  private sign = 1;

  constructor(private readonly view: Float64Array) {}

  /** `sign` is 1 if the solid is behind it, and `density` its weight per area. */
  load(corners: Float64Array, sign: number, density: number): this {
    const { view: m, corners: p } = this;
    for (let i = 0; i < 9; i++) {
      const axis = i % 3;
      const at = i - axis;
      p[i] = m[axis] * corners[at] + m[3 + axis] * corners[at + 1] + m[6 + axis] * corners[at + 2];
      p[i] += m[9 + axis];
    }
    this.area = this.side(0, p[0], p[1]);
    this.sign = sign;
    this.density = density;
    this.weight = (density * Math.abs(this.area)) / 2;
    return this;
  }

  pointAt(u: number, v: number): Vec3 {
    const p = this.corners;
    const [b, c] = u + v > 1 ? [1 - u, 1 - v] : [u, v];
    const mix = (i: number): number => p[i] + b * (p[3 + i] - p[i]) + c * (p[6 + i] - p[i]);
    return vec3(mix(0), mix(1), mix(2));
  }

  trace({ tree, points, densities, entries, exits }: Lines): void {
    if (this.area === 0) return;
    const p = this.corners;
    tree.search(this.meetsBox, (line) => {
      let z = 0;
      for (let corner = 0; corner < 3; corner++) {
        const share = this.side(corner, points[3 * line], points[3 * line + 1]) / this.area;
        if (share < 0) return;
        z += share * p[3 * corner + 2];
      }
      densities[line] += this.density;
      (this.sign * this.area > 0 ? exits : entries)[line].push(z);
    });
  }

  /** Twice the signed area between a point and the edge opposite a corner. */
  private side(corner: number, x: number, y: number): number {
    const p = this.corners;
    const from = 3 * ((corner + 1) % 3);
    const to = 3 * ((corner + 2) % 3);
    return (p[from] - x) * (p[to + 1] - y) - (p[from + 1] - y) * (p[to] - x);
  }

  private readonly meetsBox = (boxes: Float64Array, at: number): boolean => {
    const { corners: p, area } = this;
    for (let i = 0; i < 2; i++) {
      if (Math.min(p[i], p[3 + i], p[6 + i]) > boxes[at + 3 + i]) return false;
      if (Math.max(p[i], p[3 + i], p[6 + i]) < boxes[at + i]) return false;
    }
    // A long slanting triangle has a large box, so its edges are tested too.
    for (let corner = 0; corner < 3; corner++) {
      const from = 3 * ((corner + 1) % 3);
      const to = 3 * ((corner + 2) % 3);
      const x = boxes[(p[from + 1] - p[to + 1]) * area > 0 ? at + 3 : at];
      const y = boxes[(p[to] - p[from]) * area > 0 ? at + 4 : at + 1];
      if (this.side(corner, x, y) * area < 0) return false;
    }
    return true;
  };
}

/** A mesh's outline is its own box, which is loose around a slanting strut. */
function cornersOf(shape: KernelShape): Float64Array {
  const body = byKind(shape);
  if (body.kind !== 'triangleMesh') return shape.outline() as Float64Array;
  return compact({ positions: body.copyPositions(), indices: body.copyIndices() }).positions;
}

/**
 * The map from the unit cube to a slanted box around a shape. Its axes are the Cholesky factor of the
 * shape's spread, so a plate or a strut fills it however it lies.
 */
export function boxAround(shape: KernelShape, { centre, spread: s }: Moments): Float64Array {
  const least = LEAST_VARIANCE * (s[0] + s[4] + s[8]);
  const root = (variance: number): number => Math.sqrt(Math.max(variance, least));
  const xx = root(s[0]);
  const [xy, xz] = [s[1] / xx, s[2] / xx];
  const yy = root(s[4] - xy * xy);
  const yz = (s[5] - xy * xz) / yy;
  const zz = root(s[8] - xz * xz - yz * yz);
  const at = vec3(centre[0], centre[1], centre[2]);
  const frame = transformOf(vec3(xx, xy, xz), vec3(0, yy, yz), vec3(0, 0, zz), at);
  const { min, max } = boundPoints(mapPoints(inverse(frame), cornersOf(shape)));
  const [x, y, z] = [max.x - min.x, max.y - min.y, max.z - min.z];
  return compose(frame, transformOf(vec3(x, 0, 0), vec3(0, y, 0), vec3(0, 0, z), min));
}

/** A child of any kind, known only by rays and points. Its lines are spread through its box. */
export class Child implements Piece {
  private readonly box: Float64Array;

  /** `pose` leads to the view, and `box` is from `boxAround`. */
  constructor(
    private readonly shape: KernelShape,
    private readonly pose: Float64Array,
    box: Float64Array,
    readonly weight: number,
  ) {
    this.box = compose(pose, box);
  }

  pointAt(u: number, v: number, w: number): Vec3 {
    return mapPoint(this.box, vec3(u, v, w));
  }

  trace(lines: Lines): void {
    const { min, max } = boundPoints(mapPoints(this.box, UNIT_CUBE));
    const toCube = inverse(this.box);
    const perVolume = Math.abs(determinantOf(columnsOf(toCube)));
    lines.tree.search(
      (b, at) => b[at] <= max.x && b[at + 1] <= max.y && b[at + 3] >= min.x && b[at + 4] >= min.y,
      (line) => {
        const [x, y] = [lines.points[3 * line], lines.points[3 * line + 1]];
        let [from, to] = [-Infinity, Infinity];
        for (let axis = 0; axis < 3; axis++) {
          const start = toCube[axis] * x + toCube[3 + axis] * y + toCube[9 + axis];
          const [low, high] = [-start / toCube[6 + axis], (1 - start) / toCube[6 + axis]];
          from = Math.max(from, Math.min(low, high));
          to = Math.min(to, Math.max(low, high));
        }
        if (!(from < to)) return;
        lines.densities[line] += this.weight * perVolume * (to - from);
        this.march(x, y, from, to, lines.entries[line], lines.exits[line]);
      },
    );
  }

  /** Asks between each two hits whether that is inside, which holds for faces that coincide too. */
  private march(
    x: number,
    y: number,
    from: number,
    to: number,
    ins: number[],
    outs: number[],
  ): void {
    const step = Math.max(
      STEP_PAST * (to - from),
      Number.EPSILON * (Math.abs(from) + Math.abs(to)),
    );
    const hit = { distance: 0, point: vec3(0, 0, 0), normal: vec3(0, 0, 0), part: 0 };
    for (let last = NaN, start = from - step; ; start = last + step) {
      const found = findRayHit(this.shape, this.inputAt(x, y, start));
      if (found === 0) return;
      const next = start + copyRayHit(hit, found).distance;
      if (next > last && shapeContainsPoint(this.shape, this.inputAt(x, y, (last + next) / 2))) {
        ins.push(last);
        outs.push(next);
      }
      last = next;
    }
  }

  private inputAt(x: number, y: number, z: number): Float64Array {
    const input = takeInput();
    input.set(this.pose);
    input[POINT_AT] = x;
    input[POINT_AT + 1] = y;
    input[POINT_AT + 2] = z;
    input[DIRECTION_AT] = input[DIRECTION_AT + 1] = 0;
    input[DIRECTION_AT + 2] = 1;
    input[LIMIT_AT] = Infinity;
    return input;
  }
}
