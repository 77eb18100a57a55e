import { allocate } from '../../geometry/allocate.js';
import { inDiagonals, SEAM_WIDTH } from '../../geometry/seams.js';
import { addScaled, vec3 } from '../../volumes/vector.js';
import { isNearlyClosed, type Skin } from './closure.js';
import type { Patchwork } from './patches.js';
import { gatherSides } from './sides.js';
import { compact, TriangleMeasure, type Triangles, vertexAt } from './triangles.js';

/** A tetrahedron's: fewer triangles enclose nothing. */
const FEWEST_FACES = 4;

/** A closed or nearly closed surface. */
export interface Shell {
  /** Facing outward, into the whole mesh's vertices. */
  indices: Uint32Array;
  /** The same triangles with their own vertices. */
  own: Triangles;
  patches: number[];
  /** From 1 if it was given facing outward to -1 if inward, by area. */
  facing: number;
  /** Whether its triangles had to be reversed to face outward, as those that line a cell do. */
  isLining: boolean;
}

/** What the patches of a mesh amount to. */
export interface Shells {
  bodies: Shell[];
  /** Patches between two cells, such as the face that two blocks share. */
  partitions: number[];
  /** Patches that enclose nothing. */
  sheets: number[];
}

type WeightOf = (patch: number, face: number) => number;

export function findShells(mesh: Patchwork, positions: Float64Array): Shells {
  const setOf = gatherSides(mesh);
  const scratch = allocate(Uint32Array, positions.length / 3);
  const enclose = (patches: number[], weightOf: WeightOf): Shell | null =>
    encloseWith(mesh, patches, weightOf, (indices) => compact({ positions, indices }, scratch));
  const all = [...mesh.patches.keys()];

  // A patch with both sides in one set is a fin, and adds nothing to what the set encloses.
  const isFin = (patch: number): boolean => setOf[2 * patch] === setOf[2 * patch + 1];
  const twoSided = all.filter((patch) => !isFin(patch));
  const sets = groupBy(twoSided, (patch) => [setOf[2 * patch], setOf[2 * patch + 1]]);
  const beyond = (set: number, patch: number): number =>
    setOf[2 * patch] + setOf[2 * patch + 1] - set;
  const closed = new Map<number, Shell>();
  const bodies: Shell[] = [];
  for (const [set, patches] of sets) {
    // Usually one other set is this one seen from behind, and the two are a single shell.
    const other = beyond(set, patches[0]);
    const isPlain =
      sets.get(other)?.length === patches.length && patches.every((p) => beyond(set, p) === other);
    if (isPlain && other < set) continue;
    const shell = enclose(patches, (patch) => (setOf[2 * patch] === set ? 1 : -1));
    if (!shell) continue;
    if (isPlain || !shell.isLining) bodies.push(shell);
    closed.set(set, shell);
  }

  const isUsed = new Set(bodies.flatMap((body) => body.patches));
  const adopt = (shell: Shell | null): void => {
    if (!shell) return;
    bodies.push(shell);
    for (const patch of shell.patches) isUsed.add(patch);
  };
  // A flange all round a body cuts its outside in two, and leaves only its lining closed.
  for (const [set, shell] of closed) {
    if (shell.patches.some((p) => !isUsed.has(p) && !closed.has(beyond(set, p)))) adopt(shell);
  }
  const isPartition = (patch: number): boolean =>
    !isFin(patch) && closed.has(setOf[2 * patch]) && closed.has(setOf[2 * patch + 1]);
  // A surface that passes through itself at an edge has no sides to tell apart. It may be well
  // wound as it was given, or else have patches that are nearly closed by themselves.
  const tangled = all.filter((patch) => !isUsed.has(patch) && !isPartition(patch));
  const tangles = groupBy(tangled, (patch) => [Math.min(setOf[2 * patch], setOf[2 * patch + 1])]);
  const asGiven: WeightOf = (_, face) => mesh.faces.copies[face] * mesh.turns[face];
  for (const patches of tangles.values()) {
    const given = patches.length > 1 ? enclose(patches, asGiven) : null;
    if (given) adopt(given);
    else for (const patch of patches.filter(isFin)) adopt(enclose([patch], () => 1));
  }

  const rest = all.filter((patch) => !isUsed.has(patch));
  return {
    bodies,
    partitions: rest.filter(isPartition),
    sheets: rest.filter((patch) => !isPartition(patch)),
  };
}

function groupBy(items: number[], keysOf: (item: number) => number[]): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  for (const item of items) {
    for (const key of keysOf(item)) if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

function encloseWith(
  mesh: Patchwork,
  patches: number[],
  weightOf: WeightOf,
  isolate: (indices: Uint32Array) => Triangles,
): Shell | null {
  const indices = mesh.indicesOf(patches, weightOf);
  if (indices.length < 3 * FEWEST_FACES) return null;
  const own = isolate(indices);
  const skin = measureSkin(own);
  // No thicker than a seam, it is the two faces of a sheet.
  if (2 * Math.abs(skin.volume) <= SEAM_WIDTH * skin.area || !isNearlyClosed(skin)) return null;

  const isLining = skin.volume < 0;
  if (isLining) {
    indices.reverse();
    if (own.indices !== indices) own.indices.reverse();
  }
  let area = 0;
  let agreement = 0;
  for (const index of patches) {
    const patch = mesh.patches[index];
    area += patch.area;
    agreement += patch.agreement * Math.sign(weightOf(index, patch.faces[0]));
  }
  return { indices, own, patches, isLining, facing: (isLining ? -agreement : agreement) / area };
}

function measureSkin({ positions: given, indices }: Triangles): Skin {
  const positions = inDiagonals(given, indices);
  // With holes the volume depends on the apex, which the mean vertex keeps near to them all.
  let apex = vec3(0, 0, 0);
  const count = positions.length / 3;
  for (let i = 0; i < count; i++) apex = addScaled(apex, vertexAt(positions, i), 1 / count);
  const triangle = new TriangleMeasure(positions, apex);
  let area = 0;
  let volume = 0;
  for (let at = 0; at < indices.length; at += 3) {
    area += triangle.of(indices, at).area;
    volume += triangle.volume;
  }
  return { positions, indices, area, volume };
}
