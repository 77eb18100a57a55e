// Where bones and morph targets put a patch's vertices.
import { type InstancedMesh, Mesh, type SkinnedMesh, Vector3 } from 'three';
import { versionOf, zeroUnused } from './geometry.js';
import { areEqual, type Patch } from './patch.js';

const vertex = /* @__PURE__ */ new Vector3();

/** Until it is bound, a skinned mesh is at rest. */
function isSkinned(mesh: Mesh): mesh is SkinnedMesh {
  const { isSkinnedMesh, skeleton, geometry } = mesh as SkinnedMesh;
  if (!isSkinnedMesh || !skeleton?.bones.length) return false;
  return geometry.hasAttribute('skinIndex') && geometry.hasAttribute('skinWeight');
}

export function hasInstanceMorphs(mesh: Mesh): mesh is InstancedMesh {
  return !!(mesh as InstancedMesh).morphTexture && !!mesh.geometry.morphAttributes.position;
}

export function isDeformed(mesh: Mesh): boolean {
  const isMorphed = !!mesh.morphTargetInfluences && !!mesh.geometry.morphAttributes.position;
  return isMorphed || hasInstanceMorphs(mesh) || isSkinned(mesh);
}

/** Morphs by three's own rule with any weights, which an InstancedMesh cannot do for one instance. */
let standIn: Mesh | undefined;

export class Deformer {
  readonly positions: Float64Array;
  /** The weights and versions that `positions` is for. */
  private state: number[] | null = null;

  constructor(
    private readonly patch: Patch,
    private readonly mesh: Mesh,
    private readonly instanceId: number,
  ) {
    this.positions = patch.positions.slice();
  }

  /** Says whether any vertex has moved. */
  follow(hasRestMoved: boolean): boolean {
    const { mesh } = this;
    const targets = mesh.geometry.morphAttributes.position ?? [];
    const morpher = (standIn ??= new Mesh());
    const weights = targets.map((_, i) => mesh.morphTargetInfluences?.[i] ?? 0);
    morpher.morphTargetInfluences = weights;
    if (hasInstanceMorphs(mesh)) {
      mesh.getMorphAt(this.instanceId, morpher);
      // The texture has no row for an instance that was added after it was made.
      for (let i = 0; i < weights.length; i++) weights[i] ??= 0;
    }
    const skinned = isSkinned(mesh) ? mesh : null;
    const state = [...weights, ...targets.map(versionOf)];
    if (!skinned && !hasRestMoved && this.state && areEqual(state, this.state)) return false;

    const { geometry } = morpher;
    morpher.geometry = mesh.geometry;
    const hasMoved = this.move(morpher, skinned);
    morpher.geometry = geometry;
    this.state = skinned ? null : state;
    return hasMoved;
  }

  private move(morpher: Mesh, skinned: SkinnedMesh | null): boolean {
    const { positions } = this;
    const { vertices, indices } = this.patch;
    let hasMoved = false;
    for (let i = 0, at = 0; i < vertices.length; i++, at += 3) {
      morpher.getVertexPosition(vertices[i], vertex);
      skinned?.applyBoneTransform(vertices[i], vertex);
      const { x, y, z } = vertex;
      if (x === positions[at] && y === positions[at + 1] && z === positions[at + 2]) continue;
      vertex.toArray(positions, at);
      hasMoved = true;
    }
    if (hasMoved && this.patch.hasPadding) zeroUnused(positions, indices);
    return hasMoved;
  }
}
