import { type Color, DataTexture, FloatType, RGBAFormat, type Vector3 } from 'three';
import type { PlacedPart } from './model.js';

/** Four texels each make 2048, the width that WebGL 2 guarantees. */
export const PARTS_PER_ROW = 512;

const NUMBERS_PER_PART = 16;
const COLOUR_AT = 12;

/** What the shaders know of each part: the three rows of its pose, then its colour. */
export class PartTable {
  readonly texture: DataTexture;
  private readonly numbers: Float32Array;

  constructor(private readonly parts: PlacedPart[]) {
    const rows = Math.max(Math.ceil(parts.length / PARTS_PER_ROW), 1);
    this.numbers = new Float32Array(rows * PARTS_PER_ROW * NUMBERS_PER_PART);
    this.texture = new DataTexture(this.numbers, 4 * PARTS_PER_ROW, rows, RGBAFormat, FloatType);
  }

  /** Subtracts `origin` in float64, so that float32 is at its finest there. */
  placeAround(origin: Vector3): void {
    this.parts.forEach(({ pose: { elements } }, part) => {
      for (let row = 0; row < 3; row++) {
        const at = NUMBERS_PER_PART * part + 4 * row;
        for (let axis = 0; axis < 3; axis++) this.numbers[at + axis] = elements[4 * axis + row];
        this.numbers[at + 3] = elements[12 + row] - origin.getComponent(row);
      }
    });
    this.texture.needsUpdate = true;
  }

  paint(colourOf: (part: number) => Color): void {
    for (const part of this.parts.keys()) {
      colourOf(part).toArray(this.numbers, NUMBERS_PER_PART * part + COLOUR_AT);
    }
    this.texture.needsUpdate = true;
  }
}
