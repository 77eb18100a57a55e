import { allocate } from '../allocate.js';
import type { Triangles } from '../compact.js';
import { findRoles } from './nesting.js';
import { findOutlines } from './outlines.js';
import { Patchwork } from './patches.js';
import { findShells } from './shells.js';

/** How many faces round an edge are looked at, which keeps the work linear. */
const MOST_LAYERS = 32;

/** What a dirty mesh encloses. */
export interface Survey {
  mesh: Patchwork;
  /**
   * How often each face counts, reversed if negative, so that the winding number is positive in
   * the bodies' material and zero elsewhere.
   */
  weights: Int32Array;
  /** For each face of a shell, 1 if its front looks out of the material, and -1 if into it. */
  outward: Int8Array;
  /** Patches between two cells, such as the face that two blocks share, or on a body's skin. */
  partitions: number[];
  /** Patches that enclose nothing. */
  sheets: number[];
  /** Of the bodies and their cavities. */
  skinArea: number;
  /** Whether the bodies were mostly given facing inward. */
  isInverted: boolean;
  /** Whether no body has a hole. */
  isClosed: boolean;
}

/** The mesh is welded, and has at least one triangle. null if its triangles are all loose. */
export function survey(triangles: Triangles): Survey | null {
  const outlines = findOutlines(triangles);
  if (!outlines) return null;
  const mesh = new Patchwork(outlines);
  const { bodies, partitions, sheets } = findShells(mesh);
  const weights = allocate(Int32Array, mesh.turns.length);
  const outward = allocate(Int8Array, weights.length);
  let skinArea = 0;
  let facing = 0;
  bodies.reverse().sort((p, q) => q.size - p.size);
  findRoles(mesh, bodies).forEach((role, i) => {
    const { patches, weightOf, area } = bodies[i];
    const way = (role.twin ?? role).isCavity ? -1 : 1;
    mesh.forEachFace(patches, weightOf, (face, weight) => {
      outward[face] = way * Math.sign(weight);
      if (!role.twin) weights[face] += way * weight;
    });
    if (role.twin) return;
    skinArea += area;
    facing += way * role.facing * area;
  });
  const isClosed = bodies.every((body) => body.isClosed);
  const layers = new Set(
    bodies.length > 0 ? sheets.filter((p) => liesOnSkin(mesh, p, outward)) : [],
  );
  return {
    mesh,
    weights,
    outward,
    partitions: [...partitions, ...layers],
    sheets: sheets.filter((patch) => !layers.has(patch)),
    skinArea,
    isInverted: facing < 0,
    isClosed,
  };
}

/** Whether each of a patch's faces at a shell lies on one of the shell's, and there is such a face. */
function liesOnSkin(mesh: Patchwork, patch: number, outward: Int8Array): boolean {
  const { starts, rings } = mesh.outlines;
  let isAttached = false;
  for (const face of mesh.patches[patch].faces) {
    for (let edge = starts[face]; edge < starts[face + 1]; edge++) {
      let meetsSkin = false;
      let lies = false;
      let other = rings.next[edge];
      for (let left = MOST_LAYERS; left > 0 && other !== edge; left--, other = rings.next[other]) {
        if (outward[mesh.faceAt(other)] === 0) continue;
        meetsSkin = true;
        lies ||= mesh.areCoincident(edge, other);
      }
      if (meetsSkin && !lies) return false;
      isAttached ||= lies;
    }
  }
  return isAttached;
}
