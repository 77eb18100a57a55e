import { Vector3 } from 'three';
import type { Body } from './body.js';
import type { Placement } from './model.js';
import { Lane, type Output } from './work/lane.js';
import type { QUERIES, Question } from './work/queries.js';

export type QueryName = keyof typeof QUERIES;

/** The last reply to a query, the poses that it was for, and the smaller body's radius. */
export type Answer<Name extends QueryName> = { poses: Placement[]; size: number } & (
  { output: Output<Name> } | { error: string }
);

/** The two queries that can take long have their own worker, so the others keep up with a drag. */
const GROUPS: QueryName[][] = [
  ['gap', 'cut'],
  ['relation', 'move'],
];

/** A query on poses that are gone is given this long, since a new worker must load the shapes. */
const PATIENCE_MS = 2000;

/** Keeps the answers up to date. Poses that come and go while a worker is busy are skipped. */
export class LiveQueries {
  answers: { [Name in QueryName]?: Answer<Name> } = {};
  private question: Question = { poses: [], tolerance: undefined };
  private readonly groups = GROUPS.map((names) => ({ names, lane: new Lane(), running: false }));

  constructor(
    private readonly bodies: Body[],
    private readonly onChange: () => void,
  ) {
    for (const body of bodies) {
      body.on('pose', () => this.ask());
      body.on('model', () => {
        this.answers = {};
        for (const { lane } of this.groups) lane.interrupt();
        this.ask();
      });
    }
  }

  /** Whether the answer is for the bodies as they are now. */
  isFresh(name: QueryName): boolean {
    return this.answers[name]?.poses === this.question.poses;
  }

  setTolerance(tolerance: number | undefined): void {
    this.question = { ...this.question, tolerance };
    this.ask();
  }

  private ask(): void {
    this.question = { ...this.question, poses: this.bodies.map(({ placement }) => placement) };
    for (const group of this.groups) void this.catchUp(group);
    this.onChange();
  }

  private async catchUp(group: (typeof this.groups)[number]): Promise<void> {
    if (group.running || this.bodies.some(({ model }) => !model)) return;
    group.running = true;
    // Changes that are made together are asked about together.
    await Promise.resolve();
    while (!group.names.every((name) => this.isFresh(name))) {
      for (const name of group.names) {
        if (this.isFresh(name)) continue;
        const { question } = this;
        const models = this.bodies.flatMap(({ model }) => model ?? []);
        const size = Math.min(...this.bodies.map(({ radius }) => radius));
        const watch = setInterval(() => {
          if (question !== this.question) group.lane.interrupt();
        }, PATIENCE_MS);
        const outcome = await group.lane.run(name, question, { models });
        clearInterval(watch);
        if (!outcome) break;
        this.answers = { ...this.answers, [name]: { ...outcome, poses: question.poses, size } };
        this.onChange();
      }
    }
    group.running = false;
  }
}

/** What a query found, unless it failed or has yet to answer. */
export const valueOf = <Value>(
  answer: { output: { value: Value } } | { error: string } | undefined,
): Value | undefined => (answer && 'output' in answer ? answer.output.value : undefined);

/** `penetration` is right to about this share of the size, on curved shapes. */
const MOVE_ROUNDING = 1e-7;

/** The move of B that ends the overlap, or null if the bodies at most touch. */
export function separatingMove(answer: Answer<'move'> | undefined): Vector3 | null {
  const found = valueOf(answer);
  if (!answer || !found || found.depth <= MOVE_ROUNDING * answer.size) return null;
  return new Vector3().copy(found.normal).multiplyScalar(found.depth);
}
