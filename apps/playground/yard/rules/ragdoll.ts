import type { Body } from 'solidhit/dynamics';
import { type Matrix4, Quaternion, Vector3 } from 'three';
import type { Triple } from '../../model.js';
import { block, type Form, LOOSE, type Props } from './props.js';

/** Stands in for the friction in a real body's joints, in which a swing soon dies. */
const ANGULAR_DAMPING = 2;
const DEEPEST_BEND = 2.3;

const limb = (radius: number, halfHeight: number): Form => ({
  kind: 'capsule',
  radius,
  halfHeight,
});

/** Eleven bodies of 40 kg in all. Before `place` moves it, it stands on the origin and faces +z. */
export function addRagdoll(props: Props, place: Matrix4): void {
  const { simulation } = props;
  const rotation = new Quaternion().setFromRotationMatrix(place);
  const at = (...point: Triple): Vector3 => new Vector3(...point).applyMatrix4(place);
  const across = new Vector3(1, 0, 0).applyQuaternion(rotation);

  const part = (form: Form, mass: number, position: Vector3): Body =>
    props.add('ragdoll', [form], {
      pose: { position, rotation },
      mass,
      group: LOOSE,
      angularDamping: ANGULAR_DAMPING,
    });
  const ball = (a: Body, b: Body, anchor: Vector3, swingLimit: number): void =>
    void simulation.addBallJoint({ a, b, anchor, swingLimit, twistLimits: [-0.5, 0.5] });
  const hinge = (a: Body, b: Body, anchor: Vector3, limits: [number, number]): void =>
    void simulation.addHinge({ a, b, anchor, axis: across, limits });

  const pelvis = part(block(0.18, 0.1, 0.12), 7, at(0, 0.98, 0));
  const chest = part(block(0.2, 0.19, 0.13), 11, at(0, 1.29, 0));
  const head = part({ kind: 'sphere', radius: 0.14 }, 3, at(0, 1.63, 0));
  ball(chest, pelvis, at(0, 1.09, 0), 0.5);
  ball(head, chest, at(0, 1.49, 0), 0.6);
  for (const side of [-1, 1]) {
    const [leg, arm] = [0.11 * side, 0.28 * side];
    const thigh = part(limb(0.09, 0.14), 4, at(leg, 0.68, 0));
    const shin = part(limb(0.08, 0.16), 2.5, at(leg, 0.24, 0));
    ball(thigh, pelvis, at(leg, 0.88, 0), 1.3);
    hinge(shin, thigh, at(leg, 0.46, 0), [0, DEEPEST_BEND]);
    const upperArm = part(limb(0.07, 0.1), 1.7, at(arm, 1.3, 0));
    const forearm = part(limb(0.06, 0.12), 1.3, at(arm, 0.98, 0));
    ball(upperArm, chest, at(arm, 1.42, 0), 2.2);
    hinge(forearm, upperArm, at(arm, 1.14, 0), [-DEEPEST_BEND, 0]);
    // Flung outwards, so that it lands in a sprawl.
    for (const end of [shin, forearm]) end.applyImpulse(across.clone().multiplyScalar(4.5 * side));
  }
}
