import type { BcfReport } from '../../../src/clash/bcf/index.js';
import type { PairJson, PointJson } from '../../../src/cli/clash-json-format.js';
import type { Vec3 } from '../../../src/math/vectors.js';
import type { Findings, Pair } from '../findings.js';
import { reviewedJson } from './baseline.js';

const vector = ([x, y, z]: PointJson): Vec3 => ({ x, y, z });

function withVectors<Clash extends Pick<PairJson, 'point' | 'box'>>(
  clash: Clash,
): Omit<Clash, 'point' | 'box'> & { point: Vec3; box?: { min: Vec3; max: Vec3 } } {
  const { point, box, ...rest } = clash;
  const corners = box && { min: vector(box.min), max: vector(box.max) };
  return { ...rest, point: vector(point), box: corners };
}

/**
 * The groups that have a listed pair. Each is written whole, since a topic with only its accepted or
 * resolved clashes would be closed.
 */
export function bcfReportOf(findings: Findings, listed: Pair[]): BcfReport {
  const { parts, pairs, groups, resolved, unchecked } = reviewedJson(findings);
  const keys = new Set(listed.map(({ key }) => key));
  const wanted = new Set(
    [...pairs, ...resolved].filter(({ key }) => keys.has(key)).flatMap(({ group }) => group ?? []),
  );
  return {
    parts,
    pairs: pairs.map(withVectors),
    groups: groups.filter(({ key }) => wanted.has(key)),
    resolved: resolved.filter(({ group }) => wanted.has(group ?? '')).map(withVectors),
    unchecked,
  };
}

/** The groups, and those of the baseline that are gone and whose topics are to be closed. */
export const countTopics = ({ pairs, groups, resolved = [] }: BcfReport): number =>
  new Set([
    ...groups.flatMap((group) => [
      group.key,
      ...group.pairs.flatMap((i) => pairs[i].formerGroup ?? []),
    ]),
    ...resolved.map(({ group }) => group),
  ]).size;
