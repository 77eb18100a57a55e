import { byId, element, setText } from '../shared/dom.js';
import { offerThemes } from '../shared/theme.js';
import { introduce, shareConventions } from './arrange.js';
import { Body } from './body.js';
import { type Preset, PRESETS } from './catalogue.js';
import { LiveQueries, valueOf } from './live-queries.js';
import { BodyCard } from './panels/body-card.js';
import { acceptDrops, openFiles } from './panels/files.js';
import { Inspector } from './panels/inspector.js';
import { clearTolerance, offerControls, showAnswers } from './panels/readout.js';
import { Selection } from './panels/selection.js';
import { handleKeys, handlePointers } from './view/handling.js';
import { SceneView } from './view/scene-view.js';
import { createStage } from './view/stage.js';

const bodies = [new Body('A'), new Body('B')];
const selection = new Selection(bodies);
const stage = createStage(bodies);
const queries = new LiveQueries(bodies, () => {
  showAnswers(queries, bodies);
  // The view is updated once every listener has seen a new model.
  queueMicrotask(() => view?.showAnswers());
});
const view = stage && new SceneView(stage, bodies, queries);
const cards: BodyCard[] = bodies.map(
  (body, i) =>
    new BodyCard(body, {
      onFiles: (files) => void openFiles(files, cards[i], cards),
      onModel(model) {
        introduce(model, body, bodies);
        frame();
      },
      onPlaced: frame,
    }),
);
const presetButtons = PRESETS.map((preset) => {
  const button = element('button', '', preset.label);
  button.addEventListener('click', () => void showPreset(preset));
  return button;
});

function frame(): void {
  stage?.frame();
  view?.update();
}

function markPreset(shown: Preset | null): void {
  presetButtons.forEach((button, i) => (button.ariaPressed = String(PRESETS[i] === shown)));
  setText(byId('lesson'), shown?.lesson ?? 'Pick an example, or drop model files on the page.');
}

let wantedPreset: Preset | null = null;

async function showPreset(preset: Preset): Promise<void> {
  wantedPreset = preset;
  const [a, b] = await Promise.all(
    cards.map((card, i) => card.fetchSample(preset.bodies[i].sample)),
  );
  if (wantedPreset !== preset) return;
  [a, b].forEach((model, i) => {
    if (!model) return;
    if (model !== bodies[i].model) bodies[i].setModel(model);
    bodies[i].place(preset.bodies[i]);
  });
  shareConventions(bodies);
  clearTolerance();
  if (a && b) markPreset(preset);
  frame();
}

function innerBody(): Body | undefined {
  const relation = valueOf(queries.answers.relation)?.relation;
  if (relation === 'a-inside-b') return bodies[0];
  return relation === 'b-inside-a' ? bodies[1] : undefined;
}

if (stage) {
  handlePointers(stage, selection, innerBody);
  handleKeys(stage, selection);
}
new Inspector(selection, (on, drawing) => view?.showDrawing(on, drawing));
offerControls(queries, bodies[1]);
offerThemes(() => view?.update());
acceptDrops(({ files }, target) => {
  const under = cards.find(({ root }) => root.contains(target));
  void openFiles([...files], under ?? cards[bodies.indexOf(selection.body)], cards);
});
// A lesson is true only of its example as it was set.
byId('tolerance').addEventListener('input', () => markPreset(null));
for (const body of bodies) {
  body.on('model', () => markPreset(null));
  body.on('pose', () => markPreset(null));
}
byId('frame').addEventListener('click', frame);
byId('presets').append(...presetButtons);
void showPreset(PRESETS[0]);
