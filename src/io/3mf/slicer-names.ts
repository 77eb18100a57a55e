import { SolidhitError } from '../../math/errors.js';
import type { ReadContext } from '../context.js';
import type { Archive } from '../packing/archive.js';
import type { ModelFile } from './model-file.js';
import { attribute, type Tag, XmlReader } from './xml.js';

/** PrusaSlicer's, and that of Bambu Studio and OrcaSlicer. */
const SETTINGS_FILES = ['Metadata/Slic3r_PE_model.config', 'Metadata/model_settings.config'];

/** Slicers leave objects unnamed in the model, and keep the names with their settings. */
export function addSlicerNames(root: ModelFile, archive: Archive, context: ReadContext): void {
  for (const entry of SETTINGS_FILES.flatMap((path) => archive.find(path) ?? [])) {
    try {
      for (const [id, name] of new Settings(entry, context).read(archive).names) {
        const object = root.objects.get(id);
        if (object) object.name ||= name;
      }
    } catch (error) {
      if (!(error instanceof SolidhitError) || error.code === 'LIMIT_EXCEEDED') throw error;
      context.warn(`${entry.path} could not be read, so parts may lack their names.`);
    }
  }
}

class Settings extends XmlReader {
  /** By the object's id in the root model. */
  readonly names = new Map<number, string>();

  protected open(tag: Tag): void {
    const parent = this.ancestors.at(-1);
    if (
      parent?.local === 'object' &&
      tag.local === 'metadata' &&
      attribute(tag, 'key') === 'name'
    ) {
      this.names.set(Number(attribute(parent, 'id')), attribute(tag, 'value') ?? '');
    }
  }
}
