import { SolidhitError } from '../index.js';
import { loadRobot, type Robot } from '../robot/index.js';
import { Refusal } from './exit-status.js';
import { MeshFiles } from './robot-meshes.js';
import { isFolder } from './robot-packages.js';
import { readText, type TextFile } from './text-file.js';

/** A URDF, with the means to find its meshes. */
export class RobotFiles {
  private readonly urdf: TextFile;
  private readonly meshes: MeshFiles;

  /** Each mesh that is read is added to `identities`. */
  constructor(file: string, packages: ReadonlyMap<string, string>, identities: Set<string>) {
    for (const [name, folder] of packages) {
      if (!isFolder(folder)) throw new Refusal(`--package ${name}: there is no folder ${folder}.`);
    }
    this.urdf = readText(file);
    this.meshes = new MeshFiles(this.urdf, packages, identities);
  }

  async load(srdf?: TextFile): Promise<{ robot: Robot; warnings: string[] }> {
    const { urdf, meshes } = this;
    // The library knows the two files only by their kinds.
    const withFile = (message: string): string => {
      const [kind = ''] = /^(?:URDF|SRDF)(?=[,:])/.exec(message) ?? [];
      const { file } = kind === 'SRDF' && srdf ? srdf : urdf;
      return kind ? file + message.slice(kind.length) : `${file}: ${message}`;
    };
    try {
      const readFile = (reference: string): Uint8Array => meshes.read(reference);
      const robot = await loadRobot(Buffer.from(urdf.text), {
        srdf: srdf && Buffer.from(srdf.text),
        readFile,
      });
      return { robot, warnings: [...meshes.warnings, ...robot.warnings].map(withFile) };
    } catch (error) {
      throw error instanceof SolidhitError ? new Refusal(withFile(error.message)) : error;
    }
  }
}
