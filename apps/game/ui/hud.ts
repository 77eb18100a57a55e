import type { Encounter } from '../rules/course.js';
import type { EventKind, GameEvent } from '../rules/events.js';
import { type Game, THREADS_PER_LIFE } from '../rules/game.js';
import { element, write } from './dom.js';

/** Said the first time that each comes up: for keys, then for touch if that differs. */
const HINTS: Record<Encounter, string[]> = {
  mines: ['Hold Space to shoot the mines', 'Hold Fire to shoot the mines'],
  ring: [
    'Steer through the ring with the arrows or W A S D',
    'Drag anywhere to steer through the ring',
  ],
  keyhole: [
    'Roll with Q and E until your outline turns green',
    'Roll until your outline turns green',
  ],
  gate: ['Shoot the gate open'],
  rocks: ['Tuck a rock between wing and fin to thread it'],
  rotor: ['Slip between the blades'],
  corkscrew: ['Keep rolling'],
  turning: ['This one turns. Roll with it'],
};
const HINT_RANGE = 75;

const CALLS: Partial<Record<EventKind, string>> = {
  thread: 'Threaded',
  through: 'Clean',
  bump: 'Bump',
  repair: 'Extra ship',
};

export class Hud {
  reset(): void {
    element('calls').replaceChildren();
  }

  update(game: Game): void {
    write('score', game.score);
    write('chain', game.chain > 1 ? `×${game.chain}` : '');
    write(
      'sector',
      `Sector ${game.sector} · ${Math.max(0, Math.floor(game.distance)).toLocaleString('en')} m`,
    );
    const lives = element('lives');
    lives.ariaLabel = `Ships: ${game.lives}`;
    [...lives.children].forEach((ship, i) => ship.classList.toggle('lost', i >= game.lives));
    element('repair').style.width =
      `${(100 * (game.threads % THREADS_PER_LIFE)) / THREADS_PER_LIFE}%`;
    write('hint', this.hintFor(game));
  }

  /** `place` is in shares of the screen. */
  announce({ kind, points }: GameEvent, game: Game, place: { x: number; y: number }): void {
    if (kind === 'crash' || kind === 'over') element('flash').animate({ opacity: [1, 0] }, 700);
    const name = kind === 'sector' ? `Sector ${game.sector}` : CALLS[kind];
    if (!name && points === 0) return;
    const call = document.createElement('div');
    call.className = `call ${kind}`;
    call.textContent = [name, points && `+${points.toLocaleString('en')}`]
      .filter(Boolean)
      .join(' ');
    if (!name)
      Object.assign(call.style, { left: `${100 * place.x}%`, top: `${100 * place.y - 7}%` });
    else element('calls').querySelector(`.${kind}`)?.remove();
    call.addEventListener('animationend', () => call.remove());
    element('calls').append(call);
  }

  private hintFor({ course, distance }: Game): string {
    const next = course.novelties[0];
    if (!next || next.distance - distance > HINT_RANGE) return '';

    return HINTS[next.encounter].at(document.body.classList.contains('touch') ? -1 : 0) ?? '';
  }
}
