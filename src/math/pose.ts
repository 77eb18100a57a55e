import { copyQuaternion, isFloatArray, isLiteral, isPlainArray } from './components.js';
import { describe, isArrayLike, SolidhitError } from './errors.js';
import {
  checkComponents,
  checkNumber,
  MAX_MAGNITUDE,
  type Place,
  type QuatLike,
  readVec3,
  type Vec3Like,
} from './vectors.js';

/** 16 numbers, translation at 12..14: gl-matrix, three.js (`elements`) and Babylon (`m`). */
export type Mat4Like =
  ArrayLike<number> | { elements: ArrayLike<number> } | { m: ArrayLike<number> };

/** A pose by its parts. Scale applies first, then rotation, then position. */
export interface PoseParts {
  /** Default: the origin. */
  position?: Vec3Like;
  /** Default: none. */
  rotation?: QuatLike;
  /** One factor, or one for each axis. Negative mirrors. Default: 1. */
  scale?: number | Vec3Like;
}

/**
 * null is the identity. Scale applies first, then rotation, then position. Any invertible affine
 * transform is valid, and results are always in world space and units.
 */
export type Pose = null | Mat4Like | PoseParts;

/** A pose is read into three columns and a translation. */
export const POSE_LENGTH = 12;
export const MATRIX_LENGTH = 16;

/** Inverting or multiplying float32 matrices leaves their last row this far from 0, 0, 0, 1. */
export const LAST_ROW_TOLERANCE = 1e-5;

/** Columns that span less of their box than this are coplanar, as far as float64 can invert. */
export const FLATTEST_VOLUME = 1e-12;

/** Keeps the determinant and the inverse of a pose well within float64. */
export const SMALLEST_SCALE = 1e-40;

/** The names of a pose argument and of its parts. */
export interface PosePlace extends Place {
  readonly position: Place;
  readonly rotation: Place;
  readonly scale: Place;
}

export function posePlace(name: string): PosePlace {
  const code = 'INVALID_POSE';
  return {
    name,
    code,
    position: { name: `${name}.position`, code },
    rotation: { name: `${name}.rotation`, code },
    scale: { name: `${name}.scale`, code },
  };
}

export const POSE = /* @__PURE__ */ posePlace('pose');

/** As readPose, into numbers of its own. */
export function copyPose(pose: Pose, place: PosePlace = POSE): Float64Array<ArrayBuffer> {
  const numbers = new Float64Array(POSE_LENGTH);
  readPose(pose, place, numbers, 0);
  return numbers;
}

/** Checks a pose and writes its POSE_LENGTH numbers to `out`, from index `at`. */
export function readPose(pose: Pose, place: PosePlace, out: Float64Array, at: number): void {
  if (pose === null) return writeIdentity(out, at);
  if (typeof pose !== 'object') throw notAPose(pose, place);
  if (isArrayLike(pose)) readMatrix(pose, place, out, at);
  else if ('elements' in pose) readElements(pose.elements, place, out, at);
  else if ('m' in pose) readMatrix(pose.m, place, out, at);
  else readParts(pose, place, out, at);
}

/** Reading the numbers of one runs none of the caller's code. */
export function isFloatMatrix(pose: Pose): pose is Float32Array | Float64Array {
  return isFloatArray(pose) && pose.length === MATRIX_LENGTH;
}

function writeIdentity(out: Float64Array, at: number): void {
  // Written out, since V8 does not unroll a loop.
  out[at + 1] = out[at + 2] = out[at + 3] = out[at + 5] = out[at + 6] = out[at + 7] = 0;
  out[at + 9] = out[at + 10] = out[at + 11] = 0;
  out[at] = out[at + 4] = out[at + 8] = 1;
}

/** Nobody freezes the elements of a three.js matrix, so they are spared the question. */
function readElements(
  matrix: ArrayLike<number>,
  place: Place,
  out: Float64Array,
  at: number,
): void {
  const isList = Array.isArray(matrix) && matrix.length === MATRIX_LENGTH;
  if (!(isList && copyArrayMatrix(matrix, out, at))) readMatrix(matrix, place, out, at);
}

function readMatrix(matrix: ArrayLike<number>, place: Place, out: Float64Array, at: number): void {
  if (!isArrayLike(matrix) || matrix.length !== MATRIX_LENGTH) {
    throw badPose(`${place.name} is ${describe(matrix)}; a matrix has 16 numbers.`);
  }
  // Each kind of array is read in a place of its own: see components.ts.
  if (isFloatArray(matrix)) {
    if (copyFloatMatrix(matrix, 0, out, at)) return;
  } else if (isPlainArray(matrix) && copyArrayMatrix(matrix, out, at)) return;
  for (let column = 0; column < 4; column++) {
    for (let row = 0; row < 4; row++) {
      const value = matrix[4 * column + row];
      if (typeof value !== 'number' || !(Math.abs(value) <= MAX_MAGNITUDE)) {
        checkNumber(value, `${place.name}[${4 * column + row}]`, place.code);
      }
      if (row < 3) out[at + 3 * column + row] = value;
      else checkLastRow(value, column, place);
    }
  }
  checkInvertible(place, out, at);
}

/** Reads the matrix that starts at `from`. False when it needs a closer look. */
// prettier-ignore
export function copyFloatMatrix(
  m: Float32Array | Float64Array, from: number, out: Float64Array, at: number,
): boolean {
  const tw = m[from + 15], tz = m[from + 14], ty = m[from + 13], tx = m[from + 12],
    zw = m[from + 11], zz = m[from + 10], zy = m[from + 9], zx = m[from + 8],
    yw = m[from + 7], yz = m[from + 6], yy = m[from + 5], yx = m[from + 4],
    xw = m[from + 3], xz = m[from + 2], xy = m[from + 1], xx = m[from];
  out[at] = xx; out[at + 1] = xy; out[at + 2] = xz;
  out[at + 3] = yx; out[at + 4] = yy; out[at + 5] = yz;
  out[at + 6] = zx; out[at + 7] = zy; out[at + 8] = zz;
  out[at + 9] = tx; out[at + 10] = ty; out[at + 11] = tz;
  return xw * xw + yw * yw + zw * zw + (tw - 1) * (tw - 1) < LAST_ROW_TOLERANCE * LAST_ROW_TOLERANCE &&
    isSurelyValid(out, at);
}

/** Likewise, for an array that may hold anything. */
// prettier-ignore
function copyArrayMatrix(m: ArrayLike<unknown>, out: Float64Array, at: number): boolean {
  const tw = m[15], tz = m[14], ty = m[13], tx = m[12],
    zw = m[11], zz = m[10], zy = m[9], zx = m[8],
    yw = m[7], yz = m[6], yy = m[5], yx = m[4],
    xw = m[3], xz = m[2], xy = m[1], xx = m[0];
  if (
    typeof xx !== 'number' || typeof xy !== 'number' || typeof xz !== 'number' ||
    typeof yx !== 'number' || typeof yy !== 'number' || typeof yz !== 'number' ||
    typeof zx !== 'number' || typeof zy !== 'number' || typeof zz !== 'number' ||
    typeof tx !== 'number' || typeof ty !== 'number' || typeof tz !== 'number' ||
    typeof xw !== 'number' || typeof yw !== 'number' || typeof zw !== 'number' ||
    typeof tw !== 'number'
  ) return false;
  out[at] = xx; out[at + 1] = xy; out[at + 2] = xz;
  out[at + 3] = yx; out[at + 4] = yy; out[at + 5] = yz;
  out[at + 6] = zx; out[at + 7] = zy; out[at + 8] = zz;
  out[at + 9] = tx; out[at + 10] = ty; out[at + 11] = tz;
  return xw * xw + yw * yw + zw * zw + (tw - 1) * (tw - 1) < LAST_ROW_TOLERANCE * LAST_ROW_TOLERANCE &&
    isSurelyValid(out, at);
}

/** Every check in one straight run. */
// prettier-ignore
function isSurelyValid(m: Float64Array, at: number): boolean {
  const tz = m[at + 11], ty = m[at + 10], tx = m[at + 9],
    zz = m[at + 8], zy = m[at + 7], zx = m[at + 6],
    yz = m[at + 5], yy = m[at + 4], yx = m[at + 3],
    xz = m[at + 2], xy = m[at + 1], xx = m[at];
  const x = xx * xx + xy * xy + xz * xz;
  const y = yx * yx + yy * yy + yz * yz;
  const z = zx * zx + zy * zy + zz * zz;
  const volume = xx * (yy * zz - yz * zy) + xy * (yz * zx - yx * zz) + xz * (yx * zy - yy * zx);
  const least = SMALLEST_SCALE * SMALLEST_SCALE;
  return (
    x + y + z + (tx * tx + ty * ty + tz * tz) < MAX_MAGNITUDE * MAX_MAGNITUDE &&
    x >= least && y >= least && z >= least &&
    volume * volume >= FLATTEST_VOLUME * FLATTEST_VOLUME * x * y * z
  );
}

/** As copyFloatMatrix, for a position and a quaternion, which make a pose that can always be inverted. */
// prettier-ignore
export function copyFloatParts(
  p: Float32Array | Float64Array, from: number, out: Float64Array, at: number,
): boolean {
  const tx = p[from], ty = p[from + 1], tz = p[from + 2],
    x = p[from + 3], y = p[from + 4], z = p[from + 5], w = p[from + 6];
  const squares = tx * tx + ty * ty + tz * tz + (x * x + y * y + z * z + w * w);
  if (!(squares < MAX_MAGNITUDE * MAX_MAGNITUDE)) return false;
  out[at] = x; out[at + 1] = y; out[at + 2] = z; out[at + 3] = w;
  out[at + 9] = out[at + 10] = out[at + 11] = 1;
  expandRotation(POSE, out, at);
  out[at + 9] = tx; out[at + 10] = ty; out[at + 11] = tz;
  return true;
}

function checkLastRow(value: number, column: number, place: Place): void {
  if (Math.abs(value - (column === 3 ? 1 : 0)) <= LAST_ROW_TOLERANCE) return;
  throw badPose(
    `${place.name}[${4 * column + 3}] is ${value}, but a pose's last row is 0, 0, 0, 1. ` +
      'Matrices are column-major, with the translation at 12..14; transpose a row-major one.',
  );
}

function readParts(pose: PoseParts, place: PosePlace, out: Float64Array, at: number): void {
  const { position, rotation } = pose;
  if (position === undefined || rotation === undefined) checkSpelling(pose, place);

  // The scale waits where the position will go. Asking for it first keeps a number from being
  // merged with undefined, which would box it.
  const isScaled = 'scale' in pose;
  if (isScaled) readScale(pose, place.scale, out, at + 9);
  else out[at + 9] = out[at + 10] = out[at + 11] = 1;

  if (rotation !== undefined) readQuaternion(rotation, place.rotation, out, at);
  else {
    out[at] = out[at + 1] = out[at + 2] = 0;
    out[at + 3] = 1;
  }
  expandRotation(place, out, at);

  if (position !== undefined) readVec3(position, place.position, out, at + 9);
  else out[at + 9] = out[at + 10] = out[at + 11] = 0;
  if (isScaled) checkInvertible(place, out, at);
}

const SCALED = ['position', 'scale'];
const TURNED_AND_SCALED = ['position', 'rotation', 'scale'];

function readScale(pose: PoseParts, place: Place, out: Float64Array, at: number): void {
  // The common layouts are read in a place of their own: see components.ts.
  if (isLiteral(pose, TURNED_AND_SCALED) || isLiteral(pose, SCALED)) {
    const factor = pose.scale;
    if (typeof factor === 'number' && Math.abs(factor) <= MAX_MAGNITUDE) {
      out[at] = out[at + 1] = out[at + 2] = factor;
      return;
    }
  }
  readAnyScale(pose, place, out, at);
}

function readAnyScale({ scale }: PoseParts, place: Place, out: Float64Array, at: number): void {
  if (typeof scale === 'number') {
    if (!(Math.abs(scale) <= MAX_MAGNITUDE)) checkNumber(scale, place.name, place.code);
    out[at] = out[at + 1] = out[at + 2] = scale;
  } else if (scale === undefined) out[at] = out[at + 1] = out[at + 2] = 1;
  else readVec3(scale, place, out, at);
}

/** Other libraries' names for the parts would otherwise be read as the identity. */
function checkSpelling(pose: PoseParts, place: Place): void {
  const hasOtherRotation =
    'quaternion' in pose ||
    'orientation' in pose ||
    'rotationQuaternion' in pose ||
    'quat' in pose ||
    'rot' in pose;
  if (hasOtherRotation && pose.rotation === undefined) throw notAPose(pose, place);
  const hasOtherPosition =
    'translation' in pose || 'location' in pose || 'pos' in pose || 'x' in pose;
  if (hasOtherPosition && pose.position === undefined) throw notAPose(pose, place);
  if ('scaling' in pose && !('scale' in pose)) throw notAPose(pose, place);
  if ('position' in pose || 'rotation' in pose || 'scale' in pose) return;
  // Only a plain object with nothing in it is the empty pose, not a promise or a buffer.
  if (hasKeys(pose)) throw notAPose(pose, place);
  if (Object.prototype.toString.call(pose) !== '[object Object]') throw notAPose(pose, place);
}

function hasKeys(value: object): boolean {
  for (const key in value) if (Object.hasOwn(value, key)) return true;
  return false;
}

function readQuaternion(rotation: QuatLike, place: Place, out: Float64Array, at: number): void {
  const isObject = typeof rotation === 'object' && rotation !== null;
  if (!isObject || !copyQuaternion(rotation, out, at)) {
    throw notAQuaternion(rotation, place);
  }
  const size =
    Math.abs(out[at]) + Math.abs(out[at + 1]) + Math.abs(out[at + 2]) + Math.abs(out[at + 3]);
  if (size <= MAX_MAGNITUDE) return;
  // An Euler has no w, or the name of its order there.
  const w = isArrayLike(rotation) ? rotation[3] : rotation.w;
  if (typeof w !== 'number') throw notAQuaternion(rotation, place);
  checkComponents(rotation, out.slice(at, at + 4), place);
}

/** Turns the quaternion at 0..3 and the scale at 9..11 into three columns. */
function expandRotation(place: Place, out: Float64Array, at: number): void {
  const x = out[at];
  const y = out[at + 1];
  const z = out[at + 2];
  const w = out[at + 3];
  const norm = x * x + y * y + (z * z + w * w);
  if (!(norm >= SMALLEST_SCALE * SMALLEST_SCALE)) {
    throw badPose(`${place.name}.rotation has zero length; no rotation is [0, 0, 0, 1].`);
  }
  // Dividing each entry, rather than normalising first, keeps quarter turns exact.
  out[at] = ((w * w + x * x - (y * y + z * z)) / norm) * out[at + 9];
  out[at + 1] = ((2 * (x * y + z * w)) / norm) * out[at + 9];
  out[at + 2] = ((2 * (x * z - y * w)) / norm) * out[at + 9];
  out[at + 3] = ((2 * (x * y - z * w)) / norm) * out[at + 10];
  out[at + 4] = ((w * w + y * y - (x * x + z * z)) / norm) * out[at + 10];
  out[at + 5] = ((2 * (y * z + x * w)) / norm) * out[at + 10];
  out[at + 6] = ((2 * (x * z + y * w)) / norm) * out[at + 11];
  out[at + 7] = ((2 * (y * z - x * w)) / norm) * out[at + 11];
  out[at + 8] = ((w * w + z * z - (x * x + y * y)) / norm) * out[at + 11];
}

/** Valid poses can multiply into one that is not. */
export function checkPoseProduct(place: Place, product: Float64Array): void {
  for (let i = 0; i < POSE_LENGTH; i++) {
    if (!(Math.abs(product[i]) <= MAX_MAGNITUDE))
      checkNumber(product[i], `${place.name} has a number that`, place.code);
  }
  checkInvertible(place, product, 0);
}

function checkInvertible(place: Place, m: Float64Array, at: number): void {
  // prettier-ignore
  const xx = m[at], xy = m[at + 1], xz = m[at + 2],
    yx = m[at + 3], yy = m[at + 4], yz = m[at + 5],
    zx = m[at + 6], zy = m[at + 7], zz = m[at + 8];
  const x = xx * xx + xy * xy + xz * xz;
  const y = yx * yx + yy * yy + yz * yz;
  const z = zx * zx + zy * zy + zz * zz;
  const least = SMALLEST_SCALE * SMALLEST_SCALE;
  if (x < least || y < least || z < least) throw tooSmall(place, m, at);
  const volume = xx * (yy * zz - yz * zy) + xy * (yz * zx - yx * zz) + xz * (yx * zy - yy * zx);
  if (volume * volume < FLATTEST_VOLUME * FLATTEST_VOLUME * x * y * z) {
    throw badPose(
      `${place.name} is singular: its axes lie in one plane (determinant ${volume}). ` +
        'A pose must be invertible.',
    );
  }
}

function tooSmall(place: Place, m: Float64Array, at: number): SolidhitError {
  const scales = [0, 3, 6].map((i) => Math.hypot(m[at + i], m[at + i + 1], m[at + i + 2]));
  const scale = Math.min(...scales);
  const fact = `scales ${'xyz'[scales.indexOf(scale)]} by ${scale}`;
  if (scale === 0)
    return badPose(`${place.name} is singular: it ${fact}. A pose must be invertible.`);
  return new SolidhitError(
    'LIMIT_EXCEEDED',
    `${place.name} ${fact}, below the limit of ${SMALLEST_SCALE}; use a smaller length unit.`,
  );
}

function badPose(message: string): SolidhitError {
  return new SolidhitError('INVALID_POSE', message);
}

function notAPose(value: unknown, place: Place): SolidhitError {
  const hint =
    typeof value === 'object' && value !== null && 'x' in value
      ? ' To place a shape at a point, pass { position: point }.'
      : '';
  return badPose(
    `${place.name} is ${describe(value)}; pass null for the identity, a 4×4 matrix, ` +
      `or { position, rotation, scale }.${hint}`,
  );
}

function notAQuaternion(value: unknown, place: Place): SolidhitError {
  return badPose(
    `${place.name} is ${describe(value)}, not a quaternion (x, y, z, w). Convert Euler ` +
      'angles first; for a three.js object, pass its matrixWorld or use its quaternion.',
  );
}
