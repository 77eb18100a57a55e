// Turns keys, drags and held buttons into the rules' controls.
import { MathUtils, Vector2 } from 'three';
import { STEP } from '../rules/game.js';
import { type Controls, STEER_SPEED } from '../rules/ship.js';

type Action = 'left' | 'right' | 'up' | 'down' | 'anticlockwise' | 'clockwise' | 'fire';

/** By place on the keyboard, so that every layout has them under the same fingers. */
const KEYS: Partial<Record<string, Action>> = {
  ArrowLeft: 'left',
  KeyA: 'left',
  ArrowRight: 'right',
  KeyD: 'right',
  ArrowUp: 'up',
  KeyW: 'up',
  ArrowDown: 'down',
  KeyS: 'down',
  KeyQ: 'anticlockwise',
  KeyJ: 'anticlockwise',
  KeyE: 'clockwise',
  KeyL: 'clockwise',
  Space: 'fire',
  KeyK: 'fire',
};

/** A key starts this gently, so that a tap is a nudge, and reaches full strength after `RAMP` seconds. */
const NUDGE = 0.35;
const RAMP = 0.25;
/** How far the ship moves for a drag across the narrower side of the screen. */
const DRAG_REACH = 22;
/** Per second: how quickly the ship makes up a drag. */
const DRAG_RESPONSE = 18;

export class Input {
  /** By key code or pointer id. */
  private readonly held = new Map<string | number, Action>();
  /** Since the last step, so that a tap between two steps still counts. */
  private readonly pressed = new Set<Action>();
  private readonly axes = { x: 0, y: 0, roll: 0 };
  /** The part of the drag that the ship has yet to fly. */
  private readonly owed = new Vector2();
  private drag: PointerEvent | undefined;

  constructor(surface: HTMLElement, isPlaying: () => boolean) {
    addEventListener('keydown', (event) => {
      const action = KEYS[event.code];
      if (!action || !isPlaying() || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.hold(event.code, action);
    });
    addEventListener('keyup', ({ code }) => this.held.delete(code));
    for (const button of document.querySelectorAll<HTMLElement>('[data-hold]')) {
      button.addEventListener('pointerdown', ({ pointerId }) =>
        this.hold(pointerId, button.dataset.hold as Action),
      );
      button.addEventListener('contextmenu', (event) => event.preventDefault());
    }
    surface.addEventListener('pointerdown', (event) => (this.drag ??= event));
    addEventListener('pointermove', (event) => {
      if (event.pointerId !== this.drag?.pointerId) return;
      const move = new Vector2(
        event.clientX - this.drag.clientX,
        this.drag.clientY - event.clientY,
      );
      if (isPlaying())
        this.owed.addScaledVector(move, DRAG_REACH / Math.min(innerWidth, innerHeight));
      this.drag = event;
    });
    for (const type of ['pointerup', 'pointercancel'] as const) {
      addEventListener(type, ({ pointerId }) => {
        this.held.delete(pointerId);
        if (pointerId === this.drag?.pointerId) this.drag = undefined;
      });
    }
  }

  /** For one step. */
  read(): Controls {
    const active = new Set([...this.held.values(), ...this.pressed]);
    this.pressed.clear();
    const axis = (name: keyof Input['axes'], less: Action, more: Action): number => {
      const way = Number(active.has(more)) - Number(active.has(less));
      const strength = MathUtils.clamp(
        way * this.axes[name] + ((1 - NUDGE) * STEP) / RAMP,
        NUDGE,
        1,
      );
      return (this.axes[name] = way * strength);
    };
    const pull = this.owed
      .clone()
      .multiplyScalar(DRAG_RESPONSE / STEER_SPEED)
      .clampLength(0, 1);
    if (pull.length() < 0.01) pull.set(0, 0);
    this.owed.addScaledVector(pull, -STEER_SPEED * STEP);
    return {
      x: axis('x', 'left', 'right') || pull.x,
      y: axis('y', 'down', 'up') || pull.y,
      roll: axis('roll', 'clockwise', 'anticlockwise'),
      fire: active.has('fire'),
    };
  }

  /** A key or mouse button that comes up while the page has no focus is never reported. */
  release(): void {
    this.held.clear();
    this.pressed.clear();
    this.owed.set(0, 0);
    // A finger's end always is, so one that stays down through a pause steers on.
    if (this.drag?.pointerType !== 'touch') this.drag = undefined;
  }

  private hold(source: string | number, action: Action): void {
    this.held.set(source, action);
    this.pressed.add(action);
  }
}
