// A fault as grouping sees it: which of its parts would be moved, and what kind of joint it is.
import { mapPoint } from '../math/affine.js';
import type { Work } from '../math/pacing.js';
import { cross, length, subtract, vectorAt, vertexAt } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { type Assembly, poseOf } from './assembly.js';
import { severityOf } from './baseline-pairs.js';
import { AXES, boxOfPart, centreOf, diagonalOf, regionOf } from './boxes.js';
import { chooseMovers, type Roles } from './groups-movers.js';
import { byText, type Label, stepOf, unitOf } from './keys.js';
import { shownName } from './keys-identity.js';
import type { Run } from './run.js';
import { trianglesOf } from './source.js';
import type { NamedPart } from './types.js';

/** Sizes are told apart in steps of about a twentieth. */
const STEPS_PER_E_FOLD = 20;

/** Parts of one girth are ordered by position, to this share of their size. */
const POSITION_SHARE = 1e-3;

export interface Fault extends Roles {
  /** What kind of part the mover is. */
  kind: string;
  /** The same for faults of one size between the same kinds of part. */
  joint: string;
}

export interface Faults {
  faults: Fault[];
  /** Orders the faults' parts by what they are, not by where they are listed. */
  slimmestFirst: (p: number, q: number) => number;
}

export const sizeStep = (size: number): number => stepOf(STEPS_PER_E_FOLD * Math.log(size));

/** "Rafter-12" and "Rafter-13" are of one kind. */
const kindOf = (part: NamedPart): string => part.type ?? shownName(part).replace(/\d+/g, '');

/** A shape that is not a mesh is given the area of its own box. */
function areaOf(assembly: Assembly, part: number): number {
  const source = assembly.sources[assembly.sourceOf[part]];
  const pose = poseOf(assembly, part);
  const mesh = trianglesOf(source);
  if (!mesh) {
    const outline = shapeBody(source as Shape, 'shape').outline();
    if (!outline) return Infinity;
    const [x, y, z] = AXES.map((axis) => {
      const values = outline.filter((_, i) => i % 3 === axis).sort();
      return length(vectorAt(pose, 3 * axis)) * (values[values.length - 1] - values[0]);
    });
    return 2 * (x * y + y * z + z * x);
  }
  const { positions, indices } = mesh;
  const corner = (at: number): Vec3 => mapPoint(pose, vertexAt(positions, indices[at]));
  let area = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const first = corner(at);
    area += length(cross(subtract(corner(at + 1), first), subtract(corner(at + 2), first))) / 2;
  }
  return area;
}

/** Area over length: a pipe's circumference, and about a wall's height, however they are turned. */
function girthOf(assembly: Assembly, part: number): number {
  const { size } = assembly.traits[part];
  return size > 0 && size < Infinity ? areaOf(assembly, part) / size : size;
}

export function* describeFaults(run: Run, labels: readonly Label[]): Work<Faults> {
  const { assembly, parts, pairs } = run;
  const girths: number[] = [];
  const kinds: string[] = [];
  const slimmestFirst = (p: number, q: number): number => {
    if (girths[p] !== girths[q]) return girths[p] - girths[q];
    const [from, to] = [p, q].map((part) => centreOf(boxOfPart(assembly, part)));
    const least = POSITION_SHARE * assembly.traits[p].size;
    const ahead = AXES.map((i) => from[i] - to[i]).find((gap) => Math.abs(gap) > least);
    return ahead ?? (byText(labels[p].hash, labels[q].hash) || p - q);
  };

  const bySlimness: Roles[] = [];
  for (const [i, pair] of pairs.entries()) {
    if (!run.isFault(pair)) continue;
    for (const part of [pair.a, pair.b]) {
      kinds[part] ??= kindOf(parts[part]);
      girths[part] ??= sizeStep(girthOf(assembly, part) * unitOf(run, part));
    }
    const [mover, obstacle] = [pair.a, pair.b].sort(slimmestFirst);
    bySlimness.push({ pair: i, mover, obstacle, region: regionOf(assembly, pair) });
    yield;
  }

  const faults: Fault[] = [];
  for (const { pair: i, mover, obstacle, region } of yield* chooseMovers(run, bySlimness)) {
    const pair = pairs[i];
    const size = pair.volume ? Math.cbrt(pair.volume) : pair.distance || diagonalOf(region);
    const joint = JSON.stringify([
      [mover, obstacle].map((part) => [kinds[part], parts[part].storey]),
      girths[mover],
      severityOf(pair),
      sizeStep(size * unitOf(run, mover)),
    ]);
    faults.push({ pair: i, mover, obstacle, region, kind: kinds[mover], joint });
    yield;
  }
  return { faults, slimmestFirst };
}
