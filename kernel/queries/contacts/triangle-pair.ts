// Two triangles meet where a vertex of one faces the other, or where two edges face each other. Only
// active edges and their ends take part, so flat parts of a mesh cost next to nothing.
import {
  abs4,
  add4,
  Row,
  sub4,
  lanesWhere,
  max4,
  min4,
  mul4,
  splat,
  Vec3x4,
} from '../../math/simd';
import { greater, lesser, next3, Vec3 } from '../../math/vec3';
import { addressOf, Static } from '../../memory/pointers';
import { findShortestLines } from '../../midphase/shortest-lines';
import { Contact, edgeId, FACE_ID, mixIds } from '../../narrowphase/contact';
import { vertexId } from '../../narrowphase/feature';
import { Convex } from '../../shapes/convex';
import { Cover, endsOf, Facet, facetOf } from './facet';
import { clipAlong, keepManifold, keepAround, keepSupport, reaches } from './manifolds';
import { scene } from './scene';
import { LEVEL, LIKE_SLOPE, SAME_ANGLE } from './tolerances';

/** The squared sine under which two edges are parallel, as those of a float32 model are meant to be. */
const PARALLEL: f64 = 1e-12;

/** In float32, the line between edges that are almost parallel is off by this share of their length. */
const ROW_ROUNDING: f64 = 1e-3;

/** From A's anchor to B's. */
const shift = Static.of<Vec3>();
const contact = Static.of<Contact>();
const point = Static.of<Vec3>();
const outward = Static.of<Vec3>();
const reversed = Static.of<Vec3>();
const edgeA = Static.of<Vec3>();
const edgeB = Static.of<Vec3>();
const between = Static.of<Vec3>();
const across = Static.of<Vec3>();
const limits = Static.of<Row>();
const cornersA = Static.of<Vec3x4>();
const cornersB = Static.of<Vec3x4>();
const lines = Static.of<Vec3x4>();

/** Takes `contact`, from which the surfaces rise towards each other by this sine at most. */
function keepPoint(a: Convex, b: Convex, rise: f64): void {
  if (rise > LIKE_SLOPE || !scene.admits(contact.depth, contact.normal)) return;
  if (rise > LEVEL) keepSupport(contact);
  else keepAround(a, b, contact, true);
}

/** One of the other triangle's corners against either side of a face. `way` is 1 if that is A's. */
function collideCorner(
  a: Convex,
  b: Convex,
  face: Facet,
  other: Facet,
  corner: i32,
  way: f64,
): void {
  const height = point.addScaled(other.corner(corner), shift, way).dot(face);
  for (let side: f64 = -1; side <= 1; side += 2) {
    const depth = -side * height;
    if (!scene.admits(depth, contact.normal.scale(face, side * way))) continue;
    const cover = face.coverOf(point, outward.scale(face, side), depth);
    if (cover == Cover.None) continue;
    const rise = other.riseFromCorner(corner, reversed.scale(face, -side));
    if (cover == Cover.Face) {
      contact.addScaled(point, outward, depth / 2).add(contact, way > 0 ? a.anchor : b.anchor);
      contact.depth = depth;
      contact.id =
        way > 0 ? mixIds(FACE_ID, vertexId(b, corner)) : mixIds(vertexId(a, corner), FACE_ID);
      keepPoint(a, b, rise);
    } else if (rise <= LEVEL) {
      clipAlong(a, b, contact.normal);
      keepManifold(a, b, true);
    }
  }
}

/** An active edge that lies level over a face bears all along it, and so links the points at its ends. */
function collideLevelEdge(
  a: Convex,
  b: Convex,
  face: Facet,
  other: Facet,
  edge: i32,
  way: f64,
): void {
  const climb = edgeA.subtract(other.corner(next3(edge)), other.corner(edge)).dot(face);
  if (abs(climb) > LEVEL * edgeA.length()) return;
  const height = point.addScaled(other.corner(edge), shift, way).dot(face);
  for (let side: f64 = -1; side <= 1; side += 2) {
    if (-side * height > scene.depthLimit + abs(climb)) continue;
    if (other.riseFromEdge(edge, reversed.scale(face, -side)) > LEVEL) continue;
    clipAlong(a, b, outward.scale(face, side * way));
    keepManifold(a, b, reaches(-side * height - abs(climb)));
  }
}

/** `corners` are the other triangle's, from the face's anchor. Float32 rules out most of them. */
function collideFace(
  a: Convex,
  b: Convex,
  face: Facet,
  other: Facet,
  corners: Vec3x4,
  way: f64,
  rounding: f32,
): void {
  const x = splat(<f32>face.x);
  const y = splat(<f32>face.y);
  const z = splat(<f32>face.z);
  const isSloping = f32x4.gt(abs4(other.edgeRows.dot(x, y, z)), splat(rounding));
  for (let edges = other.activeEdges & ~lanesWhere(isSloping); edges != 0; edges &= edges - 1) {
    collideLevelEdge(a, b, face, other, ctz(edges), way);
  }
  // A corner that counts is over the face, or in a crease by no more than the deepest overlap.
  const heights = abs4(corners.dot(x, y, z));
  const deepest = splat(<f32>(scene.depthLimit / scene.size));
  const doubt = add4(splat(rounding), mul4(heights, splat(<f32>SAME_ANGLE)));
  const bends = abs4(face.wingRows.dot(x, y, z));
  v128.store(
    addressOf(limits),
    sub4(
      face.inwardRows.dot(face.cornerRows.x, face.cornerRows.y, face.cornerRows.z),
      mul4(bends, deepest),
    ),
  );
  let isOutside = splat(0);
  for (let edge = 0; edge < 3; edge++) {
    const inside = add4(face.inwardRows.lane(edge).dot(corners.x, corners.y, corners.z), doubt);
    isOutside = v128.or(isOutside, f32x4.lt(inside, limits.splat(edge)));
  }
  for (let over = endsOf(other.ownEdges) & ~lanesWhere(isOutside); over != 0; over &= over - 1) {
    collideCorner(a, b, face, other, ctz(over), way);
  }
}

function idOfEdge(triangle: Convex, edge: i32): u32 {
  return edgeId(vertexId(triangle, edge), vertexId(triangle, next3(edge)));
}

function isInterior(share: f64): bool {
  return share > 0 && share < 1;
}

/** From 0 to 1, and 0 for NaN. */
function clampShare(share: f64): f64 {
  return lesser(greater(0, share), 1);
}

/** From the point at a share of an edge. Most fail on the edge itself, which is the quicker test. */
function riseAt(facet: Facet, edge: i32, share: f64, direction: Vec3): f64 {
  const rise = facet.riseFromEdge(edge, direction);
  if (rise > LEVEL || isInterior(share)) return rise;
  return facet.riseFromCorner(share == 0 ? edge : next3(edge), direction);
}

/** Whether an edge counts at a share of its length. Past a concave end it runs on, as a face does. */
function runsTo(facet: Facet, edge: i32, share: f64, length: f64, direction: Vec3): bool {
  const beyond = greater(-share, share - 1) * length;
  if (beyond <= scene.tie) return true;
  if (beyond > contact.depth) return false;
  return facet.riseFromCorner(share < 0 ? edge : next3(edge), direction) > LEVEL;
}

function collideEdges(a: Convex, b: Convex, ofA: Facet, ofB: Facet, i: i32, j: i32): void {
  const normal = contact.normal;
  const squaredA = edgeA.subtract(ofA.corner(next3(i)), ofA.corner(i)).dot(edgeA);
  const squaredB = edgeB.subtract(ofB.corner(next3(j)), ofB.corner(j)).dot(edgeB);
  const squared = across.cross(edgeA, edgeB).dot(across);
  between.add(ofB.corner(j), shift).subtract(between, ofA.corner(i));
  const isSkew = squared > PARALLEL * squaredA * squaredB;
  // Where the lines cross, seen along their common normal; then the nearest points of the edges.
  const crossA = isSkew ? point.cross(between, edgeB).dot(across) / squared : 0;
  const crossB = isSkew ? point.cross(between, edgeA).dot(across) / squared : 0;
  point.scale(edgeA, clampShare(crossA)).subtract(point, between);
  const onB = clampShare(point.dot(edgeB) / squaredB);
  const onA = clampShare(between.addScaled(between, edgeB, onB).dot(edgeA) / squaredA);
  between.addScaled(between, edgeA, -onA);
  point.addScaled(ofA.corner(i), edgeA, onA).addScaled(point, between, 0.5).add(point, a.anchor);

  for (let side: f64 = -1; side <= 1 && isSkew; side += 2) {
    contact.depth = -between.dot(normal.scale(across, side / sqrt(squared)));
    const rise = greater(
      ofA.riseFromEdge(i, normal),
      ofB.riseFromEdge(j, reversed.scale(normal, -1)),
    );
    if (rise > LIKE_SLOPE || !runsTo(ofA, i, crossA, sqrt(squaredA), normal)) continue;
    if (!runsTo(ofB, j, crossB, sqrt(squaredB), reversed)) continue;
    contact.copy(point);
    contact.id = mixIds(idOfEdge(a, i), idOfEdge(b, j));
    keepPoint(a, b, rise);
  }

  // Across a gap, an end of an edge may be nearest to the other edge or to its end.
  contact.depth = -between.length();
  if ((isInterior(onA) && isInterior(onB)) || -contact.depth <= scene.noise) return;
  if (riseAt(ofA, i, onA, normal.scale(between, -1 / contact.depth)) > LEVEL) return;
  if (riseAt(ofB, j, onB, reversed.scale(normal, -1)) > LEVEL) return;
  contact.copy(point);
  keepPoint(a, b, 0);
}

/** A bit for each of B's edges that may be in reach of one of A's, and face it. */
function facingEdges(ofA: Facet, ofB: Facet, edge: i32, reach: f32, rounding: f32): i32 {
  findShortestLines(
    lines,
    ofA.cornerRows.lane(edge),
    ofA.edgeRows.lane(edge),
    cornersB,
    ofB.edgeRows,
  );
  const lengths = lines.lengths;
  const inwardA = ofA.inwardRows.lane(edge).dot(lines.x, lines.y, lines.z);
  const wingA = ofA.wingRows.lane(edge).dot(lines.x, lines.y, lines.z);
  const inwardB = f32x4.neg(ofB.inwardRows.dot(lines.x, lines.y, lines.z));
  const wingB = f32x4.neg(ofB.wingRows.dot(lines.x, lines.y, lines.z));
  const asGap = max4(max4(inwardA, wingA), max4(inwardB, wingB));
  const asOverlap = f32x4.neg(min4(min4(inwardA, wingA), min4(inwardB, wingB)));
  const allowed = add4(mul4(lengths, splat(<f32>LIKE_SLOPE)), splat(rounding));
  const isAverted = f32x4.gt(min4(asGap, asOverlap), allowed);
  return ofB.ownEdges & ~lanesWhere(v128.or(isAverted, f32x4.gt(lengths, splat(reach + rounding))));
}

/** Their features are within `reach` of each other, if they count. */
export function collideTriangles(a: Convex, b: Convex, reach: f64): void {
  const ofA = facetOf(a, true);
  const ofB = facetOf(b, false);
  const perSize = 1 / scene.size;
  shift.subtract(b.anchor, a.anchor);
  contact.partA = a.part;
  contact.partB = b.part;
  for (let axis = 0; axis < 3; axis++) {
    const along = splat(<f32>(shift.get(axis) * perSize));
    cornersA.setRow(axis, sub4(ofA.cornerRows.row(axis), along));
    cornersB.setRow(axis, add4(ofB.cornerRows.row(axis), along));
  }
  const rounding = <f32>((ROW_ROUNDING * (a.reach + b.reach + reach) + scene.tie) * perSize);
  if (ofA.hasFace && ofB.activeEdges) collideFace(a, b, ofA, ofB, cornersB, 1, rounding);
  if (ofB.hasFace && ofA.activeEdges) collideFace(a, b, ofB, ofA, cornersA, -1, rounding);
  for (let edges = ofB.ownEdges ? ofA.ownEdges : 0; edges != 0; edges &= edges - 1) {
    let facing = facingEdges(ofA, ofB, ctz(edges), <f32>(reach * perSize), rounding);
    for (; facing != 0; facing &= facing - 1) collideEdges(a, b, ofA, ofB, ctz(edges), ctz(facing));
  }
}
