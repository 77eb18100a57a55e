import { statSync } from 'node:fs';
import type { BcfVersion } from '../clash/index.js';
import { clashJson, jsonFile, jsonLine } from './clash-json.js';
import type { Listing } from './clash-table.js';
import { Refusal } from './exit-status.js';
import { explained, identityOf } from './file-system.js';
import type { Findings } from './findings.js';
import { STDOUT } from './json-flag.js';
import { checkOutputs, writeOutput } from './outputs.js';
import { widthOf, writeLines } from './terminal.js';
import { readText } from './text-file.js';

export interface OutputOptions extends Listing {
  /** A path, or STDOUT. */
  json?: string;
  csv?: string;
  html?: string;
  bcf?: string;
  bcfVersion?: BcfVersion;
}

/** A field that a reviewer wrote. Within a string, its quotes would be escaped. */
const REVIEW = /"status"\s*:\s*"accepted"|"note"\s*:\s*"[^"]/;

const jsonPathOf = ({ json }: OutputOptions): string | undefined =>
  json === STDOUT ? undefined : json;

const identitiesOf = (...paths: (string | undefined)[]): string[] =>
  paths.flatMap((path) =>
    path === undefined ? [] : explained(path, () => identityOf(statSync(path, { bigint: true }))),
  );

/** No output may replace an input, but for the JSON its baseline, whose review it carries on. */
export function checkClashOutputs(
  options: OutputOptions & { rules?: string; baseline?: string },
  models: ReadonlySet<string>,
): void {
  const { csv, html, bcf, bcfVersion, rules, baseline } = options;
  if (bcfVersion && !bcf) throw new Refusal('--bcf-version needs --bcf, with the file to write.');
  const json = jsonPathOf(options);
  const others = [csv, html, bcf].filter((path) => path !== undefined);
  checkOutputs(json ? [...others, json] : others, new Set([...models, ...identitiesOf(rules)]));
  checkOutputs(others, new Set(identitiesOf(baseline)));
  if (json && baseline === undefined && explained(json, () => isReviewed(json))) {
    throw new Refusal(
      `cannot write ${json}: its accepted clashes and notes would be lost. ` +
        `Add --baseline ${json} to keep them, or choose another name.`,
    );
  }
}

const isReviewed = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isFile() === true && REVIEW.test(readText(path).text);

export async function publish(findings: Findings, options: OutputOptions): Promise<void> {
  const { csv, html, bcf, bcfVersion } = options;
  if (options.json === STDOUT) writeLines(process.stdout, [jsonLine(clashJson(findings))]);
  else {
    const { clashText } = await import('./clash-text.js');
    writeLines(process.stdout, clashText(findings, options, widthOf(process.stdout)));
  }
  if (csv) {
    const { clashCsv } = await import('./clash-csv.js');
    await writeOutput(csv, clashCsv(findings));
  }
  if (html) {
    const { renderHtml } = await import('./html.js');
    await writeOutput(html, renderHtml(findings, html));
  }
  if (bcf) {
    const { clashBcf } = await import('./clash-bcf.js');
    await writeOutput(bcf, clashBcf(findings, bcfVersion));
  }
  // Last, since it may be the next baseline: if another report fails, what was new is still new.
  const json = jsonPathOf(options);
  if (json) await writeOutput(json, jsonFile(clashJson(findings)));
}
