import {
  AdditiveBlending,
  BufferAttribute,
  BufferGeometry,
  Color,
  Points,
  ShaderMaterial,
  Vector3,
} from 'three';
import { Random } from '../rules/random.js';
import { GLOW } from './textures.js';

const CAPACITY = 1500;
/** Per second. */
const DRAG = 2.2;

const vertexShader = /* glsl */ `
  attribute vec4 look;
  uniform float pixelsPerRadian;
  varying vec3 tint;
  void main() {
    vec4 seen = modelViewMatrix * vec4(position, 1.0);
    // A spark at the lens would fill the screen.
    tint = look.rgb * smoothstep(1.5, 6.0, -seen.z);
    gl_PointSize = look.a * pixelsPerRadian / max(3.0, -seen.z);
    gl_Position = look.a > 0.0 ? projectionMatrix * seen : vec4(2.0, 2.0, 2.0, 1.0);
  }`;

const fragmentShader = /* glsl */ `
  uniform sampler2D glow;
  varying vec3 tint;
  void main() {
    float core = texture2D(glow, gl_PointCoord).a;
    gl_FragColor = vec4(1.3 * tint + core * core * tint.g, core);
  }`;

export interface Spray {
  colour: Color;
  size: number;
  /** Seconds. */
  life: number;
  count?: number;
  /** The greatest random speed, on top of `drift`. */
  speed?: number;
  drift?: Vector3;
}

/** Glowing specks in a ring buffer: a new one replaces the oldest. */
export class Particles extends Points<BufferGeometry, ShaderMaterial> {
  private readonly specks = Array.from({ length: CAPACITY }, () => ({
    position: new Vector3(),
    velocity: new Vector3(),
    colour: new Color(),
    size: 0,
    life: 1,
    left: 0,
  }));
  private readonly random = new Random(2);
  private next = 0;

  constructor() {
    super(
      new BufferGeometry()
        .setAttribute('position', new BufferAttribute(new Float32Array(3 * CAPACITY), 3))
        .setAttribute('look', new BufferAttribute(new Float32Array(4 * CAPACITY), 4)),
      new ShaderMaterial({
        uniforms: { glow: { value: GLOW }, pixelsPerRadian: { value: 1 } },
        vertexShader,
        fragmentShader,
        blending: AdditiveBlending,
        transparent: true,
        depthWrite: false,
      }),
    );
    this.frustumCulled = false;
    this.renderOrder = 2;
  }

  spray(at: Vector3, { colour, size, life, count = 1, speed = 0, drift }: Spray): void {
    for (let i = 0; i < count; i++) {
      const speck = this.specks[this.next++ % CAPACITY];
      speck.position.copy(at);
      speck.velocity
        .copy(this.random.direction())
        .multiplyScalar(speed * this.random.between(0.2, 1));
      if (drift) speck.velocity.add(drift);
      speck.colour.copy(colour).convertLinearToSRGB();
      speck.size = size * this.random.between(0.7, 1.3);
      speck.life = speck.left = life * this.random.between(0.7, 1.3);
    }
  }

  age(seconds: number): void {
    const { position, look } = this.geometry.attributes;
    this.specks.forEach((speck, i) => {
      speck.left = Math.max(0, speck.left - seconds);
      const share = speck.left / speck.life;
      const { x, y, z } = speck.position.addScaledVector(
        speck.velocity.multiplyScalar(Math.exp(-DRAG * seconds)),
        seconds,
      );
      const { r, g, b } = speck.colour;
      position.setXYZ(i, x, y, z);
      look.setXYZW(i, r * share, g * share, b * share, speck.size * Math.sqrt(share));
    });
    position.needsUpdate = look.needsUpdate = true;
  }

  quench(): void {
    for (const speck of this.specks) speck.left = 0;
  }
}
