import { recall, remember } from './memory.js';

/** The best score of all tabs. Storage is read before each use, since another may have written. */
export class BestScore {
  private highest = 0;
  /** The highest that did not come from the present flight. */
  private toBeat = 0;

  get value(): number {
    this.catchUp();
    return this.highest;
  }

  beginFlight(): void {
    this.toBeat = this.value;
  }

  /** Takes the present flight's score so far. */
  offer(score: number): void {
    if (score > this.value) remember('best', (this.highest = score));
  }

  isBeatenBy(score: number): boolean {
    this.catchUp();
    return score > this.toBeat;
  }

  private catchUp(): void {
    const stored = recall('best');
    if (stored > this.highest) this.highest = this.toBeat = stored;
  }
}
