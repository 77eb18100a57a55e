// Ids for the formats that have none: a part's path from the root, such as "car/axle[2]/wheel".
import { compose, IDENTITY } from '../math/affine.js';
import { addToGroup } from '../math/grouping.js';
import { Extent, inOrderOfPlace } from './extent.js';
import type { ModelMesh, ModelPart } from './types.js';

// Far past any real model, these keep the size of an id from growing with that of its file.
const LONGEST_NAME = 256;
const LONGEST_CHAIN = 32;
const LONGEST_PREFIX = 2048;

/** What would be read as an escape, a separator or a namesake's number. */
const RESERVED = /[\\/]|\[(?=\d+\])/g;
/** What is left where a cut falls within a surrogate pair. */
const HALF_A_CHARACTER = /[\ud800-\udbff]$/;

/** The names along two chains of only children, one within the other. */
export function joinChains(outer: readonly string[], inner: readonly string[]): readonly string[] {
  if (outer.length === 0) return inner;
  const names = [...outer, ...inner];
  names.splice(1, names.length - LONGEST_CHAIN);
  return names;
}

/**
 * An occurrence in a tree of assemblies. Make a root, `add` the occurrences, let them `hold` their
 * parts, and call `identify` on the root. Nothing here recurses, so the tree may be of any depth.
 */
export class PathNode {
  private children: PathNode[] = [];
  private content: { part: ModelPart; mesh: ModelMesh } | undefined;
  /** Of all that the node holds, in its parent's frame. */
  private extent: Extent | undefined;

  constructor(
    /** Those of a chain of only children, outermost first. None is empty. */
    private names: readonly string[] = [],
    private matrix: Float64Array = IDENTITY,
  ) {}

  /** A new child. Its name may be empty. `matrix` is three columns and a translation, to this frame. */
  add(name: string | readonly string[], matrix: Float64Array): PathNode {
    const child = new PathNode(typeof name === 'string' ? [name].filter(Boolean) : name, matrix);
    this.children.push(child);
    return child;
  }

  /** Gives the node its one part. `mesh` is the part's, in the node's own frame. */
  hold(part: ModelPart, mesh = part.mesh): void {
    this.content = { part, mesh };
  }

  /**
   * Sets `id`, `parent` and `parentName` on every part that is held below this root. The ids are
   * distinct, and do not depend on the order in which nodes were added.
   */
  identify(): void {
    for (const node of this.descendants().reverse()) node.simplify();
    const meshExtents = new Map<ModelMesh, Extent>();
    let abbreviations = 0;
    const queue = [{ siblings: [this] as PathNode[], prefix: '', parent: '', parentName: '' }];
    for (const { siblings, prefix, ...around } of queue) {
      for (const [node, first] of PathNode.firstSteps(siblings, meshExtents)) {
        const { names, content, children } = node;
        const steps = [first, ...names.slice(1).map(stepOf)];
        const id = prefix + steps.join('/');
        if (content) {
          const { parent, parentName } =
            names.length > 1
              ? { parent: prefix + steps.slice(0, -1).join('/'), parentName: names.at(-2) }
              : around;
          content.part.id = id;
          if (parent) content.part.parent = parent;
          if (parentName) content.part.parentName = parentName;
        }
        if (children.length === 0) continue;
        const isBareRoot = node === this && names.length === 0 && !content;
        const short = id.length > LONGEST_PREFIX ? `[[${++abbreviations}]]` : id;
        queue.push({
          siblings: children,
          prefix: isBareRoot ? '' : `${short}/`,
          parent: isBareRoot ? '' : id,
          parentName: node.label().at(-1) ?? '',
        });
      }
    }
  }

  /** Each sibling with the step that tells it from the others, in the order of those steps. */
  private static firstSteps(
    siblings: PathNode[],
    meshExtents: Map<ModelMesh, Extent>,
  ): [PathNode, string][] {
    const namesakes = new Map<string, PathNode[]>();
    for (const node of siblings) addToGroup(namesakes, stepOf(node.label()[0] ?? ''), node);
    return [...namesakes]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([step, nodes]): [PathNode, string][] =>
        nodes.length === 1
          ? [[nodes[0], step || '[1]']]
          : inOrderOfPlace(nodes, (node) => node.measure(meshExtents)).map((node, i) => [
              node,
              `${step}[${i + 1}]`,
            ]),
      );
  }

  /** A node with no name goes by that of its part. */
  private label(): readonly string[] {
    return this.names.length === 0 && this.content ? [this.content.part.name] : this.names;
  }

  /** This node and those below it, parents first. */
  private descendants(): PathNode[] {
    const nodes: PathNode[] = [this];
    for (const { children } of nodes) for (const child of children) nodes.push(child);
    return nodes;
  }

  /**
   * Drops the children that hold nothing, and takes the place of an only child. So the unnamed nodes
   * that exporters wrap round a mesh or a scene add no step.
   */
  private simplify(): void {
    this.children = this.children.filter(({ content, children }) => content ?? children.length);
    if (this.content || this.children.length !== 1) return;
    const [{ names, matrix, content, children }] = this.children;
    this.names = joinChains(this.names, names);
    this.matrix = compose(this.matrix, matrix);
    this.content = content;
    this.children = children;
  }

  private measure(meshExtents: Map<ModelMesh, Extent>): Extent {
    if (this.extent) return this.extent;
    let extent = new Extent();
    for (const node of this.descendants().reverse()) {
      extent = new Extent();
      if (node.content) {
        const { mesh } = node.content;
        const own = meshExtents.get(mesh) ?? Extent.of(mesh);
        meshExtents.set(mesh, own);
        extent.include(own);
      }
      for (const child of node.children) extent.include(child.measure(meshExtents));
      node.extent = extent = extent.moved(node.matrix);
    }
    return extent;
  }
}

const stepOf = (name: string): string =>
  name.slice(0, LONGEST_NAME).replace(HALF_A_CHARACTER, '').normalize().replace(RESERVED, '\\$&');
