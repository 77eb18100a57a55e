import { chromium } from 'playwright-core';
import { findProgram } from './programs.js';

const OFFLINE_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export const launchChromium = () =>
  chromium.launch({
    executablePath: findProgram(['chromium', 'chromium-browser'], 'CHROMIUM'),
    args: OFFLINE_FLAGS,
  });
