import { CanvasTexture, DataTexture, LinearFilter, RepeatWrapping, type Texture } from 'three';
import { Random } from '../rules/random.js';

function painted(size: number, paint: (pen: CanvasRenderingContext2D) => void): Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size });
  paint(canvas.getContext('2d') as CanvasRenderingContext2D);
  return new CanvasTexture(canvas);
}

export const GLOW = painted(64, (pen) => {
  const gradient = pen.createRadialGradient(32, 32, 0, 32, 32, 32);
  for (let i = 0; i <= 8; i++)
    gradient.addColorStop(i / 8, `rgb(255 255 255 / ${(1 - i / 8) ** 2.5})`);
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, 64, 64);
});

/** A diagonal mesh on tinted glass, so that a barrier is plain to see and to see through. */
export const LATTICE = painted(128, (pen) => {
  pen.fillStyle = 'rgb(40 110 200 / 0.42)';
  pen.fillRect(0, 0, 128, 128);
  pen.strokeStyle = 'rgb(150 225 255 / 0.5)';
  pen.lineWidth = 3;
  pen.stroke(new Path2D('M0 0L128 128M128 0L0 128'));
});
LATTICE.wrapS = LATTICE.wrapT = RepeatWrapping;
LATTICE.repeat.setScalar(0.6);
LATTICE.anisotropy = 4;

const random = new Random(5);
export const NOISE = new DataTexture(
  Uint8Array.from({ length: 4 * 64 * 64 }, () => random.between(0, 256)),
  64,
  64,
);
NOISE.wrapS = NOISE.wrapT = RepeatWrapping;
NOISE.magFilter = NOISE.minFilter = LinearFilter;
NOISE.needsUpdate = true;
