import { KernelMesh } from '../../runtime/kernel-mesh.js';
import { shellHolds, shellsMeet } from '../../runtime/shell-tests.js';
import { allocate } from '../allocate.js';
import { inOrderOfUse, type Triangles } from '../compact.js';
import { analyseMesh } from '../mesh-data.js';
import { PointTree } from '../point-tree.js';
import type { Patchwork } from './patches.js';
import { type Shell, SURE_FACING } from './shell.js';

/** To part a shell from one that it touches, it is shrunk by this many times their slack. */
const SHRINKAGE = 2;

/** Passes over a vertex's faces, each of which pushes it behind its own plane. */
const SHRINKING_PASSES = 3;

/** A vertex beside a hole may seem to lie outside, so this many are asked about. */
const VOTERS = 7;

/** What a shell bounds. A twin repeats another shell, as the back of a double-sided body does. */
export interface Role {
  isCavity: boolean;
  twin: Role | null;
  /** As the shell's, or 0 if a twin faces the other way. */
  facing: number;
}

/**
 * A shell that lies within another is a cavity, unless both surely face the same way: then it is a
 * body sunk in another. What lies in a cavity is a body again.
 */
export function findRoles(mesh: Patchwork, shells: Shell[]): Role[] {
  const roles = shells.map(({ facing }): Role => ({ isCavity: false, twin: null, facing }));
  if (shells.length < 2) return roles;
  const areAlike = roles.every((role) => compareFacing(role, roles[0]) > 0);
  const bySize = (p: number, q: number): number => shells[p].size - shells[q].size || p - q;
  const smallestFirst = [...shells.keys()].sort(bySize);
  const around = findBoxesAround(shells, smallestFirst);
  const largestFirst = smallestFirst.reverse();
  const tests = new ShellTests(mesh, shells);
  try {
    for (const inner of largestFirst) {
      const role = roles[inner];
      const twin = around[inner].find(
        (other) => bySize(other, inner) > 0 && !roles[other].twin && tests.areTwins(other, inner),
      );
      if (twin === undefined) continue;
      role.twin = roles[twin];
      if (compareFacing(role, role.twin) <= 0) role.twin.facing = 0;
    }
    for (const inner of areAlike ? [] : largestFirst) {
      const role = roles[inner];
      const holds = (other: number): boolean =>
        bySize(other, inner) > 0 &&
        !roles[other].twin &&
        tests.holds(other, inner, compareFacing(role, roles[other]) < 0);
      const outer = role.twin ? undefined : around[inner].find(holds);
      if (outer === undefined) continue;
      role.isCavity = !roles[outer].isCavity && compareFacing(role, roles[outer]) <= 0;
    }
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

/** For each shell, the others whose bounds hold its own, in the given order. */
function findBoxesAround(shells: Shell[], order: number[]): number[][] {
  const centres = shells.flatMap(({ bounds: { min, max } }) => min.map((x, i) => (x + max[i]) / 2));
  const tree = new PointTree(Float64Array.from(centres));
  const around: number[][] = shells.map(() => []);
  for (const outer of order) {
    const shell = shells[outer];
    const { min, max } = shell.bounds;
    tree.search(
      (boxes, at) => min.every((low, i) => boxes[at + 3 + i] >= low && boxes[at + i] <= max[i]),
      (inner) => {
        if (inner !== outer && boxHolds(shell, shells[inner])) around[inner].push(outer);
      },
    );
  }
  return around;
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
    let votes = 0;
    for (let i = 0; i < voters; i++) {
      const { positions } = inner.viewData();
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
    const { patches, weightOf } = this.shells[shell];
    const indices = this.mesh.indicesOf(patches, weightOf);
    const own: Triangles = inOrderOfUse({ positions, indices }, this.scratch);
    return new KernelMesh(analyseMesh(own.positions, own.indices, solid));
  }
}
