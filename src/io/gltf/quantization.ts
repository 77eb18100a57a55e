import { viewOf } from '../encoding.js';
import { type Accessors, integerStep, type Values } from './accessors.js';
import { type Json, oncePerPlace } from './json.js';
import { meshoptOf } from './meshopt.js';

/** Rounding each of three coordinates moves a point by at most half a cell's diagonal. */
const HALF_DIAGONAL = Math.sqrt(3) / 2;

/** No encoder rounds a model to fewer steps: such whole numbers are exact, as those of voxels are. */
const FEWEST_STEPS = 127;

/** Works out how far rounding to a grid may have moved the positions of an accessor. */
export class Quantization {
  /** Encoders put a whole scene on one grid, of which a small part spans little. */
  private readonly declaredReach = oncePerPlace((accessors) =>
    accessors
      .items()
      .filter((accessor) => accessor.get('type').value === 'VEC3' && integerStep(accessor) === 1)
      .flatMap((accessor) => accessor.get('max').value)
      .reduce<number>((most, value) => Math.max(most, Number(value) || 0), 0),
  );

  private readonly exponentialStep = oncePerPlace(async (accessor) => {
    const { buffers } = this.accessors;
    if (!accessor.get('bufferView').exists) return 0;
    const view = accessor.get('bufferView').follow(buffers.root.get('bufferViews'));
    if (meshoptOf(view)?.get('filter').value !== 'EXPONENTIAL') return 0;
    const words = viewOf(await buffers.unfiltered(view));
    const stride = view.get('byteStride').count(0) || 12;
    const start = accessor.get('byteOffset').count(0);
    const end = Math.min(start + stride * accessor.get('count').count(), words.byteLength);
    let exponent = -Infinity;
    for (let vertex = start; vertex + 12 <= end; vertex += stride) {
      for (let at = vertex; at < vertex + 12; at += 4) {
        // An 8-bit exponent above a 24-bit mantissa. That of a zero is arbitrary.
        const word = words.getInt32(at, true);
        if (word << 8 !== 0) exponent = Math.max(exponent, word >> 24);
      }
    }
    return 2 ** exponent;
  });

  constructor(private readonly accessors: Accessors) {}

  /** Zero if they were not rounded. `dracoStep` is that of Draco's own grid, if it has one. */
  async precisionOf(accessor: Json, positions: Values, dracoStep = 0): Promise<number> {
    const step = this.storedStep(accessor, positions) + (await this.exponentialStep(accessor));
    return HALF_DIAGONAL * (step + dracoStep);
  }

  private storedStep(accessor: Json, positions: Values): number {
    const step = integerStep(accessor);
    const isExact =
      step === 1 &&
      positions.every((value) => Math.abs(value) < FEWEST_STEPS) &&
      this.declaredReach(this.accessors.buffers.root.get('accessors')) < FEWEST_STEPS;
    return isExact ? 0 : step;
  }
}
