import { byId, element } from '../shared/dom.js';

const shown = new Map<string, HTMLElement>();

/** Takes back what was said on a topic. */
export function withdraw(topic: string): void {
  const notice = shown.get(topic);
  if (notice?.contains(document.activeElement)) byId('list').focus({ preventScroll: true });
  notice?.remove();
  shown.delete(topic);
}

/**
 * Tells the reader something, in place of what was last said on the topic. Each of `actions` is a
 * button, which also closes the notice.
 */
export function notify(
  topic: string,
  content: string | Node,
  actions: Record<string, () => void> = { Close: () => {} },
): void {
  if (shown.get(topic)?.firstChild?.textContent === content) return;
  withdraw(topic);
  const buttons = Object.entries(actions).map(([label, act]) => {
    const button = element('button', '', label);
    button.addEventListener('click', () => {
      withdraw(topic);
      act();
    });
    return button;
  });
  const notice = element('div', 'notice', element('p', '', content), ...buttons);
  notice.dataset.topic = topic;
  shown.set(topic, notice);
  byId('notices').append(notice);
}
