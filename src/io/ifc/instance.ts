import { unit, vec3 } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import type { ExchangeFile } from '../cad/exchange-file.js';
import { idOf, textOf, type Value } from '../cad/parameters.js';

/** Some geometry cannot be made. It costs that geometry, and not the whole file. */
export class Unreadable extends Error {}

/** What the values of a file's entities mean. */
export interface Source {
  file: ExchangeFile;
  radiansPerUnit: number;
  /** Faces that are nearer than this are meant to be flush. Zero if the file has no unit. */
  resolution: number;
}

/** An entity whose attributes are read by position. One that is missing or unfit is `Unreadable`. */
export class Instance {
  readonly type: string;
  readonly values: Value[];

  constructor(
    readonly source: Source,
    readonly id: number,
  ) {
    const entity = source.file.entity(id);
    if (!entity) throw new Unreadable(`#${id} is not in the file`);
    this.type = entity.type;
    this.values = entity.parameters;
  }

  fault(problem: string): Unreadable {
    return new Unreadable(`#${this.id} (${this.type}) ${problem}`);
  }

  unsupported(): Unreadable {
    return this.fault('is of a kind that is not supported');
  }

  has(index: number): boolean {
    return (this.values[index] ?? null) !== null;
  }

  /** The entity that one of this one's values refers to. */
  follow(value: Value | undefined): Instance {
    const id = idOf(value);
    if (id === undefined) throw this.fault('lacks a reference');
    return new Instance(this.source, id);
  }

  child(index: number): Instance {
    return this.follow(this.values[index]);
  }

  optional(index: number): Instance | undefined {
    return this.has(index) ? this.child(index) : undefined;
  }

  children(index: number): Instance[] {
    return this.list(index).map((value) => this.follow(value));
  }

  list(index: number): Value[] {
    const value = this.values[index];
    if (!Array.isArray(value) || value.length === 0) throw this.fault('lacks a list');
    return value;
  }

  text(index: number): string {
    return textOf(this.values[index]);
  }

  /** An unset or unknown flag counts as true. */
  flag(index: number): boolean {
    return this.values[index] !== '.F.';
  }

  number(index: number, fallback?: number): number {
    return this.asNumber(this.values[index] ?? fallback);
  }

  positive(index: number, fallback?: number): number {
    const value = this.number(index, fallback);
    if (value <= 0) throw this.fault('has a size that is not positive');
    return value;
  }

  /** In radians. */
  angle(index: number, fallback?: number): number {
    return this.number(index, fallback) * this.source.radiansPerUnit;
  }

  asNumber(value: Value | undefined): number {
    const plain = Array.isArray(value) ? value[0] : value;
    if (typeof plain !== 'number' || !Number.isFinite(plain)) throw this.fault('lacks a number');
    return plain;
  }

  /** A list, which may be typed, as IFCARCINDEX((1,2,3)) is. */
  asNumbers(value: Value | undefined): number[] {
    if (!Array.isArray(value)) throw this.fault('lacks a list');
    const list = value.length === 1 && Array.isArray(value[0]) ? value[0] : value;
    return list.map((item) => this.asNumber(item));
  }

  asVector(value: Value | undefined): Vec3 {
    const numbers = this.asNumbers(value);
    if (numbers.length < 2) throw this.fault('lacks a coordinate');
    return vec3(numbers[0], numbers[1], numbers[2] ?? 0);
  }

  /** The item that a number counted from 1 names. */
  pick<T>(items: T[], number: number): T {
    const item = items[number - 1];
    if (item === undefined) throw this.fault(`uses point ${number} of ${items.length}`);
    return item;
  }

  asPoint(): Vec3 {
    if (this.type !== 'IFCCARTESIANPOINT') throw this.unsupported();
    return this.asVector(this.values[0]);
  }

  point(index: number): Vec3 {
    return this.child(index).asPoint();
  }

  /** The points of an IfcCartesianPointList. */
  pointList(index: number): Vec3[] {
    const points = this.child(index);
    return points.list(0).map((value) => points.asVector(value));
  }

  /** Of unit length. */
  direction(index: number, fallback?: Vec3): Vec3 {
    if (fallback && !this.has(index)) return fallback;
    const given = this.child(index);
    const direction = unit(given.asVector(given.values[0]));
    if (!direction) throw given.fault('has no length');
    return direction;
  }
}
