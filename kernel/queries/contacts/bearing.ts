// Which region a pair of pieces bears on: one whose normal is square to a face of the pair.
import { Core } from '../../shapes/convex';
import { greater, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { depthAlong, findFacing } from '../../narrowphase/clip';
import { Piece } from './pieces';
import { regionAt, regionCount } from './regions';
import { scene } from './scene';

/** A face within a degree of square to a region's normal lends it points. */
export const BEARING_ANGLE: f64 = 0.0175;
export const BEARS: f64 = 1 - (BEARING_ANGLE * BEARING_ANGLE) / 2;

const reversed = Static.of<Vec3>();

/** How square a piece that is not a triangle is to a direction. It meets many, so it remembers its last answer. */
function facingOf(piece: Piece, outward: Vec3): f64 {
  if (piece.core == Core.Triangle) return 0;
  if (!piece.face.equals(outward)) piece.facing = findFacing(piece, piece.face.copy(outward));
  return piece.facing;
}

/** The cosine between a direction and the face of either piece that is most square to it. */
export function facingAlong(a: Piece, b: Piece, direction: Vec3, enough: f64): f64 {
  const ofA = a.hasFace ? abs(a.face.dot(direction)) : 0;
  const ofTriangles = max(ofA, b.hasFace ? abs(b.face.dot(direction)) : 0);
  if (ofTriangles >= enough) return ofTriangles;
  return max(ofTriangles, max(facingOf(a, direction), facingOf(b, reversed.scale(direction, -1))));
}

export function isSteep(piece: Piece, normal: Vec3, cosine: f64): bool {
  return piece.core == Core.Triangle && !(piece.hasFace && abs(piece.face.dot(normal)) >= cosine);
}

/** The pair's depth along the normal of the region that `findBearing` chose. */
export let bearingDepth: f64 = 0;

/** Of the regions at least as deep as the pair, the one most square to a face of it; else -1. */
export function findBearing(a: Piece, b: Piece, cosine: f64): i32 {
  let best = -1;
  let bestFacing = cosine;
  for (let i = 0; i < regionCount; i++) {
    const deepest = regionAt(i).deepest;
    const facing = facingAlong(a, b, deepest.normal, cosine);
    if (facing < bestFacing) continue;
    const depth = depthAlong(a, b, deepest.normal);
    if (depth < scene.leastDepth(deepest.normal) || depth > deepest.depth + scene.tie) continue;
    best = i;
    bestFacing = facing;
    bearingDepth = depth;
  }
  return best;
}

/** False for two triangles that are square to no region, as most are. */
export function mayBear(a: Piece, b: Piece): bool {
  if (a.core != Core.Triangle || b.core != Core.Triangle) return true;
  for (let i = 0; i < regionCount; i++) {
    const direction = regionAt(i).deepest.normal;
    if (greater(abs(a.face.dot(direction)), abs(b.face.dot(direction))) >= BEARS) return true;
  }
  return false;
}
