// Traversals with the caller's own tests. All their state is here and none in the kernel, so a callback
// may throw or run any query.
import { describe, SolidhitError } from '../math/errors.js';
import { badOption, checkCallback, checkKeys } from '../math/options.js';
import { copyPose, type Pose, posePlace } from '../math/pose.js';
import { isAtMost, subtract, sumOfSizes, vectorAt } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import type { KernelMesh } from '../runtime/kernel-mesh.js';
import { PosedTree, viewCorners, type WorldBranch } from '../runtime/triangles.js';
import { meshBody, type TriangleMesh } from '../shapes/triangle-mesh.js';
import type { Aabb } from './volume.js';

/** A triangle of a mesh, in world space. */
export interface MeshTriangle {
  /** Its place in the mesh. */
  readonly index: number;
  /** Its first corner. */
  readonly a: Readonly<Vec3>;
  /** Its second corner. */
  readonly b: Readonly<Vec3>;
  /** Its third corner. */
  readonly c: Readonly<Vec3>;
}

/** A branch, which keeps what it has read, since a pair's traversal comes back to it often. */
class Subtree {
  readonly box: Aabb;
  readonly isLeaf: boolean;
  readonly size: number;
  private knownChildren?: Subtree[];
  private knownTriangles?: MeshTriangle[];

  constructor(
    private readonly walk: Walk,
    readonly branch: WorldBranch,
  ) {
    const { min, max, node } = branch;
    this.box = { kind: 'aabb', min, max };
    this.isLeaf = node === 0;
    this.size = sumOfSizes(subtract(max, min));
  }

  get children(): Subtree[] {
    return (this.knownChildren ??= this.walk.open(this.branch));
  }

  get triangles(): MeshTriangle[] {
    return (this.knownTriangles ??= this.walk.trianglesOf(this.branch));
  }
}

/** One mesh, for the length of a traversal. */
class Walk {
  private readonly tree: PosedTree;
  private readonly revision: number;

  constructor(
    private readonly mesh: KernelMesh,
    private readonly pose: Float64Array,
  ) {
    this.tree = new PosedTree(mesh, pose);
    this.revision = mesh.revision;
  }

  get root(): Subtree {
    return new Subtree(this, this.tree.root);
  }

  open({ node }: WorldBranch): Subtree[] {
    this.checkUnmoved();
    return this.tree.open(node).map((branch) => new Subtree(this, branch));
  }

  trianglesOf({ triangles }: WorldBranch): MeshTriangle[] {
    this.checkUnmoved();
    const corners = viewCorners(this.mesh, this.pose, triangles);
    const { windings } = this.mesh.viewData();
    return triangles.map((index, i) => {
      const [a, b, c] = [0, 3, 6].map((at) => vectorAt(corners, 9 * i + at));
      // A repair may have turned it.
      return windings.length > 0 && windings[index] & 1
        ? { index, a, b: c, c: b }
        : { index, a, b, c };
    });
  }

  private checkUnmoved(): void {
    if (this.mesh.revision === this.revision) return;
    throw new SolidhitError(
      'UNSUPPORTED',
      'A mesh was deformed during its own traversal; collect the changes, and call setPositions afterwards.',
    );
  }
}

/** A callback may dispose of a mesh, whose memory then lasts until the end. */
function holding(meshes: KernelMesh[], run: () => boolean): boolean {
  if (meshes.some((mesh) => mesh.isEmpty)) return false;
  const held: KernelMesh[] = [];
  try {
    for (const mesh of meshes) held.push(mesh.retain());
    return run();
  } finally {
    for (const mesh of held) mesh.free();
  }
}

function checkCallbacks(enter: unknown, visit: unknown): void {
  checkCallback(enter, 'enter', 'a function');
  if (typeof visit !== 'function') throw badOption('visit', visit, 'a function');
}

function readVerdict<T>(verdict: T, allowed: readonly T[]): T {
  if (allowed.includes(verdict)) return verdict;
  throw new SolidhitError(
    'INVALID_OPTION',
    `enter returned ${describe(verdict)}; return ${allowed.map(describe).join(' or ')}.`,
  );
}

const VERDICTS = [true, false, 'all'] as const;
const PAIR_VERDICTS = [true, false] as const;

/**
 * Walks a mesh's hierarchy depth first, with your own tests. Returns whether `visit` stopped it. The
 * callbacks may throw, keep their arguments and call the library, but not deform this mesh.
 */
export function traverse(
  mesh: TriangleMesh,
  pose: Pose,
  callbacks: {
    /** Whether to look into a world box. 'all' visits all its triangles with no more asking. Default: 'all'. */
    enter?: (box: Readonly<Aabb>, depth: number) => boolean | 'all';
    /** Gets each triangle of the boxes entered, and whether 'all' took it. Return true to stop. */
    visit: (triangle: MeshTriangle, isTaken: boolean) => unknown;
    /** Of the boxes within one, the least is looked into first. Default: no particular order. */
    order?: (box: Readonly<Aabb>) => number;
  },
): boolean {
  checkKeys(callbacks, 'traverse', ['enter', 'visit', 'order']);
  const { enter, visit, order } = callbacks;
  checkCallbacks(enter, visit);
  checkCallback(order, 'order', 'a function');
  const numbers = copyPose(pose);
  const body = meshBody(mesh, 'mesh');
  const descend = (walk: Walk, tree: Subtree, depth: number, wasTaken: boolean): boolean => {
    const verdict = wasTaken || !enter ? 'all' : readVerdict(enter(tree.box, depth), VERDICTS);
    if (verdict === false) return false;
    const isTaken = verdict === 'all';
    if (tree.isLeaf)
      return walk.trianglesOf(tree.branch).some((triangle) => visit(triangle, isTaken) === true);
    const children = walk
      .open(tree.branch)
      .map((child) => ({ child, key: order?.(child.box) ?? 0 }));
    if (order) children.sort((p, q) => p.key - q.key);
    return children.some(({ child }) => descend(walk, child, depth + 1, isTaken));
  };
  return holding([body], () => {
    const walk = new Walk(body, numbers);
    return descend(walk, walk.root, 0, false);
  });
}

const boxesMeet = (a: Aabb, b: Aabb): boolean => isAtMost(a.min, b.max) && isAtMost(b.min, a.max);

/** As `traverse`, for pairs of boxes and of triangles from two meshes, or from one mesh given twice. */
export function traversePair(
  a: TriangleMesh,
  poseA: Pose,
  b: TriangleMesh,
  poseB: Pose,
  callbacks: {
    /** Whether to look into a pair of world boxes. Default: if they meet. */
    enter?: (boxA: Readonly<Aabb>, boxB: Readonly<Aabb>) => boolean;
    /** Gets each pair of triangles from the pairs of boxes entered, once. Return true to stop. */
    visit: (triangleA: MeshTriangle, triangleB: MeshTriangle) => unknown;
  },
): boolean {
  checkKeys(callbacks, 'traversePair', ['enter', 'visit']);
  const { enter = boxesMeet, visit } = callbacks;
  checkCallbacks(enter, visit);
  const poses = [copyPose(poseA, posePlace('poseA')), copyPose(poseB, posePlace('poseB'))];
  const bodies = [meshBody(a, 'a'), meshBody(b, 'b')];
  const descend = (p: Subtree, q: Subtree): boolean => {
    if (!readVerdict<boolean>(enter(p.box, q.box), PAIR_VERDICTS)) return false;
    if (p.isLeaf && q.isLeaf)
      return p.triangles.some((s) => q.triangles.some((t) => visit(s, t) === true));
    return q.isLeaf || (!p.isLeaf && p.size > q.size)
      ? p.children.some((child) => descend(child, q))
      : q.children.some((child) => descend(p, child));
  };
  return holding(bodies, () =>
    descend(new Walk(bodies[0], poses[0]).root, new Walk(bodies[1], poses[1]).root),
  );
}
