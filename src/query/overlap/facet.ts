// What is left of a mesh's triangles within a cell.
import type { Plane } from './plane.js';

/** A convex polygon, with the plane of the triangle that it was cut from. */
export interface Facet {
  readonly points: readonly number[];
  readonly plane: Plane;
}

export const BEHIND = 1;
export const IN_FRONT = 2;
const ACROSS = BEHIND | IN_FRONT;

/** A polygon is built here and then copied. */
const corners = [0.5];

/** 0 if it lies in the plane. */
export function sidesOf(facet: Facet, plane: Plane, slack: number): number {
  if (facet.plane === plane) return 0;
  const { points } = facet;
  let sides = 0;
  for (let at = 0; at < points.length; at += 3) {
    const height = plane.height(points[at], points[at + 1], points[at + 2]);
    if (height > slack) sides |= IN_FRONT;
    else if (height < -slack) sides |= BEHIND;
  }
  return sides;
}

function cut(facet: Facet, plane: Plane, side: number, slack: number): Facet {
  const { points: p } = facet;
  let length = 0;
  let from = p.length - 3;
  let before = side * plane.height(p[from], p[from + 1], p[from + 2]);
  for (let to = 0; to < p.length; from = to, to += 3) {
    const height = side * plane.height(p[to], p[to + 1], p[to + 2]);
    if ((before > slack && height < -slack) || (before < -slack && height > slack)) {
      const share = before / (before - height);
      for (let i = 0; i < 3; i++)
        corners[length++] = p[from + i] + share * (p[to + i] - p[from + i]);
    }
    if (height >= -slack) for (let i = 0; i < 3; i++) corners[length++] = p[to + i];
    before = height;
  }
  return { points: corners.slice(0, length), plane: facet.plane };
}

/** Those behind a plane, and those in front. One that lies in it is in the inside of neither part. */
export function splitFacets(
  facets: readonly Facet[],
  plane: Plane,
  slack: number,
): [behind: Facet[], inFront: Facet[]] {
  const behind: Facet[] = [];
  const inFront: Facet[] = [];
  for (const facet of facets) {
    const sides = sidesOf(facet, plane, slack);
    if (sides & BEHIND) behind.push(sides === ACROSS ? cut(facet, plane, -1, slack) : facet);
    if (sides & IN_FRONT) inFront.push(sides === ACROSS ? cut(facet, plane, 1, slack) : facet);
  }
  return [behind, inFront];
}

/** What is behind all the planes, if anything. */
export function clipFacet(whole: Facet, planes: readonly Plane[], slack: number): Facet | null {
  let facet = whole;
  for (const plane of planes) {
    const sides = sidesOf(facet, plane, slack);
    if (!(sides & BEHIND)) return null;
    if (sides === ACROSS) facet = cut(facet, plane, -1, slack);
  }
  return facet;
}
