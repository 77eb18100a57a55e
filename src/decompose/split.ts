import { buildHull, type Hull } from '../geometry/hull.js';
import type { Work } from '../math/pacing.js';
import { outerCell } from './cell.js';
import { CutSearch } from './choose-cut.js';
import type { Concavity, ConcavityGauge } from './concavity.js';
import { cutPart, type Part, pointsOf } from './part.js';
import type { Plane } from './plane.js';

export interface Fragment {
  part: Part;
  hull: Hull;
  concavity: Concavity;
}

function* wrap(parts: Part[], gauge: ConcavityGauge): Work<Fragment[]> {
  const fragments = [];
  for (const part of parts) {
    const points = pointsOf(part);
    if (points.length === 0) continue;
    const hull = buildHull(points);
    yield;
    fragments.push({ part, hull, concavity: yield* gauge.measure(hull) });
  }
  return fragments;
}

/** null when the fragment is too small to cut. */
function* divide(
  { part, hull, concavity }: Fragment,
  gauge: ConcavityGauge,
  tolerance: number,
): Work<Fragment[] | null> {
  const cutBy = (plane: Plane): Work<Fragment[]> => wrap(cutPart(part, plane, gauge.solid), gauge);
  const search = new CutSearch(part, hull, concavity, gauge.solid);
  const alongFace = yield* search.findBestAlongFace();
  // The search sees only a sketch, on which a cut that finishes the job might not be the best.
  const sides = alongFace ? yield* cutBy(alongFace.plane) : null;
  if (sides?.every((side) => side.concavity.gap <= tolerance)) return sides;
  const best = yield* search.findBest(alongFace);
  return best && best !== alongFace?.plane ? yield* cutBy(best) : sides;
}

/** Cuts the most concave fragment until all are within tolerance, or `mostCuts` have been made. */
export function* splitSolid(
  gauge: ConcavityGauge,
  tolerance: number,
  mostCuts: number,
): Work<Fragment[]> {
  const { positions, indices } = gauge.solid.surface;
  const open = yield* wrap([{ positions, indices, cell: outerCell() }], gauge);
  const uncuttable = [];
  const firstGap = open[0].concavity.gap;
  for (let cuts = 0; cuts < mostCuts && open.length > 0; cuts++) {
    open.sort((a, b) => b.concavity.gap - a.concavity.gap);
    const { gap } = open[0].concavity;
    if (gap <= tolerance) break;
    // Whichever limit is nearer. The number of pieces grows about as the gap shrinks.
    yield Math.max(cuts / mostCuts, tolerance / gap - tolerance / firstGap);
    const [worst] = open.splice(0, 1);
    const sides = yield* divide(worst, gauge, tolerance);
    if (sides) open.push(...sides);
    else uncuttable.push(worst);
  }
  return [...open, ...uncuttable];
}
