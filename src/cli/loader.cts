#!/usr/bin/env node
// The build copies this file for each executable. dist/NAME.cjs runs the chunks in dist/NAME/, with the bytecode that
// the build saved. Under another version of V8 there is none, and the chunks are compiled as any script is.
const { existsSync, readFileSync } = require('node:fs') as typeof import('node:fs');
const { pathToFileURL } = require('node:url') as typeof import('node:url');
const { Script } = require('node:vm') as typeof import('node:vm');

const folder = __filename.replace(/\.cjs$/, '');
const url = pathToFileURL(__filename).href;
const chunks = new Map<string, { exports: unknown }>();

function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  return (chunks.get(name) ?? runChunk(name)).exports;
}

function runChunk(name: string): { exports: unknown } {
  const filename = folder + name.slice(1);
  const cache = `${filename}.${process.versions.v8}-${process.arch}.cache`;
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const chunk = { exports: {} };
  chunks.set(name, chunk);
  new Script(readFileSync(filename, 'utf8'), { filename, cachedData }).runInThisContext()(load, chunk, url);
  return chunk;
}

load('./main.cjs');
