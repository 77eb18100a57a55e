import { surfaceOf } from '../../geometry/mesh-data.js';
import { KernelMesh } from '../../runtime/kernel-mesh.js';
import { type Probe, visitCandidates } from '../../runtime/ray-candidates.js';
import { PlainHandle } from '../../shapes/shape-handle.js';
import { cornerCount, type Elements, readCorners, readVertices } from './elements.js';
import { AttributeStamp, hasDeformationChanged, Stamp } from './stamps.js';

// What upkeep costs, in tests of every element. It waits until going without has cost as much, so
// geometry that changes between rays is never picked much more slowly than by three.js.
const BUILD_COST = 8;
const REFIT_COST = 4;

/** A refitted tree may be loose. It is built again after opening this many leaves for each element. */
const STEPS_IN_A_BUILD = 16;

/** A tree that covers this many times the draw range is not worth refitting. */
const MOST_EXCESS = 8;

/** Up to this many, an insertion sort is quicker than a call of `sort`. */
const FEW = 24;

function sortFirst(list: Int32Array, count: number): void {
  if (count > FEW) return void list.subarray(0, count).sort();
  for (let i = 1; i < count; i++) {
    const value = list[i];
    let at = i;
    for (; at > 0 && list[at - 1] > value; at--) list[at] = list[at - 1];
    list[at] = value;
  }
}

/** A hierarchy over a stretch of a geometry's elements, which follows that as it changes. */
export class ElementTree {
  /** A segment or a point is a triangle with no area. */
  private shape: PlainHandle<KernelMesh> | null = null;
  /** The offsets that it covers, and the vertices that those use. */
  private start = 0;
  private end = 0;
  private low = 0;
  private high = 0;
  private stride = 1;
  private readonly corners = new AttributeStamp();
  private readonly vertices = new AttributeStamp();
  private readonly deformation = new Stamp();
  private isNew = true;
  private needsRefit = false;
  /** A batch marks its index as changed for the sake of any one geometry. */
  private mayBeRewired = false;
  /** Leaves opened since the first refit; -1 before it. */
  private looseSteps = -1;
  /** Offsets that were tested without it since the last change. */
  private debt = 0;

  /** Brings it up to date, or returns false if this ray had better test every element. */
  ready(elements: Elements): boolean {
    const { geometry, owner, start, end } = elements;
    const { position } = geometry.attributes;
    const isRewired = this.corners.hasChanged(geometry.index, position.count);
    const isDeformed = owner !== null && hasDeformationChanged(owner, this.deformation);
    if (this.vertices.hasChanged(position, position.count) || isRewired || isDeformed) {
      this.needsRefit = true;
      this.debt = 0;
    }
    this.mayBeRewired ||= isRewired;
    const covers =
      start >= this.start && end <= this.end && (start - this.start) % this.stride === 0;
    const length = this.end - this.start;
    if (!this.shape || !covers) return this.buildWhenDue(elements);
    if (this.looseSteps > (STEPS_IN_A_BUILD * length) / this.stride) return this.build(elements);
    if (!this.needsRefit) return true;
    if (length > MOST_EXCESS * (end - start)) return this.buildWhenDue(elements);
    // Bones and morphs cost more than a refit, which applies them only once to each vertex.
    if (!owner && !this.hasPaid(elements, REFIT_COST * length)) return false;
    if (this.mayBeRewired && !this.hasSameCorners(this.shape, elements)) {
      this.dispose();
      return false;
    }
    this.shape.body('This').move(readVertices(elements, this.low, this.high));
    this.needsRefit = this.mayBeRewired = false;
    this.looseSteps = Math.max(this.looseSteps, 0);
    return true;
  }

  /** After `ready`, hands over the offsets that the probe may touch, each lot in rising order. */
  search(probe: Probe, visit: (offsets: Int32Array, count: number) => void): void {
    if (!this.shape) return;
    const steps = visitCandidates(this.shape.body('This'), probe, (found, count) => {
      sortFirst(found, count);
      for (let i = 0; i < count; i++) found[i] = this.start + this.stride * found[i];
      visit(found, count);
    });
    if (this.looseSteps >= 0) this.looseSteps += steps;
  }

  dispose(): void {
    this.shape?.dispose();
    this.shape = null;
  }

  private hasPaid({ start, end }: Elements, cost: number): boolean {
    if (this.debt >= cost) return true;
    this.debt += end - start;
    return false;
  }

  private hasSameCorners(shape: PlainHandle<KernelMesh>, elements: Elements): boolean {
    const { indices, low } = readCorners(elements, this.start, this.end);
    const known = shape.body('This').viewData().indices;
    return low === this.low && indices.every((index, i) => index === known[i]);
  }

  /** A draw range may grow or slide, so the tree reaches past it, and keeps what it had. */
  private coverFor({ geometry, geometryId, topology, start, end }: Elements): [number, number] {
    if (geometryId >= 0) return [start, end];
    let [from, to] = [start - (end - start), end + (end - start)];
    if (this.shape && !this.needsRefit)
      [from, to] = [Math.min(from, this.start), Math.max(to, this.end)];
    const before = Math.floor((start - Math.max(from, 0)) / topology.stride);
    return [start - before * topology.stride, Math.min(to, cornerCount(geometry))];
  }

  private buildWhenDue(elements: Elements): boolean {
    const [start, end] = this.coverFor(elements);
    return (
      (this.isNew || this.hasPaid(elements, BUILD_COST * (end - start))) && this.build(elements)
    );
  }

  private build(elements: Elements): true {
    const [start, end] = this.coverFor(elements);
    this.dispose();
    const { indices, low, high } = readCorners(elements, start, end);
    const positions = readVertices(elements, low, high);
    this.shape = new PlainHandle('triangleMesh', new KernelMesh(surfaceOf({ positions, indices })));
    this.start = start;
    this.end = end;
    this.low = low;
    this.high = high;
    this.stride = elements.topology.stride;
    this.isNew = this.needsRefit = this.mayBeRewired = false;
    this.looseSteps = -1;
    this.debt = 0;
    return true;
  }
}
