// The crossings into the kernel of selections.
import { worldAxes } from '../math/frames.js';
import type { Plane } from '../math/plane.js';
import { dot } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import * as abi from './generated/selection.js';
import type { KernelField } from './kernel-field.js';
import type { KernelMesh } from './kernel-mesh.js';
import { link } from './kernel.js';
import { DIRECTION_AT, POINT_AT, sendInput, takeInput } from './query-input.js';

const kernel = link(abi.CODE);

export { MOST_PLANES } from './generated/selection.js';

/** What is on or in front of every plane, and in the ball or the lasso if there is one. */
export interface RegionData {
  planes: Plane[];
  ball?: { center: Vec3; radius: number };
  /** The rows give x, y and w of clip space. The polygon is x and y of each point. */
  lasso?: { rows: Plane[]; polygon: Float64Array };
  /** Its low corner and its high one, where those are at hand. */
  bounds?: Float64Array;
}

export type Place = 'inside' | 'outside' | 'unsure';

function writeVector(out: Float64Array, at: number, { x, y, z }: Vec3): void {
  out[at] = x;
  out[at + 1] = y;
  out[at + 2] = z;
}

function send(pose: ArrayLike<number>, point?: Vec3, direction?: Vec3): void {
  const input = takeInput();
  for (let i = 0; i < pose.length; i++) input[i] = pose[i];
  if (point) writeVector(input, POINT_AT, point);
  if (direction) writeVector(input, DIRECTION_AT, direction);
  sendInput(input);
}

/** Of the tree that is readied. The mesh keeps it for as long as that tree. */
function leafOrderOf(mesh: KernelMesh): number {
  let order = mesh.leafOrders[mesh.readied];
  if (!order) {
    const core = kernel();
    order = mesh.leafOrders[mesh.readied] = core.allocate(
      core.exports.leafOrderBytes(mesh.address),
    );
    core.exports.fillLeafOrder(mesh.address, order.address);
  }
  return order.address;
}

/** A region in the kernel's memory. A pose is twelve numbers, and no shape is empty. */
export class KernelRegion {
  constructor(
    readonly data: RegionData,
    readonly wantsContained: boolean,
    private readonly address: number,
  ) {}

  /** The triangles that it takes. The view lasts until the kernel next allocates. */
  viewTriangles(body: KernelMesh | KernelField, pose: ArrayLike<number>): Uint32Array {
    const shape = body.readyForRays();
    const order = body.kind === 'triangleMesh' ? leafOrderOf(body) : 0;
    const core = kernel();
    const list = core.allocate(4 * (body.pieceCount + abi.SPARE_WORDS));
    send(pose);
    const count = core.exports.searchTriangles(
      this.address,
      shape,
      order,
      abi.GOAL_LIST,
      list.address,
    );
    core.free(list);
    return core.u32.subarray(list.address / 4, list.address / 4 + count);
  }

  /** Whether it contains every triangle or else, as it wants, touches any. */
  takesSurface(body: KernelMesh | KernelField, pose: ArrayLike<number>): boolean {
    const shape = body.readyForRays();
    const goal = this.wantsContained ? abi.GOAL_ANY_LEFT : abi.GOAL_ANY_TAKEN;
    send(pose);
    const isFound = kernel().exports.searchTriangles(this.address, shape, 0, goal, 0) > 0;
    return isFound !== this.wantsContained;
  }

  placeOfBox(pose: ArrayLike<number>, centre: Vec3, halfExtents: Vec3): Place {
    send(pose, centre, halfExtents);
    const open = kernel().exports.judgeBox(this.address) | 0;
    if (open > 0) return 'unsure';
    return open === 0 ? 'inside' : 'outside';
  }

  holds(point: Vec3): boolean {
    send([], point);
    return Boolean(kernel().exports.regionHolds(this.address));
  }
}

function rowsOf({ ball, lasso }: RegionData): Plane[] {
  if (!ball) return lasso?.rows ?? [];
  return worldAxes().map((normal) => ({ normal, constant: -dot(normal, ball.center) }));
}

function writePlanes(planes: Plane[], first: number): void {
  const { f64 } = kernel();
  planes.forEach(({ normal, constant }, i) => {
    const at = first + (i * abi.LINEAR_BYTES) / 8;
    writeVector(f64, at + abi.LINEAR_X, normal);
    f64[at + abi.LINEAR_CONSTANT] = constant;
  });
}

function writeLasso(polygon: Float64Array, address: number): void {
  const { f64, u32, exports } = kernel();
  u32[address / 4 + abi.LASSO_POINT_COUNT_WORD] = polygon.length / 2;
  for (let i = 0, at = address / 8 + abi.LASSO_POINTS; i <= polygon.length; i += 2, at += 3) {
    f64[at] = polygon[i % polygon.length];
    f64[at + 1] = polygon[(i + 1) % polygon.length];
    f64[at + 2] = 0;
  }
  exports.sortLassoEdges(address);
}

/** Lends the kernel a region until `use` returns. */
export function withRegion<T>(
  data: RegionData,
  wantsContained: boolean,
  use: (region: KernelRegion) => T,
): T {
  const { planes, ball, lasso } = data;
  const lassoAt = 8 * abi.REGION_PLANES + planes.length * abi.LINEAR_BYTES;
  const pointBytes = 3 * 8 + 4 * abi.LASSO_WORDS_PER_POINT;
  const lassoBytes = lasso ? abi.LASSO_BYTES + pointBytes * (lasso.polygon.length / 2 + 1) : 0;
  const core = kernel();
  const block = core.allocate(lassoAt + lassoBytes);
  try {
    const { address } = block;
    const words = core.u32.subarray(address / 4);
    words[abi.REGION_FORM_WORD] = lasso ? abi.FORM_LASSO : ball ? abi.FORM_BALL : abi.FORM_NONE;
    words[abi.REGION_PLANE_COUNT_WORD] = planes.length;
    words[abi.REGION_WANTS_CONTAINED_WORD] = Number(wantsContained);
    words[abi.REGION_LASSO_WORD] = address + lassoAt;
    core.f64[address / 8 + abi.REGION_RADIUS] = ball?.radius ?? 0;
    writePlanes(rowsOf(data), address / 8 + abi.REGION_ROWS);
    writePlanes(planes, address / 8 + abi.REGION_PLANES);
    if (lasso) writeLasso(lasso.polygon, address + lassoAt);
    return use(new KernelRegion(data, wantsContained, address | 0));
  } finally {
    core.free(block);
  }
}
