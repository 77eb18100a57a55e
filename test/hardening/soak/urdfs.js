// Random robot descriptions, good and bad.
import { anyMesh, anyPoint } from './values.js';

const JOINT_TYPES = 'revolute revolute continuous prismatic fixed planar floating'.split(' ');
const JUNK = [
  '',
  'NaN',
  '1e400',
  '1e40',
  '-1',
  '0',
  '0 0 0',
  '1e40 0 0',
  '1e-320',
  'link0',
  'joint1',
  '${x}',
];

function objText({ positions, indices }) {
  const triples = (list) =>
    Array.from({ length: list.length / 3 }, (_, i) => [...list.slice(3 * i, 3 * i + 3)]);
  const corners = indices ?? Array.from({ length: positions.length / 3 }, (_, i) => i);
  return [
    ...triples(positions).map((vertex) => `v ${vertex.join(' ')}\n`),
    ...triples(corners).map((face) => `f ${face.map((i) => i + 1).join(' ')}\n`),
  ].join('');
}

/** The arguments of `loadRobot`: a tree with every kind of joint and of shape. */
export function anyDescription(random) {
  const size = () => random.between(0.05, 0.4);
  const three = (make) => [make(), make(), make()].join(' ');
  const origin = (share) =>
    `<origin xyz="${anyPoint(random)
      .map((x) => share * x)
      .join(' ')}" rpy="${three(() => random.pick([0, Math.PI / 2, size()]))}"/>`;
  const files = new Map();
  function mesh() {
    const given = anyMesh(random);
    if (given.positions.length === 0) return '<sphere radius="0"/>';
    const name = `mesh${files.size}.obj`;
    files.set(name, new TextEncoder().encode(objText(given)));
    return `<mesh filename="${name}" scale="${three(() => random.pick([0.2, 0.2, -size()]))}"/>`;
  }
  const geometries = [
    () => `<box size="${three(size)}"/>`,
    () => `<sphere radius="${size()}"/>`,
    () => `<${random.pick(['cylinder', 'capsule'])} radius="${size()}" length="${size()}"/>`,
    mesh,
  ];
  const collision = () =>
    `<collision>${origin(0.1)}<geometry>${random.pick(geometries)()}</geometry></collision>`;
  const [elements, disabled, leaders] = [[], [], []];
  for (let i = 0, count = random.integer(1, 6); i < count; i++) {
    const collisions = Array.from({ length: random.pick([0, 1, 1, 2]) }, collision);
    elements.push(`<link name="link${i}">${collisions.join('')}</link>`);
    if (i === 0) continue;
    const [type, parent] = [random.pick(JOINT_TYPES), random.integer(Math.max(0, i - 2), i - 1)];
    const isScalar = ['revolute', 'continuous', 'prismatic'].includes(type);
    const leader = isScalar && random.integer(0, 4) === 0 && random.pick(leaders);
    if (isScalar) leaders.push(`joint${i}`);
    elements.push(`<joint name="joint${i}" type="${type}">
      <parent link="link${parent}"/><child link="link${i}"/>${origin(0.5)}
      <axis xyz="${random.pick([[0, 0, 1], random.point()]).join(' ')}"/><limit lower="-2" upper="2"/>
      ${leader ? `<mimic joint="${leader}" multiplier="-0.5" offset="0.1"/>` : ''}
    </joint>`);
    disabled.push(`<disable_collisions link1="link${parent}" link2="link${i}"/>`);
  }
  const robot = (children) => `<robot name="any">${children.join('\n')}</robot>`;
  const options = {
    srdf: random.integer(0, 3) ? robot(disabled) : undefined,
    solid: random.integer(0, 3) > 0,
    readFile: (name) => files.get(name) ?? Promise.reject(new Error('there is no such file')),
  };
  return [robot(elements), options];
}

/** With one attribute's value replaced, one empty element dropped, or the end cut off. */
export function damaged(random, text) {
  const way = random.integer(0, 5);
  if (way === 0) return text.slice(0, random.integer(0, text.length));
  const found = random.pick([...text.matchAll(way === 1 ? /<[^<>]*\/>/g : /(?<==")[^"]*/g)]);
  if (!found) return text;
  const [before, after] = [text.slice(0, found.index), text.slice(found.index + found[0].length)];
  return before + (way === 1 ? '' : random.pick(JUNK)) + after;
}
