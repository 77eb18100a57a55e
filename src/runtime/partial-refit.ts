// The crossing into the kernel of `moveVertices`.
import * as record from './generated/kernel.js';
import * as abi from './generated/partial-refit.js';
import type { HierarchyKind } from './hierarchy.js';
import type { KernelMesh } from './kernel-mesh.js';
import { link } from './kernel.js';

const kernel = link(abi.CODE);

/** Fills `out` with the leaf that holds each triangle, in a tree that the mesh has. */
export function findLeavesOfTriangles(
  mesh: KernelMesh,
  kind: HierarchyKind,
  out: Uint32Array,
): Uint32Array {
  const core = kernel();
  const block = core.allocate(out.byteLength);
  core.exports.findLeavesOfTriangles(mesh.layoutAddress(kind), block.address);
  out.set(core.u32.subarray(block.address / 4, block.address / 4 + out.length));
  core.free(block);
  return out;
}

/**
 * The radius of a ball about the mesh's centre that holds its old vertices and these new ones. null
 * if the trees' frame does not suit that ball, or a mesh with this box.
 */
export function radiusWith(
  mesh: KernelMesh,
  points: Float64Array,
  box: Float64Array,
): number | null {
  const fields = kernel().f64.subarray(mesh.address >>> 3);
  const [x, y, z] = fields.subarray(record.MESH_SHAPE_CENTRE);
  let radius = fields[record.MESH_SHAPE_RADIUS];
  for (let i = 0; i < points.length; i += 3) {
    const [dx, dy, dz] = [points[i] - x, points[i + 1] - y, points[i + 2] - z];
    radius = Math.max(radius, Math.sqrt(dx * dx + dy * dy + dz * dz));
  }
  const diagonal = Math.hypot(box[3] - box[0], box[4] - box[1], box[5] - box[2]);
  return radius < Math.min(fields[record.MESH_SHAPE_UNIT], 2 * diagonal) ? radius : null;
}

/** What a move of a few vertices has changed. */
export interface Change {
  /** The mesh's least corner, and then its greatest. */
  box: Float64Array;
  radius: number;
  hasRimMoved: boolean;
  /** For each fitted tree that is kept, the leaves that have changed, in ascending order. */
  leaves: Map<HierarchyKind, Uint32Array>;
}

/** The vertices have been written. If this throws, nothing else has been. */
export function followChange(mesh: KernelMesh, { box, radius, hasRimMoved, leaves }: Change): void {
  const core = kernel();
  const block = core.allocate(Math.max(0, ...[...leaves.values()].map((list) => list.byteLength)));
  const at = mesh.address >>> 3;
  core.f64.set(box.subarray(0, 3), at + record.MESH_SHAPE_LOW);
  core.f64.set(box.subarray(3, 6), at + record.MESH_SHAPE_HIGH);
  core.f64[at + record.MESH_SHAPE_RADIUS] = radius;
  core.exports.renewMesh(mesh.address, Number(hasRimMoved));
  let kept = 0;
  for (const [kind, list] of leaves) {
    core.u32.set(list, block.address / 4);
    core.exports.refitLeaves(mesh.layoutAddress(kind), mesh.address, block.address, list.length);
    kept |= 1 << kind;
  }
  core.free(block);
  mesh.loosenTrees(kept);
}
