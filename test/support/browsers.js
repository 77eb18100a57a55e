import { launchChromium } from './chromium.js';
import { launchFirefox } from './firefox.js';

/** For `describe.each`. Tests of both use only what firefox.js has of a page. */
export const BROWSERS = [
  ['Chromium', launchChromium],
  ['Firefox', launchFirefox],
];
