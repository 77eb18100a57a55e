import type { FilePart, ModelFile } from './inputs.js';
import { bringTogether } from './map-frame.js';
import { IDENTITY } from './measure.js';
import type { Frame, PlacedFile } from './placed-file.js';
import { unitName, withoutRounding } from './units.js';
import { listed } from './wording.js';

export interface Assembly extends Frame {
  /** With their parts' poses in the assembly's frame. */
  files: PlacedFile[];
  /** What was done to the files' coordinates, in sentences. */
  notes: string[];
}

/**
 * Converts each file to the unit and up axis of the first that declares one, or to those given,
 * and then brings them into one frame by their map conversions.
 */
export function reconcile(models: readonly ModelFile[], given?: Frame): Assembly {
  const frame: Frame = given ?? {
    metersPerUnit: models.find((model) => model.metersPerUnit !== null)?.metersPerUnit ?? null,
    up: models.find((model) => model.up !== null)?.up ?? null,
  };
  const converted = models.map((model) => place(model, frame));
  if (models.length <= 1) {
    return { ...frame, files: converted, notes: given ? notesOn(converted, frame, [[]]) : [] };
  }
  const { files, treatments } = bringTogether(converted, frame);
  return { ...frame, files, notes: notesOn(files, frame, treatments) };
}

/** Leaves every file as it is. The assembly has a unit or an up axis only if no two disagree. */
export function keepCoordinates(models: readonly ModelFile[]): Assembly {
  const agreed = <Value>(values: (Value | null)[]): Value | null => {
    const declared = [...new Set(values)].filter((value) => value !== null);
    return declared.length === 1 ? declared[0] : null;
  };
  return {
    metersPerUnit: agreed(models.map((model) => model.metersPerUnit)),
    up: agreed(models.map((model) => model.up)),
    files: models.map((model) => ({ ...model, scale: 1, turn: 0 })),
    notes: ['Coordinates were used as written, whatever units, axes and maps the files declare.'],
  };
}

function place(model: ModelFile, { metersPerUnit, up }: Frame): PlacedFile {
  const scale =
    model.metersPerUnit && metersPerUnit ? withoutRounding(model.metersPerUnit / metersPerUnit) : 1;
  const turn = model.up === null || model.up === up ? 0 : up === 'z' ? 90 : -90;
  if (scale === 1 && turn === 0) return { ...model, scale, turn };
  const unit = model.metersPerUnit && metersPerUnit ? { metersPerUnit } : {};
  const parts = model.parts.map((part) => ({ ...moved(part, scale, turn), ...unit }));
  return { ...model, scale, turn, parts };
}

/** A quarter turn only swaps and negates rows, so flush faces stay exactly flush. */
function moved(part: FilePart, scale: number, turn: number): FilePart {
  const pose = (part.pose ?? IDENTITY).slice();
  const sine = Math.sign(turn);
  for (let column = 0; column < 16; column += 4) {
    const [x, y, z] = pose.subarray(column, column + 3).map((value) => scale * value);
    pose.set(turn === 0 ? [x, y, z] : [x, -sine * z, sine * y], column);
  }
  return { ...part, pose };
}

/** Files that were treated alike share a sentence. */
function notesOn(files: readonly PlacedFile[], frame: Frame, onMap: string[][]): string[] {
  const groups = new Map<string, string[]>();
  for (const [i, file] of files.entries()) {
    for (const treatment of [...treatmentsOf(file, frame), ...onMap[i]]) {
      const names = groups.get(treatment) ?? [];
      names.push(file.file);
      groups.set(treatment, names);
    }
  }
  return [...groups].map(([treatment, names]) => `${treatment}: ${listed(names)}.`);
}

function treatmentsOf({ metersPerUnit, up, scale, turn }: PlacedFile, frame: Frame): string[] {
  const missing = [metersPerUnit === null && 'unit', up === null && 'up axis'].filter(Boolean);
  return [
    scale !== 1 &&
      `Scaled by ${scale}, from ${unitName(metersPerUnit)} to ${unitName(frame.metersPerUnit)}`,
    turn !== 0 && `Turned ${turn}° about x, from ${up} up to ${frame.up} up`,
    missing.length > 0 && `No ${missing.join(' or ')} is declared, so none was converted`,
  ].filter((treatment) => treatment !== false);
}
