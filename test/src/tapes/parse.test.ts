import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import test from 'ava';
import fc from 'fast-check';
import { COMMANDS } from '../../../src/tapes/actions.js';
import { parseTape } from '../../../src/tapes/parse.js';
import { compilePattern } from '../../../src/tapes/pattern.js';
import { readTape } from '../../../src/tapes/read-tape.js';
import { type Tape, TapeError } from '../../../src/tapes/tape.js';
import { quoteInTape } from '../../../src/tapes/tokens.js';

const parse = (text: string): Tape => parseTape(text, 'a.tape');
const valuesOf = (text: string): unknown[][] => parse(text).actions.map(({ at, ...action }) => Object.values(action));

test("VHS's commands are read with their times, counts and strings", (t) => {
  const tape = `Type@.5 'a\\n' b \`"\` Enter Set TypingSpeed 10 ms Up @ 1m 3 # Down
    ScrollUp 2 Sleep 2 Wait Wait+Screen@1s /a\\/b/ Hide Copy Run it Paste Type "open\nScreenshot a.png`;
  t.deepEqual(valuesOf(tape), [
    ['type', 500, 'a\\n b "'],
    ['press', 'Enter', 50, 1],
    ['press', 'Up', 60_000, 3],
    ['scroll', -2, 10],
    ['sleep', 2000],
    ['wait', 'line', />$/u, 15_000],
    ['wait', 'screen', /a\/b/u, 1000],
    ['hide'],
    ['copy', 'Run it'],
    ['paste'],
    ['type', 10, 'open'],
    ['screenshot', 'a.png'],
  ]);
});

test('chords send what they send in VHS', (t) => {
  const keys = valuesOf(
    'Ctrl+C Ctrl+\\ Ctrl+- Ctrl+Alt+Left Alt+B Alt+"xy" Alt+. Shift+a Shift+Tab Shift+Enter Alt+Enter',
  ).map(([, key]) => key);
  t.is(keys.join(' '), 'Ctrl+c Ctrl+\\ Ctrl+- Ctrl+Alt+Left Alt+b Alt+x Alt+y Alt+. a Shift+Tab Enter Alt+Enter');
});

test('our own commands end a Type, and take their words', (t) => {
  const tape = `Run "fzf" Set WaitTimeout 2 Type "a" Press "Shift+Enter" 2 Click "Save" Resize 60 20
    Expect not pane "Files" row -1 /b/ Expect@1s exit 3 Snapshot "menu" mask /\\d/ mask "x"`;
  t.is(parse(tape).run?.command, 'fzf');
  t.deepEqual(valuesOf(tape).slice(1), [
    ['press', 'Shift+Enter', 2, 50],
    ['click', 2000, 'Save'],
    ['resize', 60, 20],
    ['expect', true, 'Files', -1, /b/u, 2000],
    ['expect-exit', 3, 1000],
    ['snapshot', 'menu', [/\d/u, 'x'], 2000],
  ]);
});

test('most settings count only in the head, and a late one is a warning', (t) => {
  const tape = parse(
    'Set Width "800" Set LoopOffset 20.5% Set Theme {"red": "#f00"} Require ls\nEnv A "b"\nSet Height 9 Set Shell zsh Output a.gif Require no',
  );
  t.like(tape, {
    settings: { width: 800, height: 600, loopOffset: 20.5, theme: { red: '#f00' }, shell: 'zsh' },
    env: { A: 'b' },
  });
  t.deepEqual([tape.requires.length, tape.outputs.length, tape.warnings.length], [1, 1, 2]);
  t.regex(tape.warnings[0], /^a\.tape:3:12: Set Height is ignored.*Env/);
});

test('a mistake has its place and the nearest word', (t) => {
  const mistakes: [string, RegExp][] = [
    ['Enter\n Set FontSze 20\nSlep 1', /^a\.tape:2:6: .*FontSize\?\na\.tape:3:1: .*Sleep\?$/],
    ['Type "a"\nExpct "b"', /:2:1: .*Expect\?$/],
    ['Type "a"\nenter', /:2:1: .*Enter\?$/],
    ['Type "a"\nEnd', /Press "End"/],
    ['Sleep\nEnter', /:1:1: Expected a time/],
    ['Sleep 2sec', /:1:8: Expected ms, s or m/],
    ['Sleep 1.2.3', /:1:7: Expected a time/],
    ['Type “a”', /straight quotes/],
    ['Press "Ctrl+Entr"', /:1:7: .*"Enter"/],
    ['Wait+Scren', /Screen\?/],
    ['Wait /(/', /:1:6: The pattern/],
    [`Wait /${'['.repeat(2001)}/`, /2,000 characters/],
    ['Set Width wide', /:1:11: Expected a whole number/],
    ['Set MarginFill "#12"', /a colour/],
    ['Set Theme {red}', /not valid JSON/],
    ['Output demo', /extension/],
    ['Enter Run "ls"', /:1:7: .*before/],
    ['Expect ""', /Expected a "text"/],
    ['Enter@0 60000 Tab@0 60000', /:1:15: .*100,000/],
    ['Sleep 59m Enter@1s 61', /:1:11: .*60 minutes/],
  ];
  for (const [tape, message] of mistakes) t.throws(() => parse(tape), { instanceOf: TapeError, message }, tape);
});

test("patterns have Go's meaning", (t) => {
  const cases = [
    ['(?i)ok', 'OK', 'no'],
    ['a(?i)b[c-d]', 'aBD', 'ABD'],
    ['(?i:a)b', 'Ab', 'AB'],
    ['(?i)a(?-i)b', 'Ab', 'AB'],
    ['\\Aa\\z', 'a', 'b\na'],
    ['(?m)^a$', 'b\na\nc', 'ba'],
    ['b(?m:$)(?s:.)a', 'b\na', 'b a'],
    ['^[[:alpha:][:punct:]]+$', 'a[/', 'a1'],
    ['[]a]\\-\\ {x}', ']- {x}', 'b- {x}'],
    ['^[\\w-.]+$', 'a-.', ','],
    ['\\Qa.b\\E', 'a.b', 'axb'],
    ['(?P<n>\\pL)\\p{Greek}', 'éα', 'éa'],
    ['\\x{1F600}\\101', '😀A', 'A'],
    ['[[:^alpha:]]', '1', 'a'],
    ['^[^a]$', '😀', 'a'],
  ];
  for (const [source, yes, no] of cases)
    t.deepEqual(
      [yes, no].map((text) => compilePattern(source).test(text)),
      [true, false],
      source,
    );
  for (const source of ['a(?=b)', '(a)\\1', '[[:nope:]]', '[a', '[]', '\\y'])
    t.throws(() => compilePattern(source), { message: /not valid/ }, source);
});

test('Source inlines a tape without its outputs, and files that cannot be tapes are refused', (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'ptyrx-tape-'));
  t.teardown(() => rmSync(folder, { recursive: true }));
  const write = (name: string, data: string | Buffer): string => {
    writeFileSync(join(folder, name), data);
    return join(folder, name);
  };
  const inner = write('inner.tape', 'Output b.gif Set Width 700\nTab');
  t.like(readTape(write('a.tape', `Source "${inner}" Source "${inner}"`)), {
    settings: { width: 700 },
    outputs: { length: 0 },
    sources: { length: 2 },
    actions: [{ at: { file: inner, line: 2 } }, { key: 'Tab' }],
  });
  const refused: [string | Buffer, RegExp][] = [
    [`Source "${folder}/./b.tape"`, /b\.tape:1:8: .*leads back/],
    [`Source "${folder}/none.tape"`, /b\.tape:1:8: .*no such file/],
    [`Source "${inner}"\n`.repeat(1001), /1,000 uses/],
    [Buffer.from('Enter', 'utf16le'), /UTF-16/],
    ['#'.repeat(2 ** 20 + 1), /1 MiB/],
  ];
  for (const [data, message] of refused) t.throws(() => readTape(write('b.tape', data)), { message });
});

test('any words give a tape or a TapeError, and the same with a byte order mark and CRLF', (t) => {
  const word = fc.oneof(
    fc.constantFrom(...COMMANDS, 'Width', 'Theme', '\n', '+', '@', '1', 'ms', '"a"', '/a/', 'mask'),
    fc.string({ maxLength: 4 }),
  );
  const outcome = (text: string): Tape | string => {
    try {
      return parse(text);
    } catch (error) {
      if (error instanceof TapeError) return error.message;
      throw error;
    }
  };
  const property = fc.property(fc.array(word), (words) => {
    const text = words.join(' ');
    t.deepEqual(outcome(`\uFEFF${text.replaceAll('\n', '\r\n')}`), outcome(text));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a quoted text is typed as it was', (t) => {
  const property = fc.property(fc.oneof(fc.string(), fc.string({ unit: 'binary' })), (text) => {
    const quoted = quoteInTape(text);
    if (quoted) t.deepEqual(valuesOf(`Type ${quoted} Hide`), [['type', 50, text], ['hide']]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
