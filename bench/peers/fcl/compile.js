import fs from 'node:fs';
import { join } from 'node:path';
import { CACHE, compilePeer, outputOf } from '../native/compile.js';

/**
 * Without their `extern template` declarations, the headers leave every template to our compiler.
 * @param {string} from
 * @param {string} to
 */
function copyWithoutExternTemplates(from, to) {
  fs.mkdirSync(to, { recursive: true });
  for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) {
      copyWithoutExternTemplates(source, target);
    } else {
      const header = fs.readFileSync(source, 'utf8');
      fs.writeFileSync(target, header.replace(/^extern template[^;]*;/gm, ''));
    }
  }
}

/** @returns {import('../native/compile.js').Build} */
export function compileFcl() {
  const version = outputOf('pkg-config', '--modversion', 'fcl');
  if (version === null) return { missing: 'pkg-config does not find it (install libfcl-dev)' };
  return compilePeer('fcl', version, () => {
    const installed = outputOf('pkg-config', '--variable=includedir', 'fcl') || '/usr/include';
    const headers = join(CACHE, 'include');
    copyWithoutExternTemplates(join(installed, 'fcl'), join(headers, 'fcl'));
    const includes = outputOf('pkg-config', '--cflags-only-I', 'fcl')?.match(/\S+/g) ?? [];
    return [`-I${headers}`, ...includes];
  });
}
