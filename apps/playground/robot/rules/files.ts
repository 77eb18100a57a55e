import { loadRobot, type Robot } from 'solidhit/robot';

/** A file that was dropped or picked, with as much of its path as the browser tells. */
export interface GivenFile {
  readonly path: string;
  readonly file: Blob;
}

/** The likeliest first. A xacro file is taken so that the library can say how to expand it. */
const DESCRIPTIONS = [/\.urdf$/i, /\.urdf\.(xacro|xml)$/i, /(?<!\.srdf)\.xacro$/i];

const partsOf = (path: string): string[] => path.toLowerCase().split(/[\\/]+/);
const stemOf = (path: string): string | undefined => partsOf(path).at(-1)?.split('.')[0];
const bytesOf = async ({ file }: GivenFile): Promise<Uint8Array> =>
  new Uint8Array(await file.arrayBuffer());

function commonLength(a: string[], b: string[]): number {
  const differing = a.findIndex((part, i) => part !== b[i]);
  return differing < 0 ? a.length : differing;
}

/** Those that score highest. */
function best(files: GivenFile[], score: (path: string) => number): GivenFile[] {
  const most = files.reduce((high, { path }) => Math.max(high, score(path)), 0);
  return files.filter(({ path }) => score(path) === most);
}

const nearestTo = (urdf: GivenFile, files: GivenFile[]): GivenFile[] =>
  best(files, (path) => commonLength(partsOf(path), partsOf(urdf.path)));

function theOnly(files: GivenFile[]): GivenFile | undefined {
  if (files.length <= 1) return files[0];
  const paths = files.map(({ path }) => path).join(' and ');
  throw new Error(`${paths} fit equally well. Give only one of them.`);
}

export function findDescriptions(files: GivenFile[]): GivenFile[] {
  const kinds = DESCRIPTIONS.map((name) => files.filter(({ path }) => name.test(path)));
  return (kinds.find(({ length }) => length > 0) ?? []).sort((a, b) =>
    a.path.localeCompare(b.path),
  );
}

/** The file whose path ends most like the reference and, of several, lies nearest to the URDF. */
export function findMesh(reference: string, urdf: GivenFile, files: GivenFile[]): GivenFile {
  const wanted = partsOf(reference).reverse();
  const suffix = (path: string): number => commonLength(partsOf(path).reverse(), wanted);
  const named = files.filter(({ path }) => suffix(path) > 0);
  const found = theOnly(nearestTo(urdf, best(named, suffix)));
  if (!found) throw new Error('it is not among the files. Drop it, or its folder, on the page.');
  return found;
}

function findSrdf(urdf: GivenFile, files: GivenFile[]): GivenFile | undefined {
  const srdfs = files.filter(({ path }) => /\.srdf$/i.test(path));
  const namesakes = srdfs.filter(({ path }) => stemOf(path) === stemOf(urdf.path));
  // Among several robots, one of another name is another robot's.
  const alone = findDescriptions(files).length === 1;
  return theOnly(nearestTo(urdf, namesakes.length === 0 && alone ? srdfs : namesakes));
}

export async function readRobot(urdf: GivenFile, files: GivenFile[]): Promise<Robot> {
  const srdf = findSrdf(urdf, files);
  return loadRobot(await bytesOf(urdf), {
    srdf: srdf && (await bytesOf(srdf)),
    readFile: (reference) => bytesOf(findMesh(reference, urdf, files)),
  });
}
