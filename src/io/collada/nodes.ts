import { compose, IDENTITY, inverse } from '../../math/affine.js';
import { describe } from '../../math/errors.js';
import { Assembly, DEEPEST_ASSEMBLY, type Instance } from '../assembly.js';
import { joinMeshes } from '../join.js';
import type { ModelMesh } from '../types.js';
import type { Document } from './document.js';
import type { Element } from './element.js';
import { Geometries } from './geometry.js';
import { fromRows, inUnit, localPose } from './transforms.js';

/** A skin of a morph is the longest that has a meaning. */
const LONGEST_CONTROLLER_CHAIN = 8;

/** Visits each node once, however often it is used. */
export class Nodes {
  private readonly geometries: Geometries;
  /** Null while the node's own children are being resolved. */
  private readonly instances = new Map<Element, Instance | null>();
  private readonly joined = new Map<string, ModelMesh>();
  private readonly numbers = new Map<Element, number>();
  private readonly poses = new Map<Element, Float64Array>();
  private joinedTriangles = 0;

  constructor(private readonly document: Document) {
    this.geometries = new Geometries(document);
  }

  /** Of a node, or of a whole `<visual_scene>`. */
  assemble(node: Element, depth = 0): Assembly {
    const { document } = this;
    const own = node.all('instance_geometry').flatMap((use) => this.target(use, 'geometry') ?? []);
    const assembly = new Assembly(this.join(own, node));
    for (const child of node.children) {
      const instance = this.instanceOf(child, depth);
      if (instance) assembly.add(instance, document.context);
    }
    return assembly;
  }

  ofGeometry(geometry: Element, matrix = IDENTITY, name = nameOf(geometry)): Instance {
    const assembly = new Assembly(this.geometries.meshOf(geometry), lossOf(geometry));
    return { name, assembly, matrix, place: geometry.place };
  }

  /** What a child adds to its node, besides the node's own mesh. */
  private instanceOf(child: Element, depth: number): Instance | undefined {
    switch (child.tag) {
      case 'node':
        return this.ofNode(child, depth + 1);
      case 'instance_node': {
        const node = this.target(child, 'node');
        return node ? this.ofNode(node, depth + 1) : missing(child, child.attributes.url);
      }
      case 'instance_controller':
        return this.ofController(child);
      case 'instance_geometry': {
        const geometry = this.target(child, 'geometry');
        if (!geometry) return missing(child, child.attributes.url);
        return lossOf(geometry) ? this.ofGeometry(geometry, IDENTITY, '') : undefined;
      }
      default:
        return undefined;
    }
  }

  private ofNode(node: Element, depth: number): Instance {
    const known = this.instances.get(node);
    if (known) return known;
    if (known === null) throw node.error('contains itself, through a cycle of <instance_node>.');
    if (depth > DEEPEST_ASSEMBLY) throw node.error(`is over ${DEEPEST_ASSEMBLY} nodes deep.`);
    this.instances.set(node, null);
    const instance = {
      name: nameOf(node),
      assembly: this.assemble(node, depth),
      matrix: localPose(node, this.scaleOf(node)),
      place: node.place,
    };
    this.instances.set(node, instance);
    return instance;
  }

  /** The bind shape: the base mesh of any morph, under the bind shape matrix of any skin. */
  private ofController(use: Element): Instance {
    let { url } = use.attributes;
    let matrix = IDENTITY;
    let isSkin = false;
    for (let depth = 0; depth <= LONGEST_CONTROLLER_CHAIN; depth++) {
      const geometry = depth > 0 && this.document.find('geometry', url);
      if (geometry) {
        // A skin goes where its joints put it, and the nodes that hold it do not move it.
        if (isSkin) matrix = compose(inverse(this.poseOf(use.parent)), matrix);
        return this.ofGeometry(geometry, matrix, '');
      }
      const controller = this.document.find('controller', url);
      if (!controller) return missing(use, url);
      const deformer = controller.child('morph') ?? controller.require('skin');
      isSkin ||= deformer.tag === 'skin';
      const bind = deformer.child('bind_shape_matrix');
      if (bind) {
        matrix = compose(
          matrix,
          inUnit(fromRows(bind.finiteNumbers(16), bind), this.scaleOf(bind)),
        );
      }
      url = deformer.attributes.source;
    }
    throw use.error('leads to a cycle of controllers.');
  }

  /** Exporters split a solid into a geometry for each material, so those of a node are one mesh. */
  private join(geometries: Element[], node: Element): ModelMesh {
    const { numbers, joined } = this;
    for (const geometry of geometries) numbers.set(geometry, numbers.get(geometry) ?? numbers.size);
    const distinct = [...new Set(geometries)];
    const key = distinct.map((geometry) => numbers.get(geometry)).join();
    const known = joined.get(key);
    if (known) return known;
    const meshes = distinct.map((geometry) => this.geometries.meshOf(geometry));
    for (const { indices } of meshes) this.joinedTriangles += indices.length / 3;
    this.document.context.checkTriangles(this.joinedTriangles, node.place);
    const mesh = joinMeshes(meshes);
    joined.set(key, mesh);
    return mesh;
  }

  /** Within the scene or the library where it is written. */
  private poseOf(node: Element | null): Float64Array {
    if (node?.tag !== 'node') return IDENTITY;
    const pose =
      this.poses.get(node) ??
      compose(this.poseOf(node.parent), localPose(node, this.scaleOf(node)));
    this.poses.set(node, pose);
    return pose;
  }

  private target(use: Element, tag: string): Element | undefined {
    return this.document.find(tag, use.attributes.url);
  }

  private scaleOf(element: Element): number {
    return element.metersPerUnit / this.document.root.metersPerUnit;
  }
}

const nameOf = ({ attributes }: Element): string => attributes.name || attributes.id || '';

function lossOf(geometry: Element): string | undefined {
  if (geometry.child('brep')) return 'A <brep> is not read. Export it as a mesh, or as STEP.';
  if (!geometry.child('convex_mesh')?.attributes.convex_hull_of) return undefined;
  return 'A hull that is given by convex_hull_of is not read. Export it as a mesh.';
}

function missing(use: Element, url = ''): Instance {
  const loss = /^[^#]+#/.test(url.trim())
    ? `${describe(url)} is in another file, which is not read. Export the model as one file.`
    : `${describe(url)} is not in the file. Export the model again.`;
  return { name: '', assembly: new Assembly(null, loss), matrix: IDENTITY, place: use.place };
}
