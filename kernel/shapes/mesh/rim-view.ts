// The rims of a posed solid's holes as a point sees them: their share of its winding number, and how
// far that can change nearby. A patch of area A subtends at most A / d^2 from a distance d, and that
// changes by at most 2 A / d^3 for each unit moved.
import { PosedMesh } from '../../bvh/posed-mesh';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { BoundaryAngle } from './boundary-angle';
import { MeshShape } from './mesh-shape';
import { RimKind, RimNode, RimTree } from './rim-tree';

const SPHERE: f64 = 4 * Math.PI;

/** A ray must pass this many radii from a ball, so that it surely misses it. */
const RAY_CLEARANCE: f64 = 1.01;

/** A patch that can add no more than this to the winding number is not worth opening for a bound. */
const FAINT: f64 = 1.0 / 64;

/** A pose this near a similarity is taken for one, and the difference for noise. */
const SLIGHT_DISTORTION: f64 = 1e-6;

const local = Static.of<Vec3>();
const offset = Static.of<Vec3>();
const sight = Static.of<Vec3>();
const angle = Static.of<BoundaryAngle>();
const backward = Static.of<Vec3>();
const across = Static.of<Vec3>();
const from = Static.of<Vec3>();
const edge = Static.of<Vec3>();

/**
 * Lengths are the world's, divided by the most that a unit of tree space can measure there. A
 * node's radius and area then bound its own under any pose.
 */
@unmanaged
export class RimView {
  /** From `sumTurns`: how far its result may be out. */
  error: f64;
  /** From `boundBall`: the most that the boundary's share can change from the ball's centre. */
  change: f64;
  /** Likewise, the furthest that it can be from a whole number. */
  strength: f64;
  /** Likewise, the world radius of the hole that can change it most. */
  holeRadius: f64;
  private posed: PosedMesh;
  private rims: RimTree;
  private point: Vec3;
  private perLength: f64;
  private noise: f64;

  /** The pose must have been inverted. The point is kept, not copied. */
  set(posed: PosedMesh, point: Vec3): RimView {
    this.posed = posed;
    this.rims = changetype<MeshShape>(posed.mesh).rims;
    this.point = point;
    this.perLength = posed.mesh.perUnit / posed.stretch;
    posed.toTreeSpace(local, point);
    this.noise =
      posed.treeNoise + 4 * lesser(posed.distortion, SLIGHT_DISTORTION) * (1 + local.taxicab());
    return this;
  }

  /** As `boundaryTurns`, but each patch that errs by less than the tolerance is taken as a dipole. */
  sumTurns(far: Vec3, tolerance: f64): f64 {
    const rims = this.rims;
    const posed = this.posed;
    const volume = posed.pose.determinant() / posed.stretch / posed.stretch / posed.stretch;
    angle.start(posed, this.point, far);
    backward.normalise(posed.vectorToTreeSpace(backward, angle));
    let turns: f64 = 0;
    this.error = 0;
    for (let index = 0; index < rims.nodeCount;) {
      const node = rims.nodes.at(index);
      const distance = this.distanceTo(node);
      const radius = node.radius + this.noise;
      const gap = distance - radius;
      const error = (2 * radius * node.area) / (SPHERE * gap * gap * gap);
      // The cone of a patch that the ray passes through jumps by a whole turn.
      if (gap > 0 && error < tolerance && rayMisses(radius)) {
        this.error += error;
        turns += (volume * node.moment.dot(offset)) / (SPHERE * distance * distance * distance);
        if (rims.hasChord(node)) this.addEdge(node.first, node.last);
        index = node.after;
      } else if (rims.isLeaf(index++)) {
        for (let at = node.first; at < node.last; at++) this.addEdge(at, at + 1);
      }
    }
    return turns + angle.turns;
  }

  /** Sets the bounds for a ball about the point. It stops once both reach a half. */
  boundBall(worldRadius: f64): void {
    const rims = this.rims;
    const reach = worldRadius * this.perLength + this.noise;
    let wholeRadius: f64 = 0;
    let most: f64 = 0;
    this.change = this.strength = this.holeRadius = 0;
    for (let index = 0; index < rims.nodeCount && lesser(this.change, this.strength) < 0.5;) {
      const node = rims.nodes.at(index);
      if (node.kind != RimKind.Stretch) wholeRadius = node.radius;
      const gap = this.distanceTo(node) - node.radius - reach;
      const strength = gap > 0 ? node.area / (SPHERE * gap * gap) : Infinity;
      const isRemote = gap > node.radius || strength < FAINT;
      if (node.kind == RimKind.Whole || (node.kind == RimKind.Group && isRemote))
        this.strength += rims.hasChord(node) ? Infinity : strength;
      let change: f64 = 0;
      if (isRemote) {
        const fading = gap / (gap + reach);
        change = strength * (1 - fading * fading);
        if (rims.hasChord(node)) change += this.changeBetween(node.first, node.last, reach);
        index = node.after;
      } else if (rims.isLeaf(index++)) {
        for (let at = node.first; at < node.last; at++)
          change += this.changeBetween(at, at + 1, reach);
      }
      this.change += change;
      if (change <= most) continue;
      most = change;
      this.holeRadius = wholeRadius / this.perLength;
    }
  }

  /** Leaves the way to the node's centre in `offset`, in tree space. */
  private distanceTo(node: RimNode): f64 {
    offset.subtract(node, local);
    if (this.posed.distortion < SLIGHT_DISTORTION) return offset.length();
    return this.posed.pose.mapVector(sight, offset).length() / this.posed.stretch;
  }

  private addEdge(first: i32, last: i32): void {
    angle.addEdge(this.rims.path.get(first), this.rims.path.get(last));
  }

  /** What a straight edge can add to the change, by the law of Biot and Savart. */
  private changeBetween(first: i32, last: i32, reach: f64): f64 {
    this.posed.worldVertex(from, this.rims.path.get(first));
    this.posed.worldVertex(edge, this.rims.path.get(last));
    const length = edge.scale(edge.subtract(edge, from), this.perLength).length();
    if (length == 0) return 0;
    from.scale(from.subtract(this.point, from), this.perLength);
    const along = lesser(greater(from.dot(edge) / (length * length), 0), 1);
    const distance = from.addScaled(from, edge, -along).length();
    if (distance <= reach) return Infinity;
    // Its pull is at most length / d^2, and at most 2 / d. The root bounds the integral's logarithm.
    const gap = distance - reach;
    return (reach / (SPHERE * distance * gap)) * lesser(length, 2 * sqrt(distance * gap));
  }
}

/** For a ball at the end of `offset` that does not hold the point. `backward` leads back along the ray. */
function rayMisses(radius: f64): bool {
  return (
    offset.dot(backward) > 0 || across.cross(offset, backward).length() > RAY_CLEARANCE * radius
  );
}
