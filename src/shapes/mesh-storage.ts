import { allocate } from '../geometry/allocate.js';
import { readIndices } from '../geometry/indices.js';
import { analyseMesh, findSources, unweld, type WeldedMesh } from '../geometry/mesh-data.js';
import { analyseSolid } from '../geometry/repair/solid.js';
import { type Ties, tiesHold } from '../geometry/repair/ties.js';
import { counted, turned } from '../geometry/windings.js';
import { SolidhitError } from '../math/errors.js';
import type { KernelHull } from '../runtime/kernel-hull.js';
import { KernelMesh, type MeshData } from '../runtime/kernel-mesh.js';

/** How a mesh's stored vertices relate to the ones that its caller gave. */
export interface VertexLayout {
  /** How many vertices the caller gave. */
  vertexCount: number;
  /** Whether the kernel holds welded vertices instead of those. */
  isWelded: boolean;
  /** The caller's indices, kept if the kernel's differ and there were any. */
  givenIndices: Uint32Array | null;
}

/** A kernel mesh that can follow its caller's vertices as they move. */
export class MeshStorage extends KernelMesh {
  readonly solid: boolean;
  /**
   * Pairs of vertices that were equal when the shells and the boundary were found. Those hold for
   * as long as every pair stays equal. null when a move needs them found again.
   */
  twins: Uint32Array | null;
  /** Likewise, a solid's repair holds for as long as these do. */
  ties: Ties = new Float64Array();
  /** Kept here by `readyHulls`, which is no method so that bundlers can drop it. */
  hull: KernelHull | null = null;
  /** Likewise by `selfIntersections` and `moveVertices`, until the mesh is analysed again. */
  tables: {
    stars?: Int32Array;
    editor?: { byteLength: number; move(vertices: Uint32Array, points: Float64Array): boolean };
  } = {};

  constructor(
    data: MeshData,
    public layout: VertexLayout,
    twins: Uint32Array | null = null,
  ) {
    super(data);
    this.solid = data.solid;
    this.twins = twins;
  }

  static fromArrays(
    positions: Float64Array,
    givenIndices: ArrayLike<number> | undefined,
    solid: boolean | undefined,
  ): MeshStorage {
    const vertexCount = positions.length / 3;
    const indices = readIndices(givenIndices, vertexCount);
    const welded = solid
      ? analyseSolid(positions, indices)
      : analyseMesh(positions, indices, solid);
    // Welded vertices are stored when they save more than keeping the caller's indices costs.
    const kept = givenIndices ? indices : null;
    const isWelded = positions.byteLength - welded.positions.byteLength > (kept?.byteLength ?? 0);
    const layout = { vertexCount, isWelded, givenIndices: isWelded ? kept : null };
    return new MeshStorage(wound(isWelded ? welded : unweld(welded, positions, indices)), layout);
  }

  static fromRepaired(data: MeshData): MeshStorage {
    const vertexCount = data.positions.length / 3;
    return new MeshStorage(data, { vertexCount, isWelded: false, givenIndices: null });
  }

  override get byteLength(): number {
    const { givenIndices } = this.layout;
    const extras = [givenIndices, this.twins, this.ties, this.hull, ...Object.values(this.tables)];
    return extras.reduce((sum, extra) => sum + (extra?.byteLength ?? 0), super.byteLength);
  }

  setPositions(positions: Float64Array): void {
    const { vertexCount, isWelded, givenIndices } = this.layout;
    if (positions.length !== 3 * vertexCount) {
      throw new SolidhitError(
        'INVALID_GEOMETRY',
        `positions has ${positions.length / 3} vertices, but the mesh has ${vertexCount}; ` +
          'make a new mesh to change their number.',
      );
    }
    const { twins: last, ties } = this;
    if (last && areStillEqual(positions, last) && tiesHold(positions, this.viewIndices(), ties)) {
      return this.move(positions);
    }

    const indices = isWelded
      ? (givenIndices ?? readIndices(undefined, vertexCount))
      : turned(this.copyIndices(), this.viewData().windings);
    const welded = this.solid
      ? analyseSolid(positions, indices, this.ties)
      : analyseMesh(positions, indices, false);
    const twins = findTwins(welded, indices);
    this.replace(wound(unweld(welded, positions, indices)));
    this.layout = { vertexCount, isWelded: false, givenIndices: null };
    this.twins = twins;
    this.ties = welded.ties ?? new Float64Array();
    this.tables = {};
  }

  protected override destroy(): void {
    this.dropHull();
    super.destroy();
  }

  /** The kernel's record forgets the hull at the same time, so it never points to a freed one. */
  override loosenTrees(refitted?: number): void {
    super.loosenTrees(refitted);
    this.dropHull();
  }

  private dropHull(): void {
    this.hull?.free();
    this.hull = null;
  }
}

function wound(data: MeshData): MeshData {
  return { ...data, indices: turned(data.indices, data.windings) };
}

/** The triangles that bound a solid, into its stored vertices: no repeated or buried ones. */
export function copySkin(mesh: KernelMesh): Uint32Array {
  return counted(mesh.copyIndices(), mesh.viewData().windings);
}

function findTwins(welded: WeldedMesh, indices: Uint32Array): Uint32Array {
  const sources = findSources(welded, indices);
  const isListed = allocate(Uint8Array, welded.remap.length);
  const twins = allocate(Uint32Array, 2 * (welded.remap.length - sources.length));
  let length = 0;
  for (const vertex of indices) {
    const source = sources[welded.remap[vertex]];
    if (source === vertex || isListed[vertex]) continue;
    isListed[vertex] = 1;
    twins[length++] = vertex;
    twins[length++] = source;
  }
  return twins.subarray(0, length);
}

function areStillEqual(positions: Float64Array, twins: Uint32Array): boolean {
  for (let i = 0; i < twins.length; i += 2) {
    for (let axis = 0; axis < 3; axis++) {
      if (positions[3 * twins[i] + axis] !== positions[3 * twins[i + 1] + axis]) return false;
    }
  }
  return true;
}
