// How readily a viewer would notice a wrong answer about a pair. People judge collisions best when
// they are large, near, central and fast (O'Sullivan and Dingliana, 2001).
import { grown } from '../geometry/allocate.js';
import { badOption, checkKeys } from '../math/options.js';
import { type Place, readVec3 } from '../math/vectors.js';
import type { BoxList, IndexSet } from './finders/pair-finder.js';
import type { Viewer } from './types.js';

const VIEWER_KEYS = ['position', 'direction', 'fieldOfView'] as const;

const POSITION: Place = { name: 'viewer.position', code: 'INVALID_OPTION' };
const DIRECTION: Place = { name: 'viewer.direction', code: 'INVALID_OPTION' };

/** A pair at the edge of the view counts this many times less than one at its centre. */
const EDGE_FALLOFF = 5;

/** A pair out of view counts this many times less again. */
const UNSEEN_FALLOFF = 10;

/** A pair that moves by its own radius in one update counts double; faster counts no more than this. */
const MOST_SPEED_GAIN = 8;

export class Perception {
  /** The viewer's position, unit direction, and one minus the cosine of half the field of view. */
  private readonly eye = new Float64Array(7);
  /** For each slot, its box's centre at the last update, then how far that had moved since the one before. */
  private motion: Float64Array = new Float64Array(0);
  /** For each slot, the update in which it last moved. */
  private movedAt: Float64Array = new Float64Array(0);
  private update = 0;

  constructor(private readonly boxes: BoxList) {}

  look(viewer: Viewer): void {
    if (typeof viewer !== 'object' || viewer === null) {
      throw badOption('viewer', viewer, '{ position, direction, fieldOfView }');
    }
    checkKeys(viewer, "update's viewer", VIEWER_KEYS);
    const { eye } = this;
    const { fieldOfView = Math.PI / 2 } = viewer;
    if (typeof fieldOfView !== 'number' || !(fieldOfView > 0 && fieldOfView <= 2 * Math.PI)) {
      throw badOption(
        'viewer.fieldOfView',
        fieldOfView,
        'an angle in radians, above 0 and up to 2π',
      );
    }
    readVec3(viewer.position, POSITION, eye, 0);
    readVec3(viewer.direction, DIRECTION, eye, 3);
    const length = Math.sqrt(eye[3] * eye[3] + eye[4] * eye[4] + eye[5] * eye[5]);
    if (length === 0) throw badOption('viewer.direction', 'zero', 'a vector with some length');
    for (let i = 3; i < 6; i++) eye[i] /= length;
    eye[6] = Math.max(2 * Math.sin(fieldOfView / 4) ** 2, Number.EPSILON);
  }

  /** A new collider has not moved, whatever its slot held before. */
  forget(slot: number): void {
    this.motion = grown(Float64Array, this.motion, 6 * (slot + 1));
    this.movedAt = grown(Float64Array, this.movedAt, slot + 1);
    this.motion.fill(NaN, 6 * slot, 6 * slot + 3);
  }

  /** Call it once in each update. */
  followMotion(moved: IndexSet): void {
    const { motion, movedAt } = this;
    const { values } = this.boxes;
    this.update++;
    for (let i = 0; i < moved.count; i++) {
      const slot = moved.items[i];
      movedAt[slot] = this.update;
      for (let at = 6 * slot; at < 6 * slot + 3; at++) {
        const centre = (values[at] + values[at + 3]) / 2;
        const step = centre - motion[at];
        motion[at + 3] = Math.abs(step) < Infinity ? step : 0;
        motion[at] = centre;
      }
    }
  }

  /** Writes a positive score. Only the order of scores means anything. */
  score(slotA: number, slotB: number, out: Float64Array, index: number): void {
    const { eye, motion } = this;
    const { values } = this.boxes;
    const movesA = this.movedAt[slotA] === this.update ? 1 : 0;
    const movesB = this.movedAt[slotB] === this.update ? 1 : 0;
    let ahead = 0;
    let squaredDistance = 0;
    let squaredSpeed = 0;
    let squaredSizeA = 0;
    let squaredSizeB = 0;
    for (let axis = 0; axis < 3; axis++) {
      const a = 6 * slotA + axis;
      const b = 6 * slotB + axis;
      // The pair can only meet where its boxes overlap.
      const middle = (Math.max(values[a], values[b]) + Math.min(values[a + 3], values[b + 3])) / 2;
      const offset = middle - eye[axis];
      ahead += offset * eye[3 + axis];
      squaredDistance += offset * offset;
      squaredSpeed += (movesA * motion[a + 3] - movesB * motion[b + 3]) ** 2;
      squaredSizeA += (values[a + 3] - values[a]) ** 2;
      squaredSizeB += (values[b + 3] - values[b]) ** 2;
    }
    // The eye follows the smaller of the two, not the floor that it lands on.
    const radius = Math.sqrt(Math.min(squaredSizeA, squaredSizeB)) / 2;
    const distance = Math.sqrt(squaredDistance);
    const apparentSize = radius / (distance + radius);
    const nearness = 1 / Math.sqrt(Math.sqrt(distance + radius));
    const offCentre = distance > radius ? (1 - ahead / distance) / eye[6] : 0;
    const focus = 1 / ((1 + (EDGE_FALLOFF - 1) * offCentre) * (offCentre > 1 ? UNSEEN_FALLOFF : 1));
    const speed = Math.min(1 + Math.sqrt(squaredSpeed) / radius, MOST_SPEED_GAIN);
    const score = apparentSize * nearness * focus * speed;
    // Two points or two unbounded shapes have no size on screen.
    out[index] = score > 0 && score < Infinity ? score : Number.MIN_VALUE;
  }
}
