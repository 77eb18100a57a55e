// How well a part's mesh stands for the real thing.
import type { Triangles } from '../geometry/compact.js';
import { greatestStretch } from '../math/affine.js';
import { checkCallback, readLength } from '../math/options.js';
import { decimalRounding, float32Rounding } from './rounding.js';
import type { ClashMesh } from './types.js';

/** Lengths are in the frame of whatever has them: a source's own, or a part's world. */
export interface Accuracy {
  /** How far a vertex is known to have been rounded. */
  rounding: number;
  /** Likewise, as judged from its decimals. */
  apparentRounding: number;
  /** How far the triangles may be from the curved faces. */
  chordError: number;
  canRefine: boolean;
}

function holdsFloat32(positions: unknown): boolean {
  const array = (positions as { array?: unknown } | undefined)?.array ?? positions;
  return array instanceof Float32Array;
}

/** `mesh` is what the caller gave, if it was not a shape. */
export function readAccuracy(
  mesh: Partial<ClashMesh>,
  triangles: Triangles | null,
  place: string,
): Accuracy {
  const precision = readLength(mesh.precision, `${place}.precision`, 0);
  const chordError = readLength(mesh.chordError, `${place}.chordError`, 0);
  checkCallback(mesh.refine, `${place}.refine`, 'a function from a chord error to a mesh');
  const curves = { chordError, canRefine: chordError > 0 && mesh.refine !== undefined };
  if (!triangles) return { rounding: 0, apparentRounding: 0, ...curves };
  const { positions } = triangles;
  return {
    rounding: Math.max(precision, float32Rounding(positions, holdsFloat32(mesh.positions))),
    apparentRounding: decimalRounding(triangles),
    ...curves,
  };
}

export function accuracyUnder(own: Accuracy, pose: Float64Array): Accuracy {
  const stretch = greatestStretch(pose);
  return {
    rounding: stretch * own.rounding + float32Rounding(pose.subarray(9), false),
    apparentRounding: stretch * own.apparentRounding,
    chordError: stretch * own.chordError,
    canRefine: own.canRefine,
  };
}

export function refinableError({ canRefine, chordError }: Accuracy): number {
  return canRefine ? chordError : 0;
}
