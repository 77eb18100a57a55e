import { inOrderOfUse } from '../../geometry/compact.js';
import { writeMatrix } from '../../math/affine.js';
import { cross, dot, subtract, unit, vertexAt } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import type { ReadContext } from '../context.js';
import type { ModelMesh, ModelPart } from '../types.js';

type Corners = [number, number, number];

/** Of a copy's largest coordinate: far above the rounding of a move, far below any real feature. */
const COPY_TOLERANCE = 1e-12;
/** Of an error bound: those of two copies may have been worked out in float32. */
const ERROR_TOLERANCE = 1e-6;
/** Keeps the search linear when many different meshes are of one kind. */
const MOST_ORIGINALS = 8;

interface Original {
  mesh: ModelMesh;
  /** Three vertices that span a wide triangle. */
  corners: Corners;
}

/**
 * The peers hand over each part in world space. This finds the parts that are rigid copies of an
 * earlier one, so that they share its mesh. Every vertex is compared, so it never changes a shape.
 */
export class MeshLibrary {
  private readonly originals = new Map<string, Original[]>();
  private parts = 0;
  private triangles = 0;

  constructor(private readonly context: ReadContext) {}

  /**
   * Only meshes of one `kind` are compared. Equal triangles may stand for different curved faces,
   * and a copy is refined as its original is, so the kind of a curved mesh must name its faces.
   */
  add(name: string, given: ModelMesh, kind: string, place: string): ModelPart {
    const { context } = this;
    context.checkParts(++this.parts, place);
    context.checkTriangles((this.triangles += given.indices.length / 3), place);
    const mesh: ModelMesh = inOrderOfUse(given);
    if (given.precision !== undefined) mesh.precision = given.precision;
    if (given.chordError !== undefined) mesh.chordError = given.chordError;
    if (given.refine) Object.defineProperty(mesh, 'refine', { value: given.refine });
    if (!mesh.positions.every(Number.isFinite)) {
      throw context.error(
        'the shape has coordinates that are not finite. Repair the model.',
        place,
      );
    }

    const key = `${kind} ${mesh.positions.length} ${mesh.indices.length}`;
    const originals = this.originals.get(key) ?? [];
    for (const original of originals) {
      const pose = isAsAccurate(original.mesh, mesh) && poseOfCopy(original, mesh);
      if (pose) return { name, mesh: original.mesh, pose };
    }
    this.originals.set(
      key,
      [{ mesh, corners: wideTriangle(mesh) }, ...originals].slice(0, MOST_ORIGINALS),
    );
    return { name, mesh, pose: null };
  }
}

function isAsAccurate(a: ModelMesh, b: ModelMesh): boolean {
  const agree = (x = 0, y = 0): boolean => Math.abs(x - y) <= ERROR_TOLERANCE * x;
  return (
    agree(a.precision, b.precision) && agree(a.chordError, b.chordError) && !a.refine === !b.refine
  );
}

function wideTriangle(mesh: ModelMesh): Corners {
  const origin = vertexAt(mesh.positions, 0);
  const furthest = (measure: (offset: Vec3) => Vec3): number => {
    let best = 0;
    let largest = 0;
    for (let i = 0; i < mesh.positions.length / 3; i++) {
      const measured = measure(subtract(vertexAt(mesh.positions, i), origin));
      const size = dot(measured, measured);
      if (size > largest) [best, largest] = [i, size];
    }
    return best;
  };
  const second = furthest((offset) => offset);
  const side = subtract(vertexAt(mesh.positions, second), origin);
  return [0, second, furthest((offset) => cross(side, offset))];
}

/** Three orthonormal axes and an origin, or null if the corners are in line. */
function frameOf(mesh: ModelMesh, corners: Corners): number[][] | null {
  const [a, b, c] = corners.map((corner) => vertexAt(mesh.positions, corner));
  const x = unit(subtract(b, a));
  const z = x && unit(cross(x, subtract(c, a)));
  return x && z && [x, cross(z, x), z, a].map((v) => [v.x, v.y, v.z]);
}

function poseOfCopy({ mesh, corners }: Original, copy: ModelMesh): Float64Array | null {
  if (!mesh.indices.every((vertex, i) => vertex === copy.indices[i])) return null;
  const from = frameOf(mesh, corners);
  const to = frameOf(copy, corners);
  if (!from || !to) return null;
  const pose = new Float64Array(12);
  for (let row = 0; row < 3; row++) {
    pose[9 + row] = to[3][row];
    for (let column = 0; column < 3; column++) {
      for (let k = 0; k < 3; k++) pose[3 * column + row] += to[k][row] * from[k][column];
      pose[9 + row] -= pose[3 * column + row] * from[3][column];
    }
  }

  const { positions } = mesh;
  let reach = 0;
  let error = 0;
  for (let i = 0; i < positions.length; i += 3) {
    for (let row = 0; row < 3; row++) {
      const moved =
        pose[row] * positions[i] +
        pose[3 + row] * positions[i + 1] +
        pose[6 + row] * positions[i + 2] +
        pose[9 + row];
      error = Math.max(error, Math.abs(moved - copy.positions[i + row]));
      reach = Math.max(reach, Math.abs(moved), Math.abs(positions[i + row]));
    }
  }
  return error <= COPY_TOLERANCE * reach ? writeMatrix(pose, new Float64Array(16)) : null;
}
