import test from 'ava';
import { commands } from 'ptyrx';
import { brief, C, D } from '../../helpers/marked.js';
import { collect, osc } from '../../helpers/streams.js';

test('fields are split first, and decoded in one pass', (t) => {
  const [segment] = collect(
    [`${osc('633;P;Cwd=/a=b\\x3bé')}${osc('633;E;a\\\\x3b\\x3b\\x0a;nonce')}\x1b]633;C\x1b\\${D(-1)}`],
    commands(),
  );
  t.like(segment, { startCwd: '/a=b;é', commandLine: 'a\\x3b;\n', exitCode: -1 });
});

test('cwd reports of other terminals', (t) => {
  const cwdAfter = (content) => collect([osc(content) + osc('133;C') + osc('133;D;0')], commands())[0].startCwd;
  t.is(cwdAfter('7;file://host/a%20b;%C3%A9'), '/a b;é');
  t.is(cwdAfter('7;kitty-shell-cwd://host/a%20b'), '/a%20b');
  t.is(cwdAfter('1337;CurrentDir=/x;y'), '/x;y');
  t.is(cwdAfter('7;nonsense'), undefined);
});

test('OSC 133 options', (t) => {
  t.deepEqual(brief(`${osc('133;C;cmdline=a; b')}x${osc('133;D;2;aid=1')}`), [['a; b', 2, 'x']]);
  t.deepEqual(brief(`${osc('133;C;cmdline_url=a%3B')}x${osc('133;P;k=s')}${osc('133;P;k=i')}`), [
    ['a;', undefined, `x${osc('133;P;k=s')}`],
  ]);
});

test('an exit code is all digits', (t) => {
  t.deepEqual(brief(`${osc('633;E;ls')}${C}${D('1x')}`), [['ls', undefined, '']]);
});

test('a field may equal the nonce', (t) => {
  t.deepEqual(brief(`${osc('633;C;7')}${osc('633;D;7;7')}`, { nonce: '7' }), [['', 7, '']]);
});
