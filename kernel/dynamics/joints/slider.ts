import { Layout } from './layout';

/** Its position is the travel along the axis. */
export function layOutSlider(layout: Layout): void {
  const joint = layout.joint;
  const axis = layout.onA.column(0);
  joint.position = layout.offset.dot(axis);
  layout.holdRotation();
  for (let i = 1; i < 3; i++) layout.hold(layout.along(layout.onA.column(i)), 0);
  if (joint.motorMaxForce > 0) layout.drive(layout.along(axis), layout.mass);
  if (joint.isLimited) layout.limit(layout.along(axis), joint.lower, joint.upper);
}
