import type { ClashPair, NamedPart, ResolvedClash } from '../clash/index.js';
import type { Vec3 } from '../index.js';
import type {
  ClashJson,
  NamedPartJson,
  PairJson,
  PointJson,
  ResolvedJson,
} from './clash-json-format.js';
import type { Findings } from './findings.js';
import { JSON_VERSION, partJson } from './part-json.js';
import { printable } from './printable.js';

const pointJson = ({ x, y, z }: Vec3): PointJson => [x, y, z];

const boxJson = (box: ClashPair['box']): PairJson['box'] =>
  box && { min: pointJson(box.min), max: pointJson(box.max) };

function pairJson(pair: ClashPair): PairJson {
  const { a, b, relation, depth, distance, point, tolerance } = pair;
  const { key, volume, box, check, group, formerGroup, status, note } = pair;
  return {
    a,
    b,
    relation,
    depth,
    distance,
    point: pointJson(point),
    tolerance,
    key,
    volume,
    box: boxJson(box),
    check,
    group,
    formerGroup,
    status,
    note,
  };
}

function namedPartJson(part: NamedPart): NamedPartJson {
  const { name, file, id, type, storey, systems, parent, parentName, host } = part;
  return { name, file, id, type, storey, systems, parent, parentName, host };
}

const earlierJson = <Clash extends ResolvedClash>(
  clash: Clash,
): Omit<Clash, 'a' | 'b' | 'point' | 'box'> & ResolvedJson => ({
  ...clash,
  a: namedPartJson(clash.a),
  b: namedPartJson(clash.b),
  point: pointJson(clash.point),
  box: boxJson(clash.box),
});

export function clashJson(findings: Findings): ClashJson {
  const { assembly, parts, report, clearance, touchingFails, unit, omitted, notes, warnings } =
    findings;
  return {
    version: JSON_VERSION,
    tolerance: report.tolerance,
    clearance,
    touchingFails,
    unit,
    metersPerUnit: assembly.metersPerUnit,
    up: assembly.up,
    files: assembly.files.map(({ file, format, metersPerUnit, up, scale, turn, georeference }) => ({
      file,
      format,
      metersPerUnit,
      up,
      scale,
      turn,
      georeference,
    })),
    baseline: findings.baseline,
    checks: report.rules?.checks,
    notes,
    warnings,
    parts: parts.map((part, i) => partJson(part, report.parts[i].solid)),
    pairs: report.pairs.map(pairJson),
    groups: report.groups,
    resolved: report.resolved.map(earlierJson),
    unchecked: report.unchecked.map(earlierJson),
    untested: report.untested,
    omitted,
  };
}

/** In ASCII, because Windows PowerShell reads a pipe in the system's code page. */
export const jsonLine = (json: ClashJson): string =>
  JSON.stringify(json).replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** With a line for each item of a list, so that a pair can be found by its key and edited. */
export function jsonFile(json: ClashJson): string {
  const line = (value: unknown): string => printable(JSON.stringify(value));
  const fields = Object.entries(json).flatMap(([name, value]: [string, unknown]) => {
    if (value === undefined) return [];
    if (!Array.isArray(value) || value.length === 0) return `  "${name}": ${line(value)}`;
    return `  "${name}": [\n    ${value.map(line).join(',\n    ')}\n  ]`;
  });
  return `{\n${fields.join(',\n')}\n}\n`;
}
