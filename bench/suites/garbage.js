import { Matrix4, Quaternion, Vector3 } from 'three';
import { bytesPerCall } from '../measure/garbage.js';
import { printParagraph, printTable, printTarget } from '../measure/report.js';
import { defaultMeshOf } from '../peers/solidhit.js';
import { randomPoses } from '../scenes/workloads.js';
import { intersects, sphere } from '../solidhit.js';
import { importTestSupport } from '../test-support.js';

/** @import { Run } from '../types.js' */
/** @typedef {Parameters<typeof intersects>[1]} Pose */

const POSES = 1000;
/** The counter's own few kilobytes come to less than this; one boxed number a call is 12 or more. */
const NOTHING = 1;

/** @param {Float64Array} matrix */
function partsOf(matrix) {
  const [position, rotation] = [new Vector3(), new Quaternion()];
  new Matrix4().fromArray(matrix).decompose(position, rotation, new Vector3());
  return { position, rotation };
}

/** @type {Record<string, (matrix: Float64Array) => Pose>} */
const POSE_FORMS = {
  Float64Array: (matrix) => matrix,
  Float32Array: (matrix) => Float32Array.from(matrix),
  Matrix4: (matrix) => new Matrix4().fromArray(matrix),
  'Vector3, Quaternion': partsOf,
  '{ x, y, z }': (matrix) => {
    const { position: p, rotation: q } = partsOf(matrix);
    return { position: { x: p.x, y: p.y, z: p.z }, rotation: { x: q.x, y: q.y, z: q.z, w: q.w } };
  },
  'Two arrays': (matrix) => {
    const { position, rotation } = partsOf(matrix);
    return { position: position.toArray(), rotation: rotation.toArray() };
  },
};

/** Leaves the compiler as a long run does, in which a program has passed many forms of pose. */
async function ageTheProcess() {
  const { manyPoseForms } = await importTestSupport('pose-forms');
  const ball = sphere({ radius: 1 });
  const poses = manyPoseForms();
  for (let round = 0; round < 1000; round++) {
    for (const pose of poses) intersects(ball, pose, ball, pose);
  }
  ball.dispose();
}

export const title = 'Bytes of garbage per `intersects` call';

/** @param {Run} run */
export async function measure(run) {
  await ageTheProcess();
  const rows = [];
  /** @type {Map<string, number>} */
  const worst = new Map();
  for (const scene of run.scenes()) {
    const [a, b] = [defaultMeshOf(scene.a), defaultMeshOf(scene.b)];
    const count = run.poses ?? POSES;
    const workload = randomPoses(scene, count);
    /** @type {Record<string, string>} */
    const row = { Scene: scene.name };
    for (const [form, convert] of Object.entries(POSE_FORMS)) {
      const [posesA, posesB] = [workload.posesA.map(convert), workload.posesB.map(convert)];
      const bytes = bytesPerCall((i) => intersects(a, posesA[i % count], b, posesB[i % count]));
      row[form] = bytes.toFixed(1);
      worst.set(scene.name, Math.max(bytes, worst.get(scene.name) ?? 0));
    }
    rows.push(row);
  }
  printTable(rows);

  const kept = [{}];
  const control = bytesPerCall((i) => (kept[0] = { i }));
  printParagraph(`As a control, making one small object a call reads ${control.toFixed(1)}.`);
  printTarget(
    `no garbage (under ${NOTHING} byte a call) with any form of pose`,
    [...worst.keys()],
    worst,
    {
      each: (bytes) => bytes < NOTHING,
      format: (bytes) => bytes.toFixed(1),
    },
  );
}
