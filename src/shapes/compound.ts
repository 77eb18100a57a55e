import { compose, mapPoints } from '../math/affine.js';
import { SolidhitError } from '../math/errors.js';
import { checkPoseProduct, type Pose, POSE_LENGTH, posePlace, readPose } from '../math/pose.js';
import type { Address } from '../runtime/address.js';
import type { Leaf } from '../runtime/compound-record.js';
import { KernelShape } from '../runtime/kernel-shape.js';
import { CompoundTree } from './compound-tree.js';
import {
  checkArgument,
  checkFields,
  notAShape,
  PlainHandle,
  shapeBody,
  unwrapped,
} from './shape-handle.js';
import type { Shape } from './shape.js';

/** Nested compounds are flattened, so a few levels could otherwise multiply without end. */
export const MOST_LEAVES = 100_000;

/** A compound's children, flattened, with a tree that follows those that are deformed. */
export class CompoundBody extends KernelShape {
  readonly kind = 'compound';
  readonly isConvex = false;
  private readonly deformable: KernelShape[];
  private tree: CompoundTree | null = null;
  private treeRevision = 0;

  constructor(readonly leaves: readonly Leaf[]) {
    super();
    const shapes = new Set(leaves.map(({ shape }) => shape));
    this.deformable = [...shapes].filter(
      ({ kind }) => kind === 'triangleMesh' || kind === 'heightField',
    );
    if (!this.isEmpty) this.currentTree();
    for (const { shape } of leaves) shape.retain();
  }

  override get isEmpty(): boolean {
    return this.leaves.every(isEmptyLeaf);
  }

  override get pieceCount(): number {
    return this.leaves.reduce((sum, { shape }) => sum + shape.pieceCount, 0);
  }

  override get revision(): number {
    let sum = 0;
    for (let i = 0; i < this.deformable.length; i++) sum += this.deformable[i].revision;
    return sum;
  }

  ready(): Address {
    return this.currentTree().record.address;
  }

  outline(): Float64Array | null {
    return this.isEmpty ? new Float64Array() : this.currentTree().outline;
  }

  override sizingOutline(): Float64Array | null {
    const whole = this.outline();
    if (!whole || !this.deformable.some(({ kind }) => kind === 'heightField')) return whole;
    const points = this.leaves
      .filter((leaf) => !isEmptyLeaf(leaf))
      .flatMap(({ shape, pose }) => [...mapPoints(pose, shape.sizingOutline() as Float64Array)]);
    return Float64Array.from(points);
  }

  protected destroy(): void {
    this.tree?.free();
    for (const { shape } of this.leaves) shape.free();
  }

  private currentTree(): CompoundTree {
    this.checkAlive();
    for (let i = 0; i < this.deformable.length; i++) this.deformable[i].ready();
    const { revision } = this;
    if (this.tree && revision === this.treeRevision) return this.tree;
    const tree = new CompoundTree(this.leaves.filter((leaf) => !isEmptyLeaf(leaf)));
    this.tree?.free();
    this.treeRevision = revision;
    return (this.tree = tree);
  }
}

const isEmptyLeaf = ({ shape }: Leaf): boolean => shape.isEmpty;

/** A height field that is all holes may yet be filled in. */
export const staysEmpty = (shape: KernelShape): boolean =>
  shape.isEmpty && shape.kind !== 'heightField';

function addLeaves(leaves: Leaf[], shape: KernelShape, pose: Float64Array, part: number): void {
  if (!(shape instanceof CompoundBody)) {
    if (!staysEmpty(shape)) leaves.push({ shape, pose, part });
    return;
  }
  const name = `children[${part}].pose, times that of a child of its own,`;
  for (const leaf of shape.leaves) {
    const product = compose(pose, leaf.pose);
    checkPoseProduct({ name, code: 'INVALID_POSE' }, product);
    leaves.push({ shape: leaf.shape, pose: product, part });
  }
}

/**
 * The union of any shapes, each under a pose of its own. A result's `part` is an index into
 * `children`. The compound keeps its shapes alive, so they may be disposed of at once.
 */
export function compound(options: {
  /** Shapes of any kind, each at a pose in the compound's frame; by default the identity. */
  children: readonly { shape: Shape; pose?: Pose }[];
}): Shape {
  checkArgument(options, 'compound', '{ children }');
  checkFields(options, 'compound', ['children']);
  const { children } = options;
  if (!Array.isArray(children))
    throw notAShape('children', children, 'an array of { shape, pose }');
  const { length } = children;
  checkLeafCount(length);
  const poses = new Float64Array(POSE_LENGTH * length);
  // By index, since the array's iterator is the caller's and need not end.
  const given = Array.from({ length }, (_, i) => {
    const child: (typeof options.children)[number] = children[i];
    if (typeof child !== 'object' || child === null)
      throw notAShape(`children[${i}]`, child, '{ shape, pose }');
    checkFields(child, `compound's children[${i}]`, ['shape', 'pose']);
    const pose = poses.subarray(POSE_LENGTH * i, POSE_LENGTH * (i + 1));
    readPose(child.pose ?? null, posePlace(`children[${i}].pose`), pose, 0);
    return { shape: unwrapped(child.shape), pose };
  });

  const bodies = given.map(({ shape }, i) => shapeBody(shape, `children[${i}].shape`));
  checkLeafCount(
    bodies.reduce((sum, body) => sum + (body instanceof CompoundBody ? body.leaves.length : 1), 0),
  );
  const leaves: Leaf[] = [];
  bodies.forEach((body, i) => addLeaves(leaves, body, given[i].pose, i));
  return new PlainHandle('compound', new CompoundBody(leaves));
}

function checkLeafCount(count: number): void {
  if (count <= MOST_LEAVES) return;
  throw new SolidhitError(
    'LIMIT_EXCEEDED',
    `children has ${count} shapes, nested ones included, past the limit of ${MOST_LEAVES}; merge some into a mesh.`,
  );
}
