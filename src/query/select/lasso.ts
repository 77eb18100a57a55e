import { invalidGeometry } from '../../geometry/number-array.js';
import { describe, isArrayLike, SolidhitError } from '../../math/errors.js';
import type { Plane } from '../../math/plane.js';
import type { Mat4Like } from '../../math/pose.js';
import { addScaled, cross, dot, sumOfSizes, times, vec3 } from '../../math/vec3.js';
import { checkNumber, MAX_MAGNITUDE } from '../../math/vectors.js';
import type { RegionData } from '../../runtime/selection.js';

/** What a camera sees through a polygon on its screen, between its near and far planes. */
export interface Lasso {
  /** A three.js camera, or one matrix from world space to clip space, where depth is from -1 to 1. */
  camera:
    | Mat4Like
    | {
        projectionMatrix: Mat4Like;
        matrixWorldInverse: Mat4Like;
        coordinateSystem?: number;
        reversedDepth?: boolean;
      };
  /**
   * Three points or more, where the screen is from -1 to 1 and y is up: `[x, y]` or `{ x, y }` for
   * each, or all their numbers in one list. It is filled by the even-odd rule.
   */
  polygon: ArrayLike<number> | readonly (ArrayLike<number> | { x: number; y: number })[];
}

const MOST_POINTS = 1_000_000;

/** three's `WebGPUCoordinateSystem`, where depth starts at 0. */
const WEBGPU_COORDINATES = 2001;

export function readLasso(lasso: Lasso): RegionData {
  const polygon = readPolygon(lasso.polygon);
  const { rows, startsAtZero } = readCamera(lasso.camera);
  const [x, y, z, w] = rows;
  // Of the terms of the determinant, by the last column.
  const terms = rows.map(({ constant }, i) => {
    const [a, b, c] = rows.filter((_, k) => k !== i).map(({ normal }) => normal);
    return (i % 2 ? constant : -constant) * dot(a, cross(b, c));
  });
  if (terms.reduce((sum, term) => sum + term) === 0) {
    throw invalidGeometry('region.camera is singular; check its near and far planes and its size.');
  }
  // A far plane at infinity has no normal.
  const planes = [startsAtZero ? z : combine(w, z, 1), combine(w, z, -1)].filter(
    ({ normal }) => sumOfSizes(normal) > 0,
  );
  return { planes, lasso: { rows: [x, y, w], polygon } };
}

/** a + factor b */
export const combine = (a: Plane, b: Plane, factor: number): Plane => ({
  normal: addScaled(a.normal, b.normal, factor),
  constant: a.constant + factor * b.constant,
});

export const scaled = ({ normal, constant }: Plane, factor: number): Plane => ({
  normal: times(normal, factor),
  constant: constant * factor,
});

function readCamera(camera: Lasso['camera']): { rows: Plane[]; startsAtZero: boolean } {
  if (typeof camera !== 'object' || camera === null || !('projectionMatrix' in camera)) {
    return { rows: readRows(camera, 'region.camera'), startsAtZero: false };
  }
  const projection = readRows(camera.projectionMatrix, 'region.camera.projectionMatrix');
  const [x, y, z, w] = readRows(camera.matrixWorldInverse, 'region.camera.matrixWorldInverse');
  return {
    rows: projection.map(({ normal, constant }) =>
      combine(combine(combine(scaled(x, normal.x), y, normal.y), z, normal.z), w, constant),
    ),
    startsAtZero: camera.coordinateSystem === WEBGPU_COORDINATES || camera.reversedDepth === true,
  };
}

function readRows(matrix: Mat4Like, name: string): Plane[] {
  const holder = matrix as { elements?: unknown; m?: unknown } | null | undefined;
  const numbers = holder?.elements ?? holder?.m ?? matrix;
  if (!isArrayLike(numbers) || numbers.length !== 16) {
    const wanted = name === 'region.camera' ? 'a three.js camera, or a' : 'a';
    throw invalidGeometry(`${name} is ${describe(matrix)}; pass ${wanted} 4×4 matrix.`);
  }
  const at = (i: number): number => readNumber(numbers[i], () => `${name}[${i}]`);
  return [0, 1, 2, 3].map((i) => ({
    normal: vec3(at(i), at(4 + i), at(8 + i)),
    constant: at(12 + i),
  }));
}

function readPolygon(polygon: Lasso['polygon']): Float64Array {
  const name = 'region.polygon';
  const length = isArrayLike(polygon) ? polygon.length : 0;
  const isFlat = length > 0 && typeof polygon[0] === 'number';
  const count = isFlat ? length / 2 : length;
  if (!Number.isInteger(count) || count < 3) {
    throw invalidGeometry(
      `${name} is ${describe(polygon)}; pass three points or more, with an x and a y for each.`,
    );
  }
  if (count > MOST_POINTS) {
    throw new SolidhitError(
      'LIMIT_EXCEEDED',
      `${name} has ${count} points, past the limit of ${MOST_POINTS}.`,
    );
  }
  const numbers = new Float64Array(2 * count);
  for (let i = 0; i < length; i++) {
    const item = polygon[i] as ArrayLike<number> | { x: number; y: number };
    if (isFlat) numbers[i] = readNumber(item, () => `${name}[${i}]`);
    else {
      const [x, y] = isArrayLike(item) ? [item[0], item[1]] : [item?.x, item?.y];
      numbers[2 * i] = readNumber(x, () => `The x of ${name}[${i}]`);
      numbers[2 * i + 1] = readNumber(y, () => `The y of ${name}[${i}]`);
    }
  }
  return numbers;
}

function readNumber(value: unknown, nameOf: () => string): number {
  if (typeof value !== 'number' || !(Math.abs(value) <= MAX_MAGNITUDE))
    checkNumber(value, nameOf(), 'INVALID_GEOMETRY');
  return value as number;
}
