import type { ClashReport } from '../clash/index.js';
import type { FilePart } from './inputs.js';

/** The parts, followed by the bodies that rules compared, so that they line up with the report's. */
export function withBodies(parts: readonly FilePart[], report: ClashReport): FilePart[] {
  return report.parts.map(({ body, name, id, parent, parentName }, i) => {
    if (!body) return parts[i];
    const { bodies = [], ...whole } = parts[body.part];
    return { ...whole, name, id, parent, parentName, mesh: bodies[body.index] };
  });
}
