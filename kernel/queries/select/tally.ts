import { Values } from '../../memory/pointers';

/** What a search is for. */
export enum Goal {
  List,
  AnyTaken,
  AnyLeft,
}

/** What a search has found. */
@unmanaged
export class Tally {
  goal: Goal;
  /** For a list, with `SPARE_WORDS` more room than the shape has triangles. */
  triangles: Values<i32>;
  /** How many are listed, or else 1 once the goal is met. */
  count: i32;

  get isOver(): bool {
    return this.goal != Goal.List && this.count > 0;
  }

  start(goal: Goal, triangles: Values<i32>): Tally {
    this.goal = goal;
    this.triangles = triangles;
    this.count = 0;
    return this;
  }

  add(triangle: i32, isTaken: bool): void {
    if (this.goal != Goal.List) this.note(isTaken);
    else if (isTaken) this.triangles.set(this.count++, triangle);
  }

  /** For triangles that need no listing. */
  note(areTaken: bool): void {
    if (this.goal == (areTaken ? Goal.AnyTaken : Goal.AnyLeft)) this.count = 1;
  }
}
