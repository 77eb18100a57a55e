import type { Findings } from './findings.js';
import { JSON_VERSION, partJson } from './part-json.js';

export function clashJson(findings: Findings): string {
  const { assembly, parts, report, clearance, touchingFails, unit, omitted, notes, warnings } =
    findings;
  return JSON.stringify({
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
    notes,
    warnings,
    parts: parts.map((part, i) => partJson(part, report.parts[i].solid)),
    pairs: report.pairs.map(({ a, b, relation, depth, distance, point, tolerance }) => ({
      a,
      b,
      relation,
      depth,
      distance,
      point: [point.x, point.y, point.z],
      tolerance,
    })),
    untested: report.untested,
    omitted,
  });
}
