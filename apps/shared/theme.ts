import { byId } from './dom.js';

/** Follows the system's theme until the reader picks one. */
export function offerThemes(onChange: () => void): void {
  const button = byId('theme');
  const system = matchMedia('(prefers-color-scheme: dark)');
  const { dataset } = document.documentElement;
  const apply = (dark: boolean): void => {
    dataset.theme = dark ? 'dark' : 'light';
    button.textContent = dark ? 'Light theme' : 'Dark theme';
    onChange();
  };
  button.addEventListener('click', () => apply(dataset.theme !== 'dark'));
  system.addEventListener('change', () => apply(system.matches));
  apply(system.matches);
}

/** One of the style sheet's colours, in the present theme. */
export const themeColour = (name: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
