import type { Block } from './allocator.js';
import * as abi from './generated/kernel.js';
import { AABB, CD, HIERARCHIES, type HierarchyKind, OBB } from './hierarchy.js';
import type { Address } from './address.js';
import { boxCorners, KernelShape } from './kernel-shape.js';
import { kernel } from './kernel.js';
import { layOutRims } from './rim-tree.js';

/** A checked mesh, ready to be copied into the kernel. */
export interface MeshData {
  positions: Float64Array;
  indices: Uint32Array;
  /** One vertex of each connected shell. */
  shells: Uint32Array;
  /** From and to of each boundary edge of a solid. */
  boundary: Uint32Array;
  solid: boolean;
  /** Whether what an inward-facing shell encloses is solid too. */
  fillsInverted: boolean;
  /** Whether the boundary has real holes. */
  leaky: boolean;
  /**
   * For each triangle of a repaired solid, twice how often it counts in the winding number, plus 1
   * if its last two corners were swapped. Empty if each counts once, as it was given.
   */
  windings: Uint8Array;
  /** Above 1, `boundary` leaves out cracks, and a point test casts rays until one answer leads so. */
  rayLead: number;
}

function fitFloat32(numbers: Float64Array): boolean {
  for (let i = 0; i < numbers.length; i++) if (Math.fround(numbers[i]) !== numbers[i]) return false;
  return true;
}

function usesEveryVertex(indices: Uint32Array, vertexCount: number): boolean {
  const isUsed = new Uint8Array(vertexCount);
  for (let i = 0; i < indices.length; i++) isUsed[indices[i]] = 1;
  return !isUsed.includes(0);
}

/** A mesh's header and arrays, one after another in a block. */
class Geometry {
  readonly block: Block;
  private readonly rims: Block | null;
  /** Whether the positions are stored so, which is only when that changes none of them. */
  readonly isFloat32: boolean;
  private readonly positionsAt: number;
  readonly indicesAt: number;
  readonly shellsAt: number;
  readonly boundaryAt: number;
  private readonly windingsAt: number;
  private readonly end: number;
  readonly flags: Pick<MeshData, 'solid' | 'fillsInverted' | 'leaky' | 'rayLead'>;

  constructor(data: MeshData) {
    const core = kernel();
    const { positions, indices, shells, boundary, windings, solid, fillsInverted, leaky, rayLead } =
      data;
    const headerBytes = abi.MESH_SHAPE_BYTES;
    const indexBytes = indices.byteLength + shells.byteLength + boundary.byteLength;
    const vertexCount = positions.length / 3;
    const usedVertexCount = usesEveryVertex(indices, vertexCount) ? vertexCount : 0;
    this.isFloat32 = fitFloat32(positions);
    const positionBytes = positions.length * (this.isFloat32 ? 4 : 8);
    this.rims = leaky ? layOutRims(boundary, positions) : null;
    try {
      this.block = core.allocate(headerBytes + positionBytes + indexBytes + windings.length);
    } catch (error) {
      if (this.rims) core.free(this.rims);
      throw error;
    }
    this.positionsAt = this.block.address + headerBytes;
    this.indicesAt = this.positionsAt + positionBytes;
    this.shellsAt = this.indicesAt + indices.byteLength;
    this.boundaryAt = this.shellsAt + shells.byteLength;
    this.windingsAt = this.boundaryAt + boundary.byteLength;
    this.end = this.windingsAt + windings.length;
    this.flags = { solid, fillsInverted, leaky, rayLead };

    core.u32.set(indices, this.indicesAt / 4);
    core.u32.set(shells, this.shellsAt / 4);
    // The kernel looks a vertex up among them by bisection.
    core.u32.subarray(this.shellsAt / 4, this.boundaryAt / 4).sort();
    core.u32.set(boundary, this.boundaryAt / 4);
    const bytes = new Uint8Array(core.u32.buffer);
    bytes.set(windings, this.windingsAt);

    const { address } = this.block;
    const words = core.u32.subarray(address >>> 2);
    words[abi.MESH_SHAPE_COORDINATES_WORD] = this.positionsAt;
    words[abi.MESH_SHAPE_USED_VERTEX_COUNT_WORD] = usedVertexCount;
    words[abi.MESH_SHAPE_CORNERS_WORD] = this.indicesAt;
    words[abi.MESH_SHAPE_TRIANGLE_COUNT_WORD] = this.triangleCount;
    words[abi.MESH_SHAPE_SHELL_VERTICES_WORD] = this.shellsAt;
    words[abi.MESH_SHAPE_SHELL_COUNT_WORD] = shells.length;
    words[abi.MESH_SHAPE_BOUNDARY_WORD] = this.boundaryAt;
    words[abi.MESH_SHAPE_BOUNDARY_EDGE_COUNT_WORD] = boundary.length / 2;
    words[abi.MESH_SHAPE_WINDINGS_WORD] = windings.length > 0 ? this.windingsAt : 0;
    words[abi.MESH_SHAPE_RIMS_WORD] = this.rims?.address ?? 0;
    words[abi.MESH_SHAPE_RAY_LEAD_WORD] = rayLead;
    bytes[address + abi.MESH_SHAPE_SOLID_BYTE] = Number(solid);
    bytes[address + abi.MESH_SHAPE_FILLS_INVERTED_BYTE] = Number(fillsInverted);
    bytes[address + abi.MESH_SHAPE_LEAKY_BYTE] = Number(leaky);
    bytes[address + abi.MESH_SHAPE_IS_FLOAT32_BYTE] = Number(this.isFloat32);
    this.setPositions(positions);
  }

  get triangleCount(): number {
    return (this.shellsAt - this.indicesAt) / 12;
  }

  get byteLength(): number {
    return this.block.size + (this.rims?.size ?? 0);
  }

  free(): void {
    kernel().free(this.block);
    if (this.rims) kernel().free(this.rims);
  }

  viewPositions(): Float32Array | Float64Array {
    const Type = this.isFloat32 ? Float32Array : Float64Array;
    const length = (this.indicesAt - this.positionsAt) / Type.BYTES_PER_ELEMENT;
    return new Type(kernel().u32.buffer as ArrayBuffer, this.positionsAt, length);
  }

  view(): MeshData {
    const { u32 } = kernel();
    const stored = this.viewPositions();
    return {
      get positions() {
        return stored instanceof Float64Array ? stored : new Float64Array(stored);
      },
      indices: u32.subarray(this.indicesAt / 4, this.shellsAt / 4),
      shells: u32.subarray(this.shellsAt / 4, this.boundaryAt / 4),
      boundary: u32.subarray(this.boundaryAt / 4, this.windingsAt / 4),
      windings: new Uint8Array(u32.buffer, this.windingsAt, this.end - this.windingsAt),
      ...this.flags,
    };
  }

  setPositions(positions: Float64Array): void {
    this.viewPositions().set(positions);
    kernel().exports.resetMesh(this.block.address);
  }
}

/** A mesh's geometry and trees in the kernel's memory. */
export class KernelMesh extends KernelShape {
  readonly kind = 'triangleMesh';
  readonly isConvex = false;
  /** Goes up whenever any mesh or height field is deformed, so that a world need not ask each of them. */
  static deformations = 0;
  /** Likewise, whenever a query takes a mesh off its OBB tree, so that it must be readied again. */
  static treeSwitches = 0;
  readonly triangleCount: number;
  address: Address;
  private moves = 0;
  private geometry: Geometry;
  private readonly trees: (Block | null)[] = HIERARCHIES.map(() => null);
  /** For each tree that a selection has listed triangles from: see selection.ts. */
  readonly leafOrders: (Block | null)[] = [];
  /** A bit for each tree that fits the present positions. */
  private fitted = 0;
  /** The tree that the kernel's record points to, if that is still valid. */
  readied: HierarchyKind | -1 = -1;

  constructor(data: MeshData) {
    super();
    this.geometry = new Geometry(data);
    this.address = this.geometry.block.address | 0;
    this.triangleCount = this.geometry.triangleCount;
  }

  override get isEmpty(): boolean {
    return this.triangleCount === 0;
  }

  override get pieceCount(): number {
    return this.triangleCount;
  }

  override get revision(): number {
    return this.moves;
  }

  /** Whether it is a solid with no holes. */
  get isSealed(): boolean {
    const { solid, leaky } = this.geometry.flags;
    return solid && !leaky;
  }

  get byteLength(): number {
    const blocks = [...this.trees, ...this.leafOrders];
    return blocks.reduce((sum, block) => sum + (block?.size ?? 0), this.geometry.byteLength);
  }

  /** For a query that any tree can answer: one that is fitted, or else the quickest to refit. */
  get readiestKind(): HierarchyKind {
    if (this.fitted !== 0) return 31 - Math.clz32(this.fitted & -this.fitted);
    return this.trees[AABB] ? AABB : Math.max(OBB, this.trees.findIndex(Boolean));
  }

  /** Builds or refits the tree if need be, which may move the kernel's views. Not when empty. */
  treeAddress(kind: HierarchyKind): Address {
    const tree = this.layoutAddress(kind);
    if (!this.isFitted(kind)) {
      kernel().exports.fitTree(tree, this.address);
      this.fitted |= 1 << kind;
    }
    return tree;
  }

  /** Likewise, of a tree whose volumes need not fit. */
  layoutAddress(kind: HierarchyKind): Address {
    this.checkAlive();
    return (this.trees[kind] ??= this.layOutTree(kind)).address | 0;
  }

  isFitted(kind: HierarchyKind): boolean {
    return (this.fitted & (1 << kind)) !== 0;
  }

  hasTree(kind: HierarchyKind): boolean {
    return this.trees[kind] !== null;
  }

  /** Of a tree that it has. */
  treeBytes(kind: HierarchyKind): number {
    return this.trees[kind]?.size ?? 0;
  }

  /** Takes over a fitted tree, of a kind that the mesh lacks. */
  adoptTree(kind: HierarchyKind, tree: Block): void {
    this.trees[kind] = tree;
    this.fitted |= 1 << kind;
  }

  ready(): Address {
    return this.readyWith(OBB);
  }

  /** As `ready`, with another kind of tree. */
  readyWith(kind: HierarchyKind): Address {
    if (this.readied !== kind) {
      const tree = this.treeAddress(kind);
      kernel().u32[(this.address >>> 2) + abi.MESH_SHAPE_TREE_WORD] = tree;
      if (this.readied === OBB) KernelMesh.treeSwitches++;
      this.readied = kind;
    }
    return this.address;
  }

  override readyWithAnyTree(): Address {
    return this.readyWith(this.readiestKind);
  }

  /** Axis-aligned boxes are the quickest to build and to cross, but not worth a second tree. */
  override readyForRays(): Address {
    const hasAnother = !this.isFitted(AABB) && this.trees.some(Boolean);
    return this.readyWith(hasAnother ? this.readiestKind : AABB);
  }

  outline(): Float64Array {
    const { f64 } = kernel();
    const at = this.address >>> 3;
    return boxCorners(
      f64.subarray(at + abi.MESH_SHAPE_LOW),
      f64.subarray(at + abi.MESH_SHAPE_HIGH),
    );
  }

  /** The arrays last until the kernel next allocates. Each read of `positions` may copy them. */
  viewData(): MeshData {
    return this.geometry.view();
  }

  /** The stored vertices. Equal ones may have been welded. */
  copyPositions(): Float64Array {
    return new Float64Array(this.geometry.viewPositions());
  }

  /** The same, until the kernel next allocates. */
  viewPositions(): Float32Array | Float64Array {
    return this.geometry.viewPositions();
  }

  /** Into the stored vertices, in the caller's order of triangles, turned as `windings` says. */
  copyIndices(): Uint32Array {
    return this.viewIndices().slice();
  }

  /** The same, until the kernel next allocates. */
  viewIndices(): Uint32Array {
    return kernel().u32.subarray(this.geometry.indicesAt / 4, this.geometry.shellsAt / 4);
  }

  /** Moves the stored vertices, which must leave the shells and the boundary as they are. */
  move(positions: Float64Array): void {
    if (this.geometry.isFloat32 && !fitFloat32(positions)) {
      const data = this.viewData();
      // Copied, since making room for the wider positions may move the kernel's memory.
      const [indices, shells, boundary] = [data.indices, data.shells, data.boundary].map((each) =>
        each.slice(),
      );
      return this.replace({
        ...data,
        positions,
        indices,
        shells,
        boundary,
        windings: data.windings.slice(),
      });
    }
    this.geometry.setPositions(positions);
    this.loosenTrees();
  }

  /** Takes other geometry for the same triangles. If that fails, the mesh is unchanged. */
  replace(data: MeshData): void {
    const geometry = new Geometry(data);
    this.geometry.free();
    this.geometry = geometry;
    this.address = geometry.block.address | 0;
    this.loosenTrees();
  }

  protected destroy(): void {
    this.readied = -1;
    this.geometry.free();
    this.trees.forEach((_, kind) => this.dropTree(kind));
  }

  /** Call it when vertices have moved. `refitted` has a bit for each tree that has followed them. */
  loosenTrees(refitted = 0): void {
    this.fitted = refitted;
    this.readied = -1;
    this.moves++;
    KernelMesh.deformations++;
    // A patch that has been bent is not convex any more, so refitting would not do.
    this.dropTree(CD);
  }

  private dropTree(kind: HierarchyKind): void {
    const tree = this.trees[kind];
    const order = this.leafOrders[kind];
    if (tree) kernel().free(tree);
    if (order) kernel().free(order);
    this.trees[kind] = this.leafOrders[kind] = null;
  }

  private layOutTree(kind: HierarchyKind): Block {
    const core = kernel();
    const scratch = core.allocate(core.exports.planBytes(this.address, kind));
    try {
      const plan = core.exports.planMeshTree(this.address, kind, scratch.address);
      const tree = core.allocate(core.exports.treeBytes(plan, kind));
      core.exports.layOutTree(tree.address, plan, kind);
      return tree;
    } finally {
      core.free(scratch);
    }
  }
}
