// Copies of what a mesh's trees hold.
import { vectorAt } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import type { Address } from './address.js';
import * as abi from './generated/inspect.js';
import type { HierarchyKind } from './hierarchy.js';
import type { KernelMesh } from './kernel-mesh.js';
import { link } from './kernel.js';

const kernel = link(abi.CODE);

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

function leafCountOf(tree: Address): number {
  return kernel().u32[(tree >>> 2) + abi.TREE_LEAF_COUNT_WORD];
}

/** The triangles of each leaf. */
export function copyLeaves(mesh: KernelMesh, kind: HierarchyKind): number[][] {
  if (mesh.triangleCount === 0) return [];
  const tree = mesh.treeAddress(kind);
  const { exports, u32 } = kernel();
  return Array.from({ length: leafCountOf(tree) }, (_, leaf) => {
    const at = exports.trianglesOfLeaf(tree, leaf) >>> 2;
    return [...u32.subarray(at, at + abi.LEAF_CAPACITY)].filter((triangle) => (triangle | 0) >= 0);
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
  const list = core.allocate(4 * leafCountOf(tree));
  try {
    const count = core.exports.listBranches(tree, Math.min(depth, DEEPEST), list.address);
    return Array.from({ length: count }, (_, i) => {
      const branch = core.u32[list.address / 4 + i];
      return convert(copyVolume(core.exports.recordVolume(mesh.address, tree, branch)));
    });
  } finally {
    core.free(list);
  }
}

function copyVolume(volume: Address): TreeVolume {
  const { f64, u32 } = kernel();
  const at = volume >>> 3;
  const slabs = [];
  for (let i = 0; i < u32[2 * at + abi.VOLUME_SLAB_COUNT_WORD]; i++) {
    const slab = at + abi.VOLUME_SLABS + (i * abi.SLAB_BYTES) / 8;
    slabs.push({
      direction: vectorAt(f64, slab + abi.SLAB_X),
      middle: f64[slab + abi.SLAB_MIDDLE],
      half: f64[slab + abi.SLAB_HALF],
    });
  }
  return { center: vectorAt(f64, at + abi.VOLUME_X), radius: f64[at + abi.VOLUME_RADIUS], slabs };
}
