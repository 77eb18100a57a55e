// Closed triangle meshes. The same triangles are drawn and collided.
import { ShapeUtils, Vector2, Vector3 } from 'three';

/** What a triangle is made of. The view chooses the colours. */
export type Paint =
  'stone' | 'vein' | 'metal' | 'glass' | 'neon' | 'door' | 'ember' | 'shell' | 'trim' | 'canopy';

export class Model {
  readonly points: Vector3[] = [];
  readonly triangles: { corners: [number, number, number]; paint: Paint }[] = [];
  /** The rims of the openings in a plate, which the view lights up. */
  readonly rims: { outline: Vector2[]; z: number }[] = [];

  get positions(): number[] {
    return this.points.flatMap((point) => point.toArray());
  }

  get indices(): number[] {
    return this.triangles.flatMap(({ corners }) => corners);
  }

  /** Skins convex sections that have as many corners each. A loop joins the last to the first. */
  loft(sections: Vector3[][], paint: (section: number, side: number) => Paint, loop = false): this {
    const [start, first] = [this.points.length, this.triangles.length];
    const sides = sections[0].length;
    const last = sections.length - 1;
    const at = (section: number, side: number): number =>
      start + (section % sections.length) * sides + (side % sides);
    this.points.push(...sections.flat());
    for (let i = 0; i < (loop ? last + 1 : last); i++) {
      for (let k = 0; k < sides; k++) {
        this.add(at(i, k), at(i, k + 1), at(i + 1, k + 1), paint(i, k));
        this.add(at(i, k), at(i + 1, k + 1), at(i + 1, k), paint(i, k));
      }
    }
    for (let k = 1; !loop && k < sides - 1; k++) {
      this.add(at(0, 0), at(0, k + 1), at(0, k), paint(0, k));
      this.add(at(last, 0), at(last, k), at(last, k + 1), paint(last - 1, k));
    }
    return this.faceOutward(first);
  }

  /** A flat plate across the z axis, with holes. */
  plate(outline: Vector2[], holes: Vector2[][], depth: number, face: Paint, edge: Paint): this {
    const wound = (loop: Vector2[], clockwise: boolean): Vector2[] =>
      ShapeUtils.isClockWise(loop) === clockwise ? loop : loop.toReversed();
    const loops = [wound(outline, false), ...holes.map((hole) => wound(hole, true))];
    const flat = loops.flat();
    const [front, back] = [this.points.length, this.points.length + flat.length];
    for (const z of [depth / 2, -depth / 2])
      this.points.push(...flat.map(({ x, y }) => new Vector3(x, y, z)));
    for (const [a, b, c] of ShapeUtils.triangulateShape(loops[0], loops.slice(1))) {
      this.add(front + a, front + b, front + c, face);
      this.add(back + a, back + c, back + b, face);
    }
    let start = 0;
    for (const { length } of loops) {
      for (let k = 0; k < length; k++) {
        const [a, b] = [start + k, start + ((k + 1) % length)];
        this.add(front + a, back + a, back + b, edge);
        this.add(front + a, back + b, front + b, edge);
      }
      start += length;
    }
    this.rims.push(...loops.slice(1).map((hole) => ({ outline: hole, z: depth / 2 })));
    return this;
  }

  private add(a: number, b: number, c: number, paint: Paint): void {
    this.triangles.push({ corners: [a, b, c], paint });
  }

  /** Turns the triangles from `first` on over if they enclose a negative volume. */
  private faceOutward(first: number): this {
    const added = this.triangles.slice(first);
    let volume = 0;
    for (const { corners } of added) {
      const [a, b, c] = corners.map((corner) => this.points[corner]);
      volume += a.dot(b.clone().cross(c));
    }
    if (volume < 0) for (const { corners } of added) corners.reverse();
    return this;
  }
}

export function circle(radius: number, corners: number): Vector2[] {
  return Array.from({ length: corners }, (_, i) => {
    const angle = (2 * Math.PI * i) / corners;
    return new Vector2(radius * Math.cos(angle), radius * Math.sin(angle));
  });
}

/** A point of a tube that runs around the z axis, `out` from that axis. */
export function aroundAxis(angle: number, out: number, z: number): Vector3 {
  return new Vector3(out * Math.cos(angle), out * Math.sin(angle), z);
}
