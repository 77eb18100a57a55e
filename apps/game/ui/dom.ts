export const element = <E extends HTMLElement = HTMLElement>(id: string): E =>
  document.getElementById(id) as E;

/** Leaves the page alone when nothing has changed, which is most frames. */
export function write(id: string, text: string | number): void {
  const target = element(id);
  const shown = typeof text === 'number' ? text.toLocaleString('en') : text;
  if (target.textContent !== shown) target.textContent = shown;
}
