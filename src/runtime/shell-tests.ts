// What the repair of a mesh asks about its shells, which are not empty and share one frame.
import { IDENTITY } from '../math/affine.js';
import { POSE_LENGTH } from '../math/pose.js';
import * as abi from './generated/shell-tests.js';
import { AABB } from './hierarchy.js';
import type { KernelMesh } from './kernel-mesh.js';
import { link } from './kernel.js';
import { POINT_AT, sendInput, takeInput } from './query-input.js';

const kernel = link(abi.CODE);

function inputAtRest(): Float64Array {
  const input = takeInput();
  input.set(IDENTITY);
  input.set(IDENTITY, POSE_LENGTH);
  return input;
}

/** Whether their triangles meet, whatever they enclose. */
export function shellsMeet(a: KernelMesh, b: KernelMesh): boolean {
  sendInput(inputAtRest());
  return kernel().exports.meshSurfacesMeet(a.readyWith(AABB), b.readyWith(AABB)) !== 0;
}

export function shellHolds(shell: KernelMesh, points: Float64Array, vertex: number): boolean {
  const input = inputAtRest();
  input.set(points.subarray(3 * vertex, 3 * vertex + 3), POINT_AT);
  sendInput(input);
  return kernel().exports.meshContainsPoint(shell.readyWith(AABB)) !== 0;
}
