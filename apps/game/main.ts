import { App } from './app.js';
import { element, write } from './ui/dom.js';
import { onPress } from './ui/press.js';

type Command = keyof App['commands'];

const SHORTCUTS: Partial<Record<string, Command>> = {
  enter: 'confirm',
  escape: 'pause',
  p: 'pause',
  r: 'restart',
  m: 'mute',
  v: 'inspect',
  h: 'hierarchy',
  b: 'broadPhase',
};

function listen(app: App): void {
  const { body } = document;
  addEventListener('keydown', (event) => {
    const { key, target } = event;
    // On some layouts a flying key has a shortcut's letter.
    if (event.defaultPrevented || event.repeat || event.ctrlKey || event.metaKey || event.altKey)
      return;
    // A focused control answers Enter itself.
    if (key === 'Enter' && target !== body) return;
    const command =
      key === ' ' && body.dataset.mode === 'title' && target === body
        ? 'start'
        : SHORTCUTS[key.toLowerCase()];
    if (!command) return;
    event.preventDefault();
    app.commands[command]();
  });
  for (const button of document.querySelectorAll<HTMLElement>('[data-command]')) {
    onPress(button, app.commands[button.dataset.command as Command]);
  }
  body.classList.toggle('touch', matchMedia('(pointer: coarse)').matches);
  addEventListener('pointerdown', ({ pointerType }) => {
    if (pointerType === 'touch') body.classList.add('touch');
  });
  addEventListener('blur', () => app.interrupt());
  document.addEventListener('visibilitychange', () => app.interrupt());
  element('view').addEventListener('webglcontextlost', () => app.setPicture(false));
  element('view').addEventListener('webglcontextrestored', () => app.setPicture(true));
  addEventListener('storage', () => app.showBest());
  addEventListener('resize', () => app.resize());
  const calm = matchMedia('(prefers-reduced-motion: reduce)');
  calm.addEventListener('change', () => (app.isCalm = calm.matches));
  app.isCalm = calm.matches;
}

function run(): void {
  const seed = Number.parseInt(new URLSearchParams(location.search).get('seed') ?? '', 10);
  const app = new App(Number.isNaN(seed) ? undefined : seed);
  listen(app);
  app.resize();
  let last: number | undefined;
  requestAnimationFrame(function frame(now) {
    app.frame((now - (last ?? now)) / 1000);
    last = now;
    requestAnimationFrame(frame);
  });
}

try {
  run();
} catch (error) {
  write('failure', `The game needs WebGL 2 and WebAssembly, and could not start. ${String(error)}`);
  element('failure').hidden = false;
}
