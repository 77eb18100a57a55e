import type { BodyCard } from './body-card.js';

/** What comes with a model and is not one. Any other file is judged by its content. */
const SIDE_FILE = /\.(bin|mtl|png|jpe?g|webp|avif|ktx2)$/i;
const STEP_FILE = /\.(ste?p|p21)$/i;
const QUOTED_STEP_FILE = /[^'\\/]{1,255}\.(ste?p|stpz|p21)(?=')/gi;

/** Leaves out the parts of a STEP assembly, which another of the files names. */
async function withoutParts(files: File[]): Promise<File[]> {
  if (files.length < 2) return files;
  const parts = new Set<string>();
  for (const file of files.filter(({ name }) => STEP_FILE.test(name))) {
    const text = await file.text().catch(() => '');
    for (const [statement] of text.matchAll(/= *(DOCUMENT|APPLIED_EXTERNAL_ID)[^;]*/g)) {
      for (const [name] of statement.toLowerCase().matchAll(QUOTED_STEP_FILE)) {
        if (name !== file.name.toLowerCase()) parts.add(name);
      }
    }
  }
  return files.filter(({ name }) => !parts.has(name.toLowerCase()));
}

/** Opens one model on the given card, or two as A and B. Whether any body changed. */
export async function openFiles(
  files: File[],
  card: BodyCard,
  cards: BodyCard[],
): Promise<boolean> {
  if (files.length === 0) return false;
  const models = await withoutParts(files.filter(({ name }) => !SIDE_FILE.test(name)));
  if (models.length === 0) {
    card.showError(`${files[0].name} is a side file. Choose it together with its model.`);
    return false;
  }
  if (models.length > cards.length) {
    card.showError(`That is ${models.length} models. Choose one, or two for A and B.`);
    return false;
  }
  const targets = models.length === 1 ? [card] : cards;
  const opened = await Promise.all(targets.map((target, i) => target.open(models[i], files)));
  return opened.includes(true);
}

/** Takes files that are dropped anywhere on the page. */
export function acceptDrops(onDrop: (dropped: DataTransfer, target: Node) => void): void {
  const { classList } = document.body;
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    classList.add('dropping');
  });
  addEventListener('dragleave', ({ relatedTarget }) => {
    if (!relatedTarget) classList.remove('dropping');
  });
  addEventListener('drop', (event) => {
    classList.remove('dropping');
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    onDrop(event.dataTransfer, event.target as Node);
  });
}
