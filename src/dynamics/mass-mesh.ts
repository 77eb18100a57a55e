// A mesh's moments, as sums over its triangles.
import { allocate } from '../geometry/allocate.js';
import { usedBounds } from '../geometry/bounds.js';
import { findRoot } from '../geometry/disjoint-sets.js';
import { findHoleCentres } from '../geometry/hole-centres.js';
import { through } from '../geometry/mesh-data.js';
import { connectVertices, findBoundary } from '../geometry/topology.js';
import { weld } from '../geometry/weld.js';
import { IDENTITY, mapPoints } from '../math/affine.js';
import type { KernelMesh } from '../runtime/kernel-mesh.js';
import { shapeContainsPoint } from '../runtime/proximity.js';
import { POINT_AT, takeInput } from '../runtime/query-input.js';
import { copySkin } from '../shapes/mesh-storage.js';
import { type Moments, noMoments, poseMoments, SimplexSum } from './mass-moments.js';
import { Face } from './mass-pieces.js';
import { unionMoments, viewOf } from './mass-union.js';

/** Which side of a triangle is solid is asked this far from it, as a share of the mesh's size. */
const PROBE_STEP = 1e-9;

/** How far rounding may have moved a coordinate, as a share of its magnitude. */
const ROUNDING = 4 * Number.EPSILON;

const corners = /* @__PURE__ */ new Float64Array(9);
const normal = /* @__PURE__ */ new Float64Array(3);

/** A mesh moved to the middle of its bounds, and shrunk by a power of two to fit in ±1/2. */
class CentredMesh {
  readonly origin: number[];
  readonly unit: number;
  readonly points: Float64Array;
  /** The uncertainty of a point, in units. */
  readonly noise: number;

  constructor(
    positions: Float64Array,
    readonly indices: Uint32Array,
  ) {
    const { min, max } = usedBounds(positions, indices);
    const extent = Math.max(...max.map((high, axis) => high - min[axis]));
    const origin = min.map((low, axis) => (low + max[axis]) / 2);
    let unit = 1;
    while (unit < extent) unit *= 2;
    while (extent > 0 && unit >= 2 * extent) unit /= 2;
    this.points = allocate(Float64Array, positions.length);
    for (let i = 0; i < positions.length; i++) {
      this.points[i] = (positions[i] - origin[i % 3]) / unit;
    }
    this.origin = origin;
    this.unit = unit;
    this.noise = ROUNDING * (1 + Math.max(...origin.map(Math.abs)) / unit);
  }

  loadCorner(corner: number, vertex: number): void {
    for (let i = 0; i < 3; i++) corners[3 * corner + i] = this.points[3 * vertex + i];
  }

  /** Fills `corners` and `normal` from the triangle at an index, and returns its area. */
  load(at: number): number {
    for (let corner = 0; corner < 3; corner++) this.loadCorner(corner, this.indices[at + corner]);
    return measureCorners();
  }
}

/** Sets `normal`, whose length is twice the area that is returned. */
function measureCorners(): number {
  const p = corners;
  for (let i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
    normal[i] = (p[3 + j] - p[j]) * (p[6 + k] - p[k]) - (p[3 + k] - p[k]) * (p[6 + j] - p[j]);
  }
  return Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]) / 2;
}

/** Signed, between the measured triangle and the origin. */
function coneVolume(): number {
  return (corners[0] * normal[0] + corners[1] * normal[1] + corners[2] * normal[2]) / 6;
}

/** Of the triangles as a sheet of even thickness, after the pose. */
export function shellMoments(mesh: KernelMesh, pose: Float64Array): Moments {
  if (mesh.isEmpty) return noMoments();
  const local = new CentredMesh(mesh.copyPositions(), mesh.copyIndices());
  const linear = pose.map((value, i) => (i < 9 ? value : 0));
  const posed = new CentredMesh(mapPoints(linear, local.points), local.indices);
  const sum = new SimplexSum(3);
  for (let at = 0; at < posed.indices.length; at += 3) sum.add(corners, posed.load(at));
  if (sum.size <= local.noise) return noMoments();
  const origin = mapPoints(pose, Float64Array.from(local.origin));
  const middle = origin.map((value, i) => value + posed.origin[i] * local.unit);
  return sum.moments(middle, posed.unit * local.unit);
}

/** Of what a solid mesh encloses. One that is known to be convex has no shells that overlap. */
export function enclosedMoments(mesh: KernelMesh, isConvex: boolean): Moments {
  if (mesh.isEmpty || !mesh.viewData().solid) return noMoments();
  const skin = copySkin(mesh);
  if (skin.length === 0) return noMoments();
  const { positions, remap } = weld(mesh.copyPositions());
  const centred = new CentredMesh(positions, through(remap, skin));
  const { leaky, rayLead } = mesh.viewData();
  const rims =
    leaky || rayLead > 1 ? findBoundary(positions.length / 3, centred.indices) : new Uint32Array();
  const lids = findHoleCentres(centred.points, rims);
  const { indices } = centred;
  const shells = connectVertices(positions.length / 3, indices);

  /** Loads each triangle, lids included, and names a vertex of its shell. */
  const forEachFace = (visit: (shell: number, area: number, at: number) => void): void => {
    for (let at = 0; at < indices.length; at += 3) {
      visit(findRoot(shells, indices[at]), centred.load(at), at);
    }
    for (let at = 0; at < rims.length; at += 2) {
      centred.loadCorner(0, rims[at + 1]);
      centred.loadCorner(1, rims[at]);
      corners.set(lids[at / 2], 6);
      visit(findRoot(shells, rims[at]), measureCorners(), -1);
    }
  };

  const surveys = new Map<number, ShellSurvey>();
  let totalArea = 0;
  forEachFace((shell, area, at) => {
    let survey = surveys.get(shell);
    survey ??= { volume: 0, surface: 0, largest: at, area: 0, sign: 0 };
    surveys.set(shell, survey);
    survey.volume += coneVolume();
    survey.surface += area;
    totalArea += area;
    if (at < 0 || area <= survey.area) return;
    survey.largest = at;
    survey.area = area;
  });
  chooseSigns(mesh, centred, [...surveys.values()]);

  const sum = new SimplexSum(4);
  forEachFace((shell) => sum.add(corners, (surveys.get(shell)?.sign ?? 0) * coneVolume()));
  // Rounding gives a tilted two-sided sheet a little volume.
  if (sum.size <= centred.noise * totalArea) return noMoments();
  if (isConvex) return sum.moments(centred.origin, centred.unit);

  const inFull = sum.moments([0, 0, 0], 1);
  const face = new Face(viewOf(inFull));
  const union = unionMoments(inFull, (visit) =>
    forEachFace((shell) => {
      const { sign, volume, surface } = surveys.get(shell) as ShellSurvey;
      if (sign !== 0 && surface > 0) visit(face.load(corners, sign, Math.abs(volume) / surface));
    }),
  );
  const { origin, unit } = centred;
  return poseMoments(union, Float64Array.of(unit, 0, 0, 0, unit, 0, 0, 0, unit, ...origin));
}

interface ShellSurvey {
  volume: number;
  surface: number;
  /** Where the indices of its largest triangle are, and that triangle's area. */
  largest: number;
  area: number;
  /** 1 if the solid is behind its triangles, -1 if in front, and 0 if it bounds nothing. */
  sign: number;
}

/** A shell that faces against the others is a cavity, or else a body turned inside out. */
function chooseSigns(mesh: KernelMesh, centred: CentredMesh, shells: ShellSurvey[]): void {
  const overall = Math.sign(shells.reduce((sum, { volume }) => sum + volume, 0)) || 1;
  const agree = shells.every(({ volume }) => volume * overall >= 0);
  const isFilled = overall > 0 || mesh.viewData().fillsInverted;
  for (const shell of shells) {
    if (agree) shell.sign = isFilled ? overall : 0;
    else if (shell.area > 0) {
      const behind = isSolidBeside(mesh, centred, shell.largest, -1);
      const inFront = isSolidBeside(mesh, centred, shell.largest, 1);
      shell.sign = behind && inFront ? overall : Number(behind) - Number(inFront);
    }
  }
}

function isSolidBeside(mesh: KernelMesh, centred: CentredMesh, at: number, side: number): boolean {
  const step = (side * (PROBE_STEP + centred.noise)) / (2 * centred.load(at));
  const input = takeInput();
  input.set(IDENTITY);
  for (let i = 0; i < 3; i++) {
    const middle = (corners[i] + corners[3 + i] + corners[6 + i]) / 3;
    input[POINT_AT + i] = centred.origin[i] + (middle + step * normal[i]) * centred.unit;
  }
  return shapeContainsPoint(mesh, input);
}
