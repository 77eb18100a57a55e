// The bodies of a part, as parts of their own.
import { badOption } from '../../math/options.js';
import type { Work } from '../../math/pacing.js';
import type { Assembly } from '../assembly.js';
import type { ClashMesh, ClashPart } from '../types.js';

/** None for a part of one body, which has nothing to compare. */
export function bodiesOf({ bodies }: ClashPart, place: string): readonly ClashMesh[] {
  if (bodies === undefined || bodies === null) return [];
  if (!Array.isArray(bodies)) throw badOption(`${place}.bodies`, bodies, 'an array of meshes');
  return bodies.length > 1 ? bodies : [];
}

/** Appends the bodies of each owner to the assembly, which has the parts already. */
export function* addBodies(
  assembly: Assembly,
  parts: readonly ClashPart[],
  owners: readonly number[],
): Work<void> {
  const bodies = owners.map((part) => bodiesOf(parts[part], assembly.places[part]));
  assembly.makeRoom(bodies.flat().length);
  for (const [i, part] of owners.entries()) {
    const { pose, metersPerUnit } = parts[part];
    const [whole, place] = [assembly.parts[part], assembly.places[part]];
    for (const [index, mesh] of bodies[i].entries()) {
      const name = `${whole.name} (body ${index + 1})`.trimStart();
      const id = whole.id && `${whole.id}/body ${index + 1}`;
      const kin = { parent: whole.id, parentName: whole.name };
      assembly.add(
        { ...whole, name, id, ...kin, mesh, pose, metersPerUnit },
        `${place}.bodies[${index}]`,
      );
      assembly.parts[assembly.parts.length - 1].body = { part, index };
      yield;
    }
  }
}
