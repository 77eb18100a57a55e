import { distance, vec3 } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { Unreadable } from './instance.js';
import { bendOf, fractions } from './spans.js';
import { mixUv, type Surface, type Uv } from './surfaces.js';
import type { Tessellation } from './tessellation.js';
import { areaVector } from './triangulation.js';

/** A point of a face. Those on a seam or at a pole have several nodes, which share the point. */
export interface Node {
  uv: Uv;
  point: Vec3;
}

/** Of a face's size: a circle this small around an axis is a pole, written with few digits. */
const POLE = 1e-6;
/** Of a period, or of a spline's whole parameter: a step that shows whether a point is a pole. */
const POLE_STEP = 0.1;
/** Of a period: the two sides of a seam differ by less than this. */
const SEAM = 1e-4;
/** So many places are tried for a seam that is to miss the holes. */
const SEAM_PLACES = 32;

const withValue = ([u, v]: Uv, k: number, value: number): Uv => (k ? [u, value] : [value, v]);
const shifted = (nodes: Node[], k: number, by: number): Node[] =>
  nodes.map(({ uv, point }) => ({ uv: withValue(uv, k, uv[k] + by), point }));
const areaOf = (nodes: Node[]): number => areaVector(nodes.map(({ uv }) => vec3(...uv, 0))).z;
/** How far a loop has gone along parameter k when it is back at its start. */
const travelOf = (nodes: Node[], k: number): number =>
  nodes[nodes.length - 1].uv[k] - nodes[0].uv[k];

/** Lays the loops of a face out in the plane of its surface's parameters. */
export class FaceDomain {
  constructor(
    private readonly surface: Surface,
    private readonly size: number,
    private readonly tessellation: Tessellation,
  ) {}

  /** The outer loop and then the holes. The face is on the left of the given loops. */
  layOut(given: Vec3[][]): Node[][] {
    const loops = given.filter(({ length }) => length > 1).map((loop) => this.unwrap(loop));
    const { periods } = this.surface;
    const goesRound = (loop: Node[], k: number): boolean =>
      periods[k] > 0 && Math.abs(travelOf(loop, k)) > periods[k] / 2;
    const k = loops.some((loop) => goesRound(loop, 1)) ? 1 : 0;
    const rims = loops.filter((loop) => goesRound(loop, k));
    const others = loops
      .filter((loop) => !rims.includes(loop))
      .map((loop) => loop.slice(1))
      .sort((a, b) => Math.abs(areaOf(b)) - Math.abs(areaOf(a)));
    if (rims.length === 0 && this.isClosed() && !(areaOf(others[0] ?? []) > 0)) {
      rims.push(this.parallel(this.surface.limits?.[0] ?? 0, 1));
      if (periods[1]) rims.push(shifted(rims[0], 1, periods[1]).reverse());
    }
    const outer = rims.length > 0 ? this.band(rims, k, others.flat()) : others.shift();
    if (!outer) throw new Unreadable('a curved face has no edges');
    return [outer, ...others.map((hole) => this.within(outer, hole))];
  }

  private isPole(uv: Uv, k: number): boolean {
    const { at, periods } = this.surface;
    const other = withValue(uv, k, uv[k] + POLE_STEP * (periods[k] || 1));
    return distance(at(uv), at(other)) <= POLE * this.size;
  }

  private isClosed(): boolean {
    const { periods, limits } = this.surface;
    return periods[0] > 0 && (limits?.every((v) => this.isPole([0, v], 0)) ?? periods[1] > 0);
  }

  /** Nodes whose parameters never jump by a period. The first point comes again at the end. */
  private unwrap(loop: Vec3[]): Node[] {
    const { locate, periods } = this.surface;
    let near: Uv | undefined;
    const found = loop.map((point) => {
      const uv = (near = locate(point, near));
      return { uv, point, pole: [0, 1].findIndex((k) => this.isPole(uv, k)) };
    });
    // A loop that starts at a pole closes there, wherever it has got to.
    const start = Math.max(
      found.findIndex(({ pole }) => pole >= 0),
      0,
    );
    const order = [...found.slice(start), ...found.slice(0, start + 1)];
    const nodes: Node[] = [];
    order.forEach(({ uv: given, point, pole: k }, i) => {
      const last = nodes.at(-1)?.uv ?? given;
      const [u, v] = given.map((t, j) =>
        periods[j] ? t + periods[j] * Math.round((last[j] - t) / periods[j]) : t,
      );
      if (k < 0) return void nodes.push({ uv: [u, v], point });

      // A pole is a side of the domain, from where the loop arrives to where it leaves.
      const isEnd = i === order.length - 1;
      let leaves = isEnd ? nodes[0].uv[k] : order[i + 1].uv[k];
      if (i === 0) return void nodes.push({ uv: withValue([u, v], k, leaves), point });
      if (periods[k] && !isEnd) {
        const sense = [u, v][1 - k] > last[1 - k] === (k === 0) ? -1 : 1;
        const turns = (sense * (leaves - last[k])) / periods[k] - SEAM;
        leaves = last[k] + sense * periods[k] * (turns - Math.floor(turns) + SEAM);
      }
      const [from, to] = [last[k], leaves].map((value) => withValue([u, v], k, value));
      for (const t of fractions(loop.length)) nodes.push({ uv: mixUv(from, to, t), point });
    });
    return nodes;
  }

  /** The nodes of a straight line in the parameters, with both its ends. */
  private line(from: Uv, to: Uv): Node[] {
    const at = (t: number): Vec3 => this.surface.at(mixUv(from, to, t));
    const steps = this.tessellation.steps(bendOf(at), 0);
    return fractions(steps).map((t) => ({ uv: mixUv(from, to, t), point: at(t) }));
  }

  /** Once round at this v, in the given sense. At a pole, every node has the one point. */
  private parallel(v: number, sense: number): Node[] {
    const { periods, limits = [v, v] } = this.surface;
    const middle = (limits[0] + limits[1]) / 2;
    const nodes = this.line([0, middle], [sense * periods[0], middle]);
    const pole = this.isPole([0, v], 0) ? this.surface.at([0, v]) : undefined;
    if (!pole && !periods[1]) throw new Unreadable('a curved face lacks one of its edges');
    nodes[nodes.length - 1].point = nodes[0].point;
    return nodes.map(({ uv, point }) => ({ uv: [uv[0], v], point: pole ?? point }));
  }

  /** Cuts open the face between two loops that go round the surface, or between one and a pole. */
  private band(rims: Node[][], k: number, holes: Node[]): Node[] {
    const { periods, limits } = this.surface;
    const sense = Math.sign(travelOf(rims[0], k));
    if (rims.length === 1 && limits && k === 0)
      rims.push(this.parallel(limits[sense > 0 ? 1 : 0], -sense));
    if (rims.length !== 2) throw new Unreadable('a curved face has edges that do not enclose it');
    if (Math.sign(travelOf(rims[1], k)) === sense) rims[1].reverse();

    const period = periods[k];
    const apart = (a: Node, b: Node): number => {
      const turns = (a.uv[k] - b.uv[k]) / period;
      return Math.abs(turns - Math.round(turns));
    };
    const startAt = (rim: Node[], cost: (node: Node) => number, stride: number): Node[] => {
      const costs = rim.map((node, i) => (i % stride === 0 ? cost(node) : Infinity));
      const start = costs.reduce((best, each, i) => (each < costs[best] ? i : best), 0);
      return [...rim.slice(start), ...shifted(rim.slice(1, start + 1), k, travelOf(rim, k))];
    };
    const clearance = (node: Node): number =>
      holes.reduce((least, hole) => Math.min(least, apart(node, hole)), 1);
    const first = startAt(
      rims[0],
      (node) => -clearance(node),
      Math.ceil(rims[0].length / SEAM_PLACES),
    );
    const end = first[first.length - 1];
    let second = startAt(rims[1], (node) => apart(node, end), 1);
    second = shifted(second, k, period * Math.round((end.uv[k] - second[0].uv[k]) / period));
    const across = periods[1 - k];
    if (across) {
      // On a torus, the face reaches to the next copy of the second loop on the first one's left.
      const left = k === 0 ? sense : -sense;
      const turns = (left * (second[0].uv[1 - k] - end.uv[1 - k])) / across - SEAM;
      second = shifted(second, 1 - k, -left * across * Math.floor(turns));
    }
    const seam = this.line(end.uv, second[0].uv).slice(1, -1);
    return [...first, ...seam, ...second, ...shifted(seam, k, -sense * period).reverse()];
  }

  /** Moves a hole by whole periods, to the middle of the outer loop. */
  private within(outer: Node[], hole: Node[]): Node[] {
    return this.surface.periods.reduce((nodes, period, k) => {
      const [a, b] = [outer, nodes].map((loop) => mixUv(...extentOf(loop), 0.5)[k]);
      return period ? shifted(nodes, k, period * Math.round((a - b) / period)) : nodes;
    }, hole);
  }
}

/** The least parameters and the greatest. */
export function extentOf(nodes: Node[]): [Uv, Uv] {
  const extreme = (pick: (a: number, b: number) => number): Uv =>
    nodes.reduce<Uv>(([u, v], { uv }) => [pick(u, uv[0]), pick(v, uv[1])], nodes[0].uv);
  return [extreme(Math.min), extreme(Math.max)];
}
