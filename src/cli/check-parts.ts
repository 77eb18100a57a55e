import { type ClashOptions, type ClashReport, findClashes } from '../clash/index.js';
import { SolidhitError } from '../index.js';
import type { ModelMesh } from '../io/index.js';
import { Refusal } from './exit-status.js';
import type { FilePart } from './inputs.js';

/** `findClashes`, but a part that it refuses is named by its file and name, not by its index. */
export async function checkParts(
  parts: readonly FilePart[],
  options: Omit<ClashOptions, 'against'> & { against?: readonly FilePart[] },
): Promise<ClashReport> {
  try {
    return await findClashes(parts, options);
  } catch (error) {
    const place =
      error instanceof SolidhitError && /^(parts|against)\[(\d+)\]\.(.*)/s.exec(error.message);
    if (!place) throw error;
    const [, set, index, problem] = place;
    const part = (set === 'parts' ? parts : options.against)?.[Number(index)];
    throw part ? new Refusal(`${part.file}, part "${part.name}": ${problem}`) : error;
  }
}

/** The clash check decides what is solid. Against nothing, it only prepares each mesh. */
export async function solidMeshes(parts: readonly FilePart[]): Promise<Set<ModelMesh>> {
  const distinct = new Map(parts.map((part) => [part.mesh, part]));
  const report = await checkParts([...distinct.values()], { against: [] });
  return new Set([...distinct.keys()].filter((_, i) => report.parts[i].solid));
}
