#!/usr/bin/env node
// The `vtermdriver` executable. It runs the bundle with the bytecode that the build saved, if that suits this Node.
const { existsSync, readFileSync } = require('node:fs') as typeof import('node:fs');
const { Script } = require('node:vm') as typeof import('node:vm');

const filename = `${__dirname}/vtermdriver-bundle.cjs`;
const cache = `${filename}.${process.versions.v8}-${process.arch}.cache`;
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
new Script(readFileSync(filename, 'latin1'), { filename, cachedData }).runInThisContext()(require, filename);
