// The script of a Web Worker. It has no import map, so all that it reaches is imported by path.
import { serve } from '../workers/serve.js';
import { JOBS } from './jobs.js';

const handle = serve(JOBS, (reply) => self.postMessage(reply));
self.addEventListener('message', ({ data }) => handle(data));
