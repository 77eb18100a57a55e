// One collider on its way through the world: where it is, and what stops it. It goes only by casts,
// so it passes through nothing.
import { toMatrix } from '../../math/affine.js';
import { POSE_LENGTH } from '../../math/pose.js';
import {
  add,
  addScaled,
  dot,
  length,
  midpoint,
  subtract,
  times,
  unit,
  vec3,
  vectorAt,
} from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import type { RayHit } from '../../query/cast-ray.js';
import { castShapesWithSkin, copyImpact, type Impact, type Outcome } from '../../runtime/cast.js';
import { OBB } from '../../runtime/hierarchy.js';
import { shapesAreWithin } from '../../runtime/proximity.js';
import { LIMIT_AT, takeInput } from '../../runtime/query-input.js';
import { type Found, isBetter, type WorldQueries } from '../queries.js';
import type { ColliderNode, SceneNode } from '../scene-node.js';
import { nearestAllowed } from './planes.js';

/** A move stops within this share of the shape's radius from what it meets, so sliding is free. */
const SKIN_SHARE = 1e-5;

/** Far from the origin, the skin must also be well above the rounding of a position. */
const POSITION_ROUNDING = 1e-12;

/** Things this many skins apart are in touch, and a gap of as many is surely a gap. */
const PROBE_SKINS = 16;

/** Float32 leaves lips between flush panels: a kilometre out, about a tenth of this share of a person. */
const LIP_SHARE = 5e-4;

/** Past a lip, the way is clear for this many times its height. */
const LIP_RUN = 4;

/** A leg with a greater cosine to a face's normal loses next to nothing by sliding along it. */
const GLANCING = -0.05;

/** However flat a shape is, its width counts as this share of its radius. */
const FLATTEST = 0.1;

/** A normal from a curved surface is good to about this. */
export const NORMAL_ERROR = 1e-6;

/** Unit normals with a greater dot product are of one face. */
const SAME_FACE = 1 - NORMAL_ERROR;

/** A corner takes four, and a rounded one or a flight of stairs one for each face. */
const MOST_SLIDES = 32;

export const ZERO: Vec3 = /* @__PURE__ */ vec3(0, 0, 0);

export interface Stop {
  collider: ColliderNode;
  /** The share of the move that was made. */
  time: number;
  point: Vec3;
  /** Unit, from the obstacle to the mover. */
  normal: Vec3;
}

/** Says which normals the rest of a slide must not go against, or null to end the slide there. */
export type StopRule = (stop: Stop, leg: Vec3) => Vec3[] | null;

const impact: Impact = { time: 0.5, point: ZERO, normal: ZERO, partA: 0, partB: 0 };
const box = /* @__PURE__ */ new Float64Array(6);
const travel = /* @__PURE__ */ new Float64Array(3);

export class Mover {
  /** Of the shape's origin, in the world. */
  position: Vec3;
  /** Of a ball around the shape, and no less. */
  readonly radius: number;
  readonly skin: number;
  readonly probe: number;
  /**
   * For each obstacle that it overlaps, the move that would free it. It meets that obstacle as if
   * it had made the move, and so can slide along it or leave, but go no deeper.
   */
  readonly exits = new Map<ColliderNode, Vec3>();
  /** The obstacles that it overlaps and knows no way out of. */
  readonly jams = new Set<ColliderNode>();
  /** Obstacles that casts pass over for now. */
  passed: readonly ColliderNode[] = [];
  readonly hits: Stop[] = [];
  /** The corners of its box, from its origin. */
  readonly low: Vec3;
  readonly high: Vec3;

  constructor(
    readonly queries: WorldQueries,
    readonly collider: ColliderNode,
    private readonly mask: number,
    distance: number,
  ) {
    const { world, use } = collider;
    this.position = vectorAt(world, 9);
    this.radius = use.extent.radiusUnder(world);
    this.skin = SKIN_SHARE * this.radius + POSITION_ROUNDING * (length(this.position) + distance);
    this.probe = PROBE_SKINS * this.skin;
    use.extent.writeBox(world, box, 0);
    this.low = subtract(vectorAt(box, 0), this.position);
    this.high = subtract(vectorAt(box, 3), this.position);
  }

  /** The least side of its box. */
  get width(): number {
    const { x, y, z } = subtract(this.high, this.low);
    return Math.max(Math.min(x, y, z), FLATTEST * this.radius);
  }

  poseAt({ x, y, z }: Vec3): number[] {
    return [...toMatrix(this.collider.world).slice(0, 12), x, y, z, 1];
  }

  /** Moves straight, as far as it can. */
  advance(move: Vec3): Stop | null {
    const stop = this.cast(move, 1);
    this.position = addScaled(this.position, move, stop?.time ?? 1);
    return stop;
  }

  /**
   * The first stop of a move, which is not made. An exit is added to the start of its obstacle's
   * cast, and this share of it to the end.
   */
  cast(move: Vec3, exitShare: 0 | 1): Stop | null {
    const { position, exits, passed } = this;
    const target = add(position, move);
    let first: Stop | null = null;
    const consider = (stop: Stop | null): void => {
      if (stop && isBetter(stop.time, stop.collider, first?.time ?? 1, first?.collider))
        first = stop;
    };
    this.visit(move, this.skin, (other) => {
      if (!exits.has(other) && !passed.includes(other))
        consider(this.castAt(other, position, target));
      return first?.time ?? 1;
    });
    for (const [other, exit] of exits) {
      const stop = this.castAt(other, add(position, exit), addScaled(target, exit, exitShare));
      if (stop) consider({ ...stop, point: addScaled(stop.point, exit, -exitShare) });
    }
    return first;
  }

  /**
   * Moves, turning what is left at each stop. Returns whether it was held: left with no more than
   * `leastShare` of the move that it wanted.
   */
  slide(move: Vec3, rule: StopRule, leastShare = NORMAL_ERROR, firstLeg = move): boolean {
    let [wanted, allowed] = [move, firstLeg];
    let met: Vec3[] = [];
    for (let slides = 0; slides < MOST_SLIDES && length(allowed) > 0; slides++) {
      const stop = this.advance(allowed);
      const normals = stop && rule(stop, allowed);
      if (!stop || !normals) break;
      if (normals.length === 0 || stop.time * length(allowed) > this.probe) met = [];
      // A move that presses on a seam may be stopped by the hidden side of the next tile. So earlier
      // faces count only once one has been met again, which shows that this is a corner.
      const isCorner = met.some((normal) => dot(normal, stop.normal) > SAME_FACE);
      met.push(...normals);
      wanted = times(wanted, 1 - stop.time);
      const planes = (isCorner ? met : normals).map((normal) => ({ normal, offset: 0 }));
      allowed = nearestAllowed(wanted, planes, NORMAL_ERROR ** 2 * length(wanted)) ?? ZERO;
      if (length(allowed) <= leastShare * length(wanted)) return true;
    }
    return false;
  }

  /** Slides with no regard to which way is up. */
  slideFreely(move: Vec3): void {
    this.slide(move, (stop) => [this.record(stop).normal]);
  }

  /** Gets round what has stopped it, if that is only a lip which catches the very rim of its shape. */
  slipPast({ point, normal }: Stop, leg: Vec3): boolean {
    const start = this.position;
    const inward = subtract(add(start, midpoint(this.low, this.high)), point);
    const aside = unit(addScaled(inward, normal, -dot(inward, normal)));
    const heading = unit(leg);
    if (!aside || !heading || dot(heading, normal) > GLANCING) return false;
    const lip = LIP_SHARE * this.radius;
    this.slide(times(aside, lip), (stop) => [stop.normal]);
    if (this.cast(times(heading, LIP_RUN * lip), 1)) {
      this.position = start;
      return false;
    }
    const back = subtract(start, this.position);
    this.advance(times(heading, this.probe));
    this.advance(back);
    return true;
  }

  /** Lists a stop among the hits, unless its face is there. */
  record(stop: Stop): Stop {
    const isListed = this.hits.some(
      ({ collider, normal }) => collider === stop.collider && dot(normal, stop.normal) > SAME_FACE,
    );
    if (!isListed) this.hits.push(stop);
    return stop;
  }

  /** The obstacles whose boxes are within a margin of its own, in an order that no tree affects. */
  neighbours(margin: number): ColliderNode[] {
    const found: ColliderNode[] = [];
    this.visit(ZERO, margin, (other) => {
      found.push(other);
      return 1;
    });
    return found.sort((a, b) => a.serial - b.serial);
  }

  touches(other: ColliderNode): boolean {
    const input = this.inputFor(other, this.position, this.position, 0);
    return shapesAreWithin(other.use.body, this.collider.use.body, OBB, null, input);
  }

  /** Whether it overlaps an obstacle by more than a flush fit does. */
  isSunkIn(other: ColliderNode): boolean {
    return this.outcomeOf(other, this.position, this.position) === 'overlap';
  }

  castRay(origin: Vec3, direction: Vec3, maxDistance: number): Found<RayHit> | null {
    return this.queries.castRay({ origin, direction, maxDistance }, (other) =>
      this.isObstacle(other),
    );
  }

  /** What hangs below the collider moves with it. */
  isObstacle(other: ColliderNode): boolean {
    if (!other.owner || other.sensor || (other.group & this.mask) === 0) return false;
    for (let node: SceneNode | null = other; node; node = node.parent) {
      if (node === this.collider) return false;
    }
    return this.collider.passesFilters(other);
  }

  private visit(move: Vec3, margin: number, visitor: (other: ColliderNode) => number): void {
    const { position, low, high } = this;
    box[0] = position.x + low.x - margin;
    box[1] = position.y + low.y - margin;
    box[2] = position.z + low.z - margin;
    box[3] = position.x + high.x + margin;
    box[4] = position.y + high.y + margin;
    box[5] = position.z + high.z + margin;
    writeVector(move, travel, 0);
    let limit = 1;
    this.queries.visitAlong(box, travel, (other) => {
      if (this.isObstacle(other)) limit = visitor(other);
      return limit;
    });
  }

  private castAt(collider: ColliderNode, from: Vec3, to: Vec3): Stop | null {
    const outcome = this.outcomeOf(collider, from, to);
    if (outcome === 'miss') return null;
    if (outcome === 'overlap') {
      // Nothing is known of which way is safe, so none is.
      const normal = unit(subtract(from, to));
      return normal && { collider, time: 0, point: from, normal };
    }
    [impact.point, impact.normal] = [vec3(0.5, 0, 0), vec3(0.5, 0, 0)];
    const { time, point, normal } = copyImpact(impact);
    return { collider, time, point, normal };
  }

  private outcomeOf(other: ColliderNode, from: Vec3, to: Vec3): Outcome {
    const input = this.inputFor(other, from, to, this.skin);
    return castShapesWithSkin(other.use.body, this.collider.use.body, input);
  }

  /** The obstacle is A, and the mover B. Both poses were checked when they were set. */
  private inputFor(other: ColliderNode, from: Vec3, to: Vec3, limit: number): Float64Array {
    const input = takeInput();
    const own = this.collider.world;
    for (let i = 0; i < POSE_LENGTH; i++) {
      input[i] = input[2 * POSE_LENGTH + i] = other.world[i];
      input[POSE_LENGTH + i] = input[3 * POSE_LENGTH + i] = own[i];
    }
    writeVector(from, input, 2 * POSE_LENGTH - 3);
    writeVector(to, input, 4 * POSE_LENGTH - 3);
    input[LIMIT_AT] = limit;
    return input;
  }
}

function writeVector({ x, y, z }: Vec3, out: Float64Array, at: number): void {
  out[at] = x;
  out[at + 1] = y;
  out[at + 2] = z;
}
