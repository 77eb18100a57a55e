import { badOption } from '../math/options.js';
import { fileName, lastingId } from './keys-identity.js';
import type { ClashOptions, NamedPart } from './types.js';

/** Tells whether a part of an earlier run is among what this one failed to read. */
export function readOmissions(omitted: ClashOptions['omitted'] = []): (part: NamedPart) => boolean {
  const isOmission = (each: Partial<NamedPart> | null): boolean =>
    typeof each?.name === 'string' && typeof (each.file ?? '') === 'string';
  const given: unknown = omitted;
  if (!Array.isArray(given) || !omitted.every(isOmission)) {
    throw badOption('omitted', omitted, 'an array of { name }, such as model.omitted');
  }
  const names = new Set(omitted.flatMap(({ name }) => [name, lastingId({ name })]).filter(Boolean));
  // Geometry with no name could be that of any part in its file.
  const files = new Set(omitted.filter(({ name }) => !name).map(fileName));
  return (part) =>
    names.has(part.name) ||
    names.has(lastingId(part)) ||
    files.has(fileName(part)) ||
    files.has('');
}
