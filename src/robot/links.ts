// A robot's links and attached objects, and which of them are checked against each other.
import { compose, fromMatrix } from '../math/affine.js';
import { describe, SolidhitError } from '../math/errors.js';
import { badOption } from '../math/options.js';
import { nearestName } from '../math/spelling.js';
import type { KernelShape } from '../runtime/kernel-shape.js';
import { PlainHandle, shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import type { Mount } from './bodies.js';
import type { RobotModel } from './model.js';
import type { LinkShape } from './types.js';

type PlacedShape = Pick<LinkShape, 'shape' | 'pose'>;

/** One of a link's shapes, which the robot keeps alive whatever becomes of the caller's handle. */
export interface HeldShape {
  readonly handle: Shape;
  readonly shape: KernelShape;
  /** In the frame of the link's body. */
  readonly pose: Float64Array;
}

/** A link, or an attached object, which has the frame of the link that holds it. */
export class Link {
  readonly held: readonly HeldShape[];
  padding = 0;
  margin = 0;
  /** Those that it is checked against. Each pair is in one of its two sets. */
  readonly partners = new Set<Link>();
  /** The tags of the colliders that it may touch. */
  readonly allowed = new Set<number>();

  constructor(
    readonly name: string,
    readonly mount: Mount,
    readonly shapes: readonly LinkShape[],
    private readonly attached?: PlacedShape,
  ) {
    this.held = (attached ? [attached] : shapes).map(({ shape: given, pose }) => {
      const shape = shapeBody(given, 'shape');
      if (!shape.isEmpty && !shape.outline()) {
        throw new SolidhitError(
          'INVALID_GEOMETRY',
          `${describe(name)} has a half-space, which cannot be part of a robot; use a box.`,
        );
      }
      const handle = new PlainHandle(given.kind, shape.retain());
      return { handle, shape, pose: compose(mount.offset, fromMatrix(pose)) };
    });
  }

  get isAttached(): boolean {
    return this.attached !== undefined;
  }

  isCheckedWith(other: Link): boolean {
    return this.partners.has(other) || other.partners.has(this);
  }

  release(): void {
    for (const { handle } of this.held) handle.dispose();
  }
}

export class Links {
  /** The model's, in its order, and then the attached objects. */
  readonly all: Link[] = [];
  private readonly byName = new Map<string, Link>();

  constructor({ frames, pairs }: RobotModel, mounts: readonly Mount[]) {
    const ofFrames = frames.map(({ link, shapes }, i) =>
      link === null ? null : this.add(new Link(link, mounts[i], shapes)),
    );
    for (const [i, j] of pairs) {
      const [a, b] = [ofFrames[i], ofFrames[j]];
      if (a && b) this.setChecked(a, b, true);
    }
  }

  get pairs(): [Link, Link][] {
    return this.all.flatMap((a) => [...a.partners].map((b): [Link, Link] => [a, b]));
  }

  /** `place` is the argument that the name came as. */
  named(name: string, place: string): Link {
    const link = this.byName.get(name);
    if (link) return link;
    if (typeof name !== 'string') throw badOption(place, name, 'the name of a link');
    const nearest = nearestName(name, [...this.byName.keys()]);
    throw new SolidhitError(
      'INVALID_OPTION',
      `${place} is ${describe(name)}, but the robot has no such link or attached object; ` +
        (nearest ? `did you mean ${describe(nearest)}?` : 'see robot.links.'),
    );
  }

  setChecked(a: Link, b: Link, isChecked: boolean): void {
    if (isChecked) {
      if (!a.isCheckedWith(b)) a.partners.add(b);
    } else {
      a.partners.delete(b);
      b.partners.delete(a);
    }
  }

  attach(name: string, holder: Link, shape: PlacedShape, touches: readonly Link[]): void {
    if (this.byName.has(name)) {
      throw new SolidhitError(
        'INVALID_OPTION',
        `The robot already has a link or attached object named ${describe(name)}; choose another name.`,
      );
    }
    const object = new Link(name, holder.mount, [], shape);
    for (const other of this.all) {
      const movesApart = other.mount.body !== holder.mount.body;
      if (movesApart && other.held.length > 0 && !touches.includes(other))
        object.partners.add(other);
    }
    this.add(object);
  }

  detach(object: Link): void {
    if (!object.isAttached) {
      throw new SolidhitError(
        'INVALID_OPTION',
        `${describe(object.name)} is one of the robot's own links; pass a name that was given to attach.`,
      );
    }
    this.all.splice(this.all.indexOf(object), 1);
    this.byName.delete(object.name);
    for (const other of this.all) other.partners.delete(object);
    object.release();
  }

  private add(link: Link): Link {
    this.all.push(link);
    this.byName.set(link.name, link);
    return link;
  }
}
