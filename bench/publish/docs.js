import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { markdownTable, times } from '../measure/report.js';
import { drawChart } from './chart.js';
import { readRegions, writeRegions } from './regions.js';

/**
 * @import { Findings, Speedups } from '../types.js'
 * @typedef {object} Results
 * @property {string[]} suites All that exist, in order.
 * @property {Map<string, Findings>} findings By suite, for those that ran.
 * @property {string} conditions The command, the machine and the versions.
 */

/** The headline table and the chart are only replaced by a run of all of these. */
const HEADLINE_SUITES = ['random', 'near', 'pairs', 'distance'];
const CHART = 'docs/images/speed.svg';

/**
 * @param {Results} results
 * @param {string} earlier A table, whose rows stay for the suites that did not run.
 */
export function targetsTable({ suites, findings }, earlier = '') {
  const earlierRows = earlier.split('\n').map((line) => line.split('|').map((cell) => cell.trim()));
  const rows = suites.flatMap((suite) => {
    const Suite = `\`${suite}\``;
    const targets =
      findings.get(suite)?.targets ??
      earlierRows
        .filter((cells) => cells[1] === Suite)
        .map(([, , target, measured, verdict]) => ({ target, measured, verdict }));
    return targets.map(({ target, measured, verdict }) => ({
      Suite,
      Target: target,
      Measured: measured,
      Verdict: verdict,
    }));
  });
  return rows.length > 0 ? markdownTable(rows) : '';
}

/** @param {Map<string, Speedups>} speedups */
function headlineTable(speedups) {
  const peers = [...new Set([...speedups.values()].flatMap(Object.keys))];
  return markdownTable(
    [...speedups].map(([workload, byPeer]) => ({
      'Two moving meshes': workload,
      ...Object.fromEntries(
        peers.map((peer) => [`Than ${peer}`, byPeer[peer] ? times(byPeer[peer].mean) : '']),
      ),
    })),
  );
}

/**
 * Puts a run's figures in the marked regions of the README and the docs, and redraws the chart.
 * @param {string} root The repository.
 * @param {Results} results
 */
export async function updateDocs(root, results) {
  const { suites, findings, conditions } = results;
  const earlier = readRegions(root);
  const contents = new Map(
    [...findings.values()].flatMap(({ regions }) =>
      [...regions].map(([name, blocks]) => [name, blocks.join('\n\n')]),
    ),
  );
  contents.set('targets', targetsTable(results, earlier.get('targets')));
  // Figures that stay from an earlier run keep the record of that run.
  const kept = findings.size < suites.length ? (earlier.get('conditions') ?? '').split('\n') : [];
  contents.set('conditions', [...new Set([...kept, `- ${conditions}`])].join('\n'));

  const speedups = new Map([...findings.values()].flatMap((each) => [...each.speedups]));
  if (speedups.size > 0 && HEADLINE_SUITES.every((suite) => findings.has(suite))) {
    contents.set('headline', headlineTable(speedups));
    for (const suite of HEADLINE_SUITES) {
      // The headline has the means, and each figure stands once.
      contents.set(suite, (contents.get(suite) ?? '').replace(/\n\| Geometric mean.*/g, ''));
    }
    writeFileSync(join(root, CHART), drawChart(speedups));
  }
  await writeRegions(root, contents);
  const homeless = [...contents.keys()].filter((name) => !earlier.has(name));
  if (homeless.length > 0) throw new Error(`No page has a region for ${homeless.join(', ')}.`);
}
