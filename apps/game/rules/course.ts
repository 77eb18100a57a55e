// Lays out the lane ahead of the ship, one encounter after another.
import { Quaternion, Vector3 } from 'three';
import type { Catalogue, Keyhole } from '../shapes/catalogue.js';
import { DOORWAY } from '../shapes/gates.js';
import { aroundAxis } from '../shapes/model.js';
import type { Arena } from './arena.js';
import type { Random } from './random.js';
import { rolled, Z_AXIS } from './things.js';

export type Encounter =
  'mines' | 'ring' | 'keyhole' | 'gate' | 'rocks' | 'rotor' | 'turning' | 'corkscrew';

/** How far ahead things exist. */
export const HORIZON = 200;
export const SECTOR_LENGTH = 900;

/** Every flight starts by showing one idea at a time. */
const LESSONS: Encounter[] = ['mines', 'ring', 'keyhole', 'keyhole', 'gate', 'rocks'];

/** Each sector adds its row to the deck. */
const DECK: Encounter[][] = [
  ['keyhole', 'keyhole', 'ring', 'rocks', 'mines', 'gate'],
  ['rotor', 'corkscrew'],
  ['turning', 'rocks'],
  ['turning', 'corkscrew'],
];

/** From 0 at the start toward 1, which it never reaches. */
export const difficultyAt = (distance: number): number => 1 - Math.exp(-distance / 6000);
export const cruiseAt = (distance: number): number => 24 + 30 * difficultyAt(distance);
export const sectorAt = (distance: number): number =>
  1 + Math.floor(Math.max(0, distance) / SECTOR_LENGTH);

export class Course {
  /** The lessons and first meetings that are laid out and not yet reached, nearest first. */
  readonly novelties: { encounter: Encounter; distance: number }[] = [];
  private readonly met = new Set<Encounter>();
  /** The distance at which the next thing goes. */
  private cursor = 75;
  private flown = 0;
  private count = 0;
  private hand: Encounter[] = [];

  constructor(
    private readonly arena: Arena,
    private readonly shapes: Catalogue,
    private readonly random: Random,
  ) {}

  extend(flown: number): void {
    this.flown = flown;
    while (this.novelties[0]?.distance < flown) this.novelties.shift();
    while (this.cursor < flown + HORIZON) {
      const encounter = LESSONS[this.count] ?? this.deal();
      if (this.isLesson || !this.met.has(encounter))
        this.novelties.push({ encounter, distance: this.cursor });
      this.met.add(encounter);
      this[encounter]();
      this.count++;
      const rest = this.isLesson ? 2.4 : 1.75 - 0.7 * this.difficulty;
      this.advance(rest / 2);
      this.drifters();
      this.advance(rest / 2);
    }
  }

  private get difficulty(): number {
    return difficultyAt(this.cursor);
  }

  /** Until the ship reaches the cursor, if nothing slows it. */
  private get secondsAway(): number {
    return (this.cursor - this.flown) / cruiseAt(this.cursor);
  }

  private get isLesson(): boolean {
    return this.count < LESSONS.length;
  }

  /** Dealing from a deck keeps the mix even. */
  private deal(): Encounter {
    if (this.hand.length === 0) this.hand = DECK.slice(0, sectorAt(this.cursor)).flat();
    return this.hand.splice(Math.floor(this.random.between(0, this.hand.length)), 1)[0];
  }

  private advance(seconds: number): void {
    this.cursor += seconds * cruiseAt(this.cursor);
  }

  private spot(near = 0, far = near): Vector3 {
    return aroundAxis(this.random.within(Math.PI), this.random.between(near, far), -this.cursor);
  }

  private mine(position: Vector3): void {
    const spin = this.random.direction().multiplyScalar(1.6);
    this.arena.add({ role: 'mine', piece: this.shapes.mine, position, spin });
  }

  /** A string of mines that curls across the lane. */
  private mines(): void {
    const { random, isLesson } = this;
    const [start, curl] = [random.within(Math.PI), random.within(0.7)];
    const count = isLesson ? 3 : 4 + Math.floor(5 * this.difficulty);
    const out = isLesson ? 0 : random.between(2, 4.5);
    for (let i = 0; i < count; i++) {
      if (i > 0) this.advance(0.35);
      this.mine(aroundAxis(start + curl * i, out, -this.cursor));
    }
  }

  /** Rings that tumble, timed to show their holes as the ship arrives, unless it shoots them. */
  private ring(): void {
    const { random, isLesson } = this;
    const count = isLesson ? 1 : 2 + Math.floor(2.5 * this.difficulty);
    for (let i = 0; i < count; i++) {
      if (i > 0) this.advance(1.15 - 0.35 * this.difficulty);
      const position = this.spot(isLesson ? 0 : 1.5, isLesson ? 0 : 3.5);
      const axis = random.direction().setZ(0.6).normalize();
      const rate = 0.25 + 0.6 * this.difficulty;
      const wait = this.secondsAway;
      const rotation = new Quaternion()
        .setFromAxisAngle(axis, -rate * wait)
        .multiply(rolled(random.within(3)));
      const piece = random.pick(this.shapes.rings);
      this.arena.add({ role: 'rock', piece, position, rotation, spin: axis.multiplyScalar(rate) });
    }
  }

  private rocks(): void {
    const { random, shapes } = this;
    const count = 3 + Math.floor(4 * this.difficulty);
    for (let i = 0; i < count; i++) {
      if (i > 0) this.advance(0.95 - 0.3 * this.difficulty);
      const position = this.spot(3, 5.5);
      this.arena.add({
        role: 'rock',
        piece: random.pick([...shapes.crescents, ...shapes.arches]),
        position,
        rotation: random.rotation(),
        spin: random.direction().multiplyScalar(0.45 + 0.7 * this.difficulty),
      });
      // The easy way round has a mine in it.
      const opposite = position.clone().setZ(0).setLength(-6).setZ(position.z);
      if (random.between(0, 1) < 0.2 + this.difficulty) this.mine(opposite);
    }
  }

  private keyhole(): void {
    const { random, shapes, difficulty } = this;
    if (this.isLesson) {
      const isFirst = LESSONS.indexOf('keyhole') === this.count;
      return this.barrier(shapes.tees[0], isFirst ? 0 : random.pick([-0.9, 0.9]), 0);
    }
    const hardness = difficulty + random.within(0.3);
    const forms =
      hardness < 0.2 ? shapes.crosses : hardness < 0.65 ? shapes.tees : shapes.tightTees;
    this.advance(0.3);
    this.barrier(random.pick(forms), random.within(Math.PI), 0);
  }

  /** A run of keyholes, each turned a little further than the last. */
  private corkscrew(): void {
    const { random, shapes, difficulty } = this;
    const keyhole = (difficulty < 0.6 ? shapes.tees : shapes.tightTees)[0];
    const [start, twist] = [
      random.within(Math.PI),
      random.pick([-1, 1]) * (0.7 + 0.4 * difficulty),
    ];
    this.advance(0.3);
    for (let i = 0; i < 3 + Math.floor(3 * difficulty); i++) {
      if (i > 0) this.advance(1.05 - 0.35 * difficulty);
      this.barrier(keyhole, start + twist * i, 0);
    }
  }

  private turning(): void {
    const { random, shapes, difficulty } = this;
    const forms = difficulty < 0.5 ? shapes.crosses : shapes.tees;
    const rate = random.pick([-1, 1]) * (0.25 + 0.5 * difficulty);
    this.advance(0.3);
    this.barrier(random.pick(forms.slice(0, 2)), random.within(Math.PI), rate);
  }

  private barrier(keyhole: Keyhole, angle: number, rate: number): void {
    const [position, rotation, spin] = [this.spot(), rolled(angle), new Vector3(0, 0, rate)];
    this.arena.add({ role: 'frame', piece: keyhole, keyhole, position, rotation, spin });
  }

  private gate(): void {
    const { arena, shapes } = this;
    const angle = this.isLesson ? 0 : this.random.within(Math.PI / 2);
    const frame = arena.add({
      role: 'frame',
      piece: shapes.doorway,
      position: this.spot(),
      rotation: rolled(angle),
    });
    for (const turn of [angle, angle + Math.PI]) {
      const rotation = rolled(turn);
      arena.add({
        role: 'leaf',
        piece: shapes.leaf,
        position: aroundAxis(turn, -DOORWAY.halfWidth, -this.cursor),
        rotation,
        hinge: { axis: new Vector3(0, 1, 0).applyQuaternion(rotation), limits: [-1.9, 1.9] },
        frame,
      });
    }
  }

  private rotor(): void {
    const { arena, shapes, random, difficulty } = this;
    arena.add({
      role: 'rotor',
      piece: shapes.rotors[difficulty < 0.55 ? 0 : 1],
      position: this.spot(),
      rotation: rolled(random.within(Math.PI)),
      spin: new Vector3(0, 0, random.pick([-1, 1]) * (0.45 + 0.5 * difficulty)),
      hinge: { axis: Z_AXIS },
      frame: arena.add({ role: 'frame', piece: shapes.hoop, position: this.spot() }),
    });
  }

  /** A knot of rocks beside the lane, which close in and knock each other about as the ship nears. */
  private drifters(): void {
    const { random, shapes } = this;
    const centre = this.spot(23, 26);
    const wait = Math.max(2, this.secondsAway - 2);
    const facing = random.rotation();
    for (let i = 0; i < 3; i++) {
      const away = aroundAxis((2 * Math.PI * i) / 3, 1, 0).applyQuaternion(facing);
      this.arena.add({
        role: 'drifter',
        piece: random.pick(i > 1 ? shapes.boulders : shapes.crescents),
        position: centre.clone().addScaledVector(away, 9.5),
        rotation: random.rotation(),
        velocity: away.multiplyScalar(-6.5 / wait),
        spin: random.direction().multiplyScalar(0.6),
      });
    }
  }
}
