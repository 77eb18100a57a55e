import type { ClashPair, NamedPart, ResolvedClash } from '../clash/index.js';
import type { Vec3 } from '../index.js';
import type { ClashJson, NamedPartJson, PairJson, PointJson, ResolvedJson } from './clash-json-format.js';
import type { Findings } from './findings.js';
import { JSON_VERSION, partJson } from './part-json.js';

const pointJson = ({ x, y, z }: Vec3): PointJson => [x, y, z];

function pairJson(pair: ClashPair): PairJson {
  const { a, b, relation, depth, distance, point, tolerance } = pair;
  const { key, volume, box, check, group, status, note } = pair;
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
    box: box && { min: pointJson(box.min), max: pointJson(box.max) },
    check,
    group,
    status,
    note,
  };
}

function namedPartJson(part: NamedPart): NamedPartJson {
  const { name, file, id, type, storey, systems, parent, parentName, host } = part;
  return { name, file, id, type, storey, systems, parent, parentName, host };
}

const resolvedJson = (clash: ResolvedClash): ResolvedJson => ({
  ...clash,
  a: namedPartJson(clash.a),
  b: namedPartJson(clash.b),
  point: pointJson(clash.point),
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
    notes,
    warnings,
    parts: parts.map((part, i) => partJson(part, report.parts[i].solid)),
    pairs: report.pairs.map(pairJson),
    groups: report.groups,
    resolved: report.resolved.map(resolvedJson),
    untested: report.untested,
    omitted,
  };
}
