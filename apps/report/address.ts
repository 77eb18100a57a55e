import { byId, element } from '../shared/dom.js';
import { notify, withdraw } from './notices.js';

/** Browsers ignore or refuse a page that rewrites its address much more often than this. */
const LEAST_INTERVAL_MS = 350;

const CONFIRMATION_MS = 2000;

/** Keeps the view's state after the # of the page's address, so that a link or a reload restores it. */
export class Address {
  private lastWrite = -Infinity;
  private timer = 0;

  constructor(
    private readonly describeView: () => URLSearchParams,
    onFollow: () => void,
  ) {
    addEventListener('hashchange', () => {
      this.cancel();
      onFollow();
    });
    byId('copy-link').addEventListener('click', () => void this.copy());
  }

  get link(): URLSearchParams {
    return new URLSearchParams(location.hash.slice(1));
  }

  /** The view has changed. */
  update(): void {
    const wait = this.lastWrite + LEAST_INTERVAL_MS - performance.now();
    if (wait <= 0) this.write();
    else this.timer ||= window.setTimeout(() => this.write(), wait);
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.timer = 0;
  }

  private write(): void {
    this.cancel();
    const url = new URL(location.href);
    url.hash = this.describeView().toString();
    if (url.href === location.href) return;
    history.replaceState(null, '', url);
    this.lastWrite = performance.now();
  }

  private async copy(): Promise<void> {
    this.write();
    const button = byId('copy-link');
    try {
      await navigator.clipboard.writeText(location.href);
      withdraw('copy');
      button.textContent = 'Link copied';
      setTimeout(() => (button.textContent = 'Copy link'), CONFIRMATION_MS);
    } catch {
      // A page that is served without TLS has no clipboard, and any page may be denied it.
      const field = element('input', '');
      Object.assign(field, { value: location.href, readOnly: true });
      notify('copy', element('label', '', 'The browser did not allow copying. The link is', field));
      field.focus();
      field.select();
    }
  }
}
