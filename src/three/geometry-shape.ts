import type { BufferGeometry, Mesh } from 'three';
import { compound, type Shape, type TriangleMesh, triangleMesh } from '../index.js';
import { Deformer, isDeformed } from './deformer.js';
import { drawnRanges, Patch } from './patch.js';

function joinPositions(pieces: readonly { positions: Float64Array }[]): Float64Array {
  if (pieces.length === 1) return pieces[0].positions;
  const joined = new Float64Array(pieces.reduce((sum, { positions }) => sum + positions.length, 0));
  let at = 0;
  for (const { positions } of pieces) {
    joined.set(positions, at);
    at += positions.length;
  }
  return joined;
}

function meshOf(patches: readonly Patch[], solid: boolean | undefined): TriangleMesh {
  const indices = new Uint32Array(patches.reduce((sum, patch) => sum + patch.indices.length, 0));
  let [at, firstVertex] = [0, 0];
  for (const patch of patches) {
    for (let i = 0; i < patch.indices.length; i++) indices[at++] = firstVertex + patch.indices[i];
    firstVertex += patch.vertices.length;
  }
  return triangleMesh({ positions: joinPositions(patches), indices, solid });
}

/** One mesh for all the patches or, if that would cost a closed one its inside, one for each. */
function meshesOf(patches: readonly Patch[], solid: boolean | undefined): TriangleMesh[] {
  const whole = [meshOf(patches, solid)];
  if (patches.length === 1 || solid !== undefined || whole[0].solid) return whole;
  const each = patches.map((patch) => meshOf([patch], solid));
  const isSplit = each.some((mesh) => mesh.solid);
  for (const mesh of isSplit ? whole : each) mesh.dispose();
  return isSplit ? each : whole;
}

/** The shape of a mesh, or of several that are joined, which follows their vertices. */
export class GeometryShape {
  readonly shape: Shape;
  /** Of the first mesh. */
  readonly geometry: BufferGeometry;
  /** How many tracked objects use it. */
  users = 0;
  private readonly patches: Patch[];
  private readonly parts: TriangleMesh[];
  /** With these, the shape is that of one object or one instance, and is not shared. */
  private readonly deformers: Deformer[] | null;
  private needsMove = false;
  private isObsolete = false;

  constructor(
    meshes: readonly Mesh[],
    readonly solid: boolean | undefined,
    instanceId: number,
  ) {
    const deforms = meshes.some(isDeformed);
    this.geometry = meshes[0].geometry;
    this.patches = meshes.map((mesh) => new Patch(mesh.geometry, drawnRanges(mesh), deforms));
    this.deformers = deforms
      ? meshes.map((mesh, i) => new Deformer(this.patches[i], mesh, instanceId))
      : null;
    // Whether it is solid is judged at rest.
    this.parts = meshesOf(this.patches, solid);
    this.shape =
      this.parts.length === 1
        ? this.parts[0]
        : compound({ children: this.parts.map((shape) => ({ shape })) });
  }

  /** Moves its vertices to the meshes'. False if they have other triangles, which no refit follows. */
  follow(meshes: readonly Mesh[]): boolean {
    const { patches, deformers, parts } = this;
    if (this.isObsolete || !this.covers(meshes)) return false;
    for (let i = 0; i < patches.length; i++) {
      const { hasMoved } = patches[i];
      this.isObsolete = hasMoved && !patches[i].refresh();
      if (this.isObsolete) return false;
      if (deformers ? deformers[i].follow(hasMoved) : hasMoved) this.needsMove = true;
    }
    if (!this.needsMove) return true;
    const pieces = deformers ?? patches;
    if (parts.length === 1) parts[0].setPositions(joinPositions(pieces));
    else parts.forEach((part, i) => part.setPositions(pieces[i].positions));
    this.needsMove = false;
    return true;
  }

  dispose(): void {
    for (const shape of [this.shape, ...this.parts]) shape.dispose();
  }

  private covers(meshes: readonly Mesh[]): boolean {
    const { patches } = this;
    if (meshes.length !== patches.length) return false;
    for (let i = 0; i < meshes.length; i++) {
      if (!patches[i].covers(meshes[i].geometry, drawnRanges(meshes[i]))) return false;
    }
    return meshes.some(isDeformed) === (this.deformers !== null);
  }
}

/** Builds each geometry once, however many meshes share it. */
export class GeometryShapes {
  private readonly shared = new Map<BufferGeometry, Set<GeometryShape>>();

  acquire(meshes: readonly Mesh[], solid: boolean | undefined, instanceId: number): GeometryShape {
    const found = meshes.some(isDeformed)
      ? new GeometryShape(meshes, solid, instanceId)
      : this.share(meshes, solid);
    found.users++;
    return found;
  }

  release(released: GeometryShape): void {
    if (--released.users > 0) return;
    released.dispose();
    const built = this.shared.get(released.geometry);
    if (built?.delete(released) && built.size === 0) this.shared.delete(released.geometry);
  }

  private share(meshes: readonly Mesh[], solid: boolean | undefined): GeometryShape {
    const built = this.shared.get(meshes[0].geometry) ?? new Set();
    for (const known of built) if (known.solid === solid && known.follow(meshes)) return known;
    const made = new GeometryShape(meshes, solid, 0);
    this.shared.set(made.geometry, built.add(made));
    return made;
  }
}
