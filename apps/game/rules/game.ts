// One flight. It needs no browser, and the same seed and controls always give the same flight.
import { containsPoint, distance, type Viewer } from 'solidhit';
import { Vector3 } from 'three';
import type { Catalogue } from '../shapes/catalogue.js';
import { Arena, DEFAULT_SETTINGS, type Touches } from './arena.js';
import { bounce } from './bounce.js';
import { Course, cruiseAt, sectorAt } from './course.js';
import { withDraught } from './draught.js';
import type { EventKind, GameEvent } from './events.js';
import { Guns } from './guns.js';
import { Random } from './random.js';
import { type Controls, Ship } from './ship.js';
import { depthOf, FORWARD, placementAfter, type Thing, vectorOf } from './things.js';

/** Seconds. */
export const STEP = 1 / 60;
export const MOST_LIVES = 5;
export const THREADS_PER_LIFE = 10;
/** How far behind the ship the player watches from. */
export const VIEW_DISTANCE = 15;

const MOST_CHAIN = 8;
const POINTS = { thread: 250, through: 100, blast: 50, leaf: 25 };
const SHIELD_SECONDS = 2.2;
/** Things are removed this far behind the ship, out of sight. */
const WAKE = 28;

export class Game {
  readonly ship = new Ship();
  readonly arena: Arena;
  readonly course: Course;
  readonly guns: Guns;
  score = 0;
  lives = 3;
  /** Multiplies every reward. Clean passes raise it, and any touch ends it. */
  chain = 1;
  threads = 0;
  sector = 1;
  /** Seconds left in which a hit is free. */
  shield = 0;
  /** What the last step found, what happened in it, and its milliseconds. */
  touches: Touches = { ship: [], hull: [], pairs: [], began: [], deferred: 0 };
  events: GameEvent[] = [];
  readonly times = { collision: 0, dynamics: 0 };

  constructor(
    readonly shapes: Catalogue,
    seed: number,
    settings = DEFAULT_SETTINGS,
  ) {
    this.arena = new Arena(this.ship, shapes.ship, settings);
    this.course = new Course(this.arena, shapes, new Random(seed));
    this.guns = new Guns(this.arena, shapes.shot);
    this.course.extend(0);
  }

  get distance(): number {
    return -this.ship.position.z;
  }

  get cruise(): number {
    return cruiseAt(this.distance);
  }

  get isOver(): boolean {
    return this.lives === 0;
  }

  /** When the flight is over, things still tumble. */
  step(controls: Controls): void {
    const { arena, ship, guns } = this;
    this.events = [];
    if (!this.isOver) {
      this.shield = Math.max(0, this.shield - STEP);
      ship.fly(withDraught(controls, ship, arena.things), this.cruise, STEP);
      if (guns.trigger(controls.fire, ship, STEP)) this.tell('fire');
      this.course.extend(this.distance);
    }

    const start = performance.now();
    arena.move(STEP);
    const moved = performance.now();
    this.touches = arena.detect(this.viewer());
    const shotAt = new Map<Thing, Vector3>();
    guns.fly(STEP, (thing, point) => shotAt.set(thing, point));
    this.times.dynamics = moved - start;
    this.times.collision = performance.now() - moved;

    if (this.isOver) return;
    for (const [a, b] of this.touches.began) this.grind(a, b);
    for (const thing of this.touches.hull) thing.grazed = true;
    for (const [thing, point] of shotAt) this.shoot(thing, point);
    for (const thing of this.touches.ship) if (!thing.struck) this.hit(thing);
    for (const thing of arena.things) this.follow(thing);
    if (sectorAt(this.distance) > this.sector) {
      this.sector++;
      this.tell('sector');
    }
  }

  dispose(): void {
    this.arena.dispose();
  }

  private viewer(): Viewer {
    const position = this.ship.position.clone().addScaledVector(FORWARD, -VIEW_DISTANCE);
    return { position, direction: FORWARD };
  }

  private tell(kind: EventKind, point = this.ship.position, thing?: Thing, reward = 0): void {
    const points = reward * this.chain;
    this.score += points;
    this.events.push({ kind, point: point.clone(), points, thing });
  }

  private grind(a: Thing, b: Thing): void {
    const { pointA } = distance(
      a.piece.mesh,
      placementAfter(a, 0),
      b.piece.mesh,
      placementAfter(b, 0),
    );
    this.tell('grind', vectorOf(pointA));
  }

  private shoot(thing: Thing, point: Vector3): void {
    if (thing.role === 'mine') {
      this.tell('blast', vectorOf(thing.body.position), thing, POINTS.blast);
      thing.struck = true;
      return this.arena.remove(thing);
    }
    this.tell('ping', point, thing, thing.role === 'leaf' && !thing.shot ? POINTS.leaf : 0);
    thing.shot = true;
  }

  private hit(thing: Thing): void {
    if (this.isOver) return;
    const point = bounce(this.ship, this.shapes.ship, thing, STEP);
    thing.struck = thing.settled = true;
    if (thing.frame) thing.frame.settled = true;
    if (thing.role === 'mine') this.arena.remove(thing);
    this.chain = 1;
    if (thing.role === 'leaf' || this.shield > 0) return this.tell('bump', point, thing);
    this.lives--;
    this.shield = SHIELD_SECONDS;
    this.tell(this.isOver ? 'over' : 'crash', point, thing);
  }

  /** Rewards the ship once it is past a thing, and clears away what is left behind. */
  private follow(thing: Thing): void {
    const { position } = this.ship;
    const lead = thing.body.position.z - position.z;
    const depth = depthOf(thing) + this.shapes.ship.radius;
    if (lead > WAKE) return this.arena.remove(thing);
    if (thing.settled || lead < -depth || this.isOver) return;
    if (thing.frame) thing.frame.grazed ||= thing.grazed;
    if (thing.frame || thing.role === 'mine') return;
    thing.entered ||=
      thing.role === 'frame' || containsPoint(thing.piece.hull, placementAfter(thing, 0), position);
    // A leaf that has swung open lies beyond its frame.
    if (lead < depth + (thing.piece === this.shapes.doorway ? this.shapes.leaf.radius : 0)) return;
    thing.settled = true;
    if (!thing.grazed && !thing.entered) return;
    const kind = thing.grazed ? 'thread' : 'through';
    this.tell(kind, position, thing, POINTS[kind]);
    this.chain = Math.min(MOST_CHAIN, this.chain + 1);
    if (thing.grazed && ++this.threads % THREADS_PER_LIFE === 0 && this.lives < MOST_LIVES) {
      this.lives++;
      this.tell('repair');
    }
  }
}
