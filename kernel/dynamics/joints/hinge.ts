import { Layout } from './layout';

/** Its position is the angle about the axis. */
export function layOutHinge(layout: Layout): void {
  const joint = layout.joint;
  const axis = layout.onA.column(0);
  const across = layout.onB.column(1);
  const angle = joint.turnTo(
    Math.atan2(across.dot(layout.onA.column(2)), across.dot(layout.onA.column(1))),
  );
  layout.holdAnchors();
  layout.holdAxes();
  if (joint.motorMaxForce > 0) layout.drive(layout.about(axis, angle), layout.moment);
  if (joint.isLimited) layout.limit(layout.about(axis, angle), joint.lower, joint.upper);
}
