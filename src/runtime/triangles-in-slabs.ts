// The crossing into the kernel of `overlapVolume`.
import * as abi from './generated/overlap-volume.js';
import type { KernelMesh } from './kernel-mesh.js';
import { link } from './kernel.js';

const kernel = link(abi.CODE);

const TRIANGLE_BYTES = 9 * 8;

/**
 * Nine coordinates for each triangle of a solid's skin that may meet all the slabs, for up to `most`
 * of them. A slab is five numbers in the mesh's frame: a unit normal, and the range along it. The
 * view lasts until the kernel next allocates.
 */
export function viewTrianglesInSlabs(
  mesh: KernelMesh,
  slabs: readonly number[],
  most: number,
): Float64Array {
  const address = mesh.readyWithAnyTree();
  const core = kernel();
  const capacity = Math.min(most, mesh.triangleCount);
  const slabBytes = 8 * slabs.length;
  const block = core.allocate(slabBytes + TRIANGLE_BYTES * capacity);
  const cornersAt = block.address + slabBytes;
  core.f64.set(slabs, block.address / 8);
  const count = core.exports.listTrianglesInSlabs(
    address,
    block.address,
    slabBytes / abi.SLAB_BYTES,
    cornersAt,
    capacity,
  );
  core.free(block);
  return core.f64.subarray(cornersAt / 8, cornersAt / 8 + 9 * count);
}
