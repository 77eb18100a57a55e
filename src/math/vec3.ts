// Arithmetic on { x, y, z }. Each result is a new object, so hot paths work on packed numbers instead.
import type { Vec3 } from './vectors.js';

/** Below this, a sum of squares may have lost digits to underflow. */
const SMALLEST_SQUARE = 1e-290;

export const vec3 = (x: number, y: number, z: number): Vec3 => ({ x, y, z });
export const add = (a: Vec3, b: Vec3): Vec3 => vec3(a.x + b.x, a.y + b.y, a.z + b.z);
export const subtract = (a: Vec3, b: Vec3): Vec3 => vec3(a.x - b.x, a.y - b.y, a.z - b.z);
export const times = (a: Vec3, s: number): Vec3 => vec3(a.x * s, a.y * s, a.z * s);
export const addScaled = (a: Vec3, b: Vec3, s: number): Vec3 => add(a, times(b, s));
export const midpoint = (a: Vec3, b: Vec3): Vec3 => times(add(a, b), 0.5);
export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const cross = (a: Vec3, b: Vec3): Vec3 =>
  vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
export const distance = (a: Vec3, b: Vec3): number => length(subtract(a, b));
export const absolute = (a: Vec3): Vec3 => vec3(Math.abs(a.x), Math.abs(a.y), Math.abs(a.z));
export const sumOfSizes = (a: Vec3): number => Math.abs(a.x) + Math.abs(a.y) + Math.abs(a.z);
export const least = (a: Vec3, b: Vec3): Vec3 =>
  vec3(Math.min(a.x, b.x), Math.min(a.y, b.y), Math.min(a.z, b.z));
export const greatest = (a: Vec3, b: Vec3): Vec3 =>
  vec3(Math.max(a.x, b.x), Math.max(a.y, b.y), Math.max(a.z, b.z));
export const isAtMost = (a: Vec3, b: Vec3): boolean => a.x <= b.x && a.y <= b.y && a.z <= b.z;

export function length(a: Vec3): number {
  const square = dot(a, a);
  return square > SMALLEST_SQUARE ? Math.sqrt(square) : Math.hypot(a.x, a.y, a.z);
}

/** The vector that starts at index `at` of packed numbers. */
export const vectorAt = (packed: ArrayLike<number>, at: number): Vec3 =>
  vec3(packed[at], packed[at + 1], packed[at + 2]);

export const vertexAt = (positions: ArrayLike<number>, vertex: number): Vec3 =>
  vectorAt(positions, 3 * vertex);

/** null when the vector has no direction. */
export function unit(a: Vec3): Vec3 | null {
  const size = Math.hypot(a.x, a.y, a.z);
  return size > 0 ? vec3(a.x / size, a.y / size, a.z / size) : null;
}
