export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found as T;
}

/** Strings become text nodes, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Rewriting equal text would have a screen reader say it again. */
export function setText(of: Element | null, text: string): void {
  if (of && of.textContent !== text) of.textContent = text;
}

/** One entry of a description list. */
export const fact = (term: string, value: string): HTMLElement =>
  element('div', '', element('dt', '', term), element('dd', '', value));
