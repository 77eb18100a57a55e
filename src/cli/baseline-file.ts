import { basename } from 'node:path';
import { Baseline, type BaselinePair, type BaselinePart, readBaseline } from '../clash/baseline.js';
import { fileName, lastingId } from '../clash/keys-identity.js';
import { SolidhitError } from '../index.js';
import { compose, fromMatrix, IDENTITY, inverse, mapPoint } from '../math/affine.js';
import { greatest, least, vec3 } from '../math/vec3.js';
import { Refusal } from './exit-status.js';
import { parseJson } from './json-text.js';
import { quarterTurn } from './poses.js';
import type { Assembly } from './reconcile.js';
import { readText } from './text-file.js';

/** The sine of a turn that is only rounding. */
const SKEW = 1e-9;

/** An earlier report, and what it says of the frame that its points are in. */
export interface BaselineFile {
  baseline: Baseline;
  up: unknown;
  /** What undoes the map conversion of each file that had one applied, by its path. */
  georeferences: Map<unknown, Float64Array>;
}

/** Reads and checks an earlier `--json` report. Call it before the models are read. */
export function readBaselineFile(file: string): BaselineFile {
  const { text } = readText(file);
  if (text.trim() === '') {
    throw new Refusal(
      `${file}: the baseline is empty. A shell empties the file after ">" before the command ` +
        'starts, so name the new report with --json FILE instead.',
    );
  }
  const report = parseJson(file, text);
  try {
    const baseline = readBaseline(report, '');
    const { up, files } = report as { up?: unknown; files?: unknown };
    return { baseline, up, georeferences: georeferencesIn(files) };
  } catch (error) {
    throw error instanceof SolidhitError ? new Refusal(`${file}: ${error.message}`) : error;
  }
}

function georeferencesIn(files: unknown): BaselineFile['georeferences'] {
  type Entry = { file?: unknown; georeference?: { pose?: unknown } } | null;
  const poses: BaselineFile['georeferences'] = new Map();
  for (const [i, entry] of (Array.isArray(files) ? (files as Entry[]) : []).entries()) {
    const pose = entry?.georeference?.pose;
    if (pose == null) continue;
    const isMatrix = Array.isArray(pose) && pose.length === 16 && pose.every(Number.isFinite);
    const undone = isMatrix && inverse(fromMatrix(pose as number[]));
    if (!undone || !undone.every(Number.isFinite)) {
      throw new SolidhitError('INVALID_FILE', `files[${i}].georeference.pose is not a 4×4 pose.`);
    }
    poses.set(entry?.file, undone);
  }
  return poses;
}

/**
 * The baseline in this run's frame, knowing what could not be read. The first file gives the up
 * axis and may give the origin, so both can change with the order of the files.
 */
export function adaptBaseline(earlier: BaselineFile, assembly: Assembly): Baseline {
  const { parts, pairs, metersPerUnit } = earlier.baseline;
  const scale =
    metersPerUnit && assembly.metersPerUnit ? metersPerUnit / assembly.metersPerUnit : 1;
  const isTurned = assembly.up && earlier.up === (assembly.up === 'z' ? 'y' : 'z');
  const turn = isTurned ? fromMatrix(quarterTurn(assembly.up === 'z' ? 1 : -1)) : IDENTITY;

  const files = new Map(assembly.files.map((file) => [basename(file.file).normalize(), file]));
  const moves = new Map<string | undefined, Float64Array | null>();
  for (const { identity } of parts) {
    if (moves.has(identity.file)) continue;
    const file = files.get(fileName(identity));
    const now = file?.georeference ? fromMatrix(file.georeference.pose) : IDENTITY;
    // It is applied in the baseline's unit.
    const placed = now.map((value, i) => (i < 9 ? value : value / scale));
    const undone = earlier.georeferences.get(identity.file) ?? IDENTITY;
    moves.set(identity.file, file ? compose(placed, compose(turn, undone)) : null);
  }
  const moveOf = (part: number): Float64Array | null =>
    moves.get(parts[part].identity.file) ?? null;

  const lost = new Set(
    assembly.files.flatMap(({ omitted }) =>
      omitted.flatMap(({ name }) => [name, lastingId({ name })]),
    ),
  );
  lost.delete('');
  const isOmitted = ({ identity }: BaselinePart): boolean =>
    lost.has(identity.name) ||
    lost.has(lastingId(identity)) ||
    // Geometry with no name could be any part's.
    (files.get(fileName(identity))?.omitted.some(({ name }) => !name) ?? false);

  return new Baseline(
    parts.map((part) => ({ ...part, isOmitted: isOmitted(part) })),
    pairs.map((pair) => moved(pair, moveOf(pair.a) ?? moveOf(pair.b) ?? turn)),
    metersPerUnit,
  );
}

function moved(pair: BaselinePair, pose: Float64Array): BaselinePair {
  const point = mapPoint(pose, pair.point);
  if (!pair.box) return { ...pair, point };
  const { min, max } = pair.box;
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
    mapPoint(pose, vec3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z)),
  );
  // The box round a box that is set askew is too large to compare.
  const isSquare = pose.subarray(0, 9).filter((value) => Math.abs(value) > SKEW).length === 3;
  const box = isSquare ? { min: corners.reduce(least), max: corners.reduce(greatest) } : undefined;
  return { ...pair, point, box };
}
