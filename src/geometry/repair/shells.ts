import { allocate } from '../allocate.js';
import { findRoot, joinSets, separateSets } from '../disjoint-sets.js';
import { addToGroup } from '../../math/grouping.js';
import type { Patchwork, WeightOf } from './patches.js';
import { encloseWith, FEWEST_FACES, type Shell, SURE_FACING } from './shell.js';
import { gatherSides } from './sides.js';

/** What the patches of a mesh amount to. */
export interface Shells {
  bodies: Shell[];
  /** Patches between two cells, such as the face that two blocks share. */
  partitions: number[];
  /** Patches that enclose nothing. */
  sheets: number[];
}

export function findShells(mesh: Patchwork): Shells {
  return new ShellFinder(mesh).find();
}

class ShellFinder {
  private readonly all: number[];
  private readonly setOf: Int32Array;
  private readonly cellOf: Int32Array;
  private readonly viewOf: Int32Array;
  /** The sets that are nearly closed. */
  private readonly closed = new Map<number, Shell>();
  private readonly bodies = new Set<Shell>();
  /** For each patch, the bodies that it bounds. */
  private readonly owners: Shell[][];

  constructor(private readonly mesh: Patchwork) {
    this.all = [...mesh.patches.keys()];
    const sides = gatherSides(mesh);
    ({ setOf: this.setOf, cellOf: this.cellOf, viewOf: this.viewOf } = sides);
    mesh.cancelOpposedLayers(sides.stacks);
    this.owners = this.all.map(() => []);
  }

  find(): Shells {
    this.adoptOutsides();
    this.adoptLinings();
    if (this.all.length > 1) {
      this.adoptLeakyCells();
      this.adoptSealedAsGiven();
      this.adoptTangles();
    }
    return {
      bodies: [...this.bodies],
      partitions: this.all.filter((patch) => this.isFree(patch) && this.isPartition(patch)),
      sheets: this.all.filter((patch) => this.isSheet(patch)),
    };
  }

  private adoptOutsides(): void {
    const { setOf } = this;
    const sets = this.groupSides(setOf);
    for (const [set, patches] of sets) {
      // Usually one other set is this one seen from behind, and the two are a single shell.
      const other = this.beyond(set, patches[0]);
      const isPlain =
        sets.get(other)?.length === patches.length &&
        patches.every((patch) => this.beyond(set, patch) === other);
      if (isPlain && other < set) continue;
      const shell = this.enclose(patches, (patch) => (setOf[2 * patch] === set ? 1 : -1));
      if (!shell) continue;
      this.closed.set(set, shell);
      if (isPlain) this.closed.set(other, { ...shell, isLining: !shell.isLining });
      if (isPlain || !shell.isLining) this.adopt(shell);
    }
  }

  private adoptLinings(): void {
    const { closed } = this;
    // A flange all round a body cuts its outside in two, and leaves only its lining closed.
    for (const shell of closed.values()) {
      if (shell.patches.some((patch) => this.isSheet(patch))) this.adopt(shell);
    }
    // A cell walled in by others may be a void among blocks, if its faces were given facing one way.
    for (const [set, shell] of closed) {
      const isWalledIn = shell.patches.every(
        (p) => this.isFree(p) && closed.has(this.beyond(set, p)),
      );
      if (isWalledIn && Math.abs(shell.facing) > SURE_FACING) this.adopt(shell);
    }
  }

  /** Where faces are left over from a piece that was closed as given, the given winding is right. */
  private adoptSealedAsGiven(): void {
    const { mesh, all } = this;
    const isLeftOver = (p: number): boolean => this.isSheet(p) && !mesh.patches[p].isHairline;
    if (!all.some(isLeftOver)) return;
    const pieceOf = findPieces(mesh);
    for (const patches of groupBy(all, (patch) => pieceOf[patch]).values()) {
      const given =
        patches.length > 1 && patches.some(isLeftOver) ? this.encloseAsGiven(patches) : null;
      if (!given?.isClosed) continue;
      for (const patch of patches) {
        for (const owner of this.owners[patch].splice(0)) this.bodies.delete(owner);
      }
      this.adopt(given);
    }
  }

  /**
   * A surface that passes through itself at an edge has no sides to tell apart. It may be nearly
   * closed as it was given, or else have patches that are so by themselves.
   */
  private adoptTangles(): void {
    const tangled = this.all.filter((patch) => this.isSheet(patch) && this.isFin(patch));
    for (const patches of groupBy(tangled, (patch) => this.setOf[2 * patch]).values()) {
      const given = this.encloseAsGiven(patches);
      if (given) this.adopt(given);
      else for (const patch of patches) this.adopt(this.enclose([patch], () => 1));
    }
  }

  /** A hole joins a cell to the outside, whose shell then passes behind it. */
  private adoptLeakyCells(): void {
    const { setOf, cellOf, closed } = this;
    if (cellOf === setOf) return;
    for (const [cell, patches] of this.groupSides(cellOf)) {
      if (closed.get(setOf[cell])?.isLining) continue;
      const shell = this.enclose(patches, (patch) => (cellOf[2 * patch] === cell ? 1 : -1));
      if (shell?.isLining) this.adopt(shell);
    }
  }

  /** The patches that have just one side in each set, for the sets that may enclose something. */
  private groupSides(setOf: Int32Array): Map<number, number[]> {
    const faceCounts = allocate(Uint32Array, setOf.length);
    setOf.forEach((set, side) => (faceCounts[set] += this.mesh.patches[side >> 1].faces.length));
    const sets = new Map<number, number[]>();
    setOf.forEach((set, side) => {
      if (set !== setOf[side ^ 1] && faceCounts[set] >= FEWEST_FACES)
        addToGroup(sets, set, side >> 1);
    });
    return sets;
  }

  private enclose(patches: number[], weightOf: WeightOf): Shell | null {
    return encloseWith(this.mesh, patches, weightOf);
  }

  /** Double-sided patches cancel out, so they are left to be sheets or partitions. */
  private encloseAsGiven(patches: number[]): Shell | null {
    const { mesh } = this;
    const weightOf: WeightOf = (_, face) => mesh.outlines.faces.copies[face] * mesh.turns[face];
    const counted = patches.filter((p) => mesh.patches[p].faces.some((face) => weightOf(p, face)));
    return counted.length > 1 ? this.enclose(counted, weightOf) : null;
  }

  private adopt(shell: Shell | null): void {
    if (!shell) return;
    this.bodies.add(shell);
    for (const patch of shell.patches) this.owners[patch].push(shell);
  }

  /** The set of a patch's other side. */
  private beyond(set: number, patch: number): number {
    return this.setOf[2 * patch] + this.setOf[2 * patch + 1] - set;
  }

  /** With both sides in one set, it adds nothing to what the set encloses. */
  private isFin(patch: number): boolean {
    return this.setOf[2 * patch] === this.setOf[2 * patch + 1];
  }

  private isFree(patch: number): boolean {
    return this.owners[patch].length === 0;
  }

  private isPartition(patch: number): boolean {
    const front = this.closed.get(this.viewOf[2 * patch]);
    const back = this.closed.get(this.viewOf[2 * patch + 1]);
    return Boolean(front && back && (front.isLining || back.isLining));
  }

  private isSheet(patch: number): boolean {
    return this.isFree(patch) && !this.isPartition(patch);
  }
}

/** For each patch, a number that it shares with those joined to it through vertices. */
function findPieces(mesh: Patchwork): Int32Array {
  const { leaders, ends } = mesh.outlines;
  const pieces = separateSets(mesh.patches.length);
  const patchAt = allocate(Int32Array, leaders.length).fill(-1);
  ends.forEach((vertex, end) => {
    const patch = mesh.patchOf[mesh.faceAt(end >> 1)];
    if (patchAt[vertex] >= 0) joinSets(pieces, patch, patchAt[vertex]);
    patchAt[vertex] = patch;
  });
  return pieces.map((_, patch) => findRoot(pieces, patch));
}

function groupBy(items: number[], keyOf: (item: number) => number): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  for (const item of items) addToGroup(groups, keyOf(item), item);
  return groups;
}
