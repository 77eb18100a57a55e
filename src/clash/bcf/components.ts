import { fileName, isGlobalId } from '../keys-identity.js';
import type { NamedPart } from '../types.js';
import type { Clash } from './topics.js';
import { element, isBlank, leaf, type Xml } from './xml.js';

export const isIfc = ({ type }: NamedPart): boolean => /^ifc/i.test(type ?? '');

/** A path in a STEP or glTF file may look like a GlobalId, so the part must be an IFC element too. */
export const ifcGuidOf = (part: NamedPart): string | undefined =>
  isIfc(part) && isGlobalId(part.id ?? '') ? part.id : undefined;

const toolIdOf = (part: NamedPart): string =>
  [part.id, part.name, fileName(part)].find((text) => !isBlank(text)) ?? 'unnamed';

/** Parts that a viewer cannot tell apart, such as the bodies of one product, have the same one. */
const identityOf = (part: NamedPart): string =>
  ifcGuidOf(part) ?? `${fileName(part)}/${toolIdOf(part)}`;

export function componentXml(part: NamedPart): Xml {
  const IfcGuid = ifcGuidOf(part);
  if (IfcGuid) return element('Component', [], { IfcGuid });
  return element('Component', [leaf('AuthoringToolId', toolIdOf(part))]);
}

/** Each part once, on the other side from the first part that it clashes with. */
export function sidesOf(clashes: readonly Clash[]): [NamedPart[], NamedPart[]] {
  const sides: [NamedPart[], NamedPart[]] = [[], []];
  const sideOf = new Map<string, number>();
  for (const { a, b } of clashes) {
    const ordered = identityOf(a) <= identityOf(b) ? [a, b] : [b, a];
    for (const [i, part] of ordered.entries()) {
      if (sideOf.has(identityOf(part))) continue;
      const side = sideOf.get(identityOf(ordered[1 - i])) === 0 ? 1 : 0;
      sideOf.set(identityOf(part), side);
      sides[side].push(part);
    }
  }
  return sides;
}

/**
 * The part in whose file's coordinates a topic is written. Files that were brought together by
 * their map conversions each have their own, so the choice is by name, and not by their order.
 */
export function referencePartOf(clashes: readonly Clash[]): NamedPart {
  const rank = (part: NamedPart): string => `${isIfc(part) ? 0 : 1}${fileName(part)}/${part.file}`;
  return clashes
    .flatMap(({ a, b }) => [a, b])
    .reduce((first, part) => (rank(part) < rank(first) ? part : first));
}
