import { byId } from '../../shared/dom.js';
import type { Body } from '../body.js';

/** The toolbar's choices: which body is handled and looked into, and what a drag does to it. */
export class Selection {
  constructor(readonly bodies: Body[]) {}

  get body(): Body {
    return this.bodies.find((body) => radioOf(body).checked) ?? this.bodies[1];
  }

  get turning(): boolean {
    return byId<HTMLInputElement>('tool-turn').checked;
  }

  select(body: Body): void {
    radioOf(body).click();
  }
}

const radioOf = ({ label }: Body): HTMLInputElement => byId(`select-${label}`);
