// `node --import` of this file runs our TypeScript. Under tsx, each test file takes a second more to start.
import { existsSync } from 'node:fs';
import { createRequire, Module, register } from 'node:module';
import { resolve } from 'node:path';
import { compile } from './compile.js';

process.setSourceMapsEnabled(true);
register('./hooks.js', import.meta.url);

createRequire(import.meta.url).extensions['.ts'] = (module, path) => {
  module.require = (name) => {
    const source = /^\..*\.js$/.test(name) && resolve(module.path, name.replace(/js$/, 'ts'));
    return Module.prototype.require.call(module, source && existsSync(source) ? source : name);
  };
  module._compile(compile(path, 'cjs'), path, 'commonjs');
};
