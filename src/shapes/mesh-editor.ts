import { allocate } from '../geometry/allocate.js';
import { Occurrences } from '../geometry/occurrences.js';
import { tiesHold } from '../geometry/repair/ties.js';
import { VertexBoxes } from '../geometry/vertex-boxes.js';
import { CD, HIERARCHIES, type HierarchyKind } from '../runtime/hierarchy.js';
import { findLeavesOfTriangles, followChange, radiusWith } from '../runtime/partial-refit.js';
import type { MeshStorage } from './mesh-storage.js';

const ON_RIM = 1;
const TIED = 2;

export function writeVertices(
  positions: Float32Array | Float64Array,
  vertices: Uint32Array,
  points: Float64Array,
): void {
  for (let i = 0; i < points.length; i++)
    positions[3 * vertices[(i / 3) | 0] + (i % 3)] = points[i];
}

/** Finds what depends on each vertex of a mesh, for as long as its shells and boundary last. */
export class MeshEditor {
  private readonly corners: Occurrences;
  private readonly inTwins: Occurrences;
  private readonly roles: Uint8Array;
  /** For each kind of tree, the leaf of each triangle. */
  private readonly leafTables = new Map<HierarchyKind, Uint32Array>();
  private boxes: VertexBoxes | null = null;
  /** Of the mesh, when `boxes` were last right. */
  private revision = -1;

  /** The mesh stores its caller's vertices, and these are its twins. */
  constructor(
    private readonly mesh: MeshStorage,
    private readonly twins: Uint32Array,
  ) {
    const { vertexCount } = mesh.layout;
    this.corners = new Occurrences(vertexCount, mesh.viewIndices());
    this.inTwins = new Occurrences(vertexCount, twins);
    const roles = (this.roles = allocate(Uint8Array, vertexCount));
    const { leaky, boundary } = mesh.viewData();
    if (leaky) for (const vertex of boundary) roles[vertex] = ON_RIM;
    mesh.ties.forEach((vertex, at) => {
      if (at % 5 < 4) roles[vertex] |= TIED;
    });
  }

  get byteLength(): number {
    const tables = [
      this.corners,
      this.inTwins,
      this.roles,
      this.boxes,
      ...this.leafTables.values(),
    ];
    return tables.reduce((sum, table) => sum + (table?.byteLength ?? 0), 0);
  }

  /** False, with the mesh as it was, if the move needs a pass over all of it. */
  move(vertices: Uint32Array, points: Float64Array): boolean {
    const stored = this.mesh.viewPositions();
    if (stored instanceof Float32Array && points.some((x) => Math.fround(x) !== x)) return false;
    if (this.revision !== this.mesh.revision) {
      this.boxes = new VertexBoxes(stored, this.corners.first);
    }
    this.revision = -1;
    const before = points.map((_, i) => stored[3 * vertices[(i / 3) | 0] + (i % 3)]);
    writeVertices(stored, vertices, points);
    try {
      if (this.follow(vertices, points)) this.revision = this.mesh.revision;
    } finally {
      if (this.revision < 0) writeVertices(this.mesh.viewPositions(), vertices, before);
    }
    return this.revision >= 0;
  }

  private follow(vertices: Uint32Array, points: Float64Array): boolean {
    const { mesh, twins, boxes } = this;
    const stored = mesh.viewPositions();
    const hasParted = (at: number): boolean =>
      [0, 1, 2].some((axis) => stored[3 * twins[at] + axis] !== stored[3 * twins[at ^ 1] + axis]);
    const roles = vertices.reduce((all, vertex) => all | this.roles[vertex], 0);
    if (!boxes || this.inTwins.of(vertices).some(hasParted)) return false;
    if (roles & TIED && !tiesHold(stored, mesh.viewIndices(), mesh.ties)) return false;
    const box = boxes.update(stored, vertices);
    const radius = radiusWith(mesh, points, box);
    if (radius === null) return false;

    const corners = new Uint32Array(this.corners.of(vertices));
    const leaves = new Map<HierarchyKind, Uint32Array>();
    for (let kind = 0; kind < HIERARCHIES.length; kind++) {
      if (kind === CD || !mesh.isFitted(kind)) continue;
      const leafOf = this.leafTable(kind);
      leaves.set(kind, corners.map((corner) => leafOf[(corner / 3) | 0]).sort());
    }
    followChange(mesh, { box, radius, hasRimMoved: (roles & ON_RIM) !== 0, leaves });
    return true;
  }

  private leafTable(kind: HierarchyKind): Uint32Array {
    const { mesh, leafTables } = this;
    const table =
      leafTables.get(kind) ??
      findLeavesOfTriangles(mesh, kind, allocate(Uint32Array, mesh.triangleCount));
    leafTables.set(kind, table);
    return table;
  }
}
