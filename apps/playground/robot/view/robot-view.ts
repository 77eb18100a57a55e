import type { LinkGeometry, Robot } from 'solidhit/robot';
import { type BufferGeometry, Group, Matrix4, Mesh } from 'three';
import { linkMatrix } from '../rules/survey.js';
import { type Paint, PAINTS } from './paints.js';

/** Collision shapes have no colours, so their forms choose: discs are trim, and boxes iron. */
function paintOf(form: LinkGeometry, linkNumber: number): Paint {
  if (form.kind === 'triangleMesh') return linkNumber % 2 ? 'robot-shell' : 'robot-shade';
  if (form.kind === 'cylinder' && form.halfHeight < form.radius / 4) return 'part-a';
  return form.kind === 'box' ? 'robot-iron' : 'robot-shell';
}

/** The robot in one configuration: solid or, given a paint, as a ghost. */
export class RobotView extends Group {
  private readonly parts: { link: string; pose: Matrix4; paint: Paint; mesh: Mesh }[];

  constructor(
    private readonly robot: Robot,
    geometryOf: (form: LinkGeometry) => BufferGeometry,
    ghost?: Paint,
  ) {
    super();
    this.parts = robot.links.flatMap((link, i) =>
      robot.linkShapes(link).map(({ geometry, pose }) => {
        const mesh = new Mesh(geometryOf(geometry));
        mesh.matrixAutoUpdate = false;
        mesh.castShadow = !ghost;
        this.add(mesh);
        return {
          link,
          mesh,
          pose: new Matrix4().fromArray(pose),
          paint: ghost ?? paintOf(geometry, i),
        };
      }),
    );
  }

  /** `lit` holds the names of the links that collide. */
  show(q: readonly number[] | null, lit?: ReadonlySet<unknown>): void {
    this.visible = q !== null;
    if (!q) return;
    for (const { link, pose, paint, mesh } of this.parts) {
      mesh.matrix.multiplyMatrices(linkMatrix(this.robot, q, link), pose);
      mesh.matrixWorldNeedsUpdate = true;
      mesh.material = PAINTS[lit?.has(link) ? 'cut' : paint];
    }
  }
}
