import { addToGroup } from '../../../math/grouping.js';
import { add, dot } from '../../../math/vec3.js';
import { ORIGIN } from '../transforms.js';
import { areaVector, cyclesOf, triangulateLoops, turnsAround } from '../triangulation.js';
import { edgeKey, type Vertex } from './polyhedron.js';

/** The boundary of what is kept of a face, as a sum of edges in which opposite ones cancel. */
export class Outline {
  private readonly edges = new Map<number, { from: Vertex; to: Vertex; count: number }>();

  add(from: Vertex, to: Vertex, count: number): void {
    if (from.id > to.id) return this.add(to, from, -count);
    const edge = this.edges.get(edgeKey(from, to));
    if (edge) edge.count += count;
    else this.edges.set(edgeKey(from, to), { from, to, count });
  }

  /** Triangles whose boundary this is, less the `needless` vertices. Null if it does not close. */
  triangulate(needless: Set<Vertex>): Vertex[][] | null {
    const exits = new Map<Vertex, Vertex[]>();
    for (const { from, to, count } of this.edges.values()) {
      for (let i = 0; i < count; i++) addToGroup(exits, from, to);
      for (let i = 0; i > count; i--) addToGroup(exits, to, from);
    }
    const loops = cyclesOf(exits)
      ?.map((cycle) => cycle.filter((vertex) => !needless.has(vertex)))
      .filter(({ length }) => length >= 3)
      .map((vertices) => {
        const points = vertices.map(({ nudged }) => nudged);
        return { vertices, points, area: areaVector(points) };
      });
    if (!loops) return null;

    const normal = loops.map(({ area }) => area).reduce(add, ORIGIN);
    const sizeOf = (loop: (typeof loops)[number]): number => dot(loop.area, normal);
    // Smallest first, so that a hole finds the innermost loop around it.
    const pieces = loops
      .filter((loop) => sizeOf(loop) >= 0)
      .sort((a, b) => sizeOf(a) - sizeOf(b))
      .map((loop) => [loop]);
    const strays: typeof pieces = [];
    for (const hole of loops.filter((loop) => sizeOf(loop) < 0)) {
      const piece = pieces.find(
        ([outer]) =>
          sizeOf(outer) > -sizeOf(hole) &&
          hole.points.some((point) => turnsAround(outer.points, point) > 0.75),
      );
      if (piece) piece.push(hole);
      else strays.push([hole]);
    }
    return [...pieces, ...strays].flatMap((piece) => {
      const vertices = piece.flatMap((loop) => loop.vertices);
      const corners = triangulateLoops(piece.map(({ points }) => points));
      return Array.from({ length: corners.length / 3 }, (_, i) =>
        corners.slice(3 * i, 3 * i + 3).map((corner) => vertices[corner]),
      );
    });
  }
}
