// A world's colliders as a robot meets them, and the search for those near a ball.
import { BoxTree, firstChildOf } from '../broadphase/box-tree';
import { MAX_BOX_GAP, BOX_GAP_ROUNDING } from '../math/tolerances';
import { dot4, lanesWhere, max4, min4, Row, splat, sub4 } from '../math/simd';
import { clampWithin, Vec3 } from '../math/vec3';
import { addressOf, Static, structsAfter, Structs } from '../memory/pointers';
import { Solid } from './solid';

/** Its shape is address 0 in an unused slot, and for a sensor. */
@unmanaged
export class Obstacle extends Solid {
  /** The serial of the robot whose link it is, or 0. */
  owner: i32;
  /** What parts that may touch it know it by, or 0. */
  tag: i32;
  /** The groups that it belongs to, as bits. */
  group: i32;
  /** That of the link that it is, or 0. No bound includes it. */
  padding: f64;

  get isSolid(): bool {
    return addressOf(this.shape) != 0;
  }
}

/** An Obstacle for each of the tree's boxes follows the fields. */
@unmanaged
export class Obstacles {
  tree: BoxTree;
  /** No obstacle has more. */
  mostPadding: f64;

  at(slot: i32): Obstacle {
    return structsAfter<Obstacle, Obstacles>(this).at(slot);
  }
}

@unmanaged
class Waiting {
  branch: i32;
  /** From the ball's centre. */
  gap: f32;
}

/** Opening a node adds three at most, and no tree that fits in memory has 16 levels. */
const MOST_WAITING = 3 * 16 + 1;

const gaps = Static.of<Row>();

function gapsAlong(low: v128, high: v128, at: f32): v128 {
  const gap = max4(sub4(low, splat(at)), sub4(splat(at), high));
  return min4(max4(gap, splat(0)), splat(MAX_BOX_GAP));
}

function narrowed(offset: f64): f32 {
  return <f32>clampWithin(offset, <f64>f32.MAX_VALUE);
}

/** A cursor over the obstacles whose padded boxes are near a ball: depth first, nearest child first. */
@unmanaged
export class ObstacleSearch {
  /** What `next` found. */
  obstacle: Obstacle;
  private obstacles: Obstacles;
  /** With all that float32 may add to a gap, but for its share of the gap itself. */
  private radius: f64;
  private x: f32;
  private y: f32;
  private z: f32;
  private count: i32;

  /** Inlining gives each call site its own. */
  @inline
  static reserve(): ObstacleSearch {
    const bytes = <i32>offsetof<ObstacleSearch>() + MOST_WAITING * <i32>offsetof<Waiting>();
    return changetype<ObstacleSearch>(memory.data(bytes, 16));
  }

  private get waiting(): Structs<Waiting> {
    return structsAfter<Waiting, ObstacleSearch>(this);
  }

  start(obstacles: Obstacles, centre: Vec3, radius: f64): void {
    const tree = obstacles.tree;
    this.obstacles = obstacles;
    this.x = narrowed(centre.x - tree.originX);
    this.y = narrowed(centre.y - tree.originY);
    this.z = narrowed(centre.z - tree.originZ);
    const magnitude = <f64>abs(this.x) + <f64>abs(this.y) + <f64>abs(this.z);
    this.radius =
      radius + obstacles.mostPadding + BOX_GAP_ROUNDING * magnitude + 1 / <f64>MAX_BOX_GAP;
    this.count = 1;
    this.waiting.at(0).branch = 0;
    this.waiting.at(0).gap = 0;
  }

  /** Finds another that may be within `limit` of the ball. The limit may shrink between calls. */
  next(limit: f64): bool {
    const tree = this.obstacles.tree;
    const reach = <f32>((limit + this.radius) * (1 + BOX_GAP_ROUNDING));
    while (this.count > 0) {
      const top = this.waiting.at(--this.count);
      if (top.gap > reach) continue;
      if (top.branch < tree.firstSlot) {
        this.open(tree, top.branch, reach);
        continue;
      }
      this.obstacle = this.obstacles.at(tree.boxInSlot.get(top.branch - tree.firstSlot));
      return true;
    }
    return false;
  }

  @inline
  private open(tree: BoxTree, branch: i32, reach: f32): void {
    const node = tree.nodes.at(branch);
    const x = gapsAlong(node.lowX, node.highX, this.x);
    const y = gapsAlong(node.lowY, node.highY, this.y);
    const z = gapsAlong(node.lowZ, node.highZ, this.z);
    gaps.lanes = f32x4.sqrt(dot4(x, y, z, x, y, z));
    const isNear = v128.and(f32x4.le(gaps.lanes, splat(reach)), f32x4.le(node.lowX, node.highX));
    const waiting = this.waiting;
    const first = this.count;
    for (let lanes = lanesWhere(isNear); lanes != 0; lanes &= lanes - 1) {
      const gap = gaps.get(ctz(lanes));
      let at = this.count++;
      for (; at > first && waiting.at(at - 1).gap < gap; at--) {
        waiting.at(at).branch = waiting.at(at - 1).branch;
        waiting.at(at).gap = waiting.at(at - 1).gap;
      }
      waiting.at(at).branch = firstChildOf(branch) + ctz(lanes);
      waiting.at(at).gap = gap;
    }
  }
}
