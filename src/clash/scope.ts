// The pairs that `against` and `betweenFiles` allow.
import { SolidhitError } from '../math/errors.js';
import type { NamedPart } from './types.js';

export class Scope {
  /** `split` is the index of the first part of `against`, or null without it. */
  constructor(
    private readonly parts: readonly NamedPart[],
    private readonly split: number | null,
    private readonly betweenFiles: boolean,
  ) {}

  allows(a: number, b: number): boolean {
    const { parts, split } = this;
    if (split !== null && a < split === b < split) return false;
    return !this.betweenFiles || parts[a].file !== parts[b].file;
  }

  /** Whether it allows any two different parts, one from each list. */
  allowsAny(first: Iterable<number>, second: Iterable<number>): boolean {
    const others = this.samplesOf(second);
    return this.samplesOf(first).some((a) => others.some((b) => a !== b && this.allows(a, b)));
  }

  /** A check of files against each other that could find nothing must not pass. */
  checkFiles(places: readonly string[]): void {
    if (!this.betweenFiles) return;
    const { parts } = this;
    const lacking = parts.findIndex(({ file }) => file === undefined);
    if (lacking >= 0) {
      const message = `${places[lacking]}.file is missing, and betweenFiles needs it.`;
      throw new SolidhitError('INVALID_OPTION', message);
    }
    if (this.allowsAny(parts.keys(), parts.keys())) return;
    throw new SolidhitError(
      'INVALID_OPTION',
      'Only pairs between files were asked for, and there is no such pair. Give at least two files.',
    );
  }

  /** Two parts from each side of the split, unlike in what must differ, stand for all the others. */
  private samplesOf(list: Iterable<number>): number[] {
    const sides = [new Map<unknown, number>(), new Map<unknown, number>()];
    for (const part of list) {
      const side = sides[Number(part < (this.split ?? 0))];
      if (side.size < 2) side.set(this.betweenFiles ? this.parts[part].file : part, part);
    }
    return sides.flatMap((side) => [...side.values()]);
  }
}
