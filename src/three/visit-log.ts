import type { Material, Mesh } from 'three';
import { grown } from '../geometry/allocate.js';
import { GeometryLog } from './geometry-log.js';
import { hasKnownTriangles } from './omissions.js';

/** Whether a mesh's matrix, geometry and materials are all that its collider depends on. */
function isPlain(mesh: Mesh): boolean {
  const hasMore = 'isInstancedMesh' in mesh || 'isBatchedMesh' in mesh || 'isSkinnedMesh' in mesh;
  return !hasMore && hasKnownTriangles(mesh);
}

/** The start and count of each group, with a count of 0 for one that has no material. */
function listGroups({ geometry }: Mesh, materials: Material[]): number[] {
  const numbers: number[] = [];
  for (const { start, count, materialIndex = 0 } of geometry.groups)
    numbers.push(start, materials[materialIndex] ? count : 0);
  return numbers;
}

function hasGroups({ geometry, material }: Mesh, numbers: number[]): boolean {
  const { groups } = geometry;
  if (2 * groups.length !== numbers.length) return false;
  for (let i = 0; i < groups.length; i++) {
    const { start, count, materialIndex = 0 } = groups[i];
    const drawn = (material as Material[])[materialIndex] ? count : 0;
    if (start !== numbers[2 * i] || drawn !== numbers[2 * i + 1]) return false;
  }
  return true;
}

/**
 * The meshes of a tree, in the order and the state in which the last walk left them. Most are met
 * again just so, and flat arrays show that without a look at their entries or colliders.
 */
export class VisitLog {
  readonly meshes: Mesh[] = [];
  private readonly geometries = new GeometryLog();
  private readonly materials: Mesh['material'][] = [];
  /** null for a mesh with one material. */
  private readonly groups: (number[] | null)[] = [];
  private matrices: Float64Array = new Float64Array(0);
  private next = 0;
  private hasOtherMeshes = false;

  start(): void {
    this.geometries.check();
    this.next = 0;
  }

  /** Passes over the next mesh, if nothing about it has changed. */
  skips(mesh: Mesh): boolean {
    const { next, matrices } = this;
    if (next === this.meshes.length || this.meshes[next] !== mesh) return false;
    if (this.geometries.unchanged[next] !== mesh.geometry) return false;
    if (this.materials[next] !== mesh.material || mesh.morphTargetInfluences) return false;
    const groups = this.groups[next];
    if (groups !== null && !hasGroups(mesh, groups)) return false;
    const { elements } = mesh.matrixWorld;
    for (let i = 0, at = 16 * next; i < 16; i += 4, at += 4) {
      if (
        matrices[at] !== elements[i] ||
        matrices[at + 1] !== elements[i + 1] ||
        matrices[at + 2] !== elements[i + 2] ||
        matrices[at + 3] !== elements[i + 3]
      ) {
        return false;
      }
    }
    this.next++;
    return true;
  }

  /** Takes down a mesh that was not skipped. */
  note(mesh: Mesh): void {
    const { next, meshes } = this;
    const matrices = (this.matrices = grown(Float64Array, this.matrices, 16 * (next + 1)));
    const { elements } = mesh.matrixWorld;
    for (let i = 0; i < 16; i++) matrices[16 * next + i] = elements[i];
    this.hasOtherMeshes ||= next === meshes.length || meshes[next] !== mesh;
    meshes[next] = mesh;
    const { material } = mesh;
    const canSkip = isPlain(mesh) && !mesh.morphTargetInfluences;
    this.geometries.note(next, canSkip ? mesh.geometry : null);
    this.materials[next] = material;
    this.groups[next] = Array.isArray(material) ? listGroups(mesh, material) : null;
    this.next++;
  }

  /** Ends a walk, and says whether a mesh may have left the tree. */
  finish(): boolean {
    const hasChanged = this.hasOtherMeshes || this.next < this.meshes.length;
    if (hasChanged) this.truncate();
    this.hasOtherMeshes = false;
    return hasChanged;
  }

  clear(): void {
    this.next = 0;
    this.truncate();
    this.hasOtherMeshes = true;
  }

  private truncate(): void {
    this.meshes.length = this.materials.length = this.groups.length = this.next;
    this.geometries.truncate(this.next);
  }
}
