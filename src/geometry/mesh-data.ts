import type { MeshData } from '../runtime/kernel-mesh.js';
import { allocate } from './allocate.js';
import type { Triangles } from './compact.js';
import { facesOutward } from './orientation.js';
import { isSealed } from './seams.js';
import { findBoundary, findShells } from './topology.js';
import { weld } from './weld.js';
import { AS_GIVEN } from './windings.js';

/** A mesh with equal vertices merged, and for each given vertex the one that it became. */
export interface WeldedMesh extends MeshData {
  remap: Uint32Array;
  /** Between given vertices, what a moving mesh's repair relies on: see repair/ties.ts. */
  ties?: Float64Array;
}

/** Welded triangles with no inside. */
export function surfaceOf({ positions, indices }: Triangles): MeshData {
  return {
    positions,
    indices,
    shells: findShells(positions.length / 3, indices),
    boundary: new Uint32Array(),
    solid: false,
    fillsInverted: false,
    leaky: false,
    windings: AS_GIVEN,
    rayLead: 1,
  };
}

/** Welds checked geometry into a surface. */
export function weldMesh(givenPositions: Float64Array, givenIndices: Uint32Array): WeldedMesh {
  const { positions, remap } = weld(givenPositions);
  const indices =
    positions.length === givenPositions.length ? givenIndices : through(remap, givenIndices);
  return { ...surfaceOf({ positions, indices }), remap };
}

/** Welds checked geometry and works out what it encloses, wound as it is. */
export function analyseMesh(
  givenPositions: Float64Array,
  givenIndices: Uint32Array,
  solid: boolean | undefined,
): WeldedMesh {
  const surface = { ...weldMesh(givenPositions, givenIndices), fillsInverted: solid === true };
  const { positions, indices } = surface;
  if (!(solid ?? facesOutward(positions, indices))) return surface;

  const edges = findBoundary(positions.length / 3, indices);
  const leaky = !isSealed(positions, indices, edges);
  return leaky && !solid ? surface : { ...surface, boundary: edges, solid: true, leaky };
}

/** For each welded vertex, a given one that became it and that some triangle uses. */
export function findSources(welded: WeldedMesh, givenIndices: Uint32Array): Uint32Array {
  const sources = allocate(Uint32Array, welded.positions.length / 3);
  for (let i = 0; i < givenIndices.length; i++) sources[welded.indices[i]] = givenIndices[i];
  return sources;
}

/** The same shells and boundary, on the vertices as they were given. */
export function unweld(
  welded: WeldedMesh,
  positions: Float64Array,
  indices: Uint32Array,
): MeshData {
  if (positions.length === welded.positions.length) return welded;
  const sources = findSources(welded, indices);
  const shells = through(sources, welded.shells);
  return { ...welded, positions, indices, shells, boundary: through(sources, welded.boundary) };
}

export function through(map: Uint32Array, indices: Uint32Array): Uint32Array {
  const mapped = allocate(Uint32Array, indices.length);
  for (let i = 0; i < indices.length; i++) mapped[i] = map[indices[i]];
  return mapped;
}
