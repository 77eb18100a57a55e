// Draws results as line segments. Dispose of each one's geometry and material when done with it.
import {
  BufferGeometry,
  type ColorRepresentation,
  LineBasicMaterial,
  LineSegments,
  Quaternion,
  Vector3,
} from 'three';
import type { TrianglePairs, Vec3 } from '../index.js';
import { badOption, readLength, readOptions } from '../math/options.js';
import { type BoundingSphere, listDopFaces, type Volume } from '../volumes/index.js';

const CIRCLE_STEPS = 32;

export const vectorOf = ({ x, y, z }: Vec3): Vector3 => new Vector3(x, y, z);

/** Vertices are float32, so they are kept relative to the first, which the object is placed at. */
export function setEnds(lines: LineSegments, ends: Vector3[]): void {
  const origin = lines.position.copy(ends[0] ?? new Vector3());
  lines.geometry.dispose();
  lines.geometry = new BufferGeometry().setFromPoints(ends.map((end) => end.clone().sub(origin)));
}

export function linesThrough(
  ends: Vector3[],
  color: ColorRepresentation,
): LineSegments<BufferGeometry, LineBasicMaterial> {
  const lines = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color }));
  setEnds(lines, ends);
  return lines;
}

/** What lies on or inside a surface would be hidden by it. */
export function overlayThrough(
  ends: Vector3[],
  color: ColorRepresentation,
): LineSegments<BufferGeometry, LineBasicMaterial> {
  const lines = linesThrough(ends, color);
  lines.material.setValues({ depthTest: false, transparent: true });
  lines.renderOrder = 1;
  return lines;
}

export function crossAt(point: Vec3, reach: number): Vector3[] {
  return [0, 1, 2].flatMap((axis) =>
    [-reach, reach].map((way) => new Vector3().setComponent(axis, way).add(point)),
  );
}

export function contactEnds(
  contacts: readonly { point: Vec3; normal: Vec3 }[],
  length: number,
): Vector3[] {
  return contacts.flatMap(({ point, normal }) => [
    vectorOf(point),
    vectorOf(normal).multiplyScalar(length).add(point),
    ...crossAt(point, length / 8),
  ]);
}

function loopEdges(corners: Vector3[]): Vector3[] {
  return corners.flatMap((corner, i) => [corner, corners[(i + 1) % corners.length]]);
}

/** Bit k of a corner's number is set on the high side of axis k. */
function boxEdges(cornerAt: (signs: Vector3) => Vector3): Vector3[] {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
    cornerAt(new Vector3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1)),
  );
  return corners.flatMap((corner, i) =>
    [1, 2, 4].flatMap((bit) => (i & bit ? [] : [corner, corners[i | bit]])),
  );
}

function sphereEdges({ center, radius }: BoundingSphere): Vector3[] {
  return [0, 1, 2].flatMap((axis) =>
    loopEdges(
      Array.from({ length: CIRCLE_STEPS }, (_, step) => {
        const angle = (2 * Math.PI * step) / CIRCLE_STEPS;
        const spoke = new Vector3()
          .setComponent(axis, Math.cos(angle))
          .setComponent((axis + 1) % 3, Math.sin(angle));
        return spoke.multiplyScalar(radius).add(center);
      }),
    ),
  );
}

function edgesOf(volume: Volume, index: number): Vector3[] {
  switch (volume?.kind) {
    case 'sphere':
      return sphereEdges(volume);
    case 'aabb': {
      const { min, max } = volume;
      return boxEdges(
        ({ x, y, z }) =>
          new Vector3(x < 0 ? min.x : max.x, y < 0 ? min.y : max.y, z < 0 ? min.z : max.z),
      );
    }
    case 'obb': {
      const { x, y, z, w } = volume.rotation;
      const rotation = new Quaternion(x, y, z, w).normalize();
      return boxEdges((signs) =>
        signs.multiply(volume.halfExtents).applyQuaternion(rotation).add(volume.center),
      );
    }
    case 'dop':
      return listDopFaces(volume).flatMap((face) => loopEdges(face.map(vectorOf)));
    default:
      throw badOption(`volumes[${index}]`, volume, 'a volume from solidhit/volumes');
  }
}

/** The edges of bounding volumes. Add those of a mesh's hierarchy to that mesh, as a child. */
export function drawVolumes(
  volumes: readonly Volume[],
  options?: {
    /** Default: blue. */
    color?: ColorRepresentation;
  },
): LineSegments<BufferGeometry, LineBasicMaterial> {
  if (!Array.isArray(volumes)) throw badOption('volumes', volumes, 'an array of volumes');
  const { color = 0x3fb6ff } = readOptions(options, 'drawVolumes', ['color']);
  return linesThrough(volumes.flatMap(edgesOf), color);
}

/** A cross at each contact, and its normal. In world space. */
export function drawContacts(
  contacts: readonly { point: Vec3; normal: Vec3 }[],
  options?: {
    /** Default: yellow. */
    color?: ColorRepresentation;
    /** Of each normal, in world units. Default: 0.25. */
    length?: number;
  },
): LineSegments<BufferGeometry, LineBasicMaterial> {
  if (!Array.isArray(contacts))
    throw badOption('contacts', contacts, "an array, such as a result's `contacts`");
  const given = readOptions(options, 'drawContacts', ['color', 'length']);
  const length = readLength(given.length, 'length', 0.25);
  return overlayThrough(contactEnds(contacts, length), given.color ?? 0xffd23f);
}

/** The curve along which two meshes cut, from `trianglePairs` with `segments: true`. In world space. */
export function drawCuts(
  pairs: TrianglePairs,
  options?: {
    /** Default: red. */
    color?: ColorRepresentation;
  },
): LineSegments<BufferGeometry, LineBasicMaterial> {
  const segments = pairs?.segments;
  if (!segments) throw badOption('pairs', pairs, 'a result of trianglePairs with `segments: true`');
  const ends = Array.from({ length: segments.length / 3 }, (_, i) =>
    new Vector3().fromArray(segments, 3 * i),
  );
  return overlayThrough(ends, readOptions(options, 'drawCuts', ['color']).color ?? 0xff3f5f);
}
