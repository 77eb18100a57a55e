import { KernelMesh } from '../../runtime/kernel-mesh.js';
import { shellHolds, shellsMeet } from '../../runtime/shell-tests.js';
import { allocate } from '../allocate.js';
import { inOrderOfUse, type Triangles } from '../compact.js';
import { analyseMesh, surfaceOf } from '../mesh-data.js';
import { PointTree } from '../point-tree.js';
import { countTo } from '../stitch.js';
import type { Patchwork } from './patches.js';
import { type Shell, SURE_FACING } from './shell.js';

/** To part a shell from one that it touches, it is shrunk by this many times their slack. */
const SHRINKAGE = 2;

/** Passes over a vertex's faces, each of which pushes it behind its own plane. */
const SHRINKING_PASSES = 3;

/** A vertex beside a hole may seem to lie outside, so this many are asked about. */
const VOTERS = 7;

/** How many of the shells whose bounds hold a shell's are tested, which keeps the work linear. */
const MOST_AROUND = 16;

/** What a shell bounds. A twin repeats another shell, as the back of a double-sided body does. */
export interface Role {
  isCavity: boolean;
  twin: Role | null;
  /** As the shell's, or 0 if a twin faces the other way. */
  facing: number;
}

/**
 * A shell that lies within another is a cavity, unless both surely face the same way: then it is a
 * body sunk in another. What lies in a cavity is a body again. The shells come largest first.
 */
export function findRoles(mesh: Patchwork, shells: Shell[]): Role[] {
  const roles = shells.map(({ facing }): Role => ({ isCavity: false, twin: null, facing }));
  if (shells.length < 2) return roles;
  const areAlike = roles.every((role) => compareFacing(role, roles[0]) > 0);
  const around = findBoxesAround(shells);
  const originals = countTo(shells.length);
  const holders = new Map<number, number>();
  const tests = new ShellTests(mesh, shells);
  try {
    shells.forEach((_, inner) => {
      const others = new Set(around[inner].map((other) => originals[other]));
      const twin = [...others].find((other) => tests.areTwins(other, inner));
      if (twin === undefined) return;
      const role = roles[inner];
      role.twin = roles[(originals[inner] = twin)];
      if (compareFacing(role, role.twin) <= 0) role.twin.facing = 0;
    });
    roles.forEach((role, inner) => {
      if (areAlike || role.twin) return;
      const others = around[inner].map((other) => originals[other]);
      // Past many that only surround it, as rings do, it lies in whatever holds them.
      const beyond = others.flatMap((other) => holders.get(other) ?? []);
      const outer = [...new Set([...others, ...beyond])].find((other) =>
        tests.holds(other, inner, compareFacing(role, roles[other]) < 0),
      );
      if (outer === undefined) return;
      holders.set(inner, outer);
      role.isCavity = !roles[outer].isCavity && compareFacing(role, roles[outer]) <= 0;
    });
    return roles;
  } finally {
    tests.dispose();
  }
}

/** 1 if they surely face the same way, -1 if surely not, and otherwise 0. */
function compareFacing(a: Role, b: Role): number {
  const areSure = Math.min(Math.abs(a.facing), Math.abs(b.facing)) > SURE_FACING;
  return areSure ? Math.sign(a.facing * b.facing) : 0;
}

function boxHolds(outer: Shell, inner: Shell): boolean {
  const slack = outer.slack + inner.slack;
  for (let axis = 0; axis < 3; axis++) {
    if (outer.bounds.min[axis] - inner.bounds.min[axis] > slack) return false;
    if (inner.bounds.max[axis] - outer.bounds.max[axis] > slack) return false;
  }
  return true;
}

/** For each shell, the smallest of the earlier ones whose bounds hold its own, smallest first. */
function findBoxesAround(shells: Shell[]): number[][] {
  // As a point, a box lies at or below those that it holds, in each of these coordinates.
  const pointOf = ({ bounds: { min, max } }: Shell, growth: number): number[] =>
    [...min, ...max.map((high) => -high)].map((value) => value - growth);
  const rankOf = (shell: number): number => shell / shells.length;
  const points = shells.flatMap((shell, i) => [rankOf(i), ...pointOf(shell, shell.slack)]);
  const dimensions = points.length / shells.length;
  const tree = new PointTree(Float64Array.from(points), countTo(shells.length), dimensions);
  return shells.map((shell, inner) => {
    const point = [rankOf(inner), ...pointOf(shell, -shell.slack)];
    const around: number[] = [];
    tree.search(
      (boxes, at) =>
        boxes[at + dimensions] > rankOf(around[MOST_AROUND - 1] ?? -1) &&
        point.every((value, i) => boxes[at + i] <= value),
      (outer) => {
        if (outer >= inner || !boxHolds(shells[outer], shell)) return;
        around.push(outer);
        around.sort((p, q) => q - p).splice(MOST_AROUND);
      },
    );
    return around;
  });
}

/** Makes kernel meshes of the shells that are asked about. */
class ShellTests {
  private readonly made = new Map<string, KernelMesh>();
  private readonly scratch: Uint32Array;
  private moved: Float64Array | null = null;

  constructor(
    private readonly mesh: Patchwork,
    private readonly shells: Shell[],
  ) {
    this.scratch = allocate(Uint32Array, mesh.outlines.leaders.length);
  }

  /** Shells that meet are taken for bodies that overlap, unless the inner one `mayTouch`. */
  holds(outer: number, inner: number, mayTouch: boolean): boolean {
    const surface = this.meshOf(inner, false);
    if (!shellsMeet(this.meshOf(outer, true), surface)) return this.holdsVertexOf(outer, surface);
    return mayTouch && this.holdsShrunk(outer, inner);
  }

  areTwins(a: number, b: number): boolean {
    const { shells } = this;
    return boxHolds(shells[b], shells[a]) && this.holdsShrunk(a, b) && this.holdsShrunk(b, a);
  }

  dispose(): void {
    for (const mesh of this.made.values()) mesh.free();
  }

  private holdsVertexOf(outer: number, inner: KernelMesh): boolean {
    const solid = this.meshOf(outer, true);
    const voters = solid.viewData().leaky ? VOTERS : 1;
    const positions = inner.copyPositions();
    let votes = 0;
    for (let i = 0; i < voters; i++) {
      votes += Number(
        shellHolds(solid, positions, Math.floor((i * positions.length) / 3 / voters)),
      );
    }
    return 2 * votes > voters;
  }

  private holdsShrunk(outer: number, inner: number): boolean {
    const step = SHRINKAGE * (this.shells[outer].slack + this.shells[inner].slack);
    const shrunk = this.build(inner, this.shrink(this.shells[inner], step), false);
    try {
      return !shellsMeet(this.meshOf(outer, true), shrunk) && this.holdsVertexOf(outer, shrunk);
    } finally {
      shrunk.free();
    }
  }

  /** Points in which the shell's own lie `step` behind each of their faces. */
  private shrink({ patches, weightOf }: Shell, step: number): Float64Array {
    const { points, normals, starts, ends } = this.mesh.outlines;
    const moved = (this.moved ??= allocate(Float64Array, points.length));
    for (let pass = 0; pass <= SHRINKING_PASSES; pass++) {
      this.mesh.forEachFace(patches, weightOf, (face, weight) => {
        for (let edge = starts[face]; edge < starts[face + 1]; edge++) {
          const at = 3 * ends[2 * edge];
          let excess = step;
          for (let i = 0; i < 3; i++) {
            if (pass === 0) moved[at + i] = points[at + i];
            excess += Math.sign(weight) * normals[3 * face + i] * (moved[at + i] - points[at + i]);
          }
          if (pass === 0 || excess <= 0) continue;
          for (let i = 0; i < 3; i++) {
            moved[at + i] -= Math.sign(weight) * excess * normals[3 * face + i];
          }
        }
      });
    }
    return moved;
  }

  private meshOf(shell: number, solid: boolean): KernelMesh {
    const key = `${shell} ${solid}`;
    const mesh = this.made.get(key) ?? this.build(shell, this.mesh.outlines.points, solid);
    this.made.set(key, mesh);
    return mesh;
  }

  private build(shell: number, positions: Float64Array, solid: boolean): KernelMesh {
    const { patches, weightOf, isClosed } = this.shells[shell];
    const indices = this.mesh.indicesOf(patches, weightOf);
    const own: Triangles = inOrderOfUse({ positions, indices }, this.scratch);
    const mayLeak = solid && (!isClosed || this.mesh.outlines.hasCracks);
    return new KernelMesh(
      mayLeak ? analyseMesh(own.positions, own.indices, true) : { ...surfaceOf(own), solid },
    );
  }
}
