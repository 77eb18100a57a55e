// Every shape is made once and shared by all the things that use it, however long a flight lasts.
import { convexHull, type Shape, sphere, triangleMesh, type TriangleMesh } from 'solidhit';
import { Random } from '../rules/random.js';
import { doorway, hoop, keyhole, leaf, rotor } from './gates.js';
import type { Model } from './model.js';
import { bentRock, boulder, mine } from './rocks.js';
import { shipModel } from './ship.js';

export interface Piece {
  readonly model: Model;
  readonly mesh: TriangleMesh;
  readonly hull: Shape;
  /** The distance of its furthest point from its origin. */
  readonly radius: number;
}

export interface Keyhole extends Piece {
  /** From the barrier's centre to the keyhole's, along its x axis. */
  readonly offset: number;
  /** The turn after which the ship fits again. */
  readonly period: number;
}

export const SHOT_RADIUS = 0.4;

export class Catalogue {
  private readonly owned: Shape[] = [];
  private readonly random = new Random(11);

  readonly ship = this.piece(shipModel());
  readonly shot = this.own(sphere({ radius: SHOT_RADIUS }));
  readonly mine = this.piece(mine(1.35));
  readonly boulders = [1.3, 1.7, 2.2].map((radius) => this.piece(boulder(this.random, radius)));
  readonly rings = [4.6, 5, 5.4].map((radius) => this.rock(radius, 1.05, 1));
  readonly crescents = [3, 3.5, 4].map((radius) => this.rock(radius, 0.95, 0.72));
  readonly arches = [3.8, 4.6].map((radius) => this.rock(radius, 1.15, 0.52));
  readonly crosses = [0, 2.5, 4].map((offset) => this.keyhole('cross', 1.05, offset));
  readonly tees = [0, 2.5, 4].map((offset) => this.keyhole('tee', 1, offset));
  readonly tightTees = [0, 3, 4.5].map((offset) => this.keyhole('tee', 0.8, offset));
  readonly doorway = this.piece(doorway());
  readonly leaf = this.piece(leaf());
  readonly hoop = this.piece(hoop());
  readonly rotors = [3, 4].map((blades) => this.piece(rotor(blades)));

  dispose(): void {
    for (const shape of this.owned) shape.dispose();
  }

  private own<S extends Shape>(shape: S): S {
    this.owned.push(shape);
    return shape;
  }

  private piece(model: Model): Piece {
    const { positions, indices, points } = model;
    return {
      model,
      mesh: this.own(triangleMesh({ positions, indices, solid: true })),
      hull: this.own(convexHull({ points: positions })),
      radius: Math.max(...points.map((point) => point.length())),
    };
  }

  private rock(radius: number, girth: number, turn: number): Piece {
    return this.piece(bentRock(this.random, radius, girth, turn));
  }

  private keyhole(form: 'cross' | 'tee', slack: number, offset: number): Keyhole {
    const period = form === 'cross' ? Math.PI / 2 : 2 * Math.PI;
    return { ...this.piece(keyhole(form, slack, offset)), offset, period };
  }
}
