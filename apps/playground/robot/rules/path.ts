import type { World } from 'solidhit';
import type { Robot, RobotPair } from 'solidhit/robot';
import { MathUtils, Vector3 } from 'three';

/** How many straight pieces draw the curve of a whole path. */
const TRACE_PIECES = 160;

/** Waypoints in joint space. A place on the path is a share of its length, from 0 to 1. */
export class Path {
  /** In radians and metres alike. */
  readonly length: number;
  /** The curve that the farthest-travelling link's origin follows. */
  readonly trace: { share: number; point: Vector3 }[];
  /** Of each waypoint. */
  private readonly shares: number[];

  constructor(
    private readonly robot: Robot,
    readonly waypoints: number[][],
  ) {
    let length = 0;
    const lengths = waypoints.map((q, i) => {
      if (i > 0) length += Math.hypot(...q.map((value, j) => value - waypoints[i - 1][j]));
      return length;
    });
    this.length = length;
    this.shares = lengths.map((sofar) => sofar / (length || 1));
    this.trace = this.longestTrace();
  }

  at(share: number): number[] {
    const { shares, waypoints } = this;
    const next = shares.findIndex((reached) => reached > share);
    if (next < 0) return [...waypoints[waypoints.length - 1]];
    const along = MathUtils.inverseLerp(shares[next - 1], shares[next], share);
    return waypoints[next - 1].map((from, j) => MathUtils.lerp(from, waypoints[next][j], along));
  }

  /** `null` proves that the whole path is free. */
  firstContact(world: World): (RobotPair & { share: number }) | null {
    const { robot, shares, waypoints } = this;
    for (let i = 1; i < waypoints.length; i++) {
      const hit = robot.castMotion(waypoints[i - 1], waypoints[i], { world });
      if (hit) return { ...hit, share: MathUtils.lerp(shares[i - 1], shares[i], hit.time) };
    }
    return null;
  }

  private longestTrace(): Path['trace'] {
    const even = Array.from({ length: TRACE_PIECES + 1 }, (_, i) => i / TRACE_PIECES);
    const shares = [...new Set([...even, ...this.shares])].sort((a, b) => a - b);
    const traces = this.robot.links.map((link) => {
      const trace = shares.map((share) => ({
        share,
        point: new Vector3().copy(this.robot.linkPose(this.at(share), link).position),
      }));
      const travel = trace
        .slice(1)
        .reduce((sum, { point }, i) => sum + point.distanceTo(trace[i].point), 0);
      return { trace, travel };
    });
    return traces.reduce((longest, next) => (next.travel >= longest.travel ? next : longest)).trace;
  }
}
