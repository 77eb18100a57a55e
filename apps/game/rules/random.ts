import { Quaternion, Vector3 } from 'three';

/** Seeded, so that a flight can be repeated. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = seed >>> 0;
  }

  /** A counter, scrambled by the finaliser of MurmurHash3. */
  between(low: number, high: number): number {
    let bits = (this.state = (this.state + 0x9e3779b9) >>> 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return low + ((high - low) * ((bits ^ (bits >>> 16)) >>> 0)) / 2 ** 32;
  }

  within(reach: number): number {
    return this.between(-reach, reach);
  }

  pick<T>(choices: readonly T[]): T {
    return choices[Math.floor(this.between(0, choices.length))];
  }

  direction(): Vector3 {
    return new Vector3().setFromSphericalCoords(1, Math.acos(this.within(1)), this.within(Math.PI));
  }

  rotation(): Quaternion {
    return new Quaternion().setFromAxisAngle(this.direction(), this.within(Math.PI));
  }
}
