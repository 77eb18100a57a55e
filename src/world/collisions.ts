// One update: from the boxes that moved, to the pairs that began, ended and are colliding.
import { grown } from '../geometry/allocate.js';
import { badOption } from '../math/options.js';
import type { HierarchyKind } from '../runtime/hierarchy.js';
import {
  Candidates,
  IS_COLLIDING,
  LISTED_COLLIDING,
  LISTED_UNTESTED,
  NEEDS_TEST,
  NONE,
} from './candidates.js';
import { FilteredPairs } from './filtered-pairs.js';
import { IndexList, type IndexSet, type PairFinder } from './finders/pair-finder.js';
import { OrderedPairs, PairsOut } from './ordered-pairs.js';
import { PairTester } from './pair-test.js';
import { Perception } from './perception.js';
import type { ColliderNode } from './scene-node.js';
import type { Scene } from './scene.js';
import { TestQueue } from './test-queue.js';
import type { Update, UpdateOptions } from './types.js';

/** While others wait, one pair gets at most this share of the time. */
const MOST_TIME_SHARE = 1 / 4;

/** When all of them collide, their pair objects and lists take about 300 MB of the heap. */
const MOST_CANDIDATES = 2 ** 22;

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
  private readonly overlaps = new FilteredPairs(MOST_CANDIDATES, 'colliders', (p, q) =>
    this.isTested(p, q),
  );
  private readonly parted = new IndexList();
  private readonly candidates: Candidates;
  private readonly tester: PairTester;
  private readonly untested: OrderedPairs;
  private readonly colliding: OrderedPairs;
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
  /** By slot, how many of a moved collider's candidates the broad phase has just confirmed. */
  private seenCounts: Uint32Array = new Uint32Array(0);
  /** Pairs ignored since the last update, whose candidates go then unless that is undone. */
  private readonly newlyIgnored: [ColliderNode, ColliderNode][] = [];

  constructor(
    private readonly scene: Scene,
    private readonly finder: PairFinder,
    hierarchy: HierarchyKind,
  ) {
    this.moved = scene.watch();
    this.perception = new Perception(scene.boxes);
    const candidates = (this.candidates = new Candidates(scene.colliders));
    this.tester = new PairTester(candidates, scene.posedShapes, hierarchy, this.toggle);
    this.untested = new OrderedPairs(candidates, NEEDS_TEST, LISTED_UNTESTED);
    this.colliding = new OrderedPairs(candidates, IS_COLLIDING, LISTED_COLLIDING);
  }

  /** If a step throws, what it had not finished waits for the next update, and no event is lost. */
  update(budget: Budget): Update<unknown> {
    this.scene.bringUpToDate();
    this.dropIgnored();
    if (this.moved.count > 0) this.findCandidates();
    this.perception.followMotion(this.moved);
    this.moved.clear();
    if (budget.deadline === Infinity && budget.maxTests === Infinity) {
      this.untested.visitUnsettled(this.tester.testAll);
    } else this.testWithin(budget);
    return this.finishReport();
  }

  dropPairsOf({ slot }: ColliderNode): void {
    for (let first; (first = this.candidates.firstOf(slot)) !== NONE;) this.drop(first);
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

  private drop(candidate: number): void {
    this.hasNews ||= (this.candidates.flags[candidate] & IS_COLLIDING) !== 0;
    this.candidates.drop(candidate);
  }

  private dropIgnored(): void {
    for (let pair = this.newlyIgnored.pop(); pair; pair = this.newlyIgnored.pop()) {
      const [a, b] = pair;
      const candidate = a.owner && a.ignored?.has(b) ? this.candidates.find(a.slot, b.slot) : NONE;
      if (candidate !== NONE) this.drop(candidate);
    }
  }

  /** No candidate comes or goes until it is known that all will fit. */
  private findCandidates(): void {
    const { overlaps, parted, candidates, scene } = this;
    // Kept within the integers that an engine stores unboxed.
    this.updateCount = (this.updateCount + 1) % 2 ** 30;
    overlaps.start(scene.colliderCount);
    this.finder.findPairs(scene.boxes, this.moved, overlaps);
    this.reserve(0);
    this.confirmKnown();
    this.listParted();
    overlaps.checkCount(candidates.count - parted.count + overlaps.count);
    this.reserve(overlaps.count);
    // Boxes that have parted need no test to end their pair.
    for (let i = 0; i < parted.count; i++) this.drop(parted.items[i]);
    for (let i = 0; i < overlaps.count; i++) {
      this.confirm(candidates.add(overlaps.items[2 * i], overlaps.items[2 * i + 1]));
    }
  }

  private reserve(more: number): void {
    const { candidates } = this;
    const slotCount = this.scene.boxes.count;
    this.seenCounts = grown(Uint32Array, this.seenCounts, slotCount);
    candidates.reserve(slotCount, more);
    this.untested.reserve(candidates.end + more);
    this.colliding.reserve(candidates.end + more);
  }

  /** Leaves in `overlaps` only the pairs that are to become candidates. */
  private confirmKnown(): void {
    const { moved, overlaps, candidates, seenCounts } = this;
    const { items } = overlaps;
    for (let i = 0; i < moved.count; i++) seenCounts[moved.items[i]] = 0;
    let kept = 0;
    for (let i = 0; i < overlaps.count; i++) {
      const p = items[2 * i];
      const q = items[2 * i + 1];
      const candidate = candidates.find(p, q);
      if (candidate !== NONE) {
        seenCounts[p]++;
        seenCounts[q]++;
        this.confirm(candidate);
      } else if (this.isTested(p, q)) {
        items[2 * kept] = p;
        items[2 * kept++ + 1] = q;
      }
    }
    overlaps.count = kept;
  }

  private confirm(candidate: number): void {
    this.candidates.seenAt[candidate] = this.updateCount;
    this.candidates.flags[candidate] |= NEEDS_TEST;
    this.untested.add(candidate);
  }

  /** Those of the moved colliders' candidates that were not confirmed. */
  private listParted(): void {
    const { moved, parted, seenCounts, updateCount } = this;
    const { firstEnds, nextEnds, endCounts, seenAt, slots } = this.candidates;
    parted.count = 0;
    for (let i = 0; i < moved.count; i++) {
      const slot = moved.items[i];
      if (seenCounts[slot] === endCounts[slot]) continue;
      for (let end = firstEnds[slot]; end !== NONE; end = nextEnds[end]) {
        if (seenAt[end >> 1] === updateCount) continue;
        seenAt[end >> 1] = updateCount;
        seenCounts[slots[end ^ 1]]++;
        parted.add(end >> 1);
      }
    }
  }

  private isTested(slotP: number, slotQ: number): boolean {
    const { colliders } = this.scene;
    return (colliders[slotP] as ColliderNode).isTestedWith(colliders[slotQ] as ColliderNode);
  }

  private test(candidate: number, deadline: number): void {
    if (deadline === Infinity) this.tester.testNow(candidate);
    else this.tester.testUntil(candidate, deadline);
  }

  private readonly toggle = (candidate: number): void => {
    this.hasNews = true;
    if ((this.candidates.flags[candidate] ^= IS_COLLIDING) & IS_COLLIDING) {
      this.colliding.add(candidate);
    }
  };

  private testWithin(budget: Budget): void {
    const { untested, queue } = this;
    const { paused } = this.candidates;
    const { deadline, timeoutMs, maxTests } = budget;
    untested.settle();
    this.rank(budget);
    // The first test runs however late it is, so that a budget that is too small still gets somewhere.
    for (let tests = 0; tests < maxTests && queue.remaining > 0; tests++) {
      const now = deadline === Infinity ? 0 : performance.now();
      if (now >= deadline && (tests > 0 || timeoutMs === 0)) return;
      const candidate = untested.items[queue.take()];
      this.test(candidate, Math.min(deadline, now + MOST_TIME_SHARE * timeoutMs));
    }
    // Time that is left over goes to the tests that were set aside.
    for (let i = 0; paused.size > 0 && queue.remaining === 0 && i < untested.count; i++) {
      if (!paused.has(untested.items[i])) continue;
      if (performance.now() >= deadline) return;
      this.test(untested.items[i], deadline);
    }
  }

  private rank({ hasViewer, priority }: Budget): void {
    const { queue, candidates } = this;
    const { slots } = candidates;
    const { items, count } = this.untested;
    queue.reserve(count);
    const { priorities, ages } = queue;
    for (let i = 0; i < count; i++) {
      const end = 2 * items[i];
      ages[i] = candidates.ages[items[i]];
      if (hasViewer) this.perception.score(slots[end], slots[end + 1], priorities, i);
      else priorities[i] = 1;
      if (!priority) continue;
      const given = priority(
        candidates.colliderAt(end),
        candidates.colliderAt(end + 1),
        priorities[i],
      );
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
    const { ages } = this.candidates;
    for (let i = 0; i < untested.count; i++) ages[untested.items[i]]++;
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
