import { addToGroup } from '../../math/grouping.js';
import type { Work } from '../../math/pacing.js';
import type { NamedPart } from '../types.js';
import type { Exception, Kinship } from './read.js';
import type { Members, Selector } from './select.js';

export type PairTest = (a: number, b: number) => boolean;

const isOneOf = (id: string | undefined, ...ids: (string | undefined)[]): boolean =>
  id !== undefined && ids.includes(id);

/** Each is asked both ways round. An id may be a path, which means something only in its own file. */
const ARE_KIN: Record<Kinship, (a: NamedPart, b: NamedPart) => boolean> = {
  sameAssembly: (a, b) => a.file === b.file && isOneOf(a.parent, b.parent, b.id),
  // A wall may come as its layers, each with the wall as its parent.
  host: (a, b) => a.file === b.file && isOneOf(a.host, b.id, b.parent),
  sameSystem: (a, b) => a.systems?.some((system) => b.systems?.includes(system)) ?? false,
  sameFile: (a, b) => isOneOf(a.file, b.file),
};

/** Tells whether any of the exceptions covers a pair. */
export function* exceptionTest(
  exceptions: Exception[],
  parts: readonly NamedPart[],
  selector: Selector,
): Work<PairTest> {
  const kinships = exceptions.filter((exception) => typeof exception === 'string');
  // By part, so that a long list of named pairs costs other pairs nothing.
  const partners = new Map<number, Members[]>();
  for (const sides of exceptions.filter((exception) => typeof exception !== 'string')) {
    const [first, second] = [yield* selector.select(sides[0]), yield* selector.select(sides[1])];
    const [fewer, more] = first.size <= second.size ? [first, second] : [second, first];
    for (const part of fewer) addToGroup(partners, part, more);
  }
  const covers: PairTest = (a, b) =>
    kinships.some((kinship) => ARE_KIN[kinship](parts[a], parts[b])) ||
    (partners.get(a)?.some((set) => set.has(b)) ?? false);
  return (a, b) => covers(a, b) || covers(b, a);
}
