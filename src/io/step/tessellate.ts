import { inOrderOfUse } from '../../geometry/compact.js';
import { mapPoints } from '../../math/affine.js';
import { hasCode } from '../../math/errors.js';
import { badOption } from '../../math/options.js';
import { joinMeshes } from '../join.js';
import type { ModelMesh } from '../types.js';
import type { Bodies } from './bodies.js';
import { Deviation } from './deviation.js';
import type { Peer } from './peer.js';
import { scaleOf } from './representations.js';
import { subdivide } from './subdivide.js';

/** The first mesh's deflection, as a share of the mean side of its box. */
const FIRST_DEFLECTION = 1e-3;
/** Each level asks for this much less, which halves the sides of its triangles. */
const LEVEL_RATIO = 4;
/** This level asks for 6e-8 of the size, near the least that Open CASCADE takes. */
const LAST_LEVEL = 7;
/** No level is tried that is likely to have more, as the peer's time grows faster than they do. */
const MOST_TRIANGLES = 150_000;
/** Times the deflection: a side that is further off is one of the peer's few misses. */
const MOST_BULGE = 1.25;
/** Of the largest coordinate: the rounding of the peer's arithmetic and of ours. */
const NOISE = 1e-11;
/** Times the deflection, for a face that cannot be measured. The peer misses its aim by less. */
const UNMEASURED_ERROR = 4;

/** Bodies, and the file that holds just those. */
export interface Source {
  bytes: Uint8Array;
  bodies: Bodies;
  /** Millimetres in the file's unit. */
  unit: number;
}

interface Level {
  level: number;
  mesh: ModelMesh;
  /** What was asked for, in millimetres. */
  deflection: number;
  lostFaces: number;
}

/** A mesh in millimetres that can be refined, and how many faces it lacks. */
export async function tessellate(
  source: Source,
  peer: Peer,
): Promise<{ mesh: ModelMesh; lostFaces: number }> {
  const first = await tessellateAt(0, source, peer);
  if (!first.mesh.chordError) return first;

  // The levels are climbed in one order, so an answer does not depend on earlier requests.
  const levels: Promise<Level | null>[] = [Promise.resolve(first)];
  const refine = async (target: number): Promise<ModelMesh> => {
    if (!(target >= 0)) throw badOption('chordError', target, 'a length of zero or more');
    let best = first;
    let [before, current] = [first, first];
    for (let i = 1; errorOf(best) > target; i++) {
      const next = await (levels[i] ??= finerThan(current, before));
      if (!next) break;
      if (next.lostFaces <= first.lostFaces && errorOf(next) < errorOf(best)) best = next;
      [before, current] = [current, next];
    }
    return best.mesh;
  };
  async function finerThan(current: Level, before: Level): Promise<Level | null> {
    const { level, deflection, mesh } = current;
    const error = errorOf(current);
    const hasStalled = error > LEVEL_RATIO ** 3 * deflection;
    if (hasStalled || error <= 2 * (mesh.precision ?? 0)) return null;
    // Small holes are already finer than was asked for.
    let next = level + 1;
    while (deflection / LEVEL_RATIO ** (next - level) > error / 2) next++;
    const growth = Math.min(mesh.indices.length / before.mesh.indices.length, LEVEL_RATIO);
    if (next > LAST_LEVEL || (growth * mesh.indices.length) / 3 > MOST_TRIANGLES) return null;
    try {
      const finer = await tessellateAt(next, source, peer);
      refinable(finer.mesh, refine);
      return finer;
    } catch (cause) {
      // The mesh so far still stands, and says how good it is.
      if (hasCode(cause, 'INVALID_FILE')) return null;
      throw cause;
    }
  }
  refinable(first.mesh, refine);
  return first;
}

const errorOf = ({ mesh }: Level): number => mesh.chordError ?? 0;

const refinable = (mesh: ModelMesh, refine: ModelMesh['refine']): ModelMesh =>
  Object.defineProperty(mesh, 'refine', { value: refine });

async function tessellateAt(
  level: number,
  { bytes, bodies, unit }: Source,
  peer: Peer,
): Promise<Level> {
  const share = FIRST_DEFLECTION / LEVEL_RATIO ** level;
  const shells = await peer.tessellate(bytes, share);
  const { size, reach } = extentOf(shells.flatMap(({ positions }) => positions));
  const deflection = share * size;
  const noise = (NOISE * reach) / unit;

  const deviation = new Deviation(noise);
  const found = new Set<number>();
  let [polygons, empty, isMeasured] = [0, 0, true];
  const meshes = shells.map(({ positions, faces }) => {
    const inFileUnits = positions.map((value) => value / unit);
    const indices = faces.flatMap(({ source, triangles }) => {
      if (triangles.length === 0) empty++;
      else if (source === undefined) polygons++;
      else {
        found.add(source);
        const face = bodies.curved[source];
        if (face.surface && !face.surface.isLinear)
          triangles = subdivide(face.surface, inFileUnits, triangles, (MOST_BULGE * deflection) / unit);
        if (!deviation.add(face, inFileUnits, triangles)) isMeasured = false;
      }
      return Array.from(triangles);
    });
    return {
      positions: Float64Array.from(inFileUnits, (value, i) => positions[i] ?? value * unit),
      indices: Uint32Array.from(indices),
    };
  });
  const mesh: ModelMesh = inOrderOfUse(joinMeshes(meshes));
  const looseness = Math.max(deviation.looseness, bodies.looseness);
  const chordError = Math.max(
    unit * deviation.chordError,
    isMeasured ? 0 : UNMEASURED_ERROR * deflection,
  );
  if (looseness > noise) mesh.precision = unit * looseness;
  if (chordError > 0) mesh.chordError = chordError;
  const missing = bodies.curved.length - found.size + Math.max(bodies.polygons - polygons, 0);
  return { level, mesh, deflection, lostFaces: Math.max(missing, empty) };
}

/** The mean side of the points' box, and their largest coordinate. */
function extentOf(positions: number[]): { size: number; reach: number } {
  let [size, reach] = [0, 0];
  for (let axis = 0; axis < 3; axis++) {
    let [low, high] = [Infinity, -Infinity];
    for (let i = axis; i < positions.length; i += 3) {
      low = Math.min(low, positions[i]);
      high = Math.max(high, positions[i]);
    }
    size += Math.max(high - low, 0) / 3;
    reach = Math.max(reach, -low, high);
  }
  return { size, reach };
}

export interface Piece {
  mesh: ModelMesh;
  transform: Float64Array;
}

/** One mesh of several, with their transforms baked in, that is refined by refining them. */
export function combine(pieces: Piece[]): ModelMesh {
  const mesh = joinMeshes(
    pieces.map(({ mesh: { positions, indices }, transform }) => ({
      positions: mapPoints(transform, new Float64Array(positions)),
      indices,
    })),
  );
  for (const key of ['precision', 'chordError'] as const) {
    for (const piece of pieces) {
      const error = scaleOf(piece.transform) * (piece.mesh[key] ?? 0);
      if (error > (mesh[key] ?? 0)) mesh[key] = error;
    }
  }
  if (!mesh.chordError) return mesh;
  return refinable(mesh, async (target) => {
    const finer: Piece[] = [];
    for (const { mesh: piece, transform } of pieces) {
      finer.push({ mesh: (await piece.refine?.(target / scaleOf(transform))) ?? piece, transform });
    }
    return finer.every((piece, i) => piece.mesh === pieces[i].mesh) ? mesh : combine(finer);
  });
}
