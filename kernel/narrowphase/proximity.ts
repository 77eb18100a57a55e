import { Vec3 } from '../math/vec3';
import { structAt } from '../memory/pointers';

/** How two sets lie, in the world: pointB = pointA + distance * normal. */
@unmanaged
export class Proximity {
  /** 0 when they meet. A penetration gives minus the depth. */
  distance: f64;
  private pointAX: f64;
  private pointAY: f64;
  private pointAZ: f64;
  private pointBX: f64;
  private pointBY: f64;
  private pointBZ: f64;
  private normalX: f64;
  private normalY: f64;
  private normalZ: f64;
  partA: i32;
  partB: i32;
  /** From `separate`: between the cores' points, even where that gap was too small to prove. */
  squaredCoreGap: f64;
  /** From `measureOverlap`: whether no shorter move separates the sets. */
  isMinimal: bool;

  get pointA(): Vec3 {
    return structAt<Vec3, Proximity>(this, offsetof<Proximity>('pointAX'));
  }

  get pointB(): Vec3 {
    return structAt<Vec3, Proximity>(this, offsetof<Proximity>('pointBX'));
  }

  /** Unit, from A to B. */
  get normal(): Vec3 {
    return structAt<Vec3, Proximity>(this, offsetof<Proximity>('normalX'));
  }

  copy(other: Proximity): void {
    this.distance = other.distance;
    this.pointA.copy(other.pointA);
    this.pointB.copy(other.pointB);
    this.normal.copy(other.normal);
    this.partA = other.partA;
    this.partB = other.partB;
  }

  /** Call it once `pointA` and `normal` are set. */
  setDistance(distance: f64): void {
    this.distance = distance;
    this.pointB.addScaled(this.pointA, this.normal, distance);
  }

  /** Turns a result about B and A into one about A and B, leaving the parts. */
  flip(): void {
    this.pointA.copy(this.pointB);
    this.normal.scale(this.normal, -1);
    this.setDistance(this.distance);
  }
}

/** A move of B, by `depth` along its own coordinates, which are a unit normal from A to B. */
@unmanaged
export class Penetration extends Vec3 {
  /** Infinity when no move was found. */
  depth: f64;
  /** 1 if no shorter move separates the shapes. */
  isMinimal: i32;

  report(depth: f64, normal: Vec3, isMinimal: bool): void {
    this.copy(normal);
    this.depth = depth;
    this.isMinimal = i32(isMinimal);
  }
}
