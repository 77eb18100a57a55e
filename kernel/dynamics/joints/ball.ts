import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Layout } from './layout';

/** Twist has no meaning where the axes are opposed. Its Jacobian is bounded from 160 degrees on. */
const LEAST_ALIGNMENT: f64 = 0.06;

const axis = Static.of<Vec3>();

/** The swing is the angle between the two axes, and the twist is the turn that is left after it. */
export function layOutBall(layout: Layout): void {
  const joint = layout.joint;
  const a = layout.onA;
  const b = layout.onB;
  const cosine = a.column(0).dot(b.column(0));
  layout.holdAnchors();
  if (joint.swingLimit == 0) layout.holdAxes();
  else if (joint.swingLimit < Math.PI) {
    const swing = Math.atan2(axis.cross(a.column(0), b.column(0)).length(), cosine);
    const row = layout.about(axis.normalise(axis), swing);
    row.curvature = 1 / joint.swingLimit;
    layout.limit(row, -Infinity, joint.swingLimit);
  }
  if (!joint.isLimited) return;
  const twist = Math.atan2(
    b.column(1).dot(a.column(2)) - b.column(2).dot(a.column(1)),
    b.column(1).dot(a.column(1)) + b.column(2).dot(a.column(2)),
  );
  axis.scale(axis.add(a.column(0), b.column(0)), 1 / max(1 + cosine, LEAST_ALIGNMENT));
  layout.limit(layout.about(axis, joint.turnTo(twist)), joint.lower, joint.upper);
}
