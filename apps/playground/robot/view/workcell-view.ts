import type { LinkGeometry } from 'solidhit/robot';
import {
  type BufferGeometry,
  CircleGeometry,
  DirectionalLight,
  Group,
  LineSegments,
  Mesh,
  Object3D,
  PolarGridHelper,
} from 'three';
import { themeColour } from '../../../shared/theme.js';
import { Marker } from '../../view/markers.js';
import { type Obstacle, UPRIGHT } from '../rules/obstacles.js';
import type { Path } from '../rules/path.js';
import type { Answers, Workcell } from '../rules/workcell.js';
import { geometryOf } from './geometry.js';
import { PAINTS, restylePaints } from './paints.js';
import { RobotView } from './robot-view.js';

/** In reaches. */
const FLOOR_RADIUS = 0.9;

/** One reach across, about the origin. */
function createFloor(): Group {
  const disc = new Mesh(new CircleGeometry(FLOOR_RADIUS, 96), PAINTS['robot-floor']);
  disc.receiveShadow = true;
  const { geometry } = new PolarGridHelper(FLOOR_RADIUS, 12, 4, 96);
  return new Group().add(
    disc,
    new LineSegments(geometry.rotateX(Math.PI / 2), PAINTS['robot-rings']),
  );
}

function traceLine(marker: Marker, trace: Path['trace']): void {
  const ends = trace.slice(1).flatMap(({ point }, i) => [...trace[i].point, ...point]);
  if (ends.length > 0) marker.showLines(ends);
}

/** Draws a workcell and the answers about it. */
export class WorkcellView {
  /** What the stage keeps in view. */
  readonly object = new Object3D();
  radius = 1;
  readonly content = new Group();
  private readonly floor = createFloor();
  private readonly sun = new DirectionalLight(0xffffff, 0.9);
  /** By the names of their colours. */
  private readonly markers = { move: new Marker(2.5), accent: new Marker(3), cut: new Marker(3) };
  private readonly geometries = new Map<LinkGeometry, BufferGeometry>();
  private readonly obstacles = new Map<Obstacle, Mesh>();
  private robots: RobotView[] = [];

  constructor() {
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(1024);
    this.sun.shadow.radius = 3;
    this.content.add(this.floor, this.sun, ...Object.values(this.markers));
  }

  restyle(): void {
    restylePaints();
    for (const [name, marker] of Object.entries(this.markers)) marker.setColour(themeColour(name));
  }

  setWorkcell({ robot, obstacles: { reach, floorHeight } }: Workcell): void {
    for (const geometry of this.geometries.values()) geometry.dispose();
    this.geometries.clear();
    this.content.remove(...this.robots);
    this.robots = ([undefined, 'robot-start', 'robot-goal'] as const).map(
      (ghost) => new RobotView(robot, (form) => this.sharedGeometry(form), ghost),
    );
    this.content.add(...this.robots);
    this.floor.position.z = floorHeight;
    this.floor.scale.setScalar(reach);
    this.object.position.z = floorHeight + 0.25 * reach;
    this.radius = 0.62 * reach;
    this.sun.position.set(0.8, -0.6, 3).multiplyScalar(reach);
    const sides = { left: -reach, right: reach, top: reach, bottom: -reach };
    Object.assign(this.sun.shadow.camera, sides, {
      near: reach,
      far: 6 * reach,
    }).updateProjectionMatrix();
  }

  show(cell: Workcell, { hits, nearest, blockage }: Answers): void {
    const { q, start, goal, path } = cell;
    const [present, ...ghosts] = this.robots;
    present.show(q, new Set(hits.flatMap(({ a, b }) => [a, b])));
    // A ghost in the robot's own place would only tint it.
    [start, goal].forEach((end, i) =>
      ghosts[i].show(end?.some((value, j) => value !== q[j]) ? end : null),
    );
    this.showObstacles(cell);

    const { move: gap, accent, cut: blocked } = this.markers;
    gap.visible = accent.visible = blocked.visible = false;
    const { distance, pointA, pointB } = nearest;
    if (distance > 0 && distance < Infinity) gap.showSpan(pointA, pointB, this.radius);
    if (!path) return;
    const free = path.trace.filter(({ share }) => share <= (blockage?.share ?? 1));
    traceLine(accent, free);
    traceLine(blocked, path.trace.slice(free.length - 1));
  }

  private sharedGeometry(form: LinkGeometry): BufferGeometry {
    const geometry = this.geometries.get(form) ?? geometryOf(form);
    this.geometries.set(form, geometry);
    return geometry;
  }

  private showObstacles({ obstacles: { all, selected } }: Workcell): void {
    for (const [obstacle, mesh] of this.obstacles) {
      if (all.includes(obstacle)) continue;
      mesh.removeFromParent().geometry.dispose();
      this.obstacles.delete(obstacle);
    }
    for (const obstacle of all) {
      const mesh = this.obstacles.get(obstacle) ?? new Mesh(geometryOf(obstacle.form));
      this.obstacles.set(obstacle, mesh);
      mesh.castShadow = true;
      mesh.material = PAINTS[obstacle === selected ? 'part-b' : 'robot-obstacle'];
      mesh.position.copy(obstacle.position);
      mesh.quaternion.copy(UPRIGHT);
      this.content.add(mesh);
    }
  }
}
