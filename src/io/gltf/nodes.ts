import { compose, IDENTITY } from '../../math/affine.js';
import { LAST_ROW_TOLERANCE, POSE_LENGTH, posePlace, readPose } from '../../math/pose.js';
import type { Accessors, ElementType } from './accessors.js';
import type { Json } from './json.js';

const NO_PARENT = -1;
const ROTATION_PLACE = /* @__PURE__ */ posePlace('node');

/** The nodes as a forest. Nothing here recurses, so it may be of any depth. */
export class NodeTree {
  readonly nodes: Json;
  private readonly parents: Int32Array;
  /** The root above each node. */
  private readonly roots: Int32Array;
  /** The name of each node's nearest ancestor that has one. */
  private readonly inheritedNames: string[];
  private readonly poses = new Map<number, Float64Array>([[NO_PARENT, IDENTITY]]);

  constructor(private readonly root: Json) {
    const nodes = (this.nodes = root.get('nodes'));
    this.parents = new Int32Array(nodes.length).fill(NO_PARENT);
    this.roots = new Int32Array(nodes.length).fill(NO_PARENT);
    this.inheritedNames = new Array<string>(nodes.length).fill('');
    const children = nodes.items().map((node, index) => this.adoptChildren(node, index));

    const queue = [...this.parents.keys()].filter((index) => this.parents[index] === NO_PARENT);
    for (const index of queue) this.roots[index] = index;
    for (const index of queue) {
      for (const child of children[index]) {
        this.roots[child] = this.roots[index];
        this.inheritedNames[child] = nodes.at(index).name || this.inheritedNames[index];
        queue.push(child);
      }
    }
    if (queue.length < nodes.length) {
      // A node with no root is in a cycle or below one, and enough steps up end inside it.
      let index = this.roots.indexOf(NO_PARENT);
      for (let step = 0; step < nodes.length; step++) index = this.parents[index];
      throw nodes.at(index).error('the node is its own ancestor, so the nodes form a cycle.');
    }
  }

  /** In ascending order: those of the default scene, or else of the first, or else all. */
  sceneNodes(): number[] {
    const all = [...this.roots.keys()];
    const scenes = this.root.get('scenes');
    if (scenes.length === 0) return all;
    const chosen = this.root.get('scene');
    const scene = chosen.exists ? chosen.follow(scenes) : scenes.at(0);
    if (scenes.length > 1) {
      scene.context.warn(
        `The file has ${scenes.length} scenes, and only ${scene.pointer} was read.`,
      );
    }
    const roots = new Set<number>();
    for (const item of scene.get('nodes').items()) roots.add(item.indexInto(this.nodes));
    for (const index of roots) {
      // Listing a node as well as its root is redundant, but leaves no doubt where it is.
      if (roots.has(this.roots[index])) continue;
      throw scene
        .get('nodes')
        .error(`node ${index} is listed as a root, but is a child of node ${this.parents[index]}.`);
    }
    return all.filter((index) => roots.has(this.roots[index]));
  }

  inheritedName(index: number): string {
    return this.inheritedNames[index];
  }

  /** Three columns and a translation. It may be singular. */
  worldPose(index: number): Float64Array {
    const path: number[] = [];
    let pose: Float64Array | undefined;
    for (let at = index; !(pose = this.poses.get(at)); at = this.parents[at]) path.push(at);
    for (const at of path.reverse()) {
      pose = compose(pose, localPose(this.nodes.at(at)));
      this.poses.set(at, pose);
    }
    return pose;
  }

  private adoptChildren(node: Json, parent: number): number[] {
    return node
      .get('children')
      .items()
      .map((item) => {
        const child = item.indexInto(this.nodes);
        if (this.parents[child] !== NO_PARENT) {
          throw item.error(
            `node ${child} is already a child of node ${this.parents[child]}, and a node has one parent.`,
          );
        }
        this.parents[child] = parent;
        return child;
      });
  }
}

export function fromMatrix(matrix: ArrayLike<number>): Float64Array {
  return IDENTITY.map((_, i) => matrix[i + Math.floor(i / 3)]);
}

function localPose(node: Json): Float64Array {
  const matrix = node.get('matrix');
  if (!matrix.exists) {
    return fromParts(
      node.get('translation').numbers(3, [0, 0, 0]),
      node.get('rotation').numbers(4, [0, 0, 0, 1]),
      node.get('scale').numbers(3, [1, 1, 1]),
      node.get('rotation'),
    );
  }
  const m = matrix.numbers(16);
  if (Math.hypot(m[3], m[7], m[11], m[15] - 1) > LAST_ROW_TOLERANCE) {
    throw matrix.error('the last row is not 0, 0, 0, 1; glTF matrices are column-major.');
  }
  return fromMatrix(m);
}

function fromParts(
  position: ArrayLike<number>,
  rotation: ArrayLike<number>,
  scale: ArrayLike<number>,
  place: Json,
): Float64Array {
  const pose = new Float64Array(POSE_LENGTH);
  try {
    readPose({ rotation }, ROTATION_PLACE, pose, 0);
  } catch {
    throw place.error(`the quaternion [${Array.from(rotation).join(', ')}] is not a rotation.`);
  }
  // The scale is applied here because a Pose may not have a zero in it.
  return pose.map((value, i) => (i < 9 ? value * scale[Math.floor(i / 3)] : position[i - 9]));
}

const INSTANCE_ATTRIBUTES: [name: string, type: ElementType, fallback: number[]][] = [
  ['TRANSLATION', 'VEC3', [0, 0, 0]],
  ['ROTATION', 'VEC4', [0, 0, 0, 1]],
  ['SCALE', 'VEC3', [1, 1, 1]],
];

const instancingOf = (node: Json): Json =>
  node.extension('EXT_mesh_gpu_instancing').get('attributes');

/** How many times the node's mesh is drawn. */
export function countInstances(node: Json, accessors: Json): number {
  const attributes = instancingOf(node);
  const counts = Object.keys(attributes.value ?? {}).map((name) => {
    // A custom attribute's name is the file's own text, and stays out of messages.
    if (!/^\w+$/.test(name)) throw attributes.error("an attribute's name is not valid.");
    return attributes.get(name).follow(accessors).get('count').count();
  });
  if (new Set(counts).size > 1) throw attributes.error('the attributes differ in their counts.');
  return counts[0] ?? 1;
}

/** The pose of each instance, relative to its node. */
export async function readInstances(node: Json, accessors: Accessors): Promise<Float64Array[]> {
  const attributes = instancingOf(node);
  if (!attributes.exists) return [IDENTITY];
  const columns: ((instance: number) => ArrayLike<number>)[] = [];
  for (const [name, type, fallback] of INSTANCE_ATTRIBUTES) {
    const values =
      attributes.get(name).exists && (await accessors.read(attributes.get(name), type));
    const width = fallback.length;
    columns.push((i) => (values ? values.subarray(width * i, width * (i + 1)) : fallback));
  }
  const [position, rotation, scale] = columns;
  const length = countInstances(node, accessors.buffers.root.get('accessors'));
  return Array.from({ length }, (_, i) =>
    fromParts(position(i), rotation(i), scale(i), attributes.get('ROTATION')),
  );
}
