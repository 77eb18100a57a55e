import type { ModelLimits } from '../io/index.js';
import { type IgnoreRule, type Length, resolveLength } from './arguments.js';
import { adaptBaseline, type BaselineFile, readBaselineFile } from './baseline-file.js';
import { withBodies } from './bodies.js';
import { checkParts } from './check-parts.js';
import { checkClashOutputs, type OutputOptions, publish } from './clash-outputs.js';
import { Refusal } from './exit-status.js';
import { exitStatusOf, faultsFirst, type Findings } from './findings.js';
import { Inputs } from './inputs.js';
import { applyIgnoreRules, omissionsOf } from './omissions.js';
import { type Progress, withProgress } from './progress.js';
import { type Assembly, keepCoordinates, reconcile } from './reconcile.js';
import type { RulesFile } from './rules-file.js';
import { tell } from './terminal.js';
import { poolFor } from './threads.js';
import { unitName } from './units.js';
import { warningsOn } from './warnings.js';
import { ignoredNote, listed } from './wording.js';

export interface ClashOptions extends ModelLimits, OutputOptions {
  against?: string[];
  betweenFiles?: boolean;
  rules?: string;
  baseline?: string;
  tolerance?: Length;
  clearance?: Length;
  ignore?: IgnoreRule[];
  keepCoordinates?: boolean;
  threads?: number;
}

/** What is read before the models, so that a mistake in it does not wait for them. */
interface Preliminaries {
  inputs: Inputs;
  rules?: RulesFile;
  baseline?: BaselineFile;
}

/** What became of the files that were named. */
interface Reading {
  /** Those of `--against` start here. */
  split: number;
  /** Those that were read as parts of an assembly, and so not on their own. */
  held: string[];
  /** Those that are on both sides of `--against`. */
  repeated: string[];
}

type OnProgress = (progress: Progress) => void;

export async function clash(ownFiles: string[], options: ClashOptions): Promise<void> {
  const files = [...ownFiles, ...(options.against ?? [])];
  const preliminaries = await prepare(files, options);
  const { inputs } = preliminaries;

  const findings = await withProgress(async (onProgress) => {
    let done = 0;
    const onFile = (): void => onProgress({ stage: 'reading', done: done++, total: files.length });
    const own = await inputs.loadAll(ownFiles, onFile);
    const others = await inputs.loadAll(options.against ?? [], onFile);
    const models = [...own, ...others];
    const held = [...inputs.heldBy(own, ownFiles), ...inputs.heldBy(others, options.against ?? [])];
    if (options.betweenFiles && models.length < 2) {
      throw new Refusal(
        `--between-files needs at least two files, and ${models[0].file} holds all the others.`,
      );
    }
    const repeated = [...inputs.repeatedIn(own, others), ...inputs.repeatedIn(others, own)];
    // Only now are the side files known.
    checkClashOutputs(options, inputs.identities);
    return check(
      (options.keepCoordinates ? keepCoordinates : reconcile)(models),
      { split: own.length, held, repeated: [...new Set(repeated)] },
      preliminaries,
      options,
      onProgress,
    );
  });

  process.exitCode = exitStatusOf(findings);
  await tell('warning', findings.warnings);
  await publish(findings, options);
}

async function prepare(files: string[], options: ClashOptions): Promise<Preliminaries> {
  const { rules, baseline, betweenFiles } = options;
  const inputs = new Inputs(files, options);
  if (betweenFiles && inputs.identities.size < 2) {
    throw new Refusal('--between-files needs at least two files.');
  }
  checkClashOutputs(options, inputs.identities);
  return {
    inputs,
    rules: rules === undefined ? undefined : new (await import('./rules-file.js')).RulesFile(rules),
    baseline: baseline === undefined ? undefined : readBaselineFile(baseline),
  };
}

async function check(
  assembly: Assembly,
  { split, held, repeated }: Reading,
  { rules, baseline }: Preliminaries,
  options: ClashOptions,
  onProgress: OnProgress,
): Promise<Findings> {
  const { files, metersPerUnit } = assembly;
  const [tolerance, clearance = 0] = (['tolerance', 'clearance'] as const).map(
    (name) => options[name] && resolveLength(options[name], `--${name}`, metersPerUnit),
  );
  const [own, others] = [files.slice(0, split), files.slice(split)].map((set) =>
    set.flatMap((file) => file.parts),
  );
  const given = [...own, ...others];
  const pool = await poolFor(given, options.threads);
  try {
    const against = options.against && others;
    const { ignore, betweenFiles } = options;
    const report = await checkParts(own, {
      against,
      betweenFiles,
      rules: rules?.rules,
      baseline: baseline && adaptBaseline(baseline, assembly),
      omitted: omissionsOf(files),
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
    const parts = withBodies(given, report);
    return {
      assembly,
      parts,
      report: faultsFirst(report),
      baseline: options.baseline,
      rules: options.rules,
      isToleranceFixed: report.rules
        ? report.rules.checks.every((each) => each.tolerance === report.tolerance)
        : tolerance !== undefined,
      clearance,
      touchingFails: against !== undefined && clearance > 0,
      unit: unitName(metersPerUnit),
      omitted,
      notes: [
        ...assembly.notes,
        ...scopeNotes(options, held),
        ...(rules?.notes(report, metersPerUnit) ?? []),
      ],
      warnings: [
        ...warningsOn(assembly, parts, report, repeated),
        ...(rules?.warnings(report) ?? []),
      ],
    };
  } catch (error) {
    throw rules?.explain(error) ?? error;
  } finally {
    pool?.dispose();
  }
}

/** A report that leaves pairs out says so. */
function scopeNotes({ against, betweenFiles, ignore }: ClashOptions, held: string[]): string[] {
  return [
    held.length > 0 &&
      `These files were checked only where their assembly puts them: ${listed(held)}.`,
    against && `Only pairs with exactly one part in these files were checked: ${listed(against)}.`,
    betweenFiles && 'Parts of one file were not checked against each other.',
    ignore && ignoredNote(ignore),
  ].filter((note) => typeof note === 'string');
}
