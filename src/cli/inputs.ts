import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, parse, relative, resolve, sep } from 'node:path';
import { loadModel, type Model, type ModelLimits, type ModelPart } from '../io/index.js';
import { Refusal } from './exit-status.js';
import { explained, identityOf, isWithin } from './file-system.js';

export interface FilePart extends ModelPart {
  /** The path as the user gave it. */
  file: string;
}

export interface ModelFile extends Model {
  file: string;
  parts: FilePart[];
}

/** Reads models, and remembers every file it meets so that no output replaces one. */
export class Inputs {
  readonly identities = new Set<string>();
  /** Files that were named more than once, by the user or by an assembly too. */
  readonly repeated: string[] = [];
  private readonly limits: ModelLimits;
  /** The paths that the user gave, by their identities. */
  private readonly named = new Map<string, string>();

  /** Checks all the paths, so that a mistyped last one does not wait for the files before it. */
  constructor(
    files: readonly string[],
    { maxTriangles, maxParts, maxBytes, maxCorners }: ModelLimits,
  ) {
    this.limits = { maxTriangles, maxParts, maxBytes, maxCorners };
    for (const file of files) {
      const stats = explained(file, () => statSync(file, { bigint: true }));
      if (stats.isDirectory())
        throw new Refusal(`${file}: this is a folder. Name the files in it.`);
      if (stats.isCharacterDevice() || stats.isBlockDevice()) {
        throw new Refusal(`${file}: this is a device. Name a model file.`);
      }
      if (this.identities.has(identityOf(stats))) this.repeated.push(file);
      this.identities.add(identityOf(stats));
      this.named.set(identityOf(stats), file);
    }
  }

  async load(file: string): Promise<ModelFile> {
    const bytes = explained(file, () => readFileSync(file));
    const model = await loadModel(bytes, {
      name: file,
      limits: this.limits,
      readFile: (path) => this.readSideFile(file, path),
    });
    const stem = parse(file).name;
    return {
      ...model,
      file,
      parts: model.parts.map((part) => ({
        ...part,
        name: part.name.trim() ? part.name : stem,
        file,
      })),
      warnings: model.warnings.map((warning) => `${file}: ${warning}`),
    };
  }

  /**
   * A model chooses these paths, so they may not lead out of its folder, even through a link.
   * The loader names the model and the path, and adds the reason thrown here.
   */
  private readSideFile(model: string, path: string): Uint8Array {
    const folder = realpathSync(dirname(model));
    const confined = (target: string): string => {
      if (isWithin(folder, target)) return target;
      throw new Error("it is outside the model's folder");
    };
    const named = inAnyCase(folder, confined(resolve(folder, path)));
    const stats = statSync(named, { bigint: true, throwIfNoEntry: false });
    if (!stats) throw new Error('there is no such file');
    const target = confined(realpathSync(named));
    if (!stats.isFile()) throw new Error('it is not an ordinary file');
    const given = this.named.get(identityOf(stats));
    if (given && !this.repeated.includes(given)) this.repeated.push(given);
    this.identities.add(identityOf(stats));
    return readFileSync(target);
  }
}

/** A model from Windows may spell a path in another case than the disk does. */
function inAnyCase(folder: string, path: string): string {
  const folded = (name: string): string => name.normalize().toLowerCase();
  let found = folder;
  for (const step of relative(folder, path).split(sep)) {
    const isListed =
      !existsSync(join(found, step)) && statSync(found, { throwIfNoEntry: false })?.isDirectory();
    const spellings = isListed
      ? readdirSync(found).filter((name) => folded(name) === folded(step))
      : [];
    if (spellings.length > 1) throw new Error('several files have that name, in other cases');
    found = join(found, spellings[0] ?? step);
  }
  return found;
}
