import { jsonFile } from '../../../src/cli/clash-json.js';
import type { ClashJson } from '../../../src/cli/clash-json-format.js';
import type { Findings } from '../findings.js';
import { download } from './download.js';

/** The run's JSON, with the reader's statuses and notes. */
export function reviewedJson({ json, pairsByKey }: Findings): ClashJson {
  const noteOf = (key: string): string | undefined => pairsByKey.get(key)?.note || undefined;
  return {
    ...json,
    pairs: json.pairs.map((pair) => {
      const status = pairsByKey.get(pair.key)?.status;
      return status && status !== 'resolved' ? { ...pair, status, note: noteOf(pair.key) } : pair;
    }),
    resolved: json.resolved.map((clash) => ({ ...clash, note: noteOf(clash.key) })),
  };
}

/** It has every pair, whatever the filters hide: one that it lacked would be new in the next run. */
export function saveBaseline(findings: Findings): void {
  download('-baseline.json', 'application/json', [jsonFile(reviewedJson(findings))]);
}
