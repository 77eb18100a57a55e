import { printParagraph } from '../measure/report.js';
import { importTestSupport } from '../test-support.js';

/** Null, with the reason printed, if there is no Chromium. @returns {Promise<import('playwright-core').Browser | null>} */
export async function launch() {
  const { launchChromium } = await importTestSupport('chromium');
  try {
    return await launchChromium();
  } catch (error) {
    printParagraph(`Chromium is left out. ${/** @type {Error} */ (error).message.split('\n')[0]}`);
    return null;
  }
}
