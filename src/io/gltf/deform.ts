import { compose, fromMatrix } from '../../math/affine.js';
import type { Accessors } from './accessors.js';
import type { Json } from './json.js';
import type { NodeTree } from './nodes.js';
import type { Primitive } from './primitives.js';

type Positions = Primitive['positions'];

/** The primitive's positions, with each morph target added by its weight. */
export async function morph(primitive: Primitive, weights: number[]): Promise<Positions> {
  let { positions } = primitive;
  for (const [i, target] of primitive.json.get('targets').items().entries()) {
    if (!weights[i] || !target.get('POSITION').exists) continue;
    const moves = await primitive.attribute(target, 'POSITION', 'VEC3');
    positions = new Float64Array(positions).map((value, k) => value + weights[i] * moves[k]);
  }
  return positions;
}

/** For each joint of a skin, the pose that takes a bound vertex to world space. */
export async function readJointPoses(
  skin: Json,
  tree: NodeTree,
  accessors: Accessors,
): Promise<Float64Array[]> {
  const joints = skin.get('joints').items();
  const poses = joints.map((joint) => tree.worldPose(joint.indexInto(tree.nodes)));
  const reference = skin.get('inverseBindMatrices');
  if (!reference.exists) return poses;
  const matrices = await accessors.read(reference, 'MAT4');
  if (matrices.length < 16 * joints.length) {
    throw reference.error(
      `there are ${matrices.length / 16} matrices for ${joints.length} joints.`,
    );
  }
  return poses.map((pose, i) => compose(pose, fromMatrix(matrices.subarray(16 * i, 16 * i + 16))));
}

/** World positions under the joints. A vertex that no joint holds follows `nodePose`. */
export async function skin(
  primitive: Primitive,
  positions: Positions,
  jointPoses: Float64Array[],
  nodePose: Float64Array,
): Promise<Float64Array> {
  const moved = new Float64Array(positions.length);
  const totals = new Float64Array(positions.length / 3);
  const add = (vertex: number, pose: Float64Array, weight: number): void => {
    const at = 3 * vertex;
    totals[vertex] += weight;
    for (let axis = 0; axis < 3; axis++) {
      let value = pose[9 + axis];
      for (let k = 0; k < 3; k++) value += pose[3 * k + axis] * positions[at + k];
      moved[at + axis] += weight * value;
    }
  };

  const attributes = primitive.json.get('attributes');
  for (let set = 0; attributes.get(`JOINTS_${set}`).exists; set++) {
    const joints = await primitive.attribute(attributes, `JOINTS_${set}`, 'VEC4');
    const weights = await primitive.attribute(attributes, `WEIGHTS_${set}`, 'VEC4');
    weights.forEach((weight, i) => {
      if (weight <= 0) return;
      const pose = jointPoses[joints[i]];
      if (pose) return add(i >> 2, pose, weight);
      throw attributes
        .get(`JOINTS_${set}`)
        .error(`there is no joint ${joints[i]}; the skin has ${jointPoses.length}.`);
    });
  }
  totals.forEach((total, vertex) => total === 0 && add(vertex, nodePose, 1));
  // Rounded weights do not quite sum to one, which far from the origin would move the vertex.
  return moved.map((value, i) => value / totals[Math.floor(i / 3)]);
}
