// GLTFLoader makes a mesh for each material of an object. These find the meshes that belong together.
import { type InstancedMesh, type LOD, Matrix4, type Mesh, type Object3D } from 'three';
import { hasKnownTriangles } from './omissions.js';
import { areEqual } from './patch.js';

const IDENTITY = /* @__PURE__ */ new Matrix4();

/** A node's name is kept in its `userData`, and a primitive is no node. */
const isNamedNode = ({ userData }: Object3D): boolean => typeof userData?.name === 'string';

function countNumbered(children: Object3D[], stem: string, first: number): number {
  const end = children.findIndex(
    (child, i) => isNamedNode(child) || child.name !== (first + i ? `${stem}_${first + i}` : stem),
  );
  return end < 0 ? children.length : end;
}

/**
 * The loader leaves no flag, but its traces survive cloning: primitives are the first children of a
 * Group, and are numbered in a row after their mesh, as in "Door", "Door_1", "Door_2". The row starts
 * later if a node has taken the name, which only the Group of a named node is trusted with.
 */
export function gltfPrimitivesOf(parent: Object3D): Object3D[] {
  const { children } = parent;
  if (!('isGroup' in parent) || children.length < 2) return [];
  const { name, geometry } = children[0] as Mesh;
  const isNamed = isNamedNode(parent);
  // The loader gives each geometry the bounds in its file.
  if (!isNamed && !(geometry?.type === 'BufferGeometry' && geometry.boundingBox)) return [];
  const numbered = isNamed ? /^(.*)_([1-9]\d*)$/.exec(name) : null;
  const count = Math.max(
    countNumbered(children, name, 0),
    numbered ? countNumbered(children, numbered[1], Number(numbered[2])) : 0,
  );
  return count > 1 ? children.slice(0, count) : [];
}

/** Whether a mesh lies in its parent's frame, with the same instances as a sibling. */
export function canJoin(mesh: Mesh, sibling: Mesh): boolean {
  if ('isBatchedMesh' in mesh || (mesh.parent as LOD).isLOD || !hasKnownTriangles(mesh))
    return false;
  if (!mesh.matrix.equals(IDENTITY) || !mesh.matrixWorld.equals(sibling.matrixWorld)) return false;
  const [a, b] = [mesh as InstancedMesh, sibling as InstancedMesh];
  if (!a.isInstancedMesh || !b.isInstancedMesh) return a.isInstancedMesh === b.isInstancedMesh;
  return a.count === b.count && areEqual(a.instanceMatrix.array, b.instanceMatrix.array);
}
