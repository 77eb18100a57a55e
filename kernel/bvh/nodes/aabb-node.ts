// Boxes along the mesh's own axes, compared by six face axes (van den Bergen, 1997).
import { paddingFor } from '../../math/bounds';
import {
  abs4,
  add4,
  dot4,
  greatestOfEach,
  leastOfEach,
  lengthOf,
  max4,
  mul4,
  ratio,
  splat,
  splatX,
  splatY,
  splatZ,
  sub4,
  Vec3x4,
  xOf,
  yOf,
  zOf,
} from '../../math/simd';
import { Static, structAt } from '../../memory/pointers';
import { Leaf, Triangle4 } from '../leaf';
import { RelativeFrame } from '../relative-frame';
import { Branch, Node } from '../tree';
import { TreeRay } from '../tree-ray';

const triangles = Static.of<Triangle4>();

/** Four boxes. 128 bytes. */
@unmanaged
export class AabbNode extends Node {
  halfX: v128;
  halfY: v128;
  halfZ: v128;

  get halfExtents(): Vec3x4 {
    return structAt<Vec3x4, AabbNode>(this, offsetof<AabbNode>('halfX'));
  }

  /** An inner box is made from its children's, so a refit reads each triangle once. */
  fit(lane: i32): void {
    const branch = this.branch(lane);
    let low: v128;
    let high: v128;
    if (branch.isLeaf) {
      const leaf = branch.child<Leaf>();
      leaf.unpack(triangles);
      low = add4(triangles.low, leaf.originRow);
      high = add4(triangles.high, leaf.originRow);
    } else {
      const child = branch.child<AabbNode>();
      low = leastOfEach(child.ends(0, -1), child.ends(1, -1), child.ends(2, -1));
      high = greatestOfEach(child.ends(0, 1), child.ends(1, 1), child.ends(2, 1));
    }
    const middle = mul4(add4(low, high), splat(0.5));
    const half = mul4(sub4(high, low), splat(0.5));
    const extent = add4(abs4(middle), half);
    this.centres.lane(lane).setRow(middle);
    const padded = add4(half, splat(paddingFor(xOf(extent) + yOf(extent) + zOf(extent))));
    this.halfExtents.lane(lane).setRow(padded);
    branch.radius = lengthOf(xOf(padded), yOf(padded), zOf(padded));
  }

  /** The boxes' upper or lower ends. An empty lane's are infinite, and neither least nor greatest. */
  private ends(axis: i32, way: f32): v128 {
    const reach = v128.bitselect(this.halfExtents.row(axis), splat(-Infinity), this.inUse);
    return add4(this.centres.row(axis), mul4(reach, splat(way)));
  }

  radiiAlong(x: v128, y: v128, z: v128): v128 {
    return this.halfExtents.dot(abs4(x), abs4(y), abs4(z));
  }

  entryTimes(ray: TreeRay): v128 {
    return ray.enterBoxes(this.centres, this.halfX, this.halfY, this.halfZ);
  }

  separations(branch: Branch, frame: RelativeFrame): v128 {
    // A branch points into its node's rows, so its own box is lane 0 from there.
    const other = changetype<AabbNode>(branch);
    const centre = frame.movePoint(other.centres.lane(0));
    const x = sub4(splatX(centre), this.centreX);
    const y = sub4(splatY(centre), this.centreY);
    const z = sub4(splatZ(centre), this.centreZ);
    const halfX = add4(this.halfX, frame.slack);
    const halfY = add4(this.halfY, frame.slack);
    const halfZ = add4(this.halfZ, frame.slack);
    const halves = other.halfExtents.lane(0);
    const halfP = mul4(halves.splatX, frame.scale);
    const halfQ = mul4(halves.splatY, frame.scale);
    const halfR = mul4(halves.splatZ, frame.scale);

    const p = frame.turnX;
    const q = frame.turnY;
    const r = frame.turnZ;
    const shadow = dot4(abs4(p), abs4(q), abs4(r), halfP, halfQ, halfR);
    const acrossOwn = max4(
      max4(ratio(x, add4(halfX, splatX(shadow))), ratio(y, add4(halfY, splatY(shadow)))),
      ratio(z, add4(halfZ, splatZ(shadow))),
    );
    // A general map skews the other box, so its axes are not its faces' normals.
    if (!frame.keepsAngles) return acrossOwn;
    const acrossP = ratio(along(p, x, y, z), add4(along(abs4(p), halfX, halfY, halfZ), halfP));
    const acrossQ = ratio(along(q, x, y, z), add4(along(abs4(q), halfX, halfY, halfZ), halfQ));
    const acrossR = ratio(along(r, x, y, z), add4(along(abs4(r), halfX, halfY, halfZ), halfR));
    return max4(max4(acrossOwn, acrossP), max4(acrossQ, acrossR));
  }
}

function along(axis: v128, x: v128, y: v128, z: v128): v128 {
  return dot4(splatX(axis), splatY(axis), splatZ(axis), x, y, z);
}
