// What lasts between visits. Where storage is refused or spoilt, the game goes on without it.
type Key = 'best' | 'muted';

export function recall(key: Key): number {
  try {
    const value = Number(localStorage.getItem(`threadwing.${key}`));
    return Number.isSafeInteger(value) && value > 0 ? value : 0;
  } catch {
    return 0;
  }
}

export function remember(key: Key, value: number): void {
  try {
    localStorage.setItem(`threadwing.${key}`, String(value));
  } catch {
    // It lasts for this visit only.
  }
}
