// What the bundles have in common.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { buildSync } from 'esbuild';

const SCRIPTS = 'drivers/shell';
/** It runs in a browser, as part of a trace. */
export const VIEWER = 'src/terminal/trace/viewer';

export const manifest = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));

/** To add `ptyrx/NAME`, add it to `exports` in package.json. Its source is src/NAME.ts or src/agent/NAME/index.ts. */
export function entryPoints() {
  const names = Object.values(manifest.exports).flatMap((target) => target.import?.match(/([\w-]+)\.mjs$/)[1] ?? []);
  return Object.fromEntries(
    names.map((name) => [name, existsSync(`src/${name}.ts`) ? `src/${name}.ts` : `src/agent/${name}/index.ts`]),
  );
}

export const NODE = { bundle: true, platform: 'node', target: 'node20.5', logLevel: 'warning' };

export const LOAD_XTERM = 'drivers/emulator/load-xterm.cjs';

/** Replaces the modules that read files from beside themselves, which a bundle does not have. */
export const inlineFiles = {
  name: 'inline-files',
  setup(build) {
    const replace = (filter, contents) => build.onLoad({ filter }, () => ({ contents }));
    const scripts = readdirSync(SCRIPTS, { recursive: true })
      .filter((name) => /\.(sh|bash|zsh|fish|ps1)$/.test(name))
      .map((name) => [name, readFileSync(`${SCRIPTS}/${name}`, 'utf8')]);
    const table = JSON.stringify(Object.fromEntries(scripts));
    replace(
      /drivers.shell.read-script\.ts$/,
      `const SCRIPTS = ${table}; export const readScript = (name) => SCRIPTS[name];`,
    );
    const viewer = ['main.ts', 'style.css'].map((entry) => {
      const options = { entryPoints: [`${VIEWER}/${entry}`], bundle: true, write: false, minifyWhitespace: true };
      return [entry, buildSync(options).outputFiles[0].text];
    });
    replace(
      /trace.viewer-files\.ts$/,
      `const FILES = ${JSON.stringify(Object.fromEntries(viewer))}; export const viewerFile = (entry) => FILES[entry];`,
    );
    replace(/src.version\.ts$/, `export const version = () => ${JSON.stringify(manifest.version)};`);
  },
};
