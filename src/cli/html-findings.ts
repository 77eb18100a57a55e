import { createHash } from 'node:crypto';
import { basename, dirname, relative, win32 } from 'node:path';
import { bcfFiles } from './clash-bcf.js';
import { clashJson } from './clash-json.js';
import type { ClashJson, ResolvedJson } from './clash-json-format.js';
import type { Findings } from './findings.js';
import type { Overview } from './html-format.js';
import type { FilePart } from './inputs.js';
import { partLabels } from './labels.js';
import { printable } from './printable.js';
import { listed } from './wording.js';

/** Engines limit the length of a string, so a long list is written this many items at a time. */
const BATCH_LENGTH = 5000;

const SOURCE_DIGITS = 8;

/** The terminal's labels, but the page shows files apart, so a name that is unique needs none. */
function labelsOfNamesakes(parts: readonly FilePart[]): Overview['labels'] {
  const uses = new Map<string, number>();
  const keys = parts.map(({ name }) => name.normalize());
  for (const key of keys) uses.set(key, (uses.get(key) ?? 0) + 1);
  return Object.fromEntries(
    [...partLabels(parts).entries()].filter(([i]) => uses.get(keys[i]) !== 1),
  );
}

/** A page is passed on, so folders are left out unless two of these files share a name. */
function shortPaths(files: readonly string[]): Map<string, string> {
  const paths = [...new Set(files)];
  // A baseline may come from another system, and Windows knows both separators.
  const names = paths.map((path) => win32.basename(path));
  const areDistinct = new Set(names).size === paths.length;
  return new Map(paths.map((path, i) => [path, areDistinct ? names[i] : path]));
}

function withShortPaths(json: ClashJson, short: Map<string, string>): ClashJson {
  const longestFirst = [...short].sort(([p], [q]) => q.length - p.length);
  const inText = (text: string): string =>
    longestFirst.reduce((rest, [path, name]) => rest.replaceAll(path, () => name), text);
  const inFile = <Item extends { file?: string }>(item: Item): Item => ({
    ...item,
    file: short.get(item.file ?? '') ?? item.file,
  });
  const inClash = <Clash extends ResolvedJson>(clash: Clash): Clash => ({
    ...clash,
    a: inFile(clash.a),
    b: inFile(clash.b),
  });
  return {
    ...json,
    baseline: json.baseline && basename(json.baseline),
    files: json.files.map(inFile),
    notes: json.notes.map(inText),
    warnings: json.warnings.map(inText),
    parts: json.parts.map(inFile),
    resolved: json.resolved.map(inClash),
    unchecked: json.unchecked.map(inClash),
    omitted: json.omitted.map(inFile),
  };
}

/** The sections of the page's stream of findings, each to be written as JSON. */
export function findingsSections(findings: Findings, pagePath: string): unknown[] {
  const full = clashJson(findings);
  const files = full.files.map(({ file }) => file);
  const earlierFiles = [...full.resolved, ...full.unchecked].flatMap(({ a, b }) =>
    [a.file, b.file].filter((file) => file !== undefined),
  );
  const settingsFiles = [findings.baseline, findings.rules].filter((file) => file !== undefined);
  const short = new Map(
    [settingsFiles, earlierFiles, files].flatMap((set) => [...shortPaths(set)]),
  );
  const json = withShortPaths(full, short);
  const shorten = (file: string): string => short.get(file) ?? file;
  const sourceOf = (file: string): string =>
    createHash('sha256')
      .update(relative(dirname(pagePath), file))
      .digest('hex')
      .slice(0, SOURCE_DIGITS);

  const overview: Overview = {
    title: printable(listed(files.map((file) => basename(file)))),
    isToleranceFixed: findings.isToleranceFixed,
    partCount: findings.report.parts.filter(({ body }) => !body).length,
    labels: labelsOfNamesakes(
      findings.parts.map((part) => ({ ...part, file: shorten(part.file) })),
    ),
    sources: Object.fromEntries(
      [...new Set(earlierFiles), ...files].map((file) => [shorten(file), sourceOf(file)]),
    ),
    bcfFiles: bcfFiles(findings.assembly).map(({ file, pose }) => ({ file: shorten(file), pose })),
  };

  const head: Record<string, unknown> = { ...json };
  const batches: [string, unknown[]][] = [];
  for (const [field, items] of Object.entries(head)) {
    if (!Array.isArray(items)) continue;
    head[field] = [];
    for (let at = 0; at < items.length; at += BATCH_LENGTH) {
      batches.push([field, items.slice(at, at + BATCH_LENGTH)]);
    }
  }
  return [overview, head, ...batches];
}
