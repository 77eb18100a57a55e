import { defineConfig } from 'vitest/config';

const project = (name, include, options = {}) => ({
  test: { name, include, testTimeout: 120_000, hookTimeout: 120_000, ...options },
});

export default defineConfig({
  test: {
    projects: [
      project('unit', ['test/**/*.test.js'], { exclude: ['test/{corpus,browser,installed}/**'] }),
      project('corpus', ['test/corpus/**/*.test.js']),
      // Firefox is driven over a WebSocket, which Node 20 has only behind this flag.
      project('browser', ['test/browser/**/*.test.js'], { execArgv: ['--experimental-websocket'] }),
      // These share one installed copy, and add packages to it for a while.
      project('package', ['test/installed/*.test.js'], {
        globalSetup: 'test/installed/setup.js',
        fileParallelism: false,
      }),
    ],
  },
});
