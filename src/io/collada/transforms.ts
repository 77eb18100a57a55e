// The ways that COLLADA writes a transform, each read into three columns and a translation.
import { compose, IDENTITY, transformOf } from '../../math/affine.js';
import { LAST_ROW_TOLERANCE } from '../../math/pose.js';
import { add, cross, dot, length, subtract, times, vec3, vectorAt } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import type { Element } from './element.js';

const RADIANS_PER_DEGREE = Math.PI / 180;
const ORIGIN = vec3(0, 0, 0);

const TRANSFORMS = new Map<string, (element: Element) => Float64Array>([
  ['matrix', (element) => fromRows(element.finiteNumbers(16), element)],
  ['translate', (element) => Float64Array.of(...IDENTITY.slice(0, 9), ...element.finiteNumbers(3))],
  ['scale', (element) => scaling(vectorAt(element.finiteNumbers(3), 0))],
  ['rotate', rotation],
  ['lookat', lookAt],
  ['skew', skew],
]);

/** A node's transforms, of which the last is applied first. `scale` converts its unit. */
export function localPose(node: Element, scale: number): Float64Array {
  let pose = IDENTITY;
  for (const child of node.children) {
    const read = TRANSFORMS.get(child.tag);
    if (read) pose = compose(pose, read(child));
  }
  return inUnit(pose, scale);
}

export const inUnit = (pose: Float64Array, scale: number): Float64Array =>
  pose.map((value, i) => (i < 9 ? value : scale * value));

export function fromRows(m: Float64Array, element: Element): Float64Array {
  if (!(Math.hypot(m[12], m[13], m[14], m[15] - 1) <= LAST_ROW_TOLERANCE)) {
    throw element.error('has a last row that is not 0 0 0 1; COLLADA matrices are row-major.');
  }
  return IDENTITY.map((_, i) => m[4 * (i % 3) + Math.floor(i / 3)]);
}

const linear = (map: (axis: Vec3) => Vec3): Float64Array =>
  transformOf(map(vec3(1, 0, 0)), map(vec3(0, 1, 0)), map(vec3(0, 0, 1)), ORIGIN);

const scaling = (by: Vec3): Float64Array =>
  linear(({ x, y, z }) => vec3(x * by.x, y * by.y, z * by.z));

function rotation(element: Element): Float64Array {
  const numbers = element.finiteNumbers(4);
  const degrees = numbers[3];
  // Exporters write no turn with no axis.
  if (degrees === 0) return IDENTITY;
  const axis = direction(vectorAt(numbers, 0), element);
  // Quarter turns are exact, so that flush faces stay flush.
  const [sine, cosine] = [Math.sin, Math.cos]
    .map((ratio) => ratio((degrees % 360) * RADIANS_PER_DEGREE))
    .map((value) => (degrees % 90 === 0 ? Math.round(value) : value));
  return linear((v) => {
    const along = times(axis, dot(axis, v) * (1 - cosine));
    return add(add(times(v, cosine), times(cross(axis, v), sine)), along);
  });
}

/** Places the node at the eye, with its -z towards the point of interest. */
function lookAt(element: Element): Float64Array {
  const numbers = element.finiteNumbers(9);
  const [eye, interest, up] = [0, 3, 6].map((at) => vectorAt(numbers, at));
  const z = direction(subtract(eye, interest), element);
  const x = direction(cross(up, z), element);
  return transformOf(x, cross(z, x), z, eye);
}

/** As in RenderMan: points slide along the second axis, so far that the first turns by the angle. */
function skew(element: Element): Float64Array {
  const numbers = element.finiteNumbers(7);
  if (numbers[0] === 0) return IDENTITY;
  const turned = vectorAt(numbers, 1);
  const slide = direction(vectorAt(numbers, 4), element);
  const across = direction(subtract(turned, times(slide, dot(turned, slide))), element);
  const before = Math.atan2(dot(turned, slide), dot(turned, across));
  const after = before + numbers[0] * RADIANS_PER_DEGREE;
  if (Math.abs(after) >= Math.PI / 2) throw element.error('turns one axis past the other.');
  const shear = Math.tan(after) - Math.tan(before);
  return linear((v) => add(v, times(slide, shear * dot(v, across))));
}

function direction({ x, y, z }: Vec3, element: Element): Vec3 {
  const size = length(vec3(x, y, z));
  if (size > 0) return vec3(x / size, y / size, z / size);
  throw element.error('has an axis of no length, or two that are parallel.');
}
