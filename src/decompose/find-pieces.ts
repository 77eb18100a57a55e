import { inOrderOfUse } from '../geometry/compact.js';
import { buildHull, type Hull } from '../geometry/hull.js';
import type { Work } from '../math/pacing.js';
import { addScaled, subtract, vec3 } from '../math/vec3.js';
import type { MeshData } from '../runtime/kernel-mesh.js';
import type { Shape } from '../shapes/shape.js';
import { ConcavityGauge } from './concavity.js';
import { depthBehind, hullOf, meanOf, verticesOf, wallsOf } from './convex.js';
import { coverBulges } from './bulges.js';
import { mergePieces, type Piece } from './merge.js';
import { Solid } from './solid.js';
import { splitSolid } from './split.js';
import { CUT_ROUNDING, HOLE_ACCURACY, LEAST_TOLERANCE, MEMBRANE_SPACING } from './tolerances.js';
import { WorkingFrame } from './working-frame.js';

/** Of the diagonal. */
const DEFAULT_TOLERANCE = 0.02;

/** Cutting past the cap and merging back finds better pieces than stopping at it. */
const CUTS_PER_PIECE = 2;

/** Roughly the share of the time that goes on cutting. */
const SPLIT_SHARE = 0.85;

/** A hull is padded by scaling it, which adds no vertices, if it need grow by no more than this. */
const MOST_SWELLING = 1e-4;

type GivenMesh = Pick<MeshData, 'positions' | 'indices' | 'fillsInverted'>;

export interface Goal {
  /** In the caller's units, or null for the default. */
  tolerance: number | null;
  maxPieces: number;
}

export interface Cover {
  /** In the caller's frame and units. */
  hulls: Hull[];
  concavity: number;
}

/** Reports the progress of one stage as a share of the whole. */
function* stage<Result>(work: Work<Result>, from: number, to: number): Work<Result> {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    yield step.value === undefined ? undefined : from + (to - from) * step.value;
  }
}

/** A hull that holds every point within `margin` of this one. */
function pad(hull: Hull, margin: number): Hull {
  const vertices = verticesOf(hull);
  const centre = meanOf(vertices);
  const swelling = margin / depthBehind(wallsOf(hull), centre);
  if (hull.dimension === 3 && swelling > 0 && swelling < MOST_SWELLING) {
    return hullOf(vertices.map((vertex) => addScaled(vertex, subtract(vertex, centre), swelling)));
  }
  const signs = [-1, 1];
  const cube = signs.flatMap((x) => signs.flatMap((y) => signs.map((z) => vec3(x, y, z))));
  return hullOf(
    vertices.flatMap((vertex) => cube.map((corner) => addScaled(vertex, corner, margin))),
  );
}

function* splitAndMerge(solid: Solid, tolerance: number, maxPieces: number): Work<Piece[]> {
  const gauge = new ConcavityGauge(solid);
  const mostCuts = CUTS_PER_PIECE * (maxPieces - 1);
  const fragments = yield* stage(splitSolid(gauge, tolerance, mostCuts), 0, SPLIT_SHARE);
  const pieces: Piece[] = [];
  for (const { part, hull, concavity } of fragments) {
    const whole = solid.isLeaky ? yield* coverBulges(hull, part.cell, solid) : hull;
    pieces.push({ hull: whole, gap: concavity.gap });
  }
  return yield* stage(mergePieces(pieces, gauge, tolerance, maxPieces), SPLIT_SHARE, 1);
}

export function* findPieces(mesh: GivenMesh, goal: Goal): Work<Cover> {
  const owned: Shape[] = [];
  try {
    yield 0;
    // Unused vertices would widen the hulls, and could be too far off for the working frame.
    const { positions, indices } = inOrderOfUse(mesh);
    const frame = new WorkingFrame(positions, indices);
    const solid = yield* Solid.of(frame, indices, mesh.fillsInverted, owned);
    const tolerance = Math.max(
      (goal.tolerance ?? DEFAULT_TOLERANCE * frame.diagonal) / frame.unit,
      solid.isLeaky ? (MEMBRANE_SPACING * frame.diagonal) / frame.unit : LEAST_TOLERANCE,
      frame.grain,
    );
    const pieces = yield* splitAndMerge(solid, tolerance, goal.maxPieces);

    // Rounding must open no crack between pieces, and leave none of the surface outside them.
    const margin = CUT_ROUNDING + frame.grain + (solid.isLeaky ? 4 * HOLE_ACCURACY : 0);
    const isExact = pieces.length === 1 && !solid.isLeaky;
    const hulls = [];
    for (const { hull } of pieces) {
      hulls.push(buildHull(isExact ? positions : frame.restore(pad(hull, margin).positions)));
      yield;
    }
    yield 1;
    const gap = Math.max(...pieces.map((piece) => piece.gap));
    return { hulls, concavity: gap > LEAST_TOLERANCE ? gap * frame.unit : 0 };
  } finally {
    for (const shape of owned) shape.dispose();
  }
}
