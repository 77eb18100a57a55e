import { concatenate } from '../geometry/allocate.js';
import { inOrderOfUse } from '../geometry/compact.js';
import { findRoot, joinSets, separateSets } from '../geometry/disjoint-sets.js';
import { following } from '../geometry/half-edges.js';
import { addToGroup } from '../math/grouping.js';
import type { NumberList } from './number-list.js';
import type { Part } from './part.js';

/** The triangles under one `g` name within one object, by the file's vertex numbers. */
export interface FaceGroup {
  name: string;
  indices: NumberList<Uint32Array>;
}

export interface ObjObject {
  name: string;
  groups: Map<string, FaceGroup>;
}

/**
 * Decides what the parts of an OBJ file are. Exporters use `g` both for whole parts and for the
 * materials or faces of one part, and some wrap a whole assembly in a single `o`. So where several
 * objects are declared, they are the parts. Otherwise the groups are, except that groups which
 * continue one surface stay together.
 */
export function assembleParts(positions: Float64Array, objects: ObjObject[]): Part[] {
  // The first object is implicit: it holds the faces that come before any `o`.
  const declared = objects.slice(1).filter((object) => object.groups.size > 0);
  const scratch = new Uint32Array(positions.length / 3);
  const extract = (name: string, body: FaceGroup[]): Part => {
    const lists = body.map((group) => group.indices.view());
    const indices = concatenate<Uint32Array>(Uint32Array, lists);
    return { name, ...inOrderOfUse({ positions, indices }, scratch) };
  };
  return objects.flatMap((object) => {
    const groups = [...object.groups.values()];
    if (groups.length === 0) return [];
    const whole = groups.length === 1 || (declared.length > 1 && object !== objects[0]);
    const bodies = whole ? [groups] : joinAtSeams(groups, positions.length / 3);
    if (bodies.length > 1) return bodies.map((body) => extract(body[0].name || object.name, body));
    return extract(object.name || (groups.length === 1 ? groups[0].name : ''), groups);
  });
}

/**
 * Gathers groups that have an open edge in common. A closed group has no open edge, so it stays
 * apart even where an exporter has merged its vertices with a neighbour's.
 */
function joinAtSeams(groups: FaceGroup[], vertexCount: number): FaceGroup[][] {
  const sets = separateSets(groups.length);

  const shared = sharedVertices(groups, vertexCount);
  const unmatched = new Map<number, number>();
  groups.forEach(({ indices }, group) => {
    for (const edge of openEdges(indices.view(), shared)) {
      const neighbour = unmatched.get(edge);
      if (neighbour === undefined) unmatched.set(edge, group);
      else {
        joinSets(sets, group, neighbour);
        unmatched.delete(edge);
      }
    }
  });

  const bodies = new Map<number, FaceGroup[]>();
  groups.forEach((group, i) => addToGroup(bodies, findRoot(sets, i), group));
  return [...bodies.values()];
}

/** 1 for each vertex that more than one group uses. */
function sharedVertices(groups: FaceGroup[], vertexCount: number): Uint8Array {
  const firstUser = new Int32Array(vertexCount).fill(-1);
  const shared = new Uint8Array(vertexCount);
  groups.forEach(({ indices }, group) => {
    for (const vertex of indices.view()) {
      if (firstUser[vertex] < 0) firstUser[vertex] = group;
      else if (firstUser[vertex] !== group) shared[vertex] = 1;
    }
  });
  return shared;
}

/** Keys of the edges between shared vertices that an odd number of these triangles have. */
function openEdges(indices: Uint32Array, shared: Uint8Array): Set<number> {
  const edges = new Set<number>();
  for (let i = 0; i < indices.length; i++) {
    const a = indices[i];
    const b = indices[following(i)];
    if (a === b || !shared[a] || !shared[b]) continue;
    const key = Math.min(a, b) * shared.length + Math.max(a, b);
    if (!edges.delete(key)) edges.add(key);
  }
  return edges;
}
