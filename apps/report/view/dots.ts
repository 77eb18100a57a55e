import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  type Color,
  MathUtils,
  Points,
  ShaderMaterial,
  type Vector2,
  Vector3,
} from 'three';
import type { Kind, Pair } from '../findings.js';

/** How near a click must be, in CSS pixels. */
const PICK_RADIUS = 12;

/** More dots than this would bury the model, so only the worst pairs get one. */
export const MOST_DOTS = 1000;

/** Dots shrink as they multiply, so that the model still shows. In CSS pixels. */
const diameterFor = (count: number): number => MathUtils.clamp(160 / Math.sqrt(count), 6, 13);

/** Where a world point is on a canvas, in CSS pixels, or null if the camera does not see it. */
export function toScreen(point: Vector3, camera: Camera, size: Vector2): [number, number] | null {
  const { x, y, z } = point.clone().project(camera);
  if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1) return null;
  return [(size.x * (1 + x)) / 2, (size.y * (1 - y)) / 2];
}

/** A dot for each listed pair, seen through the model. */
export class Dots {
  private readonly diameter = { value: 1 };
  private pairs: Pair[] = [];

  readonly object = new Points(
    new BufferGeometry(),
    new ShaderMaterial({
      uniforms: { diameter: this.diameter },
      vertexShader: /* glsl */ `
        uniform float diameter;
        attribute vec3 tint;
        varying vec3 colour;
        void main() {
          colour = tint;
          gl_PointSize = diameter;
          gl_Position = projectionMatrix * (modelViewMatrix * vec4(position, 1.0));
        }`,
      fragmentShader: /* glsl */ `
        uniform float diameter;
        varying vec3 colour;
        void main() {
          float inset = diameter * (0.5 - length(gl_PointCoord - 0.5));
          float rim =  1.0 - clamp(inset - 0.15 * diameter + 0.5, 0.0, 1.0);
          gl_FragColor = linearToOutputTexel(vec4(mix(colour, vec3(1.0), rim), clamp(inset, 0.0, 1.0)));
        }`,
      transparent: true,
      depthTest: false,
    }),
  );

  constructor(centre: Vector3) {
    this.object.position.copy(centre);
  }

  show(pairs: Pair[], colours: Record<Kind, Color>): void {
    // The worst are drawn last, on top.
    this.pairs = pairs.toSorted((p, q) => q.rank - p.rank).slice(-MOST_DOTS);
    const count = this.pairs.length;
    const positions = new Float32Array(3 * count);
    const tints = new Float32Array(3 * count);
    const offset = new Vector3();
    this.pairs.forEach(({ point, kind }, i) => {
      offset.fromArray(point).sub(this.object.position);
      offset.toArray(positions, 3 * i);
      colours[kind].toArray(tints, 3 * i);
    });
    this.diameter.value = diameterFor(count) * devicePixelRatio;
    this.object.geometry.dispose();
    this.object.geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positions, 3))
      .setAttribute('tint', new BufferAttribute(tints, 3));
  }

  pick({ offsetX, offsetY }: MouseEvent, camera: Camera, size: Vector2): Pair | null {
    let picked: Pair | null = null;
    let least = PICK_RADIUS;
    for (const pair of this.pairs) {
      const place = toScreen(new Vector3(...pair.point), camera, size);
      const miss = place ? Math.hypot(place[0] - offsetX, place[1] - offsetY) : Infinity;
      if (miss <= least) [picked, least] = [pair, miss];
    }
    return picked;
  }
}
