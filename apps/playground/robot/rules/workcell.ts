import { SolidhitError } from 'solidhit';
import { planPath, type Robot, type RobotDistance, type RobotPair } from 'solidhit/robot';
import { Vector3 } from 'three';
import { type ObstacleKind, Obstacles } from './obstacles.js';
import { Path } from './path.js';
import { firstConfiguration, survey } from './survey.js';

export const PLANNING_MS = 2000;

/** In reaches: the gap between the robot and its floor. */
const FLOOR_GAP = 0.001;

/** In reaches. */
const LAYOUT: [ObstacleKind, Vector3][] = [
  ['post', new Vector3(-0.35, 0.5, 0)],
  ['wall', new Vector3(0.52, 0, 0)],
  ['ball', new Vector3(-0.05, -0.62, 0.55)],
];

/** Added obstacles go round the robot by this, so that no two fall on one place. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export type Plan =
  | { kind: 'found'; path: Path; milliseconds: number }
  | { kind: 'not found'; milliseconds: number }
  | { kind: 'refused'; reason: string };

export interface Answers {
  hits: RobotPair[];
  nearest: RobotDistance;
  /** Where the planned path first meets something now. */
  blockage: ReturnType<Path['firstContact']>;
}

/** A robot among obstacles, and a path through them. It owns the robot. */
export class Workcell {
  readonly obstacles: Obstacles;
  q: readonly number[];
  start: readonly number[];
  goal: readonly number[] | null = null;
  plan: Plan | null = null;
  private plans = 0;
  private additions = 0;

  constructor(readonly robot: Robot) {
    this.start = this.q = firstConfiguration(robot);
    const { reach, bottom, level, upright } = survey(robot, this.q);
    this.obstacles = new Obstacles(reach, bottom - FLOOR_GAP * reach);
    const { world, floor } = this.obstacles;
    // What can get no nearer to the floor, or rolls on it, would only ever be the nearest pair.
    for (const link of upright) robot.allow(link, floor);
    for (const { a, b } of robot.collisions(this.q, { world, margin: 0.02 * reach })) {
      if (b === floor && level.includes(a)) robot.allow(a, floor);
    }
    for (const [kind, at] of LAYOUT) {
      const added = this.obstacles.add(kind, at);
      if (this.hits().some(({ b }) => b === added.collider)) this.obstacles.remove(added);
    }
  }

  get path(): Path | null {
    return this.plan?.kind === 'found' ? this.plan.path : null;
  }

  addObstacle(kind: ObstacleKind): void {
    const angle = GOLDEN_ANGLE * this.additions++ - 0.4;
    const z = kind === 'ball' ? 0.6 : 0;
    this.obstacles.add(kind, { x: 0.75 * Math.cos(angle), y: 0.75 * Math.sin(angle), z });
  }

  /** Takes the present configuration as one end of the next path. */
  setEnd(end: 'start' | 'goal'): void {
    this[end] = this.q;
    this.plan = null;
  }

  /** Each call has a new seed, so one that found nothing is worth trying again. */
  findPath(): void {
    if (!this.goal) return;
    const options = { world: this.obstacles.world, seed: ++this.plans, timeoutMs: PLANNING_MS };
    const began = performance.now();
    try {
      const waypoints = planPath(this.robot, this.start, this.goal, options);
      const milliseconds = performance.now() - began;
      this.plan = waypoints
        ? { kind: 'found', path: new Path(this.robot, waypoints), milliseconds }
        : { kind: 'not found', milliseconds };
    } catch (error) {
      if (!(error instanceof SolidhitError)) throw error;
      this.plan = { kind: 'refused', reason: error.message };
    }
  }

  /** Without an SRDF, neighbouring links often overlap at their joints. */
  allowSelfContacts(): void {
    for (const { a, b } of this.robot.collisions(this.q)) this.robot.allow(a, b);
  }

  answer(): Answers {
    const { world } = this.obstacles;
    return {
      hits: this.hits(),
      nearest: this.robot.distance(this.q, { world }),
      blockage: this.path?.firstContact(world) ?? null,
    };
  }

  dispose(): void {
    this.robot.dispose();
    this.obstacles.world.dispose();
  }

  private hits(): RobotPair[] {
    return this.robot.collisions(this.q, { world: this.obstacles.world });
  }
}
