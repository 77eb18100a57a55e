// The edges that show a shape of any kind, in its own frame.
import { mapPoints } from '../math/affine.js';
import type { KernelCloud } from '../runtime/kernel-cloud.js';
import type { KernelField } from '../runtime/kernel-field.js';
import type { KernelMesh } from '../runtime/kernel-mesh.js';
import type { KernelPrimitive } from '../runtime/kernel-primitive.js';
import { boxCorners, type KernelShape } from '../runtime/kernel-shape.js';
import type { CompoundBody } from '../shapes/compound.js';
import { byKind } from '../shapes/kinds.js';

const CIRCLE_STEPS = 32;
const PLANE_CELLS = 20;

/** A point of radius 0 is still drawn, at this share of its cloud's size. */
const LEAST_POINT_SHARE = 1 / 500;

/** A larger field is drawn by fewer of its rows and columns, each through all its samples. */
const MOST_FIELD_SAMPLES = 2 ** 18;

/** Between the corners of `boxCorners`. */
export const BOX_EDGES = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7];

export interface Wireframe {
  readonly positions: Float64Array;
  /** Two vertices for each. */
  readonly edges: Uint32Array;
}

type Point = readonly [x: number, y: number, z: number];

const NOTHING: Wireframe = {
  positions: /* @__PURE__ */ new Float64Array(),
  edges: /* @__PURE__ */ new Uint32Array(),
};

function segments(ends: Float64Array): Wireframe {
  return { positions: ends, edges: new Uint32Array(ends.length / 3).map((_, i) => i) };
}

function polyline(...points: Point[]): Wireframe {
  return {
    positions: Float64Array.from(points.flat()),
    edges: new Uint32Array(2 * points.length - 2).map((_, i) => (i + 1) >> 1),
  };
}

function merged(wireframes: Wireframe[]): Wireframe {
  const total = (name: keyof Wireframe): number =>
    wireframes.reduce((sum, wireframe) => sum + wireframe[name].length, 0);
  const [positions, edges] = [
    new Float64Array(total('positions')),
    new Uint32Array(total('edges')),
  ];
  let [positionsAt, edgesAt] = [0, 0];
  for (const wireframe of wireframes) {
    positions.set(wireframe.positions, positionsAt);
    for (const vertex of wireframe.edges) edges[edgesAt++] = positionsAt / 3 + vertex;
    positionsAt += wireframe.positions.length;
  }
  return { positions, edges };
}

/** From one share of a turn to another, as a radius times the cosine and the sine. */
function arc(radius: number, from: number, to: number): [number, number][] {
  return Array.from({ length: (to - from) * CIRCLE_STEPS + 1 }, (_, step) => {
    const angle = 2 * Math.PI * (from + step / CIRCLE_STEPS);
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

/** A solid of revolution about y: a ring at each height, and its profile on four sides. */
function lathed(radius: number, heights: number[], profile: number[][]): Wireframe {
  return merged([
    ...heights.map((y) => polyline(...arc(radius, 0, 1).map(([x, z]): Point => [x, y, z]))),
    ...[-1, 1].flatMap((side) => [
      polyline(...profile.map(([r, y]): Point => [side * r, y, 0])),
      polyline(...profile.map(([r, y]): Point => [0, y, side * r])),
    ]),
  ]);
}

/** A square of its boundary, and a stroke along its outward normal. */
function ofHalfSpace(size: number): Wireframe {
  const half = size / 2;
  const lines = Array.from({ length: PLANE_CELLS + 1 }, (_, i) => {
    const at = (i / PLANE_CELLS) * size - half;
    return [polyline([at, 0, -half], [at, 0, half]), polyline([-half, 0, at], [half, 0, at])];
  });
  return merged([...lines.flat(), polyline([0, 0, 0], [0, size / PLANE_CELLS, 0])]);
}

function ofPrimitive({ kind, halves }: KernelPrimitive, planeSize: number): Wireframe {
  const [r, h, depth] = halves;
  switch (kind) {
    case 'halfSpace':
      return ofHalfSpace(planeSize);
    case 'box':
      return {
        positions: boxCorners([-r, -h, -depth], halves),
        edges: Uint32Array.from(BOX_EDGES),
      };
    case 'cylinder':
      // prettier-ignore
      return lathed(r, [-h, h], [[0, -h], [r, -h], [r, h], [0, h]]);
    case 'cone':
      // prettier-ignore
      return lathed(r, [-h], [[0, -h], [r, -h], [0, h]]);
    case 'sphere':
    case 'capsule':
      return lathed(r, h > 0 ? [-h, h] : [0], [
        ...arc(r, -1 / 4, 0).map(([x, y]) => [x, y - h]),
        ...arc(r, 0, 1 / 4).map(([x, y]) => [x, y + h]),
      ]);
  }
}

function ofMesh(mesh: KernelMesh): Wireframe {
  const corners = mesh.copyIndices();
  const edges = new Uint32Array(2 * corners.length);
  for (let i = 0; i < corners.length; i++) {
    edges[2 * i] = corners[i];
    edges[2 * i + 1] = corners[i % 3 === 2 ? i - 2 : i + 1];
  }
  return { positions: mesh.copyPositions(), edges };
}

function widthOf(points: Float64Array): number {
  let width = 0;
  for (let i = 3; i < points.length; i++)
    width = Math.max(width, Math.abs(points[i] - points[i % 3]));
  return width;
}

/** Three diameters of each ball. */
function ofCloud(cloud: KernelCloud): Wireframe {
  const radius = cloud.ball.halves[0] || LEAST_POINT_SHARE * widthOf(cloud.outline());
  const centres = cloud.viewPositions().filter((value) => !Number.isNaN(value));
  const positions = new Float64Array(6 * centres.length);
  for (let at = 0; at < positions.length; at++) {
    const [end, axis] = [Math.floor(at / 3) % 6, at % 3];
    const offset = end >> 1 === axis ? (end & 1 ? radius : -radius) : 0;
    positions[at] = centres[3 * Math.floor(at / 18) + axis] + offset;
  }
  return segments(positions);
}

/** The edges of its surface's triangles. */
function ofField(field: KernelField): Wireframe {
  const { rows, columns, cellSize } = field.grid;
  const heights = field.viewHeights();
  const stride = Math.ceil(heights.length / MOST_FIELD_SAMPLES);
  const ends: number[] = [];
  const has = (r: number, c: number): boolean =>
    r >= 0 && r < rows && c >= 0 && c < columns && !Number.isNaN(heights[r * columns + c]);
  function addEdge(r: number, c: number, toR: number, toC: number): void {
    if (!has(r, c) || !has(toR, toC)) return;
    ends.push(c * cellSize, heights[r * columns + c], r * cellSize);
    ends.push(toC * cellSize, heights[toR * columns + toC], toR * cellSize);
  }
  const linesOf = (count: number): number[] =>
    [...Array(count).keys()].filter((i) => i % stride === 0 || i === count - 1);

  // An edge is there if the third corner of a triangle on either side of it is.
  for (const r of linesOf(rows)) {
    for (let c = 0; c < columns; c++) {
      if (has(r + 1, c) || has(r - 1, c + 1)) addEdge(r, c, r, c + 1);
      if (stride === 1 && (has(r, c) || has(r + 1, c + 1))) addEdge(r + 1, c, r, c + 1);
    }
  }
  for (const c of linesOf(columns)) {
    for (let r = 0; r < rows; r++) if (has(r, c + 1) || has(r + 1, c - 1)) addEdge(r, c, r + 1, c);
  }
  return segments(Float64Array.from(ends));
}

function ofCompound({ leaves }: CompoundBody, planeSize: number): Wireframe {
  const shapes = new Set(leaves.map(({ shape }) => shape));
  const own = new Map([...shapes].map((shape) => [shape, wireframeOf(shape, planeSize)]));
  return merged(
    leaves.map(({ shape, pose }) => {
      const { positions, edges } = own.get(shape) ?? NOTHING;
      return { positions: mapPoints(pose, positions), edges };
    }),
  );
}

/** `planeSize` is the width of the square that stands for a half-space. */
export function wireframeOf(shape: KernelShape, planeSize: number): Wireframe {
  if (shape.isEmpty) return NOTHING;
  const body = byKind(shape);
  switch (body.kind) {
    case 'triangleMesh':
      return ofMesh(body);
    case 'convexHull':
      return body.surface ? ofMesh(body.surface) : NOTHING;
    case 'pointCloud':
      return ofCloud(body);
    case 'heightField':
      return ofField(body);
    case 'compound':
      return ofCompound(body, planeSize);
    default:
      return ofPrimitive(body, planeSize);
  }
}
