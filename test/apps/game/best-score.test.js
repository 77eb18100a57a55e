import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { BestScore } from '../../../apps/game/ui/best-score.js';

beforeEach(() => {
  const items = new Map();
  vi.stubGlobal('localStorage', {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
  });
});
afterEach(() => vi.unstubAllGlobals());

function flying() {
  const best = new BestScore();
  best.beginFlight();
  return best;
}

it('a lower score in another tab is neither stored nor called the best', () => {
  const [first, second] = [flying(), flying()];
  second.offer(100);
  first.offer(900);
  expect(second.isBeatenBy(400)).toBe(false);
  second.offer(400);
  expect([first.value, second.value, new BestScore().value]).toEqual([900, 900, 900]);
  second.offer(950);
  expect([second.isBeatenBy(950), first.isBeatenBy(900), first.value]).toEqual([true, false, 950]);
});

it('a score that a pause stored is still a new best, but only in that flight', () => {
  const best = flying();
  best.offer(300);
  expect(best.isBeatenBy(300)).toBe(true);
  best.beginFlight();
  expect(best.isBeatenBy(300)).toBe(false);
});

it('without storage, the best lasts for the visit', () => {
  vi.stubGlobal('localStorage', undefined);
  const best = flying();
  best.offer(300);
  best.beginFlight();
  best.offer(200);
  expect(best.value).toBe(300);
});
