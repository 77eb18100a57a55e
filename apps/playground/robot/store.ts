import type { Answers, Workcell } from './rules/workcell.js';

/** A view or a panel. */
export interface Display {
  /** Called before `show`, whenever the robot is another. */
  setWorkcell?(cell: Workcell): void;
  show?(cell: Workcell, answers: Answers): void;
}

/** Holds the present workcell, and keeps every display true to it. */
export class Store {
  private readonly displays: Display[] = [];

  constructor(public cell: Workcell) {}

  watch(...displays: Display[]): void {
    this.displays.push(...displays);
    for (const display of displays) display.setWorkcell?.(this.cell);
    this.change();
  }

  replace(cell: Workcell): void {
    this.cell.dispose();
    this.cell = cell;
    for (const display of this.displays) display.setWorkcell?.(cell);
    this.change();
  }

  /** Makes an edit, and shows its outcome. */
  change(edit?: (cell: Workcell) => void): void {
    edit?.(this.cell);
    const answers = this.cell.answer();
    for (const display of this.displays) display.show?.(this.cell, answers);
  }
}
