// These hooks load our TypeScript. Each file is compiled once, and is then read from a cache by its content.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const ROOT = new URL('../../', import.meta.url);
const CACHE = fileURLToPath(new URL('node_modules/.cache/ptyrx-typescript/', ROOT));
const SETTINGS = { loader: 'ts', target: `node${process.versions.node}`, sourcemap: 'inline', sourcesContent: false };
mkdirSync(CACHE, { recursive: true });

export function resolve(specifier, context, next) {
  if (specifier === 'ptyrx') return { url: new URL('src/index.ts', ROOT).href, shortCircuit: true };
  const source = /^\..*\.js$/.test(specifier) && new URL(specifier.replace(/js$/, 'ts'), context.parentURL);
  return source && existsSync(source) ? { url: source.href, shortCircuit: true } : next(specifier, context);
}

export async function load(url, context, next) {
  if (!url.endsWith('.ts')) return next(url, context);
  const text = readFileSync(new URL(url), 'utf8');
  const settings = { ...SETTINGS, sourcefile: fileURLToPath(url) };
  const cached = CACHE + createHash('sha1').update(JSON.stringify(settings)).update(text).digest('hex');
  if (!existsSync(cached)) {
    const { transform } = await import('esbuild');
    // Test files run side by side, so none may see half a file.
    writeFileSync(`${cached}.${process.pid}`, (await transform(text, settings)).code);
    renameSync(`${cached}.${process.pid}`, cached);
  }
  return { format: 'module', source: readFileSync(cached, 'utf8'), shortCircuit: true };
}
