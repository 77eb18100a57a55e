// Loose faces point whichever way their surfaces do. This turns them to bound solids and cavities.
import { findRoot, joinSets, separateSets } from '../../geometry/disjoint-sets.js';
import { cross, dot, length, subtract, vertexAt } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { keyOf, openSidesOf, type Shell, sidesOf, type Triangle } from '../step/triangulation.js';
import { type Box, boxOf, diagonalOf, grown, holds } from './boxes.js';

/** Vertices of a shell that must all be within another for it to be a cavity. */
const PROBES = 64;
/** Of a cavity's size: a thinner wall than this is two faces that are flush. */
const LEAST_WALL = 1e-6;

export interface Oriented {
  shell: Shell;
  /** Whether the file had all its faces pointing outwards already. */
  wasOutward: boolean;
}

const turned = ({ corners, face }: Triangle): Triangle => ({ corners: corners.toReversed(), face });

/** Turns faces to agree with their neighbours, and all of them to enclose a positive volume. */
export function orient({ positions, triangles }: Shell): Oriented {
  const isKept = agreeingFaces(triangles);
  let volume = 0;
  for (const { corners, face } of triangles) {
    const [a, b, c] = corners.map((i) => subtract(vertexAt(positions, i), vertexAt(positions, 0)));
    volume += (isKept.get(face) ? 1 : -1) * dot(a, cross(b, c));
  }
  const stays = ({ face }: Triangle): boolean => isKept.get(face) === volume >= 0;
  return {
    shell: { positions, triangles: triangles.map((t) => (stays(t) ? t : turned(t))) },
    wasOutward: triangles.every(stays),
  };
}

/** Whether each face stays as it is. The longest seams decide first, so a stray side turns no face. */
function agreeingFaces(triangles: Triangle[]): Map<Triangle['face'], boolean> {
  const faces = [...new Set(triangles.map(({ face }) => face))];
  const numbers = new Map(faces.map((face, i) => [face, i]));
  const firstOn = new Map<number, { own: number; from: number }>();
  const seams = new Map<number, { a: number; b: number; votes: number }>();
  for (const triangle of triangles) {
    const own = numbers.get(triangle.face) ?? 0;
    for (const [from, to] of sidesOf(triangle)) {
      const first = firstOn.get(keyOf(from, to));
      if (!first) firstOn.set(keyOf(from, to), { own, from });
      if (!first || first.own === own) continue;
      const seam = seams.get(keyOf(own, first.own)) ?? { a: own, b: first.own, votes: 0 };
      seam.votes += first.from === from ? -1 : 1;
      seams.set(keyOf(own, first.own), seam);
    }
  }
  // Each face has two items, its front and its back, and a set is one side of a sheet.
  const sets = separateSets(2 * faces.length);
  const byLength = [...seams.values()].sort((p, q) => Math.abs(q.votes) - Math.abs(p.votes));
  for (const { a, b, votes } of byLength) {
    const [front, back] = votes > 0 ? [2 * b, 2 * b + 1] : [2 * b + 1, 2 * b];
    if (findRoot(sets, 2 * a) === findRoot(sets, back)) continue;
    joinSets(sets, 2 * a, front);
    joinSets(sets, 2 * a + 1, back);
  }
  return new Map(faces.map((face, i) => [face, findRoot(sets, 2 * i) < findRoot(sets, 2 * i + 1)]));
}

/**
 * Makes each closed shell that is within another its cavity, unless the file has both pointing
 * outwards. Returns the outer ones in their order, each followed by its cavities.
 */
export function nest<Item extends Oriented>(items: Item[]): Item[][] {
  const solids = new Map(items.map((item) => [item, [item]]));
  const closed = items
    .filter(({ shell }) => items.length > 1 && openSidesOf(shell).length === 0)
    .map((item) => ({ item, box: boxOf(pointsOf(item.shell)) }))
    .sort((a, b) => diagonalOf(b.box) - diagonalOf(a.box));
  for (const [i, { item, box }] of closed.entries()) {
    const wall = grown(box, LEAST_WALL * diagonalOf(box));
    const around = closed.findLast(
      (other, k) => k < i && encloses(other.item.shell, other.box, item.shell, wall),
    )?.item;
    const solid = around && !(around.wasOutward && item.wasOutward) && solids.get(around);
    if (!solid) continue;
    const { positions, triangles } = item.shell;
    solid.push({ ...item, shell: { positions, triangles: triangles.map(turned) } });
    solids.delete(item);
  }
  return [...solids.values()];
}

const pointsOf = ({ positions, triangles }: Shell): Vec3[] =>
  [...new Set(triangles.flatMap(({ corners }) => corners))].map((i) => vertexAt(positions, i));

function encloses(outer: Shell, outerBox: Box, inner: Shell, { low, high }: Box): boolean {
  if (!holds(outerBox, low) || !holds(outerBox, high)) return false;
  const points = pointsOf(inner);
  const stride = Math.ceil(points.length / PROBES);
  return points.every((point, i) => i % stride > 0 || windingNumber(outer, point) > 0.5);
}

/** By the solid angle of each triangle, after Van Oosterom and Strackee. */
function windingNumber({ positions, triangles }: Shell, point: Vec3): number {
  let total = 0;
  for (const { corners } of triangles) {
    const [a, b, c] = corners.map((i) => subtract(vertexAt(positions, i), point));
    const [la, lb, lc] = [a, b, c].map(length);
    const across = la * lb * lc + dot(a, b) * lc + dot(b, c) * la + dot(c, a) * lb;
    total += Math.atan2(dot(a, cross(b, c)), across);
  }
  return total / (2 * Math.PI);
}
