import type { Vec3 } from 'solidhit';
import { Color } from 'three';
import type { Drawing } from '../model.js';

/** Hues this far apart never repeat, and those that follow each other differ most. */
const GOLDEN_SHARE = (Math.sqrt(5) - 1) / 2;

interface Vertices {
  positions: number[];
  colours: number[];
}

/** Collects a `Drawing` of many items, each in a colour of its own. */
export class Sketch {
  private readonly faces: Vertices = { positions: [], colours: [] };
  private readonly lines: Vertices = { positions: [], colours: [] };
  private readonly colour = new Color();
  private items = 0;

  beginItem(): void {
    const item = this.items++;
    this.colour.setHSL(0.58 + item * GOLDEN_SHARE, 0.62, 0.54 + 0.06 * (item % 3), 'srgb');
  }

  /** Fills a convex polygon. */
  fill(corners: Vec3[]): void {
    for (let i = 2; i < corners.length; i++) {
      this.add(this.faces, corners[0], corners[i - 1], corners[i]);
    }
  }

  outline(corners: Vec3[]): void {
    corners.forEach((corner, i) => this.add(this.lines, corner, corners[(i + 1) % corners.length]));
  }

  finish(): Drawing {
    const pack = ({ positions, colours }: Vertices): Drawing['faces'] => ({
      positions: new Float32Array(positions),
      colours: new Float32Array(colours),
    });
    return { faces: pack(this.faces), lines: pack(this.lines) };
  }

  private add(to: Vertices, ...points: Vec3[]): void {
    for (const { x, y, z } of points) {
      to.positions.push(x, y, z);
      to.colours.push(this.colour.r, this.colour.g, this.colour.b);
    }
  }
}
