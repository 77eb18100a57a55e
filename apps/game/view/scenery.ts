// What shows speed and distance, and is too far off or too thin to hit: a belt of rubble, and the
// marks around the lane.
import {
  Color,
  Group,
  InstancedMesh,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  Object3D,
  Quaternion,
} from 'three';
import { Random } from '../rules/random.js';
import { BARRIER_RADIUS } from '../shapes/gates.js';
import { aroundAxis, circle, type Model } from '../shapes/model.js';
import { geometryOf, glowing, ribbons } from './figure.js';
import { SAFE } from './palette.js';

const BELT_LENGTH = 380;
const BEHIND = 24;
const MARKS = 9;
const MARK_SPACING = 18;

/** The place of something that comes round again every `length`, as seen from `z`. */
const wrapped = (home: number, z: number, length: number): number =>
  z + BEHIND - MathUtils.euclideanModulo(z - home, length);

export class Scenery extends Group {
  private readonly belt: InstancedMesh;
  private readonly rubble;
  private readonly marks;
  private readonly placer = new Object3D();

  constructor(boulder: Model) {
    super();
    const random = new Random(8);
    this.rubble = Array.from({ length: 150 }, () => {
      const out = random.between(30, 100);
      // The belt lies along the nebula, which leaves the rest of the sky open.
      const angle = random.pick([0, Math.PI]) - 0.4 + random.within(1) * random.within(1.3);
      return {
        home: aroundAxis(angle, out, random.between(0, BELT_LENGTH)),
        size: 0.3 + (out / 22) * random.between(0, 1) ** 3,
        axis: random.direction(),
        tilt: random.rotation(),
      };
    });
    const material = new MeshLambertMaterial({ color: 0x554c70, vertexColors: true });
    this.belt = new InstancedMesh(geometryOf(boulder), material, this.rubble.length);
    this.belt.frustumCulled = false;

    const hoop = ribbons(
      [{ outline: circle(BARRIER_RADIUS, 64), z: 0 }],
      [
        [-0.06, 0],
        [0, 1],
        [0.06, 0],
      ],
    );
    this.marks = Array.from({ length: MARKS }, () => new Mesh(hoop, glowing(new Color(SAFE))));
    this.add(this.belt, ...this.marks);
  }

  follow(z: number, time: number): void {
    const { placer } = this;
    const turn = new Quaternion();
    this.rubble.forEach(({ home, size, axis, tilt }, i) => {
      placer.position.copy(home).setZ(wrapped(home.z, z, BELT_LENGTH));
      placer.quaternion.multiplyQuaternions(turn.setFromAxisAngle(axis, 0.15 * time), tilt);
      placer.scale.setScalar(
        size * MathUtils.smoothstep(placer.position.z - z + BELT_LENGTH, BEHIND, 120),
      );
      placer.updateMatrix();
      this.belt.setMatrixAt(i, placer.matrix);
    });
    this.belt.instanceMatrix.needsUpdate = true;
    this.marks.forEach((mark, i) => {
      mark.position.z = wrapped(i * MARK_SPACING, z, MARKS * MARK_SPACING);
      mark.material.opacity =
        0.22 * (1 - (z + BEHIND - mark.position.z) / (MARKS * MARK_SPACING)) ** 2;
    });
  }
}
