import { Affine } from '../math/affine';
import { COMPOSITION_ROUNDING, WORLD_ROUNDING } from '../math/bounds';
import { Triangle } from '../math/triangle';
import { greater, lesser, Vec3 } from '../math/vec3';
import { Static, structAt } from '../memory/pointers';
import { Mesh } from './mesh';
import { Branch, Node, Tree } from './tree';

const offset = Static.of<Vec3>();

/** A mesh under a pose, for the length of one query. */
@unmanaged
export class PosedMesh {
  mesh: Mesh;
  tree: Tree;
  /** From the mesh's own coordinates to the world. */
  pose: Affine;
  /** The pose lengthens no vector by more than this. */
  stretch: f64;
  /** How far the pose is from a rotation or mirroring with uniform scale; 0 when it is one. */
  distortion: f64;
  /** Of the bounding sphere about `centre`, in world units. */
  radius: f64;
  /** How far rounding can move a world vertex, in world units. */
  noise: f64;
  /** No world vector grows by more than this on its way into tree space. */
  inverseStretch: f64;
  /** How much inverting the pose magnifies rounding; 1 when its columns are perpendicular. */
  skew: f64;
  // The squared lengths of the pose's columns.
  private squaredX: f64;
  private squaredY: f64;
  private squaredZ: f64;
  private centreX: f64;
  private centreY: f64;
  private centreZ: f64;
  private inverse0: v128;
  private inverse1: v128;
  private inverse2: v128;
  private inverse3: v128;
  private inverse4: v128;
  private inverse5: v128;

  /** The inverse of the linear part of the pose. */
  get inverse(): Affine {
    return structAt<Affine, PosedMesh>(this, offsetof<PosedMesh>('inverse0'));
  }

  /** The mesh's centre in the world. */
  get centre(): Vec3 {
    return structAt<Vec3, PosedMesh>(this, offsetof<PosedMesh>('centreX'));
  }

  /** How far rounding can misplace a nearby world point in tree space. */
  get treeNoise(): f64 {
    return 2 * this.inverseStretch * (this.noise + COMPOSITION_ROUNDING * this.skew * this.radius);
  }

  attach(mesh: Mesh, pose: Affine): PosedMesh {
    this.mesh = mesh;
    this.tree = mesh.tree;
    this.pose = pose;
    return this;
  }

  /** Finds the bounding sphere. `PosedPair` does this and `invert` for two meshes at once. */
  place(mesh: Mesh, pose: Affine): PosedMesh {
    this.attach(mesh, pose);
    pose.mapPoint(this.centre, mesh.centre);

    // As the pose's own `stretch` and `distortion`, from one set of products.
    const x = pose.column(0).dot(pose.column(0));
    const y = pose.column(1).dot(pose.column(1));
    const z = pose.column(2).dot(pose.column(2));
    const spread = pose.spread();
    const most = greater(greater(x, y), z) + spread;
    this.stretch = sqrt(most);
    this.distortion = 1 - (lesser(lesser(x, y), z) - spread) / most;
    this.squaredX = x;
    this.squaredY = y;
    this.squaredZ = z;

    const magnitude = this.stretch * (mesh.centre.taxicab() + 2 * mesh.radius);
    this.noise = WORLD_ROUNDING * (magnitude + pose.translation.taxicab());
    this.radius = this.stretch * mesh.radius + this.noise;
    return this;
  }

  /** Prepares `inverse` and its error bounds. */
  invert(): PosedMesh {
    const inverse = this.inverse;
    const pose = this.pose;
    const perVolume = 1 / pose.determinant();
    inverse.setAdjugate(pose, perVolume);
    this.inverseStretch = inverse.norm() * this.mesh.perUnit;
    // In this order, no product leaves the range of float64.
    this.skew = sqrt(this.squaredX * perVolume * (this.squaredY * perVolume) * this.squaredZ);
    return this;
  }

  toTreeSpace(out: Vec3, worldPoint: Vec3): Vec3 {
    return this.vectorToTreeSpace(out, offset.subtract(worldPoint, this.centre));
  }

  vectorToTreeSpace(out: Vec3, worldVector: Vec3): Vec3 {
    return out.scale(this.inverse.mapVector(out, worldVector), this.mesh.perUnit);
  }

  /** The centre of a branch's volume. */
  worldCentre(out: Vec3, branch: Branch): Vec3 {
    this.pose.mapVector(out, changetype<Node>(branch).centres.lane(0).widen(out));
    return out.addScaled(this.centre, out, this.mesh.unit);
  }

  worldVertex(out: Vec3, vertex: i32): Vec3 {
    return this.pose.mapPoint(out, this.mesh.vertex(vertex));
  }

  worldTriangle(out: Triangle, triangle: i32): Triangle {
    return mapTriangle(out, this.pose, this.mesh, triangle);
  }
}

export function mapTriangle(out: Triangle, pose: Affine, mesh: Mesh, triangle: i32): Triangle {
  for (let i = 0; i < 3; i++) pose.mapPoint(out.corner(i), mesh.corner(triangle, i));
  return out;
}
