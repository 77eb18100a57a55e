import { powerOfTwoWithin, Vec3 } from '../math/vec3';
import { addressOf, Static, structAt, Structs, Values } from '../memory/pointers';
import { Tree } from './tree';
import { LEAST_SIZE } from '../math/tolerances';

/** Any centre is valid, so a sample of the corners is enough to choose it. */
const MOST_SAMPLES = 1021;

const offset = Static.of<Vec3>();

/**
 * A triangle mesh. Its trees live in "tree space", (vertex - centre) / unit, where the mesh has a
 * radius of at most 1 wherever it lies and whatever its size.
 */
@unmanaged
export class Mesh {
  /** Left to the record that extends this one, so that a single address serves for both. */
  protected tag: i32;
  /** The tree that the runtime has readied for this query. */
  tree: Tree;
  /** Three for each vertex: float32 if that holds them all exactly, and otherwise float64. */
  coordinates: usize;
  /** Three vertex indices for each triangle. */
  corners: Values<i32>;
  triangleCount: i32;
  solid: bool;
  /** Whether what an inward-facing shell encloses is solid too. */
  fillsInverted: bool;
  /** Whether the boundary has real holes, not just seams. */
  leaky: bool;
  isFloat32: bool;
  shellCount: i32;
  /** How many vertices there are, if triangles use them all. Otherwise 0. */
  usedVertexCount: i32;
  /** One vertex of each connected shell. */
  shellVertices: Values<i32>;
  boundaryEdgeCount: i32;
  /** From and to of each edge that no opposite edge cancels. Kept for solids only. */
  boundary: Values<i32>;
  /** Twice how often each triangle counts in the winding number, plus a flag. 0 if each counts once. */
  windings: usize;
  /** Rays can slip through cracks, so one answer must lead by this many. 1 without cracks. */
  rayLead: i32;
  /** No corner is further than this from the centre. */
  radius: f64;
  /** A power of two, so that scaling by it is exact. */
  unit: f64;
  perUnit: f64;
  private centreX: f64;
  private centreY: f64;
  private centreZ: f64;
  private lowX: f64;
  private lowY: f64;
  private lowZ: f64;
  private highX: f64;
  private highY: f64;
  private highZ: f64;

  /** Near the mean corner. Unlike the middle of the box, it ignores outliers. */
  get centre(): Vec3 {
    return structAt<Vec3, Mesh>(this, offsetof<Mesh>('centreX'));
  }

  get low(): Vec3 {
    return structAt<Vec3, Mesh>(this, offsetof<Mesh>('lowX'));
  }

  get high(): Vec3 {
    return structAt<Vec3, Mesh>(this, offsetof<Mesh>('highX'));
  }

  /** Inlining gives each call site its own room for the result, which lasts until that runs again. */
  @inline
  vertex(index: i32): Vec3 {
    return this.readVertex(index, Static.of<Vec3>());
  }

  /** It lasts as long as a `vertex` does. */
  @inline
  corner(triangle: i32, corner: i32): Vec3 {
    return this.readVertex(this.corners.get(triangle * 3 + corner), Static.of<Vec3>());
  }

  /** A float32 vertex is widened into `room`. */
  readVertex(index: i32, room: Vec3): Vec3 {
    if (!this.isFloat32) return changetype<Structs<Vec3>>(this.coordinates).at(index);
    const at = this.coordinates + <usize>index * 12;
    v128.store(addressOf(room), f64x2.promote_low_f32x4(v128.load64_zero(at)));
    room.z = <f64>load<f32>(at, 8);
    return room;
  }

  /** For float32 vertices only. The last lane is of no use. */
  cornerRow(triangle: i32, corner: i32): v128 {
    return v128.load(this.coordinates + <usize>this.corners.get(triangle * 3 + corner) * 12);
  }

  /** Two of a vertex's coordinates, from x or from y on, as float64 lanes. */
  @inline
  pairOf(index: i32, axis: i32): v128 {
    const first = <usize>(3 * index + axis);
    return this.isFloat32
      ? f64x2.promote_low_f32x4(v128.load64_zero(this.coordinates + 4 * first))
      : v128.load(this.coordinates + 8 * first);
  }

  weightOf(triangle: i32): i32 {
    return this.windings == 0 ? 1 : (<i32>load<u8>(this.windings + <usize>triangle)) >> 1;
  }

  toTreeSpace(out: Vec3, point: Vec3): Vec3 {
    return out.scale(out.subtract(point, this.centre), this.perUnit);
  }

  /** Finds the centre, radius, unit and box. Vertices that no triangle uses do not count. */
  measure(): void {
    const cornerCount = this.triangleCount * 3;
    if (cornerCount == 0) return;
    const first = this.corner(0, 0);
    const centre = this.centre.set(0, 0, 0);
    let sampleCount = 0;
    for (let i = 0; i < cornerCount; i += 1 + cornerCount / MOST_SAMPLES, sampleCount++) {
      centre.add(centre, offset.subtract(this.vertex(this.corners.get(i)), first));
    }
    centre.addScaled(first, centre, 1 / <f64>sampleCount);

    let furthest: f64 = 0;
    // Overlapping pairs of coordinates: x and y, then y and z.
    let lowXy = v128.load(addressOf(first));
    let lowYz = v128.load(addressOf(first), 8);
    let highXy = lowXy;
    let highYz = lowYz;
    const centreXy = v128.load(addressOf(centre));
    const centreZ = centre.z;
    const corners = this.corners;
    // Going by corners meets most vertices six times.
    const byCorners = this.usedVertexCount == 0;
    for (let i = 0, count = byCorners ? cornerCount : this.usedVertexCount; i < count; i++) {
      const vertex = byCorners ? corners.get(i) : i;
      const xy = this.pairOf(vertex, 0);
      const yz = this.pairOf(vertex, 1);
      const across = f64x2.sub(xy, centreXy);
      const squares = f64x2.mul(across, across);
      const up = f64x2.extract_lane(yz, 1) - centreZ;
      const squared = f64x2.extract_lane(squares, 0) + f64x2.extract_lane(squares, 1) + up * up;
      if (squared > furthest) furthest = squared;
      lowXy = f64x2.pmin(lowXy, xy);
      lowYz = f64x2.pmin(lowYz, yz);
      highXy = f64x2.pmax(highXy, xy);
      highYz = f64x2.pmax(highYz, yz);
    }
    v128.store(addressOf(this.low), lowXy);
    v128.store(addressOf(this.low), lowYz, 8);
    v128.store(addressOf(this.high), highXy);
    v128.store(addressOf(this.high), highYz, 8);
    this.radius = sqrt(furthest) + LEAST_SIZE;
    this.unit = 2 * powerOfTwoWithin(this.radius);
    this.perUnit = 1 / this.unit;
  }
}
