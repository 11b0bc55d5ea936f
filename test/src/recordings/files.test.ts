import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import test from 'ava';
import { commands, fromRecording, screen } from 'ptyrx';
import { lastValueFrom } from 'rxjs';
import { PTYRX } from '../../helpers/built.js';
import { collect, osc } from '../../helpers/streams.js';
import { execute, scratchFolder } from '../../helpers/system.js';

function save(t, name, content, mode) {
  const path = join(scratchFolder(t), name);
  writeFileSync(path, content, { mode });
  return path;
}
const shown = async (t, name, content) =>
  (await lastValueFrom(fromRecording(save(t, name, content)).pipe(screen()))).text().trimEnd();

const CAST = '{"version":2,"width":9,"height":3}\n[0.1,"o","a\\nb"]\n';
const V1 = {
  command: '{"',
  height: 3,
  stdout: [
    [0.1, 'a\n'],
    [0.2, ']b'],
  ],
  version: 1,
  width: 9,
};

for (const [title, name, content, expected] of [
  ['bare line feeds', 'ci.log', 'a\n\x1b[31mb\n', 'a\nb'],
  ['mixed line ends', 'ci.log', 'a\r\nb\nc', 'a\nb\nc'],
  ['a line end that lies across two reads', 'ci.log', `${'\0'.repeat(65_534)}a\r\nb\nc`, 'a\nb\nc'],
  ['a log that addresses the cursor', 'ci.log', 'a\nb\x1b[3;1Hc', 'a\n b\nc'],
  ['a log on the alternate screen', 'ci.log', '\x1b[?1049ha\nb', 'a\n b'],
  ['a log in UTF-16', 'ci.log', Buffer.from('\ufeffé\nb', 'utf16le'), 'é\nb'],
  ['an empty log', 'ci.log', '', ''],
  ['a log that starts with JSON', 'app.log', '{"version":2,"msg":"up"}\nb', '{"version":2,"msg":"up"}\nb'],
  ['a log that starts with indented JSON', 'app.log', '{\n "version": 1\n}', '{\n "version": 1\n}'],
  ['a recording keeps its line feeds', 'demo', CAST, 'a\n b'],
  ['a gzipped recording', 'demo', gzipSync(CAST), 'a\n b'],
  ['a gzipped log that is still being written', 'ci.gz', gzipSync('a\nb').subarray(0, -8), 'a\nb'],
  ['a size of 0 by 0', 'demo', '{"version":2,"width":0,"height":0}\n[0,"r","0x0"]\n[0,"o","a"]', 'a'],
  ['version 2, indented', 'demo', '{\n "version": 2,\n "width": 9,\n "height": 3\n}\n[\n 0,\n "o",\n "a"\n]\n', 'a'],
  ...[0, 1, 4, '\t'].map((indent) => [
    `version 1, indented by ${JSON.stringify(indent)}`,
    'demo.json',
    JSON.stringify(V1, null, indent),
    'a\n ]b',
  ]),
]) {
  test(title, async (t) => t.is(await shown(t, name, content), expected));
}

test('a compression that cannot be read is named, and so is a broken recording', async (t) => {
  const xz = Buffer.from('fd377a585a000004', 'hex');
  await t.throwsAsync(shown(t, 'demo.cast.xz', xz), { name: 'FileError', message: /compressed with xz.*xz -dc/ });
  await t.throwsAsync(shown(t, 'a.gz', Buffer.from('1f8bffff', 'hex')), { name: 'FileError', message: /a\.gz/ });
  await t.throwsAsync(shown(t, 'a.json', JSON.stringify(V1, null, 1).slice(0, -9)), {
    name: 'RecordingError',
    message: /breaks off/,
  });
});

test("kitty's command line is unquoted", (t) => {
  for (const line of ['ls', 'echo "a b" \'c\'; $x | é', 'a\n\tb\x1b\\', '']) {
    const quoted = execFileSync('bash', ['--norc', '-c', 'printf %q "$0"', line], {
      env: { LC_ALL: 'C', PATH: process.env.PATH },
    });
    t.is(collect([osc(`133;C;cmdline=${quoted}`) + osc('133;D;0')], commands())[0].commandLine, line);
  }
});

test('a log with an execute bit is shown, and a script is run', async (t) => {
  const cwd = scratchFolder(t);
  const screenOf = (...args) => execute(PTYRX, ['screen', ...args], { cwd });
  const [log, script] = [save(t, 'ci.log', 'touch ran\n', 0o777), save(t, 'script', '#!/bin/sh\necho hi', 0o777)];
  const [alone, withArguments, run] = await Promise.all([screenOf(log), screenOf(log, 'x'), screenOf(script)]);
  t.deepEqual([alone.stdout, run.stdout, existsSync(join(cwd, 'ran'))], ['touch ran\n', 'hi\n', false]);
  t.regex(withArguments.stderr, /put -- before/);
});
