// The one place that knows every kind of joint.
import { Affine } from '../../math/affine';
import { Body } from '../body';
import { layOutBall } from './ball';
import { layOutDistance } from './distance';
import { layOutFixed } from './fixed';
import { layOutHinge } from './hinge';
import { Joint, JointKind } from './joint';
import { Layout, LAYOUT_BYTES } from './layout';
import { layOutPush } from './push';
import { layOutSlider } from './slider';

const layout = changetype<Layout>(memory.data(LAYOUT_BYTES, 16));

/** Writes the joint's position, and the values and Jacobians of its rows. */
export function layOutJoint(joint: Joint, a: Body, frameA: Affine, b: Body, frameB: Affine): void {
  layout.start(joint, a, frameA, b, frameB);
  switch (joint.kind) {
    case JointKind.Hinge:
      return layOutHinge(layout);
    case JointKind.Ball:
      return layOutBall(layout);
    case JointKind.Fixed:
      return layOutFixed(layout);
    case JointKind.Slider:
      return layOutSlider(layout);
    case JointKind.Distance:
      return layOutDistance(layout);
    case JointKind.Push:
      return layOutPush(layout);
    case JointKind.Vacant:
      return;
  }
}

/** Between steps. */
export function measureJoint(joint: Joint, a: Body, b: Body): void {
  layOutJoint(joint, a, a.frame, b, b.frame);
}
