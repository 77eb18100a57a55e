// The test at the heart of a search: four oriented boxes against one, under a map that keeps angles.
//
// It uses eight of the fifteen separating axes (Gottschalk, Lin and Manocha, 1996). Boxes about a
// surface are thin, and flat ones can be parted only along a normal or across a long edge of each.
// Those six axes, with the four boxes' own sides, reject nearly all that the fifteen do.
//
// Each result is stored as soon as it is known. V8 would otherwise load every operand first, and
// sixteen registers cannot hold them.
import { EDGE_TILT } from '../../math/bounds';
import {
  absBy,
  add4,
  differenceOfProducts,
  div4,
  dot4,
  magnitudeMask,
  max4,
  mul4,
  Row,
  sub4,
  sumOfProducts,
} from '../../math/simd';
import { addressOf, structAt, Structs } from '../../memory/pointers';
import { RelativeFrame } from '../relative-frame';
import { ObbNode, riderOf } from './obb-node';

const TILT = memory.data<f32>([EDGE_TILT, EDGE_TILT, EDGE_TILT, EDGE_TILT], 16);

/** The four boxes have axes u, v and w. The other has p, q and n. The last is the thinnest. */
@unmanaged
export class ObbSat {
  /** The greatest ratio of centre distance to summed radii along an axis. */
  separation: v128;

  // The other box in the four's tree space, as x, y and z of a row each.
  private movedCentre: v128;
  private movedP: v128;
  private movedQ: v128;
  // Its half-extents, in every lane.
  private halfP: v128;
  private halfQ: v128;
  private halfN: v128;

  // The other box in the frame of each of the four.
  private offsetU: v128;
  private offsetV: v128;
  private offsetW: v128;
  private pu: v128;
  private pv: v128;
  private pw: v128;
  private qu: v128;
  private qv: v128;
  private qw: v128;
  private nu: v128;
  private nv: v128;
  private nw: v128;

  // Its radii along the cross products of two edges.
  private acrossUp: v128;
  private acrossVp: v128;
  private acrossUq: v128;
  private acrossVq: v128;

  /** The first step. The other box is lane 0 of its node. */
  @inline
  move(other: ObbNode, frame: RelativeFrame): void {
    const x = frame.turnX;
    const y = frame.turnY;
    const z = frame.turnZ;
    const scale = frame.scale;
    this.movedP = other.u.lane(0).dot(x, y, z);
    this.movedQ = other.v.lane(0).dot(x, y, z);
    this.movedCentre = add4(mul4(other.centres.lane(0).dot(x, y, z), scale), frame.shift);
    const slack = frame.slack;
    const halfU = v128.load32_splat(addressOf(other), offsetof<ObbNode>('halfU'));
    const size = v128.load32_splat(addressOf(other), offsetof<ObbNode>('sizes'));
    this.halfP = add4(mul4(halfU, scale), slack);
    this.halfQ = add4(mul4(riderOf(halfU), scale), slack);
    this.halfN = add4(mul4(riderOf(size), scale), slack);
  }

  /** The second step. */
  @inline
  project(node: ObbNode): void {
    const moved = structAt<Structs<Row>, ObbSat>(this, offsetof<ObbSat>('movedCentre'));
    let x = moved.at(1).splatX;
    let y = moved.at(1).splatY;
    let z = moved.at(1).splatZ;
    const ux = node.u.x;
    const uy = node.u.y;
    const uz = node.u.z;
    const pu = (this.pu = dot4(ux, uy, uz, x, y, z));
    const vx = node.v.x;
    const vy = node.v.y;
    const vz = node.v.z;
    const pv = (this.pv = dot4(vx, vy, vz, x, y, z));
    const wx = differenceOfProducts(uy, vz, uz, vy);
    const wy = differenceOfProducts(uz, vx, ux, vz);
    const wz = differenceOfProducts(ux, vy, uy, vx);
    const pw = (this.pw = dot4(wx, wy, wz, x, y, z));

    x = moved.at(2).splatX;
    y = moved.at(2).splatY;
    z = moved.at(2).splatZ;
    const qu = (this.qu = dot4(ux, uy, uz, x, y, z));
    const qv = (this.qv = dot4(vx, vy, vz, x, y, z));
    const qw = (this.qw = dot4(wx, wy, wz, x, y, z));

    this.nu = differenceOfProducts(pv, qw, pw, qv);
    this.nv = differenceOfProducts(pw, qu, pu, qw);
    this.nw = differenceOfProducts(pu, qv, pv, qu);

    x = sub4(moved.at(0).splatX, node.centreX);
    y = sub4(moved.at(0).splatY, node.centreY);
    z = sub4(moved.at(0).splatZ, node.centreZ);
    this.offsetU = dot4(ux, uy, uz, x, y, z);
    this.offsetV = dot4(vx, vy, vz, x, y, z);
    this.offsetW = dot4(wx, wy, wz, x, y, z);
  }

  /** The last step, which sets `separation`. */
  @inline
  test(node: ObbNode): v128 {
    const mask = magnitudeMask();
    return this.testEdges(node, this.testFaces(node, mask), mask);
  }

  /** Along n, w, u and v. It also finds the radii that `testEdges` needs. */
  @inline
  private testFaces(node: ObbNode, mask: v128): v128 {
    let nu = this.nu;
    let nv = this.nv;
    let nw = this.nw;
    const height = dot4(this.offsetU, this.offsetV, this.offsetW, nu, nv, nw);
    nu = absBy(mask, nu);
    nv = absBy(mask, nv);
    nw = absBy(mask, nw);
    const halfN = this.halfN;
    let most = (this.separation = ratioBy(
      mask,
      height,
      add4(dot4(node.halfU, node.halfV, node.halfW, nu, nv, nw), halfN),
    ));

    const halfP = this.halfP;
    const halfQ = this.halfQ;
    let radius = dot4(halfP, halfQ, halfN, absBy(mask, this.pw), absBy(mask, this.qw), nw);
    most = this.separation = max4(most, ratioBy(mask, this.offsetW, add4(node.halfW, radius)));

    const tilt = v128.load(TILT);
    let p = absBy(mask, this.pu);
    let q = absBy(mask, this.qu);
    this.acrossUp = sumOfProducts(halfQ, add4(nu, tilt), halfN, q);
    this.acrossUq = sumOfProducts(halfP, add4(nu, tilt), halfN, p);
    radius = dot4(halfP, halfQ, halfN, p, q, nu);
    most = this.separation = max4(most, ratioBy(mask, this.offsetU, add4(node.halfU, radius)));

    p = absBy(mask, this.pv);
    q = absBy(mask, this.qv);
    this.acrossVp = sumOfProducts(halfQ, add4(nv, tilt), halfN, q);
    this.acrossVq = sumOfProducts(halfP, add4(nv, tilt), halfN, p);
    radius = dot4(halfP, halfQ, halfN, p, q, nv);
    return (this.separation = max4(most, ratioBy(mask, this.offsetV, add4(node.halfV, radius))));
  }

  /** Along the cross products of u and v with p and q. */
  @inline
  private testEdges(node: ObbNode, soFar: v128, mask: v128): v128 {
    const offsetW = this.offsetW;
    const halfW = node.halfW;
    const pw = this.pw;
    const qw = this.qw;

    let offset = this.offsetV;
    let half = node.halfV;
    let most = (this.separation = max4(
      soFar,
      acrossEdges(offset, offsetW, half, halfW, this.pv, pw, this.acrossUp, mask),
    ));
    most = this.separation = max4(
      most,
      acrossEdges(offset, offsetW, half, halfW, this.qv, qw, this.acrossUq, mask),
    );
    offset = this.offsetU;
    half = node.halfU;
    most = this.separation = max4(
      most,
      acrossEdges(offset, offsetW, half, halfW, this.pu, pw, this.acrossVp, mask),
    );
    return (this.separation = max4(
      most,
      acrossEdges(offset, offsetW, half, halfW, this.qu, qw, this.acrossVq, mask),
    ));
  }
}

function ratioBy(mask: v128, offset: v128, reach: v128): v128 {
  return div4(absBy(mask, offset), reach);
}

/** Seen down u or v, the separation across the other box's edge. The vectors are pairs of rows. */
function acrossEdges(
  offset: v128,
  offsetW: v128,
  half: v128,
  halfW: v128,
  edge: v128,
  edgeW: v128,
  otherRadius: v128,
  mask: v128,
): v128 {
  const radius = sumOfProducts(half, absBy(mask, edgeW), halfW, absBy(mask, edge));
  const distance = differenceOfProducts(offsetW, edge, offset, edgeW);
  return ratioBy(mask, distance, add4(radius, otherRadius));
}
