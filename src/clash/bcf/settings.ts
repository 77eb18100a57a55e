import { transformOf } from '../../math/affine.js';
import { badOption, readOptions } from '../../math/options.js';
import { copyPose, posePlace } from '../../math/pose.js';
import { vec3 } from '../../math/vec3.js';
import { MAX_MAGNITUDE } from '../../math/vectors.js';
import type { BcfOptions, BcfReport, BcfVersion } from './types.js';
import { isBlank } from './xml.js';

const VERSIONS: readonly BcfVersion[] = ['2.1', '3.0'];

const OPTIONS = ['metersPerUnit', 'up', 'files', 'version', 'author', 'date', 'snapshots'] as const;
const PNG_SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];

/** The options, checked and with their defaults. */
export interface Settings {
  version: BcfVersion;
  author: string;
  /** As xs:dateTime. */
  date: string;
  hasUnit: boolean;
  /** From the report's world space to a file's own, in metres with z up. */
  frameOf: (file: string | undefined) => Float64Array;
  snapshots: ReadonlyMap<string, Uint8Array>;
}

/** From a space with this unit and up axis to BCF's. */
function toMetresZUp(metersPerUnit: number | null, up: BcfOptions['up']): Float64Array {
  const size = metersPerUnit ?? 1;
  const [x, y, z, origin] = [vec3(size, 0, 0), vec3(0, size, 0), vec3(0, 0, size), vec3(0, 0, 0)];
  return up === 'y' ? transformOf(x, z, vec3(0, -size, 0), origin) : transformOf(x, y, z, origin);
}

export function readSettings(
  given: BcfOptions | undefined,
  { metersPerUnit }: BcfReport,
): Settings {
  const options = readOptions(given, 'writeBcf', OPTIONS);
  const unit = options.metersPerUnit ?? metersPerUnit ?? null;
  const { version = '2.1', author = 'solidhit', date = new Date() } = options;
  if (!VERSIONS.includes(version)) throw badOption('version', version, '"2.1" or "3.0"');
  if (typeof author !== 'string' || isBlank(author)) throw badOption('author', author, 'a name');
  if (!(date instanceof Date && date.getUTCFullYear() >= 1 && date.getUTCFullYear() <= 9999)) {
    throw badOption('date', date, 'a valid Date, from the year 1 to 9999');
  }
  return {
    version,
    author,
    date: `${date.toISOString().slice(0, 19)}Z`,
    hasUnit: unit !== null,
    frameOf: readFrames(unit, options),
    snapshots: readSnapshots(options),
  };
}

function readFrames(unit: number | null, { up, files = [] }: BcfOptions): Settings['frameOf'] {
  if (unit !== null && !(typeof unit === 'number' && unit > 0 && unit <= MAX_MAGNITUDE)) {
    throw badOption('metersPerUnit', unit, "the model's unit, such as 0.001");
  }
  if (![undefined, null, 'y', 'z'].includes(up)) throw badOption('up', up, '"y" or "z"');
  if (!Array.isArray(files as unknown)) throw badOption('files', files, 'an array');
  const frames = new Map<string | undefined, Float64Array>();
  for (const [i, entry] of files.entries()) {
    if (typeof entry?.file !== 'string') throw badOption(`files[${i}]`, entry, '{ file, pose }');
    frames.set(entry.file, copyPose(entry.pose, posePlace(`files[${i}].pose`)));
  }
  const usual = toMetresZUp(unit, up);
  return (file) => frames.get(file) ?? usual;
}

function readSnapshots({ snapshots = new Map() }: BcfOptions): Settings['snapshots'] {
  if (!((snapshots as unknown) instanceof Map)) throw badOption('snapshots', snapshots, 'a Map');
  for (const [key, png] of snapshots) {
    if (png instanceof Uint8Array && PNG_SIGNATURE.every((byte, i) => png[i] === byte)) continue;
    throw badOption(`The snapshot of ${key}`, png, "a PNG file's bytes, as a Uint8Array");
  }
  return snapshots;
}
