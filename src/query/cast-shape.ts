import { toMatrix } from '../math/affine.js';
import { hasCode } from '../math/errors.js';
import { type Motion, motionPlace, readMotion } from '../math/motion.js';
import { readLength, readOptions } from '../math/options.js';
import { type Pose, POSE_LENGTH } from '../math/pose.js';
import { castShapes, castShapesOnceFreed, copyImpact, type Impact } from '../runtime/cast.js';
import { LIMIT_AT, takeInput } from '../runtime/query-input.js';
import { shapeBody, unwrapped } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { distance } from './distance.js';
import { type Penetration, penetration } from './penetration.js';
import { checkResult, newVec3, setVec3 } from './results.js';

export type { Impact, Motion };

const OPTIONS = ['tolerance'] as const;

const MOTION_A = /* @__PURE__ */ motionPlace('motionA');
const MOTION_B = /* @__PURE__ */ motionPlace('motionB');

function rewrite(out: Impact): void {
  out.time += 0;
  out.point.x += 0;
  out.normal.x += 0;
}

function newImpact(): Impact {
  return { time: 0.5, point: newVec3(), normal: newVec3(), partA: 0, partB: 0 };
}

/**
 * The first contact of two moving shapes, never late; null when there is none. At the returned time
 * they are apart, by no more than `tolerance`, which is at least about 2e-12 of their size.
 *
 * Shapes that start in contact hit at time 0 if they press in, and not if they slide or part. So do
 * shapes in a slight overlap, which are cast from where `penetration` would put them. A deep overlap
 * is a hit at time 0.
 */
export function castShape(
  a: Shape,
  motionA: Motion,
  b: Shape,
  motionB: Motion,
  options?: {
    /** A length: gaps within it count as contact. Default: the least that float64 allows. */
    tolerance?: number;
  },
  out?: Impact,
): Impact | null {
  const tolerance = readLength(
    readOptions(options, 'castShape', OPTIONS).tolerance,
    'tolerance',
    0,
  );
  if (out !== undefined) checkResult(out, rewrite);
  const input = takeInput();
  readMotion(motionA, MOTION_A, input, 0, 2 * POSE_LENGTH);
  readMotion(motionB, MOTION_B, input, POSE_LENGTH, 3 * POSE_LENGTH);
  input[LIMIT_AT] = tolerance;

  const outcome = castShapes(shapeBody(a, 'a'), shapeBody(b, 'b'), input);
  if (outcome === 'miss') return null;
  if (outcome === 'hit') return copyImpact(out ?? newImpact());
  // The queries that follow will write over the input.
  const kept = input.slice();
  return castFromOverlap(unwrapped(a), unwrapped(b), kept, out ?? newImpact());
}

function castFromOverlap(a: Shape, b: Shape, input: Float64Array, out: Impact): Impact | null {
  const poseA = toMatrix(input);
  const poseB = toMatrix(input.subarray(POSE_LENGTH));
  const escape = findEscape(a, poseA, b, poseB);
  if (escape !== null) {
    const outcome = castShapesOnceFreed(shapeBody(a, 'a'), shapeBody(b, 'b'), escape, input);
    if (outcome === 'miss') return null;
    if (outcome === 'hit') return copyImpact(out);
  }
  const shared = distance(a, poseA, b, poseB);
  const normal = escape?.normal ?? shared.normal;
  out.time = 0;
  setVec3(out.point, shared.pointA.x, shared.pointA.y, shared.pointA.z);
  setVec3(out.normal, normal.x, normal.y, normal.z);
  out.partA = shared.partA;
  out.partB = shared.partB;
  return out;
}

/** Null when half-spaces leave no way out. */
function findEscape(a: Shape, poseA: Pose, b: Shape, poseB: Pose): Penetration | null {
  try {
    return penetration(a, poseA, b, poseB);
  } catch (error) {
    if (hasCode(error, 'UNSUPPORTED')) return null;
    throw error;
  }
}
