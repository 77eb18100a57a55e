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
/** Each level asks for this much less. Requests are rounded to levels, so that they share meshes. */
const LEVEL_RATIO = Math.SQRT2;
/** This level asks for 2.4e-7 of the size. The peer's time grows as the square of an edge's points. */
const LAST_LEVEL = 24;
/** No level is tried that is likely to have more in all, or in one face, where they cost most. */
const MOST_TRIANGLES = 1_000_000;
const MOST_IN_FACE = 150_000;
/** Times the deflection: the measured error of an edge that the peer had to divide to meet it. */
const EDGE_ERROR = 0.57;
/** A request aims this far below its target, as to miss it costs a second mesh. */
const AIM = 0.9;
/** Times the deflection: an error that is this large is not one that a finer mesh would lessen. */
const STALLED_ERROR = 64;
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
  /** The most triangles that a face has. */
  largestFace: number;
}

/** A mesh in millimetres that can be refined, and how many faces it lacks. */
export async function tessellate(
  source: Source,
  peer: Peer,
): Promise<{ mesh: ModelMesh; lostFaces: number }> {
  const first = await tessellateAt(0, source, peer);
  if (!first.mesh.chordError) return first;

  const levels: Promise<Level | null>[] = [];
  // Every request starts from the first mesh, so its answer does not depend on earlier ones.
  const refine = async (target: number): Promise<ModelMesh> => {
    if (!(target >= 0)) throw badOption('chordError', target, 'a length of zero or more');
    let [best, before, current] = [first, first, first];
    while (errorOf(best) > target) {
      const level = Math.min(levelFor(target, current), lastAffordable(before, current));
      const next = level > current.level ? await (levels[level] ??= finer(level)) : null;
      if (!next) break;
      if (next.lostFaces <= first.lostFaces && errorOf(next) < errorOf(best)) best = next;
      [before, current] = [current, next];
    }
    return best.mesh;
  };
  async function finer(level: number): Promise<Level | null> {
    try {
      const found = await tessellateAt(level, source, peer);
      refinable(found.mesh, refine);
      return found;
    } catch (cause) {
      // The mesh so far still stands, and says how good it is.
      if (hasCode(cause, 'INVALID_FILE')) return null;
      throw cause;
    }
  }
  refinable(first.mesh, refine);
  return first;
}

const levelsIn = (ratio: number): number => Math.log(ratio) / Math.log(LEVEL_RATIO);

/** The level that is likely to meet the target, or the current one if none can do better. */
function levelFor(target: number, current: Level): number {
  const { level, deflection, mesh } = current;
  const [error, precision] = [errorOf(current), mesh.precision ?? 0];
  if (error > STALLED_ERROR * deflection || error <= 2 * precision) return level;
  // Small holes are finer than was asked for, and stay as they are until the deflection is less.
  const scaling = Math.max(error, EDGE_ERROR * deflection);
  return level + Math.ceil(levelsIn(scaling / (AIM * Math.max(target, precision))));
}

/** Triangles grow as a power of the fineness: 1/2 where a face curves one way, and 1 where both. */
function lastAffordable(before: Level, current: Level): number {
  const room = (count: (level: Level) => number, most: number): number => {
    const steps = current.level - before.level;
    const power = steps > 0 ? levelsIn(count(current) / count(before)) / steps : 1;
    return levelsIn(most / count(current)) / Math.min(Math.max(power, 0.5), 1);
  };
  const steps = Math.min(
    room(({ mesh }) => mesh.indices.length / 3, MOST_TRIANGLES),
    room(({ largestFace }) => largestFace, MOST_IN_FACE),
  );
  return Math.min(current.level + Math.floor(steps), LAST_LEVEL);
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
  let [polygons, empty, largestFace, isMeasured] = [0, 0, 0, true];
  const meshes = shells.map(({ positions, faces }) => {
    const inFileUnits = positions.map((value) => value / unit);
    const indices = faces.flatMap(({ source, triangles }) => {
      if (triangles.length === 0) empty++;
      else if (source === undefined) polygons++;
      else {
        found.add(source);
        const face = bodies.curved[source];
        if (face.surface && !face.surface.isLinear)
          triangles = subdivide(
            face.surface,
            inFileUnits,
            triangles,
            (MOST_BULGE * deflection) / unit,
          );
        if (!deviation.add(face, inFileUnits, triangles)) isMeasured = false;
      }
      largestFace = Math.max(largestFace, triangles.length / 3);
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
  return { level, mesh, deflection, largestFace, lostFaces: Math.max(missing, empty) };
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
