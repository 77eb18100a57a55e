// The outline of the face that a convex piece turns to a flat part of a mesh. Of the many triangles
// under that face, only a few can add to its contacts, and these are found without clipping.
import { ONE_FACE_ANGLE } from '../../math/tolerances';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static, Structs } from '../../memory/pointers';
import { Corner, Feature, MOST_CORNERS, outlineFeature } from '../../narrowphase/feature';
import { Convex } from '../../shapes/convex';

const face = changetype<Feature>(
  memory.data(<i32>(offsetof<Feature>() + MOST_CORNERS * offsetof<Corner>()), 16),
);
/** For each side, a vector across it that points into the face. */
const inwards = changetype<Structs<Vec3>>(memory.data(MOST_CORNERS * <i32>offsetof<Vec3>(), 16));
const facing = Static.of<Vec3>();
const offset = Static.of<Vec3>();
const side = Static.of<Vec3>();

/** A bit for each. */
let levelSides = 0;

/** Call it before asking about another piece. */
export function forgetFootprint(): void {
  facing.set(0, 0, 0);
}

function findFootprint(piece: Convex, outward: Vec3): void {
  outlineFeature(face, piece, facing.copy(outward));
  levelSides = 0;
  for (let i = 0; i < face.count; i++) {
    const corner = face.corners.at(i);
    side.subtract(face.corners.at((i + 1) % face.count), corner);
    offset.subtract(face.corners.at((i + 2) % face.count), corner);
    const inward = inwards.at(i).cross(outward, side);
    inward.scale(inward, copysign(1.0, inward.dot(offset)));
    if (abs(side.dot(outward)) <= 2 * ONE_FACE_ANGLE * side.length()) levelSides |= 1 << i;
  }
}

/**
 * Whether a triangle may lie under a corner of the face that a piece turns to a unit direction, or
 * under a level side, which links two corners. True without a face.
 */
export function isUnderFootprint(triangle: Convex, piece: Convex, outward: Vec3): bool {
  if (facing.distanceTo(outward) > ONE_FACE_ANGLE) findFootprint(piece, outward);
  if (face.count < 3) return true;
  offset.subtract(triangle.anchor, piece.anchor);
  let crossed = 0;
  for (let i = 0; i < face.count; i++) {
    const inward = inwards.at(i);
    const first = side.subtract(offset, face.corners.at(i)).dot(inward);
    const second = triangle.column(0).dot(inward);
    const third = triangle.column(1).dot(inward);
    const doubt = ONE_FACE_ANGLE * (abs(second) + abs(third));
    if (first + greater(greater(second, third), 0) < -doubt) return false;
    if (first + lesser(lesser(second, third), 0) < doubt) crossed |= 1 << i;
  }
  return popcnt(crossed) > 1 || (crossed & levelSides) != 0;
}
