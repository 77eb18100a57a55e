import { SolidhitError } from '../math/errors.js';
import { readLength, readOptions } from '../math/options.js';
import { type Pose, POSE_LENGTH } from '../math/pose.js';
import { type Classification, findRelation, type Relation } from '../runtime/classification.js';
import type { KernelShape } from '../runtime/kernel-shape.js';
import { returnInput } from '../runtime/query-input.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { readPairPoses } from './pair-poses.js';
import { isSealedMesh, proveShallow, stepsBeforeShrinking } from './snug-fit.js';

export type { Classification, Relation };

const OPTIONS = ['tolerance'] as const;

/** The default tolerance, as a share of the smaller diagonal. */
const DEFAULT_TOLERANCE = 1e-4;

/** Posing rounds coordinates, so no tolerance is finer than this share of the largest. */
const FINEST_TOLERANCE = 512 * Number.EPSILON;

/** Keeps the tolerance positive for two points at the origin. */
const SMALLEST_SIZE = 1e-100;

/** Half-spaces have no end, so they are searched over this many times the pair's size. */
const OPEN_REACH = 1e3;

/** The search gives up after this many steps, and this many more for each triangle. */
const MOST_STEPS = 1e6;
const STEPS_PER_TRIANGLE = 256;

interface Extent {
  /** Of the shape's own box under its pose, so that turning it changes nothing. */
  diagonal: number;
  /** No number that its world coordinates are made from is larger. */
  magnitude: number;
}

function rangeOf(points: Float64Array, axis: number): { low: number; high: number } {
  let low = Infinity;
  let high = -Infinity;
  for (let i = axis; i < points.length; i += 3) {
    low = Math.min(low, points[i]);
    high = Math.max(high, points[i]);
  }
  return { low, high };
}

function extentOf(body: KernelShape, input: Float64Array, poseAt: number): Extent {
  const column = (axis: number): number => {
    const at = poseAt + 3 * axis;
    return Math.hypot(input[at], input[at + 1], input[at + 2]);
  };
  const [outline, sizing] = [body.outline(), body.sizingOutline()];
  if (!outline || !sizing) return { diagonal: Infinity, magnitude: column(3) };
  let squared = 0;
  let magnitude = column(3);
  for (let axis = 0; axis < 3; axis++) {
    const range = rangeOf(outline, axis);
    const { low, high } = sizing === outline ? range : rangeOf(sizing, axis);
    squared += (column(axis) * (high - low)) ** 2;
    magnitude += column(axis) * Math.max(-range.low, range.high);
  }
  return { diagonal: Math.sqrt(squared), magnitude };
}

/**
 * How two shapes relate. Depth is how far the deepest point in both solids is from either one's
 * surface; for surfaces and thin parts that cross, how far one passes through the other.
 */
export function classify(
  a: Shape,
  poseA: Pose,
  b: Shape,
  poseB: Pose,
  options?: {
    /** The gap or depth up to which they only touch. Default: 1e-4 of the smaller diagonal. */
    tolerance?: number;
  },
): Classification {
  const wanted = readLength(readOptions(options, 'classify', OPTIONS).tolerance, 'tolerance', NaN);
  const input = readPairPoses(poseA, poseB);
  const bodyA = shapeBody(a, 'a');
  const bodyB = shapeBody(b, 'b');
  const point = { x: 0, y: 0, z: 0 };
  const result: Classification = { relation: 'apart', depth: 0, distance: Infinity, point };
  if (bodyA.isEmpty || bodyB.isEmpty) {
    returnInput(input);
    return result;
  }

  const extentA = extentOf(bodyA, input, 0);
  const extentB = extentOf(bodyB, input, POSE_LENGTH);
  const smaller = Math.min(extentA.diagonal, extentB.diagonal);
  const isOpen = smaller === Infinity;
  const tolerance = Number.isNaN(wanted) ? (isOpen ? 0 : DEFAULT_TOLERANCE * smaller) : wanted;
  const size = Math.max(extentA.magnitude, extentB.magnitude, isOpen ? 1 : SMALLEST_SIZE);
  const openReach = OPEN_REACH * Math.max(size, tolerance);
  const finest = FINEST_TOLERANCE * (isOpen ? openReach : size);
  const limits = {
    tolerance: Math.max(tolerance, finest),
    finest,
    reach: openReach,
    mostSteps: MOST_STEPS + STEPS_PER_TRIANGLE * (bodyA.pieceCount + bodyB.pieceCount),
    depthSteps: Infinity,
    shallow: 0,
  };
  if (isSealedMesh(bodyA) && isSealedMesh(bodyB)) {
    const depthSteps = stepsBeforeShrinking(bodyA, bodyB);
    if (findRelation(bodyA, bodyB, input, { ...limits, depthSteps }, result)) return result;
    limits.shallow = proveShallow(bodyA, bodyB, input, limits.tolerance - finest);
  }
  if (findRelation(bodyA, bodyB, input, limits, result)) return result;
  throw new SolidhitError(
    'LIMIT_EXCEEDED',
    `a (a ${a.kind}) and b (a ${b.kind}) lie so close over so much of their surfaces that a ` +
      `tolerance of ${tolerance} cannot be decided in time; pass a larger tolerance.`,
  );
}
