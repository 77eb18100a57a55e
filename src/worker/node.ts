// The script of a worker thread in Node.
import { parentPort as port } from 'node:worker_threads';
import { serve } from '../workers/serve.js';
import { JOBS } from './jobs.js';

port?.on(
  'message',
  serve(JOBS, (reply) => port?.postMessage(reply)),
);
