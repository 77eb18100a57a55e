// Readers return checked copies, so a caller's getters run once and results share nothing.
import { invalidGeometry } from '../geometry/number-array.js';
import { type Positions, readPositions } from '../geometry/positions.js';
import { describe, isArrayLike, SolidhitError } from '../math/errors.js';
import type { Quat, Vec3 } from '../math/vectors.js';
import type { Dop, Volume } from './volume.js';

/** Has room for the furthest points under the largest pose, and keeps their squares finite. */
const LARGEST_NUMBER = 1e100;

/** Any shorter, and a quaternion's squares could underflow. */
const SHORTEST_ROTATION = 1e-40;

export function readPoints(points: Positions): Float64Array {
  const packed = readPositions(points, 'points');
  if (packed.length === 0) throw invalidGeometry('points is empty; pass at least one point.');
  return packed;
}

export const isDopSize = (k: unknown): k is Dop['k'] => k === 6 || k === 14 || k === 18 || k === 26;

export function readVolume(volume: Volume, name: string): Volume {
  switch (volume?.kind) {
    case 'sphere':
      return {
        kind: 'sphere',
        center: readVector(volume.center, `${name}.center`),
        radius: readNumber(volume.radius, `${name}.radius`, 0),
      };
    case 'aabb': {
      const min = readVector(volume.min, `${name}.min`);
      return { kind: 'aabb', min, max: readVector(volume.max, `${name}.max`, min) };
    }
    case 'obb':
      return {
        kind: 'obb',
        center: readVector(volume.center, `${name}.center`),
        halfExtents: readVector(volume.halfExtents, `${name}.halfExtents`, { x: 0, y: 0, z: 0 }),
        rotation: readRotation(volume.rotation, `${name}.rotation`),
      };
    case 'dop': {
      const { k } = volume;
      if (!isDopSize(k)) throw notA('6, 14, 18 or 26', k, `${name}.k`);
      const min = readSums(volume.min, k, `${name}.min`);
      return { kind: 'dop', k, min, max: readSums(volume.max, k, `${name}.max`, min) };
    }
    default:
      throw notA("a volume whose kind is 'sphere', 'aabb', 'obb' or 'dop'", volume, name);
  }
}

/** Reads a volume that must be of the same kind as `first`, which has been read. */
export function readAlike<V extends Volume>(first: V, volume: Volume, name: string): V {
  const second = readVolume(volume, name);
  if (label(first) === label(second)) return second as V;
  throw invalidGeometry(
    `${name} is ${label(second)} but the other volume is ${label(first)}; pass two of one kind.`,
  );
}

function label(volume: Volume): string {
  return volume.kind === 'dop' ? `a 'dop' with k = ${volume.k}` : `of kind '${volume.kind}'`;
}

function readNumber(value: number, name: string, floor = -Infinity): number {
  if (!Number.isFinite(value)) throw notA('a finite number', value, name);
  if (value < floor) throw notA(`at least ${floor}`, value, name);
  if (Math.abs(value) <= LARGEST_NUMBER) return value;
  throw new SolidhitError(
    'LIMIT_EXCEEDED',
    `${name} is ${value}, beyond the limit of ${LARGEST_NUMBER}; use a larger length unit.`,
  );
}

function readVector(vector: Vec3, name: string, floor?: Vec3): Vec3 {
  if (typeof vector !== 'object' || vector === null || isArrayLike(vector)) {
    throw notA('{ x, y, z }', vector, name);
  }
  return {
    x: readNumber(vector.x, `${name}.x`, floor?.x),
    y: readNumber(vector.y, `${name}.y`, floor?.y),
    z: readNumber(vector.z, `${name}.z`, floor?.z),
  };
}

function readRotation(rotation: Quat, name: string): Quat {
  const w = rotation?.w;
  if (typeof w !== 'number') throw notA('a quaternion { x, y, z, w }', rotation, name);
  const { x, y, z } = readVector(rotation, name);
  readNumber(w, `${name}.w`);
  if (Math.abs(x) + Math.abs(y) + Math.abs(z) + Math.abs(w) < SHORTEST_ROTATION) {
    throw invalidGeometry(`${name} has zero length; no rotation is { x: 0, y: 0, z: 0, w: 1 }.`);
  }
  return { x, y, z, w };
}

function readSums(sums: number[], k: number, name: string, floors?: number[]): number[] {
  if (!isArrayLike(sums) || sums.length !== k / 2) throw notA(`${k / 2} numbers`, sums, name);
  const copy = [];
  for (let i = 0; i < k / 2; i++) copy.push(readNumber(sums[i], `${name}[${i}]`, floors?.[i]));
  return copy;
}

function notA(expected: string, value: unknown, name: string): SolidhitError {
  return invalidGeometry(`${name} is ${describe(value)}; it must be ${expected}.`);
}
