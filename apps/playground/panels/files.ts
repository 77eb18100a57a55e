import type { BodyCard } from './body-card.js';

/** Opens one model on the given card, or two as A and B. */
export async function openFiles(files: File[], card: BodyCard, cards: BodyCard[]): Promise<void> {
  if (files.length === 0) return;
  const models = await card.findModels(files);
  if (!models) return;
  if (models.length === 0) {
    card.showError(`${files[0].name} is a side file. Choose it together with its model.`);
    return;
  }
  if (models.length > cards.length) {
    card.showError(`That is ${models.length} models. Choose one, or two for A and B.`);
    return;
  }
  const targets = models.length === 1 ? [card] : cards;
  await Promise.all(targets.map((target, i) => target.open(models[i], files)));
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
