import type { ModelLimits } from '../io/index.js';
import { type IgnoreRule, type Length, resolveLength } from './arguments.js';
import { checkParts } from './check-parts.js';
import { clashJson } from './clash-json.js';
import { exitStatusOf, faultsFirst, type Findings } from './findings.js';
import { Inputs, type ModelFile } from './inputs.js';
import { applyIgnoreRules, omissionsOf } from './omissions.js';
import { checkOutputs, writeOutput } from './outputs.js';
import { type Progress, withProgress } from './progress.js';
import { type Assembly, keepCoordinates, reconcile } from './reconcile.js';
import { tell, widthOf, writeLines } from './terminal.js';
import { poolFor } from './threads.js';
import { unitName } from './units.js';
import { warningsOn } from './warnings.js';
import { ignoredNote, listed } from './wording.js';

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
      inputs,
      options,
      onProgress,
    );
  });

  process.exitCode = exitStatusOf(findings);
  await tell('warning', findings.warnings);
  await publish(findings, options);
}

async function check(
  assembly: Assembly,
  { repeated }: Inputs,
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
    const { omitted, unmatchedPatterns } = await applyIgnoreRules(omissionsOf(files), ignore);
    report.unmatchedPatterns = report.unmatchedPatterns.filter((pattern) =>
      unmatchedPatterns.includes(pattern),
    );
    const touchingFails = against !== undefined && clearance > 0;
    return {
      assembly,
      parts,
      report: faultsFirst(report, touchingFails),
      isToleranceFixed: tolerance !== undefined,
      clearance,
      touchingFails,
      unit: unitName(metersPerUnit),
      omitted,
      notes: [...assembly.notes, ...scopeNotes(options)],
      warnings: warningsOn(assembly, parts, report, repeated),
    };
  } finally {
    pool?.dispose();
  }
}

/** A report that leaves pairs out says so. */
function scopeNotes({ against, ignore }: ClashOptions): string[] {
  return [
    against && `Only pairs with exactly one part in these files were checked: ${listed(against)}.`,
    ignore && ignoredNote(ignore),
  ].filter((note) => note !== undefined);
}

async function publish(
  findings: Findings,
  { json, touching = false, csv, html }: ClashOptions,
): Promise<void> {
  if (json) writeLines(process.stdout, [JSON.stringify(clashJson(findings))]);
  else {
    const { clashText } = await import('./clash-text.js');
    writeLines(process.stdout, clashText(findings, touching, widthOf(process.stdout)));
  }
  if (csv) {
    const { clashCsv } = await import('./clash-csv.js');
    await writeOutput(csv, clashCsv(findings));
  }
  if (html) {
    const { renderHtml } = await import('./html.js');
    await writeOutput(html, renderHtml(findings));
  }
}
