import { cross, distance, dot, length, subtract } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { Unreadable } from './instance.js';
import type { Region } from './profiles.js';
import { outwards, type Solid, solidOfCorners } from './solid.js';
import { fractions, lengthOf, mix, SAME_POINT } from './spans.js';
import type { Tessellation } from './tessellation.js';
import { areaVector, triangulateLoops } from './triangulation.js';

/** The loops of a region as points, somewhere along a sweep. */
export type Section = Vec3[][];

/**
 * The sections of regions that are to be joined, so their corners correspond. Voids run against
 * the outer loop.
 */
export function sectionsOf(regions: Region[], tessellation: Tessellation): Section[] {
  const [{ loops, kind }] = regions;
  const layout = (region: Region): string => region.loops.map((loop) => loop.length).join();
  if (regions.some((region) => layout(region) !== layout(regions[0]))) {
    throw new Unreadable('the two profiles of a tapered solid do not correspond');
  }
  const rings = loops.map((loop, l) => {
    const same = SAME_POINT * lengthOf(loop);
    const isSame = (a: Vec3[], b: Vec3[]): boolean => a.every((p, r) => distance(p, b[r]) <= same);
    const ring: Vec3[][] = [];
    loop.forEach((_, s) => {
      const spans = regions.map((region) => region.loops[l][s]);
      const steps = Math.max(...spans.map(({ bend, turn }) => tessellation.steps(bend, turn)));
      for (const t of fractions(steps)) {
        const points = spans.map(({ at }) => at(t));
        if (ring.length === 0 || !isSame(points, ring[ring.length - 1])) ring.push(points);
      }
    });
    if (kind === 'area' && isSame(ring[0], ring[ring.length - 1])) ring.pop();
    if (ring.length < (kind === 'area' ? 3 : 2)) throw new Unreadable('a profile has no area');
    return areaVector(ring.map(([point]) => point)).z > 0 === (l === 0) ? ring : ring.reverse();
  });
  return regions.map((_, r) => rings.map((ring) => ring.map((points) => points[r])));
}

export const mapSection = (section: Section, move: (point: Vec3) => Vec3): Section =>
  section.map((loop) => loop.map((point) => move(point)));

/** With each side cut into so many equal pieces. */
export const divided = (section: Section, pieces: number, kind: Region['kind']): Section =>
  section.map((loop) =>
    loop.flatMap((point, i) => {
      if (kind === 'curve' && i === loop.length - 1) return point;
      const next = loop[(i + 1) % loop.length];
      return fractions(pieces)
        .slice(0, -1)
        .map((t) => mix(point, next, t));
    }),
  );

/** Visits the quadrilaterals between two sections. */
function eachQuad(
  [from, to]: Section[],
  kind: Region['kind'],
  visit: (a: Vec3, b: Vec3, c: Vec3, d: Vec3) => void,
): void {
  from.forEach((loop, l) => {
    for (let i = kind === 'area' ? 0 : 1; i < loop.length; i++) {
      const before = (i || loop.length) - 1;
      visit(loop[before], loop[i], to[l][i], to[l][before]);
    }
  });
}

/** How far two triangles lie from the ruled face between sections, where that is twisted. */
export function warpOf(sections: Section[], kind: Region['kind']): number {
  let warp = 0;
  for (let s = 1; s < sections.length; s++) {
    eachQuad([sections[s - 1], sections[s]], kind, (a, b, c, d) => {
      const normal = cross(subtract(c, a), subtract(d, b));
      const gap = Math.abs(dot(subtract(b, a), normal)) / length(normal);
      if (gap > SAME_POINT * distance(a, c)) warp = Math.max(warp, gap / 2);
    });
  }
  return warp;
}

/** Joins sections, and caps an area's ends unless the last section is the first one again. */
export function loft(sections: Section[], kind: Region['kind']): Solid {
  const corners: Vec3[] = [];
  const emit = (a: Vec3, b: Vec3, c: Vec3): void => {
    if (a !== b && b !== c && c !== a) corners.push(a, b, c);
  };
  for (let s = 1; s < sections.length; s++) {
    eachQuad([sections[s - 1], sections[s]], kind, (a, b, c, d) => {
      emit(a, b, c);
      emit(a, c, d);
    });
  }
  const [first, last] = [sections[0], sections[sections.length - 1]];
  if (kind === 'area' && first !== last) {
    for (const section of [first, last]) {
      const [points, cap] = [section.flat(), triangulateLoops(section)];
      if (section === first) cap.reverse();
      for (let i = 0; i < cap.length; i += 3) {
        emit(points[cap[i]], points[cap[i + 1]], points[cap[i + 2]]);
      }
    }
  }
  return outwards(solidOfCorners(corners));
}
