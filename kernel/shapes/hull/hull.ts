import { splat } from '../../math/simd';
import { greater, SMALLEST_LENGTH, Vec3 } from '../../math/vec3';
import { addressOf, Static, structAt, Structs, Values } from '../../memory/pointers';
import { cellCount, cellOf, directionOf } from './direction-cells';
import { Shape } from '../shape';
import { ALL_FALL, ANY_RISES, EdgeSlopes, FILTERED_EDGES } from './edge-slopes';
import { MOST_ROW_VERTICES, VERTEX_ROWS_BYTES, VertexRows } from './vertex-rows';

/** A step counts only if its gain is surely positive, so rounding cannot make the walk circle. */
const GAIN_ROUNDING: f64 = 4 * f64.EPSILON;

/**
 * Finding the starts may look along this many edges for each vertex. A round hull needs under half as
 * many, but a cone's tip would be searched from every cell that it owns.
 */
const EDGE_TESTS_PER_VERTEX: f64 = 256;
const FREE_EDGE_TESTS: f64 = 1e6;
const FEWEST_CELLS_ACROSS = 2;

/** Edges that `climb` has looked along. */
let edgeTests: f64 = 0;

const offset = Static.of<Vec3>();
const cellMiddle = Static.of<Vec3>();

/** Eight cells for each vertex, so that most walks start where they will end. */
function cellsAcrossFor(vertexCount: i32): i32 {
  return <i32>ceil(sqrt(4 * <f64>vertexCount));
}

/** The room that `Hull.prepareWalks` needs. */
export function walkBytes(vertexCount: i32): usize {
  if (vertexCount <= MOST_ROW_VERTICES) return VERTEX_ROWS_BYTES;
  return (
    <usize>vertexCount * offsetof<EdgeSlopes>() + 4 * <usize>cellCount(cellsAcrossFor(vertexCount))
  );
}

/** A convex polytope, possibly flat, with only its extreme points as vertices. */
@unmanaged
export class Hull extends Shape {
  vertexCount: i32;
  vertices: Structs<Vec3>;
  /** Where each vertex's neighbours start; one more entry ends the last. */
  neighbourStarts: Values<i32>;
  neighbours: Values<i32>;
  /** A small hull has these, and a large one the edges and cells. One that was not prepared has neither. */
  rows: VertexRows;
  edges: Structs<EdgeSlopes>;
  /** For each cell of directions, the vertex that is furthest through its middle. */
  starts: Values<i32>;
  cellsAcross: i32;
  /** Its surface, as a solid mesh with the same vertices. The hull around a compound has none. */
  surface: Shape;
  /** No vertex is further than this from the centre. */
  radius: f64;
  private centreX: f64;
  private centreY: f64;
  private centreZ: f64;

  /** The mean vertex, which is inside. */
  get centre(): Vec3 {
    return structAt<Vec3, Hull>(this, offsetof<Hull>('centreX'));
  }

  private get hasRows(): bool {
    return addressOf(this.rows) != 0;
  }

  measure(): void {
    const first = this.vertices.at(0);
    const centre = this.centre.set(0, 0, 0);
    for (let i = 0; i < this.vertexCount; i++) {
      centre.add(centre, offset.subtract(this.vertices.at(i), first));
    }
    centre.addScaled(first, centre, 1 / <f64>this.vertexCount);
    this.radius = 0;
    for (let i = 0; i < this.vertexCount; i++) {
      this.radius = max(this.radius, centre.distanceTo(this.vertices.at(i)));
    }
  }

  prepareWalks(room: usize): void {
    this.rows = changetype<VertexRows>(this.vertexCount <= MOST_ROW_VERTICES ? room : 0);
    if (this.hasRows) return this.fillRows();
    this.edges = changetype<Structs<EdgeSlopes>>(room);
    this.starts = changetype<Values<i32>>(this.edges.at(this.vertexCount));
    this.cellsAcross = cellsAcrossFor(this.vertexCount);
    for (let vertex = 0; vertex < this.vertexCount; vertex++) this.listEdges(vertex);
    while (!this.findStarts()) this.cellsAcross = max(this.cellsAcross >> 2, FEWEST_CELLS_ACROSS);
  }

  /** The vertex furthest along a direction: in float32, then in float64 if in doubt. */
  @inline
  furthestVertex(direction: Vec3): i32 {
    if (!this.hasRows) return this.cellsAcross == 0 ? this.scan(direction) : this.walk(direction);
    const inUse = -1 >>> (MOST_ROW_VERTICES - this.vertexCount);
    const contenders = this.rows.contenders(direction) & inUse;
    return popcnt(contenders) == 1 ? ctz(contenders) : this.furthestOf(contenders, direction);
  }

  /** Hill climbing from the start of the direction's cell. */
  @inline
  private walk(direction: Vec3): i32 {
    const scale = 1 / direction.taxicab();
    const x = direction.x * scale;
    const y = direction.y * scale;
    const z = direction.z * scale;
    const xs = splat(<f32>x);
    const ys = splat(<f32>y);
    const zs = splat(<f32>z);
    let vertex = this.starts.get(cellOf(x, y, z, this.cellsAcross));
    let slopes = this.edges.at(vertex).slopes(xs, ys, zs);
    while (slopes & ANY_RISES) {
      vertex = this.edges.at(vertex).ends.get(ctz(slopes));
      slopes = this.edges.at(vertex).slopes(xs, ys, zs);
    }
    return slopes == ALL_FALL ? vertex : this.finishClimb(direction, vertex);
  }

  /** Spare lanes repeat the last vertex. */
  private fillRows(): void {
    const scale = 1 / greater(this.radius, SMALLEST_LENGTH);
    for (let i = 0; i < MOST_ROW_VERTICES; i++) {
      offset.subtract(this.vertices.at(min(i, this.vertexCount - 1)), this.centre);
      this.rows.set(i, offset.scale(offset, scale));
    }
  }

  /** Of the vertices that have a bit. */
  private furthestOf(contenders: i32, direction: Vec3): i32 {
    let best = 0;
    let bestHeight = -Infinity;
    for (; contenders != 0; contenders &= contenders - 1) {
      const height = this.heightOf(ctz(contenders), direction);
      best = select(ctz(contenders), best, height > bestHeight);
      bestHeight = greater(bestHeight, height);
    }
    return best;
  }

  private heightOf(vertex: i32, direction: Vec3): f64 {
    const at = this.vertices.at(vertex);
    const x = (at.x - this.centreX) * direction.x;
    return x + (at.y - this.centreY) * direction.y + (at.z - this.centreZ) * direction.z;
  }

  /** False if there are too many cells to afford. */
  private findStarts(): bool {
    const mostTests = FREE_EDGE_TESTS + EDGE_TESTS_PER_VERTEX * <f64>this.vertexCount;
    edgeTests = 0;
    for (let cell = 0, vertex = 0; cell < cellCount(this.cellsAcross); cell++) {
      vertex = this.climb(directionOf(cellMiddle, cell, this.cellsAcross), vertex);
      this.starts.set(cell, vertex);
      if (edgeTests > mostTests && this.cellsAcross > FEWEST_CELLS_ACROSS) return false;
    }
    return true;
  }

  /** Spare slots repeat the last edge. Where there are too few, a blank one keeps the filter unsure. */
  private listEdges(vertex: i32): void {
    const first = this.neighbourStarts.get(vertex);
    const count = this.neighbourStarts.get(vertex + 1) - first;
    for (let slot = 0; slot < FILTERED_EDGES; slot++) {
      const isBlank = count == 0 || (count > FILTERED_EDGES && slot == 0);
      const end = isBlank ? vertex : this.neighbours.get(first + min(slot, count - 1));
      offset.subtract(this.vertices.at(end), this.vertices.at(vertex));
      this.edges.at(vertex).set(slot, offset, end);
    }
  }

  private finishClimb(direction: Vec3, start: i32): i32 {
    const top = this.climb(direction, start);
    // Rounding can hide every way up from the middle of an almost flat bottom.
    return this.heightOf(top, direction) > 0 ? top : this.scan(direction);
  }

  private climb(direction: Vec3, start: i32): i32 {
    const dx = direction.x;
    const dy = direction.y;
    const dz = direction.z;
    let best = start;
    for (let current = -1; current != best;) {
      current = best;
      const here = this.vertices.at(current);
      const end = this.neighbourStarts.get(current + 1);
      edgeTests += <f64>(end - this.neighbourStarts.get(current));
      let bestGain: f64 = 0;
      for (let i = this.neighbourStarts.get(current); i < end; i++) {
        const neighbour = this.neighbours.get(i);
        const there = this.vertices.at(neighbour);
        const x = (there.x - here.x) * dx;
        const y = (there.y - here.y) * dy;
        const z = (there.z - here.z) * dz;
        const gain = x + y + z - GAIN_ROUNDING * (abs(x) + abs(y) + abs(z));
        best = select(neighbour, best, gain > bestGain);
        bestGain = greater(bestGain, gain);
      }
    }
    return best;
  }

  private scan(direction: Vec3): i32 {
    let best = 0;
    let bestHeight = -Infinity;
    for (let i = 0; i < this.vertexCount; i++) {
      const height = this.heightOf(i, direction);
      best = select(i, best, height > bestHeight);
      bestHeight = greater(bestHeight, height);
    }
    return best;
  }
}
