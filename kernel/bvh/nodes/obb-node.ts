// Oriented boxes: the default hierarchy.
import {
  abs4,
  add4,
  dot4,
  excess,
  lengthOf,
  mul4,
  narrow,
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
import { Vec3 } from '../../math/vec3';
import { Static, Structs, structsAfter, Values } from '../../memory/pointers';
import { Leaf } from '../leaf';
import { RelativeFrame } from '../relative-frame';
import { Branch, NodeOfBoxes } from '../tree';
import { TreeRay } from '../tree-ray';
import { fitOrientedBox } from './obb-fit';
import { ObbPair } from './obb-pair';
import { Intervals } from './projection';

const skewed = ObbPair.reserve();
const spareAxis = Static.of<Vec3>();

export const OBB_NODE_BYTES: usize = offsetof<ObbNode>() + 3 * offsetof<Vec3x4>();

/** Four boxes, and then their axes u, v and w. Each is thinnest along w. 272 bytes. */
@unmanaged
export class ObbNode extends NodeOfBoxes {
  axes(index: i32): Vec3x4 {
    return structsAfter<Vec3x4, ObbNode>(this).at(index);
  }

  fit(lane: i32, leaves: Structs<Leaf>, leafCount: i32): void {
    const box = fitOrientedBox(leaves, leafCount);
    for (let axis = 0; axis < 3; axis++) this.axes(axis).lane(lane).setFrom(box.axis(axis));
    this.placeBox(lane, narrow(box.centre), narrow(box.halfExtents));
  }

  /** As `fit`, given three axes and the branch's spans along them. */
  fitAlong(lane: i32, axes: Values<f32>, spans: Intervals): void {
    this.axes(0).lane(lane).set(axes.get(0), axes.get(1), axes.get(2));
    this.axes(1).lane(lane).set(axes.get(3), axes.get(4), axes.get(5));
    this.axes(2).lane(lane).set(axes.get(6), axes.get(7), axes.get(8));
    this.placeBox(lane, spans.middles, spans.halves);
  }

  /** From the spans along its axes. Using those as stored makes a saved box come back the same. */
  @inline
  private placeBox(lane: i32, middles: v128, halves: v128): void {
    while (zOf(halves) > xOf(halves) || zOf(halves) > yOf(halves)) {
      this.cycleAxes(lane);
      middles = v128.shuffle<f32>(middles, middles, 1, 2, 0, 3);
      halves = v128.shuffle<f32>(halves, halves, 1, 2, 0, 3);
    }
    const u = this.axes(0).lane(lane);
    const v = this.axes(1).lane(lane);
    const w = this.axes(2).lane(lane);
    const alongU = xOf(middles);
    const alongV = yOf(middles);
    const alongW = zOf(middles);
    const x = u.x * alongU + v.x * alongV + w.x * alongW;
    const y = u.y * alongU + v.y * alongV + w.y * alongW;
    const z = u.z * alongU + v.z * alongV + w.z * alongW;
    const magnitude = lengthOf(alongU, alongV, alongW) + xOf(halves) + yOf(halves) + zOf(halves);
    this.centres.lane(lane).set(x, y, z);
    this.resize(lane, halves, magnitude);
  }

  /** Turns u, v, w into v, w, u. */
  private cycleAxes(lane: i32): void {
    this.axes(0).lane(lane).widen(spareAxis);
    for (let index = 0; index < 2; index++) {
      const next = this.axes(index + 1).lane(lane);
      this.axes(index).lane(lane).set(next.x, next.y, next.z);
    }
    this.axes(2).lane(lane).setFrom(spareAxis);
  }

  entryTimes(ray: TreeRay): v128 {
    return ray.enterOrientedBoxes(
      this.centres,
      structsAfter<Vec3x4, ObbNode>(this),
      this.halfExtents,
    );
  }

  /** Under any frame. One that keeps angles is better served by an ObbSat. */
  separations(other: Branch, frame: RelativeFrame): v128 {
    return this.pairWith(skewed, other, frame).testSkewedFaces();
  }

  radiiAlong(x: v128, y: v128, z: v128): v128 {
    const u = abs4(this.axes(0).dot(x, y, z));
    const v = abs4(this.axes(1).dot(x, y, z));
    const w = abs4(this.axes(2).dot(x, y, z));
    return this.halfExtents.dot(u, v, w);
  }

  /** From a point in tree space to each box. */
  distancesTo(point: Vec3): v128 {
    const x = sub4(splat(<f32>point.x), this.centreX);
    const y = sub4(splat(<f32>point.y), this.centreY);
    const z = sub4(splat(<f32>point.z), this.centreZ);
    const u = excess(this.axes(0).dot(x, y, z), this.halfX);
    const v = excess(this.axes(1).dot(x, y, z), this.halfY);
    const w = excess(this.axes(2).dot(x, y, z), this.halfZ);
    return f32x4.sqrt(dot4(u, v, w, u, v, w));
  }

  /** These four boxes and a branch of another tree, which `frame` brings here. */
  @inline
  pairWith(out: ObbPair, branch: Branch, frame: RelativeFrame): ObbPair {
    // A branch points into its node's rows, so its own box is lane 0 from there.
    const other = changetype<ObbNode>(branch);
    const centre = frame.movePoint(other.centres.lane(0));
    const x = sub4(splatX(centre), this.centreX);
    const y = sub4(splatY(centre), this.centreY);
    const z = sub4(splatZ(centre), this.centreZ);
    this.toBoxFrames(out.offset, x, y, z);
    this.turnToBoxFrames(out.otherAxis(0), frame.turnVector(other.axes(0).lane(0)));
    this.turnToBoxFrames(out.otherAxis(1), frame.turnVector(other.axes(1).lane(0)));
    this.turnToBoxFrames(out.otherAxis(2), frame.turnVector(other.axes(2).lane(0)));
    const slack = frame.slack;
    const scale = frame.scale;
    const halves = other.halfExtents.lane(0);
    out.ownHalves.set(add4(this.halfX, slack), add4(this.halfY, slack), add4(this.halfZ, slack));
    out.otherHalves.set(
      mul4(halves.splatX, scale),
      mul4(halves.splatY, scale),
      mul4(halves.splatZ, scale),
    );
    return out;
  }

  @inline
  private toBoxFrames(out: Vec3x4, x: v128, y: v128, z: v128): void {
    out.x = this.axes(0).dot(x, y, z);
    out.y = this.axes(1).dot(x, y, z);
    out.z = this.axes(2).dot(x, y, z);
  }

  @inline
  private turnToBoxFrames(out: Vec3x4, vector: v128): void {
    this.toBoxFrames(out, splatX(vector), splatY(vector), splatZ(vector));
  }
}
