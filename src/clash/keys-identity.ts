// What can be relied on in a part's id, name and file, from one export to the next.
import type { NamedPart } from './types.js';

const GLOBAL_ID = /^[\w$]{22}$/;

/** What the IFC reader adds to a name that is missing or repeated. */
const NAMED_BY_GLOBAL_ID = /^(.*) \(([\w$]{22})\)$/s;

/** A namesake's or a body's number in a path. It changes when another is added or removed. Escapes are stepped over. */
const ORDINAL = /(\\.)|\[\d+\](?=\/|$)|(?<=\/body) \d+$/gs;

const APPENDED_GLOBAL_ID = / [0-3][\w$]{21}$/;

const BODY_SUFFIX = / ?\(body \d+\)$/;

export const isGlobalId = (id: string): boolean => GLOBAL_ID.test(id);

/** Without the GlobalId that it gains when another element takes the same name. */
const ownName = (name: string): string =>
  (NAMED_BY_GLOBAL_ID.exec(name)?.[1] ?? name).normalize().trim();

/** For matching, so without a body's number either. */
export const plainName = ({ name }: NamedPart): string =>
  ownName(name).replace(BODY_SUFFIX, ' (body)');

/** For people, so without a GlobalId that a converter has appended either. */
export const shownName = ({ name }: NamedPart): string =>
  ownName(name).replace(APPENDED_GLOBAL_ID, '').trim();

/** The name of the part that this is a body of, if it is one. */
export const ownerName = ({ name }: NamedPart): string | null =>
  BODY_SUFFIX.test(name) ? plainName({ name: name.replace(BODY_SUFFIX, '') }) : null;

/** Empty if it has none. A report without ids still has some in its names. */
export function lastingId({ id, name }: NamedPart): string {
  return (id ?? NAMED_BY_GLOBAL_ID.exec(name)?.[2] ?? '').replace(ORDINAL, '$1').normalize();
}

/** What a part goes by in keys. A path that is only a number is that of a nameless part. */
export const lastingName = (part: NamedPart): string =>
  lastingId(part) || (part.id ? '' : plainName(part));

/** Without its folders, by either system's separator. */
export function fileName({ file = '' }: NamedPart): string {
  return file.slice(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1).normalize();
}

/** The command gives a nameless part the name of its file. */
export function isNameless(part: NamedPart): boolean {
  const name = plainName(part);
  return name === '' || name === fileName(part).replace(/\.[^.]*$/, '');
}

/** The IFC element that a part belongs to, such as a block's wall. Another format's parent may be all. */
export const elementOf = ({ type, parent }: NamedPart): string | undefined => type && parent;
