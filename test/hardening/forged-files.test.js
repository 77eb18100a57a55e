// Saved shapes that are changed and then given a right checksum, opened under guarded memory.
import assert from 'node:assert/strict';
import { afterEach, beforeEach, expect, it } from 'vitest';
import * as solidhit from '../../src/index.ts';
import { HIERARCHIES, sortedPairs } from '../support/checks.js';
import { guardMemory } from '../support/guarded-memory.js';
import * as meshes from '../support/meshes.js';
import { seeded } from '../support/random.js';
import { assemble, parse, readVersion1, seal, splitShapes } from '../shapes/serial/files.js';

const { deserialize, serialize, SolidhitError, triangleMesh, trianglePairs } = solidhit;

/** Raise it with FORGED_FILES for a longer hunt. */
const ROUNDS = Number(process.env.FORGED_FILES ?? 500);

const version1 = readVersion1();
const FILES = [version1, ...splitShapes(parse(version1)).slice(0, -1).map(assemble)];
const MESH_FILES = FILES.slice(1).filter((file) => parse(file)[0].tag === 'MESH');

const ball = solidhit.sphere({ radius: 0.25 });
const probe = triangleMesh(meshes.torus({ segments: 5, sides: 3 }));
for (const hierarchy of HIERARCHIES) probe.prepare(hierarchy);
solidhit.penetration(probe, null, probe, null);
const probeBytes = serialize(probe);

const WORDS = [0, 1, 2, 3, 5, 36, 0x3ff00000, 0x7fc00000, 0x7ff80000, 0x80000000, 0xffffffff];
const COORDINATES = [0, -0, 1, -1, 1e40, -1e40, 1e-40, 5e-324];

/** Knows nothing of the format, and so hits tags, lengths and padding too. */
function changeBytes(random) {
  const bytes = random.pick([random.pick(FILES), random.pick(MESH_FILES)]).slice();
  const words = new Uint32Array(bytes.buffer);
  const anyWord = () => random.integer(6, words.length - 1);
  for (let left = random.integer(1, 2); left > 0; left--) {
    const way = random.integer(0, 3);
    if (way === 0) bytes[random.integer(24, bytes.length - 1)] ^= 1 << random.integer(0, 7);
    else if (way === 1) words[anyWord()] += random.pick([-1, 1]);
    else words[anyWord()] = way === 2 ? random.pick(WORDS) : words[anyWord()];
  }
  return seal(bytes);
}

function changeArray(random, array) {
  const anyPlace = () => random.integer(0, array.length - 1);
  const anyValue = () =>
    array instanceof Float64Array ? random.pick(COORDINATES) : random.integer(0, 7);
  const way = random.integer(0, 4);
  if (way === 0 || array.length === 0) return [...array, ...Array.from({ length: 6 }, anyValue)];
  if (way === 1) return random.shuffled(array);
  if (way === 2) return array.slice().fill(anyValue(), anyPlace());
  return way === 3 ? array.with(anyPlace(), anyValue()) : array.slice(0, -random.pick([2, 3, 12]));
}

const isAlike = (a) => (b) => Object.keys(a).join() === Object.keys(b).join();

/** Keeps every length right, and so reaches the deeper checks and the fields that are trusted. */
function changeFields(random) {
  const sections = parse(random.pick([random.pick(FILES), random.pick(MESH_FILES)]));
  for (let left = random.integer(1, 2); left > 0; left--) {
    const section = random.pick([sections[0], sections.at(-1), random.pick(sections)]);
    const field = random.pick(Object.keys(section));
    const value = section[field];
    if (field === 'tag') section.tag = random.pick(sections.filter(isAlike(section))).tag;
    else if (typeof value === 'number') section[field] ^= 1 << random.integer(0, 5);
    else section[field] = changeArray(random, value);
  }
  return assemble(sections);
}

const refuseNaN = (_, value) =>
  Number.isNaN(value) ? assert.fail('A result holds a NaN.') : value;

function askEverything(shape, random) {
  const other = random.pick([ball, probe]);
  const pair = [shape, null, other, { position: random.point(1.2) }];
  const questions = [
    () => solidhit.intersects(...pair),
    () => solidhit.distance(...pair),
    () => solidhit.closestPoint(shape, null, random.point()),
    () => solidhit.castRay(shape, null, { origin: random.point(), direction: random.direction() }),
    random.pick([
      () => solidhit.penetration(...pair.with(2, ball)),
      () => solidhit.contacts(...pair.with(2, ball)),
      () => solidhit.classify(...pair, { tolerance: 0.01 }),
      () =>
        solidhit.castShape(shape, { from: null }, ball, {
          from: { position: [9, 0, 0] },
          to: pair[3],
        }),
    ]),
  ];
  for (const ask of questions) {
    try {
      JSON.stringify(ask(), refuseNaN);
    } catch (error) {
      if (!['UNSUPPORTED', 'LIMIT_EXCEEDED'].includes(error.code)) throw error;
    }
  }
}

/** Every tree of a mesh must find what a fresh one over the same triangles does. */
function checkTrees(restored) {
  const [{ positions, indices, vertexCount }] = parse(serialize(restored));
  const fresh = triangleMesh({ positions, indices, solid: false });
  const pairsOf = (mesh, hierarchy) =>
    sortedPairs(trianglePairs(mesh, null, probe, null, { hierarchy })).join();
  const expected = pairsOf(fresh, 'aabb');
  for (const hierarchy of HIERARCHIES) assert.equal(pairsOf(restored, hierarchy), expected);
  fresh.dispose();
  restored.setPositions(new Float64Array(3 * vertexCount));
  assert.equal(solidhit.containsPoint(restored, null, [0, 0, 0]), indices.length > 0);
}

function open(bytes) {
  try {
    return deserialize(bytes);
  } catch (error) {
    if (!(error instanceof SolidhitError)) throw error;
    assert.match(error.code, /INVALID_FILE|UNSUPPORTED/);
    return null;
  }
}

let guard;
beforeEach(() => void (guard = guardMemory()));
afterEach(() => {
  expect(guard.release()).toEqual([]);
  expect(serialize(probe)).toEqual(probeBytes);
});

it.for([changeBytes, changeFields].map((forge) => [forge.name, forge]))(
  'files from %s are refused or work, and keep to their own memory',
  ([, forge]) => {
    let opened = 0;
    for (let seed = 0; seed < ROUNDS; seed++) {
      const random = seeded(seed);
      const shape = open(forge(random));
      if (!shape) continue;
      opened++;
      try {
        askEverything(shape, random);
        if (shape.kind === 'triangleMesh') checkTrees(shape);
      } catch (cause) {
        throw new Error(`The file of seed ${seed} misbehaved.`, { cause });
      } finally {
        shape.dispose();
      }
    }
    expect(Math.min(opened, ROUNDS - opened)).toBeGreaterThan(ROUNDS / 10);
  },
);
