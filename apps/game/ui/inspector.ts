// The panel that shows what the library is doing, and switches how it does it.
import type { BroadPhaseKind, Hierarchy } from 'solidhit';
import { countTests } from 'solidhit/volumes';
import type { Settings } from '../rules/arena.js';
import type { Game } from '../rules/game.js';
import type { Overlay } from '../view/overlay.js';
import { element, write } from './dom.js';

/** Figures are means over this many seconds, since a browser's clock is coarser than a step's work. */
const WINDOW = 0.25;

const MEANS = ['collision-time', 'dynamics-time', 'volume-tests', 'triangle-tests', 'deferred'];

const choice = (id: string): HTMLSelectElement => element<HTMLSelectElement>(id);
const noTotals = (): Record<
  'frames' | 'seconds' | 'collision' | 'dynamics' | 'volumes' | 'triangles' | 'deferred',
  number
> => ({
  frames: 0,
  seconds: 0,
  collision: 0,
  dynamics: 0,
  volumes: 0,
  triangles: 0,
  deferred: 0,
});

export class Inspector {
  private totals = noTotals();

  constructor(
    private readonly overlay: Overlay,
    onSwitch: (settings: Settings) => void,
  ) {
    element('inspector').addEventListener('change', ({ target }) => {
      this.redraw();
      if (target !== choice('depth')) {
        onSwitch(this.settings);
        this.reset();
      }
      // The arrow keys go back to flying.
      if (document.body.dataset.mode === 'playing') (target as HTMLElement).blur();
    });
    this.redraw();
  }

  get settings(): Settings {
    return {
      hierarchy: choice('hierarchy').value as Hierarchy,
      broadPhase: choice('broad-phase').value as BroadPhaseKind,
      maxTests: Number(choice('budget').value),
    };
  }

  toggle(isOpen = !this.overlay.visible): void {
    if (isOpen !== this.overlay.visible) this.reset();
    this.overlay.visible = isOpen;
    element('inspector').hidden = !isOpen;
    element('inspect').ariaPressed = String(isOpen);
  }

  cycle(id: 'hierarchy' | 'broad-phase'): void {
    const list = choice(id);
    list.selectedIndex = (list.selectedIndex + 1) % list.length;
    list.dispatchEvent(new Event('change', { bubbles: true }));
    this.toggle(true);
  }

  /** Forgets what was measured, which was of other settings or another time. */
  reset(): void {
    this.totals = noTotals();
    for (const id of MEANS) write(id, '–');
    element('unmeasured').hidden = false;
  }

  /** Runs one step of a game, and notes its cost if the panel is open. */
  measure(game: Game, step: () => void): void {
    if (!this.overlay.visible) return step();
    const { totals } = this;
    const { volumeTests, triangleTests } = countTests(step);
    totals.volumes += volumeTests;
    totals.triangles += triangleTests;
    totals.collision += game.times.collision;
    totals.dynamics += game.times.dynamics;
    totals.deferred += game.touches.deferred;
  }

  endFrame(game: Game, seconds: number): void {
    if (!this.overlay.visible) return;
    write('contacts', this.overlay.contacts.marked);
    write('bodies', game.arena.things.length);
    if (seconds === 0) return;
    const { totals } = this;
    totals.frames++;
    if ((totals.seconds += seconds) < WINDOW) return;
    const mean = (total: number, digits: number): string => (total / totals.frames).toFixed(digits);
    write('collision-time', `${mean(totals.collision, 2)} ms`);
    write('dynamics-time', `${mean(totals.dynamics, 2)} ms`);
    write('volume-tests', mean(totals.volumes, 0));
    write('triangle-tests', mean(totals.triangles, 0));
    write('deferred', mean(totals.deferred, 1));
    element('unmeasured').hidden = true;
    this.totals = noTotals();
  }

  private redraw(): void {
    this.overlay.choose(this.settings.hierarchy, Number(choice('depth').value));
  }
}
