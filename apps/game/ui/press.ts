/** Calls back for a click, and for a tap while other fingers are down, which makes no click. */
export function onPress(button: HTMLElement, act: () => void): void {
  button.addEventListener('click', () => {
    act();
    // Otherwise Space would press it again.
    button.blur();
  });
  button.addEventListener('touchend', (event) => {
    const endsOnButton = [...event.changedTouches].some(
      ({ target, clientX, clientY }) =>
        button.contains(target as Node) &&
        button.contains(document.elementFromPoint(clientX, clientY)),
    );
    if (!endsOnButton) return;
    // A lone finger's click would press it again, or whatever has taken its place.
    if (event.cancelable) event.preventDefault();
    act();
  });
}
