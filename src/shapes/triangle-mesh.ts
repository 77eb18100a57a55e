import { type Positions, readPositions } from '../geometry/positions.js';
import { readFlag } from '../math/options.js';
import type { MeshData } from '../runtime/kernel-mesh.js';
import { type Hierarchy, readHierarchy } from '../runtime/hierarchy.js';
import { MeshStorage } from './mesh-storage.js';
import { checkArgument, notAShape, ShapeHandle } from './shape-handle.js';
import type { Shape } from './shape.js';

/** What a mesh is made from. */
export interface TriangleMeshOptions {
  /** The vertices. */
  positions: Positions;
  /** Three vertices for each triangle, counter-clockwise from outside. Default: each three in turn. */
  indices?: ArrayLike<number>;
  /** Whether it includes its interior. Default: if it is closed and faces outward. */
  solid?: boolean;
}

/** A shape made of triangles: a solid or a surface. */
export interface TriangleMesh extends Shape {
  /** As given, zero-area triangles included. */
  readonly triangleCount: number;
  /** Whether the mesh includes its interior. */
  readonly solid: boolean;
  /** All memory held for this mesh: vertices, indices and the hierarchies built so far. */
  readonly byteLength: number;
  /** Builds or refits a hierarchy now rather than on first use. Default: 'obb'. */
  prepare(hierarchy?: Hierarchy): this;
  /** Moves the vertices (same count). Each hierarchy is refitted when it is next used. */
  setPositions(positions: Positions): void;
}

/** Where the last move was checked. Reusing it spares the collector a large buffer each frame. */
let spareRoom: WeakRef<ArrayBufferLike> | null = null;

export class MeshHandle extends ShapeHandle<MeshStorage> implements TriangleMesh {
  readonly kind = 'triangleMesh';
  readonly triangleCount: number;
  readonly solid: boolean;

  constructor(storage: MeshStorage) {
    super(storage);
    this.triangleCount = storage.triangleCount;
    this.solid = storage.solid;
  }

  get byteLength(): number {
    return this.self().holder.body?.byteLength ?? 0;
  }

  prepare(hierarchy?: Hierarchy): this {
    const kind = readHierarchy(hierarchy);
    const mesh = this.body('This');
    if (mesh.triangleCount > 0) mesh.treeAddress(kind);
    return this;
  }

  setPositions(positions: Positions): void {
    const room = spareRoom?.deref();
    // A getter of `positions` may move another mesh, which must not share the room.
    spareRoom = null;
    const moved = readPositions(positions, 'positions', room);
    this.body('This').setPositions(moved);
    spareRoom = new WeakRef(moved.buffer);
  }
}

/**
 * Makes a shape from triangles. The arrays are copied. Without `indices`, every three vertices are
 * a triangle. A zero-area triangle is valid: it is the segment or point that it covers.
 *
 * A solid includes its interior; a surface is only its triangles, two-sided. By default a mesh is
 * solid when it is closed and faces outward, with seams within 1e-6 of its diagonal counting as
 * closed. `solid: true` repairs inverted, double-sided, cracked and overlapping shells as
 * `findClashes` does, and gives an open mesh the inside of its winding number.
 */
export function triangleMesh(options: TriangleMeshOptions): TriangleMesh {
  checkArgument(options, 'triangleMesh', '{ positions, indices }');
  const solid = readFlag(options.solid, 'solid');
  const positions = readPositions(options.positions, 'positions');
  return new MeshHandle(MeshStorage.fromArrays(positions, options.indices, solid));
}

/** The shape of what `repair` returned. */
export function repairedMesh(repaired: MeshData): TriangleMesh {
  return new MeshHandle(MeshStorage.fromRepaired(repaired));
}

/** Call it after the caller's getters have run, since one of them could dispose of the mesh. */
export function meshBody(shape: Shape, name: string): MeshStorage {
  if (shape instanceof MeshHandle) return shape.body(name);
  throw notAShape(name, shape, 'a shape made by triangleMesh');
}
