import { compose, IDENTITY, stretchOf } from '../../math/affine.js';
import type { ReadContext, Scene } from '../context.js';
import { joinMeshes } from '../join.js';
import { placePart } from '../placement.js';
import type { ModelMesh, ModelPart } from '../types.js';
import { Accessors } from './accessors.js';
import { Buffers } from './buffers.js';
import { openContainer } from './container.js';
import { morph, readJointPoses, skin } from './deform.js';
import { countInstances, readInstances } from './instances.js';
import { type Json, oncePerPlace } from './json.js';
import { NodeTree } from './nodes.js';
import { type Primitive, Primitives } from './primitives.js';

/** Reads glTF 2.0, as JSON or GLB. A part is a node with a mesh, or one GPU instance of it. */
export async function readGltf(bytes: Uint8Array, context: ReadContext): Promise<Scene> {
  const reader = new SceneReader(new Buffers(openContainer(bytes, context)));
  const parts = await reader.readParts();
  reader.tree.paths.identify();
  return { parts, metersPerUnit: 1, up: 'y' };
}

class SceneReader {
  readonly tree: NodeTree;
  private readonly root: Json;
  private readonly meshes: Json;
  private readonly accessors: Accessors;
  private readonly primitives: Primitives;
  /** By mesh and morph weights. */
  private readonly shared = new Map<string, ModelMesh>();

  private readonly countTriangles = oncePerPlace((mesh) => {
    const counts = mesh
      .get('primitives')
      .items()
      .map((json) => this.primitives.countTriangles(json));
    return counts.reduce((sum, count) => sum + count, 0);
  });

  private readonly primitivesOf = oncePerPlace(async (mesh) => {
    const primitives: Primitive[] = [];
    for (const json of mesh.get('primitives').items()) {
      if (this.primitives.countTriangles(json) > 0)
        primitives.push(await this.primitives.read(json));
    }
    return primitives;
  });

  private readonly jointPoses = oncePerPlace((json) =>
    readJointPoses(json, this.tree, this.accessors),
  );

  constructor(private readonly buffers: Buffers) {
    this.root = buffers.root;
    this.meshes = this.root.get('meshes');
    this.tree = new NodeTree(this.root);
    this.accessors = new Accessors(buffers);
    this.primitives = new Primitives(this.accessors);
  }

  async readParts(): Promise<ModelPart[]> {
    const { nodes } = this.tree;
    if (nodes.length === 0) return this.readBareMeshes();
    const placed = this.tree.sceneNodes().filter((index) => {
      const mesh = nodes.at(index).get('mesh');
      return mesh.exists && this.countTriangles(mesh.follow(this.meshes)) > 0;
    });
    this.checkLimits(
      placed.map((index) => nodes.at(index)),
      (node) => node.get('mesh').follow(this.meshes),
    );

    const parts: ModelPart[] = [];
    for (const index of placed) for (const part of await this.readNode(index)) parts.push(part);
    return parts;
  }

  /** A file may be a library of meshes, with no nodes to place them. */
  private async readBareMeshes(): Promise<ModelPart[]> {
    const meshes = this.meshes.items();
    this.checkLimits(meshes, (mesh) => mesh);
    const parts: ModelPart[] = [];
    for (const json of meshes) {
      const mesh = await this.rigidMesh(json, weightsOf(json));
      const part = { name: json.name, mesh, pose: null };
      if (mesh.indices.length > 0) this.tree.paths.add(part.name, IDENTITY).hold(part);
      parts.push(part);
    }
    return parts;
  }

  /** From the declared counts, before any data is read. */
  private checkLimits(users: Json[], meshOf: (user: Json) => Json): void {
    let parts = 0;
    let triangles = 0;
    for (const user of users) {
      const instances = countInstances(user, this.root.get('accessors'));
      user.context.checkParts((parts += instances), user.pointer);
      user.context.checkTriangles(
        (triangles += instances * this.countTriangles(meshOf(user))),
        user.pointer,
      );
    }
  }

  private async readNode(index: number): Promise<ModelPart[]> {
    const node = this.tree.nodes.at(index);
    const { context, pointer } = node;
    const json = node.get('mesh').follow(this.meshes);
    // Optimisers move a mesh to an unnamed child of the node that the designer named.
    const name = node.name || json.name || this.tree.inheritedName(index);
    const weights = weightsOf(node.get('weights').exists ? node : json);
    const pose = this.tree.worldPose(index);
    if (node.get('skin').exists) {
      const mesh = await this.skinnedMesh(json, weights, node.get('skin'), pose);
      const part = { name, mesh, pose: null, node: index };
      this.tree.pathOf(index).hold(part);
      return [part];
    }

    const mesh = await this.rigidMesh(json, weights);
    const instances = await readInstances(node, this.accessors);
    return instances.map((instance) => {
      const part = placePart(name, mesh, compose(pose, instance), context, pointer);
      if (part.mesh !== mesh) {
        this.buffers.spend(part.mesh.positions.byteLength, node);
        context.warn(`Node ${index} is scaled flat or to a point, so its part has no volume.`);
      }
      const path =
        instances.length > 1 ? this.tree.addInstancePath(index, instance) : this.tree.pathOf(index);
      path.hold(part, mesh);
      part.node = index;
      return part;
    });
  }

  private async rigidMesh(json: Json, weights: number[]): Promise<ModelMesh> {
    const key = `${json.pointer} ${weights.some(Boolean) ? weights.join() : ''}`;
    const mesh =
      this.shared.get(key) ?? (await this.assemble(json, (primitive) => morph(primitive, weights)));
    this.shared.set(key, mesh);
    return mesh;
  }

  /** In world space: the joints place a skinned mesh, and its own node does not. */
  private async skinnedMesh(
    json: Json,
    weights: number[],
    reference: Json,
    nodePose: Float64Array,
  ): Promise<ModelMesh> {
    const joints = await this.jointPoses(reference.follow(this.root.get('skins')));
    const mesh = await this.assemble(json, async (primitive) => {
      const positions = await skin(primitive, await morph(primitive, weights), joints, nodePose);
      if (positions.every(Number.isFinite)) return positions;
      throw reference.error('the skin gives coordinates that are not finite.');
    });
    // The bind matrices of a quantised mesh hold the size of its grid.
    if (mesh.precision) {
      mesh.precision *= joints.reduce((most, joint) => Math.max(most, stretchOf(joint)), 0);
    }
    return mesh;
  }

  private async assemble(
    json: Json,
    deform: (primitive: Primitive) => Promise<ModelMesh['positions']>,
  ): Promise<ModelMesh> {
    const pieces: ModelMesh[] = [];
    let precision = 0;
    for (const primitive of await this.primitivesOf(json)) {
      pieces.push({ positions: await deform(primitive), indices: primitive.indices });
      precision = Math.max(precision, primitive.precision);
    }
    return { ...joinMeshes(pieces), ...(precision > 0 && { precision }) };
  }
}

function weightsOf(owner: Json): number[] {
  const weights = owner.get('weights');
  return weights.numbers(weights.length);
}
