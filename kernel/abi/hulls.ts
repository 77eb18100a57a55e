// Making convex hulls.
import { Vec3 } from '../math/vec3';
import { structsAfter, Values } from '../memory/pointers';
import { Hull } from '../shapes/hull/hull';
import { Shape, ShapeKind } from '../shapes/shape';

export { walkBytes } from '../shapes/hull/hull';
export { Hull };

/** The vertices follow the record, then the neighbour starts, then the neighbours. `room` has `walkBytes`. */
export function setHull(hull: Hull, vertexCount: i32, surface: Shape, room: usize): void {
  hull.kind = ShapeKind.Hull;
  hull.vertexCount = vertexCount;
  hull.vertices = structsAfter<Vec3, Hull>(hull);
  hull.neighbourStarts = changetype<Values<i32>>(hull.vertices.at(vertexCount));
  hull.neighbours = hull.neighbourStarts.from(vertexCount + 1);
  hull.surface = surface;
  hull.measure();
  hull.prepareWalks(room);
}
