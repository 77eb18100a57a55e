// Where the packages that a URDF names are, among the folders around it.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { isWithin } from './file-system.js';
import { outlineOf } from './xml.js';

/** Enough for `NAME/robots/arm/urdf/old/arm.urdf`. */
const MOST_LEVELS_UP = 4;
/** Enough for `src/vendor/repository/group/NAME`. */
const WORKSPACE_DEPTH = 4;
const IGNORE_MARKERS = ['COLCON_IGNORE', 'CATKIN_IGNORE', 'AMENT_IGNORE'];

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** The name in the folder's package.xml. */
export function declaredName(folder: string): string | undefined {
  const manifest = join(folder, 'package.xml');
  if (!existsSync(manifest) || !statSync(manifest).isFile()) return undefined;
  const { children } = outlineOf(readFileSync(manifest, 'utf8'));
  return children.find(({ name }) => name === 'name')?.text.trim();
}

/** A home folder, those above it and those at the top of a disk hold much that is no robot's. */
const isBroad = (folder: string): boolean =>
  isWithin(folder, homedir()) || dirname(dirname(folder)) === dirname(folder);

/** The folder and those above it that could belong to a robot, nearest first. */
function ancestorsOf(folder: string): string[] {
  const parent = dirname(folder);
  return [folder, ...(isBroad(parent) ? [] : ancestorsOf(parent))];
}

/** The package that a folder is in: by its package.xml, or else by the custom of a `urdf` folder. */
function ownPackageOf(folder: string): string | undefined {
  const near = ancestorsOf(folder).slice(0, MOST_LEVELS_UP + 1);
  return (
    near.find((each) => declaredName(each) !== undefined) ??
    near.find((_, i) => i > 0 && /^(urdfs?|robots)$/i.test(basename(near[i - 1])))
  );
}

/** As ROS's build tools search: not within a package, nor where a marker forbids it. */
function* packagesUnder(folder: string, depth: number): Generator<[string, string]> {
  let entries: string[];
  try {
    entries = readdirSync(folder).sort();
  } catch {
    return;
  }
  if (IGNORE_MARKERS.some((marker) => entries.includes(marker))) return;
  const name = entries.includes('package.xml') ? declaredName(folder) : undefined;
  if (name !== undefined) return yield [name, folder];
  if (depth === 0) return;
  for (const entry of entries) {
    if (!entry.startsWith('.')) yield* packagesUnder(join(folder, entry), depth - 1);
  }
}

export class Packages {
  /** The URDF's folder. If the URDF is a link, as in a workspace's install space, both ends count. */
  readonly folders: string[];
  /** The package that it is in, if any. */
  readonly own: string[];
  private readonly found: Map<string, string | undefined>;

  constructor(urdf: string, given: ReadonlyMap<string, string>) {
    const ends = [realpathSync(dirname(urdf))];
    // A pipe has no real path.
    if (statSync(urdf).isFile()) ends.push(dirname(realpathSync(urdf)));
    this.folders = [...new Set(ends)];
    this.own = this.folders.flatMap((folder) => ownPackageOf(folder) ?? []);
    this.found = new Map([...given].map(([name, folder]) => [name, resolve(folder)]));
  }

  find(name: string): string | undefined {
    if (!this.found.has(name)) {
      this.found.set(name, /^\.*$/.test(name) ? undefined : this.search(name));
    }
    return this.found.get(name);
  }

  private search(name: string): string | undefined {
    const near = this.folders.flatMap((each) => ancestorsOf(each).slice(0, MOST_LEVELS_UP + 1));
    return (
      near.find((folder) => declaredName(folder) === name) ??
      near.find((folder) => basename(folder) === name) ??
      this.inWorkspace(name) ??
      this.besideByName(name)
    );
  }

  private inWorkspace(name: string): string | undefined {
    for (const start of [...this.own, ...this.folders]) {
      const source = ancestorsOf(start).find((folder) => basename(folder) === 'src');
      const places = [packagesUnder(start, 1), packagesUnder(dirname(start), 1)];
      if (source) places.push(packagesUnder(source, WORKSPACE_DEPTH));
      for (const place of places) {
        for (const [declared, folder] of place) if (declared === name) return folder;
      }
      // colcon installs each package as install/NAME/share/NAME.
      const installed = resolve(start, '../../..', name, 'share', name);
      if (basename(dirname(start)) === 'share' && isFolder(installed)) return installed;
    }
    return undefined;
  }

  /** With no package.xml to vouch for it, a link is not followed. */
  private besideByName(name: string): string | undefined {
    const workspaces = this.own.map((own) => dirname(own)).filter((each) => !isBroad(each));
    return [...this.folders, ...this.own, ...workspaces]
      .map((folder) => join(folder, name))
      .find((folder) => isFolder(folder) && realpathSync(folder) === folder);
  }
}
