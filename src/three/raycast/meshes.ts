// Single meshes, with their morphs and bones. Bounds cull as they do in three.js.
import {
  type Box3,
  type Intersection,
  type Matrix4,
  Mesh,
  type Raycaster,
  type SkinnedMesh,
  Sphere,
} from 'three';
import { drawnElements, TRIANGLES } from './elements.js';
import { ObjectPick } from './pick.js';
import { TrianglePicker } from './triangles.js';

const worldSphere = /* @__PURE__ */ new Sphere();

interface Bounded {
  boundingSphere: Sphere | null;
  computeBoundingSphere(): void;
}

export function sphereOf(bounded: Bounded): Sphere {
  if (!bounded.boundingSphere) bounded.computeBoundingSphere();
  return bounded.boundingSphere as Sphere;
}

/** Whether the ray surely misses a sphere in a frame, grown by `margin` in the world. */
export function missesSphere(
  { ray }: Raycaster,
  sphere: Sphere,
  frame: Matrix4,
  margin = 0,
): boolean {
  const { center, radius } = worldSphere.copy(sphere).applyMatrix4(frame);
  return ray.distanceSqToPoint(center) > (radius + margin) ** 2;
}

/** Takes the pick into a frame, unless it misses a box there. */
export function entersBox(pick: ObjectPick, frame: Matrix4, box: Box3 | null): boolean {
  return pick.enter(frame) && (!box || pick.ray.intersectsBox(box));
}

/** Whether the mesh or a subclass places vertices by code of its own, which no tree could follow. */
function hasOwnVertices(mesh: Mesh): boolean {
  const { getVertexPosition, getVertexAttribute } = Mesh.prototype;
  if (
    mesh.getVertexPosition === getVertexPosition &&
    mesh.getVertexAttribute === getVertexAttribute
  ) {
    return false;
  }
  // The walk ends at SkinnedMesh or Mesh, known by their methods since a page may hold two three.js.
  for (let level: object = mesh; ; level = Object.getPrototypeOf(level) as object) {
    const has = (name: string): boolean => Object.hasOwn(level, name);
    const parent = Object.getPrototypeOf(level) as Partial<SkinnedMesh>;
    if (!parent.getVertexPosition || (has('applyBoneTransform') && !parent.applyBoneTransform))
      return false;
    if (has('getVertexPosition') || has('getVertexAttribute') || has('applyBoneTransform'))
      return true;
  }
}

export function pickMesh(mesh: Mesh, raycaster: Raycaster, hits: Intersection[]): void {
  const { geometry, matrixWorld, morphTargetInfluences: influences } = mesh;
  const isSkinned = (mesh as SkinnedMesh).isSkinnedMesh === true;
  const bounded = isSkinned ? (mesh as SkinnedMesh) : geometry;
  if (missesSphere(raycaster, sphereOf(bounded), matrixWorld)) return;
  const pick = new ObjectPick(raycaster, hits);
  if (!entersBox(pick, matrixWorld, bounded.boundingBox)) return;

  const isDeformed = isSkinned || (influences?.some((influence) => influence !== 0) ?? false);
  const isCustom = hasOwnVertices(mesh);
  const picker = new TrianglePicker(pick, mesh, isDeformed || isCustom ? mesh : null);
  const elements = drawnElements(geometry, TRIANGLES, isDeformed ? mesh : null);
  if (isCustom) picker.testAll(elements);
  else picker.search(elements);
  pick.finish();
}
