import * as core from './node_modules/solidhit/dist/index.js';
import { useCore } from './uses.js';

postMessage(useCore(core));
