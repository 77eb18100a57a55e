// A hierarchy over the rims of a leaky solid's holes. Each rim is a closed path of vertices, halved
// down to a few edges, and the rims are grouped by place. A stretch of rim and its chord bound a
// patch of the hole's cap, which from afar is a dipole (Barill et al., 2018).
import { Mesh } from '../../bvh/mesh';
import { Vec3 } from '../../math/vec3';
import { Static, structAt, Structs, Values } from '../../memory/pointers';

/** In tree space: more than the rounding of any ball's fit. */
const BALL_PADDING: f64 = 1e-14;

export enum RimKind {
  /** Several closed rims. */
  Group,
  Whole,
  Stretch,
}

const start = Static.of<Vec3>();
const middle = Static.of<Vec3>();
const end = Static.of<Vec3>();

/** In tree space. Its own coordinates are the centre of its ball. Its first child follows it. */
@unmanaged
export class RimNode extends Vec3 {
  radius: f64;
  /** Of the patch, however it folds. */
  area: f64;
  private momentX: f64;
  private momentY: f64;
  private momentZ: f64;
  kind: RimKind;
  /** The ends of its chord, as places in the path. Equal for a group. */
  first: i32;
  last: i32;
  /** The next node that is not below this one. */
  after: i32;

  /** The patch's vector area. */
  get moment(): Vec3 {
    return structAt<Vec3, RimNode>(this, offsetof<RimNode>('momentX'));
  }

  clear(centre: Vec3): void {
    this.copy(centre);
    this.radius = BALL_PADDING;
    this.area = 0;
    this.moment.set(0, 0, 0);
  }

  /** Takes in a child's patch, and grows to the least ball that holds both. */
  absorb(child: RimNode): void {
    this.area += child.area;
    this.moment.add(this.moment, child.moment);
    const distance = this.distanceTo(child);
    if (distance + child.radius <= this.radius) return;
    const grown = max(child.radius, (this.radius + distance + child.radius) / 2);
    this.lerp(this, child, grown == child.radius ? 1 : (grown - this.radius) / distance);
    this.radius = grown + BALL_PADDING;
  }
}

/** The runtime lays it out, with the nodes in preorder. */
@unmanaged
export class RimTree {
  nodeCount: i32;
  nodes: Structs<RimNode>;
  /** The vertices along each rim, with the first repeated at the end. */
  path: Values<i32>;

  isLeaf(index: i32): bool {
    return this.nodes.at(index).after == index + 1;
  }

  hasChord(node: RimNode): bool {
    return this.path.get(node.first) != this.path.get(node.last);
  }

  fit(mesh: Mesh): void {
    for (let index = this.nodeCount - 1; index >= 0; index--) {
      const node = this.nodes.at(index);
      if (this.isLeaf(index)) {
        this.fitLeaf(node, mesh);
      } else {
        const left = this.nodes.at(index + 1);
        node.clear(left);
        node.absorb(left);
        node.absorb(this.nodes.at(left.after));
        if (node.kind != RimKind.Group) this.addTriangle(node, mesh, left.last, node.last);
      }
    }
  }

  private fitLeaf(node: RimNode, mesh: Mesh): void {
    const count = node.last - node.first + i32(this.hasChord(node));
    middle.set(0, 0, 0);
    for (let at = node.first; at < node.first + count; at++)
      middle.addScaled(middle, this.pointAt(end, mesh, at), 1 / <f64>count);
    node.clear(middle);
    for (let at = node.first; at <= node.last; at++) {
      const distance = this.pointAt(end, mesh, at).distanceTo(node);
      node.radius = max(node.radius, distance + BALL_PADDING);
      if (at > node.first) this.addTriangle(node, mesh, at - 1, at);
    }
  }

  private pointAt(out: Vec3, mesh: Mesh, place: i32): Vec3 {
    return mesh.toTreeSpace(out, mesh.vertex(this.path.get(place)));
  }

  /** Adds to a node's patch the triangle of its first vertex and two later ones. */
  private addTriangle(node: RimNode, mesh: Mesh, second: i32, third: i32): void {
    this.pointAt(start, mesh, node.first);
    middle.subtract(this.pointAt(middle, mesh, second), start);
    end.cross(middle, end.subtract(this.pointAt(end, mesh, third), start));
    node.area += end.length() / 2;
    node.moment.addScaled(node.moment, end, 0.5);
  }
}
