import { type BcfFile, type BcfVersion, writeBcf } from '../clash/bcf/index.js';
import { toMetresZUp } from '../clash/bcf/settings.js';
import { compose, fromMatrix, inverse, toMatrix } from '../math/affine.js';
import type { Findings } from './findings.js';
import { quarterTurn } from './poses.js';
import type { Assembly } from './reconcile.js';

export { BCF_VERSIONS } from '../clash/bcf/settings.js';

/** Undoes what was done to each file. It is plain JSON, so that the page can carry it. */
export function bcfFiles(assembly: Assembly): (BcfFile & { pose: number[] })[] {
  return assembly.files.map(({ file, metersPerUnit, up, scale, turn, georeference }) => {
    const unit = metersPerUnit ?? assembly.metersPerUnit ?? 1;
    const steps = [
      georeference && inverse(fromMatrix(georeference.pose)),
      turn !== 0 && fromMatrix(quarterTurn(-Math.sign(turn))),
      toMetresZUp(unit / scale, up ?? assembly.up),
    ].filter((step) => !!step);
    return { file, pose: toMatrix(steps.reduce((done, step) => compose(step, done))) };
  });
}

export function clashBcf({ assembly, report }: Findings, version?: BcfVersion): Uint8Array {
  const { metersPerUnit, up } = assembly;
  return writeBcf(report, { metersPerUnit, up, files: bcfFiles(assembly), version });
}
