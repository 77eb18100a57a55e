// The sums over the cells that both solids fill.
import type { Cell } from './cell.js';
import { Plane } from './plane.js';
import type { Round } from './round-piece.js';

/** A cell is a film only if some other is this many times as thick. */
const FILM_RATIO = 256;

export class Box {
  readonly low = [Infinity, Infinity, Infinity];
  readonly high = [-Infinity, -Infinity, -Infinity];

  addPoints(points: ArrayLike<number>): this {
    const { low, high } = this;
    for (let at = 0; at < points.length; at += 3) {
      for (let axis = 0; axis < 3; axis++) {
        const value = points[at + axis];
        if (value < low[axis]) low[axis] = value;
        if (value > high[axis]) high[axis] = value;
      }
    }
    return this;
  }

  addRound(round: Round): this {
    const axes = [new Plane(1, 0, 0, 0), new Plane(0, 1, 0, 0), new Plane(0, 0, 1, 0)];
    return this.addPoints(
      [-1, 1].flatMap((side) => axes.map((axis) => side * round.reach(axis, side))),
    );
  }
}

export class Tally {
  volume = 0;
  /** The integral of the position. */
  readonly moments = [0, 0, 0];
  /** Twice the volume over the area, which for a plate is its thickness, of the thickest cell. */
  thickest = 0;
  /** The volume between round sides and the planes that stand for them, and the number of those. */
  doubt = 0;
  flats = 0;
  /** Of the cells whose thickness rounds up to each power of two. */
  private readonly boxes = new Map<number, Box>();

  addCell(cell: Cell): void {
    const { volume, x, y, z, area } = cell.measure();
    if (!(volume > 0)) return;
    this.add(volume, x, y, z);
    this.boxFor((2 * volume) / area).addPoints(cell.points);
  }

  addRound(round: Round): void {
    const { volume, pose, form } = round;
    const [x, y, z] = [0, 1, 2].map((i) => volume * (pose[9 + i] + form.centroidY * pose[3 + i]));
    if (!(volume > 0)) return;
    this.add(volume, x, y, z);
    const radii = [0, 3, 6].map((at) => Math.hypot(pose[at], pose[at + 1], pose[at + 2]));
    this.boxFor(Math.min(...radii)).addRound(round);
  }

  /** Without the films, no thicker than `film`, that rounding leaves between flush faces. */
  box(film: number): Box {
    const least = Math.min(film, this.thickest / FILM_RATIO);
    const box = new Box();
    for (const [power, { low, high }] of this.boxes) {
      if (2 ** power >= least) box.addPoints(low).addPoints(high);
    }
    return box;
  }

  private add(volume: number, x: number, y: number, z: number): void {
    this.volume += volume;
    this.moments[0] += x;
    this.moments[1] += y;
    this.moments[2] += z;
  }

  private boxFor(thickness: number): Box {
    this.thickest = Math.max(this.thickest, thickness);
    const power = Math.ceil(Math.log2(thickness));
    let box = this.boxes.get(power);
    if (!box) this.boxes.set(power, (box = new Box()));
    return box;
  }
}
