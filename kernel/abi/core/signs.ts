// The exact signs, for points that the runtime has laid out as float64 triples.
import { side, turn } from '../../predicates/orientation';
import { Vec3 } from '../../math/vec3';
import { Structs } from '../../memory/pointers';

export function sideOfPoints(points: Structs<Vec3>, a: i32, b: i32, c: i32, d: i32): i32 {
  return side(points.at(a), points.at(b), points.at(c), points.at(d));
}

export function turnOfPoints(points: Structs<Vec3>, a: i32, b: i32, c: i32, axis: i32): i32 {
  return turn(points.at(a), points.at(b), points.at(c), axis);
}
