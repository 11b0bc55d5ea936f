import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import fc from 'fast-check';
import { Terminal } from 'ptyrx';
import { INITIAL_MODES } from '../../../operators/model/modes.js';
import { parseTape } from '../../../src/tapes/parse.js';
import { keyReader } from '../../../src/tapes/read-keys.js';
import { tapeOf } from '../../../src/tapes/record-tape.js';
import { PTYRX } from '../../helpers/built.js';
import { execute, scratchFolder } from '../../helpers/system.js';

const SIZE = { cols: 80, rows: 24 };

test('keys are read by name, and the replies of a terminal are not', (t) => {
  const read = keyReader();
  const chunks = [
    'é\x1b[12;',
    '1R\x1b]11;rgb:0/0/0\x1b\\\x1b[?1;2c\x1b[I\x1bOA\x1b[1;5C\x03\x1b[200~x\x1b[201~',
    '\x1b',
  ];
  const deeds = chunks.flatMap((chunk) => read(Buffer.from(chunk), INITIAL_MODES));
  t.deepEqual(deeds.flatMap(Object.values), ['é', 'Up', 'Press "Ctrl+Right"', 'Ctrl+C', 'x', 'Escape']);
});

test('arguments stay text', (t) => {
  const word = fc.string({ unit: fc.constantFrom(...'a \'"`$\\\n\t;=*#é~') });
  const words = fc.sample(word, { seed: 1, numRuns: 200 });
  const { run } = parseTape(tapeOf(['printf', '%s\\0', ...words], SIZE, []), 'a.tape');
  t.deepEqual(execFileSync('sh', ['-c', run.command], { encoding: 'utf8' }).split('\0'), [...words, '']);
});

test('secrets in flags, in shown text and on the screen are left out', (t) => {
  const text = 'export API_TOKEN=zq81Lk02mXw7';
  const tape = tapeOf(['app', '--password', 'tiger'], SIZE, [
    { deed: { text }, shown: '', appeared: ['Your token: opensesame'] },
    { deed: { line: 'Enter' }, shown: text, appeared: ['as tiger'] },
    { deed: { text: 'lion5' }, shown: 'Token:', appeared: [] },
    { deed: { line: 'Enter' }, shown: 'Token: lion5', appeared: [] },
  ]);
  t.notRegex(tape, /lion|tiger|zq81|opensesame/);
  t.regex(tape, /Type "export API_TOKEN=\[secret \w+\]"/);
});

test('a prompt that comes again is waited for', (t) => {
  const enter = { deed: { line: 'Enter' }, shown: '', prompt: '$' };
  const tape = tapeOf(['sh'], SIZE, [
    { ...enter, appeared: ['$'] },
    { ...enter, shown: '$\n$', appeared: [] },
    { ...enter, shown: '$\n$', appeared: [] },
  ]);
  t.true(tape.endsWith('Expect "$"\nEnter\nWait /\\$$/\nEnter\nEnter\n'));
});

test('record writes a tape without the password, and refuses before the program starts', async (t) => {
  const cwd = scratchFolder(t);
  const script = 'stty -echo; echo Code?; read x; echo "Got $x"; echo Welcome; exit 3';
  const person = await Terminal.launch(PTYRX, ['record', 'a.tape', '--', 'sh', '-c', script], {
    cwd,
    timeoutMs: 60_000,
  });
  await person.waitForText('Code?');
  await person.type('hunter2\n');
  await person.waitForExit();
  t.regex(person.screen.text(), /Secrets are left out/);
  const tape = readFileSync(join(cwd, 'a.tape'), 'utf8');
  t.regex(tape, /Expect "Code\?"\n#.*\nType "\[secret typed\]"\nEnter\nExpect "Welcome"\nExpect exit 3\n$/);

  writeFileSync(join(cwd, 'a.tape'), 'mine');
  for (const file of ['a.tape', 'no/b.tape'])
    t.is((await execute(PTYRX, ['record', file, 'touch', 'ran'], { cwd })).code, 1);
  t.false(existsSync(join(cwd, 'ran')));
  t.is(readFileSync(join(cwd, 'a.tape'), 'utf8'), 'mine');
});
