// Runs the command on the sample pump skid, whose faults are marked in pump-skid/parts.js.
import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const EXIT_CLASH = 1;

const checkout = new URL('..', import.meta.url);
const command = fileURLToPath(new URL('dist/cli/main.js', checkout));
const page = 'examples/report.html';
const pageUrl = new URL(page, checkout);
const args = ['clash', 'examples/pump-skid.3mf', '--clearance', '10mm', '--html', page];

rmSync(pageUrl, { force: true });
console.log(`$ npx solidhit ${args.join(' ')}`);
const { status } = spawnSync(process.execPath, [command, ...args], {
  cwd: checkout,
  stdio: 'inherit',
});

// Finding the faults is success here. Node also exits with 1 when it fails, but writes no page.
if (status === EXIT_CLASH && existsSync(pageUrl)) {
  console.log(`\nTo see them in 3D, open ${pageUrl}`);
} else {
  console.error(`Expected a report of clashes, but the command ended with status ${status}.`);
  process.exitCode = 1;
}
