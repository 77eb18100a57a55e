// Primitives are centred on the origin, with their axis along y. Any size may be zero.
import { SolidhitError } from '../math/errors.js';
import { checkNumber, type Place, readVec3, type Vec3Like } from '../math/vectors.js';
import {
  type HalfSizes,
  KernelPrimitive,
  type PrimitiveKind,
} from '../runtime/kernel-primitive.js';
import { checkArgument, checkFields, PlainHandle } from './shape-handle.js';
import type { Shape } from './shape.js';

const HALF_EXTENTS: Place = { name: 'halfExtents', code: 'INVALID_GEOMETRY' };

export function readSize(value: number, name: string): number {
  checkNumber(value, name, 'INVALID_GEOMETRY');
  if (value >= 0) return value + 0;
  throw new SolidhitError('INVALID_GEOMETRY', `${name} is ${value}; a size cannot be negative.`);
}

function primitive(kind: PrimitiveKind, halves: HalfSizes): Shape {
  return new PlainHandle(kind, new KernelPrimitive(kind, halves));
}

function aboutAxis(kind: PrimitiveKind, options: { radius: number; halfHeight: number }): Shape {
  checkArgument(options, kind, '{ radius, halfHeight }');
  checkFields(options, kind, ['radius', 'halfHeight']);
  const radius = readSize(options.radius, 'radius');
  return primitive(kind, [radius, readSize(options.halfHeight, 'halfHeight'), radius]);
}

/** A solid ball about the origin. */
export function sphere(options: {
  /** A length, which may be 0. */
  radius: number;
}): Shape {
  checkArgument(options, 'sphere', '{ radius }');
  checkFields(options, 'sphere', ['radius']);
  const radius = readSize(options.radius, 'radius');
  return primitive('sphere', [radius, 0, radius]);
}

/** A solid box about the origin. */
export function box(options: {
  /** Half its length along each axis. Each may be 0. */
  halfExtents: Vec3Like;
}): Shape {
  checkArgument(options, 'box', '{ halfExtents }');
  checkFields(options, 'box', ['halfExtents']);
  const given = new Float64Array(3);
  readVec3(options.halfExtents, HALF_EXTENTS, given, 0);
  const [x, y, z] = [...given].map((half, axis) => readSize(half, `halfExtents[${axis}]`));
  return primitive('box', [x, y, z]);
}

/** A solid capsule about the origin, along y. */
export function capsule(options: {
  /** A length, which may be 0. */
  radius: number;
  /** Of the straight part, so the tips are at y = ±(halfHeight + radius). */
  halfHeight: number;
}): Shape {
  return aboutAxis('capsule', options);
}

/** A solid cylinder about the origin, along y. */
export function cylinder(options: {
  /** A length, which may be 0. */
  radius: number;
  /** The caps are at y = ±halfHeight. */
  halfHeight: number;
}): Shape {
  return aboutAxis('cylinder', options);
}

/** A solid cone along y. */
export function cone(options: {
  /** Of the base. It may be 0. */
  radius: number;
  /** The tip is at y = halfHeight, and the base at y = -halfHeight. */
  halfHeight: number;
}): Shape {
  return aboutAxis('cone', options);
}

/** Everything at or below y = 0. */
export function halfSpace(): Shape {
  return primitive('halfSpace', [0, 0, 0]);
}
