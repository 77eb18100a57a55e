import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Layout } from './layout';

const line = Static.of<Vec3>();

/** Its position is the distance between the anchors. A spring is a motor that drives that. */
export function layOutDistance(layout: Layout): void {
  const joint = layout.joint;
  joint.span = joint.position = layout.offset.length();
  line.normalise(layout.offset);
  if (joint.lower == joint.upper) {
    layout.hold(layout.along(line), joint.lower);
    return;
  }
  if (joint.motorMaxForce > 0) layout.drive(layout.along(line), layout.mass);
  // Anchors that pass through each other meet no limit at 0.
  const lower = joint.lower > 0 ? joint.lower : -Infinity;
  if (joint.isLimited) layout.limit(layout.along(line), lower, joint.upper);
}
