import { distance, SolidhitError, triangleMesh, trianglePairs } from 'solidhit';
import { Box3, Sphere, Vector3 } from 'three';
import type { Pair } from '../findings.js';
import type { PlacedPart } from './model.js';

/** More cuts than this could not be told apart, and would keep the page busy. */
const CUT_LIMITS = { maxPairs: 200_000, timeoutMs: 1000 };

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

/** Found here, on demand, because a report may have many more pairs than anyone will look at. */
export function findMeeting(pair: Pair, a: PlacedPart, b: PlacedPart): Meeting {
  const anchor = new Vector3(...pair.point);
  const shapes: ReturnType<typeof triangleMesh>[] = [];
  let ends: ArrayLike<number> = [];
  let complete = true;
  try {
    for (const { mesh } of [a, b]) {
      shapes.push(triangleMesh({ positions: mesh.positions, indices: mesh.indices, solid: false }));
    }
    const posed = [shapes[0], a.pose, shapes[1], b.pose] as const;
    if (pair.kind === 'close') {
      const { pointA, pointB } = distance(...posed);
      ends = [pointA, pointB].flatMap(({ x, y, z }) => [x, y, z]);
      anchor.copy(pointA).add(pointB).divideScalar(2);
    } else if (pair.kind !== 'duplicate') {
      const cuts = trianglePairs(...posed, { segments: true, ...CUT_LIMITS });
      ends = cuts.segments ?? [];
      complete = cuts.complete;
    }
  } catch (error) {
    if (!(error instanceof SolidhitError)) throw error;
    complete = false;
  } finally {
    for (const shape of shapes) shape.dispose();
  }
  const lines = Float32Array.from(ends, (value, i) => value - anchor.getComponent(i % 3));
  return { anchor, lines, complete };
}

/** What to look at: the meeting, with enough of the smaller part to know it by. */
export function frameMeeting(pair: Pair, { anchor, lines }: Meeting, smaller: Box3): Sphere {
  const partRadius = radiusOf(smaller);
  if (pair.kind === 'inside' || pair.kind === 'duplicate') {
    return new Sphere(smaller.getCenter(new Vector3()), 2 * partRadius);
  }
  const bounds = new Box3().setFromArray(lines).translate(anchor).expandByPoint(anchor);
  const radius = radiusOf(bounds);
  const context = Math.min(1.5 * partRadius, Math.max(5 * radius, partRadius / 2));
  return new Sphere(bounds.getCenter(new Vector3()), Math.max(1.5 * radius, context));
}
