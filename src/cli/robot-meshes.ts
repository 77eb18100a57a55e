import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { identityOf, isWithin } from './file-system.js';
import { declaredName, Packages } from './robot-packages.js';

const IN_PACKAGE = /^(?:package|model):\/\/([^/]*)\/+(.*)$/is;

/**
 * Reads the meshes that a URDF names. The file chooses these paths, so they may not lead out of
 * its folder and its packages, even through a link. The loader names the link and the reference,
 * and adds the reason thrown here.
 */
export class MeshFiles {
  readonly warnings = new Set<string>();
  private readonly packages: Packages;
  /** The folders that may be read. */
  private readonly roots: string[];
  private readonly namesOnePackage: boolean;

  constructor(
    urdf: { file: string; text: string },
    given: ReadonlyMap<string, string>,
    private readonly identities: Set<string>,
  ) {
    const packages = (this.packages = new Packages(urdf.file, given));
    this.roots = [...packages.folders, ...packages.own, ...given.values()];
    this.namesOnePackage = new Set(urdf.text.match(/package:\/\/[^/"']*/g)).size === 1;
  }

  read(reference: string): Uint8Array {
    const path = reference.trim().replaceAll('\\', '/');
    const inPackage = IN_PACKAGE.exec(path);
    if (inPackage) return this.readInPackage(inPackage[1], inPackage[2]);
    if (/^(?!file:)[a-z][\w+.-]+:\/\//i.test(path)) {
      throw new Error('nothing is fetched. Save the mesh, and name it by its path');
    }
    const local = path.replace(/^file:\/\/(localhost(?=\/))?(\/(?=[a-z]:))?/i, '');
    const { folders, own } = this.packages;
    return this.readFirst(isAbsolute(local) ? [''] : [...folders, ...own], local);
  }

  private readInPackage(name: string, path: string): Uint8Array {
    const { folders, own } = this.packages;
    const around = [...folders, ...own];
    const holder = around.find((folder) => existsSync(join(folder, path)));
    if (name === '') {
      // Exporters write package:/// before a relative path, a package's name or an absolute path.
      const [first, ...others] = path.split('/');
      if (holder) return this.readFirst([holder], path);
      if (others.length > 0 && this.packages.find(first)) {
        return this.readInPackage(first, others.join('/'));
      }
      return this.readFirst(existsSync(`/${path}`) ? ['/'] : around, path);
    }

    const folder = this.packages.find(name);
    if (folder) return this.readFirst([folder], path, name);
    // A download often renames the package's folder. With a second package, it could be either's.
    if (holder && this.namesOnePackage && declaredName(holder) === undefined) {
      this.warnings.add(
        `no folder is named ${name}, so that package was taken to be ${shown(holder)}, ` +
          `which has its meshes. To choose, add --package ${name}=DIR.`,
      );
      return this.readFirst([holder], path, name);
    }
    throw new Error(
      `the package ${name} was not found. Add --package ${name}=DIR, where DIR holds ${path}` +
        (holder ? `, as ${shown(holder)} does` : ''),
    );
  }

  private readFirst(folders: string[], path: string, packageName?: string): Uint8Array {
    const roots = [...this.roots, ...(packageName ? folders : [])].flatMap((root) => [
      resolve(root),
      realpathSync(root),
    ]);
    const isAllowed = (target: string): boolean => roots.some((root) => isWithin(root, target));
    const outside = new Error(
      "it is outside the URDF's folder and its packages. " +
        'To let a folder be read, add --package NAME=DIR, with any name',
    );
    const candidates = folders
      .flatMap((folder) => [resolve(folder, path), resolve(folder, unescape(path))])
      .filter((candidate, i, all) => isAllowed(all[0]) && isAllowed(candidate));
    if (candidates.length === 0) throw outside;
    const named = candidates.find((candidate) => existsSync(candidate));
    if (!named) {
      const hint = packageName && `. If the package is elsewhere, add --package ${packageName}=DIR`;
      throw new Error(`there is no file ${shown(candidates[0])}${hint ?? ''}`);
    }
    const target = realpathSync(named);
    if (!isAllowed(target)) throw outside;
    const stats = statSync(target, { bigint: true });
    if (!stats.isFile()) throw new Error('it is not an ordinary file');
    this.identities.add(identityOf(stats));
    return readFileSync(target);
  }
}

const shown = (path: string): string =>
  isWithin(process.cwd(), path) ? `./${relative('', path)}` : path;
