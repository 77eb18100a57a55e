// Poses in more kinds of array and object than V8 will compile one read for.
import { Vector4 } from 'three';
import { compose } from './poses.js';

class Subclass extends Array {}

const named = (numbers) => Object.fromEntries(numbers.map((value, i) => ['xyzw'[i], value]));

const LISTS = [
  (numbers) => [...numbers],
  (numbers) => numbers.map(Math.round).map((value) => value | 0),
  (numbers) => Object.assign(new Array(numbers.length), numbers),
  (numbers) => Object.freeze([...numbers]),
  (numbers) => Object.seal([...numbers]),
  (numbers) => Subclass.from(numbers),
  (numbers) => ({ ...numbers, length: numbers.length }),
  (numbers) => Float32Array.from(numbers),
  (numbers) => Float64Array.from(numbers),
  (numbers) => Int32Array.from(numbers, Math.round),
  (numbers) => Int8Array.from(numbers, Math.round),
];

const OBJECTS = [
  named,
  (numbers) => Object.freeze(named(numbers)),
  (numbers) => Object.fromEntries(Object.entries(named(numbers)).reverse()),
  (numbers) => new Vector4(...numbers),
  ...['a', 'b', 'c', 'd', 'e'].flatMap((key) => [
    (numbers) => ({ [key]: 1, ...named(numbers) }),
    (numbers) => Object.assign(new (class {})(), named(numbers)),
  ]),
];

/** Each is near the identity. */
export const manyPoseForms = () => [
  ...[...LISTS, ...OBJECTS].map((form, i) => ({
    [`name${i}`]: i,
    position: form([0.1, 0.2, 0.3]),
    rotation: form([0.1, 0.2, 0.3, 0.9]),
    scale: form([1.1, 1.2, 1.3]),
  })),
  ...LISTS.map((form) => form([...compose({ position: [0.1, 0.2, 0.3] })])),
];
