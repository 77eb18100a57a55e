import { inOrderOfUse } from '../../geometry/compact.js';
import { IDENTITY, mapPoints } from '../../math/affine.js';
import { addToGroup } from '../../math/grouping.js';
import { badOption } from '../../math/options.js';
import { joinMeshes } from '../join.js';
import type { ModelMesh } from '../types.js';
import type { Bodies, Face } from './bodies.js';
import { Deviation } from './deviation.js';
import type { Peer, PeerShell } from './peer.js';
import { scaleOf } from './representations.js';
import { Subdivider } from './subdivide.js';
import { openSidesOf, type Shell, type Triangle, weld } from './triangulation.js';

/** What the peer is asked for, as a share of the mean side of the shape's box. */
export const DEFLECTION = 1e-3;
/** Times the deflection: a side that is further off is one of the peer's few misses. */
const MOST_BULGE = 1.25;
/** Each level has this much less error, which halves the sides of its triangles. */
const LEVEL_RATIO = 4;
/** This level is within about 5e-8 of the size. */
const LAST_LEVEL = 7;
/** A mesh is not refined past this many. */
const MOST_TRIANGLES = 500_000;
/** A triangle's middle is up to 4/3 as far off as its sides, and `Deviation` adds an eighth. */
const ERROR_PER_BULGE = 1.5;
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

/** What measuring a shape needs. Lengths are in the file's units, as its shells are. */
interface Scale {
  unit: number;
  deflection: number;
  noise: number;
  /** Of its polygons, or of its seams. */
  looseness: number;
}

/** Meshes are in millimetres, and can be refined. */
export interface Tessellation {
  mesh: ModelMesh;
  /** The same faces: those of each solid, and then those of any open shells. */
  solids: ModelMesh[];
  lostFaces: number;
}

export async function tessellate(
  { bytes, bodies, unit }: Source,
  peer: Peer,
): Promise<Tessellation> {
  const given = await peer.tessellate(bytes, DEFLECTION);
  let shells = given.map((shell) => shellOf(shell, bodies, unit));
  const scale = scaleFor(shells, unit, bodies.looseness);
  if (bodies.curved.length > 0) shells = fitShells(shells.map(weld), scale);
  const lostFaces = countLostFaces(given, bodies);

  const groups = shells.length > 1 ? groupShells(shells, bodies.solids) : [shells];
  const solids = groups.map((group) => refinableMesh(group, scale));
  if (solids.length === 1) return { mesh: solids[0], solids, lostFaces };
  const mesh = joinPieces(solids.map((solid) => ({ mesh: solid, transform: IDENTITY })));
  if (mesh.chordError) makeRefinable(mesh, shells, scale);
  return { mesh, solids, lostFaces };
}

/** The peer lists solids first. A surface model may be closed too. */
function groupShells(shells: Shell[], solids: number): Shell[][] {
  const [groups, open]: [Shell[][], Shell[]] = [[], []];
  for (const [i, shell] of shells.entries()) {
    if (shell.triangles.length === 0) continue;
    if (i < solids || openSidesOf(weld(shell)).length === 0) groups.push([shell]);
    else open.push(shell);
  }
  return open.length > 0 ? [...groups, open] : groups;
}

/** `unit` is the millimetres in that of the shells. */
export function scaleFor(shells: Shell[], unit: number, looseness: number): Scale {
  const { size, reach } = extentOf(shells.flatMap(({ positions }) => positions));
  return { unit, deflection: DEFLECTION * size, noise: NOISE * reach, looseness };
}

/** Divides the sides of welded shells where the peer has missed its aim. */
export const fitShells = (shells: Shell[], { deflection }: Scale): Shell[] =>
  subdivide(shells, [MOST_BULGE * deflection]);

/** One mesh of the shells, in millimetres. */
export function refinableMesh(shells: Shell[], scale: Scale): ModelMesh {
  const mesh = meshOf(shells, scale);
  if (mesh.chordError) makeRefinable(mesh, shells, scale);
  return mesh;
}

function shellOf({ positions, faces }: PeerShell, { curved }: Bodies, unit: number): Shell {
  const triangles: Triangle[] = [];
  for (const { source, triangles: indices } of faces) {
    const face = source === undefined ? undefined : curved[source];
    for (let i = 0; i < indices.length; i += 3) {
      triangles.push({ corners: [indices[i], indices[i + 1], indices[i + 2]], face });
    }
  }
  return { positions: positions.map((value) => value / unit), triangles };
}

function countLostFaces(shells: PeerShell[], { curved, polygons }: Bodies): number {
  const all = shells.flatMap(({ faces }) => faces);
  const sources = all.filter(({ triangles }) => triangles.length > 0).map(({ source }) => source);
  const painted = sources.filter((source) => source !== undefined);
  const lostPolygons = Math.max(polygons - (sources.length - painted.length), 0);
  const missing = curved.length - new Set(painted).size + lostPolygons;
  return Math.max(missing, all.length - sources.length);
}

/** Brings the sides within each of the bulges in turn. */
function subdivide(shells: Shell[], bulges: number[]): Shell[] {
  const subdividers = shells.map((shell) => new Subdivider(shell));
  let room = MOST_TRIANGLES - subdividers.reduce((sum, { size }) => sum + size, 0);
  for (const bulge of bulges) {
    for (const subdivider of subdividers) {
      room += subdivider.size;
      subdivider.reduceTo(bulge, room);
      room -= subdivider.size;
    }
  }
  return subdividers.map((subdivider) => subdivider.toShell());
}

/** Every level is made from the first, so an answer does not depend on earlier requests. */
function makeRefinable(first: ModelMesh, shells: Shell[], scale: Scale): void {
  const levels = [first];
  const aimOf = (level: number): number => errorOf(first) / LEVEL_RATIO ** level;
  const build = (level: number): ModelMesh => {
    const bulges = Array.from({ length: level }, (_, i) => aimOf(i + 1) / ERROR_PER_BULGE);
    const finer = subdivide(
      shells,
      bulges.map((bulge) => bulge / scale.unit),
    );
    return refinable(meshOf(finer, scale), refine);
  };
  const refine = async (target: number): Promise<ModelMesh> => {
    if (!(target >= 0)) throw badOption('chordError', target, 'a length of zero or more');
    // Nothing is gained below the file's own looseness.
    const wanted = Math.max(target, 2 * (first.precision ?? 0), aimOf(LAST_LEVEL));
    let best = first;
    for (let level = 1; level <= LAST_LEVEL && errorOf(best) > wanted; level++) {
      if (aimOf(level) > wanted) continue;
      const mesh = (levels[level] ??= build(level));
      if (errorOf(mesh) < errorOf(best)) best = mesh;
      // To miss by a whole level is to have met a limit.
      if (errorOf(mesh) > aimOf(level - 1) || mesh.indices.length >= 3 * MOST_TRIANGLES) break;
    }
    return best;
  };
  refinable(first, refine);
}

const errorOf = ({ chordError = 0 }: ModelMesh): number => chordError;

const refinable = (mesh: ModelMesh, refine: ModelMesh['refine']): ModelMesh =>
  Object.defineProperty(mesh, 'refine', { value: refine });

/** Joins shells in millimetres, and measures how far they are from their faces. */
function meshOf(shells: Shell[], { unit, deflection, noise, looseness }: Scale): ModelMesh {
  const deviation = new Deviation(noise, looseness);
  let unmeasured = 0;
  const meshes = shells.map(({ positions, triangles }) => {
    const byFace = new Map<Face | undefined, number[][]>();
    for (const { face, corners } of triangles) addToGroup(byFace, face, corners);
    const indices = [...byFace].flatMap(([face, corners]) => {
      const own = corners.flat();
      if (face && !deviation.add(face, positions, own)) unmeasured = UNMEASURED_ERROR * deflection;
      return own;
    });
    return {
      positions: Float64Array.from(positions, (value) => value * unit),
      indices: Uint32Array.from(indices),
    };
  });
  const mesh: ModelMesh = inOrderOfUse(joinMeshes(meshes));
  const precision = Math.max(deviation.looseness, looseness);
  const chordError = Math.max(deviation.chordError, unmeasured);
  if (precision > noise) mesh.precision = unit * precision;
  if (chordError > 0) mesh.chordError = unit * chordError;
  return mesh;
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

/** One mesh of several, with their transforms baked in, and the greatest of their errors. */
function joinPieces(pieces: Piece[]): ModelMesh {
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
  return mesh;
}

/** As `joinPieces`, and it is refined by refining them. */
export function combine(pieces: Piece[]): ModelMesh {
  const mesh = joinPieces(pieces);
  if (!mesh.chordError) return mesh;
  return refinable(mesh, async (target) => {
    const finer: Piece[] = [];
    for (const { mesh: piece, transform } of pieces) {
      finer.push({ mesh: (await piece.refine?.(target / scaleOf(transform))) ?? piece, transform });
    }
    return finer.every((piece, i) => piece.mesh === pieces[i].mesh) ? mesh : combine(finer);
  });
}
