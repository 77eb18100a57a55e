// Directions, sorted into cells. The upper and lower halves of the octahedron |x| + |y| + |z| = 1
// each project to a square, with sides along x + y and x - y, which is cut into a grid.
import { Vec3 } from '../../math/vec3';

/** Adding 2^52 leaves the nearest integer in the low bits, without the branches of a conversion. */
const ROUNDER: f64 = 4503599627370496;

export function cellCount(cellsAcross: i32): i32 {
  return 2 * cellsAcross * cellsAcross;
}

/** The nearest of the grid's lines from -1 to 1. Even NaN gives one. */
function lineOf(value: f64, cellsAcross: i32): i32 {
  const last = cellsAcross - 1;
  const nearestLine = <u32>reinterpret<u64>((value + 1) * (0.5 * <f64>last) + ROUNDER);
  return <i32>min(nearestLine, <u32>last);
}

/** For a point of the octahedron. */
export function cellOf(x: f64, y: f64, z: f64, cellsAcross: i32): i32 {
  const row = i32(z < 0) * cellsAcross + lineOf(x + y, cellsAcross);
  return row * cellsAcross + lineOf(x - y, cellsAcross);
}

/** Writes the direction through a cell's middle. */
export function directionOf(out: Vec3, cell: i32, cellsAcross: i32): Vec3 {
  const row = cell / cellsAcross;
  const u = <f64>(row % cellsAcross) / <f64>(cellsAcross - 1);
  const v = <f64>(cell % cellsAcross) / <f64>(cellsAcross - 1);
  const height = 1 - abs(u + v - 1) - abs(u - v);
  return out.set(u + v - 1, u - v, row >= cellsAcross ? -height : height);
}
