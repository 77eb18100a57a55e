import { compose, IDENTITY } from '../../math/affine.js';
import { PathNode } from '../paths.js';
import type { Json } from './json.js';
import { localPose } from './transforms.js';

const NO_PARENT = -1;

/** The nodes as a forest. Nothing here recurses, so it may be of any depth. */
export class NodeTree {
  readonly nodes: Json;
  /** The root of the paths of those nodes that have been asked for. */
  readonly paths = new PathNode();
  private readonly parents: Int32Array;
  /** The root above each node. */
  private readonly roots: Int32Array;
  /** The name of each node's nearest ancestor that has one. */
  private readonly inheritedNames: string[];
  private readonly poses = new Map<number, Float64Array>([[NO_PARENT, IDENTITY]]);
  private readonly pathNodes = new Map([[NO_PARENT, this.paths]]);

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

  pathOf(index: number): PathNode {
    const unseen: number[] = [];
    let path: PathNode | undefined;
    for (let at = index; !(path = this.pathNodes.get(at)); at = this.parents[at]) unseen.push(at);
    for (const at of unseen.reverse()) {
      const node = this.nodes.at(at);
      path = path.add(node.name, localPose(node));
      this.pathNodes.set(at, path);
    }
    return path;
  }

  /** For one of a node's several GPU instances, which stand beside it as its namesakes. */
  addInstancePath(index: number, instance: Float64Array): PathNode {
    const node = this.nodes.at(index);
    return this.pathOf(this.parents[index]).add(node.name, compose(localPose(node), instance));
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
