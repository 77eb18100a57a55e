// Each kind of shape as a union of pieces. A new kind needs a case in `addPieces`.
import { compose, greatestStretch } from '../../math/affine.js';
import type { KernelCloud } from '../../runtime/kernel-cloud.js';
import type { KernelMesh } from '../../runtime/kernel-mesh.js';
import type { KernelShape } from '../../runtime/kernel-shape.js';
import { byKind } from '../../shapes/kinds.js';
import { convexFaces } from './convex-faces.js';
import { FieldPiece } from './field-piece.js';
import { UnreadMesh } from './mesh-piece.js';
import type { Piece } from './piece.js';
import { Plane, planesOfBox, posePlanes } from './plane.js';
import { PosedSolid } from './posed-solid.js';
import { capsuleForm, coneForm, cylinderForm, type RoundForm } from './round-forms.js';
import { Round, RoundPiece } from './round-piece.js';
import { Walls } from './walls.js';

/** Where pieces are wanted: behind all the planes. */
export interface Region {
  readonly planes: readonly Plane[];
  readonly slack: number;
}

function addRound(pieces: Piece[], form: RoundForm, pose: Float64Array, region: Region): void {
  const { planes, slack } = region;
  const round = new Round(form, pose);
  if (planes.some((plane) => round.reach(plane, -1) <= slack)) return;
  const isWhole = planes.every((plane) => round.reach(plane, 1) <= slack);
  pieces.push(new RoundPiece(round, isWhole));
}

function addMesh(pieces: Piece[], mesh: KernelMesh, pose: Float64Array): void {
  const faces = convexFaces(mesh, pose);
  if (faces) return void pieces.push(new Walls(faces));
  const solid = new PosedSolid(mesh, pose, mesh.outline());
  pieces.push(new UnreadMesh(solid, solid.lids()));
}

const scaled = (pose: Float64Array, radius: number, height: number): Float64Array =>
  pose.map((value, i) => (i >= 9 ? value : value * (i >= 3 && i < 6 ? height : radius)));

function addBalls(pieces: Piece[], cloud: KernelCloud, m: Float64Array, region: Region): void {
  const [radius] = cloud.ball.halves;
  if (radius === 0) return;
  const form = capsuleForm(0);
  const reach = radius * greatestStretch(m);
  const pose = scaled(m, radius, radius);
  const isNear = (plane: Plane): boolean => plane.heightOf(pose, 9) < reach;
  const p = cloud.viewPositions();
  for (let at = 0; at < p.length; at += 3) {
    for (let i = 0; i < 3; i++) {
      pose[9 + i] = m[i] * p[at] + m[3 + i] * p[at + 1] + m[6 + i] * p[at + 2] + m[9 + i];
    }
    // A skipped point is NaN, and so is near nothing.
    if (region.planes.every(isNear)) addRound(pieces, form, pose.slice(), region);
  }
}

/** Adds those that have a volume and may reach into the region, and returns the list. */
export function addPieces(
  pieces: Piece[],
  shape: KernelShape,
  pose: Float64Array,
  region: Region,
): Piece[] {
  const body = byKind(shape);
  switch (body.kind) {
    case 'triangleMesh':
      addMesh(pieces, body, pose);
      return pieces;
    case 'convexHull':
      if (body.surface?.isSealed) addMesh(pieces, body.surface, pose);
      return pieces;
    case 'compound':
      for (const leaf of body.leaves)
        addPieces(pieces, leaf.shape, compose(pose, leaf.pose), region);
      return pieces;
    case 'pointCloud':
      addBalls(pieces, body, pose, region);
      return pieces;
    case 'heightField':
      pieces.push(FieldPiece.whole(body, pose));
      return pieces;
    case 'halfSpace':
      pieces.push(new Walls(posePlanes(pose, [new Plane(0, 1, 0, 0)])));
      return pieces;
    case 'box': {
      const { halves } = body;
      const low = halves.map((half) => -half);
      if (!halves.includes(0)) pieces.push(new Walls(planesOfBox(pose, low, halves)));
      return pieces;
    }
    case 'sphere':
    case 'capsule': {
      const [radius, halfHeight] = body.halves;
      if (radius === 0) return pieces;
      addRound(pieces, capsuleForm(halfHeight / radius), scaled(pose, radius, radius), region);
      return pieces;
    }
    case 'cylinder':
    case 'cone': {
      const [radius, halfHeight] = body.halves;
      if (radius === 0 || halfHeight === 0) return pieces;
      const form = body.kind === 'cone' ? coneForm() : cylinderForm();
      addRound(pieces, form, scaled(pose, radius, halfHeight), region);
      return pieces;
    }
  }
}
