/** Control characters, line separators, and the marks that reorder text for right-to-left scripts. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Text that a terminal shows and does not act on. The escapes are also valid in a JSON string. */
export function printable(text: string): string {
  return text.replace(
    UNSAFE,
    (unsafe) => `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
