import { type BufferGeometry, type Mesh, type SkinnedMesh, Vector3 } from 'three';
import type { TriangleMesh } from '../index.js';
import { type Attribute, copyPositions, positionsOf, shapeWithPositions } from './geometry.js';

const vertex = /* @__PURE__ */ new Vector3();

export function isDeformed(mesh: Mesh): boolean {
  const isMorphed =
    mesh.morphTargetInfluences !== undefined &&
    mesh.geometry.morphAttributes.position !== undefined;
  return isMorphed || (mesh as SkinnedMesh).isSkinnedMesh === true;
}

function versionOf(attribute: Attribute): number {
  return 'data' in attribute ? attribute.data.version : attribute.version;
}

/** A shape that follows a geometry or, if `owner` is given, that one mesh's bones and morphs. */
export class GeometryShape {
  readonly shape: TriangleMesh;
  /** How many tracked meshes use it. */
  users = 0;
  private readonly index: BufferGeometry['index'];
  private readonly indexVersion: number | undefined;
  private readonly drawStart: number;
  private readonly drawCount: number;
  private attribute: Attribute;
  private readonly vertexCount: number;
  private version: number;
  /** The owner's vertices as last seen. */
  private readonly deformed: Float64Array | null;
  private needsMove = false;

  constructor(
    readonly geometry: BufferGeometry,
    readonly solid: boolean | undefined,
    readonly owner: Mesh | null,
  ) {
    this.attribute = positionsOf(geometry);
    this.vertexCount = this.attribute.count;
    this.version = versionOf(this.attribute);
    this.index = geometry.index;
    this.indexVersion = geometry.index?.version;
    this.drawStart = geometry.drawRange.start;
    this.drawCount = geometry.drawRange.count;
    // Whether it is solid is judged at rest.
    const positions = copyPositions(this.attribute);
    this.shape = shapeWithPositions(geometry, positions, solid);
    this.deformed = owner && positions;
  }

  /** False once the geometry has other triangles, which a refit cannot follow. */
  get hasSameTriangles(): boolean {
    return positionsOf(this.geometry).count === this.vertexCount && this.hasSameCorners;
  }

  private get hasSameCorners(): boolean {
    const { index, drawRange } = this.geometry;
    return (
      index === this.index &&
      index?.version === this.indexVersion &&
      drawRange.start === this.drawStart &&
      drawRange.count === this.drawCount
    );
  }

  /** Whether it has nothing to follow. That is never known of one with an owner. */
  get isCurrent(): boolean {
    const { attribute } = this;
    return (
      this.owner === null &&
      this.geometry.attributes.position === attribute &&
      versionOf(attribute) === this.version &&
      attribute.count === this.vertexCount &&
      this.hasSameCorners
    );
  }

  /** Moves the shape's vertices, if the geometry's have moved. */
  follow(): void {
    if (this.owner && this.deformed) return this.followOwner(this.owner, this.deformed);
    const attribute = positionsOf(this.geometry);
    if (attribute === this.attribute && versionOf(attribute) === this.version) return;
    this.shape.setPositions(copyPositions(attribute));
    this.attribute = attribute;
    this.version = versionOf(attribute);
  }

  private followOwner(owner: Mesh, positions: Float64Array): void {
    for (let at = 0; at < positions.length; at += 3) {
      const { x, y, z } = owner.getVertexPosition(at / 3, vertex);
      this.needsMove ||= x !== positions[at] || y !== positions[at + 1] || z !== positions[at + 2];
      vertex.toArray(positions, at);
    }
    if (this.needsMove) this.shape.setPositions(positions);
    this.needsMove = false;
  }
}

/** Builds each geometry once, however many meshes share it. */
export class GeometryShapes {
  private readonly shared = new Map<BufferGeometry, GeometryShape[]>();

  acquire(mesh: Mesh, solid: boolean | undefined): GeometryShape {
    const { geometry } = mesh;
    const owner = isDeformed(mesh) ? mesh : null;
    const built = this.shared.get(geometry) ?? [];
    let found = built.find(
      (known) => known.owner === owner && known.solid === solid && known.hasSameTriangles,
    );
    if (!found) {
      found = new GeometryShape(geometry, solid, owner);
      this.shared.set(geometry, [...built, found]);
    }
    found.users++;
    return found;
  }

  release(released: GeometryShape): void {
    if (--released.users > 0) return;
    released.shape.dispose();
    const rest = this.shared.get(released.geometry)?.filter((known) => known !== released) ?? [];
    if (rest.length > 0) this.shared.set(released.geometry, rest);
    else this.shared.delete(released.geometry);
  }
}
