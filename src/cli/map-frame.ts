import { arrange, type Arrangement, groupsOf, type Position, type Site } from './arrange.js';
import { bulkOf, type Extent, gapBetween, sizeOf } from './extent.js';
import { IDENTITY } from './measure.js';
import type { Frame, PlacedFile } from './placed-file.js';
import { product, quarterTurn, withTranslation } from './poses.js';
import { unitName, withUnit } from './units.js';
import { rounded } from './wording.js';

interface Outcome {
  files: PlacedFile[];
  /** What was done to each file, in clauses. */
  treatments: string[][];
}

/** Files are nowhere near each other when the gap is this many times the size of the larger. */
const FAR_FACTOR = 10;

/** A conversion's offset keeps these digits in another unit, so that equal ones stay equal. */
const OFFSET_DIGITS = 15;

/** Moves files that have one unit and up axis by their map conversions, and warns of outliers. */
export function bringTogether(files: PlacedFile[], frame: Frame): Outcome {
  const bulks = files.map(({ parts }) => bulkOf(parts));
  if (!files.some((file) => file.mapConversion)) {
    return { files: withDistanceWarnings(files, bulks, frame), treatments: files.map(() => []) };
  }
  const arrangeWith = (undeclaredUnit?: number): Arrangement =>
    arrange(
      files.map((file, i): Site => ({ bulk: bulks[i], toMap: toMapOf(file, undeclaredUnit) })),
    );

  // An undeclared map unit is the project's by the schema, and metres by many writers' custom.
  const [bySchema, inMetres] = [arrangeWith(), arrangeWith(1)];
  const isInMetres = joinsMore(inMetres.extents, bySchema.extents);
  const arrangement = isInMetres ? inMetres : bySchema;
  const treatments = treatmentsOf(files, arrangement);
  files.forEach(({ mapConversion }, i) => {
    if (!isInMetres || mapConversion?.metersPerMapUnit !== null) return;
    treatments[i].push('No map unit is declared, and metres bring the files together');
  });
  const moved = files.map((file, i) =>
    movedTo(file, arrangement.positions[i], files[arrangement.anchor]),
  );
  return { files: withDistanceWarnings(moved, arrangement.extents, frame), treatments };
}

/** The file's map conversion, for its coordinates once they are scaled and turned. */
function toMapOf(file: PlacedFile, undeclaredUnit?: number): Float64Array | null {
  const { mapConversion, metersPerUnit, scale, turn } = file;
  if (!mapConversion) return null;
  const isAssumed = undeclaredUnit && metersPerUnit && mapConversion.metersPerMapUnit === null;
  const factor = isAssumed ? (scale * undeclaredUnit) / metersPerUnit : scale;
  const toMap = withTranslation(mapConversion.pose, (value) =>
    Number((factor * value).toPrecision(OFFSET_DIGITS)),
  );
  const sine = Math.sign(turn);
  return sine === 0 ? toMap : product(quarterTurn(sine), product(toMap, quarterTurn(-sine)));
}

/** Whether more files meet in `trial`, and no two that met have parted. */
function joinsMore(trial: Extent[], usual: Extent[]): boolean {
  const meet = (extents: Extent[], a: number, b: number): number =>
    Number(gapBetween(extents[a], extents[b]) === 0);
  let hasGained = false;
  for (let a = 0; a < trial.length; a++) {
    for (let b = 0; b < a; b++) {
      const gain = meet(trial, a, b) - meet(usual, a, b);
      if (gain < 0) return false;
      hasGained ||= gain > 0;
    }
  }
  return hasGained;
}

function movedTo(
  file: PlacedFile,
  { reading, move, isAmbiguous }: Position,
  anchor: PlacedFile,
): PlacedFile {
  const problems: string[] = [];
  if (isAmbiguous) {
    problems.push(
      'It has no map conversion, and more than one reading puts it near the other files. ' +
        'Check the one in the notes, or give it a conversion.',
    );
  }
  const [own, usual] = [file, anchor].map(
    ({ mapConversion }) => /EPSG\D*(\d+)/i.exec(mapConversion?.crs ?? '')?.[1],
  );
  if (own && usual && own !== usual) {
    problems.push(
      `Its map is EPSG:${own}, and was taken to be that of ${anchor.file}, EPSG:${usual}.`,
    );
  }
  const parts =
    move === IDENTITY
      ? file.parts
      : file.parts.map((part) => ({ ...part, pose: product(move, part.pose ?? IDENTITY) }));
  return warned({ ...file, parts, georeference: { reading, pose: [...move] } }, problems);
}

const warned = (file: PlacedFile, problems: string[]): PlacedFile => ({
  ...file,
  warnings: [...file.warnings, ...problems.map((problem) => `${file.file}: ${problem}`)],
});

function treatmentsOf(files: PlacedFile[], { anchor, positions }: Arrangement): string[][] {
  return positions.map(({ reading, host, move }) => {
    const treatment = {
      converted:
        move !== IDENTITY &&
        `Moved by map conversion into the coordinates of ${files[anchor].file}`,
      map: `No map conversion, so taken to be drawn in map coordinates, and moved into those of ${files[anchor].file}`,
      shared: `No map conversion, so taken to share the coordinates of ${files[host].file}`,
    }[reading];
    return treatment ? [treatment] : [];
  });
}

function withDistanceWarnings(files: PlacedFile[], extents: Extent[], frame: Frame): PlacedFile[] {
  const gap = (a: number, b: number): number => gapBetween(extents[a], extents[b]);
  const sizes = extents.map(sizeOf);
  const [main, ...outliers] = groupsOf(
    [...files.keys()],
    (a, b) => gap(a, b) <= FAR_FACTOR * Math.max(sizes[a], sizes[b]),
  ).sort((a, b) => b.length - a.length);
  const far = new Set(outliers.flat());
  return files.map((file, i) => {
    if (!far.has(i)) return file;
    const nearest = main.reduce((best, other) => (gap(i, other) < gap(i, best) ? other : best));
    const distance = withUnit(rounded(gap(i, nearest), 3), unitName(frame.metersPerUnit));
    return warned(file, [
      `It is nowhere near ${files[nearest].file}: they are about ${distance} apart. Check their origins, units and map conversions.`,
    ]);
  });
}
