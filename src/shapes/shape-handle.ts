import { DISPOSE } from '../math/dispose.js';
import { describe, SolidhitError } from '../math/errors.js';
import { checkKeys, isList } from '../math/options.js';
import type { KernelShape } from '../runtime/kernel-shape.js';
import type { Shape } from './shape.js';

interface Freeable {
  free(): void;
}

/** Only a backstop: engines may never collect a small handle, however much it holds. */
let finaliser: FinalizationRegistry<Freeable> | undefined;

/** What a user holds of a shape: the right to use its kernel memory until it is disposed of. */
export abstract class ShapeHandle<Body extends KernelShape> implements Shape {
  abstract readonly kind: string;
  /**
   * The handle itself, even when called on a reactive framework's proxy of it. Going through this
   * keeps the caller's traps away from the body, where they would run in the middle of a query.
   */
  readonly self = (): this => this;
  protected readonly holder: BodyHolder<Body>;

  constructor(body: Body) {
    this.holder = new BodyHolder(body);
    finaliser ??= new FinalizationRegistry((holder) => holder.free());
    finaliser.register(this, this.holder);
  }

  /** `name` is the argument that the shape came as. */
  body(name: string): Body {
    const { body } = this.self().holder;
    if (body) return body;
    throw new SolidhitError(
      'DISPOSED',
      `${name} is a ${this.kind} that has been disposed of; create it again, or dispose of it later.`,
    );
  }

  dispose(): void {
    this.self().holder.free();
  }

  [DISPOSE](): void {
    this.dispose();
  }
}

/** Shared by a handle and the finaliser, so that whichever comes second finds nothing to free. */
class BodyHolder<Body extends Freeable> implements Freeable {
  constructor(public body: Body | null) {}

  free(): void {
    this.body?.free();
    this.body = null;
  }
}

export function notAShape(name: string, value: unknown, expected: string): SolidhitError {
  const given = value instanceof ShapeHandle ? `a ${value.kind}` : describe(value);
  return new SolidhitError('INVALID_GEOMETRY', `${name} is ${given}; pass ${expected}.`);
}

/** A shape that offers nothing but its kind. */
export class PlainHandle<Body extends KernelShape> extends ShapeHandle<Body> {
  constructor(
    readonly kind: string,
    body: Body,
  ) {
    super(body);
  }
}

/** For a function that takes a shape's body more than once. What is no shape is left to `shapeBody`. */
export function unwrapped<S extends Shape>(shape: S): S {
  return shape instanceof ShapeHandle ? shape.self() : shape;
}

/** Call it after the caller's getters have run, since one of them could dispose of the shape. */
export function shapeBody(shape: Shape, name: string): KernelShape {
  if (shape instanceof ShapeHandle) return shape.body(name);
  throw notAShape(name, shape, 'a shape, such as one made by triangleMesh or sphere');
}

/** Checks a constructor's one argument. */
export function checkArgument(options: unknown, constructorName: string, expected: string): void {
  if (typeof options !== 'object' || options === null) {
    throw notAShape(`The argument of ${constructorName}`, options, expected);
  }
}

/** As checkKeys, but a bare array or shape passes, to be refused for the field that it lacks. */
export const checkFields: typeof checkKeys = (given, owner, known) => {
  if (!isList(given) && !(given instanceof ShapeHandle)) checkKeys(given, owner, known);
};
