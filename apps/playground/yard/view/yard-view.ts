import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  DirectionalLight,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
  Quaternion,
  SphereGeometry,
  Vector3,
} from 'three';
import { themeColour } from '../../../shared/theme.js';
import { type Heading, RADIUS } from '../rules/character.js';
import { HALF_DEPTH, HALF_WIDTH } from '../rules/grounds.js';
import type { Form, Prop, Role } from '../rules/props.js';
import type { Yard } from '../rules/yard.js';

/** The style sheet's colour for each thing that is drawn. */
const COLOURS: Partial<Record<Role, string>> = {
  floor: 'yard-floor',
  kerb: 'yard-stone',
  stairs: 'yard-stone',
  deck: 'yard-stone',
  platform: 'yard-machine',
  paddle: 'yard-machine',
  crate: 'yard-crate',
  'heavy crate': 'yard-iron',
  ragdoll: 'part-b',
  character: 'part-a',
};
/** The share of the way to its heading that the character's face turns in a step. */
const TURNING = 0.25;

function geometryOf(form: Form): BufferGeometry {
  if (form.kind === 'box') return new BoxGeometry(...form.halfExtents.map((half) => 2 * half));
  if (form.kind === 'sphere') return new SphereGeometry(form.radius, 20, 14);
  return new CapsuleGeometry(form.radius, 2 * form.halfHeight, 6, 20);
}

/** Draws a body between its last two poses, since frames do not fall on steps. */
class PropView extends Group {
  private readonly surface = new MeshLambertMaterial({
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
  });
  private readonly edges = new LineBasicMaterial();
  private readonly before = { position: new Vector3(), rotation: new Quaternion() };
  private readonly after = { position: new Vector3(), rotation: new Quaternion() };

  constructor(
    readonly prop: Prop,
    private readonly colour: string,
  ) {
    super();
    for (const form of prop.forms) {
      const mesh = new Mesh(geometryOf(form), this.surface);
      mesh.castShadow = mesh.receiveShadow = true;
      this.add(mesh);
      if (form.kind === 'box' && prop.role !== 'ragdoll') {
        this.add(new LineSegments(new EdgesGeometry(mesh.geometry), this.edges));
      }
    }
  }

  restyle(): void {
    this.surface.color.set(themeColour(this.colour));
    this.edges.color.copy(this.surface.color).multiplyScalar(0.35);
  }

  record(): void {
    const { position, rotation } = this.prop.body;
    this.before.position.copy(this.after.position);
    this.before.rotation.copy(this.after.rotation);
    this.after.position.copy(position);
    this.after.rotation.set(rotation.x, rotation.y, rotation.z, rotation.w);
  }

  blend(share: number): void {
    this.position.lerpVectors(this.before.position, this.after.position, share);
    this.quaternion.slerpQuaternions(this.before.rotation, this.after.rotation, share);
  }
}

function createSun(reach: number): DirectionalLight {
  const sun = new DirectionalLight(0xffffff, 1.1);
  sun.position.set(-4, 10, 3);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(1024);
  sun.shadow.normalBias = 0.03;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach });
  return sun;
}

export class YardView {
  readonly object = new Group();
  /** The yard's depth, with room for what stands in it. */
  readonly radius = 1.25 * HALF_DEPTH;
  private readonly views: PropView[];
  private readonly face = new Group();

  constructor(yard: Yard) {
    this.views = yard.props.all.flatMap((prop) => {
      const colour = COLOURS[prop.role];
      return colour ? new PropView(prop, colour) : [];
    });
    const visor = new Mesh(
      new CapsuleGeometry(0.09, 0.2).rotateZ(Math.PI / 2),
      new MeshLambertMaterial({ color: 0x0b1220 }),
    );
    visor.position.set(0, 0.48, 0.8 * RADIUS);
    this.views.find(({ prop }) => prop.role === 'character')?.add(this.face.add(visor));
    this.object.add(...this.views, createSun(Math.hypot(HALF_WIDTH, HALF_DEPTH)));
    this.jump();
  }

  restyle(): void {
    for (const view of this.views) view.restyle();
  }

  /** Takes the poses after a step. */
  record({ x, z }: Heading): void {
    for (const view of this.views) view.record();
    if (x === 0 && z === 0) return;
    const ahead = new Quaternion().setFromAxisAngle(Group.DEFAULT_UP, Math.atan2(x, z));
    this.face.quaternion.slerp(ahead, TURNING);
  }

  /** Takes poses that the bodies did not travel to. */
  jump(): void {
    for (const view of this.views) {
      view.record();
      view.record();
    }
    this.face.quaternion.identity();
  }

  /** Shows the moment that lies this share of the way through the last step. */
  blend(share: number): void {
    for (const view of this.views) view.blend(share);
  }
}
