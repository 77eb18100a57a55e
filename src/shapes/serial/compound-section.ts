// A compound's flattened children, each naming a shape that comes earlier in the file.
import { toMatrix } from '../../math/affine.js';
import { SolidhitError } from '../../math/errors.js';
import { copyPose, POSE_LENGTH } from '../../math/pose.js';
import type { KernelShape } from '../../runtime/kernel-shape.js';
import { CompoundBody, MOST_LEAVES, staysEmpty } from '../compound.js';
import { COMPOUND_TAG } from './format.js';
import type { Section } from './reader.js';
import { encodeSection } from './writer.js';

/** `earlier` are the shapes that the file holds so far. */
export function encodeCompound({ leaves }: CompoundBody, earlier: KernelShape[]): Uint8Array {
  const numbers = new Map(earlier.map((shape, number) => [shape, number]));
  const poses = new Float64Array(POSE_LENGTH * leaves.length);
  leaves.forEach(({ pose }, i) => poses.set(pose, POSE_LENGTH * i));
  return encodeSection(COMPOUND_TAG, [
    Uint32Array.from(leaves, ({ shape }) => numbers.get(shape) as number),
    Uint32Array.from(leaves, ({ part }) => part),
    poses,
  ]);
}

export function decodeCompound(section: Section, earlier: KernelShape[]): CompoundBody {
  const shapes = section.indices('shapes', 1, earlier.length);
  const parts = section.indices('parts', 1, MOST_LEAVES);
  const poses = section.coordinates('poses', POSE_LENGTH);
  section.finish();
  section.check(shapes.length <= MOST_LEAVES, `has over ${MOST_LEAVES} children`);
  section.check(
    parts.length === shapes.length && poses.length === POSE_LENGTH * shapes.length,
    'does not have a part and a pose for each child',
  );
  const leaves = Array.from(shapes, (number, i) => {
    const shape = earlier[number];
    section.check(!staysEmpty(shape), 'has an empty child');
    return { shape, part: parts[i], pose: readLeafPose(section, poses, i) };
  });
  return new CompoundBody(leaves);
}

function readLeafPose(section: Section, poses: Float64Array, index: number): Float64Array {
  try {
    return copyPose(toMatrix(poses.subarray(POSE_LENGTH * index)));
  } catch (error) {
    if (!(error instanceof SolidhitError)) throw error;
    throw section.fault(`has a pose for child ${index} that cannot be inverted`);
  }
}
