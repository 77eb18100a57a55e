// Reads the 4 by 4 matrices of a batch, which is several times quicker here than in JavaScript.
import { Structs, Values } from '../memory/pointers';
import { Affine } from './affine';
import { lesser } from './vec3';

/** Each column, and the translation, is followed by its entry of the last row. */
const MATRIX_LENGTH = 16;

// A plain pose is far inside the limits of src/math/pose.ts, which judges every other.
const PLAIN_SQUARED_LENGTH: f64 = 1e60;
const PLAIN_SQUARED_VOLUME: f64 = 1e-12;
const PLAIN_LAST_ROW: f64 = 1e-6;

function isPlain(pose: Affine): bool {
  const x = pose.column(0).dot(pose.column(0));
  const y = pose.column(1).dot(pose.column(1));
  const z = pose.column(2).dot(pose.column(2));
  const volume = pose.determinant();
  return (
    x + y + z + pose.translation.dot(pose.translation) < PLAIN_SQUARED_LENGTH &&
    lesser(lesser(x, y), z) > 1 / PLAIN_SQUARED_LENGTH &&
    volume * volume > PLAIN_SQUARED_VOLUME * x * y * z
  );
}

/** Turns 4 by 4 matrices into poses, in place. False, part of the way, at one that is not plain. */
export function unpackMatrices(poses: Structs<Affine>, count: i32): bool {
  for (let i = 0; i < count; i++) {
    const m = changetype<Values<f64>>(poses).from(MATRIX_LENGTH * i);
    const lastRow = abs(m.get(3)) + abs(m.get(7)) + abs(m.get(11)) + abs(m.get(15) - 1);
    const pose = poses.at(i);
    pose.column(0).set(m.get(0), m.get(1), m.get(2));
    pose.column(1).set(m.get(4), m.get(5), m.get(6));
    pose.column(2).set(m.get(8), m.get(9), m.get(10));
    pose.translation.set(m.get(12), m.get(13), m.get(14));
    if (!(lastRow < PLAIN_LAST_ROW && isPlain(pose))) return false;
  }
  return true;
}
