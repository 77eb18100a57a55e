// Copies of what a mesh's trees hold. kernel/exports/inspect.ts has the layouts.
import { vectorAt } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { CODE } from './generated/inspect.js';
import type { HierarchyKind } from './hierarchy.js';
import type { KernelMesh } from './kernel-mesh.js';
import { kernel, link } from './kernel.js';

link(CODE);

/** Deeper than any tree, and within the kernel's integers. */
const DEEPEST = 2 ** 31 - 1;

/** The points with |direction . point - middle| <= half. */
export interface TreeSlab {
  direction: Vec3;
  middle: number;
  half: number;
}

/** In the mesh's coordinates. A sphere has no slabs, a box three and an 18-DOP nine. */
export interface TreeVolume {
  center: Vec3;
  radius: number;
  slabs: TreeSlab[];
}

/** The triangles of each leaf. */
export function copyLeaves(mesh: KernelMesh, kind: HierarchyKind): number[][] {
  if (mesh.triangleCount === 0) return [];
  const tree = mesh.treeAddress(kind);
  const { exports, u32 } = kernel();
  const capacity = exports.leafCapacity();
  return Array.from({ length: exports.leafCountOf(tree) }, (_, leaf) => {
    const at = exports.leafTrianglesAddress(tree, leaf) >>> 2;
    return [...u32.subarray(at, at + capacity)].filter((triangle) => (triangle | 0) >= 0);
  });
}

/** The volumes at a depth and the leaves above it, each passed through `convert`. */
export function copyVolumes<T>(
  mesh: KernelMesh,
  kind: HierarchyKind,
  depth: number,
  convert: (volume: TreeVolume) => T,
): T[] {
  if (mesh.triangleCount === 0) return [];
  const tree = mesh.treeAddress(kind);
  const core = kernel();
  const list = core.allocate(4 * core.exports.leafCountOf(tree));
  try {
    const count = core.exports.listBranches(tree, Math.min(depth, DEEPEST), list.address);
    return Array.from({ length: count }, (_, i) => {
      const length = core.exports.recordVolume(mesh.address, tree, core.u32[list.address / 4 + i]);
      const at = core.exports.volumeRecordAddress() >>> 3;
      return convert(unpack(core.f64.subarray(at, at + length)));
    });
  } finally {
    core.free(list);
  }
}

function unpack(record: Float64Array): TreeVolume {
  const slabs = [];
  for (let at = 4; at < record.length; at += 5) {
    slabs.push({ direction: vectorAt(record, at), middle: record[at + 3], half: record[at + 4] });
  }
  return { center: vectorAt(record, 0), radius: record[3], slabs };
}
