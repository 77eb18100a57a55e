import { byId, setText } from '../../../shared/dom.js';
import type { Path } from '../rules/path.js';
import type { Workcell } from '../rules/workcell.js';
import type { Display, Store } from '../store.js';

/** In radians a second, along the path. */
const SPEED = 1.2;
/** However short or long the path, in seconds. */
const [SHORTEST_PLAY, LONGEST_PLAY] = [1, 8];

const painted = (): Promise<void> =>
  new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** Sets a path's ends, plans it and plays it. */
export class PlannerPanel implements Display {
  private readonly plan = byId('plan');
  private readonly play = byId<HTMLButtonElement>('play');
  private readonly along = byId<HTMLInputElement>('along');
  private path: Path | null = null;
  /** The frame that is asked for, while the path plays. */
  private frame: number | null = null;
  /** Where this panel last put the robot. */
  private placed: readonly number[] | null = null;

  constructor(private readonly store: Store) {
    for (const end of ['start', 'goal'] as const) {
      byId(`set-${end}`).addEventListener('click', () => store.change((cell) => cell.setEnd(end)));
    }
    this.plan.addEventListener('click', () => void this.findPath());
    this.play.addEventListener('click', () => (this.frame === null ? this.resume() : this.pause()));
    this.along.addEventListener('input', () => {
      this.pause();
      this.goTo(this.along.valueAsNumber / 100);
    });
  }

  show({ q, goal, path }: Workcell): void {
    if (path !== this.path) this.along.valueAsNumber = 0;
    // Whoever else moves the robot takes it over.
    if (path !== this.path || q !== this.placed) this.pause();
    this.path = path;
    this.plan.ariaDisabled = String(!goal);
    this.play.disabled = this.along.disabled = !path;
  }

  private async findPath(): Promise<void> {
    const answer = byId('path');
    if (answer.ariaBusy === 'true') return;
    answer.ariaBusy = 'true';
    setText(this.plan, 'Planning…');
    await painted();
    this.store.change((cell) => cell.findPath());
    answer.ariaBusy = 'false';
    setText(this.plan, 'Plan');
    if (!matchMedia('(prefers-reduced-motion: reduce)').matches) this.resume();
  }

  private goTo(share: number): void {
    const q = this.path?.at(share);
    if (!q) return;
    this.along.valueAsNumber = 100 * share;
    this.store.change((cell) => (cell.q = this.placed = q));
  }

  private resume(): void {
    if (!this.path) return;
    const seconds = Math.min(Math.max(this.path.length / SPEED, SHORTEST_PLAY), LONGEST_PLAY);
    const from = (this.along.valueAsNumber / 100) % 1;
    let began: number | undefined;
    const advance = (now: number): void => {
      began ??= now;
      const share = Math.min(from + (now - began) / 1000 / seconds, 1);
      this.frame = requestAnimationFrame(advance);
      this.goTo(share);
      if (share === 1) this.pause();
    };
    this.pause();
    this.goTo(from);
    this.frame = requestAnimationFrame(advance);
    setText(this.play, 'Pause');
  }

  private pause(): void {
    if (this.frame !== null) cancelAnimationFrame(this.frame);
    this.frame = null;
    setText(this.play, 'Play');
  }
}
