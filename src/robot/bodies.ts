// Folds a model's fixed frames away, and turns each moving one so that its joint is along z.
import { compose, IDENTITY, transformOf } from '../math/affine.js';
import { axesOf, frameAround } from '../math/frames.js';
import { vec3 } from '../math/vec3.js';
import type { BodyData } from '../runtime/kernel-robot.js';
import type { Frame } from './model.js';

/** Where a frame is fixed. */
export interface Mount {
  /** 0 for the base, and from 1 on for those that joints move. */
  readonly body: number;
  /** In that body's frame. */
  readonly offset: Float64Array;
}

const ON_BASE: Mount = { body: 0, offset: IDENTITY };

/** A mount for each frame. */
export function foldFrames(frames: readonly Frame[]): { bodies: BodyData[]; mounts: Mount[] } {
  const bodies: BodyData[] = [];
  const mounts: Mount[] = [];
  for (const { parent, origin, motion } of frames) {
    const above = parent < 0 ? ON_BASE : mounts[parent];
    const offset = compose(above.offset, transformOf(...axesOf(origin.rotation), origin.position));
    if (!motion) {
      mounts.push({ body: above.body, offset });
      continue;
    }
    // For an axis along x, y or z this only permutes, and so rounds nothing.
    const [z, x, y] = frameAround(motion.axis);
    const zero = vec3(0, 0, 0);
    const back = transformOf(vec3(x.x, y.x, z.x), vec3(x.y, y.y, z.y), vec3(x.z, y.z, z.z), zero);
    bodies.push({
      parent: above.body,
      origin: compose(offset, transformOf(x, y, z, zero)),
      slides: motion.kind === 'prismatic',
      joint: motion.joint,
      multiplier: motion.multiplier,
      offset: motion.offset,
    });
    mounts.push({ body: bodies.length, offset: back });
  }
  return { bodies, mounts };
}
