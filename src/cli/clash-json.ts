import type { Findings } from './findings.js';
import { JSON_VERSION, partJson } from './part-json.js';

export function clashJson({ assembly, parts, report, clearance, unit, notes }: Findings): string {
  return JSON.stringify({
    version: JSON_VERSION,
    tolerance: report.tolerance,
    clearance,
    unit,
    metersPerUnit: assembly.metersPerUnit,
    up: assembly.up,
    files: assembly.files.map(({ file, format, metersPerUnit, up, scale, turn }) => ({
      file,
      format,
      metersPerUnit,
      up,
      scale,
      turn,
    })),
    notes,
    parts: parts.map((part, i) => partJson(part, report.parts[i].solid)),
    pairs: report.pairs.map(({ a, b, relation, depth, distance, point }) => ({
      a,
      b,
      relation,
      depth,
      distance,
      point: [point.x, point.y, point.z],
    })),
    untested: report.untested,
  });
}
