import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { expect } from 'expect';
import {
  framesOfRecording,
  fromPty,
  record,
  spawnPty,
  Terminal,
  toAnimatedSvg,
  toGif,
  toPng,
  toSnapshot,
  toSvg,
} from 'ptyrx';
import { matchers } from '../../../src/matchers.js';
import { provideLaunch } from '../../../src/runners/launch-fixture.js';
import { scratchFolder } from '../../helpers/system.js';

expect.extend(matchers);

/** Launches through the fixture, and closes the terminal. */
function inFixture(launchOptions, options) {
  const running = { id: '1', name: 'test', file: { name: 'file' }, timeout: 0 };
  return provideLaunch(running, { traceDir: '', launchOptions }, (launch) => launch('true', [], options));
}

test('every call refuses an option that it does not know, before it does anything', async (t) => {
  const folder = scratchFolder(t);
  const terminal = await Terminal.launch('sh', ['-c', String.raw`printf '\033[?1003htext'; cat`]);
  t.teardown(() => terminal.close());
  await terminal.waitForText('text');
  const { screen } = terminal;
  const locator = terminal.getByText('text');
  const touch = ['touch', [join(folder, 'ran')]];
  const point = { x: 0, y: 0 };
  // Each row has the function, and the arguments that come before its options.
  const methods = (owner, calls) => calls.map(([name, ...args]) => [owner[name].bind(owner), ...args]);
  const calls = [
    ...[Terminal.launch, spawnPty, fromPty].map((start) => [start, ...touch]),
    [(isolate) => Terminal.launch(...touch, { isolate, record: join(folder, 'cast') })],
    [(options) => inFixture(options, {})],
    [(options) => inFixture({}, options)],
    [(isolate) => inFixture({ isolate }, { isolate: true })],
    ...methods(terminal, [
      ...['waitForText', 'waitForNoText', 'clickText', 'type', 'paste', 'write'].map((name) => [name, 'text']),
      ...['getByText', 'getPane', 'getRow'].map((name) => [name, 'text']),
      ...['snapshot', 'waitForIdle', 'waitForExit', 'getByStyle'].map((name) => [name]),
      ['getByStyle', { bold: true }],
      ['waitFor', () => true],
      ['screenshot', join(folder, 'picture.svg')],
      ['click', 0, 0],
      ['dblclick', 0, 0],
      ['wheel', 0, 0, 1],
      ['drag', point, point],
    ]),
    ...methods(locator, [['text'], ['snapshot'], ['waitFor'], ['click'], ['dblclick'], ['hover']]),
    [(style) => terminal.getByText('text', { style })],
    ...methods(expect(locator), [
      ['toBeVisible'],
      ['toHaveCount', 1],
      ['toHaveStyle'],
      ['toHaveStyle', { bold: false }],
      ['toContainText', 'text'],
    ]),
    ...methods(expect(terminal), [
      ...['toContainText', 'toHaveTitle', 'toMatchScreenSnapshot'].map((name) => [name, 'text']),
      ...['toHaveCursor', 'toHaveExited', 'toMatchScreenSnapshot', 'toMatchInlineScreenSnapshot'].map((name) => [name]),
      ['toHaveCursor', { y: 0 }],
      ['toHaveExited', 0],
    ]),
    ...[toSnapshot, toSvg, toPng].map((draw) => [draw, screen]),
    ...[toAnimatedSvg, toGif].map((draw) => [draw, [screen]]),
    [(font) => toSvg(screen, { font })],
    ...[record, framesOfRecording].map((open) => [open, join(folder, 'cast')]),
  ];
  for (const [call, ...args] of calls) {
    const refusal = { instanceOf: TypeError, message: /has no option "timeout"\. Did you mean/ };
    await t.throwsAsync(async () => call(...args, { timeout: 100 }), refusal, `${call.name || call} ${args}`);
  }
  await terminal.type('!');
  await terminal.waitForText(/^text!$/m);
  t.deepEqual(readdirSync(folder), []);
});

test("an undefined option is left out, so it does not replace the suite's", async (t) => {
  const running = { id: '1', name: 'test', file: { name: 'file' }, timeout: 0 };
  await provideLaunch(running, { traceDir: '', launchOptions: { cols: 33 } }, async (launch) => {
    const terminal = await launch('echo', ['text'], { cols: undefined, unknown: undefined });
    t.is(terminal.screen.cols, 33);
    t.like(await terminal.getByText('text', { style: { bold: undefined } }).waitFor(), { x: 0 });
  });
});
