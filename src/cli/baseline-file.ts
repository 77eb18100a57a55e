import { win32 } from 'node:path';
import { checkBaseline } from '../clash/index.js';
import { SolidhitError } from '../index.js';
import { within } from './arrange.js';
import type { ClashJson, PairJson, PointJson } from './clash-json-format.js';
import { Refusal } from './exit-status.js';
import { parseJson } from './json-text.js';
import { IDENTITY } from './measure.js';
import { product, quarterTurn, TRANSLATION, withTranslation } from './poses.js';
import type { Assembly } from './reconcile.js';
import { readText } from './text-file.js';

/** The sine of a turn that is only rounding. */
const SKEW = 1e-9;

const AXES = [0, 1, 2];

/** An earlier report, and what it says of the frame that its points are in. */
export interface BaselineFile {
  report: Pick<ClashJson, 'parts' | 'pairs'> & Partial<ClashJson>;
  /** What undoes the map conversion of each file that had one applied, by its path. */
  unmappings: Map<unknown, Float64Array>;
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
  const report = parseJson(file, text) as BaselineFile['report'];
  try {
    checkBaseline(report);
  } catch (error) {
    if (!(error instanceof SolidhitError)) throw error;
    throw new Refusal(`${file}: ${error.message.replace(/^baseline\./, '')}`);
  }
  return { report, unmappings: unmappingsIn(file, report.files) };
}

function unmappingsIn(file: string, files: unknown): BaselineFile['unmappings'] {
  type Entry = { file?: unknown; georeference?: { pose?: unknown } } | null;
  const poses: BaselineFile['unmappings'] = new Map();
  for (const [i, entry] of (Array.isArray(files) ? (files as Entry[]) : []).entries()) {
    const pose = entry?.georeference?.pose;
    if (pose == null) continue;
    const isMatrix = Array.isArray(pose) && pose.length === 16 && pose.every(Number.isFinite);
    const undone = isMatrix && within(Float64Array.from(pose as number[]), IDENTITY);
    if (!undone || !undone.every(Number.isFinite)) {
      throw new Refusal(`${file}: files[${i}].georeference.pose is not a 4×4 pose.`);
    }
    poses.set(entry?.file, undone);
  }
  return poses;
}

/** The baseline may have been written on either system. */
const nameOf = (path?: string | null): string => win32.basename(path ?? '').normalize();

/**
 * The baseline in this run's frame, though still in its own unit. The first file gives the up axis
 * and may give the origin, so both can change with the order of the files.
 */
export function adaptBaseline({ report, unmappings }: BaselineFile, assembly: Assembly): object {
  const { metersPerUnit: unit, up, parts } = report;
  const scale = unit && assembly.metersPerUnit ? assembly.metersPerUnit / unit : 1;
  const isTurned = assembly.up && up === (assembly.up === 'z' ? 'y' : 'z');
  const turn = isTurned ? quarterTurn(assembly.up === 'z' ? 1 : -1) : IDENTITY;

  const byPath = new Map(assembly.files.map((file) => [file.file, file]));
  const byName = new Map(assembly.files.map((file) => [nameOf(file.file), file]));
  const moves = new Map<string, Float64Array | undefined>();
  const moveOf = ({ file: path = '' }: { file?: string }): Float64Array | undefined => {
    if (moves.has(path)) return moves.get(path);
    const file = byPath.get(path) ?? byName.get(nameOf(path));
    const mapping = Float64Array.from(file?.georeference?.pose ?? IDENTITY);
    const placed = withTranslation(mapping, (value) => scale * value);
    moves.set(path, file && product(placed, product(turn, unmappings.get(path) ?? IDENTITY)));
    return moves.get(path);
  };
  return {
    ...report,
    pairs: report.pairs.map((pair) =>
      moved(pair, moveOf(parts[pair.a]) ?? moveOf(parts[pair.b]) ?? turn),
    ),
    unchecked: report.unchecked?.map((pair) =>
      moved(pair, moveOf(pair.a) ?? moveOf(pair.b) ?? turn),
    ),
  };
}

function moved(pair: Pick<PairJson, 'point' | 'box'>, pose: Float64Array): object {
  // A report that `findClashes` returned has objects for its points.
  const map = (point: PointJson | Record<'x' | 'y' | 'z', number>): number[] => {
    const [x, y, z] = Array.isArray(point) ? point : [point.x, point.y, point.z];
    return AXES.map((i) => pose[i] * x + pose[4 + i] * y + pose[8 + i] * z + pose[TRANSLATION + i]);
  };
  const point = map(pair.point);
  // The box round a box that is set askew is too large to compare.
  const isSquare =
    pose.subarray(0, TRANSLATION).filter((value) => Math.abs(value) > SKEW).length === 3;
  if (!pair.box || !isSquare) return { ...pair, point, box: undefined };
  const [p, q] = [map(pair.box.min), map(pair.box.max)];
  const [min, max] = [Math.min, Math.max].map((pick) => AXES.map((i) => pick(p[i], q[i])));
  return { ...pair, point, box: { min, max } };
}
