// A solid mesh in the working frame.
import { findHoleCentres } from '../../geometry/hole-centres.js';
import { inverse } from '../../math/affine.js';
import type { KernelMesh } from '../../runtime/kernel-mesh.js';
import { shapeContainsPoint } from '../../runtime/proximity.js';
import { POINT_AT, takeInput } from '../../runtime/query-input.js';
import { viewTrianglesInSlabs } from '../../runtime/triangles-in-slabs.js';
import type { Facet } from './facet.js';
import { type Plane, planeOfTriangle } from './plane.js';

const knownLids = /* @__PURE__ */ new WeakMap<
  KernelMesh,
  { revision: number; corners: number[] }
>();

/** A fan of triangles over each hole. The solid ends at that of a lone flat hole, and near the rest. */
function findLids(mesh: KernelMesh): number[] {
  const { positions, boundary } = mesh.viewData();
  const outline = mesh.outline();
  const size = Math.max(...[0, 1, 2].map((axis) => outline[21 + axis] - outline[axis]));
  const middle = [0, 1, 2].map((axis) => (outline[21 + axis] + outline[axis]) / 2);
  const centred = positions.map((value, i) => (value - middle[i % 3]) / size);
  return findHoleCentres(centred, boundary).flatMap((centre, edge) => [
    ...positions.subarray(3 * boundary[2 * edge], 3 * boundary[2 * edge] + 3),
    ...positions.subarray(3 * boundary[2 * edge + 1], 3 * boundary[2 * edge + 1] + 3),
    ...centre.map((value, axis) => middle[axis] + value * size),
  ]);
}

export class PosedSolid {
  /** Its point nearest to the working origin. Offsets from it are small, and so are posed precisely. */
  private readonly anchor: number[];
  private readonly posedAnchor: number[];

  constructor(
    readonly mesh: KernelMesh,
    private readonly pose: Float64Array,
    outline: Float64Array,
  ) {
    const toLocal = inverse(pose);
    const anchor = [0, 1, 2].map((axis) =>
      Math.max(outline[axis], Math.min(toLocal[9 + axis], outline[21 + axis])),
    );
    this.anchor = anchor;
    this.posedAnchor = anchor.map(
      (_, i) =>
        pose[i] * anchor[0] + pose[3 + i] * anchor[1] + pose[6 + i] * anchor[2] + pose[9 + i],
    );
  }

  holds(point: ArrayLike<number>, at = 0): boolean {
    const input = takeInput();
    input.set(this.pose);
    for (let i = 0; i < 3; i++) input[POINT_AT + i] = point[at + i];
    return shapeContainsPoint(this.mesh, input);
  }

  /** The local corners of up to `most` triangles near what is behind pairs of opposite planes. */
  viewTriangles(walls: readonly Plane[], most: number): Float64Array {
    const m = this.pose;
    const slabs: number[] = [];
    for (let i = 0; i < walls.length; i += 2) {
      const { x, y, z } = walls[i];
      const nx = m[0] * x + m[1] * y + m[2] * z;
      const ny = m[3] * x + m[4] * y + m[5] * z;
      const nz = m[6] * x + m[7] * y + m[8] * z;
      const scale = 1 / Math.sqrt(nx * nx + ny * ny + nz * nz);
      const [low, high] = [walls[i + 1].heightOf(m, 9), -walls[i].heightOf(m, 9)];
      slabs.push(nx * scale, ny * scale, nz * scale, low * scale, high * scale);
    }
    return viewTrianglesInSlabs(this.mesh, slabs, most);
  }

  /** Of the triangle whose local corners start at an index. Null if it has no area. */
  facetOf(corners: ArrayLike<number>, at: number): Facet | null {
    const { pose: m, anchor, posedAnchor } = this;
    const points = [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5];
    for (let k = 0; k < 9; k += 3) {
      const x = corners[at + k] - anchor[0];
      const y = corners[at + k + 1] - anchor[1];
      const z = corners[at + k + 2] - anchor[2];
      for (let i = 0; i < 3; i++) {
        points[k + i] = m[i] * x + m[3 + i] * y + m[6 + i] * z + posedAnchor[i];
      }
    }
    const plane = planeOfTriangle(points, 0, 3, 6);
    return plane && { points, plane };
  }

  lids(): Facet[] {
    const { mesh } = this;
    if (mesh.isSealed) return [];
    let known = knownLids.get(mesh);
    if (known?.revision !== mesh.revision) {
      knownLids.set(mesh, (known = { revision: mesh.revision, corners: findLids(mesh) }));
    }
    const lids: Facet[] = [];
    for (let at = 0; at < known.corners.length; at += 9) {
      const lid = this.facetOf(known.corners, at);
      if (lid) lids.push(lid);
    }
    return lids;
  }
}
