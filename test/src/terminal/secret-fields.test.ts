import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import fc from 'fast-check';
import { Shell, Terminal } from 'ptyrx';
import { scratchFolder } from '../../helpers/system.js';

/** Redraws a field after each character, in the way and at the width that its arguments name. */
const FIELD = String.raw`stty -echo -icanon; printf Key; v=
while IFS= read -rn1 c && [ -n "$c" ]; do v+=$c; printf '\e[H\e[2JKey\n'
  case $0 in
    wrap) for ((at = 0; at < $SIZE; at += $1)); do printf '│%s│ note\n' "$PART"; done;;
    scroll) printf '[%s]' "$TAIL";;
    mask) printf '%*s' $SIZE | tr ' ' '*';;
    conceal) printf '\e[8m%s\e[m' "$v";;
  esac
done; printf '\ndone'; read`
  .replaceAll('$SIZE', '$'.concat('{#v}'))
  .replace('$PART', () => '$'.concat('{v:at:$1}'))
  .replace('$TAIL', () => '$'.concat('{v:$(($', '{#v} > $1 ? -$1 : 0))}'));

test('no eight characters of a secret are in anything that is written, however a field draws it', async (t) => {
  const folder = scratchFolder(t);
  const [trace, record, picture] = ['trace.html', 'run.cast', 'screen.svg'].map((name) => join(folder, name));
  const secrets = fc.stringMatching(/^([a-z][A-Z][0-9]){5,10}$/);
  for (const way of ['wrap', 'scroll', 'mask', 'conceal']) {
    const property = fc.asyncProperty(secrets, fc.integer({ min: 3, max: 24 }), async (secret, width) => {
      const terminal = await Terminal.launch('bash', ['-c', FIELD, way, `${width}`], { trace, record });
      t.teardown(() => terminal.close());
      await terminal.waitForText('Key');
      await terminal.type(`${secret}\n`, { secret: way === 'wrap' || way === 'scroll' });
      await terminal.waitForText('done');
      await terminal.screenshot(picture, { quietMs: 1 });
      const error = await terminal.waitForText(`${secret}?`, { timeoutMs: 1 }).catch((thrown) => thrown);
      const written = [error.message, error.stack, error.summary, error.screen.text(), terminal.snapshot()];
      await terminal.close();
      written.push(...[trace, record, picture].map((path) => readFileSync(path, 'utf8')));
      const all = written.join().replace(/[\s│]/g, '');
      return [...secret.slice(7)].every((_, at) => !all.includes(secret.slice(at, at + 8)));
    });
    await t.notThrowsAsync(fc.assert(property, { seed: 32, numRuns: 3, endOnFailure: true }), way);
  }
});

test("a shell's secret is in neither its snapshot nor its recording", async (t) => {
  const record = join(scratchFolder(t), 'run.cast');
  const shell = await Shell.open({ record, secrets: ['swordfish'] });
  t.teardown(() => shell.close());
  await shell.run('echo got swordfish');
  t.regex(shell.snapshot(), /got •{9}/);
  await shell.close();
  t.notRegex(readFileSync(record, 'utf8'), /swordfish/);
});

test('a guess masks no ordinary word in a snapshot, and a declared secret is masked', async (t) => {
  const options = { env: { DB_PASSWORD: 'postgres-password-7Qx2' }, secrets: ['swordfish'] };
  const script = 'echo "postgres password swordfish $DB_PASSWORD $1."; read';
  const terminal = await Terminal.launch('bash', ['-c', script, '--api-key', 'k7Hq2Lp9Zx'], options);
  t.teardown(() => terminal.close());
  await terminal.waitForText('.');
  t.regex(terminal.snapshot(), /│postgres password •{9} •{22} •{10}\./);
  await t.throwsAsync(Terminal.launch('true', [], { secrets: [undefined] }), { message: /list of texts/ });
});
