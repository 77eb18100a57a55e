// Tells a shape's true normals from the ghosts of its pieces. A normal is true at a point if a small
// ball resting there, along that normal, touches nothing else. At an inner edge or vertex the ball
// cuts the neighbour, and behind the face of a solid it is buried.
import { Convex, Core } from '../../shapes/convex';
import { Vec3 } from '../../math/vec3';
import { Static, structAt, Structs } from '../../memory/pointers';
import { PosedShape } from '../../shapes/posed-shape';
import { comesWithin } from './crowding';
import { findFaceNormal } from '../../narrowphase/feature';
import { scene } from './scene';
import { SAME_DEPTH, SAME_NORMAL } from './tolerances';

/** The ball's radius, as a share of the smaller piece: far wider than a seam, yet local. */
const BALL: f64 = 0.02;

/** The same against the piece itself, for when the other is a speck. */
const LEAST_BALL: f64 = 1e-5;

/** The share of its radius that the ball may cut: less than any ghost that is not snapped away does. */
const GRAZE: f64 = (1 - SAME_NORMAL) / 4;

/** The same for a normal that was snapped to the other piece's face, and so is a little off. */
const SNAPPED_GRAZE: f64 = 2 * (1 - SAME_NORMAL);

/** A face's side is tested this share of its size away, which is less than any real thickness. */
const FACE_STEP: f64 = 1e-6;

/** And this share of the way to its middle, to be clear of a wall that stands on its edge. */
const FACE_INSET: f64 = 0.01;

const face = Static.of<Vec3>();
const probe = Static.of<Vec3>();
const offset = Static.of<Vec3>();

/** Every triangle at an edge or vertex asks the same question, so the latest answers are kept. */
const MOST_ANSWERS = 8;

/** It extends its point. */
@unmanaged
class Answer extends Vec3 {
  private outwardX: f64;
  private outwardY: f64;
  private outwardZ: f64;
  shape: PosedShape;
  isSnapped: bool;
  isKnown: bool;
  isExposed: bool;
  private padding: u8;

  get outward(): Vec3 {
    return structAt<Vec3, Answer>(this, offsetof<Answer>('outwardX'));
  }
}

const answers = changetype<Structs<Answer>>(memory.data(MOST_ANSWERS * offsetof<Answer>(), 16));
let answerCount = 0;

/** Call it whenever the shapes have moved. */
export function forgetExposures(): void {
  answerCount = 0;
}

function slotFor(shape: PosedShape, point: Vec3, outward: Vec3, isSnapped: bool): Answer {
  for (let i = 0; i < min(answerCount, MOST_ANSWERS); i++) {
    const answer = answers.at(i);
    if (answer.shape != shape || answer.isSnapped != isSnapped) continue;
    if (answer.squaredDistanceTo(point) > scene.slack * scene.slack) continue;
    if (answer.outward.squaredDistanceTo(outward) <= SAME_DEPTH * SAME_DEPTH) return answer;
  }
  const slot = answers.at(answerCount++ % MOST_ANSWERS);
  slot.copy(point);
  slot.outward.copy(outward);
  slot.shape = shape;
  slot.isSnapped = isSnapped;
  slot.isKnown = false;
  return slot;
}

function faceIsOpen(shape: PosedShape, triangle: Convex, point: Vec3): bool {
  probe.subtract(point, triangle.anchor);
  probe.addScaled(probe, face, -probe.dot(face));
  offset.scale(offset.add(triangle.column(0), triangle.column(1)), 1.0 / 3);
  probe
    .lerp(probe, offset, FACE_INSET)
    .addScaled(probe, face, FACE_STEP * triangle.reach + scene.noise);
  return !comesWithin(shape, probe.add(probe, triangle.anchor), 0, face);
}

/** False for a triangle whose side towards `outward` is inside a solid. */
export function facesOut(shape: PosedShape, piece: Convex, point: Vec3, outward: Vec3): bool {
  if (!findFaceNormal(face, piece)) return true;
  face.scale(face, copysign(1.0, face.dot(outward)));
  return faceIsOpen(shape, piece, point);
}

/** Whether `outward` is a normal of the whole shape at a point of one of its pieces. */
export function isExposed(
  shape: PosedShape,
  piece: Convex,
  point: Vec3,
  outward: Vec3,
  other: Convex,
): bool {
  if (shape.isConvex) return true;
  if (findFaceNormal(face, piece) && abs(face.dot(outward)) >= SAME_NORMAL) {
    return facesOut(shape, piece, point, outward);
  }
  const radius =
    max(BALL * min(piece.reach, other.reach), LEAST_BALL * piece.reach) + 4 * scene.noise;
  let rise = radius;
  // A point in the middle of a child's face may be a little under its highest corner.
  if (piece.core != Core.Triangle) {
    rise += piece.extentAlong(outward) - offset.subtract(point, piece.anchor).dot(outward);
  }
  const isSnapped = findFaceNormal(face, other) && abs(face.dot(outward)) >= SAME_NORMAL;
  const clearance = radius * (1 - (isSnapped ? SNAPPED_GRAZE : GRAZE)) - scene.noise;
  const slot = slotFor(shape, point, outward, isSnapped);
  if (!slot.isKnown) {
    slot.isExposed = !comesWithin(shape, probe.addScaled(point, outward, rise), clearance, outward);
    slot.isKnown = piece.core == Core.Triangle;
  }
  return slot.isExposed;
}
