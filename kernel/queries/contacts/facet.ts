// A triangle in the world, with the slopes of the surface around it. A direction is a normal of the
// mesh at an edge or a vertex only if nothing there rises along it.
import { Vec3x4 } from '../../math/simd';
import { clampWithin, greater, next3, Vec3 } from '../../math/vec3';
import { Static, structAt } from '../../memory/pointers';
import { findFaceNormal } from '../../narrowphase/feature';
import { Convex } from '../../shapes/convex';
import { MeshShape } from '../../shapes/mesh/mesh-shape';
import { PosedShape } from '../../shapes/posed-shape';
import { findWing, neighbourhoodOf, NO_VERTEX, RING_CAPACITY } from './active-edges';
import { scene } from './scene';
import { SAME_ANGLE, SAME_NORMAL } from './tolerances';

/** Where a point lies, seen along a face's normal. */
export enum Cover {
  Face,
  /** Past a concave edge, where the face runs on beneath its neighbour. */
  Crease,
  None,
}

/** For each shape. A triangle is in many pairs, which come close together. */
const KEPT_FACETS = 256;

const offset = Static.of<Vec3>();
const heading = Static.of<Vec3>();

/** A bit for each corner at which one of these edges starts or ends. */
export function endsOf(edges: i32): i32 {
  return (edges | (edges << 1) | (edges >> 2)) & 7;
}

/** It extends its unit normal, which is zero without an area. Nine vectors and four rows follow. */
@unmanaged
export class Facet extends Vec3 {
  /** Counts the pairs of children, within which a triangle's index names it. */
  visit: f64;
  owner: PosedShape;
  triangle: i32;
  activeEdges: i32;
  ownEdges: i32;
  private padding: i32;
  hasFace: i32;

  /** From the triangle's anchor. */
  corner(index: i32): Vec3 {
    return structAt<Vec3, Facet>(this, offsetof<Facet>() + <usize>index * offsetof<Vec3>());
  }

  /** Unit, from an edge into the triangle. */
  inward(edge: i32): Vec3 {
    return this.corner(3 + edge);
  }

  /** Unit, from an active edge into the triangle across it. At any other it is `inward`. */
  wing(edge: i32): Vec3 {
    return this.corner(6 + edge);
  }

  /** For a pair of meshes, the same in float32: a lane for each, in units of the scene's size. */
  get cornerRows(): Vec3x4 {
    return changetype<Vec3x4>(this.corner(9));
  }

  get edgeRows(): Vec3x4 {
    return changetype<Vec3x4>(this.corner(11));
  }

  get inwardRows(): Vec3x4 {
    return changetype<Vec3x4>(this.corner(13));
  }

  get wingRows(): Vec3x4 {
    return changetype<Vec3x4>(this.corner(15));
  }

  isActive(edge: i32): bool {
    return ((this.activeEdges >> edge) & 1) != 0;
  }

  place(piece: Convex, owner: PosedShape): void {
    const mesh = changetype<MeshShape>(owner.shape);
    const around = neighbourhoodOf(mesh, piece.triangle);
    this.owner = owner;
    this.triangle = piece.triangle;
    this.activeEdges = around.activeEdges;
    this.ownEdges = around.ownEdges;
    this.hasFace = i32(findFaceNormal(this, piece));
    if (!this.hasFace) this.set(0, 0, 0);
    this.corner(0).set(0, 0, 0);
    this.corner(1).copy(piece.column(0));
    this.corner(2).copy(piece.column(1));
    for (let edge = 0; edge < 3; edge++) {
      const length = offset.subtract(this.corner(next3(edge)), this.corner(edge)).length();
      heading.scale(offset, length > 0 ? 1 / length : 0);
      this.inward(edge).cross(this, heading);
      const wing = this.wing(edge).copy(this.inward(edge));
      const apex = around.apexes.get(edge);
      if (this.isActive(edge) && apex != NO_VERTEX) {
        owner.mapVector(wing, wing.subtract(mesh.vertex(apex), mesh.corner(this.triangle, 0)));
        findWing(wing, this.corner(edge), heading, wing);
      }
      if (!scene.childA.isMesh || !scene.childB.isMesh) continue;
      this.edgeRows.lane(edge).setFrom(offset.scale(offset, 1 / scene.size));
      this.cornerRows.lane(edge).setFrom(offset.scale(this.corner(edge), 1 / scene.size));
      this.inwardRows.lane(edge).setFrom(this.inward(edge));
      this.wingRows.lane(edge).setFrom(wing);
    }
  }

  /** The active edges that may be within reach of a piece, whose anchor is at `centre` from this one's. */
  activeEdgesNear(piece: Convex, centre: Vec3, reach: f64): i32 {
    let near = this.activeEdges;
    for (let edges = this.hasFace ? near : 0; edges != 0; edges &= edges - 1) {
      const inward = this.inward(ctz(edges));
      const room = offset.subtract(centre, this.corner(ctz(edges))).dot(inward) - reach;
      if (room > piece.reach || (room > 0 && room > piece.extentAlong(heading.scale(inward, -1))))
        near ^= edges & -edges;
    }
    return near;
  }

  /**
   * Those of these edges at which the surface folds towards a point that is well clear of both faces.
   * What holds the point is too deep to leave by the far side, so such an edge gives it no normal.
   */
  edgesFoldedTowards(point: Vec3, edges: i32): i32 {
    const height = point.dot(this);
    let folded = 0;
    for (; edges != 0 && abs(height) > scene.depthLimit; edges &= edges - 1) {
      const edge = ctz(edges);
      const rise = copysign(1.0, height) * this.wing(edge).dot(this);
      const inside = offset.subtract(point, this.corner(edge)).dot(this.inward(edge));
      const overWing = inside * rise - abs(height) * this.wing(edge).dot(this.inward(edge));
      if (rise > 2 * SAME_ANGLE && overWing > scene.depthLimit) folded |= 1 << edge;
    }
    return folded;
  }

  /** Of a point from the anchor, `depth` beneath the side of the face that has this normal. */
  coverOf(point: Vec3, outward: Vec3, depth: f64): Cover {
    const tolerance = scene.tie + SAME_ANGLE * abs(depth);
    let cover = Cover.Face;
    for (let edge = 0; edge < 3; edge++) {
      const beyond = offset.subtract(this.corner(edge), point).dot(this.inward(edge));
      if (beyond <= tolerance) continue;

      if (beyond > scene.depthLimit * this.wing(edge).dot(outward)) return Cover.None;
      cover = Cover.Crease;
    }
    return cover;
  }

  /** The sine of the steepest rise from an active edge, along a unit direction across it. */
  riseFromEdge(edge: i32, outward: Vec3): f64 {
    return greater(this.inward(edge).dot(outward), this.wing(edge).dot(outward));
  }

  /** Likewise from a corner, along any unit direction. */
  riseFromCorner(corner: i32, outward: Vec3): f64 {
    const mesh = changetype<MeshShape>(this.owner.shape);
    const ring = neighbourhoodOf(mesh, this.triangle).ring(corner);
    const start = mesh.corner(this.triangle, corner);
    let rise: f64 = 0;
    for (let i = 0; i < RING_CAPACITY && ring.get(i) != NO_VERTEX; i++) {
      this.owner.mapVector(offset, offset.subtract(mesh.vertex(ring.get(i)), start));
      const height = offset.dot(outward);
      if (height > 0) rise = greater(rise, height / offset.length());
    }
    return rise;
  }

  /** Likewise from the triangle's highest face, edge or corner. It is 1 if that is not active. */
  riseAlong(outward: Vec3, angle: f64): f64 {
    if (this.isSquareTo(outward, angle)) return 0;
    const edge = this.levelEdge(outward, angle);
    if (edge >= 0 && this.isActive(edge)) return this.riseFromEdge(edge, outward);
    const top = this.topCorner(outward);
    return (endsOf(this.activeEdges) >> top) & 1 ? this.riseFromCorner(top, outward) : 1;
  }

  private isSquareTo(direction: Vec3, angle: f64): bool {
    return abs(this.dot(direction)) >= 1 - (angle * angle) / 2;
  }

  /** Turns a unit direction to the normal of this face or of a neighbour, if that is all but the same. */
  snap(direction: Vec3): bool {
    offset.copy(this);
    for (let edge = 0; abs(offset.dot(direction)) < SAME_NORMAL; edge++) {
      if (edge == 3) return false;
      offset.cross(heading.cross(this, this.inward(edge)), this.wing(edge));
    }
    direction.scale(offset, copysign(1.0, offset.dot(direction)));
    return true;
  }

  /** Moves a point of the highest face or edge clear of its border, where a neighbour may rise. */
  inset(point: Vec3, outward: Vec3, angle: f64, distance: f64): void {
    if (this.isSquareTo(outward, angle)) {
      offset.scale(offset.add(this.corner(1), this.corner(2)), 1.0 / 3);
      for (let edge = 0; edge < 3; edge++) {
        const inside = heading.subtract(point, this.corner(edge)).dot(this.inward(edge));
        const room = heading.subtract(offset, point).dot(this.inward(edge));
        if (inside < distance && room > 0)
          point.lerp(point, offset, min((distance - inside) / room, 1));
      }
      return;
    }
    const edge = this.levelEdge(outward, angle);
    if (edge < 0) return;
    const start = this.corner(edge);
    const half = heading.subtract(this.corner(next3(edge)), start).length() / 2;
    const along = point.subtract(point, start).dot(heading.normalise(heading)) - half;
    point.addScaled(start, heading, half + clampWithin(along, max(half - distance, 0)));
  }

  private topCorner(outward: Vec3): i32 {
    const top = i32(this.corner(1).dot(outward) > 0);
    return this.corner(2).dot(outward) > this.corner(top).dot(outward) ? 2 : top;
  }

  /** The flatter of the edges at the highest corner, if its slope is under `angle`; else -1. */
  private levelEdge(outward: Vec3, angle: f64): i32 {
    const opposite = next3(this.topCorner(outward));
    let flattest = -1;
    for (let edge = 0; edge < 3; edge++) {
      offset.subtract(this.corner(next3(edge)), this.corner(edge));
      const slope = abs(offset.dot(outward)) / offset.length();
      if (edge == opposite || !(slope < angle)) continue;
      angle = slope;
      flattest = edge;
    }
    return flattest;
  }
}

const FACET_BYTES = <i32>(offsetof<Facet>() + 17 * offsetof<Vec3>());
const facets = memory.data(2 * KEPT_FACETS * FACET_BYTES, 16);
let visit: f64 = 0;

/** Call it for each new pair of children. */
export function forgetFacets(): void {
  visit++;
}

/** It lasts until the next call for the same shape. */
export function facetOf(triangle: Convex, isOfA: bool): Facet {
  const slot = (triangle.triangle & (KEPT_FACETS - 1)) + (isOfA ? 0 : KEPT_FACETS);
  const facet = changetype<Facet>(facets + <usize>(slot * FACET_BYTES));
  if (facet.visit != visit || facet.triangle != triangle.triangle) {
    facet.visit = visit;
    facet.place(triangle, isOfA ? scene.childA : scene.childB);
  }
  return facet;
}
