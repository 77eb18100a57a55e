// The parts of a model as `solidhit info` prints them.
import type { PartJson } from './part-json.js';
import { type Column, table } from './table.js';
import { counted, grouped } from './wording.js';
import { type Prose, wrap } from './wrap.js';

const COLUMNS: Column[] = [
  { heading: 'Part' },
  { heading: 'Triangles', align: 'right' },
  { heading: 'Checked as' },
  { heading: 'Class' },
  { heading: 'Storey' },
  { heading: 'Systems' },
  { heading: 'Assembly' },
  { heading: 'Id' },
];

/** A table, or where that does not fit, a few lines for each part. */
export function partsText(
  parts: PartJson[],
  labels: string[],
  width: number | undefined,
): string[] {
  const rows = parts.map((part, i) => [
    labels[i],
    grouped(part.triangles),
    part.solid ? 'solid' : 'surface',
    ...identityCells(part, labels[i]),
  ]);
  const record = ([label, , kind, ...identity]: string[], i: number): Prose => {
    const headings = COLUMNS.slice(-identity.length).map(({ heading }) => heading.toLowerCase());
    const fields = [
      `${counted(parts[i].triangles, 'triangle')}, ${kind}`,
      ...identity.flatMap((cell, k) => (cell ? `${headings[k]} ${cell}` : [])),
    ];
    return [`${label}:`, ...withCommas(fields)];
  };
  return table(COLUMNS, rows, width) ?? rows.flatMap((row, i) => wrap(record(row, i), width));
}

/** Without what the label or a path says already. */
function identityCells(part: PartJson, label: string): string[] {
  const { name, id = '', type = '', storey = '', systems = [], parent, parentName = '' } = part;
  const isPath = id.startsWith(`${parent}/`);
  const isKnown = id === name || id === '[1]' || label.endsWith(`(${id})`);
  return [type, storey, systems.join(', '), isPath ? '' : parentName, isKnown ? '' : id];
}

/** Every class, storey and system with its number of parts: what rules can choose by. */
export function tallies(parts: PartJson[]): Prose[] {
  const kinds = {
    Classes: parts.flatMap(({ type }) => type ?? []),
    Storeys: parts.flatMap(({ storey }) => storey ?? []),
    Systems: parts.flatMap(({ systems }) => systems ?? []),
  };
  return Object.entries(kinds).flatMap(([heading, names]) => {
    const counts = new Map<string, number>();
    for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
    const [first, ...others] = withCommas(
      [...counts]
        .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
        .map(([name, count]) => `${name} (${grouped(count)})`),
    );
    return first ? [[`${heading}    ${first}`, ...others]] : [];
  });
}

const withCommas = (items: string[]): string[] =>
  items.map((item, i) => (i < items.length - 1 ? `${item},` : item));
