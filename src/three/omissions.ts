// What three.js draws as a mesh, but is no obstacle.
import type { InstancedMesh, LOD, Material, Mesh, Object3D } from 'three';

/** Wide lines, and effects whose triangles only carry a shader. */
const EFFECT_FLAGS = [
  'isLineSegments2',
  'isWireframe',
  'isSky',
  'isSkyMesh',
  'isLensflare',
  'isLensflareMesh',
  'isShadowMesh',
  'isImpostor',
];

/** Members of the gizmos and helpers whose `type` does not say what they are. */
const HELPER_MARKS = [
  ['isTransformControlsRoot'],
  ['isTransformControls'],
  ['isViewHelper'],
  ['csm', 'displayFrustum'],
  ['iks', 'sphereGeometry'],
  ['tileShadowNode'],
];

function isHelper(object: Object3D): boolean {
  return (
    /Helper(WebGL)?$|^TransformControls/.test(object.type) ||
    HELPER_MARKS.some((marks) => marks.every((mark) => mark in object))
  );
}

/** Such as GroundedSkybox, which has no flag: an unlit, opaque dome that never hides anything. */
function isSkyDome({ geometry, material }: Mesh): boolean {
  const { type, colorWrite, depthWrite, transparent } = (material ?? {}) as Partial<Material>;
  const isBackdrop = type === 'MeshBasicMaterial' && !!colorWrite && !depthWrite && !transparent;
  return isBackdrop && geometry.type === 'SphereGeometry';
}

/** Whether it is a line, a sky or an effect, or is part of a helper or a gizmo within `root`. */
export function isDecoration(mesh: Mesh, root: Object3D): boolean {
  for (let object: Object3D | null = mesh; object; object = object.parent) {
    if (isHelper(object)) return true;
    if (object === root) break;
  }
  return EFFECT_FLAGS.some((flag) => flag in mesh) || isSkyDome(mesh);
}

/** The finest level counts wherever the camera is, so that no answer depends on the view. */
export function isCoarseLevel(child: Object3D, { levels }: LOD): boolean {
  return child !== levels[0]?.object && levels.some(({ object }) => object === child);
}

/** False of a placeholder, of a buffer that is only on the GPU, and of copies that a shader places. */
export function hasKnownTriangles(mesh: Mesh): boolean {
  const { geometry } = mesh;
  if (typeof geometry.attributes.position?.getX !== 'function') return false;
  if ((mesh as InstancedMesh).isInstancedMesh) return true;
  return !('isInstancedBufferGeometry' in geometry) && (mesh.count ?? 1) === 1;
}
