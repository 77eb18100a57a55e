// A ray against a geometry's triangles. The tree only proposes: three.js's own arithmetic decides.
import {
  BackSide,
  FrontSide,
  type Intersection,
  type Material,
  type Mesh,
  Triangle,
  Vector3,
} from 'three';
import { positions, readPositions, readShading, shade, vertices } from './corners.js';
import type { ElementTree } from './element-tree.js';
import type { Elements } from './elements.js';
import type { ObjectPick } from './pick.js';
import { readyTree } from './tree-cache.js';

/** More than any offset, so that a rank can count groups or instances in these. */
const RANKS_IN_A_LIST = 2 ** 32;

const localPoint = /* @__PURE__ */ new Vector3();
const worldPoint = /* @__PURE__ */ new Vector3();

function facingOf(material: Material | Material[]): number {
  if (Array.isArray(material)) return 0;
  return Number(material.side === FrontSide) - Number(material.side === BackSide);
}

/** The triangles of one mesh, or of each instance in turn. */
export class TrianglePicker {
  /** The instance in hand, and the field of a hit that names it. */
  instance = 0;
  instanceField: 'instanceId' | 'batchId' | null = null;

  /** `reader` is the mesh, if its own methods must be asked for its vertices. */
  constructor(
    private readonly pick: ObjectPick,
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
    this.pick.facing = facingOf(material);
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
          if (offsets[i] >= first)
            this.test(offsets[i], material[materialIndex], materialIndex, group);
        }
      }
    });
  }

  private test(
    offset: number,
    material: Material | undefined,
    materialIndex: number,
    group: number,
  ): void {
    // Such a group is not drawn.
    if (!material) return;
    const { pick, mesh } = this;
    const { geometry } = mesh;
    readPositions(geometry, this.reader, offset);
    const a = positions[0];
    const b = positions[1];
    const c = positions[2];
    const { side } = material;
    const isHit =
      side === BackSide
        ? pick.ray.intersectTriangle(c, b, a, true, localPoint)
        : pick.ray.intersectTriangle(a, b, c, side === FrontSide, localPoint);
    if (!isHit) return;
    const distance = pick.measure(worldPoint.copy(localPoint).applyMatrix4(pick.frame));
    if (distance < 0) return;

    readShading(geometry, this.reader);
    const barycoord = new Vector3();
    Triangle.getBarycoord(localPoint, a, b, c, barycoord);
    const faceNormal = Triangle.getNormal(a, b, c, new Vector3());
    const hit: Intersection = {
      distance,
      point: new Vector3().copy(worldPoint),
      object: mesh,
      face: { a: vertices[0], b: vertices[1], c: vertices[2], normal: faceNormal, materialIndex },
      barycoord,
      faceIndex: Math.floor(offset / 3),
    };
    shade(hit, geometry, barycoord, pick.ray.direction);
    if (this.instanceField) hit[this.instanceField] = this.instance;
    const list = this.instance * Math.max(geometry.groups.length, 1) + group;
    pick.add(hit, list * RANKS_IN_A_LIST + offset);
  }
}
