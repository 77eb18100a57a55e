import { allocate } from './allocate.js';
import { allocateSlots, mix, randomSeed } from './hash.js';

/** A cell's side in radii: wider cells mean fewer of them to visit, but more leaders in each. */
const CELL_RADII = 8;

/** A vertex that reaches no more than this share of the radius is left out, or a cell could crowd. */
const LEAST_REACH = 1 / 4;

/**
 * Gives each vertex of `edges` a leader within `radius`, and puts the leader in its place. Leaders
 * stay put and lie more than `radius` apart. So a cell holds a bounded number of them, and a row of
 * close points, such as the rim of a finely divided hole, does not collapse into one.
 * `points` lie in the unit cube, and 1 / radius fits in 32 bits. Two vertices also stay apart
 * if their gap is more than either's entry in `reaches`.
 */
export function mergeNearVertices(
  points: Float64Array,
  edges: Uint32Array,
  radius: number,
  reaches?: Float64Array,
): void {
  const vertexCount = points.length / 3;
  const grid = new LeaderGrid(points, radius, Math.min(vertexCount, edges.length));
  const leaders = allocate(Int32Array, vertexCount).fill(-1);
  for (let i = 0; i < edges.length; i++) {
    const vertex = edges[i];
    if (reaches && reaches[vertex] <= LEAST_REACH * radius) continue;
    if (leaders[vertex] < 0)
      leaders[vertex] = grid.nearestLeader(vertex, reaches) ?? grid.add(vertex);
    edges[i] = leaders[vertex];
  }
}

/** A hashed grid. Its lists hold 1 + a vertex, and end with 0. */
class LeaderGrid {
  private readonly points: Float64Array;
  private readonly radius: number;
  private readonly cellsPerUnit: number;
  private readonly heads: Uint32Array;
  private readonly next: Uint32Array;
  private readonly seed = randomSeed();

  constructor(points: Float64Array, radius: number, capacity: number) {
    this.points = points;
    this.radius = radius;
    this.cellsPerUnit = 1 / (CELL_RADII * radius);
    this.heads = allocateSlots(capacity);
    this.next = allocate(Uint32Array, points.length / 3);
  }

  add(vertex: number): number {
    const { points } = this;
    const slot = this.slot(
      this.cell(points[3 * vertex]),
      this.cell(points[3 * vertex + 1]),
      this.cell(points[3 * vertex + 2]),
    );
    this.next[vertex] = this.heads[slot];
    this.heads[slot] = vertex + 1;
    return vertex;
  }

  nearestLeader(vertex: number, reaches?: Float64Array): number | undefined {
    const { points, radius, heads, next } = this;
    const x = points[3 * vertex];
    const y = points[3 * vertex + 1];
    const z = points[3 * vertex + 2];
    let nearest: number | undefined;
    let least = radius * radius;
    const lastI = this.cell(x + radius);
    const lastJ = this.cell(y + radius);
    const lastK = this.cell(z + radius);
    for (let i = this.cell(x - radius); i <= lastI; i++) {
      for (let j = this.cell(y - radius); j <= lastJ; j++) {
        for (let k = this.cell(z - radius); k <= lastK; k++) {
          for (let leader = heads[this.slot(i, j, k)] - 1; leader >= 0; leader = next[leader] - 1) {
            const dx = points[3 * leader] - x;
            const dy = points[3 * leader + 1] - y;
            const dz = points[3 * leader + 2] - z;
            const squared = dx * dx + dy * dy + dz * dz;
            if (squared > least) continue;
            if (reaches && squared > Math.min(reaches[vertex], reaches[leader]) ** 2) continue;
            // Ties go by index, because the order of a list depends on the seed.
            if (squared < least || leader < (nearest ?? Infinity)) {
              least = squared;
              nearest = leader;
            }
          }
        }
      }
    }
    return nearest;
  }

  private cell(coordinate: number): number {
    return (coordinate * this.cellsPerUnit) | 0;
  }

  private slot(i: number, j: number, k: number): number {
    return mix(mix(mix(this.seed, i), j), k) & (this.heads.length - 1);
  }
}
