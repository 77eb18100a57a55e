import type { BufferGeometry, Mesh } from 'three';
import { grown } from '../geometry/allocate.js';
import { type GeometryShape, isDeformed } from './geometry-shape.js';

/**
 * The meshes of a tree, in the order and the state in which the last walk left them. Most are met
 * again just so, and flat arrays show that without a look at their entries or colliders.
 */
export class VisitLog {
  readonly meshes: Mesh[] = [];
  /** null for a mesh that must be looked at in every walk. */
  private readonly sources: (GeometryShape | null)[] = [];
  /** For this walk, the geometry of each source that has nothing to follow. */
  private readonly unchanged: (BufferGeometry | null)[] = [];
  private matrices: Float64Array = new Float64Array(0);
  private next = 0;
  private hasOtherMeshes = false;

  /** Geometries lie all over memory, and in a short loop of their own the cache misses overlap. */
  start(): void {
    const { sources, unchanged } = this;
    let last: GeometryShape | null = null;
    let geometry: BufferGeometry | null = null;
    for (let i = 0; i < sources.length; i++) {
      if (sources[i] !== last) geometry = (last = sources[i])?.isCurrent ? last.geometry : null;
      unchanged[i] = geometry;
    }
    this.next = 0;
  }

  /** Passes over the next mesh, if nothing about it has changed. */
  skips(mesh: Mesh): boolean {
    const { next, matrices } = this;
    if (next === this.meshes.length || this.meshes[next] !== mesh) return false;
    if (this.unchanged[next] !== mesh.geometry || isDeformed(mesh)) return false;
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
  note(mesh: Mesh, source: GeometryShape | null): void {
    const { next, meshes } = this;
    const matrices = (this.matrices = grown(Float64Array, this.matrices, 16 * (next + 1)));
    const { elements } = mesh.matrixWorld;
    for (let i = 0; i < 16; i++) matrices[16 * next + i] = elements[i];
    this.hasOtherMeshes ||= next === meshes.length || meshes[next] !== mesh;
    meshes[next] = mesh;
    this.unchanged[next] = null;
    this.sources[this.next++] = source;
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
    this.meshes.length = this.sources.length = this.unchanged.length = this.next;
  }
}
