// The repair of a part, whose triangles nobody asks for by number.
import { KernelMesh, type MeshData } from '../../runtime/kernel-mesh.js';
import { shellHolds } from '../../runtime/shell-tests.js';
import { allocate } from '../allocate.js';
import type { Triangles } from '../compact.js';
import { analyseMesh, surfaceOf } from '../mesh-data.js';
import { AS_GIVEN, turned, windingOf } from '../windings.js';
import { enclose, findHoles } from './enclosure.js';
import { findLid, findSlivers } from './lids.js';
import { asPlainSolid } from './plain.js';
import type { Rim } from './rims.js';
import { type Survey, survey } from './survey.js';

/** Plain data, for `repairedMesh`. */
export interface Repaired extends MeshData {
  /** Whether at least half of the area bounds solids, and not sheets. */
  isMostlySolid: boolean;
  /** Set for a solid that has sheets too, which its volume says nothing of. */
  hasSheets?: boolean;
}

/**
 * Winds a welded mesh so that its winding number is positive in its material and zero elsewhere.
 * Repeated and buried faces are dropped, and lost ones put back. No vertex is moved.
 */
export function repair({ positions, indices }: Triangles): Repaired {
  const plain = asPlainSolid({ positions, indices });
  if (plain) return { ...plain, isMostlySolid: true };
  const found = indices.length > 0 ? survey({ positions, indices }) : null;
  if (!found?.skinArea) return { ...surfaceOf({ positions, indices }), isMostlySolid: false };
  const { mesh, weights } = found;
  const { outlines } = mesh;
  const loose = found.sheets.concat(findProtruding(found));

  const holes: Rim[] = [];
  const lids = [findSlivers(outlines, weights)];
  for (const rim of found.isClosed ? [] : findHoles(mesh, weights)) {
    const lid = findLid(outlines, rim);
    if (lid.length > 0) lids.push(lid);
    else holes.push(rim);
  }
  const kept = keepTriangles(found, indices, loose, lids.flat());
  const wound = { positions, indices: turned(kept.indices, kept.windings) };
  const windings = kept.windings.every((winding) => winding >> 1 === 1) ? AS_GIVEN : kept.windings;
  const looseArea = loose.reduce((sum, patch) => sum + mesh.patches[patch].area, 0);
  return {
    ...wound,
    ...enclose(outlines, wound, windings, () => holes),
    windings,
    solid: true,
    fillsInverted: true,
    isMostlySolid: found.skinArea >= looseArea,
    hasSheets: loose.length > 0,
  };
}

/** The skin and its lids, and with no weight the loose patches and the whiskers. */
function keepTriangles(
  { mesh, weights }: Survey,
  given: Uint32Array,
  loose: number[],
  lids: number[],
): { indices: Uint32Array; windings: Uint8Array } {
  const { faces, leaders } = mesh.outlines;
  const indices = allocate(Uint32Array, given.length + lids.length);
  const windings = allocate(Uint8Array, indices.length / 3);
  const isUsed = allocate(Uint8Array, leaders.length);
  let count = 0;
  const keep = (corners: ArrayLike<number>, at: number, weight: number): void => {
    for (let i = 0; i < 3; i++) isUsed[(indices[3 * count + i] = corners[at + i])] = 1;
    windings[count++] = windingOf(Math.abs(weight), weight < 0);
  };
  const isLoose = allocate(Uint8Array, mesh.patches.length);
  for (const patch of loose) isLoose[patch] = 1;
  for (let face = 0; face < weights.length; face++) {
    if (weights[face] || isLoose[mesh.patchOf[face]])
      keep(given, 3 * faces.firsts[face], weights[face]);
  }
  for (let at = 0; at < lids.length; at += 3) keep(lids, at, 1);
  // A collapsed triangle adds nothing, unless it reaches a vertex of no other.
  for (let at = 0; at < given.length; at += 3) {
    if (faces.ofTriangle[at / 3] !== 0) continue;
    if (given.subarray(at, at + 3).some((vertex) => !isUsed[vertex])) keep(given, at, 0);
  }
  return { indices: indices.subarray(0, 3 * count), windings: windings.subarray(0, count) };
}

/** A partition is no part of the surface, and is dropped unless it comes out through the skin. */
function findProtruding({ mesh, weights, partitions }: Survey): number[] {
  if (partitions.length === 0) return [];
  const { points, starts, ends } = mesh.outlines;
  const isOnSkin = allocate(Uint8Array, points.length / 3);
  weights.forEach((weight, face) => {
    for (let edge = starts[face]; weight && edge < starts[face + 1]; edge++) {
      isOnSkin[ends[2 * edge]] = 1;
    }
  });
  const skin = mesh.indicesOf([...mesh.patches.keys()], (_, f) => weights[f] * mesh.turns[f]);
  const solid = new KernelMesh(analyseMesh(points, skin, true));
  const isOutside = (vertex: number): boolean =>
    !isOnSkin[vertex] && !shellHolds(solid, points, vertex);
  try {
    return partitions.filter((patch) => mesh.indicesOf([patch], () => 1).some(isOutside));
  } finally {
    solid.free();
  }
}
