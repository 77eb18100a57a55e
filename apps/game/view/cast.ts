// A figure for each thing in the arena.
import { AdditiveBlending, Group, MathUtils, Sprite, SpriteMaterial } from 'three';
import { HORIZON } from '../rules/course.js';
import type { Game } from '../rules/game.js';
import { depthOf, placementAfter, type Thing } from '../rules/things.js';
import { Figure } from './figure.js';
import { DANGER, REWARD, SAFE } from './palette.js';
import { GLOW } from './textures.js';

const { smoothstep } = MathUtils;
const MINE_GLOW = new SpriteMaterial({
  map: GLOW,
  color: DANGER,
  blending: AdditiveBlending,
  depthWrite: false,
  opacity: 0.8,
});

export class Cast extends Group {
  readonly figures = new Map<Thing, Figure>();

  /** `lag` is how far the picture is behind the rules, in seconds. */
  follow(game: Game, lag: number): void {
    const present = new Set(game.arena.things);
    for (const [thing, figure] of this.figures) {
      if (present.has(thing)) continue;
      figure.removeFromParent();
      this.figures.delete(thing);
    }
    for (const thing of present) {
      const figure = this.figures.get(thing) ?? this.enter(thing);
      const { position, rotation } = placementAfter(thing, -lag);
      figure.position.copy(position);
      figure.quaternion.copy(rotation);
      const gap = game.ship.position.z - position.z;
      const arrival = 1 - smoothstep(gap, HORIZON - 70, HORIZON - 5);
      // What the ship has passed would stand between it and the camera.
      const departure =
        thing.role === 'drifter' ? 1 : smoothstep(gap + depthOf(thing) / 2, -7, -0.5);
      figure.fade(arrival * departure * (thing.struck && !game.isOver ? 0.4 : 1));
    }
  }

  private enter(thing: Thing): Figure {
    const figure = new Figure(thing.piece.model, thing.role === 'leaf' ? REWARD : SAFE);
    if (thing.role === 'mine') {
      const glow = new Sprite(MINE_GLOW);
      glow.scale.setScalar(6);
      figure.add(glow);
    }
    this.figures.set(thing, figure);
    this.add(figure);
    return figure;
  }
}
