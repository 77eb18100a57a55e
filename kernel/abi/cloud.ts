// Making a point cloud. To the queries it is a compound of one node, which stands for all its balls.
import { powerOfTwoWithin, Vec3 } from '../math/vec3';
import { addressOf, Structs, Values } from '../memory/pointers';
import { setCloudSearch } from '../midphase/child-pairs';
import { forEachBallNear } from '../midphase/near-cloud';
import { buildTree, countBoxes } from '../shapes/cloud/build';
import { Box4, Cloud, CLOUD_SPAN } from '../shapes/cloud/cloud';
import { Compound, CompoundNode, ImplicitTree } from '../shapes/compound/compound';
import { WHOLE } from '../shapes/posed-shape';
import { Primitive, PrimitiveKind, Shape, ShapeKind } from '../shapes/shape';

const NODE_AT = offsetof<Compound>();
const CUBE_AT = NODE_AT + offsetof<CompoundNode>();
const CLOUD_AT = CUBE_AT + offsetof<Primitive>();
const POINTS_AT = (CLOUD_AT + offsetof<Cloud>() + 15) & ~15;

/** Keeps the unit and its reciprocal finite when all points coincide. */
const LEAST_SPAN: f64 = 1e-200;

/** The bytes of a record whose tree has this many points. The positions follow it. */
export function cloudBytes(count: i32): usize {
  // Points are read four at a time, and so up to three past the last.
  return (
    POINTS_AT + 16 * <usize>(count + 4) + <usize>(countBoxes(count) / 4 + 1) * offsetof<Box4>()
  );
}

/** `hull` holds all the balls. No kept position is further than `span` from x, y, z along any axis. */
export function setCloud(
  whole: Compound,
  positionCount: i32,
  count: i32,
  ball: Primitive,
  hull: Shape,
  x: f64,
  y: f64,
  z: f64,
  span: f64,
): void {
  const address = addressOf(whole);
  const cloud = changetype<Cloud>(address + CLOUD_AT);
  cloud.ball = ball;
  cloud.cube = changetype<Primitive>(address + CUBE_AT).set(PrimitiveKind.Box, 1, 1, 1);
  cloud.positions = changetype<Structs<Vec3>>(address + cloudBytes(count));
  cloud.points = changetype<Values<v128>>(address + POINTS_AT);
  cloud.boxes = changetype<Structs<Box4>>(cloud.points.from(count + 4));
  cloud.count = max(count, 2);
  cloud.boxCount = countBoxes(count);
  cloud.unit = powerOfTwoWithin(max(span + ball.halfX, LEAST_SPAN)) / CLOUD_SPAN;
  cloud.centre.set(x, y, z);
  buildTree(cloud, positionCount);

  whole.kind = ShapeKind.Compound;
  whole.nodes = changetype<Structs<CompoundNode>>(address + NODE_AT);
  const root = whole.nodes.at(0);
  root.setIdentity();
  root.shape = hull;
  root.part = WHOLE;
  root.cloud = cloud;
  root.implicit = changetype<ImplicitTree>(0);
  setCloudSearch(forEachBallNear);
}
