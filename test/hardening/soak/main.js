// npm run soak -- [seed] [operations]. The soak runs in a worker, so that this thread can see a hang.
import { setTimeout } from 'node:timers/promises';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { Soak } from './soak.js';

const MEBIBYTE = 2 ** 20;
const READINGS = 10;
const MOST_FAULTS = 20;
const HANG_SECONDS = 60;

/** From the middle of the run to its end. Code is still being compiled, and the population varies. */
const MOST_GROWTH = { wasm: 2 * MEBIBYTE, heap: 2 * MEBIBYTE, buffers: MEBIBYTE };

function supervise() {
  const [seed = 1, operations = 1_000_000] = process.argv.slice(2).map(Number);
  if (!Number.isInteger(seed) || !Number.isInteger(operations) || operations < READINGS) {
    console.error('Usage: npm run soak -- [seed] [operations]');
    process.exit(2);
  }
  const progress = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(new URL(import.meta.url), {
    workerData: { seed, operations, progress },
  });
  worker.on('exit', (status) => (process.exitCode ||= status));
  let seen = -1;
  setInterval(() => {
    if (seen !== (seen = Atomics.load(progress, 0))) return;
    console.error(`Operation ${seen} has not returned in ${HANG_SECONDS} s.`);
    process.exit(1);
  }, 1000 * HANG_SECONDS).unref();
}

/** Catches the kernel's memory as it is made. */
function watchMemories() {
  const memories = [];
  WebAssembly.Memory = class extends WebAssembly.Memory {
    constructor(limits) {
      super(limits);
      memories.push(this);
    }
  };
  return () => memories[0].buffer.byteLength;
}

async function readMemory(wasmBytes) {
  for (let pass = 0; pass < 2; pass++) {
    globalThis.gc();
    await setTimeout(1);
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return { wasm: wasmBytes(), heap: heapUsed, buffers: arrayBuffers };
}

async function run({ seed, operations, progress }) {
  const wasmBytes = watchMemories();
  const entries = [
    'solidhit',
    'solidhit/volumes',
    'solidhit/dynamics',
    'solidhit/robot',
    'solidhit/three',
  ];
  const api = Object.assign({}, ...(await Promise.all(entries.map((name) => import(name)))));
  const soak = await Soak.start(api, seed);
  const printRow = (cells) => console.log(cells.map((cell) => `${cell}`.padStart(12)).join(''));
  printRow(['operations', 'wasm MiB', 'heap MiB', 'buffers MiB']);
  const readings = [];
  let faults = 0;
  while (readings.length < READINGS) {
    while (soak.done < (operations * (readings.length + 1)) / READINGS) {
      try {
        await soak.step();
      } catch (error) {
        console.error(error);
        if (++faults === MOST_FAULTS) throw new Error('Too many faults.', { cause: error });
      }
      Atomics.store(progress, 0, soak.done);
    }
    readings.push(await readMemory(wasmBytes));
    const sizes = Object.values(readings.at(-1)).map((bytes) => (bytes / MEBIBYTE).toFixed(2));
    printRow([soak.done, ...sizes]);
  }
  console.log(
    Object.entries(soak.outcomes)
      .map((entry) => entry.join(' '))
      .join(', '),
  );
  for (const [kind, most] of Object.entries(MOST_GROWTH)) {
    const growth = readings.at(-1)[kind] - readings[READINGS / 2 - 1][kind];
    if (growth > most)
      throw new Error(`Memory (${kind}) grew by ${growth} bytes in the second half.`);
  }
  if (faults > 0) throw new Error(`There were ${faults} faults.`);
  console.log(`Seed ${seed}: ${soak.done} operations, no fault, flat memory.`);
}

if (isMainThread) supervise();
else await run(workerData);
