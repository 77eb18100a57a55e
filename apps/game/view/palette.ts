import { Color } from 'three';

/** Colours that mean something, the same in every sector. */
export const SAFE = new Color(0x6ff7ff);
export const DANGER = new Color(0xff3d6e);
export const REWARD = new Color(0xffd36b);

/** The sky's deep, its clouds and its sun, for each sector in turn. */
const SKIES = [
  [0x070a24, 0x5a2d8c, 0xff9a5c],
  [0x03121f, 0x0f6a80, 0xffe2a0],
  [0x12061f, 0x8f2462, 0xffb08a],
  [0x040b26, 0x2747b0, 0xc9c2ff],
  [0x140810, 0x8f3c22, 0xffd27a],
].map((colours) => colours.map((colour) => new Color(colour)));

export class Palette {
  readonly deep = SKIES[0][0].clone();
  readonly cloud = SKIES[0][1].clone();
  readonly sun = SKIES[0][2].clone();

  fadeTo(sector: number, seconds: number): void {
    const target = SKIES[(sector - 1) % SKIES.length];
    [this.deep, this.cloud, this.sun].forEach((colour, i) =>
      colour.lerp(target[i], 1 - Math.exp(-seconds)),
    );
  }
}
