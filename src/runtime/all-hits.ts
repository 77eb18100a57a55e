// The crossing into the kernel of `castRayAll`.
import type { Vec3 } from '../math/vectors.js';
import * as abi from './generated/all-hits.js';
import type { KernelShape } from './kernel-shape.js';
import { link } from './kernel.js';
import { sendInput } from './query-input.js';
import type { RayHit } from './surface.js';

const kernel = link(abi.CODE);

/** Enough for most rays, which are then cast only once. */
const FIRST_ROOM = 256;

/** Where a ray touches one triangle or one child: see kernel/queries/cast-ray/all-hits.ts. */
export interface Touch {
  hit: RayHit;
  slack: number;
  slideEnd: number;
}

/** Adding zero turns -0 into 0. */
function vectorAt(f64: Float64Array, at: number): Vec3 {
  return { x: f64[at] + 0, y: f64[at + 1] + 0, z: f64[at + 2] + 0 };
}

function readTouch(address: number): Touch {
  const { f64, u32 } = kernel();
  const at = address / 8;
  return {
    hit: {
      distance: f64[at + abi.TOUCH_DISTANCE] + 0,
      point: vectorAt(f64, at + abi.TOUCH_POINT),
      normal: vectorAt(f64, at + abi.TOUCH_NORMAL),
      part: u32[2 * at + abi.TOUCH_PART_WORD],
    },
    slack: f64[at + abi.TOUCH_SLACK],
    slideEnd: f64[at + abi.TOUCH_SLIDE_END],
  };
}

/** In no order. `input` comes from takeInput, and its point is the origin. */
export function findTouches(shape: KernelShape, input: Float64Array): Touch[] {
  sendInput(input);
  if (shape.isEmpty) return [];
  const address = shape.readyForRays();
  const core = kernel();
  for (let room = FIRST_ROOM; ;) {
    const block = core.allocate(room * abi.TOUCH_BYTES);
    const count = core.exports.shapeTouches(address, block.address | 0, room);
    const touches = [];
    for (let i = 0; count <= room && i < count; i++) {
      touches.push(readTouch(block.address + i * abi.TOUCH_BYTES));
    }
    core.free(block);
    if (count <= room) return touches;
    room = count;
  }
}
