// A small convex mesh is what lies behind its faces, and needs neither a tree nor point tests.
import type { KernelMesh } from '../../runtime/kernel-mesh.js';
import { type Plane, planeOfTriangle, posePlanes } from './plane.js';

/** Every face is tried against every vertex, and cuts every cell. */
const MOST_TRIANGLES = 256;

/** A vertex this near to a face is on it, as a share of the mesh's box along each axis. */
const FLUSH = 8 * Number.EPSILON;

interface Faces {
  /** From `low`, so that vertices far from the origin cost no precision. */
  planes: Plane[];
  low: number[];
}

const known = /* @__PURE__ */ new WeakMap<KernelMesh, { revision: number; faces: Faces | null }>();

/** A closed surface whose triangles all face away from every vertex covers its hull. */
function findFaces(mesh: KernelMesh): Faces | null {
  const { positions, indices, boundary, windings } = mesh.viewData();
  if (boundary.length > 0 || windings.length > 0) return null;
  const outline = mesh.outline();
  const low = [outline[0], outline[1], outline[2]];
  const sides = low.map((value, axis) => outline[21 + axis] - value);
  if (sides.includes(0)) return null;
  // The box is made the unit cube, so that neither its place nor its shape costs precision.
  const p: number[] = [];
  for (let i = 0; i < positions.length; i++) p.push((positions[i] - low[i % 3]) / sides[i % 3]);
  const heightOf = (plane: Plane, at: number): number => plane.height(p[at], p[at + 1], p[at + 2]);

  const planes: Plane[] = [];
  for (let at = 0; at < indices.length; at += 3) {
    // prettier-ignore
    const a = 3 * indices[at], b = 3 * indices[at + 1], c = 3 * indices[at + 2];
    const plane = planeOfTriangle(p, a, b, c);
    if (plane === null) continue;
    const holdsIt = (face: Plane): boolean =>
      Math.min(heightOf(face, a), heightOf(face, b), heightOf(face, c)) >= -FLUSH &&
      face.x * plane.x + face.y * plane.y + face.z * plane.z > 0;
    if (planes.some(holdsIt)) continue;
    for (let v = 0; v < p.length; v += 3) if (heightOf(plane, v) > FLUSH) return null;
    planes.push(plane);
  }
  // Fewer enclose nothing.
  if (planes.length < 4) return null;
  const [x, y, z] = sides;
  return { planes: posePlanes([x, 0, 0, 0, y, 0, 0, 0, z, 0, 0, 0], planes), low };
}

/** Facing out, in the working frame. Null if the mesh is large, or not convex to the last digits. */
export function convexFaces(mesh: KernelMesh, m: Float64Array): Plane[] | null {
  if (mesh.triangleCount > MOST_TRIANGLES || !mesh.isSealed) return null;
  let entry = known.get(mesh);
  if (entry?.revision !== mesh.revision) {
    known.set(mesh, (entry = { revision: mesh.revision, faces: findFaces(mesh) }));
  }
  if (entry.faces === null) return null;
  const { planes, low } = entry.faces;
  const at = low.map((_, i) => m[i] * low[0] + m[3 + i] * low[1] + m[6 + i] * low[2] + m[9 + i]);
  return posePlanes([m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8], ...at], planes);
}
