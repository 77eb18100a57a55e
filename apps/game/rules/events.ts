import type { Vector3 } from 'three';
import type { Thing } from './things.js';

/**
 * - `thread`: the ship passed where its convex hull would have hit.
 * - `through`: it passed through an opening with room to spare.
 * - `blast`: a shot destroyed a mine. `ping`: one bounced off something else.
 * - `crash`: it lost a life. `bump`: it bounced, and lost only its chain.
 * - `grind`: two things knocked together.
 */
export type EventKind =
  | 'fire'
  | 'ping'
  | 'blast'
  | 'thread'
  | 'through'
  | 'crash'
  | 'bump'
  | 'grind'
  | 'repair'
  | 'sector'
  | 'over';

export interface GameEvent {
  kind: EventKind;
  point: Vector3;
  points: number;
  thing?: Thing;
}
