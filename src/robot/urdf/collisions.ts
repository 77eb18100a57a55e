// A link's <collision> elements as plain data, so that a bad file is refused before a mesh is read.
import { compose, transformOf } from '../../math/affine.js';
import { axesOf } from '../../math/frames.js';
import { times, vectorAt } from '../../math/vec3.js';
import type { LinkGeometry } from '../types.js';
import type { Element } from './element.js';
import { quote } from './names.js';
import { readOrigin } from './origin.js';

type Geometry =
  | Exclude<LinkGeometry, { kind: 'triangleMesh' }>
  | { readonly kind: 'mesh'; readonly reference: string; readonly scale: number[] };

export interface Collision {
  /** The child of `<geometry>`. */
  readonly element: Element;
  readonly geometry: Geometry;
  /** Of the shape in the link's frame, but for a mesh's scale. */
  readonly pose: Float64Array;
}

/** A URDF's cylinders lie along z, and ours along y. */
const Y_TO_Z = /* @__PURE__ */ Float64Array.of(1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 0, 0);

export function readCollisions(link: Element, warnings: string[]): Collision[] {
  // Pinocchio's way to write a capsule that other tools can read: a cylinder, listed by name.
  const listed = link.first('collision_checking')?.all('capsule') ?? [];
  const capsules = new Set(listed.map((capsule) => capsule.text('name')));
  return link.all('collision').flatMap((collision) => {
    const holder = collision.child('geometry');
    const element = holder.children.at(0);
    if (!element) throw holder.error('<geometry> is empty.');
    if (holder.children.length > 1 || collision.all('geometry').length > 1) {
      warnings.push(collision.remark('<collision> has several shapes, and only the first counts.'));
    }
    let geometry = readGeometry(element);
    if (isPlaceholder(geometry)) {
      warnings.push(element.remark(`<${element.tag}> has no size, and is left out.`));
      return [];
    }
    if (geometry.kind === 'cylinder' && capsules.has(collision.raw('name') ?? '')) {
      geometry = { ...geometry, kind: 'capsule' };
    }
    const { position, rotation } = readOrigin(collision);
    const origin = transformOf(...axesOf(rotation), position);
    return { element, geometry, pose: 'halfHeight' in geometry ? compose(origin, Y_TO_Z) : origin };
  });
}

function readGeometry(element: Element): Geometry {
  // Drake and Tesseract put their own prefix on a capsule.
  const kind = element.tag.endsWith(':capsule') ? 'capsule' : element.tag;
  switch (kind) {
    case 'box':
      return { kind, halfExtents: times(vectorAt(readSizes(element, 'size', 3), 0), 0.5) };
    case 'sphere':
      return { kind, radius: readSizes(element, 'radius', 1)[0] };
    case 'cylinder':
    case 'capsule': {
      const [radius] = readSizes(element, 'radius', 1);
      return { kind, radius, halfHeight: readSizes(element, 'length', 1)[0] / 2 };
    }
    case 'mesh':
      return { kind, reference: element.text('filename'), scale: readScale(element) };
    default:
      throw element.error(
        `the geometry is ${quote(kind)}, but must be a box, sphere, cylinder, capsule or mesh.`,
        'UNSUPPORTED',
      );
  }
}

/** Links that only mark a frame are often given a shape of size 0. A flat or thin one is meant. */
function isPlaceholder(geometry: Geometry): boolean {
  if (geometry.kind === 'mesh') return false;
  if (geometry.kind === 'box')
    return Object.values(geometry.halfExtents).every((half) => half === 0);
  return geometry.radius === 0 && (geometry.kind === 'sphere' || geometry.halfHeight === 0);
}

function readSizes(element: Element, name: string, count: number): number[] {
  const sizes = element.numbers(name, count);
  if (sizes.every((size) => size >= 0)) return sizes;
  throw element.unexpected(name, '0 or more');
}

/** Bullet lets one number stand for three. */
function readScale(mesh: Element): number[] {
  const [x, y = x, z = x] = mesh.has('scale') ? mesh.numbers('scale', 1, 3) : [1];
  if (x && y && z) return [x, y, z];
  throw mesh.unexpected('scale', 'other than 0 on every axis');
}
