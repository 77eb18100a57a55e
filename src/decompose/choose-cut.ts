// The best cut leaves the least volume in the two hulls. No single cut takes any from a ring or a
// hollow ball, so the finalists are also judged by the cuts that could follow (Wei et al., 2022).
import type { Hull } from '../geometry/hull.js';
import type { Work } from '../math/pacing.js';
import { addScaled, cross, dot, unit } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import {
  type Candidate,
  listFacePlanes,
  listSweepingPlanes,
  NEAR_GAPS,
  planeAcross,
} from './candidates.js';
import type { Concavity } from './concavity.js';
import { meanOf, verticesOf } from './convex.js';
import { cutPart, type Part, pointsOf } from './part.js';
import { heightOver, type Plane, planeThrough, rangeAlong } from './plane.js';
import { bulkOf, findAxes, sketchOf } from './sketch.js';
import type { Solid } from './solid.js';
import { LEAST_TOLERANCE } from './tolerances.js';

/** Of a part's length. Counting a thin coat on each hull favours short cuts, as across a neck. */
const COAT = 0.002;

/** Sweeping planes that go on to be judged by what follows, no two of them nearly parallel. */
const FINALISTS = 3;
const PARALLEL_COSINE = 0.95;

/** How much the volume after one cut counts, beside the volume after the next. */
const FIRST_CUT_SHARE = 1 / 3;

/** Polishing tilts a plane by these angles, and shifts it by a share of them times its width. */
const POLISH_ANGLES = [0.3, 0.15, 0.07, 0.03];
const SHIFT_PER_RADIAN = 0.25;

/**
 * A cut along a face settles that face for good, though the hollow before it may take more cuts to
 * empty. It is credited with this multiple of the face's area times the part's gap.
 */
const FACE_CREDIT = 1.5;

interface Trial extends Candidate {
  bulk: number;
}

const byBulk = (a: Trial, b: Trial): number => a.bulk - b.bulk;

export class CutSearch {
  private readonly axes: Vec3[];
  private readonly sketch: Part;
  private readonly coat: number;
  private readonly centre: Vec3;

  constructor(
    private readonly part: Part,
    private readonly hull: Hull,
    private readonly concavity: Concavity,
    private readonly solid: Solid,
  ) {
    this.axes = findAxes(hull.positions);
    this.sketch = sketchOf(part, this.axes);
    const [low, high] = rangeAlong(this.axes[0], hull.positions);
    this.coat = COAT * (high - low);
    this.centre = meanOf(verticesOf(hull));
  }

  *findBestAlongFace(): Work<Candidate | undefined> {
    return (yield* this.rank(listFacePlanes(this.part, this.hull, this.concavity, this.solid)))[0];
  }

  *findBest(alongFace: Candidate | undefined): Work<Plane | undefined> {
    const { axes, hull } = this;
    const leaders: Trial[] = [];
    const sweeping = listSweepingPlanes(hull, axes, this.concavity.point);
    const swept = yield* this.rank(sweeping.map((plane) => ({ plane })));
    for (const trial of swept) {
      const isNew = leaders.every(
        ({ plane }) => Math.abs(dot(plane.normal, trial.plane.normal)) < PARALLEL_COSINE,
      );
      if (isNew && leaders.length < FINALISTS) leaders.push(trial);
    }
    if (leaders.length === 0) return alongFace?.plane;

    const candidates: Candidate[] = alongFace ? [alongFace] : [];
    candidates.push(yield* this.polish(leaders[0]), ...leaders.slice(1));
    candidates.push(...axes.map((axis) => ({ plane: planeAcross(hull.positions, axis, 0.5) })));
    const [best] = yield* this.rank(candidates, (plane) => this.lookAhead(plane));
    if (best.bulk < bulkOf(pointsOf(this.sketch), this.coat)) return best.plane;

    // When no cut gains anything the shortest wins, and would only nibble. Go for the gap instead.
    const { gap, point } = this.concavity;
    const gapsTo = ({ plane }: Candidate): number => Math.abs(heightOver(plane, point)) / gap;
    if (alongFace && gapsTo(alongFace) < NEAR_GAPS) return alongFace.plane;
    return (swept.find((trial) => gapsTo(trial) < 1 / NEAR_GAPS) ?? best).plane;
  }

  private divides({ normal, offset }: Plane): boolean {
    const [low, high] = rangeAlong(normal, this.hull.positions);
    return Math.min(offset - low, high - offset) > LEAST_TOLERANCE;
  }

  private bulkAfter(part: Part, plane: Plane): number {
    const [back, front] = cutPart(part, plane, this.solid);
    return bulkOf(pointsOf(back), this.coat) + bulkOf(pointsOf(front), this.coat);
  }

  private *rank(
    candidates: Candidate[],
    judge = (plane: Plane): number => this.bulkAfter(this.sketch, plane),
  ): Work<Trial[]> {
    const trials = [];
    for (const { plane, faceArea = 0 } of candidates) {
      if (!this.divides(plane)) continue;
      const credit = FACE_CREDIT * faceArea * this.concavity.gap;
      trials.push({ plane, faceArea, bulk: judge(plane) - credit });
      yield;
    }
    return trials.sort(byBulk);
  }

  private *polish(start: Trial): Work<Trial> {
    let best = start;
    for (const angle of POLISH_ANGLES) {
      const { normal, offset } = best.plane;
      const pivot = addScaled(this.centre, normal, -heightOver(best.plane, this.centre));
      const [low, high] = rangeAlong(normal, this.hull.positions);
      const flattest = this.axes.reduce((a, b) =>
        Math.abs(dot(a, normal)) < Math.abs(dot(b, normal)) ? a : b,
      );
      const across = unit(cross(normal, flattest)) ?? flattest;
      const moves = [-angle, angle].flatMap((step) => [
        { normal, offset: offset + SHIFT_PER_RADIAN * step * (high - low) },
        ...[across, cross(normal, across)].map((tilt) =>
          planeThrough(pivot, unit(addScaled(normal, tilt, step)) ?? normal),
        ),
      ]);
      [best] = [best, ...(yield* this.rank(moves.map((plane) => ({ plane }))))].sort(byBulk);
    }
    return best;
  }

  /** Supposes that each side is then halved across whichever of its axes is best. */
  private lookAhead(plane: Plane): number {
    let total = 0;
    for (const side of cutPart(this.sketch, plane, this.solid)) {
      const points = pointsOf(side);
      if (points.length === 0) continue;
      const whole = bulkOf(points, this.coat);
      const halved = findAxes(points).map((axis) =>
        this.bulkAfter(side, planeAcross(points, axis, 0.5)),
      );
      total += FIRST_CUT_SHARE * whole + (1 - FIRST_CUT_SHARE) * Math.min(whole, ...halved);
    }
    return total;
  }
}
