// Suites report through this file, which prints Markdown and keeps it for the docs.

/** @import { Findings } from '../types.js' */

/** @type {Findings} */
let findings = { regions: new Map(), targets: [], speedups: new Map() };
/** @type {string[]} */
let blocks = [];

/**
 * Runs a suite, and returns what it reported.
 * @param {string} suite
 * @param {() => Promise<void>} measure
 */
export async function collect(suite, measure) {
  findings = { regions: new Map(), targets: [], speedups: new Map() };
  startRegion(suite);
  await measure();
  return findings;
}

/**
 * What is printed next belongs in this region of the docs. A suite starts in the one of its name.
 * @param {string} name
 */
export function startRegion(name) {
  blocks = [];
  findings.regions.set(name, blocks);
}

/** @param {number[]} values */
export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** @param {number} value */
export const whole = (value) => Math.round(value).toLocaleString('en-US');

/**
 * Three significant digits, or the whole number.
 * @param {number} value
 */
export const figure = (value) => (value >= 99.95 ? whole(value) : value.toPrecision(3));

/** @param {number} value */
export const times = (value) => `${figure(value)}×`;

/**
 * For the terminal only.
 * @param {string} text
 */
export function printAside(text) {
  console.log(`${text}\n`);
}

/** @param {string} text */
export function printParagraph(text) {
  printAside(text);
  blocks.push(text);
}

/**
 * The columns are the first row's keys. Numbers are aligned right.
 * @param {Record<string, string>[]} rows
 */
export function markdownTable(rows) {
  const columns = Object.keys(rows[0]).map((heading) => {
    const cells = rows.map((row) => row[heading] ?? '');
    const width = Math.max(3, heading.length, ...cells.map((cell) => cell.length));
    const isNumeric = cells.every((cell) => /^([-+]?[\d.,]+(e[-+]\d+)?[×%]?( \/ |$))*$/.test(cell));
    const rule = isNumeric ? ':'.padStart(width, '-') : '-'.repeat(width);
    return [heading, rule, ...cells].map((cell) =>
      isNumeric ? cell.padStart(width) : cell.padEnd(width),
    );
  });
  const lines = columns[0].map(
    (_, line) => `| ${columns.map((cells) => cells[line]).join(' | ')} |`,
  );
  return lines.join('\n');
}

/** @param {Record<string, string>[]} rows */
export const printTable = (rows) => printParagraph(markdownTable(rows));

/**
 * For the headline table and the chart.
 * @param {string} workload
 * @param {string} peer
 * @param {Map<string, number>} ratios By scene.
 */
export function recordSpeedup(workload, peer, ratios) {
  const values = [...ratios.values()];
  if (values.length === 0) return;
  findings.speedups.set(workload, {
    ...findings.speedups.get(workload),
    [peer]: { mean: geometricMean(values), least: Math.min(...values), most: Math.max(...values) },
  });
}

/** @type {(target: string, measured: string, verdict: string) => void} */
function recordTarget(target, measured, verdict) {
  printAside(`Target, ${target}: ${verdict}${measured && ` (${measured})`}.`);
  findings.targets.push({ target, measured, verdict });
}

/** @type {(target: string, measured: string, isMet: boolean) => void} */
export const printVerdict = (target, measured, isMet) =>
  recordTarget(target, measured, isMet ? 'met' : '**missed**');

/**
 * The least and the greatest, or one figure if they read the same.
 * @param {number[]} values
 * @param {(value: number) => string} format
 */
export const rangeOf = (values, format) =>
  [...new Set([Math.min(...values), Math.max(...values)].map(format))].join(' to ');

/**
 * A target is missed as soon as one scene misses it, but met only if all of its scenes ran.
 * @param {string} target
 * @param {string[]} scenes The scenes that it is set for.
 * @param {Map<string, number>} results By scene.
 * @param {object} rules
 * @param {(value: number) => boolean} [rules.each]
 * @param {(value: number) => boolean} [rules.mean]
 * @param {(value: number) => string} [rules.format] As a ratio, unless given.
 */
export function printTarget(target, scenes, results, { each = () => true, mean, format = times }) {
  const present = [...results].filter(([scene]) => scenes.includes(scene));
  const values = present.map(([, value]) => value);
  const isComplete = present.length > 0 && present.length === scenes.length;
  const failing = present.filter(([, value]) => !each(value)).map(([scene]) => scene);
  let measured = values.length > 0 ? rangeOf(values, format) : '';
  if (mean && isComplete) {
    measured = `${format(geometricMean(values))}; scenes ${measured}`;
    if (!mean(geometricMean(values))) failing.unshift('the mean');
  }
  let verdict = isComplete ? 'met' : 'not judged: a scene or a peer was left out';
  if (failing.length > 0) verdict = `**missed** by ${failing.join('; ')}`;
  recordTarget(target, measured, verdict);
}
