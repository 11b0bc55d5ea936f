import test from 'ava';
import { checkOptions } from '../../operators/options.js';

const KNOWN = ['cwd', 'env', 'via', 'timeoutMs', 'approve', 'emulator', 'stdin'];

for (const [given, meant] of [
  ['workdir', 'cwd'],
  ['Via', 'via'],
  ['timeout', 'timeoutMs'],
  ['onApprove', 'approve'],
  ['engine', 'emulator'],
  ['stdni', 'stdin'],
]) {
  test(`${given} is refused, and the error names ${meant}`, (t) => {
    t.throws(() => checkOptions('run()', { [given]: 1 }, KNOWN), {
      instanceOf: TypeError,
      message: new RegExp(`^run\\(\\) has no option "${given}". Did you mean \`${meant}\``),
    });
  });
}

test('an option whose value is undefined is left out, known or not', (t) => {
  t.deepEqual(checkOptions('run()', { cwd: undefined, other: undefined, stdin: '' }, KNOWN), { stdin: '' });
});

test('an inherited option counts', (t) => {
  class Policy {
    approve() {}
  }
  t.is(checkOptions('run()', new Policy(), KNOWN).approve, Policy.prototype.approve);
  t.throws(() => checkOptions('run()', Object.create({ workdir: '/' }), KNOWN), { message: /workdir/ });
});

test('options that are no object are refused', (t) => {
  for (const given of [null, 5, 'cwd', []])
    t.throws(() => checkOptions('run()', given, KNOWN), { instanceOf: TypeError, message: /must be an object/ });
});
