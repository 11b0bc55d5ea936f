// These hooks run in another thread, and each import costs two messages. So only tests are loaded through them. A file of
// the source is handed to `require`, which then loads all that it imports.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { compile, ROOT } from './compile.js';

const SOURCE = ['src/', 'operators/', 'drivers/'].map((folder) => new URL(folder, ROOT).href);

export function resolve(specifier, context, next) {
  if (specifier === 'ptyrx') return { url: new URL('src/index.ts', ROOT).href, shortCircuit: true };
  const source = /^\..*\.js$/.test(specifier) && new URL(specifier.replace(/js$/, 'ts'), context.parentURL);
  return source && existsSync(source) ? { url: source.href, shortCircuit: true } : next(specifier, context);
}

export function load(url, context, next) {
  if (!url.endsWith('.ts')) return next(url, context);
  const path = fileURLToPath(url);
  const isSource = SOURCE.some((folder) => url.startsWith(folder));
  return { format: 'module', source: isSource ? requiring(path) : compile(path, 'esm'), shortCircuit: true };
}

function requiring(path) {
  // esbuild ends a CommonJS module with a list of its names, for the sake of importers.
  const names = /^0 && \(module\.exports = (\{[^}]*\})/m.exec(compile(path, 'cjs'))?.[1] ?? '{}';
  return `import { createRequire as requireFrom } from 'node:module';
export const ${names} = requireFrom(import.meta.url)(${JSON.stringify(path)});`;
}
