// What "nearly closed" means. Every measure is a ratio, so neither units nor poses matter.
import type { Outlines } from './outlines.js';
import { findCorners, meanCosine, type Rim } from './rims.js';

/** The share of the closed surface that holes may take. A ball cut at 45° lacks more. */
const MOST_HOLES = 1 / 8;

/** The share for lost triangles and quads, since one triangle is a quarter of a thin plate. */
const MOST_LOST_FACES = 1 / 3;
export const LOST_FACE_CORNERS = 4;

/** A mouth is wider than this share of the body's mean chord. A tube's is as wide as the chord. */
const MOUTH_WIDTH = 1 / 2;

/** Below this `meanCosine`, the surface runs into an opening instead of lying round it. */
export const MOUTH_COSINE = 1 / 4;

export function isNearlyClosed(
  outlines: Outlines,
  rims: Rim[],
  { area, volume }: { area: number; volume: number },
): boolean {
  let holes = 0;
  let lostFaces = 0;
  for (const rim of rims) {
    if (findCorners(outlines.points, rim).length <= LOST_FACE_CORNERS) lostFaces += rim.area;
    else holes += rim.area;
  }
  const whole = area + holes + lostFaces;
  if (holes / MOST_HOLES + lostFaces / MOST_LOST_FACES > whole) return false;

  // A rim's width is 4 area / perimeter, and a body's mean chord 4 volume / area.
  const leastWidth = (MOUTH_WIDTH * Math.abs(volume)) / whole;
  return rims.every(
    (rim) => rim.area <= leastWidth * rim.perimeter || meanCosine(outlines, rim) >= MOUTH_COSINE,
  );
}
