// What the repair of a mesh asks about its shells, without the code for other shapes.
import { Mesh } from '../bvh/mesh';
import { PosedMesh } from '../bvh/posed-mesh';
import { Static } from '../memory/pointers';
import { meshPairSearch, startMeshPair } from '../midphase/mesh-mesh/mesh-pair';
import { meshHolds } from '../shapes/mesh/winding';
import { numbers, poses } from './core/input';

const posedMesh = Static.of<PosedMesh>();

/** As `meshesIntersect`, of the triangles alone. */
export function meshSurfacesMeet(a: Mesh, b: Mesh): bool {
  return startMeshPair(a, poses.at(0), b, poses.at(1)) && meshPairSearch.findAny();
}

export function meshContainsPoint(mesh: Mesh): bool {
  return meshHolds(posedMesh.place(mesh, poses.at(0)).invert(), numbers.point);
}
