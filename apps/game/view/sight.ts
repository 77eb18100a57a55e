// The ship's outline, thrown ahead onto what comes next. It is red if flying straight on would hit.
import { Group, MathUtils, Mesh, NormalBlending, type Object3D } from 'three';
import type { Game } from '../rules/game.js';
import { FORWARD, rolled } from '../rules/things.js';
import { NOSE, SILHOUETTE } from '../shapes/ship.js';
import { glowing, ribbons } from './figure.js';
import { DANGER } from './palette.js';

const RANGE = 75;
const CLEAR = 0x5dff8a;

export class Sight extends Group {
  private readonly outline = ribbons(
    [{ outline: SILHOUETTE, z: 0 }],
    [
      [-0.2, 0],
      [-0.09, 1],
      [0.03, 1],
      [0.1, 0],
    ],
  );
  private readonly mark = new Mesh(this.outline, glowing(DANGER));
  /** Fainter outlines on the way, which tie the far one to the ship. */
  private readonly steps = [0.3, 0.6].map((share) => ({
    share,
    mesh: new Mesh(this.outline, glowing(DANGER)),
  }));
  private reach = RANGE;

  constructor() {
    super();
    for (const mesh of [this.mark, ...this.steps.map((step) => step.mesh)]) {
      mesh.material.depthTest = false;
      mesh.material.blending = NormalBlending;
      mesh.renderOrder = 3;
      this.add(mesh);
    }
  }

  follow({ arena, shapes, ship }: Game, craft: Object3D, seconds: number): void {
    const { position } = craft;
    const rotation = rolled(ship.roll);
    const end = position.clone().addScaledVector(FORWARD, RANGE);
    const hit = arena.sweep(shapes.ship.mesh, {
      from: { position, rotation },
      to: { position: end, rotation },
    });
    const threat = hit && !hit.thing.struck ? position.z - hit.point.z : Infinity;
    const next = Math.min(
      RANGE,
      ...arena.things
        .filter(({ role, struck }) => !struck && (role === 'frame' || role === 'rock'))
        .map(({ body }) => position.z - body.position.z)
        .filter((gap) => gap > -NOSE),
    );
    // A threat beyond the next opening can wait its turn.
    const isBlocked = threat < next + 5;
    const target = isBlocked ? threat : next;
    this.reach = target < this.reach ? target : MathUtils.damp(this.reach, target, 14, seconds);

    this.position.copy(position);
    this.quaternion.copy(rotation);
    const strength = MathUtils.smoothstep(this.reach, 2, 8);
    for (const { share, mesh } of [{ share: 1, mesh: this.mark }, ...this.steps]) {
      mesh.position.z = -share * this.reach;
      mesh.material.color.set(isBlocked ? DANGER : CLEAR);
      mesh.material.opacity = strength * (share < 1 ? 0.13 : 1);
    }
  }
}
