// Following a few moved vertices, without a pass over the whole mesh.
import { MeshShape } from '../shapes/mesh/mesh-shape';

export { findLeavesOfTriangles, refitLeaves } from '../bvh/build/refit-leaves';

/** In place of `resetMesh`, when the runtime has kept the box and the radius itself. */
export function renewMesh(mesh: MeshShape, hasRimMoved: bool): void {
  mesh.renew();
  if (hasRimMoved) mesh.rims.fit(mesh);
}
