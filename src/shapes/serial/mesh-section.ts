// A mesh's arrays, what it encloses, and how its vertices relate to its caller's.
import { copyOf } from '../../geometry/allocate.js';
import { MAX_TRIANGLES, MAX_VERTICES } from '../../geometry/limits.js';
import { AS_GIVEN } from '../../geometry/windings.js';
import { MeshStorage } from '../mesh-storage.js';
import { MESH_TAG } from './format.js';
import type { Section } from './reader.js';
import { encodeSection } from './writer.js';

/** From the lowest bit up. */
const FLAGS = [
  'solid',
  'fillsInverted',
  'leaky',
  'isWelded',
  'hasGiven',
  'hasTwins',
  'isRepaired',
] as const;
type Flags = Record<(typeof FLAGS)[number], boolean>;

/** More than any repair asks for, and few enough that a point test ends soon. */
const MOST_RAY_LEAD = 16;

export function encodeMesh(mesh: MeshStorage): Uint8Array {
  const { layout } = mesh;
  // Ties are not saved, so a copy finds them, with its twins, at its first move.
  const twins = mesh.ties.length > 0 ? null : mesh.twins;
  const data = mesh.viewData();
  const isRepaired = data.windings.length > 0 || data.rayLead > 1;
  const flags: Flags = {
    solid: data.solid,
    fillsInverted: data.fillsInverted,
    leaky: data.leaky,
    isWelded: layout.isWelded,
    isRepaired,
    hasGiven: !!layout.givenIndices,
    hasTwins: !!twins,
  };
  return encodeSection(MESH_TAG, [
    FLAGS.reduce((bits, name, bit) => bits | (Number(flags[name]) << bit), 0),
    layout.vertexCount,
    data.positions,
    data.indices,
    data.shells,
    data.boundary,
    layout.givenIndices ?? new Uint32Array(),
    twins ?? new Uint32Array(),
    ...(isRepaired ? [data.rayLead, data.windings] : []),
  ]);
}

function readFlags(section: Section): Flags {
  const bits = section.word();
  section.check(bits < 2 ** FLAGS.length, 'has unknown flags');
  return Object.fromEntries(FLAGS.map((name, bit) => [name, ((bits >> bit) & 1) === 1])) as Flags;
}

export function decodeMesh(section: Section): MeshStorage {
  const { solid, fillsInverted, leaky, isWelded, hasGiven, hasTwins, isRepaired } =
    readFlags(section);
  const vertexCount = section.word();
  const positions = section.coordinates('positions', 3);
  const storedCount = positions.length / 3;
  const indices = section.indices('indices', 3, storedCount);
  const shells = section.indices('shells', 1, storedCount);
  const boundary = section.indices('boundary', 2, storedCount);
  const given = section.indices('given', 3, vertexCount);
  const twins = section.indices('twins', 2, storedCount);
  const rayLead = isRepaired ? section.word() : 1;
  const windings = isRepaired ? section.array(Uint8Array) : AS_GIVEN;
  section.finish();

  const triangleCount = indices.length / 3;
  section.check(triangleCount <= MAX_TRIANGLES && vertexCount <= MAX_VERTICES, 'is too large');
  section.check(
    shells.length <= triangleCount && (shells.length > 0 || triangleCount === 0),
    `has ${shells.length} shells for ${triangleCount} triangles`,
  );
  section.check(
    (isRepaired || boundary.length <= (solid ? 2 * indices.length : 0)) &&
      (solid || !fillsInverted) &&
      (boundary.length > 0 || !leaky),
    'has flags that contradict its boundary',
  );
  section.check(
    (solid || !isRepaired) &&
      rayLead >= 1 &&
      rayLead <= MOST_RAY_LEAD &&
      (windings.length === 0 || windings.length === triangleCount),
    'has a repair that does not fit it',
  );
  // setPositions relies on these when it writes to the kernel's memory.
  const isConsistent = isWelded
    ? storedCount < vertexCount && !hasTwins && (hasGiven || vertexCount === indices.length)
    : storedCount === vertexCount && !hasGiven;
  section.check(
    isConsistent &&
      given.length === (hasGiven ? indices.length : 0) &&
      (hasTwins || twins.length === 0),
    'has flags that contradict its vertices',
  );

  return new MeshStorage(
    { positions, indices, shells, boundary, solid, fillsInverted, leaky, windings, rayLead },
    { vertexCount, isWelded, givenIndices: hasGiven ? copyOf(Uint32Array, given) : null },
    hasTwins ? copyOf(Uint32Array, twins) : null,
  );
}
