import type { PartIdentity } from './types.js';

const FIELDS = [
  'id',
  'type',
  'supertypes',
  'assemblyTypes',
  'storey',
  'systems',
  'parent',
  'parentName',
  'host',
] as const;

/** The fields of a part that say what it is, without those that are empty. */
export const identityOf = (part: PartIdentity): PartIdentity =>
  Object.fromEntries(
    FIELDS.filter((field) => part[field]?.length).map((field) => [field, part[field]]),
  );
