// What a mesh's coordinates show of how they were rounded. Numbers that a person chose, such as 0.92
// or 5000000.5, must not pass for rounded ones, so each test asks for digits that nobody would type.
import type { Triangles } from '../geometry/compact.js';
import { IDENTITY } from '../math/affine.js';
import { sizeOf } from './measure.js';

/** A float32 is off by at most this share of itself. */
const FLOAT32_ROUNDING = 2 ** -24;

/** A float32 with more significant digits than this was not typed. */
const TYPED_DIGITS = 13;

/** Past this many significant digits, a float64 no longer shows where its decimal ended. */
const FLOAT64_DIGITS = 15;

/** A decimal is this near a float32, as a share of itself, by chance about once in 50 times. */
const NEARLY_FLOAT32 = FLOAT32_ROUNDING / 64;

/** So many different numbers must use the last decimal place, and not by a 5, to show rounding. */
const DECIMAL_WITNESSES = 4;

/** A part that spans fewer steps of its last decimal place was drawn on that grid. */
const LEAST_STEPS = 50;

/** The greatest magnitude of each coordinate. */
function reachOf(points: Float64Array): number[] {
  const reach = [0, 0, 0];
  for (let i = 0; i < points.length; i += 3) {
    for (let axis = 0; axis < 3; axis++) {
      reach[axis] = Math.max(reach[axis], Math.abs(points[i + axis]));
    }
  }
  return reach;
}

/** The fewest decimal places that write every number of at least this size, or else Infinity. */
function decimalPlaces(values: Float64Array, least: number): number {
  let places = 0;
  let scale = 1;
  for (const value of values) {
    if (Math.abs(value) < least) continue;
    while (Math.round(value * scale) / scale !== value) {
      scale = 10 ** ++places;
      if (Math.abs(value) * scale > 10 ** FLOAT64_DIGITS) return Infinity;
    }
  }
  return places;
}

/** Whether the numbers were once float32, even if they have since been written as decimals. */
function showsFloat32(values: Float64Array): boolean {
  const halfStep = 10 ** -decimalPlaces(values, 0) / 2;
  let isShown = false;
  let witness = NaN;
  for (const value of values) {
    const error = Math.abs(value - Math.fround(value));
    // A tie may have gone either way, and its error is itself rounded.
    if (error > halfStep * 1.001) return false;
    if (isShown) continue;
    if (error === 0) isShown = Number(value.toPrecision(TYPED_DIGITS)) !== value;
    else if (halfStep <= NEARLY_FLOAT32 * Math.abs(value)) {
      isShown = !Number.isNaN(witness) && witness !== value;
      witness = value;
    }
  }
  return isShown;
}

/** How far rounding to float32 may have moved a point. 0 if there is no sign that it did. */
export function float32Rounding(points: Float64Array, isFloat32: boolean): number {
  return isFloat32 || showsFloat32(points) ? FLOAT32_ROUNDING * Math.hypot(...reachOf(points)) : 0;
}

/** Faces square to an axis round alike when they are flush, so only oblique ones bear witness. */
function usesLastPlace({ positions, indices }: Triangles, least: number, places: number): boolean {
  const witnesses = new Set<number>();
  const isLevel = (at: number, axis: number): boolean =>
    positions[3 * indices[at] + axis] === positions[3 * indices[at + 1] + axis] &&
    positions[3 * indices[at] + axis] === positions[3 * indices[at + 2] + axis];
  for (let at = 0; at < indices.length; at += 3) {
    if (isLevel(at, 0) || isLevel(at, 1) || isLevel(at, 2)) continue;
    for (const vertex of indices.subarray(at, at + 3)) {
      for (const value of positions.subarray(3 * vertex, 3 * vertex + 3)) {
        const isRound = Math.round(value * 10 ** places) % 5 === 0;
        if (Math.abs(value) >= least && !isRound) witnesses.add(value);
      }
    }
    if (witnesses.size >= DECIMAL_WITNESSES) return true;
  }
  return false;
}

/** How far writing the mesh as decimals seems to have moved a vertex. */
export function decimalRounding(mesh: Triangles): number {
  // With a fixed number of significant digits, the largest numbers have the fewest places.
  const topDecade = 10 ** Math.floor(Math.log10(Math.max(...reachOf(mesh.positions))));
  for (const least of [topDecade, 0]) {
    const places = decimalPlaces(mesh.positions, least);
    const step = 10 ** -places;
    if (places === 0 || step === 0 || sizeOf(mesh.positions, IDENTITY) < LEAST_STEPS * step)
      continue;
    if (usesLastPlace(mesh, least, places)) return (Math.sqrt(3) * step) / 2;
  }
  return 0;
}
