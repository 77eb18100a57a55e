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
  private readonly limits: ModelLimits;
  /** The identity of each path that the user gave. */
  private readonly named = new Map<string, string>();
  /** The identities of the side files that each model has read. */
  private readonly sideFiles = new Map<string, Set<string>>();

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
      this.identities.add(identityOf(stats));
      this.named.set(file, identityOf(stats));
    }
  }

  /** Each file once, and none that another of them holds, as an assembly does its parts' files. */
  async loadAll(files: readonly string[], onFile?: () => void): Promise<ModelFile[]> {
    const models = new Map<string, ModelFile>();
    const held = new Set<string>();
    for (const file of files) {
      onFile?.();
      const identity = this.named.get(file) ?? file;
      if (models.has(identity) || held.has(identity)) continue;
      models.set(identity, await this.load(file));
      for (const side of this.sideFiles.get(file) ?? []) {
        if (side === identity) continue;
        held.add(side);
        models.delete(side);
      }
    }
    return [...models.values()];
  }

  /** Those of the paths that a model among these has read as side files. */
  heldBy(models: readonly ModelFile[], files: readonly string[]): string[] {
    const held = new Set(models.flatMap(({ file }) => [...(this.sideFiles.get(file) ?? [])]));
    return files.filter((file) => held.has(this.named.get(file) ?? file));
  }

  /** Those of the files whose parts are among these models' too. */
  repeatedIn(models: readonly ModelFile[], others: readonly ModelFile[]): string[] {
    const identities = new Set(models.map(({ file }) => this.named.get(file)));
    const files = others.map(({ file }) => file);
    const held = new Set(this.heldBy(models, files));
    return files.filter((file) => held.has(file) || identities.has(this.named.get(file)));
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
    this.sideFiles.set(model, (this.sideFiles.get(model) ?? new Set()).add(identityOf(stats)));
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
