// A ray against a geometry's triangles. The tree only proposes: three.js's own arithmetic decides.
import {
  BackSide,
  FrontSide,
  type Intersection,
  type Material,
  type Mesh,
  Triangle,
  Vector2,
  Vector3,
} from 'three';
import type { Attribute } from '../geometry.js';
import type { ElementTree } from './element-tree.js';
import { type Elements, vertexAt } from './elements.js';
import type { Pick } from './pick.js';
import { readyTree } from './tree-cache.js';

/** More than any offset, so that a rank can count groups or instances in these. */
const RANKS_IN_A_LIST = 2 ** 32;

const cornerA = /* @__PURE__ */ new Vector3();
const cornerB = /* @__PURE__ */ new Vector3();
const cornerC = /* @__PURE__ */ new Vector3();
const localPoint = /* @__PURE__ */ new Vector3();
const worldPoint = /* @__PURE__ */ new Vector3();
const pair = /* @__PURE__ */ new Vector2();
const triple = /* @__PURE__ */ new Vector3();

/** The triangles of one mesh, or of each instance in turn. */
export class TrianglePicker {
  /** The instance in hand, and the field of a hit that names it. */
  instance = 0;
  instanceField: 'instanceId' | 'batchId' | null = null;

  /** `reader` is the mesh, if its own methods must be asked for its vertices. */
  constructor(
    private readonly pick: Pick,
    private readonly mesh: Mesh,
    private readonly reader: Mesh | null,
  ) {}

  /** In the frame that the pick has entered. */
  search(elements: Elements): void {
    const tree = this.isInStep(elements) ? readyTree(elements) : null;
    if (tree) this.searchTree(tree, elements);
    else this.testAll(elements);
  }

  testAll({ start, end }: Elements): void {
    const { material, geometry } = this.mesh;
    if (!Array.isArray(material)) {
      for (let at = start; at < end; at += 3) this.test(at, material, 0, 0);
      return;
    }
    geometry.groups.forEach(({ start: from, count, materialIndex = 0 }, group) => {
      for (let at = Math.max(from, start); at < Math.min(from + count, end); at += 3) {
        this.test(at, material[materialIndex], materialIndex, group);
      }
    });
  }

  /** False if a group starts within a triangle, and so makes others of the same corners. */
  private isInStep({ start }: Elements): boolean {
    const { material, geometry } = this.mesh;
    if (!Array.isArray(material)) return true;
    return geometry.groups.every((group) => Math.max(group.start - start, 0) % 3 === 0);
  }

  private searchTree(tree: ElementTree, { start, end }: Elements): void {
    const { material, geometry } = this.mesh;
    tree.search(this.pick, (offsets, length) => {
      if (!Array.isArray(material)) {
        for (let i = 0; i < length; i++) {
          if (offsets[i] >= start && offsets[i] < end) this.test(offsets[i], material, 0, 0);
        }
        return;
      }
      for (let group = 0; group < geometry.groups.length; group++) {
        const { start: from, count, materialIndex = 0 } = geometry.groups[group];
        const [first, last] = [Math.max(from, start), Math.min(from + count, end)];
        for (let i = 0; i < length && offsets[i] < last; i++) {
          if (offsets[i] >= first) this.test(offsets[i], material[materialIndex], materialIndex, group);
        }
      }
    });
  }

  private test(offset: number, material: Material | undefined, materialIndex: number, group: number): void {
    // Such a group is not drawn.
    if (!material) return;
    const { pick, mesh } = this;
    const { geometry } = mesh;
    const { position, uv, uv1, normal } = geometry.attributes;
    const a = vertexAt(geometry, offset);
    const b = vertexAt(geometry, offset + 1);
    const c = vertexAt(geometry, offset + 2);
    this.readTriple('position', position, a, cornerA);
    this.readTriple('position', position, b, cornerB);
    this.readTriple('position', position, c, cornerC);
    const { side } = material;
    const isHit =
      side === BackSide
        ? pick.ray.intersectTriangle(cornerC, cornerB, cornerA, true, localPoint)
        : pick.ray.intersectTriangle(cornerA, cornerB, cornerC, side === FrontSide, localPoint);
    if (!isHit) return;
    const distance = pick.measure(worldPoint.copy(localPoint).applyMatrix4(pick.frame));
    if (distance < 0) return;

    const barycoord = new Vector3();
    Triangle.getBarycoord(localPoint, cornerA, cornerB, cornerC, barycoord);
    const faceNormal = Triangle.getNormal(cornerA, cornerB, cornerC, new Vector3());
    const hit: Intersection = {
      distance,
      point: new Vector3().copy(worldPoint),
      object: mesh,
      face: { a, b, c, normal: faceNormal, materialIndex },
      barycoord,
      faceIndex: Math.floor(offset / 3),
    };
    if (uv) hit.uv = this.blendPairs('uv', uv, a, b, c, barycoord);
    if (uv1) hit.uv1 = this.blendPairs('uv1', uv1, a, b, c, barycoord);
    if (normal) {
      hit.normal = new Vector3()
        .addScaledVector(this.readTriple('normal', normal, a, triple), barycoord.x)
        .addScaledVector(this.readTriple('normal', normal, b, triple), barycoord.y)
        .addScaledVector(this.readTriple('normal', normal, c, triple), barycoord.z);
      if (hit.normal.dot(pick.ray.direction) > 0) hit.normal.negate();
    }
    if (this.instanceField) hit[this.instanceField] = this.instance;
    const list = this.instance * Math.max(geometry.groups.length, 1) + group;
    pick.add(hit, list * RANKS_IN_A_LIST + offset);
  }

  /** Releases of three.js that lack `getVertexAttribute` deform positions only. */
  private readTriples(name: string, attribute: Attribute, a: number, b: number, c: number, out: Corners<Vector3>): void {
    const { reader } = this;
    if (reader?.getVertexAttribute) [a, b, c].forEach((index, i) => reader.getVertexAttribute(name, index, out[i]));
    else if (reader && name === 'position') [a, b, c].forEach((index, i) => reader.getVertexPosition(index, out[i]));
    else {
      out[0].fromBufferAttribute(attribute, a);
      out[1].fromBufferAttribute(attribute, b);
      out[2].fromBufferAttribute(attribute, c);
    }
  }

  private readPairs(name: string, attribute: Attribute, a: number, b: number, c: number, out: Corners<Vector2>): void {
    const { reader } = this;
    if (reader?.getVertexAttribute) [a, b, c].forEach((index, i) => reader.getVertexAttribute(name, index, out[i]));
    else {
      out[0].set(attribute.getX(a), attribute.getY(a));
      out[1].set(attribute.getX(b), attribute.getY(b));
      out[2].set(attribute.getX(c), attribute.getY(c));
    }
  }
}
