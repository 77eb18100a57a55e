import { basename } from 'node:path';
import type { ModelLimits } from '../io/index.js';
import { type IgnoreRule, type Length, resolveLength } from './arguments.js';
import { checkParts } from './check-parts.js';
import { clashJson } from './clash-json.js';
import { exitStatusOf, faultsFirst, type Findings } from './findings.js';
import { Inputs, type ModelFile } from './inputs.js';
import { partLabels } from './labels.js';
import { checkOutputs, writeOutput } from './outputs.js';
import { type Progress, withProgress } from './progress.js';
import { type Assembly, keepCoordinates, reconcile } from './reconcile.js';
import { warn, writeLines } from './terminal.js';
import { poolFor } from './threads.js';
import { unitName } from './units.js';
import { listed } from './wording.js';

export interface ClashOptions extends ModelLimits {
  against?: string[];
  tolerance?: Length;
  clearance?: Length;
  ignore?: IgnoreRule[];
  keepCoordinates?: boolean;
  touching?: boolean;
  json?: boolean;
  csv?: string;
  html?: string;
  threads?: number;
}

type OnProgress = (progress: Progress) => void;

export async function clash(ownFiles: string[], options: ClashOptions): Promise<void> {
  const files = [...ownFiles, ...(options.against ?? [])];
  const outputs = [options.csv, options.html].filter((path) => path !== undefined);
  const inputs = new Inputs(files, options);
  checkOutputs(outputs, inputs.identities);

  const findings = await withProgress(async (onProgress) => {
    const models: ModelFile[] = [];
    for (const file of files) {
      onProgress({ stage: 'reading', done: models.length, total: files.length });
      models.push(await inputs.load(file));
    }
    // Only now are the side files known.
    checkOutputs(outputs, inputs.identities);
    return check(
      (options.keepCoordinates ? keepCoordinates : reconcile)(models),
      options,
      onProgress,
    );
  });

  warn(warningsOn(findings, inputs));
  process.exitCode = exitStatusOf(findings.report);
  await publish(findings, options);
}

async function check(
  assembly: Assembly,
  options: ClashOptions,
  onProgress: OnProgress,
): Promise<Findings> {
  const { files, metersPerUnit } = assembly;
  const [tolerance, clearance = 0] = (['tolerance', 'clearance'] as const).map(
    (name) => options[name] && resolveLength(options[name], `--${name}`, metersPerUnit),
  );
  const split = files.length - (options.against?.length ?? 0);
  const [own, others] = [files.slice(0, split), files.slice(split)].map((set) =>
    set.flatMap((file) => file.parts),
  );
  const parts = [...own, ...others];
  const pool = await poolFor(parts, options.threads);
  try {
    const against = options.against && others;
    const { ignore } = options;
    const report = await checkParts(own, {
      against,
      tolerance,
      clearance,
      ignore,
      onProgress,
      pool,
    });
    const notes = [...assembly.notes, ...scopeNotes(options)];
    return {
      assembly,
      parts,
      report: faultsFirst(report),
      clearance,
      unit: unitName(metersPerUnit),
      notes,
    };
  } finally {
    pool?.dispose();
  }
}

/** A report that leaves pairs out says so. */
function scopeNotes({ against, ignore }: ClashOptions): string[] {
  const rules = ignore?.map((rule) => `"${[rule].flat().join(' vs ')}"`);
  return [
    against && `Only pairs with exactly one part in these files were checked: ${listed(against)}.`,
    rules && `Ignored: ${listed(rules)}.`,
  ].filter((note) => note !== undefined);
}

function warningsOn({ assembly, parts, report }: Findings, { repeated }: Inputs): string[] {
  const warnings = assembly.files.flatMap((file) => file.warnings);
  if (repeated.length > 0) {
    warnings.push(`named more than once, so checked against itself: ${listed(repeated)}.`);
  }
  if (parts.length === 1) {
    warnings.push('there is only one part, and nothing to compare it with. Name more files.');
  }
  const labels = report.untested.length > 0 ? partLabels(parts) : [];
  for (const { a, b, reason } of report.untested) {
    warnings.push(`${labels[a]} and ${labels[b]} could not be tested, and may clash. ${reason}`);
  }
  for (const pattern of report.unmatchedPatterns) {
    warnings.push(
      `--ignore "${pattern}" matches no part. A pattern must match the whole name, in the same ` +
        'case, without the file or #number that the table may add.',
    );
  }
  return warnings;
}

async function publish(
  findings: Findings,
  { json, touching = false, csv, html }: ClashOptions,
): Promise<void> {
  if (json) writeLines(process.stdout, [clashJson(findings)]);
  else {
    const { clashText } = await import('./clash-text.js');
    writeLines(process.stdout, clashText(findings, touching));
  }
  if (csv) {
    const { clashCsv } = await import('./clash-csv.js');
    await writeOutput(csv, clashCsv(findings));
  }
  if (html) {
    const { renderHtml } = await import('./html.js');
    const { assembly, report, parts, clearance, unit, notes } = findings;
    const title = listed(assembly.files.map(({ file }) => basename(file)));
    await writeOutput(
      html,
      renderHtml({ title, report, parts, clearance, unit, up: assembly.up, notes }),
    );
  }
}
