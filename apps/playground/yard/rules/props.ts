import { box, capsule, compound, type Shape, sphere } from 'solidhit';
import type { Body, BodyOptions, Simulation } from 'solidhit/dynamics';
import type { Triple } from '../../model.js';

/** A primitive as plain numbers, from which both its shape and its picture are made. */
export type Form =
  | { kind: 'box'; halfExtents: Triple }
  | { kind: 'capsule'; radius: number; halfHeight: number }
  | { kind: 'sphere'; radius: number };

export type Role =
  | 'floor'
  | 'kerb'
  | 'fence'
  | 'stairs'
  | 'deck'
  | 'platform'
  | 'crate'
  | 'heavy crate'
  | 'paddle'
  | 'ragdoll'
  | 'character';

/** The group of what lies about, to be pushed. */
export const LOOSE = 2;

/** A body of the yard. Its forms share its origin. */
export interface Prop {
  role: Role;
  forms: Form[];
  body: Body;
}

export const block = (...halfExtents: Triple): Form => ({ kind: 'box', halfExtents });

function shapeOf(form: Form): Shape {
  if (form.kind === 'box') return box({ halfExtents: form.halfExtents });
  if (form.kind === 'sphere') return sphere({ radius: form.radius });
  return capsule({ radius: form.radius, halfHeight: form.halfHeight });
}

/** Adds bodies to a simulation, and remembers what each looks like. */
export class Props {
  readonly all: Prop[] = [];
  private readonly shapes: Shape[] = [];

  constructor(readonly simulation: Simulation) {}

  add(role: Role, forms: Form[], options: Omit<BodyOptions, 'shape'>): Body {
    const parts = forms.map(shapeOf);
    const shape =
      parts.length > 1 ? compound({ children: parts.map((shape) => ({ shape })) }) : parts[0];
    const body = this.simulation.addBody({ ...options, shape, data: role });
    this.shapes.push(shape, ...parts);
    this.all.push({ role, forms, body });
    return body;
  }

  dispose(): void {
    for (const shape of new Set(this.shapes)) shape.dispose();
  }
}

export const roleOf = (body: Body): Role => body.data as Role;
