import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { box, objText, stlText } from '../io/models.js';
import { withLostParts } from './lost-parts.js';
import { arm, ball, elbowAtGap, joint, link, urdf } from './robots.js';
import { expectRefusal, folderWith, gltf, threeMf } from './run.js';

const check = (path, files = {}, ...options) =>
  folderWith({ 'arm.urdf': arm(), path, ...files }).run(
    'robot',
    'arm.urdf',
    '--trajectory',
    'path',
    ...options,
  );
const report = async (path, files, ...options) =>
  JSON.parse((await check(path, files, '--json', ...options)).stdout);

describe('a trajectory', () => {
  // The elbow goes from 1.5 to 3.05 between 0.5 s and 2.5 s.
  const fraction = (elbowAtGap(0) - 1.5) / 1.55;
  const CSV = 'time,shoulder,elbow\n0,0,0\n0.5,-0.25,1.5\n2.5,-0.25,3.05\n';
  const ROWS = [
    [0, 0],
    [-0.25, 1.5],
    [-0.25, 3.05],
  ];
  const ros = (sec, nanosec) => ({
    joint_names: ['elbow', 'shoulder'],
    points: ROWS.map((q, i) => ({
      positions: q.toReversed(),
      velocities: [],
      time_from_start: { [sec]: [0, 0, 2][i], [nanosec]: i ? 5e8 : 0 },
    })),
  });
  const degrees = ROWS.map((q) => q.map((value) => (value * 180) / Math.PI));

  test.each([
    ['plain CSV', CSV],
    ['a BOM and CRLF', `\ufeff${CSV.replaceAll('\n', '\r\n')}`],
    ['UTF-16 with tabs', Buffer.from(`\ufeff${CSV.replaceAll(',', '\t')}`, 'utf16le')],
    ['decimal commas', CSV.replaceAll(',', ';').replaceAll('.', ',')],
    ['quoted decimal commas', CSV.replace(/[^,\n]+/g, '"$&"').replaceAll('.', ',')],
    ['a sep line', `sep=|\n${CSV.replaceAll(',', '|')}`],
    ['titles, gaps and trailing commas', `Run 3; "left\n\n${CSV.replaceAll('\n', ',\n,,\n')}`],
    ["NumPy's text", `# ${CSV.replaceAll(',', '  ')}`],
    ['no header', CSV.slice(CSV.indexOf('\n'))],
    [
      'loose names',
      'Elbow [rad], Shoulder.position, elbow_vel, t (ms)\n0,0,9,0\n1.5,-.25,9,500\n3.05,\u22120.25,9,2500',
    ],
    [
      'a row of units',
      `time,shoulder,elbow\ns,deg,°\n${degrees.map((q, i) => [[0, 0.5, 2.5][i], q]).join('\n')}`,
    ],
    [
      'seconds and nanoseconds',
      'sec,nanosec,shoulder,elbow\n0,0,0,0\n0,5e8,-0.25,1.5\n2,5e8,-0.25,3.05',
    ],
    ['ROS 2', JSON.stringify(ros('sec', 'nanosec'))],
    ['an echoed topic', `${stringify(ros('sec', 'nanosec'), { indentSeq: false })}---\n`],
    ['YAML with CRLF', stringify({ trajectory: ros('secs', 'nsecs') }).replaceAll('\n', '\r\n')],
    ['ROS 1, wrapped', JSON.stringify({ joint_trajectory: ros('secs', 'nsecs') })],
    [
      'objects',
      JSON.stringify(
        ROWS.map(([shoulder, elbow], i) => ({ elbow, shoulder, t: [0, 0.5, 2.5][i] })),
      ),
    ],
  ])('is read from %s', async (_, text) => {
    const { contacts, warnings } = await report(text);
    expect(contacts).toMatchObject([{ waypoint: 2, a: 'base', b: 'hand', file: null }]);
    expect(contacts[0].time).toBeCloseTo(0.5 + 2 * fraction, 3);
    expect(contacts[0].q[0]).toBeCloseTo(-0.25, 12);
    expect(warnings).toEqual([]);
  });

  test.each([
    [JSON.stringify(ROWS), []],
    [ROWS.join('\n'), []],
    [degrees.join('\n'), ['--degrees']],
  ])('needs no times: %s', async (text, options) => {
    const [contact] = (await report(text, {}, ...options)).contacts;
    expect(contact).toMatchObject({ waypoint: 2, time: null });
    expect(contact.fraction).toBeCloseTo(fraction, 3);
  });

  test('has its contacts in a table, and fails', async () => {
    const { status, stdout } = await check(CSV);
    expect(stdout).toMatch(/^base +hand +2 to 3 +93% +2\.3\d\d +3$/m);
    expect(status).toBe(1);
  });

  test('may be one waypoint, or leave a joint out', async () => {
    expect((await report('elbow\n3.05')).contacts).toMatchObject([{ waypoint: 1, fraction: 0 }]);
    const { status, stdout } = await check('elbow\n0\n1');
    expect(stdout).toContain('held still: shoulder at 0.');
    expect(status).toBe(0);
  });

  test('is checked a little past the limits, with a warning', async () => {
    const { status, stderr } = await check('shoulder\n0\n3.2');
    expect(stderr).toContain('path, line 3: shoulder is 3.2 rad, outside its limits');
    expect(status).toBe(0);
  });

  test.each([
    ['', 'path: it has no waypoints'],
    ['shoulder,elbow\n', 'path: it has no waypoints'],
    [
      'shoulder,elbow\n0,0\n10,90',
      'line 3: shoulder is 10 rad, far outside its limits of -3 to 3. If the angles are in degrees, add --degrees',
    ],
    ['shoulder,elbow\n0,0\n\n0,NaN', 'path, line 4: elbow is "NaN"'],
    ['time,elbow\n#N/A,0\n1,0', 'line 2: time is "#N/A"'],
    ['shoulder,elbow\n0,1e999', 'not a finite number'],
    ['shoulder,elbow\n0,0\n0,', 'line 3: elbow has no value'],
    ['shoulder,elbow\n0,5,1,5', 'line 2: it has 4 values for 2 columns'],
    ['shoulder;elbow\n0,5;1.5', 'Use one decimal mark'],
    ['shoulder,elbw\n0,3', '"elbw" is not one of the robot\'s joints'],
    ['elbow,Elbow\n0,3', 'two columns are named elbow'],
    ['elbow (turns)\n0', 'the unit of "elbow (turns)"'],
    ['q1,q2\n0,0', "names none of the robot's joints: shoulder, elbow"],
    ['0,0,0,0', 'it has 4 columns, and the robot has 2 joints'],
    ['shoulder,elbow\n"0,0', 'not valid CSV'],
    ['[[0,0],\n[0,0]', 'not valid JSON'],
    ['[[0,0],[0,null]]', 'waypoint 2: elbow has no value'],
    ['{"joint_names":["elbow"],"points":[{"positions":[0,0]}]}', 'waypoint 1 has 2 positions'],
    ['{}', '"joint_names" and "points"'],
  ])('is refused for %j', async (text, message) => expectRefusal(await check(text), message));

  test('passes links that touch by design, unless an SRDF has them checked', async () => {
    const files = {
      'arm.urdf': urdf(
        link('base', ball(0, 1)),
        link('top', ball(0, 1)),
        joint('j', 'base', 'top'),
      ),
      srdf: '<robot name="arm"/>',
    };
    const { status, stdout } = await check('0\n1', files);
    expect(stdout).toContain('touch by design: base with top');
    expect(status).toBe(0);
    expect((await check('0\n1', files, '--srdf', 'srdf')).status).toBe(1);
  });
});

describe('obstacles', () => {
  // The hand, 2 from the base, swings through a sheet at y = 0.5. Neither waypoint is near it.
  const SWING = 'shoulder\n0\n1';
  const sheet = (scale) =>
    box(
      'Sheet',
      [1.5, 0.5, 0.001 - 0.5].map((v) => v * scale),
      [3, 0.5001, 0.2].map((v) => v * scale),
    );
  const yUp = (model) => ({ ...model, vertices: model.vertices.map(([x, y, z]) => [x, z, -y]) });
  const angleAt = (gap) => Math.asin((0.4 - gap) / 2);

  test.each([
    ['a.stl', stlText([sheet(1)]), []],
    ['a.stl', stlText([sheet(1000)]), ['--unit', 'mm']],
    ['a.3mf', threeMf(sheet(1000)), []],
    ['a.gltf', gltf(yUp(sheet(1))).text, []],
    ['a.gltf', gltf(sheet(1)).text, ['--keep-coordinates']],
  ])('%s is met in metres with z up (%#)', async (name, content, options) => {
    const { contacts } = await report(SWING, { [name]: content }, '--against', name, ...options);
    expect(contacts).toMatchObject([{ a: 'hand', b: 'Sheet', file: name }]);
    expect(contacts[0].fraction).toBeCloseTo(angleAt(0), 3);
  });

  test('a margin is kept from obstacles, and not between links', async () => {
    const files = { 'a.stl': stlText([sheet(1)]) };
    const options = ['--against', 'a.stl', '--margin', '50mm'];
    const { contacts } = await report(SWING, files, ...options);
    expect(contacts[0].fraction).toBeCloseTo(angleAt(0.05), 3);
    expect((await check(`shoulder,elbow\n-2,${elbowAtGap(0.01)}`, files, ...options)).status).toBe(
      0,
    );
  });

  test('each pair is reported once, in order, unless it is ignored', async () => {
    const files = {
      'a.obj': objText([sheet(1), box('Stand (1)', [-0.3, -0.3, -0.3], [0.3, 0.3, 0.3])]),
    };
    const met = async (...options) =>
      (await report(`${SWING}\n0`, files, '--against', 'a.obj', ...options)).contacts.map(
        ({ a, b }) => `${a} ${b}`,
      );
    expect(await met()).toEqual(['base Stand (1)', 'hand Sheet']);
    expect(await met('--ignore', 'St* (?) vs base')).toEqual(['hand Sheet']);
    expect(await met('--ignore', 'hand')).toEqual(['base Stand (1)']);
  });

  test('millimetres with no unit get a warning', async () => {
    const { stderr } = await check(
      SWING,
      { 'a.stl': stlText([sheet(1000)]) },
      '--against',
      'a.stl',
    );
    expect(stderr).toContain('add --unit mm');
  });

  test('geometry that was left out makes the check incomplete, unless it is ignored', async () => {
    const files = { 'a.3mf': withLostParts([5000], ['Cage']) };
    const { status, stdout } = await check(SWING, files, '--against', 'a.3mf');
    expect(stdout).toContain('Incomplete check, with 1 omission');
    expect(status).toBe(2);
    expect((await check(SWING, files, '--against', 'a.3mf', '--ignore', 'Cage')).status).toBe(0);
  });

  test('flags that would do nothing are refused', async () => {
    expectRefusal(
      await check(SWING, {}, '--margin', '1'),
      '--margin has no effect without --against',
    );
    expectRefusal(await check(SWING, {}, '--samples', '1'), 'cannot be used with');
  });
});

test('a point cloud among the obstacles is refused in terms of the terminal', async () => {
  const files = { 'scan.pcd': 'VERSION .7\nFIELDS x y z\nPOINTS 1\nDATA ascii\n0 0 0\n' };
  const result = await check('shoulder,elbow\n0,0\n', files, '--against', 'scan.pcd');
  expectRefusal(result, 'this is a PCD file. A point cloud has to be meshed first.');
});
