// Turns the keys and the stick into the character's heading.
import { Vector2 } from 'three';
import type { Heading } from '../rules/character.js';

/** Right and down on the screen. By place on the keyboard, so that any layout has them together. */
const KEYS: Partial<Record<string, Vector2>> = {
  ArrowLeft: new Vector2(-1, 0),
  KeyA: new Vector2(-1, 0),
  ArrowRight: new Vector2(1, 0),
  KeyD: new Vector2(1, 0),
  ArrowUp: new Vector2(0, -1),
  KeyW: new Vector2(0, -1),
  ArrowDown: new Vector2(0, 1),
  KeyS: new Vector2(0, 1),
};
/** The share of the stick's radius at which the character walks at full speed. */
const FULL_TILT = 0.6;

export class Steering {
  private readonly held = new Map<string, Vector2>();
  private readonly tilt = new Vector2();

  constructor(private readonly stick: HTMLElement) {
    addEventListener('keydown', (event) => {
      const way = KEYS[event.code];
      if (!way || event.ctrlKey || event.metaKey || event.altKey) return;
      // A slider that has the focus keeps its arrows.
      if (event.target instanceof HTMLInputElement && event.code.startsWith('Arrow')) return;
      event.preventDefault();
      this.held.set(event.code, way);
    });
    addEventListener('keyup', ({ code }) => this.held.delete(code));
    // A key that comes up while the page has no focus is never reported.
    addEventListener('blur', () => this.held.clear());

    stick.addEventListener('pointerdown', (event) => {
      stick.setPointerCapture(event.pointerId);
      this.follow(event);
    });
    stick.addEventListener('pointermove', (event) => {
      if (stick.hasPointerCapture(event.pointerId)) this.follow(event);
    });
    stick.addEventListener('lostpointercapture', () => this.lean(0, 0));
    stick.addEventListener('contextmenu', (event) => event.preventDefault());
  }

  /** Up on the screen is away from a camera that has orbited to this azimuth. */
  heading(azimuth: number): Heading {
    const way = this.tilt.clone();
    for (const key of this.held.values()) way.add(key);
    way.rotateAround(new Vector2(), -azimuth);
    return { x: way.x, z: way.y };
  }

  private follow({ clientX, clientY }: PointerEvent): void {
    const { x, y, width, height } = this.stick.getBoundingClientRect();
    const reach = (FULL_TILT * width) / 2;
    this.lean((clientX - x - width / 2) / reach, (clientY - y - height / 2) / reach);
  }

  private lean(x: number, y: number): void {
    this.tilt.set(x, y).clampLength(0, 1);
    this.stick.style.setProperty('--x', String(this.tilt.x));
    this.stick.style.setProperty('--y', String(this.tilt.y));
  }
}
