// Sparks, shock waves and shots.
import {
  CapsuleGeometry,
  Color,
  Group,
  InstancedMesh,
  Mesh,
  MeshBasicMaterial,
  Object3D,
  Vector3,
} from 'three';
import type { GameEvent } from '../rules/events.js';
import type { Game } from '../rules/game.js';
import { Z_AXIS } from '../rules/things.js';
import { circle } from '../shapes/model.js';
import { SILHOUETTE } from '../shapes/ship.js';
import { glowing, ribbons } from './figure.js';
import { DANGER, REWARD, SAFE } from './palette.js';
import { Particles } from './particles.js';

const FIRE = new Color(0xff8a3a);
const MOST_SHOTS = 12;
const WAVE_SECONDS = 0.55;

export class Effects extends Group {
  readonly particles = new Particles();
  private readonly bolts = new InstancedMesh(
    new CapsuleGeometry(0.1, 3.5, 2, 6).rotateX(Math.PI / 2),
    new MeshBasicMaterial({ color: 0xffe9a8, toneMapped: false, fog: false }),
    MOST_SHOTS,
  );
  private readonly waves;
  private readonly placer = new Object3D();

  constructor() {
    super();
    const ring = ribbons(
      [{ outline: circle(1, 48), z: 0 }],
      [
        [0.2, 0],
        [0.02, 0.35],
        [0, 1],
        [-0.015, 0],
      ],
    );
    this.waves = Array.from({ length: 6 }, () => ({
      mesh: new Mesh(ring, glowing(SAFE)),
      age: 1,
      reach: 1,
      drift: 0,
    }));
    this.bolts.frustumCulled = false;
    this.add(this.particles, this.bolts, ...this.waves.map(({ mesh }) => mesh));
  }

  show({ kind, point }: GameEvent, { ship }: Game): void {
    const { particles } = this;
    if (kind === 'ping' || kind === 'grind') {
      particles.spray(point, { colour: REWARD, count: 14, speed: 14, size: 0.7, life: 0.5 });
      particles.spray(point, { colour: FIRE, size: 4, life: 0.2 });
    } else if (kind === 'thread' || kind === 'through') {
      const colour = kind === 'thread' ? REWARD : SAFE;
      this.wave(point, colour, 8, ship.velocity.z);
      if (kind === 'through') return;
      for (const { x, y } of SILHOUETTE) {
        const at = new Vector3(x, y, 0).applyQuaternion(ship.rotation).add(point);
        particles.spray(at, {
          colour,
          count: 7,
          speed: 8,
          size: 0.35,
          life: 0.8,
          drift: ship.velocity.clone().multiplyScalar(1.4),
        });
      }
    } else if (kind === 'blast' || kind === 'crash' || kind === 'bump' || kind === 'over') {
      const force = { bump: 0.5, blast: 1, crash: 1, over: 2 }[kind];
      particles.spray(point, {
        colour: kind === 'bump' ? REWARD : DANGER,
        count: 50 * force,
        speed: 22,
        size: 0.8,
        life: 0.8 * force,
      });
      particles.spray(point, {
        colour: FIRE,
        count: 6 * force,
        speed: 9,
        size: 3.5 * force,
        life: 0.45 * force,
      });
      this.wave(point, kind === 'bump' ? REWARD : DANGER, 5 * force, 0);
    }
  }

  follow({ guns }: Game, lag: number, seconds: number): void {
    const { bolts, placer, particles } = this;
    bolts.count = Math.min(MOST_SHOTS, guns.shots.length);
    guns.shots.slice(-MOST_SHOTS).forEach(({ position, velocity }, i) => {
      placer.position.copy(position).addScaledVector(velocity, -lag);
      placer.quaternion.setFromUnitVectors(Z_AXIS, velocity.clone().normalize());
      placer.updateMatrix();
      bolts.setMatrixAt(i, placer.matrix);
      if (seconds > 0) particles.spray(placer.position, { colour: FIRE, size: 1.5, life: 0.08 });
    });
    bolts.instanceMatrix.needsUpdate = true;

    for (const wave of this.waves) {
      const { mesh } = wave;
      wave.age = Math.min(1, wave.age + seconds / WAVE_SECONDS);
      mesh.visible = wave.age < 1;
      mesh.position.z += wave.drift * seconds;
      mesh.scale.setScalar(wave.reach * (1.2 - (1 - wave.age) ** 3));
      mesh.material.opacity = (1 - wave.age) ** 2;
    }
    particles.age(seconds);
  }

  private wave(at: Vector3, colour: Color, reach: number, drift: number): void {
    const oldest = this.waves.reduce((a, b) => (a.age >= b.age ? a : b));
    Object.assign(oldest, { age: 0, reach, drift });
    oldest.mesh.position.copy(at);
    oldest.mesh.material.color.copy(colour);
  }
}
