// Playwright needs a patched or a very new Firefox. A stock one speaks WebDriver BiDi, and these few
// commands of it give what the tests use of Playwright's browser and page.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from './programs.js';

/** The tests' servers are at 127.0.0.1. With no names and no proxy, Firefox reaches nothing else. */
const OFFLINE_PREFERENCES = `
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
`;

function addressOf(firefox) {
  return new Promise((resolve, reject) => {
    let log = '';
    firefox.stderr.on('data', (text) => {
      log += text;
      const address = /WebDriver BiDi listening on (\S+)\s/.exec(log)?.[1];
      if (address) resolve(address);
    });
    firefox.on('error', reject);
    firefox.on('exit', () => reject(new Error(`Firefox did not start:\n${log}`)));
  });
}

/** Gives `send`, for commands, and an emitter of the events by their names. */
async function connect(address) {
  const socket = new WebSocket(`${address}/session`);
  const events = new EventEmitter();
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    events.emit(message.method ?? `reply ${message.id}`, message.params ?? message);
  };
  const closed = once(socket, 'close').then(() => [{ error: 'Firefox closed the connection' }]);
  await Promise.race([once(socket, 'open'), closed]);

  let sent = 0;
  async function send(method, params = {}) {
    const id = ++sent;
    socket.send(JSON.stringify({ id, method, params }));
    const [reply] = await Promise.race([once(events, `reply ${id}`), closed]);
    if (reply.error) throw new Error(`${method}: ${reply.error}. ${reply.message ?? ''}`);
    return reply.result;
  }
  return { send, events };
}

async function newPage({ send, events }) {
  const { context } = await send('browsingContext.create', { type: 'tab' });
  const page = new EventEmitter();
  const onEntry = ({ type, level, source, text }) => {
    // What a policy blocks is logged as an error too, though nothing was thrown.
    if (text?.startsWith('Content-Security-Policy:')) return;
    if (type === 'javascript' && level === 'error' && source.context === context) {
      page.emit('pageerror', new Error(text));
    }
  };
  events.on('log.entryAdded', onEntry);
  return Object.assign(page, {
    goto: (url) => send('browsingContext.navigate', { context, url, wait: 'complete' }),
    /** Takes an expression as text. Its value, once awaited, comes back through JSON. */
    async evaluate(expression) {
      const { result, exceptionDetails } = await send('script.evaluate', {
        expression: `Promise.resolve(${expression}).then((value) => JSON.stringify({ value }))`,
        target: { context },
        awaitPromise: true,
      });
      if (exceptionDetails) throw new Error(exceptionDetails.text);
      return JSON.parse(result.value).value;
    },
    async close() {
      events.off('log.entryAdded', onEntry);
      await send('browsingContext.close', { context });
    },
  });
}

export async function launchFirefox() {
  const program = findProgram(['firefox-esr', 'firefox'], 'FIREFOX');
  const profile = mkdtempSync(join(tmpdir(), 'solidhit-firefox-'));
  writeFileSync(join(profile, 'user.js'), OFFLINE_PREFERENCES);
  const flags = ['--headless', '--no-remote', '--profile', profile, '--remote-debugging-port=0'];
  const firefox = spawn(program, flags, {
    stdio: ['ignore', 'ignore', 'pipe'],
    // It refuses a home folder that is another user's, as in many containers.
    env: { ...process.env, HOME: profile },
  });
  const ended = new Promise((resolve) => firefox.on('close', resolve));
  async function close() {
    firefox.kill();
    await ended;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }

  try {
    const session = await connect(await addressOf(firefox));
    await session.send('session.new', { capabilities: {} });
    await session.send('session.subscribe', { events: ['log.entryAdded'] });
    return { newPage: () => newPage(session), close };
  } catch (error) {
    await close();
    throw error;
  }
}
