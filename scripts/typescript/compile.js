// Each file of our TypeScript is compiled once, and is then read from a cache by its content.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';

export const ROOT = new URL('../../', import.meta.url);
const CACHE = fileURLToPath(new URL('node_modules/.cache/ptyrx-typescript/', ROOT));
const SETTINGS = { loader: 'ts', target: `node${process.versions.node}`, sourcemap: 'inline', sourcesContent: false };
mkdirSync(CACHE, { recursive: true });

export function compile(path, format) {
  const text = readFileSync(path, 'utf8');
  const asCommonJs = {
    platform: 'node',
    define: { 'import.meta.url': JSON.stringify(pathToFileURL(path)) },
  };
  const settings = { ...SETTINGS, ...(format === 'cjs' && asCommonJs), format, sourcefile: path };
  const cached = CACHE + createHash('sha1').update(JSON.stringify(settings)).update(text).digest('hex');
  if (!existsSync(cached)) {
    // Test files run side by side, so none may see half a file.
    writeFileSync(
      `${cached}.${process.pid}`,
      createRequire(import.meta.url)('esbuild').transformSync(text, settings).code,
    );
    renameSync(`${cached}.${process.pid}`, cached);
  }
  return readFileSync(cached, 'utf8');
}
