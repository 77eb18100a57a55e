import type { ClashIdentity } from './types.js';

const TEXTS = ['file', 'id', 'type', 'storey', 'parent', 'parentName', 'host'] as const;
const LISTS = ['supertypes', 'assemblyTypes', 'systems'] as const;

const isText = (value: unknown): boolean =>
  (typeof value === 'string' && value !== '') || Number.isFinite(value);

/**
 * Copies what a part says of itself. A part may be the caller's own object, in which `parent` or
 * `file` means something else, so a value that is neither text nor a number is passed over.
 */
export function readIdentity(part: ClashIdentity): ClashIdentity {
  const identity: ClashIdentity = {};
  for (const key of TEXTS) if (isText(part[key])) identity[key] = String(part[key]);
  for (const key of LISTS) {
    const texts = [part[key]].flat().filter(isText).map(String);
    if (texts.length > 0) identity[key] = texts;
  }
  return identity;
}
