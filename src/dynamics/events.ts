// What happened in the last step. It is copied from the kernel only when someone asks.
import type { KernelSimulation, TouchEvent } from '../runtime/kernel-simulation.js';
import type { RigidBody } from './body.js';
import type { JointHandle } from './joints/joint.js';
import type { BodyImpact, BodyPair } from './types.js';

export interface StepEvents {
  readonly impacts: BodyImpact[];
  readonly began: BodyPair[];
  readonly ended: BodyPair[];
  readonly broken: JointHandle[];
}

export interface SavedEvents {
  readonly latest: StepEvents;
  readonly parted: readonly BodyPair[];
}

export class EventLog {
  /** null while there are none. */
  private latest: StepEvents | null = null;
  /** The pairs of the bodies that have been removed since the last step, for the next to report. */
  private parted: BodyPair[] = [];
  private hasUnread = false;

  constructor(
    private readonly memory: KernelSimulation,
    private readonly bodies: readonly (RigidBody | null)[],
  ) {}

  get events(): StepEvents {
    this.read();
    return this.lists;
  }

  beginStep(): void {
    this.latest = null;
    this.hasUnread = false;
    if (this.parted.length === 0) return;
    this.latest = { ...this.lists, ended: this.parted };
    this.parted = [];
  }

  /** The kernel holds events, until it next begins a step or a body leaves its slot. */
  markUnread(): void {
    this.hasUnread = true;
  }

  read(): void {
    if (!this.hasUnread) return;
    this.hasUnread = false;
    const { impacts, began, ended } = this.lists;
    for (const event of this.memory.copyImpacts()) {
      impacts.push({ ...event, ...this.pairOf(event) });
    }
    for (const touch of this.memory.copyTouches()) {
      (touch.began ? began : ended).push(this.pairOf(touch));
    }
  }

  /** Call it before the body leaves its slot. */
  endPairsOf(slot: number): void {
    this.read();
    for (const touch of this.memory.endTouches(slot)) this.parted.push(this.pairOf(touch));
  }

  save(): SavedEvents {
    return { latest: this.events, parted: [...this.parted] };
  }

  restore({ latest, parted }: SavedEvents): void {
    this.latest = latest;
    this.parted = [...parted];
    this.hasUnread = false;
  }

  private get lists(): StepEvents {
    return (this.latest ??= { impacts: [], began: [], ended: [], broken: [] });
  }

  private pairOf(slots: Pick<TouchEvent, 'a' | 'b'>): BodyPair {
    const [a, b] = [this.bodies[slots.a], this.bodies[slots.b]] as RigidBody[];
    return { a, b };
  }
}
