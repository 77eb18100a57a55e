// Booleans on triangles. The second operand is nudged into general position, as in simulation of
// simplicity, so flush faces need no cases of their own. What is kept then follows from winding
// numbers, which change only where an edge crosses a triangle, and so the result is closed.
import { addToGroup } from '../../../math/grouping.js';
import { cross, dot, length, subtract } from '../../../math/vec3.js';
import type { Vec3 } from '../../../math/vectors.js';
import { Unreadable } from '../instance.js';
import { Crossings } from './crossings.js';
import { Outline } from './outline.js';
import {
  type Face,
  type Frame,
  type Polyhedron,
  sideKey,
  type Triangle,
  type Vertex,
} from './polyhedron.js';

export type Operator = 'difference' | 'union' | 'intersection';

/** How many times a surface is kept where the other operand winds around it so often. */
type Rule = (winding: number) => number;

const outside: Rule = (winding) => 1 - winding;
const inside: Rule = (winding) => winding;
const RULES: Record<Operator, Rule[]> = {
  difference: [outside, (winding) => -winding],
  union: [outside, outside],
  intersection: [inside, inside],
};

/** Rounding contradicts itself about once in millions of crossings, and not for another nudge. */
const MOST_NUDGES = 4;

/** If the first operand is only a surface, it is trimmed, and no faces are added to it. */
export function combine(
  operator: Operator,
  first: Polyhedron,
  second: Polyhedron,
  frame: Frame,
): Polyhedron {
  const isPossible = second.isClosed && (first.isClosed || operator !== 'union');
  for (let nudges = 0; isPossible && nudges < MOST_NUDGES; nudges++) {
    const triangles = combineOnce(operator, first, second.triangles, frame);
    if (triangles) return { triangles, isClosed: first.isClosed };
  }
  throw new Unreadable(`an operand of a Boolean ${operator} is not a sound solid`);
}

/** Null if the decisions that were made contradict each other. */
function combineOnce(
  operator: Operator,
  { triangles: first, isClosed }: Polyhedron,
  second: Triangle[],
  frame: Frame,
): Triangle[] | null {
  const sign = operator === 'intersection' ? -1 : 1;
  frame.nudge(second, sign);
  const crossings = new Crossings(first, second, frame);
  if (!crossings.isConsistent) return null;

  const needless = needlessOf([...first, ...second], crossings);
  const [firstRule, secondRule] = RULES[operator];
  const around = windingsOf(first, second, crossings);
  // The rules assume that the second does not overlap itself.
  if (!around || [...around.values()].some((winding) => winding !== 0 && winding !== 1))
    return null;
  const own = keep(first, around, firstRule, seamsOf(crossings, 'first', sign), {
    crossings,
    needless,
  });
  if (!own || !isClosed) return own;
  const within = windingsOf(second, first, crossings);
  const added =
    within &&
    keep(second, within, secondRule, seamsOf(crossings, 'second', -sign), { crossings, needless });
  return added && own.concat(added);
}

/** The outlines of one operand's faces that are cut, with only their seams so far. */
function seamsOf(
  { seams }: Crossings,
  side: 'first' | 'second',
  count: number,
): Map<Face, Outline> {
  const outlines = new Map<Face, Outline>();
  for (const seam of seams) {
    const outline = outlines.get(seam[side].face) ?? new Outline();
    outline.add(seam.from, seam.to, count);
    outlines.set(seam[side].face, outline);
  }
  return outlines;
}

/** The crossings of edges within a face, which are no corners of the result. */
function needlessOf(triangles: Triangle[], { byEdge }: Crossings): Set<Vertex> {
  const faces = new Map<number, Face[]>();
  for (const { corners, face } of triangles) {
    corners.forEach((corner, k) => {
      const key = sideKey(corner, corners[(k + 1) % 3]);
      if (byEdge.has(key)) addToGroup(faces, key, face);
    });
  }
  const inner = [...faces].filter(([, at]) => at.length === 2 && at[0] === at[1]);
  return new Set(inner.flatMap(([key]) => byEdge.get(key) ?? []).map(({ vertex }) => vertex));
}

/** How often `other` winds around each vertex, or null if two paths disagree on it. */
function windingsOf(
  triangles: Triangle[],
  other: Triangle[],
  crossings: Crossings,
): Map<Vertex, number> | null {
  const neighbours = new Map<Vertex, Vertex[]>();
  for (const { corners } of triangles) {
    corners.forEach((corner, k) => addToGroup(neighbours, corner, corners[(k + 1) % 3]));
  }
  const windings = new Map<Vertex, number>();
  for (const seed of neighbours.keys()) {
    if (windings.has(seed)) continue;
    windings.set(seed, Math.round(windingNumber(other, seed.nudged)));
    const reached = [seed];
    for (const from of reached) {
      for (const to of neighbours.get(from) ?? []) {
        const winding = crossings
          .along(from, to)
          .reduce((sum, { entry }) => sum + entry, windings.get(from) ?? 0);
        if (!windings.has(to)) reached.push(to);
        else if (windings.get(to) !== winding) return null;
        windings.set(to, winding);
      }
    }
  }
  return windings;
}

/** The solid angle of the triangles, in whole spheres, by Van Oosterom and Strackee's formula. */
function windingNumber(triangles: Triangle[], point: Vec3): number {
  let sum = 0;
  for (const { corners } of triangles) {
    const a = subtract(corners[0].nudged, point);
    const b = subtract(corners[1].nudged, point);
    const c = subtract(corners[2].nudged, point);
    const la = length(a);
    const lb = length(b);
    const lc = length(c);
    sum += Math.atan2(
      dot(a, cross(b, c)),
      la * (lb * lc + dot(b, c)) + lb * dot(c, a) + lc * dot(a, b),
    );
  }
  return sum / (2 * Math.PI);
}

/** What is left of one operand. `outlines` holds the seams of the faces that are cut. */
function keep(
  triangles: Triangle[],
  windings: Map<Vertex, number>,
  rule: Rule,
  outlines: Map<Face, Outline>,
  { crossings, needless }: { crossings: Crossings; needless: Set<Vertex> },
): Triangle[] | null {
  const kept: Triangle[] = [];
  for (const triangle of triangles) {
    const { corners, face } = triangle;
    const outline = outlines.get(face);
    if (!outline) {
      const count = rule(windings.get(corners[0]) ?? 0);
      for (let i = 0; i < count; i++) kept.push(triangle);
      for (let i = 0; i > count; i--) kept.push({ corners: [...corners].reverse(), face });
      continue;
    }
    corners.forEach((start, k) => {
      const end = corners[(k + 1) % 3];
      let [from, winding] = [start, windings.get(start) ?? 0];
      for (const { vertex, entry } of crossings.along(start, end)) {
        outline.add(from, vertex, rule(winding));
        [from, winding] = [vertex, winding + entry];
      }
      outline.add(from, end, rule(winding));
    });
  }
  for (const [face, outline] of outlines) {
    const pieces = outline.triangulate(needless);
    if (!pieces) return null;
    for (const corners of pieces) kept.push({ corners, face });
  }
  return kept;
}
