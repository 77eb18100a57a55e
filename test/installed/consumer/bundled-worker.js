import * as core from 'solidhit';
import { useCore } from './uses.js';

postMessage(useCore(core));
