import { type BcfFile, type BcfVersion, writeBcf } from '../clash/index.js';
import type { Findings } from './findings.js';
import { inverse, product, quarterTurn } from './poses.js';
import type { Assembly } from './reconcile.js';

const scaling = (factor: number): Float64Array =>
  Float64Array.of(factor, 0, 0, 0, 0, factor, 0, 0, 0, 0, factor, 0, 0, 0, 0, 1);

/**
 * Undoes what was done to each file, and then goes to metres with z up. It is plain JSON, so that
 * the page can carry it.
 */
export function bcfFiles(assembly: Assembly): (BcfFile & { pose: number[] })[] {
  return assembly.files.map(({ file, metersPerUnit, up, scale, turn, georeference }) => {
    let pose = scaling((metersPerUnit ?? assembly.metersPerUnit ?? 1) / scale);
    if (georeference) pose = product(pose, inverse(Float64Array.from(georeference.pose)));
    if (turn !== 0) pose = product(quarterTurn(-Math.sign(turn)), pose);
    if ((up ?? assembly.up) === 'y') pose = product(quarterTurn(1), pose);
    return { file, pose: [...pose] };
  });
}

export function clashBcf({ assembly, report }: Findings, version?: BcfVersion): Uint8Array {
  const { metersPerUnit, up } = assembly;
  return writeBcf(report, { metersPerUnit, up, files: bcfFiles(assembly), version });
}
