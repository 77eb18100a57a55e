// A hull's concavity is how far from the solid any point in it is. Points inside count as well as
// those on its faces, or a cavity would go unseen.
import type { Hull } from '../geometry/hull.js';
import type { Work } from '../math/pacing.js';
import { addScaled, distance, greatest, isAtMost, least, subtract, times } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { depthBehind, meanOf, planeOf, roomAlong, verticesOf, wallsOf } from './convex.js';
import type { Plane } from './plane.js';
import { pointInSquare, type Sample, sampleSurface, thinOut } from './sampling.js';
import type { Solid } from './solid.js';
import { LEAST_TOLERANCE } from './tolerances.js';

const FACE_SAMPLES = 400;
const VOLUME_SAMPLES = 100;

/** In a cube, a cavity that the default tolerance must keep gets about ten of these. */
const SOLID_SAMPLES = 4000;

/** Of those that are in a hull, this many are probed from, and as many again of the deep ones. */
const PROBES = 60;

/** A sample with this share of the widest gap may be on the slope of a wider one. */
const PROMISING_SHARE = 0.3;
const CLIMBS = 4;

/** A climb tries this many directions with each of these steps, which are shares of its gap. */
const CLIMB_DIRECTIONS = 10;
const CLIMB_STEPS = [1, 0.5, 0.25, 0.1];

/** Enough for a gap to grow all the way from the least tolerance, and then be refined. */
const MOST_MOVES = 300;

export interface Concavity {
  gap: number;
  /** Where the gap is that wide. */
  point: Vec3;
}

function sampleHull(hull: Hull, centre: Vec3): Vec3[] {
  const onFaces = sampleSurface(hull, FACE_SAMPLES).map(({ point }) => point);
  const within = thinOut(onFaces, VOLUME_SAMPLES).map((point, i) =>
    addScaled(centre, subtract(point, centre), Math.sqrt(pointInSquare(i)[0])),
  );
  return [...onFaces, ...within];
}

/** Points behind the walls that are up to `reach` from samples of the solid's surface. */
function listProbes(samples: Sample[], walls: Plane[], reach: number): Vec3[] {
  const depths = samples.map(({ point }) => depthBehind(walls, point));
  const probes = [0, PROMISING_SHARE * reach].flatMap((depth) =>
    thinOut(
      samples.filter((_, i) => depths[i] >= depth),
      PROBES,
    ),
  );
  return probes.flatMap(({ point, triangle }) => {
    const normal = planeOf(triangle)?.normal;
    if (!normal) return [];
    // Either side may be the empty one, since a solid can be inside out.
    return [normal, times(normal, -1)].map((direction) =>
      addScaled(point, direction, Math.min(reach, roomAlong(walls, point, direction))),
    );
  });
}

export class ConcavityGauge {
  private readonly samples: Sample[];
  /** The wide gaps found so far. A cavity seen in one hull is then never missed in another. */
  private readonly witnesses: Vec3[] = [];

  constructor(readonly solid: Solid) {
    this.samples = sampleSurface(solid.surface, SOLID_SAMPLES);
  }

  /** A gap under `known` is reported as that. */
  *measure(hull: Hull, known = LEAST_TOLERANCE): Work<Concavity> {
    const { solid } = this;
    const vertices = verticesOf(hull);
    let widest = { gap: known, point: vertices[0] };
    let promising: Concavity[] = [];
    function* tryAll(points: Vec3[]): Work<void> {
      for (const point of points) {
        const floor = PROMISING_SHARE * widest.gap;
        const found = { gap: solid.gapAt(point, floor), point };
        if (found.gap > floor) promising.push(found);
        if (found.gap > widest.gap) widest = found;
        yield;
      }
    }

    yield* tryAll(sampleHull(hull, meanOf(vertices)));
    const walls = hull.dimension === 3 ? wallsOf(hull) : [];
    if (walls.length > 0) {
      const [low, high] = [vertices.reduce(least), vertices.reduce(greatest)];
      const isInBox = (point: Vec3): boolean => isAtMost(low, point) && isAtMost(point, high);
      yield* tryAll(
        this.witnesses.filter((point) => isInBox(point) && depthBehind(walls, point) >= 0),
      );
      yield* tryAll(
        listProbes(
          this.samples.filter(({ point }) => isInBox(point)),
          walls,
          widest.gap,
        ),
      );
    }

    promising.sort((a, b) => b.gap - a.gap);
    for (let i = 0; i < CLIMBS && promising.length > 0; i++) {
      const [start] = promising;
      const top = yield* this.climb(start, vertices);
      if (top !== start && top.gap > known) this.witnesses.push(top.point);
      if (top.gap > widest.gap) widest = top;
      promising = promising.filter(({ point }) => distance(point, start.point) > 2 * top.gap);
    }
    return widest;
  }

  /** Moves towards vertices, which never leaves the hull, whenever that widens the gap. */
  private *climb(start: Concavity, vertices: Vec3[]): Work<Concavity> {
    let best = start;
    let serial = 0;
    for (const step of CLIMB_STEPS) {
      for (let misses = 0; misses < CLIMB_DIRECTIONS && serial < MOST_MOVES; misses++) {
        const target = vertices[Math.floor(pointInSquare(++serial)[0] * vertices.length)];
        const share = Math.min((step * best.gap) / distance(target, best.point), 1);
        const point = addScaled(best.point, subtract(target, best.point), share);
        const gap = this.solid.gapAt(point, best.gap);
        if (gap <= best.gap) continue;
        best = { gap, point };
        misses = 0;
      }
      yield;
    }
    return best;
  }
}
