// The entities that every part of the reader needs. A damaged number is read as NaN.
import { addScaled, cross, dot, unit, vec3 } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import type { Entity, ExchangeFile } from '../cad/exchange-file.js';
import { textOf, type Value } from '../cad/parameters.js';

const PREFIXES: Record<string, number | undefined> = {
  '.KILO.': 1e3,
  '.HECTO.': 1e2,
  '.DECA.': 10,
  '.DECI.': 0.1,
  '.CENTI.': 1e-2,
  '.MILLI.': 1e-3,
  '.MICRO.': 1e-6,
  '.NANO.': 1e-9,
};
/** A mile in feet in inches in millimetres is four units; a longer chain is a cycle. */
const LONGEST_UNIT_CHAIN = 8;

export const listOf = (value: Value | undefined): Value[] => (Array.isArray(value) ? value : []);

export function numberOf(value: Value | undefined): number {
  const bare = Array.isArray(value) ? value[0] : value;
  return typeof bare === 'number' ? bare : NaN;
}

/** An instance of several types lists each with its own attributes. Any other has one entry. */
export function typesOf(file: ExchangeFile, entity: Entity | undefined): Map<string, Value[]> {
  if (!entity) return new Map();
  if (entity.type) return new Map([[entity.type, entity.parameters]]);
  const types = new Map<string, Value[]>();
  let depth = 0;
  for (const [token] of (file.statement(entity.id) ?? '').matchAll(
    /'[^']*'|\/\*[^]*?\*\/|[A-Z]\w*|[()]/gi,
  )) {
    if (token === '(') depth++;
    else if (token === ')') depth--;
    else if (depth === 1 && /^\w/.test(token))
      types.set(token.toUpperCase(), listOf(entity.parameters[types.size]));
  }
  return types;
}

/** The attributes of the root of an entity's hierarchy, which come first in a simple instance. */
export const attributesOf = (
  file: ExchangeFile,
  entity: Entity | undefined,
  root: string,
): Value[] => (entity?.type ? entity.parameters : (typesOf(file, entity).get(root) ?? []));

/** A point or a direction. */
export function readVector(file: ExchangeFile, value: Value | undefined): Vec3 {
  const [x, y, z] = listOf(file.follow(value)?.parameters[1]);
  return vec3(numberOf(x), numberOf(y), numberOf(z ?? 0));
}

export function readDirection(file: ExchangeFile, value: Value | undefined): Vec3 | null {
  const vector = readVector(file, value);
  return Number.isFinite(dot(vector, vector)) ? unit(vector) : null;
}

export interface Frame {
  origin: Vec3;
  x: Vec3;
  y: Vec3;
  z: Vec3;
}

/** Completes the axes as ISO 10303-42 does. */
export function frameOf(origin: Vec3, axis: Vec3 | null, reference: Vec3 | null): Frame {
  const z = axis ?? vec3(0, 0, 1);
  const across = (v: Vec3 | null): Vec3 | null => v && unit(addScaled(v, z, -dot(v, z)));
  const x = across(reference) ?? across(vec3(1, 0, 0)) ?? vec3(0, 1, 0);
  return { origin, x, y: cross(z, x), z };
}

/** An AXIS2_PLACEMENT_3D or an AXIS1_PLACEMENT. */
export function readFrame(file: ExchangeFile, value: Value | undefined): Frame {
  const [, origin, axis, reference] = file.follow(value)?.parameters ?? [];
  return frameOf(
    readVector(file, origin),
    readDirection(file, axis),
    readDirection(file, reference),
  );
}

export interface Units {
  /** Millimetres in a unit of length. */
  length: number;
  /** Radians in a unit of angle. */
  angle: number;
}

/** The units of a representation's context: millimetres and radians unless it names others. */
export function readUnits(file: ExchangeFile, context: Entity | undefined): Units {
  const units = { length: 1, angle: 1 };
  const assigned = typesOf(file, context).get('GLOBAL_UNIT_ASSIGNED_CONTEXT')?.at(-1);
  for (let entity of file.followAll(assigned) as (Entity | undefined)[]) {
    let factor = 1;
    for (let link = 0; entity && link < LONGEST_UNIT_CHAIN; link++) {
      const types = typesOf(file, entity);
      const [prefix, name] = types.get('SI_UNIT')?.slice(-2) ?? [];
      factor *= PREFIXES[textOf(prefix)] ?? 1;
      if (name === '.METRE.') units.length = 1000 * factor;
      if (name === '.RADIAN.') units.angle = factor;
      const measure = file.follow(types.get('CONVERSION_BASED_UNIT')?.at(-1));
      const [value, base] = attributesOf(file, measure, 'MEASURE_WITH_UNIT');
      factor *= numberOf(value);
      entity = file.follow(base);
    }
  }
  return units;
}
