import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';

/** Serves a folder's pages and scripts just as they are. Gives { origin, close }. */
export async function serveFolder(root) {
  const server = createServer(async ({ url }, response) => {
    const { pathname } = new URL(url, origin);
    const body = await readFile(join(root, pathname)).catch(() => null);
    const type = pathname.endsWith('.js') ? 'text/javascript' : 'text/html';
    response.writeHead(body ? 200 : 404, { 'Content-Type': type }).end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { origin, close: () => server.close() };
}
