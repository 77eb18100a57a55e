// Plans an 18-DOP tree, over convex patches or over lone triangles.
import { addressOf, Structs, Values } from '../../memory/pointers';
import { LEAF_CAPACITY, NO_TRIANGLE } from '../leaf';
import { Mesh } from '../mesh';
import { findTwins } from '../patches/adjacency';
import { growPatches } from '../patches/grow';
import { partition } from './partition';
import { Piece } from './piece';
import { mostSteps, Plan } from './plan';

/** In float64, because it may be more than all of memory. */
export function piecePlanningBytes(triangleCount: i32): f64 {
  return <f64>triangleCount * <f64>(offsetof<Piece>() + 4) + <f64>mostSteps(triangleCount);
}

/** Returns how many patches there are. */
function writePatches(pieces: Structs<Piece>, links: Values<i32>, mesh: Mesh, spare: usize): i32 {
  // The edges borrow the pieces' room: three twins and four slots for each triangle.
  const twins = changetype<Values<i32>>(pieces);
  findTwins(twins, mesh, twins.from(3 * mesh.triangleCount));
  const firsts = changetype<Values<i32>>(spare);
  const count = growPatches(firsts, links, mesh, twins);
  for (let i = 0; i < count; i++) pieces.at(i).measure(mesh, firsts.get(i), links);
  return count;
}

function writeTriangles(pieces: Structs<Piece>, links: Values<i32>, mesh: Mesh): i32 {
  for (let triangle = 0; triangle < mesh.triangleCount; triangle++) {
    links.set(triangle, NO_TRIANGLE);
    pieces.at(triangle).measure(mesh, triangle, links);
  }
  return mesh.triangleCount;
}

/** The plan lives in `scratch`, which holds `piecePlanningBytes`. */
export function planPieces(mesh: Mesh, scratch: usize, overPatches: bool): Plan {
  const pieces = changetype<Structs<Piece>>(scratch);
  const links = changetype<Values<i32>>(pieces.at(mesh.triangleCount));
  const steps = addressOf(links.from(mesh.triangleCount));
  const count = overPatches
    ? writePatches(pieces, links, mesh, steps)
    : writeTriangles(pieces, links, mesh);
  const plan = partition<Piece>(pieces, count, overPatches ? 1 : LEAF_CAPACITY, steps);

  // The order overwrites the pieces, each after it has been read.
  for (let i = 0, placed = 0; i < count; i++) {
    let triangle = pieces.at(i).firstTriangle;
    for (; triangle != NO_TRIANGLE; triangle = links.get(triangle)) {
      plan.order.set(placed++, triangle);
    }
  }
  return plan;
}
