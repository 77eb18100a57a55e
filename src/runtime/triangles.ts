// Copies of a mesh's triangles and volumes in world space. A pose is twelve numbers.
import { vectorAt } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import type { Address } from './address.js';
import * as abi from './generated/triangles.js';
import type { KernelField } from './kernel-field.js';
import type { KernelMesh } from './kernel-mesh.js';
import { link } from './kernel.js';
import { sendInput, takeInput } from './query-input.js';

const kernel = link(abi.CODE);

const LEAF_CAPACITY = 4;

/** A volume of a tree. What is below it can be read until the mesh is deformed or freed. */
export interface WorldBranch {
  min: Vec3;
  max: Vec3;
  /** 0 for a leaf. */
  node: Address;
  /** Those of a leaf. */
  triangles: number[];
}

function sendPose(pose: Float64Array): void {
  const input = takeInput();
  input.set(pose);
  sendInput(input);
}

/** Nine numbers for each triangle, as it is stored. The view lasts until the kernel next allocates. */
export function viewCorners(
  body: KernelMesh | KernelField,
  pose: Float64Array,
  triangles: ArrayLike<number>,
): Float64Array {
  const { length } = triangles;
  const shape = body.kind === 'heightField' ? body.ready() : body.address;
  const core = kernel();
  const block = core.allocate((9 * 8 + 4) * length + 8);
  const listAt = block.address + 9 * 8 * length;
  core.u32.set(triangles, listAt / 4);
  sendPose(pose);
  core.exports.copyTriangles(shape, listAt, length, block.address);
  core.free(block);
  return core.f64.subarray(block.address / 8, listAt / 8);
}

/** Whichever tree a mesh has at hand. It is not empty. */
export class PosedTree {
  readonly root: WorldBranch;
  private readonly kind: number;

  constructor(
    private readonly mesh: KernelMesh,
    private readonly pose: Float64Array,
  ) {
    const address = mesh.readyForRays();
    this.kind = kernel().exports.treeKindOf(address);
    [this.root] = this.open(kernel().exports.rootNodeOf(address));
  }

  open(node: Address): WorldBranch[] {
    sendPose(this.pose);
    const { exports, f64, u32 } = kernel();
    const count = exports.openNode(this.mesh.address, this.kind, node);
    const branches: WorldBranch[] = [];
    for (let i = 0; i < count; i++) {
      const at = (abi.BRANCHES_ADDRESS + i * abi.WORLD_BRANCH_BYTES) / 8;
      const triangles = [];
      for (let k = 0; k < LEAF_CAPACITY && (u32[2 * at + k] | 0) >= 0; k++)
        triangles.push(u32[2 * at + k]);
      branches.push({
        min: vectorAt(f64, at + abi.WORLD_BRANCH_LOW),
        max: vectorAt(f64, at + abi.WORLD_BRANCH_HIGH),
        node: u32[2 * at + abi.WORLD_BRANCH_NODE_WORD] | 0,
        triangles,
      });
    }
    return branches;
  }
}
