import type { BodyCard } from './body-card.js';

/** What comes with a model and is not one. Any other file is judged by its content. */
const SIDE_FILE = /\.(bin|mtl|png|jpe?g|webp|avif|ktx2)$/i;

/** Opens one model on the given card, or two as A and B. Whether any body changed. */
export async function openFiles(
  files: File[],
  card: BodyCard,
  cards: BodyCard[],
): Promise<boolean> {
  if (files.length === 0) return false;
  const models = files.filter(({ name }) => !SIDE_FILE.test(name));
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
