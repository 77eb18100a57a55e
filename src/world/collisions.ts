// One update: from the boxes that moved, to the pairs that began, ended and are colliding.
import { grown } from '../geometry/allocate.js';
import { badOption } from '../math/options.js';
import type { HierarchyKind } from '../runtime/hierarchy.js';
import { type Candidate, Candidates } from './candidates.js';
import { type IndexSet, type PairFinder, PairList } from './finders/pair-finder.js';
import { OrderedPairs, PairsOut } from './ordered-pairs.js';
import { testNow, testUntil } from './pair-test.js';
import { Perception } from './perception.js';
import type { ColliderNode } from './scene-node.js';
import type { Scene } from './scene.js';
import { TestQueue } from './test-queue.js';
import type { Update, UpdateOptions } from './types.js';

/** While others wait, one pair gets at most this share of the time. */
const MOST_TIME_SHARE = 1 / 4;

export interface Budget {
  /** By `performance.now()`; Infinity for none. */
  deadline: number;
  timeoutMs: number;
  maxTests: number;
  hasViewer: boolean;
  priority: UpdateOptions<unknown>['priority'];
}

export class Collisions {
  readonly perception: Perception;
  private readonly moved: IndexSet;
  private readonly overlaps = new PairList();
  private readonly candidates = new Candidates();
  private readonly untested = new OrderedPairs(1, (record) => record.needsTest);
  private readonly colliding = new OrderedPairs(2, (record) => record.isColliding);
  private readonly queue = new TestQueue();
  private readonly began = new PairsOut();
  private readonly ended = new PairsOut();
  private readonly collidingOut = new PairsOut();
  private readonly deferred = new PairsOut();
  private readonly report: Update<unknown> = {
    began: this.began.pairs,
    ended: this.ended.pairs,
    colliding: this.collidingOut.pairs,
    deferred: this.deferred.pairs,
  };
  /** Whether any pair has started or stopped colliding since the last report. */
  private hasNews = false;
  private updateCount = 0;
  /** By slot, how many of a moved collider's records the broad phase has just confirmed. */
  private seenCounts: Uint32Array = new Uint32Array(0);
  /** Pairs ignored since the last update, whose records go then unless that is undone. */
  private readonly newlyIgnored: [ColliderNode, ColliderNode][] = [];

  constructor(
    private readonly scene: Scene,
    private readonly finder: PairFinder,
    private readonly hierarchy: HierarchyKind,
  ) {
    this.moved = scene.watch();
    this.perception = new Perception(scene.boxes);
  }

  /** If a step throws, what it had not finished waits for the next update, and no event is lost. */
  update(budget: Budget): Update<unknown> {
    this.scene.bringUpToDate();
    this.dropIgnored();
    if (this.moved.count > 0) this.findCandidates();
    this.perception.followMotion(this.moved);
    this.moved.clear();
    if (budget.deadline === Infinity && budget.maxTests === Infinity) {
      this.untested.forEachUnsettled(this.testWithoutLimit);
    } else this.testWithin(budget);
    return this.finishReport();
  }

  dropPairsOf({ slot }: ColliderNode): void {
    for (let record; (record = this.candidates.at(slot, 0));) this.drop(record);
  }

  setIgnored(a: ColliderNode, b: ColliderNode, isIgnored: boolean): void {
    if (isIgnored !== (a.ignored?.has(b) ?? false)) a.isRefiltered = b.isRefiltered = true;
    if (isIgnored) {
      (a.ignored ??= new Set()).add(b);
      (b.ignored ??= new Set()).add(a);
      this.newlyIgnored.push([a, b]);
    } else if (a.ignored?.delete(b)) {
      b.ignored?.delete(a);
      // The broad phase reports only the pairs of what has moved.
      (a.fixed ? b : a).markStale();
    }
  }

  dispose(): void {
    this.finder.dispose();
  }

  private drop(record: Candidate): void {
    this.hasNews ||= record.isColliding;
    this.candidates.drop(record);
  }

  private dropIgnored(): void {
    for (let pair = this.newlyIgnored.pop(); pair; pair = this.newlyIgnored.pop()) {
      const [a, b] = pair;
      const record = a.owner && a.ignored?.has(b) && this.candidates.find(a.slot, b.slot);
      if (record) this.drop(record);
    }
  }

  private findCandidates(): void {
    const { moved, overlaps, candidates } = this;
    const { boxes } = this.scene;
    // Kept within the integers that an engine stores unboxed.
    const now = (this.updateCount = (this.updateCount + 1) % 2 ** 30);
    overlaps.count = 0;
    this.finder.findPairs(boxes, moved, overlaps);
    candidates.reserve(boxes.count);
    const seen = (this.seenCounts = grown(Uint32Array, this.seenCounts, boxes.count));
    for (let i = 0; i < moved.count; i++) seen[moved.items[i]] = 0;
    for (let i = 0; i < overlaps.count; i++) {
      const p = overlaps.items[2 * i];
      const q = overlaps.items[2 * i + 1];
      const record = candidates.find(p, q) ?? this.admit(p, q);
      if (!record) continue;
      seen[p]++;
      seen[q]++;
      record.seenAt = now;
      record.needsTest = true;
      this.untested.add(record);
    }
    // Boxes that have parted need no test to end their pair.
    for (let i = 0; i < moved.count; i++) {
      const slot = moved.items[i];
      for (let k = candidates.counts[slot] - 1; candidates.counts[slot] > seen[slot]; k--) {
        const record = candidates.at(slot, k) as Candidate;
        if (record.seenAt !== now) this.drop(record);
      }
    }
  }

  private admit(slotP: number, slotQ: number): Candidate | null {
    const p = this.scene.colliders[slotP] as ColliderNode;
    const q = this.scene.colliders[slotQ] as ColliderNode;
    if (!p.isTestedWith(q)) return null;
    return p.serial < q.serial ? this.candidates.add(p, q) : this.candidates.add(q, p);
  }

  private readonly testWithoutLimit = (record: Candidate): void => {
    if (record.needsTest) this.test(record, Infinity);
  };

  private test(record: Candidate, deadline: number): void {
    const wasColliding = record.isColliding;
    if (deadline === Infinity) testNow(record, this.hierarchy);
    else testUntil(record, this.hierarchy, deadline);
    if (!record.paused) record.age = 0;
    if (record.isColliding === wasColliding) return;
    this.hasNews = true;
    if (record.isColliding) this.colliding.add(record);
  }

  private testWithin(budget: Budget): void {
    const { untested, queue } = this;
    const { deadline, timeoutMs, maxTests } = budget;
    untested.settle();
    this.rank(budget);
    let hasPaused = false;
    // The first test runs however late it is, so that a budget that is too small still gets somewhere.
    for (let tests = 0; tests < maxTests && queue.remaining > 0; tests++) {
      const now = deadline === Infinity ? 0 : performance.now();
      if (now >= deadline && (tests > 0 || timeoutMs === 0)) return;
      const record = untested.records[queue.take()];
      this.test(record, Math.min(deadline, now + MOST_TIME_SHARE * timeoutMs));
      hasPaused ||= record.paused !== null;
    }
    // Time that is left over goes to the tests that were set aside.
    for (let i = 0; hasPaused && queue.remaining === 0 && i < untested.count; i++) {
      if (!untested.records[i].paused) continue;
      if (performance.now() >= deadline) return;
      this.test(untested.records[i], deadline);
    }
  }

  private rank({ hasViewer, priority }: Budget): void {
    const { queue } = this;
    const { records, count } = this.untested;
    queue.reserve(count);
    const { priorities, ages } = queue;
    for (let i = 0; i < count; i++) {
      const { a, b, slotA, slotB, age } = records[i];
      ages[i] = age;
      if (hasViewer) this.perception.score(slotA, slotB, priorities, i);
      else priorities[i] = 1;
      if (!priority) continue;
      const given = priority(a, b, priorities[i]);
      if (typeof given !== 'number' || Number.isNaN(given)) {
        throw badOption('The result of priority', given, 'back a number');
      }
      priorities[i] = given;
    }
    queue.start(count);
  }

  private finishReport(): Update<unknown> {
    const { untested, colliding } = this;
    untested.settle();
    for (let i = 0; i < untested.count; i++) untested.records[i].age++;
    untested.writeTo(this.deferred);
    this.deferred.finish();
    if (this.hasNews) {
      colliding.settle(this.began, this.ended);
      colliding.writeTo(this.collidingOut);
      this.collidingOut.finish();
      this.hasNews = false;
    }
    this.began.finish();
    this.ended.finish();
    this.candidates.recycle();
    return this.report;
  }
}
