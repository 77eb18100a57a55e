import { describe, hasCode, SolidhitError } from '../../math/errors.js';
import { type ReadContext, reasonOf } from '../context.js';
import { asBytes } from '../encoding.js';
import { openFile } from '../open.js';
import { isRelativePath } from '../side-file.js';
import { STEP_FILE } from './documents.js';
import { StepFile } from './file.js';
import type { Peer } from './peer.js';

/** Far past any real tree of folders. Links between folders could otherwise lead on for ever. */
const LONGEST_PATH = 4096;

/** Why a file is not to be had, as the end of a sentence. */
interface Failure {
  problem: string;
  /** The file is there, so no other place is tried. */
  isFound: boolean;
}

/** Reads the files that an assembly refers to through the caller's `readFile`, each only once. */
export class SideFiles {
  /** By their paths from the model's folder. */
  private readonly opened = new Map<string, StepFile | Failure>();

  constructor(
    model: StepFile,
    private bytes: number,
    private readonly peer: Peer,
    private readonly context: ReadContext,
  ) {
    this.opened.set(model.path, model);
  }

  get files(): StepFile[] {
    return [...this.opened.values()].filter((file) => file instanceof StepFile);
  }

  /** The file that `from` means by one of these names, or else a reason for an omission. */
  async find(names: string[], from: StepFile): Promise<StepFile | string> {
    const models = names.filter((name) => STEP_FILE.test(name));
    const fact = `Its shape is in another file, ${describe(models[0] ?? names[0])}`;
    if (models.length === 0) return `${fact}, which is not STEP. Export the assembly as one file.`;
    if (!this.context.readFile)
      return `${fact}. Pass a readFile option that returns it, or export the assembly as one file.`;
    let failure: Failure | undefined;
    for (const path of pathsFor(models, from.path)) {
      const file = this.opened.get(path) ?? (await this.open(path));
      this.opened.set(path, file);
      if (file instanceof StepFile) return file;
      if (file.isFound) return `${fact}, which ${file.problem}`;
      failure ??= file;
    }
    return `${fact}, which ${failure?.problem ?? 'is no other file beside the model.'}`;
  }

  private async open(path: string): Promise<StepFile | Failure> {
    const { context } = this;
    let given: unknown;
    try {
      given = await context.readFile?.(path);
    } catch (cause) {
      const advice = 'Keep it with the model, or export the assembly as one file.';
      return { problem: `could not be read (${reasonOf(cause)}). ${advice}`, isFound: false };
    }
    const bytes = asBytes(given);
    if (!bytes) {
      const problem = `readFile returned ${describe(given)} for ${describe(path)}. Return a Uint8Array.`;
      throw context.error(problem, undefined, 'INVALID_OPTION');
    }
    const inner = context.forSideFile(path);
    try {
      return await openFile(bytes, inner, (file) => {
        inner.checkBytes((this.bytes += file.bytes.length));
        return new StepFile(path, file.bytes, this.peer, inner);
      });
    } catch (error) {
      if (!(error instanceof SolidhitError) || !hasCode(error, 'INVALID_FILE')) throw error;
      const cause = error.message.slice(inner.name.length).replace(/^[,:] /, '');
      return { problem: `is not valid: ${cause}`, isFound: true };
    }
  }
}

/**
 * Where to look, from the model's folder. An absolute path or a URL is never followed, but such a
 * file has usually been sent along, so its name alone is tried beside the file that names it.
 */
function pathsFor(names: string[], from: string): Set<string> {
  const folder = from.slice(0, from.lastIndexOf('/') + 1);
  const given = names.map((name) => name.replaceAll('\\', '/'));
  const bare = given.map(fileNameOf);
  const paths = [...given, ...bare, ...bare.map((name) => name.toLowerCase())]
    .filter(isRelativePath)
    .map((path) => normalised(folder + path))
    .filter((path) => isRelativePath(path) && path !== from && path.length <= LONGEST_PATH);
  return new Set(paths);
}

export const fileNameOf = (path: string): string => path.replace(/^[^]*[\\/]/, '');

function normalised(path: string): string {
  const steps: string[] = [];
  for (const step of path.split('/')) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step && step !== '.') steps.push(step);
  }
  return steps.join('/');
}
