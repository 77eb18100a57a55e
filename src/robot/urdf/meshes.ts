// The mesh files of a URDF. All that is read comes through the caller's readFile.
import { reasonOf } from '../../io/context.js';
import { asBytes } from '../../io/encoding.js';
import { joinMeshes } from '../../io/join.js';
import { loadModel } from '../../io/load.js';
import type { ModelFormat, ModelMesh, ModelPart } from '../../io/types.js';
import { fromMatrix, isMirror, mapPoints } from '../../math/affine.js';
import { describe, located, SolidhitError } from '../../math/errors.js';
import type { LinkGeometry, LoadRobotOptions } from '../types.js';
import type { Element } from './element.js';
import { quote } from './names.js';
import type { Tree } from './tree.js';

export interface MeshFile {
  /** All its parts, since one surface is often divided by material. */
  readonly geometry: LinkGeometry;
  readonly format: ModelFormat;
  readonly metersPerUnit: number;
  readonly warnings: readonly string[];
}

type ReadFile = LoadRobotOptions['readFile'];

/** Enough to hide a network's delay, and too few to run out of file handles. */
const FILES_AT_ONCE = 16;
/** A header, and a count of zero triangles. */
const EMPTY_STL_BYTES = 84;

/** By reference. A file that is sound and holds nothing is left out. */
export async function readMeshFiles(
  tree: Tree,
  readFile: ReadFile,
  warnings: string[],
): Promise<Map<string, MeshFile>> {
  const firstUses = new Map<string, Element>();
  for (const { collisions } of tree.links.values()) {
    for (const { geometry, element } of collisions) {
      if (geometry.kind !== 'mesh' || firstUses.has(geometry.reference)) continue;
      firstUses.set(geometry.reference, element);
    }
  }
  const files = new Map<string, MeshFile>();
  const pending = [...firstUses];
  for (let start = 0; start < pending.length; start += FILES_AT_ONCE) {
    const batch = pending.slice(start, start + FILES_AT_ONCE);
    // Waiting for all makes the error the same whichever read ends first.
    const outcomes = await Promise.allSettled(batch.map((use) => readMeshFile(...use, readFile)));
    outcomes.forEach((outcome, i) => {
      if (outcome.status === 'rejected') throw outcome.reason;
      const [reference, element] = batch[i];
      if (outcome.value) files.set(reference, outcome.value);
      for (const warning of outcome.value?.warnings ?? ['It has no triangles, and is left out.']) {
        warnings.push(element.remark(`${quote(reference)}: ${warning}`));
      }
    });
  }
  return files;
}

async function readMeshFile(
  reference: string,
  element: Element,
  readFile: ReadFile,
): Promise<MeshFile | null> {
  const subject = `the mesh ${quote(reference)}`;
  if (!readFile) {
    throw element.error(`it needs ${subject}. Pass a readFile that returns it.`, 'INVALID_OPTION');
  }
  let given: unknown;
  try {
    given = await readFile(reference);
  } catch (cause) {
    const code = cause instanceof SolidhitError ? cause.code : undefined;
    throw element.error(`${subject} could not be read: ${reasonOf(cause)}`, code, cause);
  }
  const bytes = asBytes(given);
  if (!bytes) {
    const problem = `readFile returned ${describe(given)} for ${subject}. Return a Uint8Array.`;
    throw element.error(problem, 'INVALID_OPTION');
  }
  // CAD exporters write one for each link that has no body.
  if (isEmptyStl(bytes)) return null;

  const folder = reference.slice(0, reference.replaceAll('\\', '/').lastIndexOf('/') + 1);
  const { parts, format, metersPerUnit, warnings, omitted } = await loadModel(bytes, {
    name: reference,
    readFile: (path) => readFile(folder + path),
  }).catch((error: unknown) => {
    throw located(error, element.place);
  });
  if (omitted.length > 0) {
    throw element.error(`part of ${subject} could not be read. ${omitted[0].reason}`);
  }
  const { positions, indices } = joinMeshes(parts.map(placed));
  const geometry = { kind: 'triangleMesh', positions, indices } as const;
  return { geometry, format, metersPerUnit: metersPerUnit ?? 1, warnings };
}

const isEmptyStl = (bytes: Uint8Array): boolean =>
  bytes.length === EMPTY_STL_BYTES && bytes.subarray(-4).every((byte) => byte === 0);

function placed({ mesh, pose }: ModelPart): ModelMesh {
  if (!pose) return mesh;
  const transform = fromMatrix(pose);
  return {
    positions: mapPoints(transform, Float64Array.from(mesh.positions)),
    indices: isMirror(transform) ? mesh.indices.slice().reverse() : mesh.indices,
  };
}
