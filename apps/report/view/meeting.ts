import { distance, SolidhitError, type TriangleMesh, triangleMesh, trianglePairs } from 'solidhit';
import { Box3, type Matrix4, Sphere, Vector3 } from 'three';
import { GRID_STEPS } from '../../../src/cli/html-format.js';
import type { Pair } from '../findings.js';
import type { PlacedPart } from './model.js';

/** More cuts than this could not be told apart, and would keep the page busy. */
const CUT_OPTIONS = { segments: true, maxPairs: 100_000, timeoutMs: 1000 };

/** More than storing moves the vertices of both parts, as a share of the larger one's radius. */
const ROUNDING = 4 / GRID_STEPS;

/** A thin part grows by no more than this share, so that its cuts stay where they are seen. */
const MOST_SWELLING = 0.02;

interface Trace {
  /** Both ends of each line, in the world. */
  ends: number[];
  complete: boolean;
}

/** Where the two parts of a pair meet. */
export interface Meeting {
  /** The place to label, in the world. */
  anchor: Vector3;
  /** Both ends of each line, relative to the anchor: the cuts, or the one that spans a gap. */
  lines: Float32Array;
  /** Whether `lines` has all of them. */
  complete: boolean;
}

export const radiusOf = (bounds: Box3): number => bounds.getSize(new Vector3()).length() / 2;

/** The pose that moves each side of a part's own box outward by `slack`, or inward. */
function swollen({ mesh, pose }: PlacedPart, slack: number): Matrix4 {
  const size = mesh.bounds.getSize(new Vector3()).multiply(new Vector3().setFromMatrixScale(pose));
  const factors = size
    .toArray()
    .map((side) => 1 + Math.sign(slack) * Math.min((2 * Math.abs(slack)) / side, MOST_SWELLING));
  return pose.clone().scale(new Vector3(...factors));
}

/**
 * Rounding decides whether flush faces cut, which would draw scraps of lines across them. The
 * smaller part is therefore cut twice, a hair larger and a hair smaller, which outlines such faces.
 */
function traceCuts(pair: Pair, [smaller, larger]: PlacedPart[], shapes: TriangleMesh[]): Trace {
  const slack = pair.distance + ROUNDING * radiusOf(larger.bounds);
  const cuts = [slack, -slack].map((by) =>
    trianglePairs(shapes[0], swollen(smaller, by), shapes[1], larger.pose, CUT_OPTIONS),
  );
  return {
    ends: cuts.flatMap(({ segments }) => Array.from(segments ?? [])),
    complete: cuts.every(({ complete }) => complete),
  };
}

function traceGap([smaller, larger]: PlacedPart[], shapes: TriangleMesh[]): Trace {
  const { pointA, pointB } = distance(shapes[0], smaller.pose, shapes[1], larger.pose);
  return { ends: [pointA, pointB].flatMap(({ x, y, z }) => [x, y, z]), complete: true };
}

function trace(pair: Pair, parts: PlacedPart[]): Trace {
  if (pair.kind === 'duplicate') return { ends: [], complete: true };
  const shapes: TriangleMesh[] = [];
  try {
    for (const { mesh } of parts) {
      shapes.push(triangleMesh({ positions: mesh.positions, indices: mesh.indices, solid: false }));
    }
    return pair.kind === 'close' ? traceGap(parts, shapes) : traceCuts(pair, parts, shapes);
  } catch (error) {
    if (!(error instanceof SolidhitError)) throw error;
    return { ends: [], complete: false };
  } finally {
    for (const shape of shapes) shape.dispose();
  }
}

/**
 * Found here, on demand, because a report may have many more pairs than anyone will look at.
 * `parts` are those of the pair, the smaller first.
 */
export function findMeeting(pair: Pair, parts: PlacedPart[]): Meeting {
  const { ends, complete } = trace(pair, parts);
  const anchor = new Vector3(...pair.point);
  if (pair.kind === 'close' && complete)
    anchor.fromArray(ends).lerp(new Vector3().fromArray(ends, 3), 0.5);
  const lines = Float32Array.from(ends, (value, i) => value - anchor.getComponent(i % 3));
  return { anchor, lines, complete };
}

/** What to look at: the meeting, with enough of the smaller part to know it by. */
export function frameMeeting(pair: Pair, { anchor, lines }: Meeting, smaller: Box3): Sphere {
  const partRadius = radiusOf(smaller);
  if (pair.kind === 'inside' || pair.kind === 'duplicate') {
    return new Sphere(smaller.getCenter(new Vector3()), 2.5 * partRadius);
  }
  const bounds = new Box3().setFromArray(lines).translate(anchor).expandByPoint(anchor);
  const radius = radiusOf(bounds);
  // A gap is often too fine to see with the whole part in view.
  const least = pair.kind === 'close' ? partRadius / 2 : partRadius;
  const context = Math.min(1.5 * partRadius, Math.max(4 * radius, least));
  return new Sphere(bounds.getCenter(new Vector3()), Math.max(1.5 * radius, context));
}
