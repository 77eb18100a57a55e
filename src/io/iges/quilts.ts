// Most IGES files give a solid as loose faces. This finds which belong together, by their edges.
import { findRoot, joinSets, separateSets } from '../../geometry/disjoint-sets.js';
import { PointTree } from '../../geometry/point-tree.js';
import { addToGroup } from '../../math/grouping.js';
import { diagonalOf, grown, holds, searchBox } from './boxes.js';
import { partWay } from './curves.js';
import type { IgesFace } from './faces.js';
import type { Entity } from './file.js';

/** Along an edge: an odd place, where no other edge is likely to cross it or to end. */
const PROBE = 0.4371;
/** An edge this many times further than the nearest is across a thin wall. */
const RIVAL_RATIO = 10;
/** Of the gap that is allowed: nearer edges than this are all equally near. */
const ALIKE = 0.1;

export interface LooseFace extends IgesFace {
  /** The group that lists it. */
  group: Entity | undefined;
}

/**
 * Faces that are joined by edges, in the file's order. Marks those edges. `gapFor` says how far apart two edges may
 * be, given the size of a face.
 */
export function findQuilts(faces: LooseFace[], gapFor: (size: number) => number): LooseFace[][] {
  const edges = faces.flatMap(({ rim, box }, face) =>
    rim.map((edge) => ({ edge, face, allowed: gapFor(diagonalOf(box)) })),
  );
  const probes = edges.map(({ edge: { curve } }) => curve.at(partWay(curve.u, PROBE)));
  const tree = new PointTree(Float64Array.from(probes.flatMap(({ x, y, z }) => [x, y, z])));
  const meetings = new Map<number, { other: number; gap: number }[]>();
  for (const [other, { edge, allowed }] of edges.entries()) {
    const box = grown(edge.box, allowed);
    searchBox(tree, box, (i) => {
      if (i === other || !holds(box, probes[i])) return;
      const gap = edge.distance(probes[i], ALIKE * allowed, allowed);
      if (gap <= allowed) addToGroup(meetings, i, { other, gap: Math.max(gap, ALIKE * allowed) });
    });
  }

  const sets = separateSets(faces.length);
  const groupOf = (edge: number): Entity | undefined => faces[edges[edge].face].group;
  for (const [i, all] of meetings) {
    const nearest = all.reduce((least, { gap }) => Math.min(least, gap), Infinity);
    const near = all.filter(({ gap }) => gap < RIVAL_RATIO * nearest).map(({ other }) => other);
    for (const each of [i, ...near]) edges[each].edge.isShared = true;
    const kin = near.filter((other) => groupOf(other) === groupOf(i));
    joinSets(sets, edges[i].face, edges[mateOf(i, kin.length > 0 ? kin : near)].face);
  }
  const quilts = new Map<number, LooseFace[]>();
  for (const [i, face] of faces.entries()) addToGroup(quilts, findRoot(sets, i), face);
  return [...quilts.values()];
}

/** Where solids touch, each brings two edges, and a writer finishes one solid before the next. */
function mateOf(edge: number, others: number[]): number {
  const all = [edge, ...others].sort((a, b) => a - b);
  if (all.length % 2 === 0) return all[all.indexOf(edge) ^ 1];
  return others.reduce((a, b) => (Math.abs(b - edge) < Math.abs(a - edge) ? b : a));
}
